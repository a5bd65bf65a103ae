import { run as runNew } from "../../source/commands/new.ts";
import { scenarios } from "../../source/commands/scenarios.ts";
import { RewriteSession } from "../../source/features/new/in-place/session.ts";
import { openBlock } from "../../source/features/new/in-place/target.ts";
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
  return { plan: change.plan, notes: output.notes, text: said };
}

/** The announced plan as an engine's `plan()` gives it, where what is also updated has only that line. */
export function announcedPlan({ plan }, prefix = "") {
  const isQuiet = ({ action, address }) =>
    ["move", "import"].includes(action) && plan.some((other) => other.address === address && other.action !== action);
  return plan
    .filter((change) => !isQuiet(change))
    .map(({ action, address }) => `${action} ${prefix}${address}`)
    .sort();
}
