import { diffArrays } from "diff";
import { withoutBom } from "../../base/files/encoding.ts";
import { formatHcl } from "../../hcl/format.ts";
import { withCollectionsMerged } from "./collections.ts";
import { hclLines, type KeyedLine, plainLines } from "./line-keys.ts";

/** Lines that the person and the new answers both changed. */
export interface Conflict {
  /** Where it starts in the file on disk. */
  readonly line: number;
  readonly yours: readonly string[];
  readonly generated: readonly string[];
}

export type Side = "yours" | "generated" | "both";

export interface Merge {
  readonly conflicts: readonly Conflict[];
  readonly text: (choose: (conflict: Conflict) => Side) => string;
}

/** Lines `start` to `end` of the base became `size` lines on one side. */
interface Hunk {
  readonly side: "yours" | "generated";
  readonly start: number;
  readonly end: number;
  readonly size: number;
}

/** Past this, the search for the shortest diff takes seconds, and all between the equal ends counts as one change. */
const MOST_EDITS = 3_000;

function keysOf(lines: readonly KeyedLine[]): string[] {
  return lines.map(({ key }) => key);
}

function hunksOf(base: readonly string[], changed: readonly string[], side: Hunk["side"]): Hunk[] {
  const parts = diffArrays([...base], [...changed], { maxEditLength: MOST_EDITS });
  if (!parts) {
    const shorter = Math.min(base.length, changed.length);
    let [head, tail] = [0, 0];
    while (head < shorter && base[head] === changed[head]) head++;
    while (head + tail < shorter && base.at(-1 - tail) === changed.at(-1 - tail)) tail++;
    return [{ side, start: head, end: base.length - tail, size: changed.length - head - tail }];
  }
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, count } of parts) {
    const open = hunks.at(-1)?.end === at && (added || removed) ? hunks.pop() : undefined;
    const start = open?.start ?? at;
    if (!added) at += count;
    if (added || removed) hunks.push({ side, start, end: at, size: (open?.size ?? 0) + (added ? count : 0) });
  }
  return hunks;
}

/** Hunks that touch the same lines, or add at the same place. Changes to neighbouring lines are no conflict. */
function overlapping(hunks: readonly Hunk[]): Hunk[][] {
  const groups: Hunk[][] = [];
  let [start, end] = [-1, -1];
  for (const hunk of hunks.toSorted((left, right) => left.start - right.start || left.end - right.end)) {
    if (hunk.start < end || (hunk.end === start && end === start)) groups.at(-1)?.push(hunk);
    else {
      groups.push([hunk]);
      start = hunk.start;
    }
    end = Math.max(end, hunk.end);
  }
  return groups;
}

function mergeLines(
  base: readonly KeyedLine[],
  yours: readonly KeyedLine[],
  generated: readonly KeyedLine[],
): (readonly string[] | Conflict)[] {
  const hunks = [
    ...hunksOf(keysOf(base), keysOf(yours), "yours"),
    ...hunksOf(keysOf(base), keysOf(generated), "generated"),
  ];
  const texts = (lines: readonly KeyedLine[]): string[] => lines.map(({ text }) => text);
  const parts: (readonly string[] | Conflict)[] = [];
  const shift = { yours: 0, generated: 0 };
  let at = 0;

  // A line that the person did not respace takes its new alignment.
  const keepUntil = (end: number): void => {
    const kept = base.slice(at, end).map(({ text }, index) => {
      const own = yours[at + index + shift.yours]?.text ?? text;
      return own === text ? (generated[at + index + shift.generated]?.text ?? text) : own;
    });
    parts.push(kept);
  };

  for (const group of overlapping(hunks)) {
    const start = group[0]?.start ?? at;
    keepUntil(start);
    at = Math.max(...group.map(({ end }) => end));
    const line = start + shift.yours + 1;
    const [mine, wanted] = (["yours", "generated"] as const).map((side) => {
      const from = start + shift[side];
      for (const hunk of group) if (hunk.side === side) shift[side] += hunk.size - (hunk.end - hunk.start);
      return (side === "yours" ? yours : generated).slice(from, at + shift[side]);
    }) as [KeyedLine[], KeyedLine[]];
    const changedBy = (side: Hunk["side"]): boolean => group.some((hunk) => hunk.side === side);
    const sharesNoBlock =
      mine.some(({ block }) => block) &&
      !mine.some(({ block }) => block && generated.some((other) => other.block === block));
    if (!changedBy("generated") || keysOf(mine).join("\n") === keysOf(wanted).join("\n")) parts.push(texts(mine));
    else if (!changedBy("yours")) parts.push(texts(wanted));
    else if (start === at && sharesNoBlock) parts.push(texts(wanted), texts(mine));
    else parts.push({ line, yours: texts(mine), generated: texts(wanted) });
  }
  keepUntil(base.length);
  return parts;
}

/** The file without what a checkout or an editor added to it, and the way to add that again. */
function stripBomAndCrlf(
  onDisk: string,
  base: string,
): { readonly text: string; readonly restore: (text: string) => string } {
  const bom = onDisk.startsWith("\ufeff") && !base.startsWith("\ufeff");
  const crlf = !base.includes("\r\n") && onDisk.split("\r\n").length * 2 > onDisk.split("\n").length + 1;
  const text = bom ? withoutBom(onDisk) : onDisk;
  return {
    text: crlf ? text.replaceAll("\r\n", "\n") : text,
    restore: (plain) => (bom ? "\ufeff" : "") + (crlf ? plain.replace(/\r?\n/g, "\r\n") : plain),
  };
}

export function isUntouched(base: string, onDisk: string, isHcl: boolean): boolean {
  const split = isHcl ? hclLines : plainLines;
  return (
    base === onDisk || keysOf(split(base)).join("\n") === keysOf(split(stripBomAndCrlf(onDisk, base).text)).join("\n")
  );
}

export function withoutConflicts(text: string): Merge {
  return { conflicts: [], text: () => text };
}

/** Merges what was generated, what is on disk and what would be generated now. */
export function mergeText(base: string, onDisk: string, generated: string, isHcl: boolean): Merge {
  if (base === generated) return withoutConflicts(onDisk);
  const { text: yours, restore } = stripBomAndCrlf(onDisk, base);
  if (yours === base) return withoutConflicts(restore(generated));
  const split = isHcl ? hclLines : plainLines;
  const settled = isHcl ? withCollectionsMerged(base, yours, generated) : { base, yours };
  const parts = mergeLines(split(settled.base), split(settled.yours), split(generated));
  const wasFormatted = isHcl && formatHcl(yours, "keep") === yours;
  return {
    conflicts: parts.filter((part) => "line" in part),
    text: (choose) => {
      const chosen = (conflict: Conflict): readonly string[] => {
        const side = choose(conflict);
        return side === "both" ? [...conflict.yours, ...conflict.generated] : conflict[side];
      };
      const text = parts.flatMap((part) => ("line" in part ? chosen(part) : part)).join("\n");
      return restore(wasFormatted && text.endsWith("\n") ? formatHcl(text, "keep") : text);
    },
  };
}
