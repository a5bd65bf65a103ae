import { isAbsolute, join, relative, resolve } from "node:path";
import { type Block, hanging, heading, inline, paragraph, spaced, statusLine } from "../../base/text/blocks.ts";
import { styled, type Tone } from "../../base/text/style.ts";
import { count, listed } from "../../base/text/words.ts";
import type { Diagnostic } from "../../engine/diagnostics.ts";
import type { Scenario } from "../../sdk/scenario.ts";
import { diagnosticBlocks } from "../../ui/diagnostic-blocks.ts";
import { learnCommand } from "../scenarios.ts";
import { type StepStatus, type Verification, type VerifyStep, type VerifyStepName, verdictOf } from "./result.ts";

const LOOKS: Readonly<Record<StepStatus, readonly [sign: string, word: string, tone: Tone]>> = {
  passed: ["✓", "passed", "good"],
  failed: ["✗", "failed", "bad"],
  blocked: ["!", "could not run", "warn"],
  "left-out": ["-", "left out", "warn"],
  "not-run": ["-", "not run", "muted"],
};
const NAME_WIDTH = "validate".length;
const MOST_DIAGNOSTICS = 20;

function stackHeading(step: VerifyStepName, before: VerifyStepName | undefined): Block[] {
  return step.stack && step.stack !== "." && step.stack !== before?.stack ? [heading(`${step.stack}/`)] : [];
}

function stepLine({ name, status, note, seconds }: VerifyStep): Block {
  const [sign, word, tone] = LOOKS[status];
  const time = seconds === undefined ? "" : ` (${seconds.toFixed(1)} s)`;
  return hanging(
    [styled(`${sign} `, tone), styled(`${name.padEnd(NAME_WIDTH)}  `)],
    [styled(word, tone), styled(time, "muted"), ...inline(note ? `  ${note}` : "")],
  );
}

export function titleBlocks(folder: string, { engine }: Verification): Block[] {
  return engine ? [hanging([], [styled(`Verifying ${folder} with ${engine}`, "strong")])] : [];
}

/** A line for each step, from the step numbered `from`. */
export function stepBlocks({ steps }: Verification, from: number = 0): Block[] {
  return steps.flatMap((step, at) => (at < from ? [] : [...stackHeading(step, steps[at - 1]), stepLine(step)]));
}

export function runningText({ name, stack = "." }: VerifyStepName): string {
  return `… ${name.padEnd(NAME_WIDTH)}  running${stack === "." ? "" : ` in ${stack}/`}`;
}

/** Relative to the working directory where that is short, so that a terminal can open it. */
function pathToOpen(folder: string, file: string): string {
  const near = relative(".", resolve(folder, file));
  return near.startsWith("..") || isAbsolute(near) ? join(folder, file) : near;
}

function blocksWithTrap(folder: string, { trap, ...diagnostic }: Diagnostic & { readonly trap?: Scenario }): Block[] {
  const blocks = diagnosticBlocks({ ...diagnostic, file: diagnostic.file && pathToOpen(folder, diagnostic.file) });
  if (!trap) return blocks;
  return [...blocks, statusLine("note", `This looks like a known trap. For its lesson: \`${learnCommand(trap)}\``)];
}

function diagnosticGroups(folder: string, steps: readonly VerifyStep[]): Block[][] {
  // A syntax error comes from both fmt and init, and an error in a module from every stack that calls it.
  const distinct = new Map<string, Diagnostic>();
  for (const one of steps.flatMap((step) => step.diagnostics ?? [])) {
    distinct.set([one.file, one.line, one.summary, one.detail.replace(/\s+/g, " ")].join("\n"), one);
  }
  const all = [...distinct.values()].sort((a, b) => Number(a.severity !== "error") - Number(b.severity !== "error"));
  const groups = all.slice(0, MOST_DIAGNOSTICS).map((diagnostic) => blocksWithTrap(folder, diagnostic));
  const unseen = all.length - groups.length;
  return unseen > 0 ? [...groups, [paragraph(`${count(unseen, "more diagnostic")} not shown.`, "muted")]] : groups;
}

function verdictBlock(verification: Verification): Block {
  const { steps, obstacle } = verification;
  const having = (status: StepStatus): VerifyStep[] => steps.filter((step) => step.status === status);
  const names = (status: StepStatus): string => listed([...new Set(having(status).map((step) => step.name))]);
  const verdict = verdictOf(verification);
  if (verdict === "failed") return statusLine("error", `Failed: ${names("failed")}.`);
  if (verdict === "could-not-verify") {
    const cause = names("blocked") ? `${names("blocked")} could not run.` : "nothing could be validated.";
    return statusLine("warning", `Could not verify: ${obstacle ?? cause}`);
  }
  const leftOut = having("left-out").length;
  const tested = having("passed").some((step) => step.name === "test");
  const rest = [
    ...(leftOut > 0 ? [`${count(leftOut, "step was", "steps were")} left out, as shown above.`] : []),
    tested ? "The tests use mock providers, so no cloud was contacted." : "No test ran.",
  ];
  return statusLine("success", `Passed: ${names("passed")}. ${rest.join(" ")}`);
}

/** What follows the steps: each diagnostic, then the result. */
export function verdictBlocks(folder: string, verification: Verification): Block[] {
  return spaced(...diagnosticGroups(folder, verification.steps), verdictBlock(verification));
}

export function verifyReportBlocks(folder: string, verification: Verification): Block[] {
  const steps = [...titleBlocks(folder, verification), ...stepBlocks(verification)];
  return spaced(steps, verdictBlocks(folder, verification));
}
