import { dirname } from "node:path";
import { EXIT, InputError } from "../../../base/errors.ts";
import { isWithinFolder, shownPath } from "../../../base/files/paths.ts";
import { type Block, paragraph, spaced, statusLine, verbatim } from "../../../base/text/blocks.ts";
import { ownCommand } from "../../../base/text/own-command.ts";
import { print, printToStderr } from "../../../base/text/print.ts";
import { styled } from "../../../base/text/style.ts";
import { count, listed, shellWord } from "../../../base/text/words.ts";
import { changeBlocks } from "../../../base/write/show-changes.ts";
import { askHashicorpParser, problemText } from "../../../hcl/hashicorp-parser.ts";
import { BACK, type Dialog } from "../../../ui/dialog.ts";
import { canAsk, type TerminalOptions, withDialog } from "../../../ui/open.ts";
import type { App } from "../../app.ts";
import { foldersOf } from "../../check/findings.ts";
import { relativeTo } from "../../patches.ts";
import { writeFixes } from "../write-fixes.ts";
import { readPlanFile } from "./plan-file.ts";
import { type DoubtfulMove, type MovePlan, planMovesFor } from "./plan-moves.ts";

export interface PlanFixOptions extends TerminalOptions {
  readonly plan: string;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly verify?: boolean;
}

const MOST_LEFT = 20;
const BREADCRUMBS = ["Fix", "Moves from the plan"];

function movesOutcome(plan: MovePlan, written: boolean, file: string): Block[] {
  const { moves, notes, left, stillDestroyed, uncovered, changes } = plan;
  const amount = count(moves.length, "`moved` block");
  const nothing =
    left.length > 0 ? "Nothing was changed." : "The plan shows no rename and no move, so nothing was changed.";
  const done = written
    ? `Wrote ${amount}, in ${listed(changes.map(({ path }) => shownPath(path)))}.`
    : `This would write ${amount}. Nothing was written.`;
  const hints = [
    ...notes,
    stillDestroyed.length > 0 &&
      `The plan also destroys or replaces ${listed(stillDestroyed, "and", 5)}. What only followed from an old address is gone from the next plan. \`${ownCommand(`why ${shellWord(file)}`)}\` explains each one.`,
    uncovered.length > 0 &&
      `The moved code is also used by ${listed(uncovered.map(shownPath))}, which these moves do not cover. Make a plan and run this command there too, before anyone applies.`,
    moves.length > 0 &&
      written &&
      "Run `terraform plan` again, and read it before you apply. These moves come from one plan, so also plan every other workspace that uses this code.",
    written && file !== "-" && `Delete ${file} and the saved plan, as they can hold secrets.`,
  ];
  return spaced(
    ...left
      .slice(0, MOST_LEFT)
      .map(({ reason, lines = [] }) => [
        statusLine("warning", reason),
        verbatim(lines.map((line) => [styled(`  ${line}`, "accent")])),
      ]),
    left.length > MOST_LEFT
      ? statusLine("warning", `${count(left.length - MOST_LEFT, "more case")} of this kind were left too.`)
      : undefined,
    [
      moves.length > 0 ? statusLine("success", done) : statusLine("note", nothing),
      ...hints.flatMap((hint) => (hint ? statusLine("note", hint) : [])),
    ],
  );
}

async function agreesToMoves(dialog: Dialog, plan: MovePlan): Promise<boolean> {
  const { notes, moves } = plan;
  const chosen = await dialog.choose({
    breadcrumbs: BREADCRUMBS,
    title: `Write ${count(moves.length, "moved block")}?`,
    body: spaced(
      notes.map((note) => statusLine("warning", note)),
      diffOf(plan),
    ),
    initial: notes.length === 0,
    why: "A `moved` block tells Terraform that an object has a new resource address, so that it keeps the object.",
    choices: [
      { value: true, label: "Yes, write", key: "y" },
      { value: false, label: "No, change nothing", key: "n" },
    ],
    backLabel: "change nothing",
  });
  return chosen === true;
}

/** Only the person knows whether they renamed a block and edited it, or put another in its place. */
async function confirmedAmong(dialog: Dialog, doubtful: readonly DoubtfulMove[]): Promise<Set<string>> {
  const confirmed = new Set<string>();
  for (const [index, { from, reason }] of doubtful.entries()) {
    const isSame = await dialog.choose({
      breadcrumbs: BREADCRUMBS,
      progress: doubtful.length > 1 ? { step: index + 1, total: doubtful.length } : undefined,
      title: "Did you rename this?",
      body: [paragraph(reason)],
      why: "A `moved` block tells Terraform that an object has a new resource address, so that it keeps the object.",
      choices: [
        {
          value: true,
          label: "Yes, it is the same object",
          key: "y",
          detail: [paragraph("The next plan shows what differs, and whether that still replaces it.")],
        },
        {
          value: false,
          label: "No, or I am not sure",
          key: "n",
          detail: [paragraph("The plan still destroys the old one.")],
        },
      ],
      initial: false,
      backLabel: "skip the rest",
    });
    if (isSame === BACK) break;
    if (isSame) confirmed.add(from);
  }
  return confirmed;
}

/** HashiCorp's parser has the last word on what was edited. */
async function refuseInvalid({ changes }: MovePlan): Promise<void> {
  for (const { path, after = "" } of changes.filter(({ before }) => before !== undefined)) {
    const { problem } = await askHashicorpParser(after);
    if (problem)
      throw new InputError(
        `${shownPath(path)} would not be valid after the edit: ${problemText(problem)} Nothing was changed.`,
      );
  }
}

function diffOf({ changes }: MovePlan): Block[] {
  return changeBlocks(relativeTo(process.cwd(), changes));
}

/** Undefined when the person wants nothing changed. */
async function askAboutMoves(
  dialog: Dialog,
  first: MovePlan,
  withConfirmed: (confirmed: ReadonlySet<string>) => MovePlan,
): Promise<MovePlan | undefined> {
  const confirmed = await confirmedAmong(dialog, first.doubtful);
  const moves = confirmed.size > 0 ? withConfirmed(confirmed) : first;
  await refuseInvalid(moves);
  return moves.changes.length === 0 || (await agreesToMoves(dialog, moves)) ? moves : undefined;
}

/** `fix --plan`. Returns the exit code. */
export async function fixFromPlan(paths: readonly string[], options: PlanFixOptions, app: App): Promise<number> {
  const [folder, second] = new Set(foldersOf(paths));
  if (!folder || second)
    throw new InputError("A plan belongs to one root module. Name only the folder in which it was made.");
  const file = readPlanFile(options.plan);
  const first = planMovesFor(file, folder);
  await refuseInvalid(first);
  const hasQuestions = first.changes.length > 0 || (first.doubtful.length > 0 && canAsk(options));
  const moves =
    hasQuestions && !options.yes && !options.dryRun
      ? await withDialog(options, "Add --yes to write the moves, or --dry-run to see them.", (dialog) =>
          askAboutMoves(dialog, first, (confirmed) => planMovesFor(file, folder, confirmed)),
        )
      : first;
  if (!moves) {
    printToStderr([statusLine("note", "Nothing was changed.")]);
    return EXIT.failed;
  }
  const { changes } = moves;
  const writes = !options.dryRun && changes.length > 0;
  const homes = changes.map(({ path }) => dirname(path));
  if (writes) await writeFixes(homes.every((home) => isWithinFolder(folder, home)) ? [folder] : homes, changes);
  if (options.yes || options.dryRun) print(diffOf(moves));
  printToStderr(movesOutcome(moves, writes, options.plan));
  const verified = writes && options.verify ? await app.verifyFolder(folder) : EXIT.done;
  return Math.max(verified, moves.left.length > 0 ? EXIT.failed : EXIT.done);
}
