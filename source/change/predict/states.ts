// Which state belongs to which deployment. A state names neither its value files nor its backend.

import { groupedBy } from "../../base/grouped-by.ts";
import { listedAsCode } from "../../base/text/words.ts";
import { rootInstanceOf } from "../../repository/deployments/root-instance.ts";
import { ANY_KEY } from "../../repository/evaluation/repetition.ts";
import type { RootStates } from "../../repository/evaluation/root-states.ts";
import type { Module } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { State } from "../../repository/state.ts";
import { declarationAt } from "./absence.ts";
import { managedCopiesUnder } from "./existing.ts";
import type { DeploymentPair } from "./matching.ts";
import type { Prediction } from "./model.ts";
import { parseObjectAddress, printObjectAddress } from "./object-address.ts";

export type StatesOf = (root: Module) => RootStates;

const NEVER_APPLIED: State = { instances: [] };

/**
 * With no state and no backend, the code counts as never applied. But a state may lie on a colleague's machine, so a loss
 * that would surprise them is a doubt: a replacement, or a block that gives way to another. An item taken off a list is none.
 */
export function withUnseenStateDoubt(
  prediction: Prediction,
  ifApplied: () => Prediction,
  statesOf: StatesOf | undefined,
): Prediction {
  const { previous, deployment, doubts } = prediction;
  const known = previous?.module && statesOf?.(previous.module);
  if (!known || known.missing || known.states.length > 0) return prediction;
  const { changes } = ifApplied();
  const givesWay = (address: string): boolean =>
    !address.includes(ANY_KEY) &&
    changes.some(({ action }) => action === "create") &&
    !declarationAt(parseObjectAddress(address), deployment);
  const lost = changes.flatMap(({ action, address }) =>
    action === "replace" || (action === "delete" && givesWay(address)) ? address : [],
  );
  const text = `No state was found here. If this code was applied from another machine, the next apply there may destroy or replace ${listedAsCode(lost)}.`;
  return lost.length > 0 ? { ...prediction, doubts: [...doubts, { text, mayDestroy: true }] } : prediction;
}

/** The deployments whose old code is most like a state. */
function closestTo(state: State, pairs: readonly DeploymentPair[], before: Repository): DeploymentPair[] {
  const narrowed = (
    all: readonly DeploymentPair[],
    fits: (pair: DeploymentPair) => boolean,
  ): readonly DeploymentPair[] => (all.some(fits) ? all.filter(fits) : all);
  const inFolder = narrowed(pairs, ({ old }) => old?.folder === state.root);
  const named = narrowed(
    inFolder,
    ({ old }) => state.workspace !== undefined && (old?.workspace ?? "default") === state.workspace,
  );
  if (named.length < 2) return [...named];
  const stored = new Set(state.instances.map(({ address }) => address));
  const distances = named.map(({ old }) => {
    const own = old
      ? managedCopiesUnder(rootInstanceOf(old, before)).map(({ address }) => printObjectAddress(address))
      : [];
    return own.length + stored.size - 2 * own.filter((address) => stored.has(address)).length;
  });
  return named.filter((_, at) => distances[at] === Math.min(...distances));
}

/** Each deployment with each state that may be its own. Undefined stands for a state that is not known. */
export function withStates(
  pairs: readonly DeploymentPair[],
  before: Repository,
  statesOf: StatesOf | undefined,
): [DeploymentPair, State | undefined][] {
  return [...groupedBy(pairs, ({ old, now }) => now && old?.module)].flatMap(([root, own]) => {
    const known = root && statesOf?.(root);
    // One that lies on disk may have been given too. The given one comes later, and may hold a plan's variables.
    const byObjects = groupedBy(known?.states ?? [], ({ instances, workspace }) =>
      JSON.stringify([workspace, instances.map(({ address, values }) => `${address} ${values.id}`).sort()]),
    );
    const distinct = [...byObjects.values()].flatMap((same) =>
      same[0]?.instances.some(({ values }) => values.id) ? same.slice(-1) : same,
    );
    const owned = distinct.flatMap((state) =>
      closestTo(state, own, before).map((pair): [DeploymentPair, State] => [pair, state]),
    );
    const left = own.filter((pair) => !owned.some(([one]) => one === pair));
    const unknown = !known || known.missing ? undefined : NEVER_APPLIED;
    return [...owned, ...left.map((pair): [DeploymentPair, State | undefined] => [pair, unknown])];
  });
}
