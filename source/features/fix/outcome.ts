import { type Block, hanging, inline, spaced, statusLine } from "../../base/text/blocks.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { styled } from "../../base/text/style.ts";
import { count, listed } from "../../base/text/words.ts";
import { rewriteCommand, where } from "../check/report/text.ts";
import { nextAfterEdit } from "../deployment-steps.ts";
import { expectedPlanBlocks, lossBlocks } from "../review/consent.ts";
import { flagsFor } from "./answers.ts";
import type { FixPlan, Unrepaired } from "./plan-fixes.ts";

function leftBlocks({ finding, reason, unanswered }: Unrepaired): Block[] {
  const under = (text: string): Block => hanging([styled("  ")], inline(text));
  const rewrite = rewriteCommand(finding);
  const wizard = rewrite
    ? `The wizard can rewrite the block: \`${rewrite}\``
    : `To write new code for it instead, use the wizard: \`${ownCommand(`new ${finding.scenario.id}`)}\``;
  return [
    statusLine(finding.severity === "advice" ? "note" : "warning", `Left ${where(finding.place)}: ${finding.message}`),
    under(
      unanswered
        ? `${unanswered.why} Run \`${ownCommand("fix")}\` in a terminal, or add ${flagsFor(unanswered)}.`
        : (reason ?? ""),
    ),
    ...(typeof finding.remedy === "string" && finding.scenario.wizard ? [under(wizard)] : []),
  ];
}

/** `--yes` passes over the traps that were not selected, and says so. */
export function passedOverBlocks({ report }: FixPlan): Block[] {
  const passed = report.findings.filter(({ selected }) => !selected);
  if (passed.length === 0) return [];
  const ids = [...new Set(passed.map(({ scenario }) => scenario.id))];
  const text = `Left ${count(passed.length, "finding")} of ${listed(ids)}, which \`--traps\` did not select. \`${ownCommand("check")}\` shows each, and \`--traps all\` selects every trap.`;
  return [statusLine("note", text)];
}

/** What was repaired, what to do next, and what was left and why. */
export function outcomeBlocks(plan: FixPlan, written: boolean, passedOver: readonly Block[] = []): Block[] {
  const { changes, repaired, notes, left, report, review } = plan;
  const amount = `${count(repaired.length, "finding")} in ${count(changes.length, "file")}`;
  const nothing = left.length + passedOver.length > 0 ? "Nothing was changed." : "There is nothing to repair.";
  const done =
    changes.length === 0
      ? nothing
      : written
        ? `Repaired ${amount}.`
        : `This would repair ${amount}. Nothing was written.`;
  const unread =
    report.skipped.length > 0
      ? [statusLine("note", `Some code could not be analysed. \`${ownCommand("check --verbose")}\` lists it.`)]
      : [];
  return spaced(
    ...left.map(leftBlocks),
    review && spaced(lossBlocks(review), expectedPlanBlocks(review)),
    [
      statusLine(changes.length === 0 && left.length > 0 ? "note" : "success", done),
      ...notes.map((note) => statusLine("note", note)),
      ...passedOver,
      ...unread,
    ],
    written && changes.length > 0
      ? nextAfterEdit(
          changes.map(({ path }) => path),
          "stop if it destroys what you did not expect",
        )
      : undefined,
  );
}

/** The root modules that a change reaches, which are what an engine can judge. */
export function foldersToVerify({ changes, report }: FixPlan): string[] {
  return [...new Set(changes.flatMap(({ path }) => report.rootsOf(path)))];
}
