// `ignore_changes`: the engine plans as if the code still gave these parts the values that they have.

import type { Body } from "../../hcl/syntax/tree.ts";
import { ignoredPathsOf } from "../../repository/lifecycle.ts";
import { withMarks } from "../../repository/values/marks.ts";
import { list, type Mapping, mapping, type Value } from "../../repository/values/value.ts";
import { isNestedBlock, nestedBlockOf } from "./configuration.ts";

function withPartKept(
  before: Value | undefined,
  after: Value | undefined,
  [step, ...rest]: readonly string[],
): Value | undefined {
  if (step === undefined) return before;
  if (before?.kind === "list" && after?.kind === "list") {
    // A block that can stand only once may be named without its position.
    const [position, inner] = /^\d+$/.test(step) ? [Number(step), rest] : [0, [step, ...rest]];
    const kept = (item: Value, at: number): Value =>
      (at === position && before.items[at] && withPartKept(before.items[at], item, inner)) || item;
    return withMarks(list(after.items.map(kept), after.type, after.form), after.marks ?? 0);
  }
  const [earlier = mapping([]), later = mapping([])] = [before, after];
  if (earlier.kind !== "map" || later.kind !== "map" || (!after && !earlier.entries.has(step))) return after;
  const kept = withPartKept(earlier.entries.get(step), later.entries.get(step), rest);
  const entries = new Map(later.entries);
  if (kept) entries.set(step, kept);
  else entries.delete(step);
  const result = withMarks(mapping(entries, later.form), later.marks ?? 0);
  return isNestedBlock(later) ? nestedBlockOf(result) : result;
}

export function withIgnoredKept(before: Mapping, after: Mapping, block: Body): Mapping {
  return ignoredPathsOf(block).reduce((settings, path) => withPartKept(before, settings, path) as Mapping, after);
}
