import { InputError } from "../../base/errors.ts";
import { statusLine } from "../../base/text/blocks.ts";
import { printToStderr } from "../../base/text/print.ts";
import { listed, quoted, shellWord } from "../../base/text/words.ts";
import type { RepairQuestion } from "../../change/repair.ts";
import { parseAssignment } from "../../questions/input/assignment.ts";
import type { Finding } from "../check/findings.ts";

export function problemWith({ choices, typed }: RepairQuestion, answer: string): string | undefined {
  if (choices.some(({ value }) => value === answer) || typed?.pattern.test(answer)) return undefined;
  const forms = [
    ...(typed ? [`something like \`${typed.example}\``] : []),
    ...choices.map(({ value }) => `\`${value}\``),
  ];
  return `${quoted(answer)} is not an answer here. Give ${listed(forms, "or")}.`;
}

/** The flags that would answer a question. */
export function flagsFor({ key, subject, choices, typed }: RepairQuestion): string {
  const values = [...(typed?.label ? [typed.example] : []), ...choices.map(({ value }) => value)];
  return listed(
    values.map((value) => `\`--set ${shellWord(`${key}.${subject}=${value}`)}\``),
    "or",
  );
}

/** Reads `--set`, and refuses an answer that does not fit its question or could reach the wrong one. */
export function readRepairAnswers(
  assignments: readonly string[],
  findings: readonly Finding[],
): (question: RepairQuestion) => string | undefined {
  const questions = findings.flatMap(({ remedy }) => (typeof remedy === "string" ? [] : (remedy.questions ?? [])));
  return readAnswersTo(questions, assignments);
}

export function readAnswersTo(
  questions: readonly RepairQuestion[],
  assignments: readonly string[],
): (question: RepairQuestion) => string | undefined {
  const given = new Map(assignments.map(parseAssignment).map(({ key, value }) => [key, value]));
  for (const [name, answer] of given) {
    const meant = questions.filter(
      ({ key, subject }) => name === `${key}.${subject}` || (name === key && !given.has(`${key}.${subject}`)),
    );
    const subjects = [...new Set(meant.map(({ key, subject }) => `\`${key}.${subject}\``))];
    const problem = meant.map((question) => problemWith(question, answer)).find(Boolean);
    if (problem) throw new InputError(`--set ${name}: ${problem}`);
    // No error, so that the same command can be run twice.
    if (meant.length === 0) printToStderr([statusLine("note", `No repair here asks for ${quoted(name)}.`)]);
    if (subjects.length > 1 && meant.some(({ typed }) => typed?.pattern.test(answer)))
      throw new InputError(`--set ${name} could mean ${listed(subjects, "or")}. Set each by its full name.`);
  }
  return ({ key, subject }) => given.get(`${key}.${subject}`) ?? given.get(key);
}
