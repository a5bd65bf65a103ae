// Lenient views of YAML that other tools own. What has another shape counts as absent.

import type { SourceFile } from "../../source-file.ts";
import { UNKNOWN } from "./holes.ts";
import { assign, embedded, placeOfText, type Shell } from "./run.ts";
import { readShell } from "./shell.ts";

export type Fields = Readonly<Record<string, unknown>>;
/** Fills in a tool's own templates, such as `${{ matrix.stage }}`. */
export type Fill = (text: string) => string;

export function fieldsIn(data: unknown): Fields {
  return typeof data === "object" && data !== null && !Array.isArray(data) ? (data as Fields) : {};
}

/** One value counts as a list of one. */
export function itemsIn(data: unknown): unknown[] {
  return data === undefined || data === null ? [] : [data].flat(10);
}

export function textIn(data: unknown): string | undefined {
  return typeof data === "string" ? data : undefined;
}

export function textsIn(data: unknown): string[] {
  return itemsIn(data).filter((item) => typeof item === "string");
}

/** From `{ A: b }`, `{ A: { value: b } }` or `[{ name: A, value: b }]`. */
export function variablesIn(data: unknown): [string, string][] {
  const named = (Array.isArray(data) ? data : []).map(fieldsIn).map((one) => [textIn(one.name), one] as const);
  return [...Object.entries(fieldsIn(data)), ...named].flatMap(([name, value]) =>
    name ? [[name, textIn(value) ?? textIn(fieldsIn(value).value) ?? UNKNOWN]] : [],
  );
}

export function filled(data: unknown, fill: Fill): [string, string][] {
  return variablesIn(data).map(([name, text]) => [name, fill(text)]);
}

export function exportAll(shell: Shell, file: SourceFile, data: unknown, fill: Fill): void {
  for (const [name, text] of variablesIn(data)) {
    const from = [`${name}: ${text}`, name].find((one) => file.text.includes(one)) ?? name;
    assign(shell, name, fill(text), placeOfText(file, from), true);
  }
}

export function readCommands(shell: Shell, file: SourceFile, data: unknown, fill: Fill): void {
  for (const text of textsIn(data)) readShell(shell, embedded(file, text, fill(text)));
}

/** Every way to take one value from each list. */
export function combinationsOf(lists: readonly (readonly [string, readonly unknown[]])[]): Fields[] {
  const MOST = 256;
  return lists.reduce<Fields[]>(
    (all, [key, values]) => all.flatMap((one) => values.map((value) => ({ ...one, [key]: value }))).slice(0, MOST),
    [{}],
  );
}
