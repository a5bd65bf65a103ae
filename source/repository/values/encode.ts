// jsonencode and yamlencode of exact values, byte for byte. Undefined is a result that we do not work out.

import { LONGEST_TEXT, sortedEntries, type Value } from "./value.ts";

/** Engines that were built with an older Go write these two otherwise. */
const ESCAPED_BY_VERSION = /[\b\f]/;

function jsonString(text: string): string | undefined {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return ESCAPED_BY_VERSION.test(text) ? undefined : JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, escaped);
}

/** Values share their parts, so the text can be vast. This stops as soon as it is too long. */
function joinedParts<T>(
  items: readonly T[],
  glue: string,
  textOf: (item: T) => string | undefined,
): string | undefined {
  let text = "";
  for (const [index, item] of items.entries()) {
    const part = textOf(item);
    if (part === undefined || text.length + part.length > LONGEST_TEXT) return undefined;
    text += index === 0 ? part : glue + part;
  }
  return text;
}

function between(before: string | undefined, text: string | undefined, after: string = ""): string | undefined {
  return before === undefined || text === undefined ? undefined : before + text + after;
}

export function encodeJson(value: Value): string | undefined {
  if (value.kind === "known") return typeof value.value === "string" ? jsonString(value.value) : String(value.value);
  if (value.kind === "list") return between("[", joinedParts(value.items, ",", encodeJson), "]");
  if (value.kind !== "map") return undefined;
  const entry = ([key, member]: [string, Value]): string | undefined =>
    between(jsonString(key), between(":", encodeJson(member)));
  return between("{", joinedParts(sortedEntries(value), ",", entry), "}");
}

/** YAML writes these as JSON does. */
const YAML_CHARACTERS = /^[\t\n -~\u00a1-\u2027\u2030-\ud7ff]*$/;
const YAML_WIDTH = 80;
/** A longer key is written after a `?`. */
const LONGEST_KEY = 100;

/** A quoted string goes on to a new line at the first space past the width. */
function foldedString(text: string, column: number, indent: string): string {
  const quoted = JSON.stringify(text);
  let [result, lineStart] = ["", -column];
  for (let at = 0; at < quoted.length; at++) {
    const isInner = at > 1 && at < quoted.length - 2;
    if (quoted[at] === " " && quoted[at - 1] !== " " && isInner && result.length - lineStart > YAML_WIDTH) {
      lineStart = result.length + 1;
      result += `\n${indent}${quoted[at + 1] === " " ? "\\" : ""}`;
    } else result += quoted[at];
  }
  return `${result}\n`;
}

function yamlString(text: string, column: number, indent: string): string | undefined {
  if (!YAML_CHARACTERS.test(text) || text.length > LONGEST_TEXT) return undefined;
  if (!text.includes("\n") || /\t| \n| $/.test(text)) return foldedString(text, column, indent);
  const ending = /(^|\n)\n$/.test(text) ? "+" : text.endsWith("\n") ? "" : "-";
  const lines = text.replace(/\n$/, "").split("\n");
  return `|${/^[ \n]/.test(text) ? "2" : ""}${ending}\n${lines.map((line) => `${line && indent + line}\n`).join("")}`;
}

/** The lines of a value that starts at `column`. Those after the first start with `indent`. */
function yamlLines(value: Value, column: number, indent: string): string | undefined {
  const deeper = `${indent}  `;
  if (value.kind === "known")
    return typeof value.value === "string" ? yamlString(value.value, column, indent || deeper) : `${value.value}\n`;
  if (value.kind === "list")
    return value.items.length === 0
      ? "[]\n"
      : joinedParts(value.items, indent, (item) => between("- ", yamlLines(item, deeper.length, deeper)));
  if (value.kind !== "map") return undefined;
  if (value.entries.size === 0) return "{}\n";
  return joinedParts(sortedEntries(value), indent, ([name, member]) => {
    if (!YAML_CHARACTERS.test(name) || name.includes("\n") || Buffer.byteLength(name) > LONGEST_KEY) return undefined;
    const key = `${JSON.stringify(name)}:`;
    if (member.kind === "list" && member.items.length > 0)
      return between(`${key}\n${indent}`, yamlLines(member, indent.length, indent));
    if (member.kind === "map" && member.entries.size > 0)
      return between(`${key}\n${deeper}`, yamlLines(member, deeper.length, deeper));
    return between(`${key} `, yamlLines(member, indent.length + key.length + 1, deeper));
  });
}

export function encodeYaml(value: Value): string | undefined {
  const isBare = value.kind === "known" && typeof value.value !== "string";
  return between("", yamlLines(value, 0, ""), isBare ? "...\n" : "");
}
