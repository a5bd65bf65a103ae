// Predicts what an edit adds to the next plan of each deployment, from two versions of the code. docs/preview.md has the method.

import { count } from "../../base/text/words.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { rootInstanceOf } from "../../repository/deployments/root-instance.ts";
import { blocksOfKind } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { State } from "../../repository/state.ts";
import { fingerprintOf } from "../../repository/values/terms.ts";
import { changesIn } from "./changes.ts";
import { VersionComparison } from "./comparison.ts";
import { doubtsAbout } from "./doubts.ts";
import { managedCopiesUnder } from "./existing.ts";
import type { DeploymentPair } from "./matching.ts";
import type { Prediction } from "./model.ts";
import { unseenUnitChanges } from "./unseen-unit.ts";

function changedOutputs({ before, after }: VersionComparison): string[] {
  return blocksOfKind(before.module, "output").flatMap(({ address, name }) =>
    after.module.declared.has(address) &&
    fingerprintOf(before.valueOf(address)) === fingerprintOf(after.valueOf(address))
      ? []
      : name,
  );
}

function sizeOf(deployment: Deployment, repository: Repository): string {
  const copies = deployment.module ? managedCopiesUnder(rootInstanceOf(deployment, repository)) : [];
  const isExact = copies.every(({ declaration, copy }) => declaration.kind === "resource" && copy.key !== null);
  return isExact && copies.length > 0 ? `its ${count(copies.length, "resource")}` : "all that is in it";
}

/** With a state it starts from that. Without one, the old code is taken to have been applied. */
export function predict(pair: DeploymentPair, before: Repository, after: Repository, state?: State): Prediction {
  const { old, now } = pair;
  const lone = (deployment: Deployment, text: string): Prediction => ({
    ...{ deployment, previous: old, isRemoved: !now, changes: [], outputs: [] },
    doubts: [{ text, mayDestroy: false }],
  });
  if (!old) return lone(now, `This deployment is new. Its first apply creates ${sizeOf(now, after)}.`);
  if (!now)
    return lone(
      old,
      `This deployment is taken out. No plan will run for it, so the cloud keeps ${sizeOf(old, before)}, and Terraform no longer manages them.`,
    );
  const comparison = new VersionComparison(
    { deployment: old, repository: before },
    { deployment: now, repository: after },
    state,
  );
  const isSeen = old.module !== undefined && now.module !== undefined;
  const found = after.sources.guarded(now.folder, () => ({
    changes: isSeen ? changesIn(comparison) : unseenUnitChanges(comparison, [before, after]),
    outputs: isSeen ? changedOutputs(comparison) : [],
    doubts: doubtsAbout(comparison),
  }));
  const tooDeep = {
    text: "Its values are too deeply chained to follow, so nothing is known of its plan.",
    mayDestroy: true,
  };
  return {
    deployment: now,
    previous: old,
    isRemoved: false,
    ...(found ?? { changes: [], outputs: [], doubts: [tooDeep] }),
  };
}
