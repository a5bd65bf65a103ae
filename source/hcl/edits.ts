import { type Body, contains, expressionOf, type Span } from "./syntax/tree.ts";
export interface TextEdit extends Span {
  readonly text: string;
}

/** The text of a span, with those of the edits that lie in it. Edits must not overlap. */
export function applyEdits(
  source: string,
  edits: readonly TextEdit[],
  span: Span = { start: 0, end: source.length },
): string {
  let result = "";
  let at = span.start;
  for (const edit of edits.filter((each) => contains(span, each)).sort((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + source.slice(at, span.end);
}

const REST_OF_LINE = /[ \t]*(?:(?:#|\/\/)[^\r\n]*|\/\*.*?\*\/[ \t]*)?\r?\n|/y;

/** A block or an argument, from the comments right above it to the end of its last line. */
export function wholeLines(source: string, { start, end }: Span): Span {
  const lineStart = (offset: number): number => (offset > 0 ? source.lastIndexOf("\n", offset - 1) + 1 : 0);
  let first = source.slice(lineStart(start), start).trim() === "" ? lineStart(start) : start;
  while (source[first - 1] === "\n" && /^\s*(#|\/\/)/.test(source.slice(lineStart(first - 1), first)))
    first = lineStart(first - 1);
  REST_OF_LINE.lastIndex = end;
  return { start: first, end: end + (REST_OF_LINE.exec(source)?.[0].length ?? 0) };
}

export function withoutItems(source: string, items: readonly Span[]): string {
  return applyEdits(
    source,
    items.map((item) => ({ ...wholeLines(source, item), text: "" })),
  );
}

export function textAt(source: string, span: Span | undefined): string {
  return span ? source.slice(span.start, span.end) : "";
}

/** An argument's expression as it is written. Empty if it is not set. */
export function argumentText(source: string, block: Body, name: string): string {
  return textAt(source, expressionOf(block, name));
}
