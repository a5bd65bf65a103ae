import { ConflictError, EXIT, InputError } from "../base/errors.ts";
import { expandHome } from "../base/files/read-input.ts";
import { note } from "../base/problem.ts";
import { problemBlocks, spaced, statusLine } from "../base/text/blocks.ts";
import { ownCommand } from "../base/text/own-command.ts";
import { print, printToStderr } from "../base/text/print.ts";
import { count, listed, quoted, shellWord } from "../base/text/words.ts";
import { openFolder } from "../features/new/destination.ts";
import { confirmGiven } from "../features/new/interview/ask-list.ts";
import { buildRun } from "../features/new/run.ts";
import { writtenSummary } from "../features/new/summary.ts";
import { diffBlocks, gateUnattended, reviewBlocks } from "../features/review/consent.ts";
import { type UpdateOptions, updateJourney } from "../features/update/journey.ts";
import { newerTextOf, withoutNewerText } from "../features/update/newer-text.ts";
import { openUpdate, refuseWithoutRuns } from "../features/update/open.ts";
import { finishUpdate, planUpdate, type Update, type UpdatePlan } from "../features/update/plan.ts";
import { afterUpdate, conflictBlocks, updateCommand, writeUpdate } from "../features/update/report.ts";
import type { Answers } from "../questions/answer.ts";
import { parseAssignment } from "../questions/input/assignment.ts";
import { type AnswerFile, type Given, readAnswerFile, readGiven } from "../questions/input/given.ts";
import type { Decisions } from "../questions/input/reading.ts";
import { runNames } from "../repository/record.ts";
import { BACK, type Dialog } from "../ui/dialog.ts";
import { withDialog } from "../ui/open.ts";
import { type AppFlags, appFor } from "./app.ts";
import { givenStates } from "./given-states.ts";
import { teamAt } from "./team.ts";
import { type AnswerOptions, judgeUnattended } from "./unattended.ts";

type Options = UpdateOptions & AnswerOptions & AppFlags & { readonly state?: readonly string[] };

/** `--run`, or a `name` answer that is the name of a run. */
function namedRun(root: string, options: Options, file: AnswerFile | undefined): string | undefined {
  const name = options.set?.map(parseAssignment).findLast(({ key }) => key === "name")?.value ?? file?.answers.name;
  return options.run ?? runNames(root).find((run) => run === name);
}

function readChanges(
  { setup, record, recorded }: Update,
  options: Options,
  file: AnswerFile | undefined,
  decisions?: Decisions,
): Promise<Given> {
  if (file?.scenario && file.scenario !== record.scenario)
    throw new InputError(
      `${options.answers} holds answers for ${file.scenario}, but this code was written by ${record.scenario}.`,
    );
  return readGiven(setup.wizard, file, options.set ?? [], { recorded, decisions });
}

function refuseConflicts({ merges }: UpdatePlan): void {
  const shown = merges.flatMap(({ path, merge }) =>
    merge.conflicts.map((conflict) => [
      statusLine("error", `Conflict in ${path}, line ${conflict.line}`),
      ...conflictBlocks(path, conflict),
    ]),
  );
  if (shown.length === 0) return;
  printToStderr(spaced(...shown));
  throw new ConflictError(
    `${count(shown.length, "conflict")} with your edits, so nothing was written. Run this without \`--yes\` to choose a side.`,
  );
}

/** This update again, for a message that adds a flag to it. */
function asTyped(root: string, { run, answers, set = [], upgrade }: Options): string {
  const flag = (name: string, value: string | undefined): string[] => (value ? [name, shellWord(value)] : []);
  const flags = [...flag("--run", run), ...flag("--answers", answers), ...set.flatMap((one) => flag("--set", one))];
  return updateCommand(root, [...flags, ...(upgrade ? ["--upgrade"] : []), "--yes"]);
}

async function updateUnattended(root: string, options: Options, file: AnswerFile | undefined): Promise<number> {
  const folder = await openFolder(root, options);
  refuseWithoutRuns(folder);
  const name = options.run ?? (folder.runNames.length === 1 ? folder.runNames[0] : undefined);
  if (name === undefined)
    throw new InputError(
      `This folder has several sets of answers: ${listed(folder.runNames.map(quoted))}. Name one with \`--run\`.`,
    );
  const { scenarios } = await teamAt(root);
  const update = await openUpdate(folder, name, scenarios);
  const given = await readChanges(update, options, file);
  const run = buildRun(update.setup, { ...update.recorded, ...given.answers }, given.unseen);
  judgeUnattended(given, run);

  const newer = options.upgrade ? undefined : newerTextOf(update);
  const older = newer && withoutNewerText(update, newer, run);
  if (typeof older === "string")
    throw new ConflictError(
      `Nothing was written, as your answers can only be written together with newer text. ${older} To take both, add \`--upgrade\`. Add \`--dry-run\` too, to see the changes first.`,
    );
  const plan = planUpdate(update, run, older, options.states);
  refuseConflicts(plan);
  const finished = await finishUpdate(plan, () => "yours");
  const { review } = finished;
  const command = asTyped(root, options);
  const upgrade = asTyped(root, { upgrade: true, run: folder.runNames.length > 1 ? run.name : undefined });
  const offer =
    newer &&
    `${newer.why} That text is left out. To take it, run \`${ownCommand(upgrade)}\`. Add \`--dry-run\` to see it first.`;
  printToStderr(problemBlocks([...finished.notes, ...(offer ? [note(offer)] : [])]));
  if (review.changes.length > 0) {
    if (options.dryRun) print(diffBlocks(review));
    gateUnattended(review, { ...options, command });
    if (options.dryRun) return EXIT.done;
    printToStderr(reviewBlocks(review, command));
  }
  print(writtenSummary(await writeUpdate(plan, finished), await afterUpdate(update, run)));
  return options.verify && !options.dryRun ? appFor(options, scenarios).verifyFolder(root) : EXIT.done;
}

export async function run(dir: string | undefined, flags: Options): Promise<number> {
  const root = expandHome(dir || ".");
  const file = flags.answers === undefined ? undefined : readAnswerFile(flags.answers);
  const options = { ...flags, run: namedRun(root, flags, file), states: givenStates(flags) };
  if (options.yes) return updateUnattended(root, options, file);
  const changes = async (update: Update, dialog: Dialog): Promise<Answers> =>
    confirmGiven(dialog, ["update"], (decisions) => readChanges(update, options, file, decisions));
  const { scenarios } = await teamAt(root);
  const outcome = await withDialog(
    options,
    "Pass `--yes`, with `--set` or `--answers` for what is to change.",
    (dialog) => updateJourney(dialog, appFor(options, scenarios), root, { ...options, changes }),
  );
  return outcome === BACK ? EXIT.done : outcome;
}
