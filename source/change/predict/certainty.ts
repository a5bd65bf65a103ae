// Whether two values that are not the same term must differ in the plan.

import { awaitedBy } from "../../repository/values/awaited.ts";
import { isExact } from "../../repository/values/marks.ts";
import { fingerprintOf, termOf } from "../../repository/values/terms.ts";
import { isNull, type List, NULL, textOf, type Value, type ValueTerm } from "../../repository/values/value.ts";

/** Another input gives another result. */
const KEEPS_DIFFERENCES = /^((json|yaml|url)encode|base64(encode|gzip|sha\d+)|sha\d+|md5|tostring)$/;

const isSame = (left: Value | undefined, right: Value | undefined): boolean =>
  left !== undefined && right !== undefined && fingerprintOf(left) === fingerprintOf(right);

/** The `id` or the `arn` of an object, which no other object has. */
function isIdentifier(term: ValueTerm | undefined): boolean {
  return term !== undefined && /^attribute (id|arn)$/.test(term.operation);
}

function piecesOf(value: Value): readonly Value[] {
  const term = termOf(value);
  return term?.operation === "text" ? term.parts : [value];
}

function textsDiffer(before: readonly Value[], after: readonly Value[]): boolean {
  const [left, right] = [[...before], [...after]];
  while (isSame(left[0], right[0])) [left, right].map((side) => side.shift());
  while (isSame(left.at(-1), right.at(-1))) [left, right].map((side) => side.pop());
  const [first = "", otherFirst = "", last = "", otherLast = ""] = [left[0], right[0], left.at(-1), right.at(-1)].map(
    textOf,
  );
  if (!first.startsWith(otherFirst) && !otherFirst.startsWith(first)) return true;
  if (!last.endsWith(otherLast) && !otherLast.endsWith(last)) return true;
  const [holes = [], otherHoles = []] = [left, right].map((side) => side.filter((one) => one.kind !== "known"));
  const [hole, otherHole] = left.length === 1 && right.length === 1 ? [holes[0], otherHoles[0]] : [];
  if (hole && otherHole) return mustDiffer(hole, otherHole);
  // With the same holes, other text between them is another text.
  return holes.length === otherHoles.length && holes.every((one, at) => isSame(one, otherHoles[at]));
}

/** Whether one of them has a member that the other cannot have. */
export function membersDiffer(left: List, right: List): boolean {
  const hasOwn = (side: List, other: List): boolean => {
    const shared = new Set(other.items.map(fingerprintOf));
    return side.items.some(
      (item) => !shared.has(fingerprintOf(item)) && other.items.every((one) => mustDiffer(item, one)),
    );
  };
  return hasOwn(left, right) || hasOwn(right, left);
}

/** Of `merge`, only the maps after the last unknown one certainly count. */
function mergesDiffer(before: ValueTerm, after: ValueTerm): boolean {
  const [last, otherLast] = [before.parts.at(-1), after.parts.at(-1)];
  if (last?.kind !== "map" || otherLast?.kind !== "map") return false;
  return [...last.entries].some(([key, member]) => mustDiffer(member, otherLast.entries.get(key) ?? member));
}

export function mustDiffer(before: Value, after: Value): boolean {
  if (isSame(before, after)) return false;
  if (awaitedBy(after)?.isSure || awaitedBy(before)?.isSure) return true;
  if (before.kind === "known" && after.kind === "known") return textOf(before) !== textOf(after);
  const [term, other] = [termOf(before), termOf(after)];
  if (isNull(before) || isNull(after))
    return isIdentifier(term ?? other) || /^(text|jsonencode|)$/.test((term ?? other)?.operation ?? "");
  if (before.kind === "list" && after.kind === "list") {
    if (before.type === "set" || after.type === "set") return membersDiffer(before, after);
    const differsAt = (item: Value, at: number): boolean => mustDiffer(item, after.items[at] ?? NULL);
    return before.items.length !== after.items.length || before.items.some(differsAt);
  }
  if (before.kind === "map" && after.kind === "map")
    return [...before.entries.keys(), ...after.entries.keys()].some((key) =>
      mustDiffer(before.entries.get(key) ?? NULL, after.entries.get(key) ?? NULL),
    );
  if (isExact(before) && isExact(after)) return true;
  if (term?.operation === "text" || other?.operation === "text") return textsDiffer(piecesOf(before), piecesOf(after));
  if (!term || !other || term.operation !== other.operation) return false;
  if (term.operation === "merge") return mergesDiffer(term, other);
  return (
    isIdentifier(term) ||
    (KEEPS_DIFFERENCES.test(term.operation) && mustDiffer(term.parts[0] ?? NULL, other.parts[0] ?? NULL))
  );
}
