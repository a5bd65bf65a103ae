// The way into a value, such as `["web", "ami"]`, as the tracer carries it.

import { type Expression, unwrapped } from "../../hcl/syntax/tree.ts";
import { isNull, sortedEntries, textOf, type Value } from "../values/value.ts";

export type Keys = readonly string[];

/** A key or a position that cannot be told. */
export const ANY = "\0any";
/** Stands last, for the key of an entry in place of its value. */
export const OWN_KEY = "\0key";
const BY_VALUE = "\0=";

/** Text that equal values share, whatever types they were given on the way. Undefined unless all of it is known. */
function contentOf(value: Value, depth: number = 0): string | undefined {
  if (value.kind === "known") return JSON.stringify(textOf(value) ?? null);
  if ((value.kind !== "list" && value.kind !== "map") || depth > 6) return undefined;
  const members = value.kind === "map" ? sortedEntries(value) : value.items.map((item) => ["", item] as const);
  const parts = members.map(([key, member]) => contentOf(member, depth + 1)?.concat(key));
  return parts.includes(undefined) ? undefined : `(${parts.join()})`;
}

/** The members of a list or a map, each with its key. A set has no positions, so its members are told by value. */
export function keyedMembers(value: Value): [string, Value][] {
  if (value.kind === "map") return sortedEntries(value);
  if (value.kind !== "list") return [];
  return value.items.map((item, at) => {
    const content = value.type === "list" ? undefined : contentOf(item);
    return [value.type === "list" ? String(at) : content ? BY_VALUE + content : ANY, item];
  });
}

export function isByValue(key: string | undefined): boolean {
  return key?.startsWith(BY_VALUE) === true;
}

export function isPosition(key: string | undefined): boolean {
  return key === ANY || isByValue(key) || /^\d+$/.test(key ?? "");
}

export function hasValue(key: string, value: Value): boolean {
  return key === BY_VALUE + contentOf(value);
}

export function memberAt(value: Value, key: string | undefined): Value | undefined {
  if (key === undefined || key === ANY) return undefined;
  if (value.kind === "map") return value.entries.get(key);
  if (value.kind !== "list") return undefined;
  return isByValue(key) ? value.items.find((item) => hasValue(key, item)) : value.items[Number(key)];
}

/** Every way to `wanted` within a value, a few levels down. Functions that reshape a collection keep its members. */
export function waysTo(wanted: Value, value: Value, depth: number = 4): Keys[] {
  const content = contentOf(wanted);
  const search = (at: Value, left: number): Keys[] =>
    left === 0
      ? []
      : keyedMembers(at).flatMap(([key, member]) =>
          member === wanted || (content !== undefined && member.kind === wanted.kind && contentOf(member) === content)
            ? [[key]]
            : search(member, left - 1).map((rest) => [key, ...rest]),
        );
  return search(value, depth);
}

/** The default in `optional(string, "small")` that fills a part which `given` lacks, with the keys that are left. */
export function optionalDefault(
  type: Expression | undefined,
  given: Value | undefined,
  keys: Keys,
  nameOf: (key: Expression) => string,
): { expression: Expression; keys: Keys } | undefined {
  const [key, ...rest] = keys;
  const node = type && unwrapped(type);
  if (node?.kind !== "call" || !given || key === undefined) return undefined;
  const [inner] = node.args;
  const member = memberAt(given, key);
  if (node.name !== "object") return optionalDefault(inner, member, rest, nameOf);
  const field = inner?.kind === "object" ? inner.entries.find((one) => nameOf(one.key) === key)?.value : undefined;
  const [fieldType, fallback] = field?.kind === "call" && field.name === "optional" ? field.args : [field];
  const isMissing = given.kind === "map" && (!member || isNull(member));
  if (!isMissing) return optionalDefault(fieldType, member, rest, nameOf);
  if (!fallback) return field && !member ? { expression: field, keys: [] } : undefined;
  const isEmpty = fallback.kind === "object" && !fallback.entries.some((one) => nameOf(one.key) === rest[0]);
  const deeper = isEmpty && optionalDefault(fieldType, { kind: "map", entries: new Map() }, rest, nameOf);
  return deeper || { expression: fallback, keys: rest };
}
