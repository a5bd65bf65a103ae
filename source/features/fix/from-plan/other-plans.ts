// A move from one key to another holds in every workspace of its root module, so it rests on a plan of each.

import { count } from "../../../base/text/words.ts";
import { PlanCode } from "../../../engine/plan/code.ts";
import { destroysObject, type EnginePlan } from "../../../engine/plan/model.ts";
import { moveOfPair } from "../../../engine/plan/moves.ts";
import { pairAddresses } from "../../../engine/plan/pairing.ts";
import { PlanQuoter } from "../../../engine/plan/quoting.ts";
import { KEY_PATTERN } from "../../../hcl/instance-address.ts";
import type { AddressMove } from "../../../hcl/moved.ts";
import { leastPlansOf } from "../../../repository/deployments/trials.ts";
import { plannedRoot } from "../../../repository/evaluation/planned-root.ts";
import type { Module } from "../../../repository/module.ts";
import type { Repository } from "../../../repository/repository.ts";
import type { PlanFile } from "./plan-file.ts";
import { refuseStalePlan } from "./stale-plan.ts";

const KEYS = new RegExp(KEY_PATTERN, "g");

export function changesKeys({ from, to }: AddressMove): boolean {
  return `${from.match(KEYS)}` !== `${to.match(KEYS)}`;
}

function keyedMovesIn({ plan, variables }: PlanFile, root: Module, repository: Repository): AddressMove[] {
  const code = new PlanCode(plan, repository, root.folder);
  refuseStalePlan(plan, code, plannedRoot(root, repository, variables));
  const { address: unlessSecret } = new PlanQuoter(plan.secrets);
  const proven = pairAddresses(plan, code, new Set(), new Map()).pairs.filter((pair) => pair.proven);
  return proven.map(moveOfPair).filter((move) => changesKeys(move) && unlessSecret(move.to) === move.to);
}

/** `own`, with those that the other plans call for. A string says why there are none, in whole sentences. */
export function keyedMovesForAll(
  own: readonly AddressMove[],
  [first, ...others]: readonly [PlanFile, ...PlanFile[]],
  root: Module,
  repository: Repository,
): AddressMove[] | string {
  const needed = leastPlansOf(root, repository);
  if (own.length > 0 && others.length + 1 < needed)
    return `Some instances get new keys. This code has at least ${needed} workspaces or environments, and you gave ${count(others.length + 1, "plan")}. The same \`moved\` blocks could swap the objects of another, so none was written. Make a plan for each, and give them all: repeat \`--plan\`, or pipe one after the other.`;
  const sets: [EnginePlan, readonly AddressMove[]][] = [
    [first.plan, own],
    ...others.map((one): [EnginePlan, AddressMove[]] => [one.plan, keyedMovesIn(one, root, repository)]),
  ];
  const all = new Map(sets.flatMap(([, moves]) => moves.map(({ from, to }) => [from, to] as const)));
  const fits = ([{ changes }, moves]: (typeof sets)[number]): boolean => {
    const wanted = new Map(moves.map(({ from, to }) => [from, to]));
    return changes.every((one) => !destroysObject(one) || all.get(one.address) === wanted.get(one.address));
  };
  return sets.every(fits) && new Set(all.values()).size === all.size
    ? [...all].map(([from, to]) => ({ from, to }))
    : "These plans would need different `moved` blocks, and one root module can hold only one set. Move the instances in each workspace with `terraform state mv`.";
}
