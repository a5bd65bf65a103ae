// What the difference between a git revision and the working tree does.

import { basename } from "node:path";
import { InputError } from "../../base/errors.ts";
import { locatePrograms } from "../../base/files/locate-program.ts";
import { realPath, shownPath } from "../../base/files/paths.ts";
import { prepareForLongJob } from "../../base/long-job.ts";
import { listed } from "../../base/text/words.ts";
import { type Impact, impactOf } from "../../change/impact.ts";
import type { DeploymentPair } from "../../change/predict/matching.ts";
import { mayDestroy } from "../../change/predict/model.ts";
import { reachedInRepository } from "../../change/predict/reached.ts";
import { type Layout, layoutOf } from "../../repository/deployments/layout.ts";
import { isConfiguration, isTerragruntFile, isValueFile } from "../../repository/file-names.ts";
import { gitRootOf } from "../../repository/folders.ts";
import { Repository } from "../../repository/repository.ts";
import { baseRevision, changedSince, type Revision } from "../../repository/revision.ts";
import { whereIs } from "../review/plan-groups.ts";
import { withOutsideDoubts } from "./doubts.ts";
import { newTraps, type TrapRules } from "./traps.ts";

export interface EditPreview {
  readonly base: Revision;
  readonly before: Repository;
  /** That of the working tree. */
  readonly layout: Layout;
  readonly pairs: readonly DeploymentPair[];
  readonly impact: Impact;
  /** Whether any file differs at all. */
  readonly isEdited: boolean;
}

export function gitTopOf(folder: string): string {
  const top = gitRootOf(realPath(folder));
  if (!top)
    throw new InputError(
      "This folder is not in a git repository, so there is no earlier version to compare with. Run `git init`, commit the code as it is applied, and then edit it.",
    );
  if (locatePrograms("git").length === 0)
    throw new InputError("The program git was not found, and it has the earlier version of your code. Install git.");
  return top;
}

export async function previewOf(top: string, wanted: string | undefined, rules: TrapRules): Promise<EditPreview> {
  const base = baseRevision(top, wanted);
  const { overlay, unfollowed, leftOut } = changedSince(top, base.commit);
  const unseen = leftOut.filter((path) =>
    [isConfiguration, isValueFile, isTerragruntFile].some((is) => is(basename(path))),
  );
  if (unseen.length > 0)
    throw new InputError(
      `This sparse checkout leaves out Terraform that differs from ${base.name}: ${listed(unseen, "and", 3)}. Add its folder with \`git sparse-checkout add\`, or use \`--base HEAD\` for only what is not committed.`,
    );
  const stack = [...overlay.keys()].find((path) =>
    /(^|[/\\])terragrunt\.stack\.hcl$|\.tf(stack|deploy|component)\.hcl$/.test(path),
  );
  if (stack)
    throw new InputError(
      `${shownPath(stack)} is edited, and tf-wizard does not read stacks, so it cannot say what that does. Read the real plan.`,
    );
  // Node compiles its own modules anew once a setting has changed, so this waits until git has run.
  prepareForLongJob();
  const after = new Repository();
  const before = after.with(overlay);
  const layout = layoutOf(after, top);
  const pairs = reachedInRepository(before, after, top);
  const impact = impactOf(pairs, before, after);
  const traps = await newTraps(pairs, before, layout, rules);
  const known = new Set(impact.problems.map(({ deployment, place }) => deployment.id + whereIs(place)));
  return {
    ...{ base, before, layout, pairs, isEdited: overlay.size + unfollowed.length > 0 },
    impact: {
      ...impact,
      problems: [
        ...impact.problems,
        ...traps.filter(({ deployment, place }) => !known.has(deployment.id + whereIs(place))),
      ],
      predictions: withOutsideDoubts(impact.predictions, unfollowed, layout),
    },
  };
}

export function failsPreview({ impact }: EditPreview, failOn: "destroy" | undefined): boolean {
  return impact.problems.length > 0 || (failOn === "destroy" && impact.predictions.some(mayDestroy));
}
