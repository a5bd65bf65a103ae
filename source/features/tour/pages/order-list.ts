// Which deployment needs which, as a tree.

import { type Block, paragraph, spaced, statusLine } from "../../../base/text/blocks.ts";
import { type Line, styled } from "../../../base/text/style.ts";
import type { Deployment } from "../../../repository/deployments/deployment.ts";
import type { Need } from "../../../repository/facts/order.ts";
import { isLinked, orderTree } from "../order-tree.ts";
import type { Tour } from "../tour.ts";
import { shortIds, withoutSharedFolders } from "../wording.ts";
import { listBlocks, placeName, titleBlock } from "./blocks.ts";
import { deploymentActions } from "./environments.ts";
import type { TourRow, TourSession } from "./session.ts";

function needLine({ on, through, place, isCertain }: Need): Line {
  const name = on ? styled(`${isCertain ? "" : "probably "}${on.id}`) : styled(through);
  return [name, styled(`  ${placeName(place)}`, "muted")];
}

function orderBlocks(tour: Tour, deployment: Deployment): Block[] {
  const { order } = tour;
  const [needs, step] = [order.needsOf(deployment), order.stepOf(deployment)];
  const found = needs.filter(({ on }, at) => on && needs.findIndex((other) => other.on === on) === at);
  const others = needs.filter(({ on }) => !on);
  return spaced(
    titleBlock(deployment.id, step === undefined || !isLinked(tour, deployment) ? "" : `step ${step}`),
    step === undefined
      ? statusLine("warning", "It has no step, because deployments on the way to it need each other.")
      : [],
    needs.length === 0 ? paragraph("It needs no other deployment.") : [],
    listBlocks("Apply these before it", found.map(needLine)),
    listBlocks(
      "These need it",
      order.after(deployment).map(({ id }) => id),
    ),
    listBlocks("It needs these, but no deployment here was matched to them", others.map(needLine)),
  );
}

export function orderRows(session: TourSession): TourRow[] {
  const { tour } = session;
  const rowOf = (item: Deployment, label: string, group: string | undefined, lead?: string): TourRow => ({
    ...{ label, group, lead },
    keywords: item.id,
    detail: () => orderBlocks(tour, item),
    actions: () => deploymentActions(session, item, item.id, tour.order.needsOf(item)[0]?.place),
  });
  const paths = withoutSharedFolders(tour.deployments.map(({ id }) => id));
  const names = new Map(tour.deployments.map((one, at) => [one, paths[at] ?? one.id]));
  // Environments that are one deployment each share a tree.
  const alone = tour.environments.flatMap(({ deployments }) => (deployments.length === 1 ? deployments : []));
  const trees = [
    ...orderTree(tour, alone).map(({ item, lead }) => rowOf(item, names.get(item) ?? item.id, undefined, lead)),
    ...tour.environments.flatMap(({ name, deployments }) => {
      const ids = shortIds(deployments);
      const branches = deployments.length > 1 ? orderTree(tour, deployments) : [];
      return branches.map(({ item, lead }) => rowOf(item, ids.get(item) ?? item.id, name, lead));
    }),
  ];
  const loose = tour.deployments.filter((one) => !isLinked(tour, one) && tour.order.needsOf(one).length > 0);
  return [...trees, ...loose.map((one) => rowOf(one, names.get(one) ?? one.id, "Order not known"))];
}
