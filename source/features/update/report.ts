import { type Block, bullet, heading, paragraph, statusLine } from "../../base/text/blocks.ts";
import { code } from "../../ui/code-block.ts";
import { languageOf } from "../../ui/highlight.ts";
import type { Run } from "../new/run.ts";
import type { Afterwards } from "../new/summary.ts";
import type { Conflict } from "./merge.ts";
import type { FinishedUpdate } from "./plan.ts";

/** The run's own steps, without the one that would overwrite a value file that is filled in by now. */
export function afterUpdate({ output }: Run): Afterwards {
  const steps = (output?.next ?? []).filter(({ command }) => !command.startsWith("cp "));
  const next = steps.map((step) =>
    step.command.endsWith(" plan") ? { ...step, why: "it should show only what you changed" } : step,
  );
  return { next, cost: output?.cost };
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
  return [
    ...(destroys.length > 0 ? [lead, ...destroys.map(bullet)] : []),
    ...(doubts.length > 0 ? [unknown, ...doubts.map(bullet)] : []),
    ...(missing ? [paragraph(missing.remedy(command))] : []),
  ];
}
