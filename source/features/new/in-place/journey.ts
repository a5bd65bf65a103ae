import { ConflictError, EXIT, Interrupted } from "../../../base/errors.ts";
import { hasError, type Problem } from "../../../base/problem.ts";
import { type Block, paragraph, problemBlocks, spaced } from "../../../base/text/blocks.ts";
import { count } from "../../../base/text/words.ts";
import type { InPlace } from "../../../sdk/in-place.ts";
import { BACK, type Back, type Choice, type Dialog } from "../../../ui/dialog.ts";
import type { App, InPlaceStart } from "../../app.ts";
import { orExplain } from "../../or-explain.ts";
import type { ScenarioWith } from "../../scenarios.ts";
import { offerVerify } from "../finish.ts";
import { interview, review } from "../interview/interview.ts";
import { problemsOf } from "../run.ts";
import { costBlocks, shortSummary, writtenSummary } from "../summary.ts";
import { candidatesAt } from "./candidates.ts";
import { isLoss } from "./expected-plan.ts";
import { type BlockChange, RewriteSession } from "./session.ts";
import { openBlock } from "./target.ts";
import { diffBlocksOf, planBlocksOf, refuseInvalid, writeBlockChange } from "./write.ts";

function chooseBlock(dialog: Dialog, id: string, inPlace: InPlace, out: string): Promise<string | Back> {
  return dialog.choose({
    breadcrumbs: [id],
    title: "Which block do you want to change?",
    body: [paragraph(`This wizard changes ${inPlace.takes}.`, "muted")],
    why: "The answers come from the block. You see the diff and the plan to expect before anything is written.",
    choices: candidatesAt(out, inPlace).map(({ declaration: { address, file, block }, description }) => ({
      value: address,
      label: address,
      note: description,
      detail: [paragraph(file.where(block))],
    })),
  });
}

/** The plan to expect and the diff, with a yes that Enter alone does not give to a loss. */
function confirmChange(
  dialog: Dialog,
  session: RewriteSession,
  change: BlockChange,
  problems: readonly Problem[],
): Promise<"write" | "review" | Back> {
  const files = count(change.changes.length, "file");
  const destroys = change.plan.some(isLoss);
  const other: Choice<"review" | Back> =
    session.settled().answered.length > 0
      ? { value: "review", label: "Change an answer" }
      : { value: BACK, label: "No, change nothing" };
  return dialog.choose<"write" | "review" | Back>({
    breadcrumbs: session.breadcrumbs,
    title: "Make this change?",
    // Notes come last, so that the diff starts on the first screen.
    body: spaced(
      planBlocksOf(session.block, change),
      problemBlocks(problems.filter(({ severity }) => severity !== "note")),
      costBlocks(change.cost),
      diffBlocksOf(change),
      problemBlocks(problems.filter(({ severity }) => severity === "note")),
    ),
    why: "Lines with - are removed, and lines with + are added. Only files change now: nothing happens in the cloud until you apply.",
    choices: [
      { value: "write", label: destroys ? `Yes, write ${files}: these may be destroyed` : `Yes, write ${files}` },
      other,
    ],
    initial: destroys ? other.value : "write",
  });
}

/** Returns what the last page shows, which is nothing after a dry run. */
async function askAndChange(dialog: Dialog, session: RewriteSession, dryRun: boolean): Promise<Block[] | Back> {
  const { block } = session;
  const reviewed = async (): Promise<boolean> =>
    (await review(dialog, session, { confirm: () => "Show the change" })) !== BACK || lastQuestion();
  const lastQuestion = (): Promise<boolean> => interview(dialog, session, session.settled().answered.length - 1);
  for (let goesOn = await interview(dialog, session, 0); goesOn; ) {
    const run = session.run();
    const problems = problemsOf(run, "label");
    const { change } = run;
    if (!change || hasError(problems)) {
      if (run.answered.length === 0)
        throw new ConflictError(...problems.flatMap(({ severity, message }) => (severity === "error" ? message : [])));
      goesOn = await reviewed();
      continue;
    }
    await refuseInvalid(block, change);
    const notes = problemBlocks(problems);
    if (dryRun) {
      dialog.keep(spaced(diffBlocksOf(change), notes, planBlocksOf(block, change)));
      return [];
    }
    const chosen = await confirmChange(dialog, session, change, problems);
    if (chosen === "write") {
      const written = await writeBlockChange(block, change);
      dialog.keep(spaced(notes, writtenSummary(...written)));
      return shortSummary(...written);
    }
    goesOn = await (chosen === BACK ? lastQuestion() : reviewed());
  }
  return BACK;
}

/** Changes one block. Returns the exit code, or BACK when the person left without writing. */
export async function inPlaceJourney(
  dialog: Dialog,
  app: App,
  scenario: ScenarioWith<"inPlace">,
  start: InPlaceStart,
): Promise<number | Back> {
  const inPlace = await scenario.inPlace();
  do {
    const from = start.from ?? (await chooseBlock(dialog, scenario.id, inPlace, start.out));
    if (from === BACK) return BACK;
    const breadcrumbs = [scenario.id, from];
    const summary = await orExplain(dialog, breadcrumbs, "Nothing was written", async () => {
      const block = await openBlock(inPlace, { ...start, from, engine: app.engine }, dialog);
      const session = new RewriteSession(block, start.given ?? {}, breadcrumbs);
      return askAndChange(dialog, session, start.dryRun ?? false);
    }).catch((error: unknown) => {
      throw error instanceof Interrupted ? new Interrupted("Nothing was written.") : error;
    });
    if (summary && summary !== BACK)
      return start.dryRun ? EXIT.done : offerVerify(dialog, breadcrumbs, start.out, summary, { ...start, app });
  } while (start.from === undefined);
  return BACK;
}
