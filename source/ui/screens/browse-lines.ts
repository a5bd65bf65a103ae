// The lines of a browser's list, and how it shares the screen with its detail.

import { graphemes, type Line, lineWidth, pad, styled, textWidth, truncate } from "../../base/text/style.ts";
import { noteOfRow } from "../browsing.ts";
import type { BrowseRow } from "../dialog.ts";
import { clamp, windowStart } from "./scrolling.ts";

type Row = BrowseRow<unknown>;

/** From this width the list is always beside its detail. */
const WIDE = 100;
const [LEAST_LIST, LEAST_DETAIL, LEAST_NOTE] = [18, 46, 8];
/** Taken for the width of a note that is not worked out yet. */
const LAZY_NOTE = 30;
export const DIVIDER: string = " │ ";

export interface ListWidths {
  readonly label: number;
  readonly whole: number;
}

/** What nine rows in ten need, so that one long name does not take the detail's room. */
export function widthsOf(rows: readonly Row[]): ListWidths {
  const usual = (widths: number[]): number =>
    widths.sort((left, right) => left - right)[rows.length > 20 ? Math.floor(rows.length * 0.9) : rows.length - 1] ?? 0;
  const label = usual(rows.map(({ lead = "", label }) => lead.length + label.length));
  const note = usual(rows.map(({ note = "" }) => (typeof note === "string" ? note.length : LAZY_NOTE)));
  return { label, whole: Math.max(LEAST_LIST, 2 + label + (note > 0 ? note + 2 : 0)) };
}

/** The list's width where its detail stands beside it, and undefined where that goes under it. */
export function widthBeside({ whole }: ListWidths, width: number): number | undefined {
  if (width >= WIDE) return Math.min(whole, Math.floor(width / 2));
  return whole + DIVIDER.length + LEAST_DETAIL <= width ? whole : undefined;
}

/** A row by its index, or a heading. */
export type BrowseEntry = number | { readonly heading: string };

export function rowsWithHeadings(rows: readonly Row[]): BrowseEntry[] {
  return rows.flatMap(({ group }, at) => (group && group !== rows[at - 1]?.group ? [{ heading: group }, at] : at));
}

/** Paths and addresses differ at their ends, so a long one loses its middle. */
function withoutMiddle(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const letters = graphemes(text);
  const start = Math.floor(width / 4);
  return `${letters.slice(0, start).join("")}…${letters.slice(letters.length - Math.max(0, width - start - 1)).join("")}`;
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
  const column = Math.min(widths.label, width - 2 - clamp(widths.whole - widths.label - 2, 0, Math.floor(width / 3)));
  return entries.slice(from, from + height).map((entry) => {
    if (typeof entry !== "number") return [styled(withoutMiddle(entry.heading, width), "brand")];
    const row = rows[entry] as Row;
    const lead = isSearched ? "" : (row.lead ?? "").slice(-Math.floor(width / 2));
    const label = styled(withoutMiddle(row.label, width - 2 - lead.length), entry === index ? "selected" : undefined);
    const line = [styled(entry === index ? "› " : "  ", "selected"), styled(lead, "muted"), label];
    const used = Math.max(lineWidth(line), column + 2);
    const hasRoom = width - used - 2 >= Math.min(LEAST_NOTE, widths.whole - widths.label - 4);
    const note = hasRoom ? noteOfRow(row) : "";
    return note ? truncate([...pad(line, used), styled(`  ${note}`, "muted")], width) : line;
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
