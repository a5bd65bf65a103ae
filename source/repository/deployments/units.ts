// What a Terragrunt unit says about its deployment.

import { join, resolve } from "node:path";
import { isWithinFolder, relativeWithSlashes } from "../../base/files/paths.ts";
import { isPlainText } from "../../hcl/safe-values.ts";
import { argumentOf, blocksOf, plainText } from "../../hcl/syntax/tree.ts";
import { isConfiguration } from "../file-names.ts";
import type { Repository } from "../repository.ts";
import type { Unit } from "../terragrunt/unit.ts";
import { isExact } from "../values/marks.ts";
import { textOf } from "../values/value.ts";

const NAMES = ["environment", "env", "environment_name", "env_name", "stage"];

/** From its inputs, or from the locals of a file that it reads, such as `env.hcl`. */
export function environmentOfUnit(unit: Unit): string | undefined {
  const names = unit.inputNames();
  const inputs = NAMES.filter((name) => names.includes(name)).map((name) => unit.input(name)?.value());
  const given = inputs.map((value) => value && isExact(value) && textOf(value)).find(Boolean) || undefined;
  const inLocals = (): string | undefined =>
    unit.files
      .flatMap((file) => (file.path.endsWith(".hcl") ? blocksOf(file.parse(), "locals") : []))
      .flatMap((block) => NAMES.map((name) => plainText(argumentOf(block, name)?.value)))
      .find(Boolean);
  const name = given ?? inLocals();
  return name !== undefined && isPlainText(name) ? name : undefined;
}

/** The module in this repository that has the path of a unit's remote `source`. The unit runs another copy of it. */
function namesakeOf({ source, moduleFolder }: Unit, top: string, { list }: Repository): string | undefined {
  const path = moduleFolder === undefined ? /[^:/]\/\/([^?]+)/.exec(source?.text ?? "")?.[1] : undefined;
  const folder = path && join(top, path).replace(/[/\\]$/, "");
  return folder && isWithinFolder(top, folder) && list(folder).files.some(isConfiguration) ? folder : undefined;
}

/** The folders whose code it runs or may run. A `source` that is not known may still choose among written paths. */
export function codeOfUnit(unit: Unit, top: string, repository: Repository): string[] {
  const { source, folder, moduleFolder } = unit;
  if (moduleFolder !== undefined) return [moduleFolder];
  const written = source && source.text === undefined ? source.place.file.slice(source.place) : "";
  const choices = [...written.matchAll(/"(\.\.?\/[^"$]*)"/g)].map(([, path = ""]) => resolve(folder, path));
  return [namesakeOf(unit, top, repository) ?? [], choices].flat();
}

export function notesOnUnit(unit: Unit, top: string, repository: Repository): string[] {
  const namesake = namesakeOf(unit, top, repository);
  if (!namesake) return [];
  const path = relativeWithSlashes(top, namesake);
  const ref = /[?&]ref=([\w./-]+)/.exec(unit.source?.text ?? "")?.[1];
  return [`It downloads ${path}${ref ? ` at ${ref}` : ""}. A change to ${path} in this folder does not reach it.`];
}
