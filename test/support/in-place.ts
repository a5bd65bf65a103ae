import { hasError } from "../../source/base/problem.ts";
import { run as runNew } from "../../source/commands/new.ts";
import { scenarios } from "../../source/commands/scenarios.ts";
import { RewriteSession } from "../../source/features/new/in-place/session.ts";
import { openBlock } from "../../source/features/new/in-place/target.ts";
import { reviewBlockChange } from "../../source/features/new/in-place/write.ts";
import { changesOfEdit } from "../../source/features/review/plan-words.ts";
import { readGiven } from "../../source/questions/input/given.ts";
import { readStates } from "../../source/repository/state.ts";
import { tempFolder } from "./folders.ts";
import { captured } from "./in-process.ts";

/**
 * `new ID --from ADDRESS --yes` in a folder. `state` is the path or the text of `show -json` output. It throws with the
 * reason when nothing is written.
 */
export async function changeInPlace(id, out, from, { answers = {}, state, allowDestroy } = {}) {
  const isText = state?.trimStart().startsWith("{");
  const inputs = tempFolder({ "answers.json": JSON.stringify(answers), "state.json": isText ? state : "" });
  const statePath = isText ? `${inputs}/state.json` : state;
  const inPlace = await scenarios.find((one) => one.id === id).inPlace();
  const block = await openBlock(inPlace, { from, out, states: statePath && readStates(statePath), dryRun: true });
  const given = await readGiven({ questions: block.rewrite.questions.all }, { answers }, []);
  const { change, output } = new RewriteSession(block, given.answers, [], given.unseen).run();
  const review = change && !hasError(output.notes) && (await reviewBlockChange(block, change));
  const flags = {
    yes: true,
    out,
    from,
    answers: `${inputs}/answers.json`,
    state: statePath && [statePath],
    allowDestroy,
  };
  const { exitCode, said } = await captured(() => runNew(id, flags));
  if (exitCode !== 0) throw new Error(said);
  return { plan: predictedRows(review), predictions: review.impact.predictions, notes: output.notes, text: said };
}

/** What the edit adds to the plan of each deployment. What is not certain has a `?`, so that no real plan equals it. */
export function predictedRows({ impact }) {
  return impact.predictions.flatMap(changesOfEdit).map(({ action, isCertain, address, from }) => ({
    action: `${action === "forget" ? "remove" : action}${isCertain ? "" : "?"}`,
    address,
    ...(from && { from }),
  }));
}

/** The predicted plan as an engine's `plan()` gives it. */
export function announcedPlan({ plan }) {
  return plan.map(({ action, address }) => `${action} ${address}`).sort();
}
