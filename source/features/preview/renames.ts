// The `moved` blocks that one deployment's prediction calls for, by the evidence that `why` takes from a plan.

import { listedAsCode } from "../../base/text/words.ts";
import type { Prediction } from "../../change/predict/model.ts";
import { pairWithCalls } from "../../engine/plan/call-renames.ts";
import { PlanCode } from "../../engine/plan/code.ts";
import { ExistingMoves } from "../../engine/plan/existing-moves.ts";
import { keysInAddress } from "../../engine/plan/model.ts";
import { placeMoves } from "../../engine/plan/move-homes.ts";
import { moveInDoubt, moveOfPair, movesForPairs, WRONG_MOVE } from "../../engine/plan/moves.ts";
import type { PairingDoubt } from "../../engine/plan/pairing.ts";
import { withoutKeys } from "../../hcl/instance-address.ts";
import type { AddressMove } from "../../hcl/moved.ts";
import type { Layout } from "../../repository/deployments/layout.ts";
import { leastPlansOf } from "../../repository/deployments/trials.ts";
import { withoutUnknownKeys } from "../../repository/evaluation/repetition.ts";
import type { Module } from "../../repository/module.ts";
import { asEnginePlan } from "./as-engine-plan.ts";

export interface Rename {
  /** Where the block goes. */
  readonly module: Module;
  /** As that module writes it. */
  readonly move: AddressMove;
  /** The deployment's id. */
  readonly deployment: string;
  /** The objects that it must keep there, by their whole addresses. */
  readonly objects: readonly AddressMove[];
  /** Why the code does not prove it, in whole sentences. */
  readonly doubt: string | undefined;
}

const OTHER_VALUES =
  "The keys rest on values that may be set outside this repository. With other values, the same block would keep the wrong object.";

export function mayHoldRename({ changes }: Prediction): boolean {
  const created = new Set(changes.flatMap(({ action, type }) => (action === "create" ? type : [])));
  return changes.some(({ action, type }) => action === "delete" && created.has(type));
}

function doubtInWords({ kind, gap, attributes }: PairingDoubt): string {
  if (gap) return WRONG_MOVE[gap];
  const names = listedAsCode(attributes, "and", 4) || "a value";
  if (kind === "differs") return `They have the same name, but they differ in ${names}.`;
  return kind === "unknown-value" ? `The new value of ${names} is not known until apply.` : WRONG_MOVE.unnamed;
}

function isWithin(address: string, outer: string): boolean {
  return address.startsWith(outer) && /^($|[.[])/.test(address.slice(outer.length));
}

export function renamesIn(prediction: Prediction, layout: Layout): Rename[] {
  const { repository } = layout;
  const { module: root, folder, id } = prediction.deployment;
  if (!root) return [];
  const plan = asEnginePlan(prediction, repository);
  const code = new PlanCode(plan, repository, root.folder);
  const existing = new ExistingMoves(plan, code);
  const { calls, pairs, doubts } = pairWithCalls(plan, code, existing);
  const unsure = new Set(prediction.changes.flatMap((one) => (one.isCertain ? [] : withoutUnknownKeys(one.address))));
  const doubtAboutKeys = ({ from, to }: AddressMove): string | undefined =>
    `${keysInAddress(from)}` !== `${keysInAddress(to)}` &&
    (unsure.has(from) || leastPlansOf(root, repository) > layout.variantsAt(folder).length)
      ? OTHER_VALUES
      : undefined;
  const objects = [
    ...pairs.map((pair) => ({
      ...moveOfPair(pair),
      doubt: pair.proven ? doubtAboutKeys(moveOfPair(pair)) : "Part of the code behind its values cannot be read.",
    })),
    ...doubts.flatMap((doubt) => {
      const move = moveInDoubt(doubt);
      return move ? { ...move, doubt: doubtInWords(doubt) } : [];
    }),
  ];
  const isPossible = (move: AddressMove): boolean =>
    !existing.leaving(move.from) &&
    !existing.obstacleTo(move) &&
    (move.from.includes("[") || move.to.includes("[") || !code.declaration(withoutKeys(move.from)));
  const ofBlocks = movesForPairs(objects, plan)
    .filter(isPossible)
    .map(({ from, to }) => {
      const own = objects.filter((one) => isWithin(one.from, from));
      return { from, to, objects: own, doubt: own.find((one) => one.doubt)?.doubt };
    });
  const ofCalls = calls.map((call) => ({ ...call, doubt: call.proven ? undefined : WRONG_MOVE.unnamed }));
  return [...ofCalls, ...ofBlocks].flatMap(({ from, to, objects: own, doubt }) => {
    const whole = { from, to };
    return placeMoves([...existing.implied([whole]), whole], code, repository).homes.flatMap(({ module, moves }) =>
      moves.map((move) => ({ module, move, deployment: id, objects: own, doubt })),
    );
  });
}
