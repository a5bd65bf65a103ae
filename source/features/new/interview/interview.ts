import { hasError } from "../../../base/problem.ts";
import { problemBlocks } from "../../../base/text/blocks.ts";
import { describeAnswer } from "../../../questions/describe.ts";
import type { AnsweredQuestion } from "../../../questions/resolve.ts";
import { BACK, type Back, type Choice, type Dialog, RestSkipped } from "../../../ui/dialog.ts";
import { type BuiltAnswers, problemsOf } from "../run.ts";
import { costBlocks } from "../summary.ts";
import { ask } from "./ask.ts";
import { previewFiles } from "./preview.ts";
import type { AnswerSession } from "./session.ts";

/** Takes what each screen from `start` on would open with. Returns the index of the first that this leaves wrong. */
function takeDefaults(session: AnswerSession, start: number): number {
  for (let index = start; ; index++) {
    const entry = session.settled().answered[index];
    if (!entry) return index;
    const value = session.initial(entry);
    session.set(entry, value);
    if (hasError(session.judge(entry.question.key, value))) return index;
  }
}

/** Asks the questions in order from index `start`. False when the person went back past the first. */
export async function interview(dialog: Dialog, session: AnswerSession, start: number): Promise<boolean> {
  for (let index = start, skipping = false, isHeld = false; index >= 0; ) {
    if (skipping) index = takeDefaults(session, index);
    const { answered } = session.settled();
    const entry = answered[index];
    if (!entry) return true;
    try {
      const goesOn = await ask(dialog, session, entry, { step: index + 1, total: answered.length + 1 }, isHeld);
      isHeld = false;
      skipping &&= goesOn;
      index += goesOn ? 1 : -1;
    } catch (error) {
      if (!(error instanceof RestSkipped)) throw error;
      const stop = takeDefaults(session, index);
      // A key that could not act now must not act later, when the answer has been corrected.
      isHeld = stop === index;
      skipping = !isHeld;
      index = stop;
    }
  }
  return false;
}

/** Asks one question again, then those that the change brought in or made wrong. */
async function revise(dialog: Dialog, session: AnswerSession, entry: AnsweredQuestion): Promise<void> {
  const seen = new Set(session.settled().answered.map(({ question }) => question.key));
  for (let next: AnsweredQuestion | undefined = entry; next && (await ask(dialog, session, next)); ) {
    seen.add(next.question.key);
    next = session.settled().answered.find(({ question, problems }) => !seen.has(question.key) || hasError(problems));
  }
}

export interface AnswerReview<A, B> {
  /** The label of the choice that ends the review, such as "Write 8 files". */
  readonly confirm: (run: B) => string;
  /** Rows of the caller's own, after the answers. */
  readonly extra?: readonly Choice<A>[];
}

/** Every answer and file, until the person confirms a sound run, picks an extra row or goes back. */
export async function review<B extends BuiltAnswers, A extends string = never>(
  dialog: Dialog,
  session: AnswerSession<B>,
  { confirm, extra = [] }: AnswerReview<A, B>,
): Promise<B | A | Back> {
  for (;;) {
    session.at = undefined;
    const run = session.run();
    const problems = problemsOf(run, "label");
    const files = run.output && previewFiles(run.output.files);
    const rows = run.answered.map((entry): Choice<AnsweredQuestion> => {
      const note = describeAnswer(entry.question, entry.value, run.answers, run.context);
      return { value: entry, label: entry.question.label, note: hasError(entry.problems) ? `✗ ${note}` : note };
    });
    const total = run.answered.length + 1;
    const chosen = await dialog.choose<AnsweredQuestion | B | A>({
      breadcrumbs: session.breadcrumbs,
      progress: session.isUpdate ? undefined : { step: total, total },
      title: hasError(problems) ? "Review: something needs changing first" : "Review: choose an answer to change it",
      body: [
        ...problemBlocks(problems.filter(({ severity }) => severity !== "note")),
        ...costBlocks(run.output?.cost),
        ...problemBlocks(problems.filter(({ severity }) => severity === "note")),
      ],
      why: "No file is written until you confirm. The wizard only writes files: it never runs a plan or an apply for you.",
      choices: [...(hasError(problems) ? [] : [{ value: run, label: confirm(run), action: true }]), ...rows, ...extra],
      initial: run.answered.find((entry) => hasError(entry.problems)),
      preview: () => files,
    });
    if (chosen === BACK || typeof chosen === "string" || !("question" in chosen)) return chosen;
    await revise(dialog, session, chosen);
  }
}
