// What Terragrunt does to values on their way.

import type { Place } from "../source-file.ts";
import { inherited, isGuessed, withMarks } from "../values/marks.ts";
import { derived, FAILED, isNull, mapping, textOf, tuple, typeOf, type Unknown, type Value } from "../values/value.ts";

/** Known only once Terragrunt runs. Terraform then gets a plain value, so it is never sure to stop a plan. */
export function unknownAt(place: Place, text: string): Unknown {
  return { kind: "unknown", origin: { place, text }, sure: false };
}

export function exactText(value: Value | undefined): string | undefined {
  return value && !isGuessed(value) ? textOf(value) : undefined;
}

/** Undefined unless it is a list whose length is certain. */
export function exactItems(value: Value): readonly Value[] | undefined {
  if (value.kind !== "list" || isGuessed(value)) return undefined;
  return value.items.map((item) => withMarks(item, inherited(value.marks)));
}

const converted = new WeakMap<Value, Value>();

/** Inputs, and all that is read from another file, pass through JSON. It has only tuples and objects. */
export function throughJson(value: Value): Value {
  if (value.kind === "opaque" && (value.type === "set" || value.type === "sequence")) return { ...value, type: "list" };
  if (value.kind === "known" && value.nullOf) return { ...value, nullOf: undefined };
  if (value.kind !== "list" && value.kind !== "map") return value;
  let result = converted.get(value);
  if (!result) {
    const entries = value.kind === "map" ? [...value.entries] : [];
    const members = entries.map(([key, member]) => [key, throughJson(member)] as const);
    const plain =
      value.kind === "list"
        ? tuple(value.items.map(throughJson))
        : { ...mapping(members, "structural"), written: value.written };
    result = withMarks(plain, value.marks ?? 0);
    converted.set(value, result);
  }
  return result;
}

/** `merge_strategy = "deep"`: maps are merged key by key, and lists are joined with the included file's items first. */
export function deepMerged(included: Value, own: Value): Value {
  const marks = inherited((included.marks ?? 0) | (own.marks ?? 0));
  if (included.kind === "list" && own.kind === "list")
    return withMarks(tuple([...included.items, ...own.items]), marks);
  if (included.kind === "map" && own.kind === "map") {
    const entries = new Map(included.entries);
    for (const [key, member] of own.entries) {
      const under = entries.get(key);
      entries.set(key, under ? deepMerged(under, member) : member);
    }
    const failed = [...entries.values()].find(({ kind }) => kind === "failed");
    return failed ?? withMarks(mapping(entries, "structural"), marks);
  }
  if (own.kind === "opaque" && own.type !== "scalar") return withMarks({ kind: "opaque", type: own.type }, marks);
  if (own.kind !== "list" && own.kind !== "map") return own;
  if (included.kind === "unknown") return derived(included);
  if (included.kind === "opaque" && included.type !== "scalar")
    return withMarks({ kind: "opaque", type: typeOf(own) }, marks);
  // Terragrunt cannot add a list to anything else.
  return own.kind === "list" && !isNull(included) ? FAILED : withMarks(own, marks);
}
