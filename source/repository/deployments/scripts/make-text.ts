// make's `$(…)`: its variables, and the functions that choose paths.

import { posix } from "node:path";
import type { Place } from "../../source-file.ts";
import { pathFrom } from "./files.ts";
import { hasHole, isCertain, loneHole, MAYBE, marked, UNKNOWN, unmarked } from "./holes.ts";
import { bounded, childShell, eitherWay, type Shell } from "./run.ts";
import { readShell } from "./shell.ts";

export interface MakeScope {
  readonly shell: Shell;
  readonly place: Place;
  /** Reads the text of an `$(eval …)` as lines of the Makefile. */
  readonly evaluate: (text: string, place: Place) => void;
}

/** The pieces of a text between the separators that stand outside brackets. */
export function splitOutside(text: string, separator: string, most: number = Number.POSITIVE_INFINITY): string[] {
  const pieces: string[] = [];
  let [depth, start] = [0, 0];
  for (let at = 0; at < text.length && pieces.length < most - 1; at++) {
    const character = text.charAt(at);
    if (depth === 0 && character === separator) {
      pieces.push(text.slice(start, at));
      start = at + 1;
    } else if ("({".includes(character)) depth++;
    else if (")}".includes(character)) depth--;
  }
  return [...pieces, text.slice(start)];
}

export function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

function variableText(scope: MakeScope, name: string): string {
  const { variables, run, folder } = scope.shell;
  const variable = variables.get(name);
  if (variable) return variable.isLazy ? run.named(name, expand(scope, variable.text)) : variable.text;
  if (name === "MAKE") return "make";
  if (name === "CURDIR" || name === "PWD") return folder;
  return /^[\w.-]+$/.test(name) ? run.open(name) : UNKNOWN;
}

function withVariables(scope: MakeScope, values: readonly [string, string][], text: string): string {
  const { shell, place } = scope;
  const before = values.map(([name]) => [name, shell.variables.get(name)] as const);
  for (const [name, value] of values) shell.variables.set(name, { text: value, place, isExported: false });
  const result = expand(scope, text);
  for (const [name, old] of before) old ? shell.variables.set(name, old) : shell.variables.delete(name);
  return result;
}

function conditional(scope: MakeScope, condition: string, yes: string, no: string): string {
  if (unmarked(condition) === "" ? condition === "" : !hasHole(condition)) return expand(scope, condition ? yes : no);
  const results: string[] = [];
  eitherWay(
    scope.shell,
    condition,
    [yes, no].map((way) => () => results.push(expand(scope, way).trim())),
  );
  const [first, second] = results;
  return first && second ? UNKNOWN : first || second ? marked(first || second || "", MAYBE) : "";
}

/** The functions that need all their arguments to be known. */
function onKnownText(name: string, [first = "", second = "", third = ""]: string[], { folder, run }: Shell): string {
  const eachWord = (change: (word: string) => string): string => wordsOf(first).map(change).filter(Boolean).join(" ");
  const isListed = (word: string): boolean => wordsOf(first).includes(word);
  if (name === "subst") return third.split(first).join(second);
  if (name === "findstring") return second.includes(first) ? first : "";
  if (name === "dir") return eachWord((word) => `${posix.dirname(word)}/`);
  if (name === "notdir") return eachWord((word) => posix.basename(word));
  if (name === "abspath" || name === "realpath") return eachWord((word) => pathFrom(folder, word));
  if (name === "firstword" || name === "lastword") return wordsOf(first).at(name === "lastword" ? -1 : 0) ?? "";
  if (name === "word") return wordsOf(second)[Number(first) - 1] ?? "";
  if (name === "patsubst" && first === "%/" && second === "%") return third.replace(/\/$/, "");
  if (/[%*]/.test(first)) return UNKNOWN;
  if (name === "wildcard") return run.files.isFile(pathFrom(folder, first.trim())) ? first : UNKNOWN;
  if (!name.startsWith("filter")) return UNKNOWN;
  return wordsOf(second)
    .filter((word) => isListed(word) === (name === "filter"))
    .join(" ");
}

function called(scope: MakeScope, name: string, written: string): string {
  const { shell, place } = scope;
  const args = splitOutside(written, ",", name === "if" ? 3 : undefined);
  const argument = (at: number): string => expand(scope, args[at] ?? "").trim();
  switch (name) {
    case "eval":
      scope.evaluate(expand(scope, written), place);
      return "";
    case "error":
      shell.run.stop();
      return "";
    case "info":
    case "warning":
      return "";
    case "strip":
      return expand(scope, written).trim();
    case "shell":
      return readShell(childShell(shell), { text: expand(scope, written), placeAt: () => place });
    case "if":
      return conditional(scope, argument(0), args[1] ?? "", args[2] ?? "");
    case "or": {
      const first = argument(0);
      const rest = (): string => (args.length > 1 ? called(scope, "or", args.slice(1).join(",")) : "");
      const open = loneHole(first);
      return open === undefined ? first || rest() : shell.run.withDefault(open, rest());
    }
    case "value":
      return shell.variables.get(argument(0))?.text ?? shell.run.open(argument(0));
    case "call":
      return withVariables(
        scope,
        args.map((_, at) => [String(at), argument(at)]),
        shell.variables.get(argument(0))?.text ?? UNKNOWN,
      );
    case "foreach":
      return wordsOf(argument(1))
        .map((word) => withVariables(scope, [[argument(0), word]], args.slice(2).join(",")))
        .join(" ");
    default: {
      const all = args.map((one) => expand(scope, one));
      if (name.startsWith("filter"))
        for (const at of [0, 1]) shell.run.hint(all[at]?.trim() ?? "", wordsOf(all[1 - at] ?? ""));
      return all.every(isCertain) ? onKnownText(name, all, shell) : UNKNOWN;
    }
  }
}

export function expand(scope: MakeScope, text: string): string {
  let [result, at] = ["", 0];
  for (let next = text.indexOf("$"); next >= 0; next = text.indexOf("$", at)) {
    const opener = text.charAt(next + 1);
    const closer = opener === "(" ? ")" : opener === "{" ? "}" : undefined;
    const inner = closer ? (splitOutside(text.slice(next + 2), closer, 2)[0] ?? "") : opener;
    const [, name, args] = /^([a-z-]+)\s+(.*)$/s.exec(inner) ?? [];
    const value = (): string => (name ? called(scope, name, args ?? "") : variableText(scope, expand(scope, inner)));
    result = bounded(result + text.slice(at, next) + (opener === "$" ? "$" : (scope.shell.run.step(value) ?? UNKNOWN)));
    at = next + 2 + (closer ? inner.length + 1 : 0);
  }
  return result + text.slice(at);
}
