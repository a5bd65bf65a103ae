// Text that holds JSON, as a structure, even where it has holes.

import { fromJson } from "../../repository/values/decode.ts";
import { symbolicText, termOf } from "../../repository/values/terms.ts";
import { known, mapping, textOf, tuple, type Value } from "../../repository/values/value.ts";

const HOLE = /\ue000(\d+)\ue001/;
const BARE = "\ue002";

function withHolesFilled(value: Value, parts: readonly Value[]): Value {
  if (value.kind === "list") return tuple(value.items.map((item) => withHolesFilled(item, parts)));
  if (value.kind === "map")
    return mapping([...value.entries].map(([key, member]) => [key, withHolesFilled(member, parts)]));
  const pieces =
    value.kind === "known" && typeof value.value === "string" ? value.value.replace(BARE, "").split(HOLE) : [];
  if (pieces.length < 2) return value;
  const filled = pieces.flatMap((piece, at) => (at % 2 ? (parts[Number(piece)] ?? []) : piece ? known(piece) : []));
  const [only] = filled;
  if (!only || filled.length > 1) return symbolicText(filled);
  // A hole that stands outside quotes may itself be JSON, as in `"[${local.container}]"`.
  return (value.kind === "known" && String(value.value).endsWith(BARE) && jsonStructureOf(only)) || only;
}

/** Undefined for any other value. */
export function jsonStructureOf(value: Value): Value | undefined {
  const { operation, parts = [value] } = termOf(value) ?? {};
  if (operation === "jsonencode") return parts[0];
  if (operation !== "text" && value.kind !== "known") return undefined;
  let text = "";
  for (const [at, part] of parts.entries()) {
    const isInString = textOf(part) === undefined && text.replace(/\\./g, "").split('"').length % 2 === 0;
    text += textOf(part) ?? (isInString ? `\ue000${at}\ue001` : `"\ue000${at}\ue001${BARE}"`);
  }
  // A hole in a key has no place in a structure.
  if (!/^\s*[[{]/.test(text) || /\ue001[^"]*"\s*:/.test(text)) return undefined;
  const data = fromJson(text);
  return data.kind === "list" || data.kind === "map" ? withHolesFilled(data, parts) : undefined;
}
