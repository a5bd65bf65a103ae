// A repair is about some blocks. One that would change any other object, or bring a problem, is declined.

import { basename } from "node:path";
import { listedAsCode } from "../../base/text/words.ts";
import { predict } from "../../change/predict/index.ts";
import { mayDestroy, type PredictedChange, type Prediction } from "../../change/predict/model.ts";
import type { Patch } from "../../change/repair.ts";
import { addressOf } from "../../hcl/addresses.ts";
import { argumentOf, contains } from "../../hcl/syntax/tree.ts";
import { keylessPrefix } from "../../repository/evaluation/repetition.ts";
import { isConfiguration } from "../../repository/file-names.ts";
import type { Module } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Place } from "../../repository/source-file.ts";
import type { Review } from "./review.ts";

/** What a repair is about. */
export interface RepairScope extends Pick<Patch, "about"> {
  /** Where its fault was found. Those blocks count as edited. */
  readonly places: readonly Place[];
}

function blockKey(path: string, address: string | undefined): string {
  return `${path}\0${address}`;
}

function keyAt(place: Place): string {
  const { file, ...span } = place.file.onDisk(place);
  const block = (isConfiguration(basename(file.path)) ? file.parse().blocks : []).find((one) => contains(one, span));
  return blockKey(file.path, block && addressOf(block));
}

/** The code of each block, less its `depends_on`, which no repair edits in order to change that block. */
function blocksIn(path: string, { sources }: Repository): Map<string, string> {
  const file = sources.exists(path) && isConfiguration(basename(path)) ? sources.open(path) : "";
  if (typeof file === "string") return new Map();
  return new Map(
    file.parse().blocks.map((block) => {
      const { start = block.end, end = block.end } = argumentOf(block, "depends_on") ?? {};
      const code = file.text.slice(block.start, start) + file.text.slice(end, block.end);
      return [blockKey(file.path, addressOf(block)), code.replace(/\s+/g, "")];
    }),
  );
}

function editedBlocks({ changes, before, after }: Review): string[] {
  return changes.flatMap(({ path }) => {
    const [old, now] = [blocksIn(path, before), blocksIn(path, after)];
    return [...old.keys(), ...now.keys()].filter((key) => old.get(key) !== now.get(key));
  });
}

/** The block of an object, and the module calls that lead to it. */
function blocksLeadingTo(address: string, module: Module | undefined): string[] {
  const [, first = "", rest] = /^([^.]+\.[^.]+)(?:\.(.+))?$/.exec(address) ?? [];
  const own = module?.declared.get(first);
  return [
    ...(own ? [keyAt(own.file.header(own.block))] : []),
    ...(rest ? blocksLeadingTo(rest, module?.children.get(first)) : []),
  ];
}

const editedByPrediction = new WeakMap<Prediction, PredictedChange[]>();

/** What is not made yet shows no change in the plan, though the edit gives it other settings. */
function editedBeforeMade(prediction: Prediction, { before, after }: Review): PredictedChange[] {
  const { previous: old, deployment: now, changes } = prediction;
  const waiting = new Set(changes.flatMap((one) => (one.isEarlier && one.action === "create" ? one.address : [])));
  if (!old || waiting.size === 0) return [];
  const edited =
    editedByPrediction.get(prediction) ??
    predict({ old, now }, before, after).changes.flatMap((one) =>
      waiting.has(one.address) && !one.follows && (one.action === "update" || one.action === "replace")
        ? { ...one, action: "update" as const }
        : [],
    );
  editedByPrediction.set(prediction, edited);
  return edited;
}

/** For one repair, or for several that are made together. */
function strayChanges(review: Review, scopes: readonly RepairScope[]): Map<Prediction, PredictedChange[]> {
  const own = new Set([
    ...scopes.flatMap(({ about, places }) => (typeof about === "object" ? about : places).map(keyAt)),
    ...(scopes.some(({ about }) => typeof about !== "object") ? editedBlocks(review) : []),
  ]);
  const corrected = new Set(scopes.flatMap(({ about, places }) => (about === "readers" ? places.map(keyAt) : [])));
  const isRead = ({ cause }: PredictedChange): boolean => {
    if (corrected.size === 0) return false;
    const line = cause();
    return line ? corrected.has(keyAt(line.place)) : scopes.every(({ about }) => about === "readers");
  };
  const strayIn = (prediction: Prediction): PredictedChange[] =>
    [...prediction.changes, ...editedBeforeMade(prediction, review)].filter((change) => {
      // These come only from the `moved`, `import` and `removed` blocks that a repair writes for them.
      if (change.isEarlier || change.from || change.action === "import" || change.action === "forget") return false;
      const address = keylessPrefix(change.address);
      const blocks = [prediction.deployment, prediction.previous].flatMap((one) =>
        blocksLeadingTo(address, one?.module),
      );
      return !blocks.some((key) => own.has(key)) && !isRead(change);
    });
  return new Map(review.impact.predictions.map((prediction) => [prediction, strayIn(prediction)]));
}

/** Why the repairs are declined, whatever the flags say, if they are. */
export function whyDeclined(review: Review, scopes: readonly RepairScope[]): string | undefined {
  const [problem] = review.impact.problems;
  if (problem)
    return `The change would bring a new problem, at ${problem.place.file.where(problem.place)}: ${problem.message}`;
  const stray = [...strayChanges(review, scopes).values()].flat();
  const [first] = stray;
  if (!first) return undefined;
  const isLoss = ({ action }: PredictedChange): boolean => action === "delete" || action === "replace";
  const worst = stray.some(isLoss) ? stray.filter(isLoss) : stray;
  const verb = stray.some(isLoss) ? "destroy or replace" : "add or change";
  const names = listedAsCode(new Set(worst.map(({ address }) => address)), "and", 4);
  const reasons = (worst[0] ?? first).reasons.map((reason) => ` ${reason}`).join("");
  return `The change does more than it is meant to: it ${worst.every(({ isCertain }) => isCertain) ? "would" : "may"} also ${verb} ${names}.${reasons}`;
}

/** The predictions for which the repairs would be declined, or would need a yes. */
export function troubledPredictions(review: Review, scopes: readonly RepairScope[]): Prediction[] {
  const broken = new Set(review.impact.problems.map(({ deployment }) => deployment.id));
  return [...strayChanges(review, scopes)].flatMap(([prediction, stray]) =>
    stray.length > 0 || mayDestroy(prediction) || broken.has(prediction.deployment.id) ? prediction : [],
  );
}
