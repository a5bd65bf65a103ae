import type { Problem } from "../problem.ts";
import { colourDepth, type Line, lineWidth, pad, type StyledText, styled, type Tone, wrap } from "./style.ts";
import { CODE_SPAN, codeInSpan } from "./words.ts";

/** Something to read, which lays itself out for a width. Screens, plain prompts and printed output all show these. */
export type Block = (width: number) => readonly Line[];

export function layout(blocks: readonly Block[], width: number): Line[] {
  return blocks.flatMap((block) => block(width));
}

export const gap: Block = () => [[]];

/** Several groups of blocks, with a blank line between those that are not empty. */
export function spaced(...groups: readonly (Block | readonly Block[] | undefined)[]): Block[] {
  const present = groups
    .map((group) => (group === undefined ? [] : [group].flat()))
    .filter((group) => group.length > 0);
  return present.flatMap((group, index) => (index > 0 ? [gap, ...group] : group));
}

const QUOTED_OR_CODE = new RegExp(String.raw`"(?:[^"\\]|\\.)*"|${CODE_SPAN.source}`, "g");

/** Text in `backticks` is code. Without colour the backticks stay; within "quotes" they are a person's text. */
export function inline(text: string, tone?: Tone): Line {
  const line = [];
  let at = 0;
  for (const match of text.matchAll(QUOTED_OR_CODE)) {
    const [span, fence, inner = ""] = match;
    if (fence === undefined) continue;
    line.push(
      styled(text.slice(at, match.index), tone),
      styled(colourDepth() ? codeInSpan(fence, inner) : span, "accent"),
    );
    at = match.index + span.length;
  }
  return [...line, styled(text.slice(at), tone)];
}

/** Wrapped after a lead, such as a bullet or a label, under which the later lines are indented. */
export function hanging(lead: Line, rest: Line): Block {
  const indent = lineWidth(lead);
  return (width) =>
    wrap(rest, Math.max(10, width - indent)).map((line, index) => [
      ...(index ? [styled(" ".repeat(indent))] : lead),
      ...line,
    ]);
}

export function paragraph(text: string, tone?: Tone): Block {
  return (width) => text.split("\n").flatMap((line) => wrap(inline(line, tone), width));
}

export function heading(text: string): Block {
  return paragraph(text, "strong");
}

export function bullet(text: string): Block {
  return hanging([styled("- ", "muted")], inline(text));
}

const SIGNS = {
  error: ["✗ ", "bad"],
  warning: ["! ", "warn"],
  note: ["i ", "accent"],
  success: ["✓ ", "good"],
} as const;

/** A message behind a sign, so that its kind does not depend on colour. */
export function statusLine(kind: keyof typeof SIGNS, message: string): Block {
  const [sign, tone] = SIGNS[kind];
  const lines = message.split("\n");
  return (width) => lines.flatMap((line, index) => hanging([styled(index ? "  " : sign, tone)], inline(line))(width));
}

export function problemBlocks(problems: readonly Problem<unknown>[]): Block[] {
  return problems.map((problem) => statusLine(problem.severity, problem.message));
}

/** Lines that are already laid out, such as a drawing. A screen wraps what is too wide; printing keeps it whole. */
export function verbatim(lines: readonly Line[]): Block {
  return () => lines;
}

export function command(text: string): Block {
  return hanging([styled("  ")], [styled(text, "accent")]);
}

/** Pairs such as a label and its value, in two columns. */
export function columns(rows: readonly (readonly [string, string])[], tone: Tone = "muted"): Block[] {
  const widest = rows.reduce((most, [label]) => Math.max(most, label.length), 0);
  return rows.map(([label, value]) => hanging([styled(`${label.padEnd(widest)}  `, tone)], inline(value)));
}

/** As `hanging`, but a path or an address that is wider than a line breaks after a slash or a dot. */
export function pathsBlock(lead: Line, rest: Line): Block {
  return (width) => {
    const room = Math.max(10, width - lineWidth(lead) - 1);
    const pieces = new RegExp(`.{1,${room}}$|.{1,${room - 1}}[/:]|.{1,${room - 1}}[._=-]|.{1,${room}}`, "gu");
    const broken = (word: string): string =>
      word.length > room + 1 ? (word.match(pieces)?.join("\u2028") ?? word) : word;
    const lines: StyledText[][] = [[]];
    for (const { text, tone } of rest)
      for (const [at, piece] of text.replace(/\S+/g, broken).split("\u2028").entries())
        at > 0 ? lines.push([{ text: piece, tone }]) : lines.at(-1)?.push({ text: piece, tone });
    return lines.flatMap((line, at) => hanging(at > 0 ? pad([], lineWidth(lead)) : lead, line)(width));
  };
}
