import { InputError } from "../base/errors.ts";
import { type Problem, warning } from "../base/problem.ts";
import { problemBlocks } from "../base/text/blocks.ts";
import { printToStderr } from "../base/text/print.ts";
import { type BuiltAnswers, problemsOf } from "../features/new/run.ts";
import type { Given } from "../questions/input/given.ts";

export interface AnswerOptions {
  readonly answers?: string;
  readonly set?: readonly string[];
  readonly yes?: boolean;
}

/** Lists every error of the flags and the answers together, or else prints what the screens would have shown. */
export function judgeUnattended(given: Given, run: BuiltAnswers): void {
  const problems = problemsOf(run, "key");
  // An answer that could not be read has fallen back to its default, whose faults are not the person's.
  const refused = given.problems.flatMap((problem) => /^\S+: /.exec(problem) ?? []);
  const isRefused = (message: string): boolean => refused.some((lead) => message.startsWith(lead));
  const errors = [
    ...given.problems,
    ...problems.flatMap(({ severity, message }) => (severity === "error" && !isRefused(message) ? message : [])),
  ];
  if (errors.length > 0) throw new InputError(...errors);
  const unused = [...given.unseen].filter((key) => !run.answered.some((entry) => entry.question.key === key));
  printToStderr(
    problemBlocks([
      ...unused.map((key) => warning(`${key}: It does not apply with the other answers, so it was left out.`)),
      ...given.notes.map((message): Problem => ({ severity: "note", message })),
      ...problems,
    ]),
  );
}
