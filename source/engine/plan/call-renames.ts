// A module call under a new name, which one `moved` block mends for all that is in it.

import { groupedBy } from "../../base/grouped-by.ts";
import { KEY_PATTERN, withoutKeys } from "../../hcl/instance-address.ts";
import type { AddressMove } from "../../hcl/moved.ts";
import type { PlanCode } from "./code.ts";
import type { ExistingMoves } from "./existing-moves.ts";
import type { EnginePlan, ResourceChange } from "./model.ts";
import { nameOrTag } from "./namesakes.ts";
import { type AddressPair, type Pairing, pairAddresses } from "./pairing.ts";
import { agreesWithPlanned } from "./values.ts";

export interface CallRename extends AddressMove {
  /** The move of each object in it. */
  readonly objects: readonly AddressMove[];
  /** False while only their settings say that the objects are the same. */
  readonly proven: boolean;
}

const CALL = new RegExp(String.raw`(module\.[^.[]+)(${KEY_PATTERN})?\.`, "gy");

/** The calls around an object, from the outside in. */
function callsAround({ prefix }: ResourceChange): { parent: string; name: string; key: string }[] {
  return [...prefix.matchAll(CALL)].map(({ index, 1: name = "", 2: key = "" }) => ({
    parent: prefix.slice(0, index),
    name,
    key,
  }));
}

interface Call {
  readonly address: string;
  readonly parent: string;
  /** By the rest of their address, which starts with the call's key. */
  readonly objects: Map<string, ResourceChange>;
  readonly keyOf: Map<ResourceChange, string>;
}

function callsIn({ changes }: EnginePlan): Call[] {
  const calls = new Map<string, Call>();
  for (const change of changes.filter(({ local, deposed }) => !local.startsWith("data.") && !deposed))
    for (const { parent, name, key } of callsAround(change)) {
      const address = parent + name;
      const call = calls.get(address) ?? { address, parent, objects: new Map(), keyOf: new Map() };
      call.objects.set(change.address.slice(address.length), change);
      call.keyOf.set(change, key);
      calls.set(address, call);
    }
  return [...calls.values()];
}

/** Each call that left the code, where a new one beside it plans the same objects with the same known values. */
function findCallRenames(plan: EnginePlan, code: PlanCode, pairs: readonly AddressPair[]): CallRename[] {
  const pairOf = new Map(pairs.flatMap((pair) => [pair.from, pair.to].map((side) => [side, pair] as const)));
  const does = ({ objects }: Call, action: string): boolean =>
    [...objects.values()].every((one) => one.action === action);
  const isGone = ({ address, parent }: Call): boolean =>
    code.moduleOf(withoutKeys(parent))?.module.declared.has(address.slice(parent.length)) === false;
  const alike = groupedBy(callsIn(plan), ({ parent, objects }) => JSON.stringify([parent, [...objects.keys()].sort()]));
  return [...alike.values()].flatMap((calls) => {
    const olds = calls.filter((call) => does(call, "delete") && isGone(call));
    const news = new Map(calls.filter((call) => does(call, "create")).map((call) => [call.address, call]));
    return olds.flatMap((old) => {
      const [rest, paired] = [...old.objects].find(([, object]) => pairOf.has(object)) ?? [];
      const only = olds.length === 1 && news.size === 1 ? [...news.values()][0] : undefined;
      const now = paired && rest ? news.get(pairOf.get(paired)?.to.address.slice(0, -rest.length) ?? "") : only;
      if (!now) return [];
      const sides = [...old.objects].map(([at, from]) => ({ from, to: now.objects.get(at) as ResourceChange }));
      const agree = sides.every(({ from, to }) =>
        pairOf.has(from) || pairOf.has(to) ? pairOf.get(from)?.to === to : agreesWithPlanned(from.before, to.after),
      );
      const isProven = ({ from }: (typeof sides)[number]): boolean => pairOf.get(from)?.proven === true;
      // One object with a name shows which instance of the call this is. A mere value may be the same in all.
      const proven = [...groupedBy(sides, ({ from }) => old.keyOf.get(from)).values()].every(
        (own) => own.every(isProven) || own.some((one) => isProven(one) && nameOrTag(one.from.before) !== ""),
      );
      const objects = sides.map(({ from, to }) => ({ from: from.address, to: to.address }));
      return agree ? { from: old.address, to: now.address, objects, proven } : [];
    });
  });
}

export interface PairingWithCalls extends Pairing {
  readonly calls: readonly CallRename[];
  /** The old addresses in those calls. No pair and no doubt is about them. */
  readonly inCalls: ReadonlySet<string>;
}

/** As `pairAddresses`, with each renamed call that a `moved` block could name taken as a whole. */
export function pairWithCalls(
  plan: EnginePlan,
  code: PlanCode,
  existing: ExistingMoves,
  taken: ReadonlySet<ResourceChange> = new Set(),
  confirmed: ReadonlyMap<string, string> = new Map(),
): PairingWithCalls {
  const first = pairAddresses(plan, code, taken, confirmed);
  const calls = findCallRenames(plan, code, first.pairs).filter(
    (call) => !existing.leaving(call.from) && !existing.obstacleTo(call),
  );
  const inCalls = new Set(calls.flatMap(({ objects }) => objects.map(({ from }) => from)));
  // What goes with a renamed call can prove the objects outside it that belong to it.
  const along = calls.flatMap(({ objects, proven }) =>
    proven ? objects.map(({ from, to }) => [from, to] as const) : [],
  );
  const paired = along.length > 0 ? pairAddresses(plan, code, taken, new Map([...confirmed, ...along])) : first;
  const pairs = paired.pairs.filter(({ from }) => !inCalls.has(from.address));
  const doubts = paired.doubts.filter(({ from }) => !from.every(({ address }) => inCalls.has(address)));
  return { calls, inCalls, pairs, doubts };
}
