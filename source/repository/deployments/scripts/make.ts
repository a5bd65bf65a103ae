// Follows `make` through its targets.

import type { Place } from "../../source-file.ts";
import { isStageVariable, namesEnvironment } from "../environments.ts";
import { pathFrom } from "./files.ts";
import { loneHole, unmarked } from "./holes.ts";
import { expand } from "./make-text.ts";
import { Makefile, type MakeLine, type MakeRule } from "./makefile.ts";
import { assign, childShell, eitherWay, embedded, newShell, type Shell } from "./run.ts";
import { readShell } from "./shell.ts";

export const MAKEFILES: readonly string[] = ["GNUmakefile", "makefile", "Makefile"];
/** A line without one of these neither leads to the engine nor shows that a target does more than plan. */
const MAY_MATTER =
  /terra|tofu|make|just|task|plan|apply|init|push|publish|deploy|upload|sync|create|update|delete|put|\bcd\b|exit|export|source|\.\/|\.sh\b|^\s*\w+[=/]/i;

export function loadMakefile(outer: Shell, words: readonly string[], place?: Place): [Makefile, goals: string[]] {
  const shell = childShell(outer);
  shell.variables.delete("MAKEFILE_LIST");
  const [goals, fixed] = [[] as string[], new Set<string>()];
  let named: string | undefined;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const [, option, value] = /^(-C|-f|--directory=?|--file=?)(.*)/.exec(word) ?? [];
    const [, name, text = ""] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
    if (option?.includes("f")) named = value || words[++at];
    else if (option) shell.folder = pathFrom(shell.folder, value || (words[++at] ?? ""));
    else if (name && place) {
      assign(shell, name, text, place, true);
      fixed.add(name);
    } else if (!word.startsWith("-")) goals.push(unmarked(word));
  }
  const makefile = new Makefile(shell, fixed);
  const name = named ?? MAKEFILES.find((one) => shell.run.files.list(shell.folder).files.includes(one)) ?? "Makefile";
  makefile.include(pathFrom(shell.folder, name));
  return [makefile, goals];
}

/** The targets that only choose an environment for the next one, as `staging` does in `make staging plan`. */
export function selectorsOf({ rules }: Makefile): string[] {
  const chooses = (name: string, { text }: MakeLine): boolean => {
    const [, first] = /^\s*\$\(eval\s+(?:export\s+)?([\w-]+)/.exec(text) ?? [];
    return first !== undefined && (first === "include" || isStageVariable(first) || namesEnvironment(name));
  };
  const needed = new Set([...rules].flatMap(([name, { needs }]) => (name.startsWith(".") ? [] : needs)));
  return [...rules].flatMap(([name, { recipe }]) =>
    !needed.has(name) &&
    recipe.some((line) => chooses(name, line)) &&
    !recipe.some(({ text }) => /\b(terraform|tofu) /.test(text))
      ? name
      : [],
  );
}

function ruleFor({ rules }: Makefile, target: string): [MakeRule, stem: string] | undefined {
  const own = rules.get(target);
  if (own) return [own, ""];
  for (const [pattern, rule] of rules) {
    const [before = "", after] = pattern.split("%");
    if (after !== undefined && target.length >= pattern.length && target.startsWith(before) && target.endsWith(after))
      return [rule, target.slice(before.length, target.length - after.length)];
  }
  return undefined;
}

function recipeShell(makefile: Makefile, place: Place): Shell {
  const { run, folder, variables } = makefile.shell;
  const shell = newShell(run, folder);
  for (const [name, variable] of [...variables]) {
    if (!variable.isExported && !(makefile.exportsAll && /^\w+$/.test(name) && !variable.text.includes("\n"))) continue;
    const text = variable.isLazy ? expand(makefile.scope(place), `$(${name})`) : variable.text;
    shell.variables.set(name, { text, place: variable.place, isExported: true });
  }
  return shell;
}

function make(makefile: Makefile, target: string, done: Set<string>): void {
  const [rule, stem = ""] = (!done.has(target) && ruleFor(makefile, target)) || [];
  if (!rule) return;
  done.add(target);
  const { shell } = makefile;
  const before = new Map(shell.variables);
  for (const line of rule.assignments) makefile.assign(line);
  const own = [...shell.variables].flatMap(([name, one]) => (one === before.get(name) ? [] : name));
  for (const need of rule.needs) shell.run.step(() => make(makefile, need.replace("%", stem), done));
  // make expands the whole recipe before it runs the first line.
  const commands = rule.recipe.map((line) => {
    assign(shell, "@", target, line.place);
    assign(shell, "*", stem, line.place);
    let text = "";
    const read = (): void => {
      text = expand(makefile.scope(line.place), line.text).replace(/(?<!\\\n)^[\t @+-]+/gm, "");
    };
    if (line.isConditional) eitherWay(shell, "", [read, () => {}]);
    else read();
    return { line, text };
  });
  let kept: Shell | undefined;
  for (const { line, text } of commands.filter((one) => MAY_MATTER.test(one.text))) {
    const { file, start } = line.place;
    const inner = (makefile.isOneShell && kept) || recipeShell(makefile, line.place);
    const read = (): unknown => readShell(inner, embedded(file, line.text, text, start));
    if (line.isConditional) eitherWay(inner, "", [read, () => {}]);
    else read();
    kept = inner;
  }
  for (const name of own) {
    const old = before.get(name);
    if (old) shell.variables.set(name, old);
    else shell.variables.delete(name);
  }
}

export function readMake(shell: Shell, words: readonly string[], place: Place): void {
  const { run } = shell;
  const [makefile, goals] = loadMakefile(shell, words, place);
  const selectors = selectorsOf(makefile);
  // As in `make $ENVIRONMENT plan`.
  const open = goals.slice(0, -1).find((goal) => loneHole(goal) !== undefined);
  if (open && selectors.length > 0 && !goals.some((goal) => selectors.includes(goal))) {
    for (const selector of selectors)
      readMake(
        shell,
        words.map((word) => (unmarked(word) === open ? selector : word)),
        place,
      );
    return;
  }
  const { name, prepared } = run;
  const selector = goals.find((goal) => selectors.includes(goal));
  if (selector) Object.assign(run, { name: selector, prepared: new Map() });
  const done = new Set<string>();
  const outer = run.goal;
  for (const goal of goals) {
    run.goal = goal;
    make(makefile, goal, done);
  }
  run.goal = outer;
  if (selector) Object.assign(run, { name, prepared });
}
