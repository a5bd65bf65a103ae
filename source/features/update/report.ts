import { type Block, heading, paragraph } from "../../base/text/blocks.ts";
import { shellWord } from "../../base/text/words.ts";
import type { ChangeSet } from "../../base/write/change-set.ts";
import { code } from "../../ui/code-block.ts";
import { languageOf } from "../../ui/highlight.ts";
import type { Run } from "../new/run.ts";
import { type Afterwards, afterRun } from "../new/summary.ts";
import { writeReviewed } from "../review/review.ts";
import type { Conflict } from "./merge.ts";
import type { FinishedUpdate, Update, UpdatePlan } from "./plan.ts";

/** For a message that says how to run it again. */
export function updateCommand(root: string, flags: readonly string[] = []): string {
  return ["update", ...(root === "." ? [] : [shellWord(root)]), ...flags].join(" ");
}

/** Returns what was written, with the folder named as the person named it. */
export async function writeUpdate({ update, used }: UpdatePlan, { review }: FinishedUpdate): Promise<ChangeSet> {
  const { root, findStale } = update.setup.folder;
  return { ...(await writeReviewed(used.path, review, findStale)), root };
}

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
