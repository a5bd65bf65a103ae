// What `fix` gives the review, and what it makes of the answer.

import { basename, dirname } from "node:path";
import type { Change } from "../../base/write/change-set.ts";
import { readsAnyOf } from "../../change/predict/reach.ts";
import type { Patch } from "../../change/repair.ts";
import { isConfiguration } from "../../repository/file-names.ts";
import { moduleTree } from "../../repository/module.ts";
import type { Finding, Report } from "../check/findings.ts";
import { lossOf, stateAdvice, TO_ALLOW } from "../review/consent.ts";
import { predictEdits, type Review } from "../review/review.ts";
import { type RepairScope, troubledPredictions } from "../review/scope.ts";

export interface MadeRepair {
  readonly finding: Finding;
  readonly patch: Patch;
}

export function scopesOf(repairs: readonly MadeRepair[]): RepairScope[] {
  return repairs.map(({ finding: { place, related = [] }, patch: { about } }) => ({
    about,
    places: [place, ...related.map((one) => one.place)],
  }));
}

/** Of changes to the code that `report` is about. A script or a value file may be read by several modules. */
export function reviewOfRepairs(
  { project }: Report,
  repairs: readonly MadeRepair[],
  changes: readonly Change[],
): Review {
  const paths = changes.map(({ path }) => path);
  const reads = readsAnyOf(paths, project.sources);
  const folders = new Set([
    ...repairs.map(({ finding }) => finding.folder),
    ...paths.filter((path) => isConfiguration(basename(path))).map(dirname),
    ...project.modules.filter(reads).map(({ folder }) => folder),
  ]);
  // The rules skim templates and data, which a prediction must read.
  const before = project.repository.with(new Map());
  return predictEdits({ changes, folders: [...folders], before, states: project.states });
}

/** The module folders in which a repair of the batch is declined or needs a yes. */
export function troubledFolders(review: Review, repairs: readonly MadeRepair[]): Set<string> {
  const modules = troubledPredictions(review, scopesOf(repairs)).flatMap(({ deployment: { module } }) =>
    module ? moduleTree(module) : [],
  );
  return new Set(modules.map(({ folder }) => folder));
}

/** Why `--yes` alone leaves a repair. */
export function consentReason(review: Review): string | undefined {
  const loss = lossOf(review);
  return loss && [loss, stateAdvice(review, "fix"), TO_ALLOW].filter(Boolean).join(" ");
}
