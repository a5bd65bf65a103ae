// The differences between two configurations of one object, as its provider sees them.

import { type Address, keyStep, nameStep } from "../../hcl/address.ts";
import type { ArgumentFacts, ArgumentTable } from "../../repository/schemas/arguments.ts";
import { namesSecret } from "../../repository/tracing/secrets.ts";
import { inherited, isExact, isSensitive, SENSITIVE, withMarks } from "../../repository/values/marks.ts";
import { fingerprintOf } from "../../repository/values/terms.ts";
import {
  isNull,
  known,
  type List,
  list,
  type Mapping,
  mapping,
  membersOf,
  NULL,
  textOf,
  type Value,
} from "../../repository/values/value.ts";
import { membersDiffer, mustDiffer } from "./certainty.ts";
import { jsonStructureOf } from "./json-text.ts";
import type { ArgumentChange } from "./model.ts";
import { plainDocument, plainSpelling } from "./spellings.ts";

/** Where two values stand in their object. */
interface Position {
  readonly table: ArgumentTable | undefined;
  readonly path: Address;
  /** The argument or block that is, or holds, the value: `ingress.cidr_blocks`. */
  readonly argument: string;
  readonly facts: ArgumentFacts | undefined;
  /** It lies within an argument's value, as a tag does. */
  readonly isInside: boolean;
  /** 1 and "1" differ here. A provider converts them elsewhere. */
  readonly keepsTypes: boolean;
  /** A member of a set is taken out and put in anew, so all that it sets counts as changed. */
  readonly replacesWithSet?: boolean;
  /** A provider has its own way to tell the members of a set apart, which may pass over the order of a list in one. */
  readonly isInSet?: boolean;
}

/** The provider reads these as JSON, and sees no change in spacing or in the order of keys. */
const READ_AS_JSON = /polic(y|ies)|definitions?$|pattern$|_json$|^(dashboard|template)_body$|^policy_data$/;

/** Left out, these are what the provider's own configuration says. */
const FROM_PROVIDER = /^(region|project|zone)$/;

const MOST_COMPARED = 50;

function memberPosition(outer: Position, name: string): Position {
  const path = [...outer.path, nameStep(name)];
  const argument = outer.argument ? `${outer.argument}.${name}` : name;
  const facts = outer.isInside ? undefined : outer.table?.at(argument);
  if (!facts && outer.argument) return { ...outer, path, isInside: outer.isInside || outer.facts?.isBlock === false };
  return { ...outer, path, argument, facts, keepsTypes: facts?.shape === "any" };
}

function isBlank(value: Value): boolean {
  return isNull(value) || ((value.kind === "list" || value.kind === "map") && membersOf(value).length === 0);
}

function replacesAt(
  { facts, table, argument, replacesWithSet }: Position,
  whole: readonly Value[],
): ArgumentChange["replaces"] {
  if (!facts) return undefined;
  const names = facts.isBlock ? whole.flatMap(namesSetIn) : [];
  const isByMember = names.some((name) => table?.at(`${argument}.${name}`)?.replaces === "always");
  return facts.replaces === "always" ? "always" : isByMember || replacesWithSet ? "maybe" : facts.replaces;
}

function namesSetIn(value: Value): string[] {
  return value.kind === "map" ? [...value.entries.keys()] : membersOf(value).flatMap(namesSetIn);
}

function changeAt(at: Position, before: Value, after: Value, isCertain: boolean): ArgumentChange[] {
  return [{ path: at.path, before, after, isCertain, replaces: replacesAt(at, [before, after]) }];
}

/** An argument that only one side sets may equal what the provider takes without it. */
function addedOrRemoved(before: Value, after: Value, at: Position): ArgumentChange[] {
  const { facts, isInside, keepsTypes } = at;
  const set = isNull(before) ? after : before;
  if (isInside || keepsTypes) return changeAt(at, before, after, mustDiffer(before, after));
  // Only another version of the provider than the table's can do without it.
  if (facts?.isRequired && !facts.isBlock)
    return [{ path: at.path, before, after, isCertain: false, replaces: undefined }];
  // The provider keeps what it has when the code no longer says.
  const isKept = facts?.isComputed && facts.fallback === undefined && isNull(after);
  if (isKept && !FROM_PROVIDER.test(at.argument)) return [];
  if (facts?.fallback !== undefined) {
    const fallback = known(facts.fallback);
    return textOf(fallback) === textOf(set) ? [] : changeAt(at, before, after, mustDiffer(fallback, set));
  }
  // The small providers tell an empty map from none, and update the object in place.
  if (isBlank(set) && /^(triggers|keepers)$/.test(at.argument))
    return [{ path: at.path, before, after, isCertain: false, replaces: "never" }];
  if (isBlank(set) && !facts?.isComputed) return [];
  // A choice such as "ENABLED" may be the cloud's own default, which the provider then passes over.
  const mayBeImplied = /^(|0|false|[A-Z][A-Z_]+)$/.test(textOf(set) ?? "-");
  // The tables have a default only where the provider was asked, and no schema says which blocks it fills in itself.
  const hasNoDefault = set.kind === "known" ? facts?.replaces !== undefined : !(facts?.isBlock && isNull(after));
  return changeAt(at, before, after, mustDiffer(before, after) && hasNoDefault && !mayBeImplied && !facts?.isComputed);
}

function inMaps(before: Mapping, after: Mapping, at: Position): ArgumentChange[] {
  // A container's environment is a list of `{ name = "DB_PASSWORD", value = "…" }`, and a change holds only the value.
  const isLabelledSecret = ({ entries }: Mapping): boolean =>
    namesSecret(textOf(entries.get("name") ?? entries.get("key")) ?? "");
  const member = (side: Mapping, name: string): Value =>
    withMarks(
      side.entries.get(name) ?? NULL,
      inherited(side.marks) | (/^value$/i.test(name) && isLabelledSecret(side) ? SENSITIVE : 0),
    );
  const isSame = (name: string): boolean =>
    fingerprintOf(before.entries.get(name) ?? NULL) === fingerprintOf(after.entries.get(name) ?? NULL);
  return [...new Set([...after.entries.keys(), ...before.entries.keys()])].flatMap((name) =>
    isSame(name) ? [] : compare(member(before, name), member(after, name), memberPosition(at, name)),
  );
}

/** The items of `side` that `other` lacks, each with its position. */
function unshared(side: List, other: List): [number, Value][] {
  const shared = new Set(other.items.map(fingerprintOf));
  return [...side.items.entries()].filter(([, item]) => !shared.has(fingerprintOf(item)));
}

type Item = [position: number, value: Value];

/** Each old item with the new one that shares most with it, if that is most of what it has, and then the rest alone. */
function likestPairs(gone: readonly Item[], come: readonly Item[]): (readonly [Item | undefined, Item | undefined])[] {
  const left = new Set(come);
  const partsOf = ([, item]: Item): string[] =>
    item.kind === "map" ? [...item.entries].map(([name, member]) => name + fingerprintOf(member)) : [];
  const paired = gone.map((old) => {
    const own = new Set(partsOf(old));
    const scored = [...left]
      .slice(0, MOST_COMPARED)
      .map((now) => ({ now, shared: partsOf(now).filter((part) => own.has(part)).length }));
    const [best] = scored.filter(({ shared }) => shared * 2 >= own.size).sort((a, b) => b.shared - a.shared);
    return [old, best && left.delete(best.now) ? best.now : undefined] as const;
  });
  return [...paired, ...[...left].map((now) => [undefined, now] as const)];
}

function inObjectLists(before: List, after: List, isSet: boolean, at: Position): ArgumentChange[] {
  const isAlone = before.items.length === 1 && after.items.length === 1 && !at.isInside && !at.keepsTypes;
  const itemAt = (index: number, item: Value): Position => ({
    ...at,
    path: isAlone ? at.path : [...at.path, keyStep(index)],
    isInSet: at.isInSet || isSet,
    replacesWithSet:
      at.replacesWithSet ||
      (isSet && replacesAt({ ...at, facts: at.facts && { ...at.facts, replaces: "never" } }, [item]) === "maybe"),
  });
  const isInOrder = !isSet && before.items.length === after.items.length;
  const [gone, come] = isInOrder
    ? [[...before.items.entries()], [...after.items.entries()]]
    : [unshared(before, after), unshared(after, before)];
  const pairs =
    gone.length === come.length ? come.map((one, turn) => [gone[turn], one] as const) : likestPairs(gone, come);
  const isSure = !isSet || (gone.length === 1 && come.length === 1) || membersDiffer(before, after);
  const found = pairs.flatMap(([old, now]) => {
    const [index, item] = now ?? old ?? [0, NULL];
    const [left = NULL, right = NULL] = [old?.[1], now?.[1]];
    return old && now ? compare(left, right, itemAt(index, item)) : changeAt(itemAt(index, item), left, right, true);
  });
  // Members of a set may only have traded places. In a list, that is a change.
  if (found.length === 0) return isSet || isInOrder ? [] : changeAt(at, before, after, true);
  return isSure ? found : found.map((change) => ({ ...change, isCertain: false }));
}

function inLists(before: List, after: List, at: Position): ArgumentChange[] {
  const isSet =
    at.isInside || at.keepsTypes || !at.facts
      ? before.type === "set" && after.type === "set"
      : at.facts.shape === "set";
  const all = [...before.items, ...after.items];
  if (all.length > 0 && all.every(({ kind }) => kind === "map")) return inObjectLists(before, after, isSet, at);
  const [left = [], right = []] = [before, after].map(({ items }) =>
    items.map((item) => (at.keepsTypes ? undefined : JSON.stringify(textOf(item))) ?? fingerprintOf(item)),
  );
  const asSet = (keys: readonly string[]): string => [...new Set(keys)].sort().join();
  const hasSameMembers = asSet(left) === asSet(right);
  if (isSet ? hasSameMembers : left.join() === right.join()) return [];
  // Where the tables do not say that the order counts, it may not.
  const isOrdered =
    at.facts !== undefined && !(at.isInSet && hasSameMembers) && (!at.isInside || !READ_AS_JSON.test(at.argument));
  if (isSet || !isOrdered) return changeAt(at, before, after, !hasSameMembers && membersDiffer(before, after));
  return changeAt(
    at,
    before,
    after,
    (isExact(before) && isExact(after)) || mustDiffer(list(before.items), list(after.items)),
  );
}

function inJson(before: Value, after: Value, at: Position): ArgumentChange[] | undefined {
  const [left, right] = [jsonStructureOf(before), jsonStructureOf(after)];
  if (!left || !right) return undefined;
  const found = compare(left, right, { ...at, isInside: true, keepsTypes: true });
  if (found.length > 0 && READ_AS_JSON.test(at.argument) && plainDocument(left) === plainDocument(right))
    return found.map((change) => ({ ...change, isCertain: false }));
  if (found.length > 0 || READ_AS_JSON.test(at.argument)) return found;
  return changeAt(at, before, after, at.keepsTypes && mustDiffer(before, after));
}

function compare(before: Value, after: Value, at: Position): ArgumentChange[] {
  if (before === after || fingerprintOf(before) === fingerprintOf(after)) return [];
  const isSecret = isSensitive(before) || isSensitive(after);
  const isTags =
    at.facts?.shape === "map" &&
    !at.isInside &&
    !at.facts.isComputed &&
    !isSecret &&
    !(isBlank(before) && isBlank(after));
  const [left = before, right = after] = [before, after].map((side) => (isTags && isNull(side) ? mapping([]) : side));
  const found =
    left.kind === "map" && right.kind === "map"
      ? inMaps(left, right, at)
      : before.kind === "list" && after.kind === "list"
        ? inLists(before, after, at)
        : isNull(before) || isNull(after)
          ? addedOrRemoved(before, after, at)
          : (inJson(before, after, at) ?? inScalars(before, after, at));
  if (!isSecret || found.length === 0) return found;
  // The keys of a secret are secret too.
  const replaces = (["always", "maybe"] as const).find((one) => found.some((change) => change.replaces === one));
  const isCertain = found.some((change) => change.isCertain && change.replaces === (replaces ?? change.replaces));
  return [{ path: at.path, before, after, isCertain, replaces: replaces ?? found[0]?.replaces }];
}

function inScalars(before: Value, after: Value, at: Position): ArgumentChange[] {
  const isSameText = before.kind === "known" && textOf(before) === textOf(after);
  if (isSameText) return at.keepsTypes ? changeAt(at, before, after, true) : [];
  const [left, right] = at.facts && !at.isInside && !at.keepsTypes ? [textOf(before), textOf(after)] : [];
  const isRespelled = left && right && plainSpelling(left, at.argument) === plainSpelling(right, at.argument);
  return changeAt(at, before, after, !isRespelled && mustDiffer(before, after));
}

export function argumentChanges(before: Mapping, after: Mapping, table: ArgumentTable | undefined): ArgumentChange[] {
  return inMaps(before, after, { table, path: [], argument: "", facts: undefined, isInside: false, keepsTypes: false });
}
