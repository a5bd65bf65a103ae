// What the difference between a git revision and the working tree does.

import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { locatePrograms } from "../../base/files/locate-program.ts";
import { isWithinFolder, realPath } from "../../base/files/paths.ts";
import { codeSpan } from "../../base/text/words.ts";
import { type Impact, impactOf } from "../../change/impact.ts";
import type { DeploymentPair } from "../../change/predict/matching.ts";
import { mayDestroy, type Prediction } from "../../change/predict/model.ts";
import { reachedInRepository } from "../../change/predict/reached.ts";
import { type Layout, layoutOf } from "../../repository/deployments/layout.ts";
import { gitRootOf } from "../../repository/folders.ts";
import { moduleTree } from "../../repository/module.ts";
import { Repository } from "../../repository/repository.ts";
import { baseRevision, changedSince, type Revision } from "../../repository/revision.ts";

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

/** A doubt for each deployment whose code lies behind a submodule or a link that leads elsewhere now. */
function withUnfollowed(predictions: readonly Prediction[], paths: readonly string[], layout: Layout): Prediction[] {
  const all = [...predictions];
  for (const path of paths) {
    const target = realPath(join(layout.top, path));
    const text = `${codeSpan(path)} is a submodule or a link that leads to other code now. What changed behind it was not compared.`;
    for (const deployment of layout.deployments) {
      const { folder, module, varFiles } = deployment;
      const used = [folder, ...varFiles, ...(module ? moduleTree(module).map((one) => one.folder) : [])];
      if (!used.some((one) => isWithinFolder(target, realPath(one)))) continue;
      const at = all.findIndex((one) => one.deployment.id === deployment.id);
      const own = all[at] ?? {
        deployment,
        previous: deployment,
        isRemoved: false,
        changes: [],
        doubts: [],
        outputs: [],
      };
      all[at < 0 ? all.length : at] = { ...own, doubts: [...own.doubts, { text, mayDestroy: true }] };
    }
  }
  return all;
}

export function previewOf(top: string, wanted: string | undefined): EditPreview {
  const base = baseRevision(top, wanted);
  const { overlay, unfollowed } = changedSince(top, base.commit);
  const after = new Repository();
  const before = after.with(overlay);
  const layout = layoutOf(after, top);
  const pairs = reachedInRepository(before, after, top);
  const impact = impactOf(pairs, before, after);
  return {
    ...{ base, before, layout, pairs, isEdited: overlay.size + unfollowed.length > 0 },
    impact: { ...impact, predictions: withUnfollowed(impact.predictions, unfollowed, layout) },
  };
}

export function failsPreview({ impact }: EditPreview, failOn: "destroy" | undefined): boolean {
  return impact.problems.length > 0 || (failOn === "destroy" && impact.predictions.some(mayDestroy));
}
