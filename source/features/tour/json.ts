import { groupedBy } from "../../base/grouped-by.ts";
import { commandsOf } from "../../repository/deployments/commands.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { withoutSecrets } from "../review/plan-commands.ts";
import { type Amount, tallyInWords, totalOf } from "./amounts.ts";
import { versionsCalled } from "./modules.ts";
import type { Tour } from "./tour.ts";
import { statePathOf } from "./wording.ts";

function idsOf(deployments: readonly Deployment[]): string[] {
  return deployments.map(({ id }) => id);
}

function deploymentJson(tour: Tour, deployment: Deployment): object {
  const { layout, order } = tour;
  const { id, environment, folder, varFiles, workspace, script } = deployment;
  const { things, counts, isComplete } = tour.overviewOf(deployment);
  const { regions, state } = tour.whereaboutsOf(deployment);
  const commands = commandsOf(deployment, layout);
  const shown = (command: string): string => withoutSecrets(command, deployment, "screen");
  const totals = [...groupedBy(things, ({ type }) => type)]
    .flatMap(([type, own]) => (type === undefined ? [] : [[type, totalOf(own)] as const]))
    .sort(([left], [right]) => (left < right ? -1 : 1));
  const isExact = ({ least, most }: Amount): boolean => isComplete && least === most;
  return {
    id,
    environment,
    root: layout.pathOf(folder),
    var_files: varFiles.map((path) => layout.pathOf(path)),
    workspace: workspace ?? null,
    commands: { init: shown(commands.init), plan: shown(commands.plan), folder: layout.pathOf(commands.folder) },
    script: script ? { command: shown(script.command), folder: layout.pathOf(script.folder) } : null,
    resources: Object.fromEntries(totals.map(([type, total]) => [type, isExact(total) ? total.least : null])),
    resources_at_least: Object.fromEntries(
      totals.flatMap(([type, total]) => (isExact(total) ? [] : [[type, total.least]])),
    ),
    summary: tallyInWords(counts),
    regions: regions.names,
    main_regions: regions.main,
    all_regions_known: regions.areAllKnown,
    state: {
      backend: state.type === "unknown" ? null : state.type,
      path: (state.path && statePathOf(state, layout)) ?? null,
    },
    needs: idsOf(order.before(deployment)),
    doubts: tour.doubtsAbout(deployment),
  };
}

export function tourJson(tour: Tour): object {
  const { deployments, modules, layout } = tour;
  return {
    format: 1,
    deployments: deployments.map((one) => deploymentJson(tour, one)),
    modules: modules.flatMap(({ name, code, usedBy }) => (code ? { path: name, used_by: idsOf(usedBy) } : [])),
    remote_modules: modules.flatMap((one) =>
      one.code ? [] : { source: one.name, versions: versionsCalled(one), used_by: idsOf(one.usedBy) },
    ),
    skipped_units: tour.isNarrowed ? [] : layout.skippedUnits.map(({ folder }) => layout.pathOf(folder)),
    not_read: tour.unread.map(({ path, reason }) => ({ path: layout.pathOf(path), reason })),
  };
}
