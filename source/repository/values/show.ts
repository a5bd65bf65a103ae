// A value for people and for JSON. What is sensitive never leaves here.

import { isIdentifier, quote } from "../../hcl/escape.ts";
import { awaitedBy } from "./awaited.ts";
import { isGuessed, isSensitive } from "./marks.ts";
import { termOf } from "./terms.ts";
import { membersOf, OPAQUE, sortedEntries, textOf, type Value, type ValueTerm } from "./value.ts";

const HIDDEN: string = "(sensitive)";
export const NOT_KNOWN: string = "(not known)";

const MOST_PARTS = 500_000;
const sizes = new WeakMap<Value, number>();

function sizeOf(value: Value): number {
  if (value.kind !== "list" && value.kind !== "map") return 1;
  const size = sizes.get(value) ?? membersOf(value).reduce((sum, member) => sum + sizeOf(member), 1);
  sizes.set(value, size);
  return size;
}

/** Values share their parts, so a few lines of code can make one that is too large to write out. */
export function showable(value: Value): Value {
  return sizeOf(value) > MOST_PARTS ? OPAQUE : value;
}

function showTerm(value: Value, { operation, parts, label }: ValueTerm): string {
  if (awaitedBy(value)?.isSure) return "(known after apply)";
  if (operation !== "text") return label ?? NOT_KNOWN;
  const piece = (part: Value): string => {
    const text = textOf(part);
    return text === undefined ? `\${${termOf(part)?.label ?? "…"}}` : quote(text).slice(1, -1);
  };
  return `"${parts.map(piece).join("")}"`;
}

/** On one line, as Terraform writes it. */
export function showValue(value: Value): string {
  if (isSensitive(value)) return HIDDEN;
  if (isGuessed(value)) return NOT_KNOWN;
  if (value.kind === "known") return typeof value.value === "string" ? quote(value.value) : String(value.value);
  const term = termOf(value);
  if (term) return showTerm(value, term);
  if (value.kind === "list") return `[${value.items.map(showValue).join(", ")}]`;
  if (value.kind !== "map") return value.kind === "failed" ? "(an error)" : NOT_KNOWN;
  const entries = sortedEntries(value).map(
    ([key, member]) => `${isIdentifier(key) ? key : quote(key)} = ${showValue(member)}`,
  );
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}

/** Plain data. A part that is sensitive or not known is null. */
export function plainValue(value: Value): unknown {
  if (isSensitive(value) || isGuessed(value)) return null;
  if (value.kind === "list") return value.items.map(plainValue);
  if (value.kind === "map")
    return Object.fromEntries(sortedEntries(value).map(([key, member]) => [key, plainValue(member)]));
  return value.kind === "known" ? value.value : null;
}
