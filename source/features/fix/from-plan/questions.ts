import { paragraph } from "../../../base/text/blocks.ts";
import type { RepairQuestion } from "../../../change/repair.ts";
import { BACK, type Back, type Dialog } from "../../../ui/dialog.ts";
import type { DoubtfulMoves, MoveAnswers, MovePlan } from "./plan-moves.ts";

export const MOVES_BREADCRUMBS: readonly string[] = ["Fix", "Moves from the plan"];
export const WHY_MOVED: string =
  "A `moved` block tells Terraform that an object has a new resource address, so that it keeps the object.";

function askIfSame(
  dialog: Dialog,
  { title, reason }: DoubtfulMoves,
  step: number,
  total: number,
): Promise<boolean | Back> {
  return dialog.choose({
    breadcrumbs: MOVES_BREADCRUMBS,
    progress: total > 1 ? { step, total } : undefined,
    title,
    body: [paragraph(reason)],
    why: WHY_MOVED,
    choices: [
      {
        value: true,
        label: "Yes, keep what exists",
        key: "y",
        detail: [paragraph("The next plan shows what differs, and whether that still replaces anything.")],
      },
      {
        value: false,
        label: "No, or I am not sure",
        key: "n",
        detail: [paragraph("No move is written, so the plan still destroys or changes what exists.")],
      },
    ],
    initial: false,
    backLabel: "skip the rest",
  });
}

function askForKey(dialog: Dialog, { title, why, choices }: RepairQuestion): Promise<string | Back> {
  return dialog.choose({
    breadcrumbs: MOVES_BREADCRUMBS,
    title,
    body: [paragraph(why)],
    choices: [...choices, { value: "", label: "I don't know: leave it as it is" }],
    initial: "",
    backLabel: "skip the rest",
  });
}

/** Asks what only the person knows. A yes can prove the objects that belong to that one, so each starts a new round. */
export async function settleDoubts(
  dialog: Dialog,
  given: MoveAnswers,
  planWith: (answers: MoveAnswers) => MovePlan,
): Promise<MovePlan> {
  const confirmed = new Map(given.confirmed);
  const chosen = new Map<string, string>();
  const answers: MoveAnswers = {
    confirmed,
    keys: (question) => chosen.get(question.key + question.subject) ?? given.keys(question),
  };
  const asked = new Set<string>();
  let plan = planWith(answers);
  for (;;) {
    const open = plan.doubtful.filter(({ subject }) => !asked.has(subject));
    const [doubt] = open;
    if (!doubt) break;
    const isSame = await askIfSame(dialog, doubt, asked.size + 1, asked.size + open.length);
    if (isSame === BACK) return plan;
    asked.add(doubt.subject);
    if (!isSame) continue;
    for (const { from, to } of doubt.moves) confirmed.set(from, to);
    plan = planWith(answers);
  }
  for (;;) {
    const question = plan.keyQuestions.find((one) => answers.keys(one) === undefined);
    const answer = question && (await askForKey(dialog, question));
    if (!question || typeof answer !== "string") return plan;
    chosen.set(question.key + question.subject, answer);
    plan = planWith(answers);
  }
}
