import { EXIT } from "../../base/errors.ts";
import { gap, paragraph } from "../../base/text/blocks.ts";
import { print, printToStderr } from "../../base/text/print.ts";
import { paint, styled, truncate } from "../../base/text/style.ts";
import { timeLimitFromEnvironment } from "../../engine/environment.ts";
import type { Dialog } from "../../ui/dialog.ts";
import { runningText, stepBlocks, titleBlocks, verdictBlocks, verifyReportBlocks } from "./report.ts";
import { type Verification, type VerifyStepName, verdictOf } from "./result.ts";
import { type VerifyOptions, verify } from "./verify.ts";

const EXIT_CODES = { passed: EXIT.done, failed: EXIT.failed, "could-not-verify": EXIT.couldNot } as const;
const LOG_INTERVAL_MS = 15_000;

/** Shows a step's time on one line of a terminal, or now and then in a log. Returns what ends that. */
function showRunning(step: VerifyStepName, redraws: boolean): () => void {
  const started = Date.now();
  const text = (): string => `${runningText(step)} (${Math.round((Date.now() - started) / 1000)} s)`;
  const redraw = (line: string): boolean =>
    process.stderr.write(`\r\x1b[K${paint(truncate([styled(line)], (process.stderr.columns || 80) - 1), 0)}`);
  if (redraws) redraw(text());
  const timer = redraws
    ? setInterval(() => redraw(text()), 1000)
    : setInterval(() => printToStderr([paragraph(text())]), LOG_INTERVAL_MS);
  return () => {
    clearInterval(timer);
    if (redraws) redraw("");
  };
}

async function verifyInPrint(folder: string, options: VerifyOptions, plain: boolean): Promise<Verification> {
  const redraws = !plain && process.stderr.isTTY && process.env.TERM !== "dumb";
  let printedSteps: number | undefined;
  let endRunning: (() => void) | undefined;
  const onProgress = (soFar: Verification): void => {
    endRunning?.();
    print([...(printedSteps === undefined ? titleBlocks(folder, soFar) : []), ...stepBlocks(soFar, printedSteps)]);
    printedSteps = soFar.steps.length;
    endRunning = soFar.running && showRunning(soFar.running, redraws);
  };
  const verification = await verify(folder, { ...options, onProgress }).finally(() => endRunning?.());
  if (verification.obstacle) printToStderr(verdictBlocks(folder, verification));
  else print([gap, ...verdictBlocks(folder, verification)]);
  return verification;
}

async function verifyInDialog(folder: string, options: VerifyOptions, dialog: Dialog): Promise<Verification> {
  const page = { breadcrumbs: ["Verify"], title: "Running Terraform's checks on a copy of your folder" };
  const verification = await dialog.working(page, (show, signal) => {
    const onProgress = (soFar: Verification): void =>
      show([
        ...titleBlocks(folder, soFar),
        ...stepBlocks(soFar),
        ...(soFar.running ? [paragraph(runningText(soFar.running), "muted")] : []),
      ]);
    return verify(folder, { ...options, signal, onProgress });
  });
  dialog.keep(verifyReportBlocks(folder, verification));
  return verification;
}

interface ReportOptions extends Pick<VerifyOptions, "trapBehind" | "engine" | "seconds"> {
  readonly dialog?: Dialog;

  /** With no dialog: never redraw a line. */
  readonly accessible?: boolean;
}

/** Has the engine judge `folder`, and returns the exit code. */
export async function verifyAndReport(folder: string, options: ReportOptions): Promise<number> {
  const { trapBehind, engine, dialog, accessible = false, seconds = timeLimitFromEnvironment() } = options;
  const verification = dialog
    ? await verifyInDialog(folder, { trapBehind, engine, seconds }, dialog)
    : await verifyInPrint(folder, { trapBehind, engine, seconds }, accessible);
  return EXIT_CODES[verdictOf(verification)];
}
