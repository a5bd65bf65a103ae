import { EXIT, Interrupted } from "../../base/errors.ts";
import { warning } from "../../base/problem.ts";
import { type Block, problemBlocks, spaced } from "../../base/text/blocks.ts";
import { count, shellWord } from "../../base/text/words.ts";
import { changeBlocks } from "../../base/write/show-changes.ts";
import { writeChanges } from "../../base/write/write.ts";
import type { Answers } from "../../questions/answer.ts";
import type { State } from "../../repository/state.ts";
import { BACK, type Back, type Choice, type Dialog } from "../../ui/dialog.ts";
import type { App } from "../app.ts";
import { askForStates } from "../ask-for-states.ts";
import { openFolder } from "../new/destination.ts";
import { offerVerify } from "../new/finish.ts";
import { review } from "../new/interview/interview.ts";
import { InterviewSession } from "../new/interview/session.ts";
import type { OutputFolder } from "../new/output-folder.ts";
import type { Run } from "../new/run.ts";
import { shortSummary, withoutRecords, writtenSummary } from "../new/summary.ts";
import { orExplain } from "../or-explain.ts";
import { readUses } from "./folder-uses.ts";
import type { Conflict, Side } from "./merge.ts";
import { openUpdate, refuseWithoutRuns } from "./open.ts";
import { finishUpdate, planUpdate, type Update, type UpdatePlan } from "./plan.ts";
import { afterUpdate, conflictBlocks, riskBlocks } from "./report.ts";

export interface UpdateOptions {
  readonly verify?: boolean;
  readonly run?: string;
  readonly dryRun?: boolean;
  readonly allowDestroy?: boolean;
  readonly states?: readonly State[];
  /** Answers to start from, besides the recorded ones. */
  readonly changes?: (update: Update, dialog: Dialog) => Promise<Answers>;
}

async function chooseRun(dialog: Dialog, folder: OutputFolder): Promise<string | Back> {
  const [only, second] = folder.runNames;
  if (only && !second) return only;
  const scenarioOf = (name: string): string | undefined => {
    try {
      return folder.record(name)?.scenario;
    } catch {
      return "cannot be read";
    }
  };
  const choices = folder.runNames.map((name) => ({ value: name, label: name, note: scenarioOf(name) }));
  return dialog.choose({ breadcrumbs: ["update"], title: "Which set of answers do you want to change?", choices });
}

async function chooseSides(
  dialog: Dialog,
  breadcrumbs: readonly string[],
  { merges }: UpdatePlan,
): Promise<ReadonlyMap<Conflict, Side> | Back> {
  const open = merges.flatMap(({ path, merge }) => merge.conflicts.map((conflict) => ({ path, conflict })));
  const sides = new Map<Conflict, Side>();
  for (let index = 0, next = open[0]; next; next = open[index]) {
    const { path, conflict } = next;
    const both: Choice<Side>[] =
      conflict.line > 1 && conflict.yours.length > 0 && conflict.generated.length > 0
        ? [{ value: "both", label: "Keep both, mine first" }]
        : [];
    const side = await dialog.choose<Side>({
      breadcrumbs,
      progress: { step: index + 1, total: open.length },
      title: `You and the new answers both changed ${path}`,
      body: conflictBlocks(path, conflict),
      choices: [{ value: "yours", label: "Keep mine" }, { value: "generated", label: "Take the new lines" }, ...both],
      initial: sides.get(conflict),
    });
    if (side !== BACK) sides.set(conflict, side);
    index += side === BACK ? -1 : 1;
    if (index < 0) return BACK;
  }
  return sides;
}

/** Returns the summary of the write, or undefined to review again. */
async function mergeAndWrite(
  dialog: Dialog,
  breadcrumbs: readonly string[],
  update: Update,
  run: Run,
  options: UpdateOptions & Pick<App, "engine">,
): Promise<readonly Block[] | undefined> {
  const plan = planUpdate(update, run, options.states);
  const sides = await chooseSides(dialog, breadcrumbs, plan);
  if (sides === BACK) return undefined;
  const choose = (conflict: Conflict): Side => sides.get(conflict) ?? "yours";
  const first = await finishUpdate(plan, choose);
  const read = await askForStates(dialog, plan.used.project.states.wanted, options.engine);
  const withStates = (): UpdatePlan => ({
    ...plan,
    used: readUses(plan.used.path, [...(options.states ?? []), ...read]),
  });
  const finished = read.length > 0 ? await finishUpdate(withStates(), choose) : first;
  const { changeSet } = finished;
  const risks = riskBlocks(finished, `update ${shellWord(changeSet.root)}`);
  if (risks.length > 0 && !options.allowDestroy && !options.dryRun) {
    const choices = [
      { value: false, label: "No, go back" },
      { value: true, label: finished.doubts.length > 0 ? "Yes, I accept the risk" : "Yes, these may be destroyed" },
    ];
    const title = `This change ${finished.destroys.length > 0 ? "cannot" : "may not"} keep everything`;
    if ((await dialog.choose({ breadcrumbs, title, body: risks, choices })) !== true) return undefined;
  }
  const declined = plan.merges.filter(({ merge }) =>
    merge.conflicts.some((conflict) => sides.get(conflict) === "yours"),
  );
  const problems = problemBlocks([
    ...declined.map(({ path }) =>
      warning(
        `You kept your lines in ${path}, so the new answers are saved but have no effect there. Make that change by hand if you want it.`,
      ),
    ),
    ...finished.notes,
  ]);
  const said = spaced(risks.length > 0 ? risks : undefined, problems);
  const diff = changeBlocks(withoutRecords(changeSet.changes));
  if (options.dryRun) {
    dialog.keep(spaced(said, diff));
    return [];
  }
  if (changeSet.changes.length > 0) {
    const choices = [
      { value: true, label: `Write ${count(changeSet.changes.length, "file")}` },
      { value: false, label: "Go back" },
    ];
    if (
      (await dialog.choose({
        breadcrumbs,
        title: "These are the changes",
        body: spaced(problems, diff),
        choices,
      })) !== true
    )
      return undefined;
    await writeChanges(changeSet);
  }
  const afterwards = await afterUpdate(update, run);
  dialog.keep(spaced(said, writtenSummary(changeSet, afterwards)));
  return changeSet.changes.length > 0 ? shortSummary(changeSet, afterwards) : [];
}

/** Reopens the review of a recorded run. Returns the exit code, or BACK when the person left without writing. */
export async function updateJourney(
  dialog: Dialog,
  app: App,
  root: string,
  options: UpdateOptions,
): Promise<number | Back> {
  const folder = await openFolder(root, { ...options, dialog });
  refuseWithoutRuns(folder);
  const name = options.run ?? (await chooseRun(dialog, folder));
  if (name === BACK) return BACK;
  const update = await openUpdate(folder, name, app.scenarios);
  const breadcrumbs = ["update", name];
  const session = new InterviewSession(
    update.setup,
    { ...update.recorded, ...(await options.changes?.(update, dialog)) },
    breadcrumbs,
  );
  for (;;) {
    const run = await review(dialog, session, { confirm: () => "Show the changes" }).catch((error: unknown) => {
      throw error instanceof Interrupted ? new Interrupted("Nothing was written.") : error;
    });
    if (run === BACK) return BACK;
    const summary = await orExplain(dialog, breadcrumbs, "Nothing was written", () =>
      mergeAndWrite(dialog, breadcrumbs, update, run, { ...options, engine: app.engine }),
    );
    if (summary)
      return summary.length > 0 || (options.verify && !options.dryRun)
        ? offerVerify(dialog, breadcrumbs, root, summary, { ...options, app })
        : EXIT.done;
  }
}
