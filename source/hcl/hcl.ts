import { remembering } from "../base/remembering.ts";
import { visible } from "../base/text/control-characters.ts";
import { fillTemplate } from "../base/text/template.ts";
import { escapeString, isIdentifier, quote } from "./escape.ts";
import { formatHcl } from "./format.ts";

/** HCL source. Everything else that enters a template is printed as a literal, so an answer stays data. */
export class Hcl {
  constructor(readonly source: string) {}
}

export type HclValue =
  Hcl | string | number | boolean | null | undefined | readonly HclValue[] | { readonly [key: string]: HclValue };

const ONE_LINE_WIDTH = 72;
const KEYWORDS: ReadonlySet<string> = new Set(["for", "if", "in", "null", "true", "false"]);

function toHcl(value: HclValue): string {
  if (value === undefined) return "";
  if (value instanceof Hcl) return value.source;
  if (typeof value === "string") return quote(value);
  if (value === null || typeof value !== "object") return String(value);
  if (Array.isArray(value)) {
    const items = value.filter((item) => item !== undefined).map(toHcl);
    const oneLine = `[${items.join(", ")}]`;
    return oneLine.length <= ONE_LINE_WIDTH && !oneLine.includes("\n") ? oneLine : `[\n${items.join(",\n")},\n]`;
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const bare = entries.every(([key]) => isIdentifier(key) && !KEYWORDS.has(key));
  const lines = entries.map(([key, item]) => `${bare ? key : quote(key)} = ${toHcl(item)}\n`);
  return lines.length === 0 ? "{}" : `{\n${lines.join("")}}`;
}

/**
 * Terraform with holes. A string, number, list or object in a hole becomes that literal, quotes included; an
 * `Hcl` goes in as it is; `undefined` leaves nothing. Write Terraform's own interpolation as \${…}.
 */
export function hcl(strings: TemplateStringsArray, ...values: readonly HclValue[]): Hcl {
  return new Hcl(fillTemplate(strings, values.map(toHcl)));
}

/** A `.tf` file of ours, imported with `?raw`. Never for an answer. */
export function fixed(source: string): Hcl {
  return new Hcl(source.trimEnd());
}

export function when(condition: unknown, source: Hcl | undefined): Hcl | undefined {
  return condition ? source : undefined;
}

function joinWith(separator: string, parts: readonly (Hcl | undefined)[]): Hcl {
  return new Hcl(parts.flatMap((part) => part?.source || []).join(separator));
}

export function lines(parts: readonly (Hcl | undefined)[]): Hcl {
  return joinWith("\n", parts);
}

/** With a blank line between them. */
export function blocks(parts: readonly (Hcl | undefined)[]): Hcl {
  return joinWith("\n\n", parts);
}

/** A list with one item a line however short it is, so that adding an item adds one line. */
export function tallList(items: readonly HclValue[]): Hcl {
  return new Hcl(items.length === 0 ? "[]" : `[\n${items.map(toHcl).join(",\n")},\n]`);
}

export function identifier(name: string): Hcl {
  if (!isIdentifier(name)) throw new Error(`Not an identifier: ${JSON.stringify(name)}`);
  return new Hcl(name);
}

/** Text for a hole that stands between the template's own quotes. */
export function inString(text: string): Hcl {
  // A last `$` or `%` would join with what follows it, and cancel or open an interpolation.
  return new Hcl(escapeString(text).replace(/(?<![$%])[$%]+$/, (signs) => `\${"${signs}"}`));
}

export function comment(text: string): Hcl {
  return new Hcl(text.replace(/[^\n]+/g, (line) => `# ${visible(line)}`));
}

const formatted = remembering(40, (source: string) => formatHcl(source));

/** The formatted text of a file. The preview asks on every key, and most files are as they were. */
export function hclFile(...parts: readonly (Hcl | undefined)[]): string {
  return formatted(blocks(parts).source);
}
