import { InputError } from "../../base/errors.ts";
import { statusLine } from "../../base/text/blocks.ts";
import type { Layout } from "../../repository/deployments/layout.ts";
import { BACK, type Dialog } from "../../ui/dialog.ts";
import { editFile } from "../../ui/editor.ts";
import { findRows, type TraceQuery } from "./find.ts";
import { bySubject, subjectBlocks, where } from "./report.ts";
import type { Row } from "./rows.ts";

const BREADCRUMBS = ["Trace"];

async function showSubject(
  dialog: Dialog,
  layout: Layout,
  subject: string,
  rows: readonly Row[],
  { deployments }: TraceQuery,
): Promise<void> {
  const lines = [...new Map(rows.map(({ setAt }) => [where(setAt), setAt]))];
  const body = subjectBlocks(rows, deployments, layout);
  for (;;) {
    const choices = lines.map(([label, value]) => ({ value, label: `Open ${label}` }));
    const chosen = await dialog.choose({ breadcrumbs: BREADCRUMBS, title: subject, body, choices });
    if (chosen === BACK) return;
    await editFile(dialog, chosen.file.path);
  }
}

export async function traceJourney(dialog: Dialog, layout: Layout, asked: TraceQuery): Promise<void> {
  let rows: Row[];
  try {
    rows = await findRows(layout, asked);
  } catch (fault) {
    if (!(fault instanceof InputError)) throw fault;
    await dialog.choose({
      breadcrumbs: BREADCRUMBS,
      title: "Nothing was found",
      body: [statusLine("note", fault.message)],
      choices: [{ value: true, label: "Go back" }],
    });
    return;
  }
  const subjects = bySubject(rows);
  for (;;) {
    const [only, second] = subjects;
    const choices = subjects.map((value) => ({ value, label: value[0] }));
    const chosen =
      only && !second ? only : await dialog.choose({ breadcrumbs: BREADCRUMBS, title: "Which value?", choices });
    if (chosen === BACK) return;
    await showSubject(dialog, layout, ...chosen, asked);
    if (!second) return;
  }
}
