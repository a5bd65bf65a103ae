import { EXIT } from "../../base/errors.ts";
import { paragraph } from "../../base/text/blocks.ts";
import type { Skipped } from "../../repository/sources.ts";
import { BACK, type Back, type BrowsePage, type Dialog } from "../../ui/dialog.ts";
import { titleBlock } from "./pages/blocks.ts";
import { environmentRows } from "./pages/environments.ts";
import { moduleRows } from "./pages/module-list.ts";
import { orderRows } from "./pages/order-list.ts";
import { TOUR_CRUMB, type TourJob, type TourRow, TourSession } from "./pages/session.ts";
import type { Tour } from "./tour.ts";
import { FROM_THE_CODE, NO_DEPLOYMENTS, titleOfTour } from "./wording.ts";

const WHY = `An environment is one copy of your system, such as staging. It has one or more deployments, and each of those has its own plan and its own state. A module is code that they share. ${FROM_THE_CODE}`;
const NO_ORDER =
  "No deployment here reads the state of another, or names one as a Terragrunt `dependency`. So the code gives no order between them.";

function unreadRow({ file, reason }: Skipped): TourRow {
  return { label: file, detail: () => [titleBlock(file), paragraph(reason)] };
}

/** Returns an exit code when the person wants to leave the program, and else BACK. */
export async function tourJourney(dialog: Dialog, tour: Tour, backLabel?: string): Promise<number | Back> {
  const session = new TourSession(dialog, tour);
  await session.survey();
  const environments = {
    name: "Environments",
    rows: () => environmentRows(session),
    empty: NO_DEPLOYMENTS,
    isDetailTall: true,
  };
  const modules = { name: "Modules", rows: () => moduleRows(session), empty: "The code here calls no modules." };
  const order = { name: "Order", rows: () => orderRows(session), empty: NO_ORDER, isDetailTall: true };
  const unread = { name: "Not read", rows: () => session.tour.unread.map(unreadRow), empty: "All files were read." };
  const page: BrowsePage<TourJob> = {
    breadcrumbs: [TOUR_CRUMB],
    get title() {
      return titleOfTour(session.tour);
    },
    why: WHY,
    backLabel,
    tabs: [
      ...(tour.deployments.length > 0 ? [environments, modules, order] : [modules, environments]),
      ...(tour.unread.length > 0 ? [unread] : []),
    ],
  };
  await session.browse(page);
  return session.hasLeft ? EXIT.done : BACK;
}
