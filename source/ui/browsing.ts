// What both dialogs need to show a `BrowsePage`.

import { quoted } from "../base/text/words.ts";
import type { BrowseAction, BrowsePage, BrowseRow, BrowseTab } from "./dialog.ts";

export interface BrowsePosition {
  readonly tab: number;
  /** For each tab, its highlighted row among those that the search finds. */
  readonly indexes: Readonly<Record<number, number>>;
  readonly search: string;
}

const positions = new WeakMap<object, BrowsePosition>();

export function positionIn(page: BrowsePage<unknown>): BrowsePosition {
  return positions.get(page) ?? { tab: 0, indexes: {}, search: "" };
}

export function rememberPosition(page: BrowsePage<unknown>, position: BrowsePosition): void {
  positions.set(page, position);
}

export function labelOfRow({ label, fullLabel = label }: BrowseRow<unknown>, isSearched: boolean): string {
  return isSearched ? fullLabel : label;
}

export function noteOfRow({ note = "" }: BrowseRow<unknown>, room: number): string {
  return typeof note === "string" ? note : note(room);
}

/** The rows that have every word of `search`, in capitals or not. */
export function rowsFound<V>(rows: readonly BrowseRow<V>[], search: string): readonly BrowseRow<V>[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter(({ label, note, group = "", keywords = "" }) => {
    const text = `${label} ${typeof note === "string" ? note : ""} ${group} ${keywords}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

export function whyNoRows(tab: BrowseTab<unknown> | undefined, search: string): string {
  return search.trim() ? `Nothing here matches ${quoted(search)}.` : (tab?.empty ?? "There is nothing here.");
}

export function actionsOn<V>(page: BrowsePage<V>, row: BrowseRow<V> | undefined): BrowseAction<V>[] {
  return [...(row?.actions?.() ?? []), ...(page.actions ?? [])];
}
