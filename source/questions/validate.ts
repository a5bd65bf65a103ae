import { LIMITS } from "../base/limits.ts";
import { error, hasError, type Problem } from "../base/problem.ts";
import { hasControlCharacter } from "../base/text/control-characters.ts";
import { count, listed, number, quoted, suggestion } from "../base/text/words.ts";
import { type Answer, type Answers, type Groups, groupOf, isReference } from "./answer.ts";
import { bindingRefusal } from "./binding.ts";
import type { Context } from "./host.ts";
import { current, type GroupQuestion, type Items, type Question } from "./question.ts";

const PRIVATE_KEY = /BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-\d|b3BlbnNzaC1rZXktdjE/;
const MOST_REPORTED = 20;

export const PRIVATE_KEY_REFUSAL =
  "This holds a private key, which must never reach a file or the state. Give the public half (the .pub file), or have the machine fetch the key from a secret store.";

export function holdsPrivateKey(value: unknown): boolean {
  return PRIVATE_KEY.test(typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
}

function tooMany(amount: number): Problem[] {
  return [
    error(
      `${number(amount)} items are more than the limit of ${number(LIMITS.items)}. Split them up, and use the wizard once for each part.`,
    ),
  ];
}

export function checkItems(spec: Items<Answers>, items: readonly string[], answers: Answers): Problem[] {
  if (holdsPrivateKey(items)) return [{ ...error(PRIVATE_KEY_REFUSAL), secret: true }];
  if (items.length > LIMITS.items) return tooMany(items.length);
  const least = spec.least ?? 1;
  if (items.length < least) return [error(`Give at least ${count(least, spec.noun)}.`)];
  const seen = new Set<string>();
  const messages = new Set<string>();
  for (const item of items) {
    // Terraform normalises strings, so two spellings of one letter are the same key.
    const key = item.normalize("NFC");
    const refusal = seen.has(key)
      ? "is listed twice. Remove one."
      : item === ""
        ? "is empty. Remove it."
        : hasControlCharacter(item)
          ? "holds a control character. Type it again."
          : (spec.checkItem?.(item, answers) ?? (spec.binds ? bindingRefusal(item) : undefined));
    if (refusal) messages.add(`${quoted(item)} ${refusal}`);
    seen.add(key);
  }
  const problems = [...messages].slice(0, MOST_REPORTED).map(error);
  const hidden = messages.size - MOST_REPORTED;
  return hidden > 0 ? [...problems, error(`${count(hidden, "more item")} cannot be used either.`)] : problems;
}

function checkGroups(question: GroupQuestion, groups: Groups, answers: Answers): Problem[] {
  const total = Object.values(groups).reduce((sum, items) => sum + items.length, 0);
  if (total > LIMITS.items) return tooMany(total);
  const members = question.members(answers);
  const known = new Set(members);
  const strangers = Object.keys(groups).filter((member) => !known.has(member));
  const problems = strangers
    .slice(0, MOST_REPORTED)
    .map((member) => error(`There is no ${question.memberNoun} ${quoted(member)}. ${suggestion(member, members)}`));
  for (const member of members) {
    const items = groupOf(groups, member) ?? (question.inherited ? undefined : []);
    for (const problem of items ? checkItems(question, items, answers) : []) {
      problems.push({ ...problem, message: `For ${quoted(member)}: ${problem.message}` });
    }
  }
  return problems;
}

function checkByKind(question: Question, value: Answer, answers: Answers, context: Context): Problem[] {
  if (isReference(value) && question.refersTo) return [];
  switch (question.kind) {
    case "select":
    case "multi-select": {
      const known = current(question.options, answers, context).map((option) => option.value);
      const chosen = question.kind === "select" ? [value as string] : (value as readonly string[]);
      const least = question.kind === "select" ? 1 : (question.least ?? 0);
      if (question.kind === "select" && value === "" && !known.includes("")) {
        const why = current(question.whyNoDefault, answers, context) ?? "This needs an answer.";
        return [
          { ...error(`${why} Choose ${listed(known, "or")}.`), withFlags: `Add \`--set ${question.key}=VALUE\`.` },
        ];
      }
      if (chosen.length < least) return [error(`Choose at least ${least}.`)];
      return chosen.flatMap((item, index) => {
        if (!known.includes(item))
          return error(`${quoted(item)} is not one of the choices. ${suggestion(item, known)}`);
        return chosen.indexOf(item) < index ? error(`${quoted(item)} is listed twice. Remove one.`) : [];
      });
    }
    case "number": {
      const fits = Number.isInteger(value) && Number(value) >= question.least && Number(value) <= question.most;
      return fits ? [] : [error(`Give a whole number from ${number(question.least)} to ${number(question.most)}.`)];
    }
    case "text":
      if (value === "")
        return question.empty
          ? []
          : [{ ...error("This needs a value."), withFlags: `Add \`--set ${question.key}=VALUE\`.` }];
      return hasControlCharacter(value as string) ? [error("This holds a control character. Type it again.")] : [];
    case "script":
      return (value as string).trim() === "" ? [error("The script is empty. Give at least one command.")] : [];
    case "list":
      return checkItems(question, value as readonly string[], answers);
    case "group":
      return checkGroups(question, value as Groups, answers);
    case "confirm":
      return [];
  }
}

/** Every problem of one answer. The question's own check runs only on a value that passed those of its kind. */
export function validateAnswer(
  question: Question,
  value: Answer,
  answers: Answers,
  context: Context,
): Problem<Answer>[] {
  if (holdsPrivateKey(value)) return [{ ...error(PRIVATE_KEY_REFUSAL), secret: true }];
  const problems = checkByKind(question, value, answers, context);
  return hasError(problems) ? problems : [...problems, ...(question.check?.(value, answers, context) ?? [])];
}
