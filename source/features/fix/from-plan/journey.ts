import { dirname } from "node:path";
import { EXIT, InputError } from "../../../base/errors.ts";
import { isWithinFolder, shownPath } from "../../../base/files/paths.ts";
import { type Block, spaced, statusLine, verbatim } from "../../../base/text/blocks.ts";
import { ownCommand } from "../../../base/text/own-command.ts";
import { print, printToStderr } from "../../../base/text/print.ts";
import { styled } from "../../../base/text/style.ts";
import { count, listed } from "../../../base/text/words.ts";
import { adviceIn } from "../../../repository/deployments/advice.ts";
import { Repository } from "../../../repository/repository.ts";
import type { Dialog } from "../../../ui/dialog.ts";
import { canAsk, type TerminalOptions, takeKeysFromTerminal, withDialog } from "../../../ui/open.ts";
import type { App } from "../../app.ts";
import { foldersOf } from "../../check/findings.ts";
import { nextAfterEdit } from "../../deployment-steps.ts";
import { diffBlocks, expectedPlanBlocks, gateUnattended, lossBlocks } from "../../review/consent.ts";
import { needsConsent, type Review } from "../../review/review.ts";
import { flagsFor, readAnswersTo } from "../answers.ts";
import { writeFixes } from "../write-fixes.ts";
import { readPlanFiles } from "./plan-file.ts";
import { type MoveAnswers, type MovePlan, planMovesFor } from "./plan-moves.ts";
import { MOVES_BREADCRUMBS, settleDoubts, WHY_MOVED } from "./questions.ts";
import { reviewMoves } from "./review-moves.ts";

export interface PlanFixOptions extends TerminalOptions {
  readonly plan: readonly string[];
  readonly set?: readonly string[];
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly allowDestroy?: boolean;
  readonly verify?: boolean;
}

const MOST_LEFT = 20;

function movesOutcome(
  plan: MovePlan,
  folder: string,
  written: boolean,
  files: readonly string[],
  advice: readonly (string | false)[],
): Block[] {
  const { moves, notes, left, stillDestroyed, uncovered, changes } = plan;
  const amount = count(moves.length, "`moved` block");
  const nothing =
    left.length > 0 ? "Nothing was changed." : "The plan shows no rename and no move, so nothing was changed.";
  const done = written
    ? `Wrote ${amount}, in ${listed(changes.map(({ path }) => shownPath(path)))}.`
    : `This would write ${amount}. Nothing was written.`;
  const onDisk = files.filter((file) => !/^(-$|\/dev\/|\/proc\/)/.test(file));
  const { told, command } = adviceIn(folder, new Repository());
  const hints = [
    ...notes,
    ...advice,
    stillDestroyed.length > 0 &&
      `The plan also destroys or replaces ${listed(stillDestroyed, "and", 5)}. What only followed from an old address is gone from the next plan. \`terraform show -json tfplan | ${ownCommand("why")}\` explains each one.`,
    uncovered.length > 0 &&
      `The moved code is also used by ${listed(uncovered.map(shownPath))}, which these moves do not cover. Make a plan and run this command there too, before anyone applies.`,
    written && "Also plan every other workspace that uses this code.",
    written &&
      `Delete ${listed([...onDisk, "the saved plan"])}, as ${onDisk.length > 0 ? "they" : "it"} can hold secrets.`,
  ];
  return spaced(
    ...left
      .slice(0, MOST_LEFT)
      .map(({ reason, lines = [] }) => [
        statusLine("warning", told(reason)),
        verbatim(lines.map((line) => [styled(`  ${command(line)}`, "accent")])),
      ]),
    left.length > MOST_LEFT
      ? statusLine("warning", `${count(left.length - MOST_LEFT, "more case")} of this kind were left too.`)
      : undefined,
    [
      moves.length > 0 ? statusLine("success", done) : statusLine("note", nothing),
      ...hints.flatMap((hint) => (hint ? statusLine("note", told(hint)) : [])),
    ],
    written
      ? nextAfterEdit(
          changes.map(({ path }) => path),
          "plan again, and read it before you apply",
        )
      : undefined,
  );
}

async function agreesToMoves(dialog: Dialog, plan: MovePlan, review: Review): Promise<boolean> {
  const { notes, moves } = plan;
  const chosen = await dialog.choose({
    breadcrumbs: MOVES_BREADCRUMBS,
    title: `Write ${count(moves.length, "moved block")}?`,
    body: spaced(
      [...lossBlocks(review), ...notes.map((note) => statusLine("warning", note))],
      diffBlocks(review),
      expectedPlanBlocks(review),
    ),
    initial: notes.length === 0 && !needsConsent(review),
    why: WHY_MOVED,
    choices: [
      { value: true, label: needsConsent(review) ? "Yes, write: I accept the risk" : "Yes, write", key: "y" },
      { value: false, label: "No, change nothing", key: "n" },
    ],
    backLabel: "change nothing",
  });
  return chosen === true;
}

/** Undefined when the person wants nothing changed. */
async function askAboutMoves(
  dialog: Dialog,
  given: MoveAnswers,
  planWith: (answers: MoveAnswers) => MovePlan,
  reviewOf: (moves: MovePlan) => Promise<Review | undefined>,
): Promise<MovePlan | undefined> {
  const moves = await settleDoubts(dialog, given, planWith);
  const review = await reviewOf(moves);
  return !review || (await agreesToMoves(dialog, moves, review)) ? moves : undefined;
}

/** `fix --plan`. Returns the exit code. */
export async function fixFromPlan(paths: readonly string[], options: PlanFixOptions, app: App): Promise<number> {
  const [folder, second] = new Set(foldersOf(paths));
  if (!folder || second)
    throw new InputError("A plan belongs to one root module. Name only the folder in which it was made.");
  return adviceIn(folder, new Repository()).inRefusals(() => fixIn(folder, options, app));
}

async function fixIn(folder: string, options: PlanFixOptions, app: App): Promise<number> {
  const files = readPlanFiles(options.plan);
  const planWith = (answers: MoveAnswers): MovePlan => planMovesFor(files, folder, answers);
  const unanswered = planWith({ confirmed: new Map(), keys: () => undefined });
  const given = { confirmed: new Map(), keys: readAnswersTo(unanswered.keyQuestions, options.set ?? []) };
  const first = options.set?.length ? planWith(given) : unanswered;
  const reviewOf = (moves: MovePlan): Promise<Review | undefined> => reviewMoves(moves, files, folder);
  const isUnasked = options.yes || options.dryRun;
  if (!isUnasked && options.plan.includes("-")) takeKeysFromTerminal();
  // The pipe has used up standard input, so only a terminal can give an answer.
  const isPiped = options.plan.includes("-") && !process.stdin.isTTY;
  const hasQuestions =
    first.changes.length > 0 || (first.doubtful.length + first.keyQuestions.length > 0 && canAsk(options));
  const asks = hasQuestions && !isUnasked && !isPiped;
  const moves = asks
    ? await withDialog(options, "Add --yes to write the moves, or --dry-run to see them.", (dialog) =>
        askAboutMoves(dialog, given, planWith, reviewOf),
      )
    : first;
  if (!moves) {
    printToStderr([statusLine("note", "Nothing was changed.")]);
    return EXIT.failed;
  }
  const { changes } = moves;
  const lacksYes = isPiped && !isUnasked && changes.length > 0;
  const writes = !options.dryRun && !lacksYes && changes.length > 0;
  const review = asks ? undefined : await reviewOf(moves);
  if (review && writes) gateUnattended(review, { ...options, command: "fix --yes" });
  const homes = changes.map(({ path }) => dirname(path));
  if (writes) await writeFixes(homes.every((home) => isWithinFolder(folder, home)) ? [folder] : homes, changes);
  if (!asks) print(diffBlocks(moves));
  if (review) printToStderr(spaced(lossBlocks(review), expectedPlanBlocks(review)));
  const open = moves.keyQuestions.filter((question) => given.keys(question) === undefined);
  const advice = [
    lacksYes && "To write this, run the same command with `--yes`.",
    ...(asks ? [] : open).map(
      (question) =>
        `To give \`${question.subject}\` new keys, ${writes ? "make a new plan and " : ""}add ${flagsFor(question)}.`,
    ),
    !asks &&
      moves.doubtful.length > 0 &&
      `To be asked about these, ${writes ? "make a new plan and " : ""}run this in a terminal: \`terraform show -json tfplan | ${ownCommand("fix --plan -")}\`.`,
  ];
  printToStderr(movesOutcome(moves, folder, writes, options.plan, advice));
  const verified = writes && options.verify ? await app.verifyFolder(folder) : EXIT.done;
  return Math.max(verified, moves.left.length > 0 || lacksYes ? EXIT.failed : EXIT.done);
}
