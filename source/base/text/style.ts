import { WriteStream } from "node:tty";
import { stringWidth } from "../libraries.ts";
import { visible } from "./control-characters.ts";

// For 256 colours, then for 16. The first are mid-tones that can be read on white and on black.
const TONES = {
  strong: ["1", "1"],
  muted: ["38;5;243", "2"],
  accent: ["38;5;32", "36"],
  selected: ["1;38;5;32", "1;36"],
  brand: ["1;38;5;98", "1;35"],
  action: ["1;38;5;28", "1;32"],
  good: ["38;5;28", "32"],
  warn: ["38;5;130", "33"],
  bad: ["38;5;167", "31"],
  keyword: ["38;5;98", "35"],
  string: ["38;5;30", "32"],
  cursor: ["7", "7"],
} as const;

export type Tone = keyof typeof TONES;

export interface StyledText {
  readonly text: string;
  readonly tone?: Tone;
}

export type Line = readonly StyledText[];
export type ColourDepth = 0 | 16 | 256;

export function styled(text: string, tone?: Tone): StyledText {
  return { text: visible(text), tone };
}

function detectDepth(stream: { readonly isTTY?: boolean }): ColourDepth {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  const forced = FORCE_COLOR !== undefined && FORCE_COLOR !== "";
  if (forced ? /^(0|false)$/.test(FORCE_COLOR) : NO_COLOR || !stream.isTTY || TERM === "dumb") return 0;
  const { FORCE_COLOR: _forced, NO_COLOR: _refused, CI: _ci, ...terminal } = process.env;
  return /^[23]$/.test(FORCE_COLOR ?? "") || WriteStream.prototype.getColorDepth(terminal) >= 8 ? 256 : 16;
}

const depths = new Map<object, ColourDepth>();

export function colourDepth(stream: { readonly isTTY?: boolean } = process.stdout): ColourDepth {
  const depth = depths.get(stream) ?? detectDepth(stream);
  depths.set(stream, depth);
  return depth;
}

/** The one place where text meets escape codes, so nothing else can smuggle one in. */
export function paint(line: Line, depth: ColourDepth): string {
  let painted = "";
  for (const { text, tone } of line) {
    const safe = visible(text);
    painted += depth && tone && safe ? `\x1b[${TONES[tone][depth === 256 ? 0 : 1]}m${safe}\x1b[0m` : safe;
  }
  return painted;
}

// ASCII and the symbols that the screens draw: one column each, with no need for Unicode's tables.
const NARROW = /^[ -~·×…‹›←-↓─-▟●○✓✗]*$/;

export function textWidth(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth().default(text);
}

export function lineWidth(line: Line): number {
  return line.reduce((sum, { text }) => sum + textWidth(text), 0);
}

let segmenter: Intl.Segmenter | undefined;

/** What a person sees as single characters. */
export function graphemes(text: string): string[] {
  if (NARROW.test(text)) return text.split("");
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** The longest start of `text` that fits. */
function fittingStart(text: string, width: number): string {
  if (NARROW.test(text.slice(0, Math.max(0, width) + 1))) return text.slice(0, Math.max(0, width));
  let used = 0;
  let kept = "";
  for (const grapheme of graphemes(text.slice(0, Math.max(0, width) * 16))) {
    used += textWidth(grapheme);
    if (used > width) break;
    kept += grapheme;
  }
  return kept;
}

export function truncate(line: Line, width: number): Line {
  if (lineWidth(line) <= width) return line;
  const kept: StyledText[] = [];
  let room = width - 1;
  for (const piece of line) {
    const text = fittingStart(piece.text, room);
    kept.push({ ...piece, text });
    if (text !== piece.text) break;
    room -= textWidth(text);
  }
  return [...kept, { text: "…", tone: "muted" }];
}

/** Paths and addresses differ at their ends, so a long one loses its middle. */
export function withoutMiddle(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const letters = graphemes(text);
  const start = Math.floor(width / 4);
  return `${letters.slice(0, start).join("")}…${letters.slice(letters.length - Math.max(0, width - start - 1)).join("")}`;
}

export function pad(line: Line, width: number): Line {
  const cut = truncate(line, width);
  return [...cut, { text: " ".repeat(Math.max(0, width - lineWidth(cut))) }];
}

/** Breaks at spaces, and within a word only when the word is wider than a line. Later lines start at `indent`. */
export function wrap(line: Line, width: number, indent: number = 0): Line[] {
  const words: StyledText[][] = [[]];
  for (const piece of line) {
    for (const text of piece.text.split(/(?<= )(?! )/)) {
      words.at(-1)?.push({ ...piece, text });
      if (text.endsWith(" ")) words.push([]);
    }
  }
  const lines: StyledText[][] = [[]];
  let used = 0;
  const breakLine = (): void => {
    lines.push(indent > 0 ? [{ text: " ".repeat(indent) }] : []);
    used = indent;
  };
  for (const word of words) {
    const needed = textWidth(word.reduce((whole, { text }) => whole + text, "").trimEnd());
    if (used > indent && needed > 0 && used + needed > width) breakLine();
    for (const piece of word) {
      for (let rest = piece.text; rest !== ""; ) {
        const text = fittingStart(rest, width - used) || (used <= indent ? (graphemes(rest)[0] ?? rest) : "");
        const previous = lines.at(-1)?.at(-1);
        if (previous && previous.tone === piece.tone)
          lines.at(-1)?.splice(-1, 1, { ...piece, text: previous.text + text });
        else lines.at(-1)?.push({ ...piece, text });
        used += textWidth(text);
        rest = rest.slice(text.length).trimStart();
        if (rest !== "") breakLine();
      }
    }
  }
  return lines;
}

/** A line that fits stays as it is. One that does not goes on in further lines, indented below its start. */
export function wrapWide(line: Line, width: number): Line[] {
  if (lineWidth(line) <= width) return [line];
  const text = line.reduce((whole, piece) => whole + piece.text, "");
  const indent = Math.min(text.length - text.trimStart().length + 2, Math.floor(width / 3));
  return wrap(line, width, indent);
}

/** The rows that lines take in a terminal which wraps the long ones. */
export function rowsOnScreen(lines: readonly Line[], columns: number): number {
  const rows = (line: Line): number => Math.ceil(textWidth(line.map(({ text }) => text).join("")) / columns);
  return lines.reduce((sum, line) => sum + Math.max(1, rows(line)), 0);
}
