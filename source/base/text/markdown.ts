import { visible } from "./control-characters.ts";
import { fillTemplate } from "./template.ts";

/** Markdown that is safe as it stands. Plain strings are escaped on their way into one. */
export class Markdown {
  constructor(readonly text: string) {}
}

export type MarkdownValue = Markdown | string | number | undefined | readonly MarkdownValue[];

function toMarkdown(value: MarkdownValue): string {
  if (value === undefined) return "";
  if (value instanceof Markdown) return value.text;
  if (typeof value === "number") return String(value);
  if (typeof value === "string") return visible(value).replace(/[\\`*_[\]<>|~&]|^[#+-]/g, "\\$&");
  return value.map(toMarkdown).filter(Boolean).join("\n");
}

export function md(strings: TemplateStringsArray, ...values: readonly MarkdownValue[]): Markdown {
  return new Markdown(fillTemplate(strings, values.map(toMarkdown)));
}

/** A `.md` file of ours, imported with `?raw`. Never for an answer. */
export function fixedMarkdown(text: string): Markdown {
  return new Markdown(text.trimEnd());
}

function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

export function inlineCode(text: string): Markdown {
  const fence = fenceFor(text, 1);
  const padding = text.includes("`") ? " " : "";
  return new Markdown(`${fence}${padding}${visible(text)}${padding}${fence}`);
}

export function codeBlock(language: string, text: string): Markdown {
  const fence = fenceFor(text, 3);
  return new Markdown(`${fence}${language}\n${text.trimEnd().split("\n").map(visible).join("\n")}\n${fence}`);
}

/** A sentence written for the screen, where `backticks` mark code and all else is text. */
export function prose(text: string): Markdown {
  const pieces = text.split(/`([^`]+)`/);
  return new Markdown(pieces.map((piece, index) => toMarkdown(index % 2 ? inlineCode(piece) : piece)).join(""));
}

export function table(header: readonly string[], rows: readonly (readonly MarkdownValue[])[]): Markdown {
  const line = (cells: readonly MarkdownValue[]): string =>
    `| ${cells.map((cell) => toMarkdown(cell).replace(/(?<!\\)\|/g, "\\|")).join(" | ")} |`;
  return new Markdown([line(header), `|${" --- |".repeat(header.length)}`, ...rows.map(line)].join("\n"));
}
