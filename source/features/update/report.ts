import { type Block, bullet, heading, paragraph, statusLine } from "../../base/text/blocks.ts";
import { code } from "../../ui/code-block.ts";
import { languageOf } from "../../ui/highlight.ts";
import type { Run } from "../new/run.ts";
import { type Afterwards, afterRun } from "../new/summary.ts";
import type { Conflict } from "./merge.ts";
import type { FinishedUpdate, Update } from "./plan.ts";

/** The run's own steps, without the one that would overwrite a value file that is filled in by now. */
export function afterUpdate({ setup }: Update, run: Run): Promise<Afterwards> {
  const steps = (run.output?.next ?? []).filter(({ command }) => !command.startsWith("cp "));
  const next = steps.map((step) =>
    step.command.endsWith(" plan") ? { ...step, why: "it should show only what you changed" } : step,
  );
  return afterRun(setup, run, next);
}

export function conflictBlocks(path: string, { line, yours, generated }: Conflict): Block[] {
  const side = (lines: readonly string[], firstLine?: number): Block =>
    lines.length === 0 ? paragraph("  (deleted)", "muted") : code(lines.join("\n"), languageOf(path), { firstLine });
  return [heading("Yours"), side(yours, line), heading("From the new answers"), side(generated, line)];
}

/** What needs an explicit yes. `command` is the update as it was asked for, such as "update sftp". */
export function riskBlocks({ destroys, doubts, missing }: FinishedUpdate, command: string): Block[] {
  const lead = statusLine("warning", "If this was applied before, the next apply destroys or replaces:");
  const unknown = statusLine("warning", "Only the state shows what exists, so this change may destroy something:");
  const remedy = missing?.remedy(command);
  return [
    ...(destroys.length > 0 ? [lead, ...destroys.map(bullet)] : []),
    ...(doubts.length > 0 ? [unknown, ...doubts.map(bullet)] : []),
    ...(remedy && !doubts.some((doubt) => doubt.endsWith(remedy)) ? [paragraph(remedy)] : []),
  ];
}
