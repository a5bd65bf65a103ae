// Edits that add or remove a whole block, argument or list item, with the blank lines that go with it.

import { wholeLines } from "../../hcl/edits.ts";
import { type Hcl, hclFile } from "../../hcl/hcl.ts";
import type { Expression, Span } from "../../hcl/syntax/tree.ts";
import type { Declaration } from "../../repository/module.ts";
import type { FileEdit, SourceFile } from "../../repository/source-file.ts";

/** As `terraform fmt` would lay it out. */
export function laidOut(code: Hcl): string {
  return hclFile(code).trimEnd();
}

export function addAfter({ file, block }: Declaration, code: Hcl): FileEdit {
  const { end } = wholeLines(file.text, block);
  return file.insert(end, `${file.text[end - 1] === "\n" ? "" : "\n"}\n${laidOut(code)}\n`);
}

/** Removes blocks or arguments of one file, with the comments right above them and no more than one gap. */
export function removeAll(file: SourceFile, items: readonly Span[]): FileEdit[] {
  const { text } = file;
  const runs: Span[] = [];
  for (const span of items.map((item) => wholeLines(text, item)).sort((left, right) => left.start - right.start)) {
    const last = runs.at(-1);
    const start = last && text.slice(last.end, span.start).trim() === "" ? (runs.pop() as Span).start : span.start;
    runs.push({ start, end: span.end });
  }
  return runs.map(({ start, end }) => {
    const gapBefore = /\n((?:[ \t]*\r?\n)+)$/.exec(text.slice(Math.max(0, start - 200), start))?.[1]?.length ?? 0;
    const gapAfter = /^(?:[ \t]*\r?\n)*/.exec(text.slice(end, end + 200))?.[0].length ?? 0;
    const isFirst = /(^|\{)\s*$/.test(text.slice(Math.max(0, start - 200), start));
    const isLast = /^\s*(\}|$)/.test(text.slice(end, end + 200));
    if (isFirst) return file.replace({ start, end: end + gapAfter }, "");
    return file.replace({ start: isLast || gapAfter > 0 ? start - gapBefore : start, end }, "");
  });
}

/** Adds an item at the start of a list, on a line of its own if the list has one item to a line. */
export function addFirstItem(file: SourceFile, list: Extract<Expression, { kind: "tuple" }>, item: string): FileEdit {
  const [first] = list.items;
  const isTall = first && file.position(first.start).line > file.position(list.start).line;
  if (isTall) return file.insert(list.start + 1, `\n${file.indentAt(first.start)}${item},`);
  return file.insert(list.start + 1, first ? `${item}, ` : item);
}

/** `wanted`, or a variation of it that the block does not use as a name. */
export function freeName({ file, block }: Declaration, wanted: string): string {
  const text = file.slice(block);
  let name = wanted;
  while (new RegExp(`(?<![\\w."/-])${name}(?![\\w"-]| *=[^=>])`).test(text.replace(/#.*/g, ""))) name = `${name}_`;
  return name;
}
