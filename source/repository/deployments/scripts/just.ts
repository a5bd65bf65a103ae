// Follows `just` through the recipes of a justfile.

import { commandWords } from "../../../base/text/command-words.ts";
import type { Place, SourceFile } from "../../source-file.ts";
import { pathFrom } from "./files.ts";
import { loneHole, UNKNOWN } from "./holes.ts";
import { assign, childShell, embedded, type Shell } from "./run.ts";
import { readShell } from "./shell.ts";

export const JUSTFILES: readonly string[] = ["justfile", "Justfile", ".justfile"];

export interface Recipe {
  readonly name: string;
  /** As they are written, such as `$env="dev"`. */
  readonly parameters: readonly string[];
  readonly needs: string;
  readonly attributes: string;
  readonly body: string;
  readonly start: number;
}

export function recipesIn({ text }: SourceFile): Recipe[] {
  const recipe = /^((?:\[.*\]\r?\n)*)@?([\w-]+)((?: [^:\n]*)?):(?!=)(.*)((?:\r?\n(?:[ \t].*)?(?=\r?\n|$))*)/gm;
  return [...text.matchAll(recipe)].map(
    ({ 1: attributes = "", 2: name = "", 3: parameters = "", 4: needs = "", 5: body = "", index }) => ({
      ...{ name, needs, attributes, body, start: index },
      parameters: parameters.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [],
    }),
  );
}

/** Texts and names that are joined by `+` or `/`. Any other expression is not known. */
function textOfCode(shell: Shell, home: string, code: string): string {
  const [, variable, fallback] =
    /^\s*env(?:_var(?:_or_default)?)?\(\s*["'](\w+)["'](?:\s*,(.*))?\)\s*$/.exec(code) ?? [];
  if (variable) return shell.run.withDefault(variable, fallback ? textOfCode(shell, home, fallback) : "");
  const pieces = (code.match(/"[^"]*"|'[^']*'|[\w-]+(?:\(\))?|\S/g) ?? []).map((token) => {
    if (/^["']./.test(token)) return token.slice(1, -1);
    if (/^justfile_dir(ectory)?\(\)$/.test(token)) return home;
    return token === "+" ? "" : token === "/" ? "/" : shell.variables.get(token)?.text;
  });
  return pieces.includes(undefined) ? UNKNOWN : pieces.join("");
}

function readRecipe(outer: Shell, file: SourceFile, home: string, [name, ...args]: readonly string[]): void {
  const recipe = recipesIn(file).find((one) => one.name === name);
  if (!recipe) return;
  const shell = { ...outer, variables: new Map(outer.variables) };
  const place = file.place({ start: recipe.start, end: recipe.start + 1 });
  const exportsAll = /^set export\b(?! *:= *false)/m.test(file.text);
  for (const [at, written] of recipe.parameters.entries()) {
    const [, many, exports, key = "", fallback] = /^([*+]?)(\$?)([\w-]*)(?:=(.*))?/.exec(written) ?? [];
    const given = many ? args.slice(at).join(" ") : args[at];
    const [open, otherwise] = [loneHole(given ?? ""), fallback && textOfCode(shell, home, fallback)];
    const text = open && otherwise ? shell.run.withDefault(open, otherwise) : (given ?? otherwise ?? UNKNOWN);
    assign(shell, key, text, place, exportsAll || Boolean(exports));
  }
  for (const need of recipe.needs.replace(/#.*/, "").match(/\([^)]*\)|[\w-]+/g) ?? []) {
    const [called = "", ...codes] = need.match(/"[^"]*"|'[^']*'|[\w-]+/g) ?? [];
    shell.run.step(() =>
      readRecipe(outer, file, home, [called, ...codes.map((code) => textOfCode(shell, home, code))]),
    );
  }
  const folder = /working-directory\W+([^"']+)/.exec(recipe.attributes)?.[1] ?? ".";
  const lines = /^\s*#!/.test(recipe.body) ? [recipe.body] : (recipe.body.match(/(?:.*\\\r?\n)*.+/g) ?? []);
  for (const line of lines) {
    const text = line
      .replace(/\{\{(.*?)\}\}/g, (_, code: string) => textOfCode(shell, home, code))
      .replace(/^\s*[@-]+/, "");
    const inner = { ...childShell(shell), folder: pathFrom(shell.folder, folder) };
    readShell(inner, embedded(file, line, text, recipe.start));
  }
}

export function readJust(outer: Shell, words: readonly string[], place: Place): void {
  const { files } = outer.run;
  let home = outer.folder;
  const nameIn = (folder: string): string | undefined =>
    JUSTFILES.find((one) => files.list(folder).files.includes(one));
  while (files.holds(home) && home !== files.top && !nameIn(home)) home = pathFrom(home, "..");
  const file = files.read(pathFrom(home, nameIn(home) ?? "justfile"));
  if (!file) return;
  const [moved = "."] = commandWords(/^set working-directory *:=(.*)/m.exec(file.text)?.[1] ?? "");
  const shell = { ...childShell(outer), folder: pathFrom(home, moved) };
  const exportsAll = /^set export\b(?! *:= *false)/m.test(file.text);
  const first = words.findIndex((word) => !word.includes("="));
  for (const { 1: exports, 2: name = "", 3: code = "", index } of file.text.matchAll(
    /^(export +)?([\w-]+) *:=(.*)/gm,
  )) {
    const given = words.slice(0, first).find((word) => word.startsWith(`${name}=`));
    const text = given?.slice(name.length + 1) ?? textOfCode(shell, home, code.replace(/\s#.*/, ""));
    assign(
      shell,
      name,
      text,
      given ? place : file.place({ start: index, end: index + 1 }),
      exportsAll || Boolean(exports),
    );
  }
  readRecipe(shell, file, home, words.slice(first));
}
