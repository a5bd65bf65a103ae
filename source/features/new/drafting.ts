import { resolve } from "node:path";
import { ownCommand } from "../../base/text/own-command.ts";
import { shellWord } from "../../base/text/words.ts";
import { holdsPrivateKey } from "../../questions/validate.ts";
import { type Draft, isForElsewhere, saveDraft } from "./drafts.ts";
import type { InterviewSession } from "./interview/session.ts";

/** Saves the session without any answer that seems to hold a secret, and says how that went. */
export function keepDraft(session: InterviewSession, out: string | undefined): string {
  const secret = session
    .settled()
    .answered.filter((entry) => entry.problems.some((problem) => problem.secret))
    .map((entry) => entry.question);
  const answers = Object.entries(session.given).filter(
    ([key, value]) => !holdsPrivateKey(value) && !secret.some((question) => question.key === key),
  );
  const { id } = session.setup.scenario;
  const draft: Draft = {
    format: 1,
    scenario: id,
    out: out && resolve(out),
    at: secret[0]?.key ?? session.at,
    answers: Object.fromEntries(answers),
  };
  if (!saveDraft(draft)) return "Nothing was written, and no draft could be saved.";
  const leftOut = secret
    .map((question) => ` ${question.label} was left out of it, because it seems to contain a secret.`)
    .join("");
  // The menu offers only the drafts for the repository that it is opened in.
  const again = isForElsewhere(draft) ? ownCommand(`new ${shellWord(id)}`) : ownCommand();
  return `Nothing was written. Your answers are kept as a draft: run \`${again}\` to go on.${leftOut}`;
}
