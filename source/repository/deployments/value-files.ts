import type { ParsedFile } from "../../hcl/syntax/file.ts";
import { parseJsonFile } from "../../hcl/syntax/json.ts";
import type { Argument } from "../../hcl/syntax/tree.ts";
import { isValueFile } from "../file-names.ts";
import type { Module } from "../module.ts";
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
