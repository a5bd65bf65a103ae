import { DataValue } from "../../base/data-file.ts";
import { staysInside } from "../../base/files/paths.ts";
import { listedAsCode, quoted, suggestion } from "../../base/text/words.ts";
import {
  type Attempt,
  CHANGE_VERBS,
  type ChangeVerb,
  type Exercise,
  type ExerciseCheck,
  type Expectation,
  type Thing,
} from "./lesson.ts";
import type { LessonFolder } from "./lesson-folder.ts";

const WIDEST_GOAL = 56;

export function readVersion(value: DataValue): string {
  return /^\d+(\.\d+){1,2}$/.test(value.text()) ? value.text() : value.fail('Write a version such as "1.7.0".');
}

function readThing(value: DataValue): Thing {
  const { noun, name, log, lists } = value.fields(["noun"], ["name", "log", "lists"]);
  if (!name === !log) value.fail("Give either `name`, for resources, or `log`, for the lines of a file.");
  if (name && !/\{[\w.]+\}/.test(name.text()))
    name.fail("`name` must hold a value of the resource, such as `{input.team}`.");
  if (log && !staysInside(log.text())) log.fail("`log` must be a path within the exercise's folder.");
  return { noun: noun.text(), name: name?.text(), log: log?.text(), lists: lists?.boolean() ?? true };
}

function readExpectation(value: DataValue, thing: Thing, things: ReadonlyMap<string, Thing>): Expectation {
  const kinds = ["exactly", "same_as", ...CHANGE_VERBS, "undisturbed", "waits_for", "text"] as const;
  const fields = value.fields([], [...kinds, "alike", "explain"]);
  const { exactly, same_as, undisturbed, waits_for, text, alike, explain } = fields;
  if (!kinds.some((kind) => fields[kind]))
    value.fail(`Say what is expected, with ${listedAsCode(kinds, "or", kinds.length)}.`);
  const named = (key: DataValue | undefined): Thing | undefined => key && things.get(key.oneOf([...things.keys()]));
  const changes = Object.fromEntries(CHANGE_VERBS.map((verb) => [verb, fields[verb]?.texts() ?? []]));
  const pairs = alike?.entries().map(([one, other]) => [one, other.text()] as const) ?? [];
  const sentences = explain?.list().map((entry) => entry.fields(["when", "say"])) ?? [];
  return {
    thing,
    exactly: named(same_as) ?? exactly?.texts(),
    changes: CHANGE_VERBS.some((verb) => fields[verb]) ? (changes as Record<ChangeVerb, string[]>) : undefined,
    undisturbed: undisturbed?.boolean() ?? false,
    waitsFor: named(waits_for),
    text: text && { wanted: text.text(), alike: pairs },
    explain: sentences.map(({ when, say }) => [when.pattern(), say.text()]),
  };
}

function readCheck(value: DataValue, things: ReadonlyMap<string, Thing>): ExerciseCheck {
  const {
    goal,
    situation,
    command,
    expect,
    variables,
    environment,
    may_fail,
    fails_with,
    versions,
    ordered,
    not_in_state,
  } = value.fields(
    ["goal", "situation", "command"],
    ["expect", "variables", "environment", "may_fail", "fails_with", "versions", "ordered", "not_in_state"],
  );
  if (goal.text().length > WIDEST_GOAL) goal.fail(`A goal must fit in ${WIDEST_GOAL} characters. Shorten it.`);
  const expectations = (expect?.entries() ?? []).map(([key, inner]) => {
    const thing =
      things.get(key) ?? inner.fail(`\`things\` has no ${quoted(key)}. ${suggestion(key, [...things.keys()])}`);
    return readExpectation(inner, thing, things);
  });
  if (expectations.length === 0 && !fails_with && !not_in_state)
    value.fail("This check expects nothing. Name one of `things` under `expect`, or add `fails_with`.");
  if (fails_with) expect?.fail("A command that must fail leaves nothing to look at. Remove `expect` or `fails_with`.");
  if (command.text() !== "apply") not_in_state?.fail("`not_in_state` needs `command: apply`.");
  if (command.text() !== "init") versions?.fail("`versions` needs `command: init`.");
  return {
    goal: goal.text(),
    situation: situation.text(),
    command: command.oneOf(["init", "plan", "apply"]),
    variables: Object.fromEntries(variables?.entries().map(([name, inner]) => [name, inner.data()]) ?? []),
    environment: Object.fromEntries(environment?.entries().map(([name, inner]) => [name, inner.text()]) ?? []),
    mayFail: may_fail?.boolean() ?? false,
    failsWith: fails_with?.pattern(),
    versions: versions?.list().map(readVersion),
    ordered: ordered?.boolean() ?? false,
    notInState: not_in_state?.texts() ?? [],
    expectations,
  };
}

/** Each NAME.tf, which stands for main.tf, and each folder NAME. */
function attemptsUnder(folder: LessonFolder, path: string): Attempt[] {
  const files = folder.under(path);
  const names = new Set(Object.keys(files).map((inner) => inner.replace(/\/.*|\.tf$/, "")));
  return [...names].map((name) => {
    const main = files[`${name}.tf`];
    return { name, files: main === undefined ? folder.under(`${path}/${name}`) : { "main.tf": main } };
  });
}

/** exercise/checks.yaml, with the attempts that prove it. */
export function readChecks(folder: LessonFolder): Pick<Exercise, "things" | "checks" | "attempts"> {
  const path = "exercise/checks.yaml";
  const file = DataValue.parse(folder.required(path), `${folder.name}/${path}`).fields(["things", "checks", "wrong"]);
  const things = new Map(file.things.entries().map(([key, value]) => [key, readThing(value)]));
  const checks = file.checks.list().map((value) => readCheck(value, things));
  if (checks.length === 0) file.checks.fail("An exercise needs at least one check.");
  const own = (name: string): Attempt => ({ name, files: { "main.tf": folder.required(`exercise/${name}.tf`) } });
  const wrong = [own("main"), ...attemptsUnder(folder, "exercise/wrong")];
  const verdicts = file.wrong.fields(wrong.map(({ name }) => name));
  const judged = wrong.map((attempt) => {
    const { check, says } = (verdicts[attempt.name] as DataValue).fields(["check", "says"]);
    return { ...attempt, stoppedBy: { check: check.wholeNumber(1, checks.length), says: says.text() } };
  });
  return {
    things: [...things.values()],
    checks,
    attempts: [own("solution"), ...attemptsUnder(folder, "exercise/right"), ...judged],
  };
}
