// Shell words with their variables filled in, and the tests that compare them.

import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from "unbash";
import { pathFrom } from "./files.ts";
import { hasHole, isCertain, loneHole, SPLIT, UNKNOWN, unmarked } from "./holes.ts";
import { bounded, type Shell } from "./run.ts";

/** What `$(…)` prints. */
export type Capture = (script: ParsedScript) => string;

function variableText(shell: Shell, name: string): string {
  if (/^\d+$/.test(name)) return shell.args[Number(name)] ?? "";
  if (name === "@" || name === "*") return shell.args.slice(1).join(SPLIT);
  if (name === "BASH_SOURCE") return shell.args[0] ?? UNKNOWN;
  if (name === "PWD") return shell.folder;
  if (/^(GITHUB_WORKSPACE|CI_PROJECT_DIR|CODEBUILD_SRC_DIR)$/.test(name)) return shell.run.files.top;
  return shell.variables.get(name)?.text ?? (/^\w+$/.test(name) ? shell.run.open(name) : UNKNOWN);
}

/** A shell pattern such as `prod*`. Undefined for one that is not understood. */
export function globOf(pattern: string): RegExp | undefined {
  if (/[[(]|(\*.*){4}/.test(pattern) || !isCertain(pattern)) return undefined;
  return new RegExp(
    `^${pattern
      .replace(/[^\w*?]/g, "\\$&")
      .replaceAll("?", ".")
      .replaceAll("*", ".*")}$`,
    "s",
  );
}

function parameterText(shell: Shell, part: ParameterExpansionPart, capture: Capture): string {
  const { parameter, operation, prefix, index } = part;
  if (prefix || (index && !/^[@*]$/.test(index.text) && parameter !== "BASH_SOURCE")) return UNKNOWN;
  const text = variableText(shell, parameter);
  if (!operation) return text;
  if (operation.type === "CaseModification" && !hasHole(text) && operation.operator.length === 2)
    return operation.operator === "^^" ? text.toUpperCase() : text.toLowerCase();
  if (operation.type === "Remove" && operation.operator === "%" && operation.operand.text === "/*")
    return text.replace(/\/[^/]*$/, "");
  if (operation.type !== "Default") return UNKNOWN;
  const [operand, open] = [textOfWord(shell, operation.operand, capture), loneHole(text)];
  if (operation.operator.endsWith("?")) {
    shell.run.isGuarded ||= text === "" || open !== undefined;
    return text;
  }
  if (operation.operator.endsWith("+")) return open === undefined ? text && operand : UNKNOWN;
  return open === undefined ? text || operand : shell.run.withDefault(open, operand);
}

function partText(shell: Shell, part: WordPart, splits: boolean, capture: Capture): string {
  const result = (text: string): string => (splits ? text.replace(/\s+/g, SPLIT) : text);
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value;
    case "Glob":
      return part.text;
    case "DoubleQuoted":
      return part.parts.map((inner) => partText(shell, inner, false, capture)).join("");
    case "SimpleExpansion":
      return result(variableText(shell, part.text.slice(1)));
    case "ParameterExpansion":
      return result(parameterText(shell, part, capture));
    case "CommandExpansion":
      return part.script ? result(capture(part.script)) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

export function textOfWord(shell: Shell, word: Word, capture: Capture, splits: boolean = false): string {
  return bounded(word.parts?.map((part) => partText(shell, part, splits, capture)).join("") ?? word.value);
}

/** The arguments that one word becomes. */
export function fieldsOf(shell: Shell, word: Word, capture: Capture): string[] {
  const text = textOfWord(shell, word, capture, true);
  return text === "" && /["']/.test(word.text) ? [""] : text.split(SPLIT).filter(Boolean);
}

/** Undefined when it rests on a hole or on a default. */
export function areEqual(shell: Shell, left: string, right: string): boolean | undefined {
  // One name that is singled out says nothing of the others, so a comparison is a hint only for the verb.
  if (right === "plan") shell.run.hint(left, [right]);
  return isCertain(left + right) ? left === right : undefined;
}

/** The words between `[` and `]`. Undefined when it is not known. */
export function testHolds(shell: Shell, words: readonly string[]): boolean | undefined {
  const [first = "", second = "", third = ""] = words;
  const not = (holds: boolean | undefined): boolean | undefined => (holds === undefined ? undefined : !holds);
  if (first === "!") return not(testHolds(shell, words.slice(1)));
  if (words.length === 3 && /^(==?|!=)$/.test(second) && !third.includes("*"))
    return second === "!=" ? not(areEqual(shell, first, third)) : areEqual(shell, first, third);
  if (words.length === 3 && second === "==") return isCertain(first) ? globOf(third)?.test(first) : undefined;
  if (words.length === 1) return testHolds(shell, ["-n", first]);
  if (words.length !== 2) return undefined;
  if (first === "-z") return not(testHolds(shell, ["-n", second]));
  if (first === "-n") return hasHole(second) || (second !== "" && unmarked(second) === "") ? undefined : second !== "";
  const { files } = shell.run;
  const path = pathFrom(shell.folder, second);
  if (!/^-[fed]$/.test(first) || !files.holds(path)) return undefined;
  if (first === "-d" ? files.isFolder(path) : files.isFile(path)) return true;
  // Any other file may be made by the script, or be one that each person keeps for themselves.
  return /\.(tfvars|tfbackend)(\.json)?$/.test(path) && files.hasCode(shell.folder) ? false : undefined;
}
