import { visible } from "./control-characters.ts";
import { fillTemplate } from "./template.ts";
import { CODE_SPAN, codeInSpan, codeSpan, fenceFor } from "./words.ts";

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

export function inlineCode(text: string): Markdown {
  return new Markdown(codeSpan(visible(text)));
}

export function codeBlock(language: string, text: string): Markdown {
  const fence = fenceFor(text, 3);
  return new Markdown(`${fence}${language}\n${text.trimEnd().split("\n").map(visible).join("\n")}\n${fence}`);
}

/** The pieces of a sentence: code as Markdown, and all else as plain strings. */
function piecesOf(sentence: string): (string | Markdown)[] {
  const parts = sentence.split(CODE_SPAN);
  return parts.flatMap((part, index) =>
    index % 3 === 0 ? part : index % 3 === 2 ? inlineCode(codeInSpan(parts[index - 1] ?? "", part)) : [],
  );
}

/** A sentence written for the screen, where `backticks` mark code and all else is text. */
export function prose(text: string): Markdown {
  return new Markdown(piecesOf(text).map(toMarkdown).join(""));
}

/** No escape stops GitHub or GitLab from making a link, a mention, a formula or a command of such a word. */
const LIVE_WORD = /[@#$`]|:\/\/|www\.|GH-\d|[!%]\d|^\//i;

/** As `prose`, for a comment that repeats what others wrote. A word that could come alive there is shown as code. */
export function inertProse(text: string): Markdown {
  const asCode = (word: string): string | Markdown => (LIVE_WORD.test(word) ? inlineCode(word) : word);
  const pieces = piecesOf(text).flatMap((piece) =>
    typeof piece === "string" ? piece.split(/( +)/).filter(Boolean).map(asCode) : piece,
  );
  // Two spans that touch would read as one longer run of backticks.
  const touches = (index: number): boolean =>
    pieces[index] instanceof Markdown && pieces[index - 1] instanceof Markdown;
  return new Markdown(pieces.map((piece, index) => (touches(index) ? " " : "") + toMarkdown(piece)).join(""));
}

export function table(header: readonly MarkdownValue[], rows: readonly (readonly MarkdownValue[])[]): Markdown {
  const line = (cells: readonly MarkdownValue[]): string =>
    `| ${cells.map((cell) => toMarkdown(cell).replace(/(?<!\\)\|/g, "\\|")).join(" | ")} |`;
  return new Markdown([line(header), `|${" --- |".repeat(header.length)}`, ...rows.map(line)].join("\n"));
}
