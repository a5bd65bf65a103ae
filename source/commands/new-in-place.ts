import { ConflictError, EXIT, InputError } from "../base/errors.ts";
import { print } from "../base/text/print.ts";
import type { App } from "../features/app.ts";
import { RewriteSession } from "../features/new/in-place/session.ts";
import { type InPlaceOptions, LacksStates, type OpenBlock, openBlock } from "../features/new/in-place/target.ts";
import { fromCommand, reviewBlockChange, writeBlockChange } from "../features/new/in-place/write.ts";
import { writtenSummary } from "../features/new/summary.ts";
import { diffBlocks, gateUnattended } from "../features/review/consent.ts";
import type { ScenarioWith } from "../features/scenarios.ts";
import { type AnswerFile, type Given, readGiven } from "../questions/input/given.ts";
import { BACK } from "../ui/dialog.ts";
import { canAsk, withDialog } from "../ui/open.ts";
import type { AppFlags } from "./app.ts";
import { type AnswerOptions, judgeUnattended } from "./unattended.ts";

interface Options extends InPlaceOptions, AnswerOptions, AppFlags {
  readonly verify?: boolean;
  readonly allowDestroy?: boolean;
}

async function changeUnattended(
  id: string,
  block: OpenBlock,
  given: Given,
  options: Options,
  app: App,
): Promise<number> {
  const run = new RewriteSession(block, given.answers, [], given.unseen).run();
  const { change } = run;
  const reasons = change || given.problems.length > 0 ? [] : (run.output?.notes ?? []);
  if (reasons.length > 0)
    throw new ConflictError(...reasons.map(({ message }) => `${block.address} was not changed. ${message}`));
  judgeUnattended(given, run);
  if (!change) return EXIT.couldNot;
  const review = await reviewBlockChange(block, change);
  if (options.dryRun) print(diffBlocks(review));
  gateUnattended(review, { ...options, command: fromCommand(id, block) });
  if (options.dryRun) return EXIT.done;
  print(writtenSummary(...(await writeBlockChange(block, change, review))));
  return options.verify ? app.verifyFolder(options.out) : EXIT.done;
}

/** `new SCENARIO --from ADDRESS`. */
export async function changeBlock(
  scenario: ScenarioWith<"inPlace">,
  file: AnswerFile | undefined,
  options: Options,
  app: App,
): Promise<number> {
  // A block that cannot be changed is said so before any screen opens, unless a screen can get what is missing.
  const block = await openBlock(await scenario.inPlace(), options).catch((error: unknown) => {
    if (error instanceof LacksStates && !options.yes && !options.set && !file && canAsk(options)) return undefined;
    throw error;
  });
  const questions = block?.rewrite.questions.all ?? [];
  const given = await readGiven({ questions }, file, options.set ?? []);
  if (block && options.yes) return changeUnattended(scenario.id, block, given, options, app);
  if (given.problems.length > 0) throw new InputError(...given.problems);
  return withDialog(options, "Pass `--yes` to make the change, and `--dry-run` too to only see it.", async (dialog) => {
    const outcome = await app.changeInPlace(dialog, scenario, {
      ...options,
      given: given.answers,
    });
    return outcome === BACK ? EXIT.done : outcome;
  });
}
