// The `defaults` of the settings, as the defaults of the questions that take them.

import type { DataValue } from "../base/data-file.ts";
import { collecting } from "../base/errors.ts";
import { hasError, note, type Problem } from "../base/problem.ts";
import { quoted, suggestion } from "../base/text/words.ts";
import { type Answer, type Answers, sameAnswer } from "../questions/answer.ts";
import type { Context } from "../questions/host.ts";
import { coerce } from "../questions/input/coerce.ts";
import { ListReading } from "../questions/input/reading.ts";
import { current, type Question } from "../questions/question.ts";
import { resolve } from "../questions/resolve.ts";
import { validateAnswer } from "../questions/validate.ts";
import type { Wizard } from "../questions/wizard.ts";

function answerIn(
  value: DataValue,
  question: Question,
  { questions }: Wizard,
  faults: string[] = [],
): Answer | undefined {
  return collecting(
    faults,
    () => coerce(question, value.data(), new ListReading("The default"), questions)[question.key],
  );
}

/** Why no run of this wizard could take the value, with the wizard's other defaults or any one other choice. */
function whyNoRunTakes(value: DataValue, question: Question, wizard: Wizard): string | undefined {
  const faults: string[] = [];
  const answer = answerIn(value, question, wizard, faults);
  if (answer === undefined) return faults[0];
  const usual = resolve(wizard, {}, {}).answers;
  const earlier = wizard.questions.slice(0, wizard.questions.indexOf(question));
  const others = earlier.flatMap((one) =>
    one.kind === "select" ? current(one.options, usual, {}).map((option) => ({ [one.key]: option.value })) : [],
  );
  const errorsWith = (given: Answers): Problem<Answer>[] =>
    validateAnswer(question, answer, resolve(wizard, given, {}).answers, {}).filter(
      ({ severity }) => severity === "error",
    );
  const [first] = errorsWith({});
  // An alias or a reference can be judged only in a module.
  return !first || question.key === "provider" || others.some((given) => errorsWith(given).length === 0)
    ? undefined
    : first.message;
}

/** The defaults of each wizard, by its id. A key may be a wizard's id, with defaults for that one alone. */
export function readDefaults(
  written: DataValue,
  wizards: ReadonlyMap<string, Wizard>,
  areSomeMissing: boolean,
): Map<string, Map<string, DataValue>> {
  const found = new Map(Array.from(wizards.keys(), (id) => [id, new Map<string, DataValue>()]));
  const take = (key: string, value: DataValue, ids: readonly string[]): void => {
    const asking = ids.flatMap((id) => {
      const wizard = wizards.get(id) as Wizard;
      return wizard.questions.filter((question) => question.key === key).map((question) => ({ id, wizard, question }));
    });
    const keys = [...new Set(ids.flatMap((id) => [id, ...(wizards.get(id)?.questions ?? []).map((one) => one.key)]))];
    if (asking.length === 0 && areSomeMissing) return;
    if (asking.length === 0) value.fail(`There is no answer called ${quoted(key)}. ${suggestion(key, keys)}`);
    let firstRefusal: string | undefined;
    const isTaken = asking.some(({ question, wizard }) => {
      const refusal = whyNoRunTakes(value, question, wizard);
      firstRefusal ??= refusal;
      return !refusal;
    });
    if (!isTaken) value.fail(firstRefusal ?? "");
    for (const { id } of asking) found.get(id)?.set(key, value);
  };
  const entries = written.entries();
  for (const [key, value] of entries) if (!wizards.has(key)) take(key, value, [...wizards.keys()]);
  for (const [id, own] of entries)
    if (wizards.has(id)) for (const [key, value] of own.entries()) take(key, value, [id]);
  return found;
}

/** A default counts only where its question is asked. So it is recorded, and the record needs no settings. */
export function withDefaults(wizard: Wizard, defaults: ReadonlyMap<string, DataValue>): Wizard {
  const questions = wizard.questions.map((question) => {
    const written = defaults.get(question.key);
    const wanted = written && answerIn(written, question, wizard);
    if (wanted === undefined) return question;
    const own = (answers: Answers, context: Context): Answer =>
      current<Answers, Answer>(question.default, answers, context);
    const fits = (answers: Answers, context: Context): boolean =>
      question.when?.(answers, context) !== false && !hasError(validateAnswer(question, wanted, answers, context));
    return {
      ...question,
      proposal: undefined,
      hasExamples: false,
      default: (answers: Answers, context: Context): Answer =>
        fits(answers, context) ? wanted : own(answers, context),
      check: (value: Answer, answers: Answers, context: Context): Problem<Answer>[] => [
        ...(question.check?.(value, answers, context) ?? []),
        ...(sameAnswer(value, own(answers, context)) && !fits(answers, context)
          ? [note("Your team's default does not fit here, so this is the wizard's own.")]
          : []),
      ],
    } as Question;
  });
  return { ...wizard, questions };
}
