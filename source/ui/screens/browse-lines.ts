// The lines of a browser's list, and how it shares the screen with its detail.

import { type Line, lineWidth, pad, styled, truncate, withoutMiddle } from "../../base/text/style.ts";
import { labelOfRow, noteOfRow } from "../browsing.ts";
import type { BrowseRow, BrowseTab } from "../dialog.ts";
import { clamp, windowStart } from "./scrolling.ts";

type Row = BrowseRow<unknown>;

/** From this width the list is always beside its detail. */
const WIDE = 100;
const [LEAST_LIST, LEAST_DETAIL, LEAST_NOTE] = [18, 46, 8];
/** Taken for the width of a note that is not worked out yet. */
const LAZY_NOTE = 48;
export const DIVIDER: string = " │ ";

export interface ListWidths {
  /** What nine labels in ten need, so that one long name does not take the detail's room. */
  readonly label: number;
  /** The same with the pointer and a note. */
  readonly whole: number;
  /** What every row needs. */
  readonly longest: number;
}

export function widthsOf(rows: readonly Row[], isSearched: boolean = false): ListWidths {
  const ascending = (widthOf: (row: Row) => number): number[] => rows.map(widthOf).sort((left, right) => left - right);
  const labels = ascending((row) => labelOfRow(row, isSearched).length + (isSearched ? 0 : (row.lead?.length ?? 0)));
  const notes = ascending(({ note = "" }) => (typeof note === "string" ? note.length : LAZY_NOTE));
  const [usual, last] = [rows.length > 20 ? Math.floor(rows.length * 0.9) : rows.length - 1, rows.length - 1];
  const wholeAt = (at: number): number => Math.max(LEAST_LIST, 2 + (labels[at] ?? 0) + (notes[at] ? notes[at] + 2 : 0));
  return { label: labels[usual] ?? 0, whole: wholeAt(usual), longest: wholeAt(last) };
}

/** The list's width where its detail stands beside it, and undefined where that goes under it. */
export function widthBeside(
  { whole, longest }: ListWidths,
  width: number,
  detailAt?: BrowseTab<unknown>["detailAt"],
): number | undefined {
  if (detailAt === "bottom") return undefined;
  if (width >= WIDE) return Math.min(longest, Math.max(whole, Math.floor(width / 3)), Math.floor(width / 2));
  // Names may lose a little to stay beside their detail.
  const room = width - DIVIDER.length - LEAST_DETAIL;
  return room >= Math.max(LEAST_LIST, detailAt === "side" ? 0 : whole * 0.8) ? Math.min(longest, room) : undefined;
}

/** A row by its index, or a heading. */
export type BrowseEntry = number | { readonly heading: string };

export function rowsWithHeadings(rows: readonly Row[]): BrowseEntry[] {
  return rows.flatMap(({ group }, at) => (group && group !== rows[at - 1]?.group ? [{ heading: group }, at] : at));
}

interface ListView {
  readonly rows: readonly Row[];
  readonly entries: readonly BrowseEntry[];
  readonly index: number;
  readonly widths: ListWidths;
  readonly isSearched: boolean;
}

export function listLines(
  { rows, entries, index, widths, isSearched }: ListView,
  width: number,
  height: number,
): Line[] {
  const from = windowStart(entries.indexOf(index), entries.length, height);
  const noteShare = rows[index]?.isNoteData ? 0.6 : 0.33;
  const column = Math.min(
    widths.label,
    width - 2 - clamp(widths.whole - widths.label - 2, 0, Math.floor(width * noteShare)),
  );
  return entries.slice(from, from + height).map((entry) => {
    if (typeof entry !== "number") return [styled(withoutMiddle(entry.heading, width), "brand")];
    const row = rows[entry] as Row;
    const lead = isSearched ? "" : (row.lead ?? "").slice(-Math.floor(width / 2));
    // A value matters more than the whole of a long label.
    const labelRoom = row.isNoteData ? Math.max(column, Math.floor(width * 0.35)) : width - 2;
    const text = withoutMiddle(labelOfRow(row, isSearched), labelRoom - lead.length);
    const label = styled(text, entry === index ? "selected" : undefined);
    const line = [styled(entry === index ? "› " : "  ", "selected"), styled(lead, "muted"), label];
    const used = Math.max(lineWidth(line), column + 2);
    const hasRoom = width - used - 2 >= Math.min(LEAST_NOTE, widths.whole - widths.label - 4);
    const note = hasRoom ? noteOfRow(row, width - used - 2) : "";
    return note
      ? truncate([...pad(line, used), styled(`  ${note}`, row.isNoteData ? "string" : "muted")], width)
      : line;
  });
}

/** Without colour, brackets show which tab is open. Where they do not all fit, only that one is named. */
export function tabsLine(names: readonly string[], open: number, width: number): Line {
  const named = (name: string, at: number): Line =>
    at === open ? [styled(`[${name}]`, "selected")] : [styled(` ${name} `, "muted")];
  const all = names.flatMap((name, at) => [styled(at > 0 ? " " : ""), ...named(name, at)]);
  return lineWidth(all) <= width
    ? all
    : [...named(names[open] ?? "", open), styled(` ${open + 1} of ${names.length}`, "muted")];
}
