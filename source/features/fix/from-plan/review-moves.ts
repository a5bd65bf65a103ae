import { dirname } from "node:path";
import { ConflictError } from "../../../base/errors.ts";
import { loadProject } from "../../../repository/evaluation/project.ts";
import { Repository } from "../../../repository/repository.ts";
import { type Review, reviewEdits } from "../../review/review.ts";
import { whyDeclined } from "../../review/scope.ts";
import type { PlanFile } from "./plan-file.ts";
import type { MovePlan } from "./plan-moves.ts";

/** From the states that the plans started with. Undefined where there is no change, and it throws if it is declined. */
export async function reviewMoves(
  { changes }: MovePlan,
  files: readonly PlanFile[],
  folder: string,
): Promise<Review | undefined> {
  if (changes.length === 0) return undefined;
  const before = new Repository();
  const given = files.map(({ state, variables }) => ({ ...state, root: folder, planned: variables }));
  const project = loadProject([folder], before, given, true);
  project.visit(() => {});
  const folders = [...new Set([folder, ...changes.map(({ path }) => dirname(path))])];
  const review = await reviewEdits({ changes, folders, before, states: project.states });
  const why = whyDeclined(review, [{ places: [] }]);
  if (why) throw new ConflictError(`Nothing was written. ${why}`);
  return review;
}
