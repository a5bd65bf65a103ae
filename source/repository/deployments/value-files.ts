import { relative } from "node:path";
import type { ParsedFile } from "../../hcl/syntax/file.ts";
import { parseJsonFile } from "../../hcl/syntax/json.ts";
import { type Argument, argumentOf } from "../../hcl/syntax/tree.ts";
import { isValueFile } from "../file-names.ts";
import type { Declaration, Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { SourceFile } from "../source-file.ts";

/** `-var-file` takes a file of any name, and reads every `.json` as values. */
export function parsedValues(file: SourceFile): ParsedFile {
  return file.isJson && !isValueFile(file.path) ? parseJsonFile(file.text, "values") : file.parse();
}

/** What a value file sets. */
export function argumentsIn(file: SourceFile | string | undefined): readonly Argument[] {
  return typeof file === "object" ? parsedValues(file).arguments : [];
}

/** The files in or under a module that `-var-file` could name, and that set one of its variables. */
export function valueFilesFor({ folder, declared }: Module, repository: Repository): string[] {
  const setsVariables = (path: string): boolean =>
    argumentsIn(repository.sources.read(path)).some(({ name }) => declared.has(`var.${name}`));
  return repository.valueFilesOf(folder).named.filter(setsVariables);
}

/** A file that is given together with an environment's own, or is never given to a plan. */
const NO_ENVIRONMENT =
  /(?<![a-z])(?:common|shared|globals?|defaults?|base|secrets?|backend|example|sample|template)(?![a-z])/i;

export function namesSetIn(path: string, { sources }: Repository): string[] {
  return argumentsIn(sources.open(path)).map(({ name }) => name);
}

/**
 * A required value may come from `-var`, `TF_VAR_` or a second file, so its absence alone is no fault. It is one when
 * another environment sets it in a file of the same kind: one that sets some of the same variables.
 */
export function environmentThatSets(
  variable: Declaration,
  own: string,
  all: readonly string[],
  root: Module,
  repository: Repository,
): string | undefined {
  const isEnvironment = (path: string): boolean => !NO_ENVIRONMENT.test(relative(root.folder, path));
  const setters = all.filter((path) => namesSetIn(path, repository).includes(variable.name));
  const isSecret = ["sensitive", "ephemeral"].some((flag) => argumentOf(variable.block, flag));
  const isShared = setters.some(
    (path) => !isEnvironment(path) && !/example|sample|template/i.test(relative(root.folder, path)),
  );
  if (isSecret || isShared || !isEnvironment(own)) return undefined;
  const names = namesSetIn(own, repository);
  const isAlike = (path: string): boolean =>
    names.length === 0 || namesSetIn(path, repository).some((name) => names.includes(name));
  return setters.filter(isEnvironment).find(isAlike);
}
