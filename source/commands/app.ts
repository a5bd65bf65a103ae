import type { App } from "../features/app.ts";
import type { State } from "../repository/state.ts";
import type { Scenario } from "../sdk/scenario.ts";
import type { Dialog } from "../ui/dialog.ts";
import type { TerminalOptions } from "../ui/open.ts";
import { teamReader } from "./team.ts";

export interface AppFlags extends TerminalOptions {
  readonly engine?: string;
}

/** Each feature's code is loaded when it is first opened. */
export function appFor({ engine, accessible }: AppFlags, scenarios: readonly Scenario[]): App {
  const app: App = {
    scenarios,
    readTeam: teamReader(),
    engine,
    verifyFolder: async (root, dialog) => {
      const { trapBehind } = await import("./trap-behind.ts");
      const { verifyAndReport } = await import("../features/verify/journey.ts");
      return verifyAndReport(root, { trapBehind, engine, accessible, dialog });
    },
    openWizard: async (dialog, scenario, start) =>
      (await import("../features/new/journey.ts")).newJourney(dialog, app, { ...start, scenario }),
    changeInPlace: async (dialog, scenario, start) =>
      (await import("../features/new/in-place/journey.ts")).inPlaceJourney(dialog, app, scenario, start),
    openLesson: async (dialog, scenario) =>
      (await import("../features/learn/journey.ts")).learnJourney(dialog, app, scenario),
    openWhy: async (dialog, start) => (await import("../features/why/journey.ts")).whyJourney(dialog, app, start),
    openFindings: (dialog, paths, states) => openFindings(dialog, app, paths, states),
  };
  return app;
}

/** Lists the findings, and from each opens its repair, its lesson or its wizard. */
export async function openFindings(
  dialog: Dialog,
  app: App,
  paths: readonly string[],
  states?: readonly State[],
): Promise<void> {
  const { checkJourney } = await import("../features/check/journey.ts");
  const { repairFinding } = await import("../features/fix/journey.ts");
  await (await import("../features/fix/write-fixes.ts")).recoverFixes(paths);
  await checkJourney(dialog, app, {
    paths,
    states,
    repair: (finding) => repairFinding(dialog, finding, { ...app, paths, states }),
  });
}
