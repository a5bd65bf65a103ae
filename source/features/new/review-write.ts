import { join, resolve } from "node:path";
import { realPath } from "../../base/files/paths.ts";
import type { ChangeSet } from "../../base/write/change-set.ts";
import type { State } from "../../repository/state.ts";
import { onlyAddsBlocks } from "../review/only-adds.ts";
import type { Review } from "../review/review.ts";
import type { OutputFolder } from "./output-folder.ts";

/** The review of new code in a module. Undefined where nothing exists that it could change. */
export async function reviewNewCode(
  { root, repository: before, files, surroundings }: OutputFolder,
  changeSet: ChangeSet,
  state: State | undefined,
): Promise<Review | undefined> {
  if (!before || files.length === 0) return undefined;
  const folder = realPath(resolve(root));
  const changes = changeSet.changes.map((change) => ({ ...change, path: join(folder, change.path) }));
  const roots = [...new Set([folder, ...surroundings.roots.map((one) => one.folder)])];
  if (
    onlyAddsBlocks(
      changes,
      folder,
      roots.flatMap((one) => before.modulesAt(one)),
    )
  )
    return undefined;
  const { loadProject } = await import("../../repository/evaluation/project.ts");
  const { predictEdits, variablesAddedBy } = await import("../review/review.ts");
  const { refuseInvalid } = await import("../review/syntax.ts");
  // New files are generated whole, so only edited ones need HashiCorp's parser.
  await refuseInvalid(
    changes.filter((change) => change.before !== undefined),
    "Make the change by hand.",
  );
  const project = loadProject([folder], before, state ? [state] : []);
  project.visit(() => {});
  const { states } = project;
  return predictEdits({
    changes,
    folders: [folder],
    before,
    states,
    toFillIn: variablesAddedBy(changes),
    asksToDelete: true,
  });
}
