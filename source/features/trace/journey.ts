import { groupedBy } from "../../base/grouped-by.ts";
import { error } from "../../base/problem.ts";
import { paragraph, spaced } from "../../base/text/blocks.ts";
import { count, quoted } from "../../base/text/words.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { Layout } from "../../repository/deployments/layout.ts";
import type { Place } from "../../repository/source-file.ts";
import { lineOf } from "../../repository/tracing/origin.ts";
import { BACK, type BrowsePage, type BrowseRow, type Dialog } from "../../ui/dialog.ts";
import { editFile } from "../../ui/editor.ts";
import { orExplain } from "../or-explain.ts";
import { findRows, type TraceQuery } from "./find.ts";
import { chainBlocks, labelOf, MARK_NOTE, valueTable } from "./report.ts";
import { bySubject, fileAndLine, type Row } from "./rows.ts";

const BREADCRUMBS = ["Trace"];
const WHY =
  "A value often passes through variables, locals and modules before it reaches a resource. The marked line is where it is written, so that is the line to change.";

async function chooseLine(dialog: Dialog, { chain, parts, setAt }: Row): Promise<Place | typeof BACK> {
  const places = [...chain, ...parts.map(({ place }) => place)];
  const choices = places.map((value) => ({
    value,
    label: fileAndLine(value),
    note: value === setAt ? "sets the value" : undefined,
  }));
  return dialog.choose({ breadcrumbs: BREADCRUMBS, title: "Which line do you want to open?", choices, initial: setAt });
}

/** One row for each value and line, beside the way that it comes. */
async function showSubject(dialog: Dialog, layout: Layout, subject: string, rows: readonly Row[]): Promise<void> {
  const groups = [...groupedBy(rows, ({ shown, setAt }) => `${shown} ${fileAndLine(setAt)}`).values()] as [
    Row,
    ...Row[],
  ][];
  const rowOf = (group: [Row, ...Row[]]): BrowseRow<{ row: Row; asks: boolean }> => ({
    // A long label would push the value out of the row.
    label: labelOf(group, layout, labelOf(group, layout).length > 36 ? 1 : undefined),
    note: group[0].shown,
    keywords: group.map(({ address, deployment }) => `${address} ${deployment.id}`).join(" "),
    detail: () =>
      spaced(
        paragraph(group[0].shown.slice(0, 2000), "string"),
        chainBlocks(group, layout),
        paragraph(MARK_NOTE, "muted"),
      ),
    actions: () => [
      { key: "enter", label: "open the marked line", value: { row: group[0], asks: false } },
      { key: "l", label: "another line", value: { row: group[0], asks: true } },
    ],
  });
  const page: BrowsePage<{ row: Row; asks: boolean }> = {
    breadcrumbs: BREADCRUMBS,
    title: subject,
    why: WHY,
    tabs: [{ name: "Values", rows: () => groups.map(rowOf) }],
  };
  for (let chosen = await dialog.browse(page); chosen !== BACK; chosen = await dialog.browse(page)) {
    const place = chosen.asks ? await chooseLine(dialog, chosen.row) : chosen.row.setAt;
    if (place !== BACK)
      await orExplain(dialog, BREADCRUMBS, "The editor did not open", () =>
        editFile(dialog, place.file.path, lineOf(place)),
      );
  }
}

/** Lists what was found, and from each opens its values and their lines. Returns the last one that was opened. */
export async function browseRows(
  dialog: Dialog,
  layout: Layout,
  query: string,
  rows: readonly Row[],
): Promise<string | undefined> {
  const subjects = bySubject(rows);
  const [only, second] = subjects;
  if (only && !second) {
    await showSubject(dialog, layout, ...only);
    return only[0];
  }
  const rowOf = ([subject, own]: [string, Row[]]): BrowseRow<[string, Row[]]> => {
    const values = [...new Set(own.map(({ shown }) => shown))];
    return {
      label: subject,
      note: values.length > 1 ? count(values.length, "value") : values[0],
      keywords: values.join(" "),
      detail: () => spaced(paragraph(subject, "strong"), valueTable(own, layout)),
      actions: () => [{ key: "enter", label: "trace", value: [subject, own] }],
    };
  };
  const page: BrowsePage<[string, Row[]]> = {
    breadcrumbs: BREADCRUMBS,
    title: `${count(subjects.length, "value")} fit ${quoted(query)}`,
    why: WHY,
    tabs: [{ name: "Values", rows: () => subjects.map(rowOf) }],
  };
  let opened: string | undefined;
  for (let chosen = await dialog.browse(page); chosen !== BACK; chosen = await dialog.browse(page)) {
    [opened] = chosen;
    await showSubject(dialog, layout, ...chosen);
  }
  return opened;
}

export async function traceJourney(dialog: Dialog, layout: Layout, asked: TraceQuery): Promise<void> {
  const rows = await orExplain(dialog, BREADCRUMBS, "Nothing was found", () =>
    dialog.working({ breadcrumbs: BREADCRUMBS, title: "Looking for it" }, () => findRows(layout, asked)),
  );
  if (rows) await browseRows(dialog, layout, asked.query, rows);
}

/** Asks what to look for, again and again. */
export async function searchJourney(dialog: Dialog, layout: Layout, deployments: readonly Deployment[]): Promise<void> {
  for (let query: string | typeof BACK = ""; ; ) {
    query = await dialog.line({
      breadcrumbs: BREADCRUMBS,
      title: "What are you looking for?",
      body: [
        paragraph(
          "Type a name such as `instance_class`, a thing such as `database`, a value, an address, or a line such as `main.tf:12`.",
          "muted",
        ),
      ],
      why: WHY,
      initial: query,
      judge: (text) => (text.trim() === "" ? [error("Type a word to look for.")] : []),
    });
    if (query === BACK) return;
    await traceJourney(dialog, layout, { query, deployments });
  }
}
