// A Terragrunt unit: the module that it runs, and the inputs that it gives.

import { join, resolve } from "node:path";
import { realPath } from "../base/files/paths.ts";
import { blocksOf, type Expression, expressionOf } from "../hcl/syntax/tree.ts";
import { isConfiguration } from "./file-names.ts";
import { gitRootOf } from "./folders.ts";
import { assembleModule, type Module } from "./module.ts";
import type { Repository } from "./repository.ts";
import type { SourceFile } from "./source-file.ts";

export interface Unit {
  readonly file: SourceFile;
  /** The file as a module, for its locals. */
  readonly own: Module;
  /** The folder of the module that it runs. */
  readonly source: string;
  readonly inputs: Expression | undefined;
  /** An included file may give what `inputs` lacks. */
  readonly includes: boolean;
}

function localSource(written: string, folder: string): string | undefined {
  const path = written
    .slice(1, -1)
    .replace(/^\$\{get_terragrunt_dir\(\)\}/, ".")
    .replace(/^\$\{get_(repo_root|path_to_repo_root)\(\)\}/, (call) => gitRootOf(folder) ?? call);
  return /^(\.\.?(\/|$)|\/)/.test(path) && !path.includes("${") ? realPath(resolve(folder, path)) : undefined;
}

/** What cannot be followed is listed as not analysed. */
export function unitAt(folder: string, { sources, list }: Repository): Unit | undefined {
  const file = sources.read(join(folder, "terragrunt.hcl"));
  if (!file) return undefined;
  const body = file.parse();
  const written = blocksOf(body, "terraform")
    .map((block) => expressionOf(block, "source"))
    .find(Boolean);
  const source = written ? localSource(file.slice(written), folder) : folder;
  if (!source || !list(source).files.some(isConfiguration))
    return sources.skip(
      file.path,
      "This Terragrunt unit does not name a local module in its own `source`, so its inputs were not followed.",
      "remote",
    );
  if (/<<-?\w+\r?\n|templatefile\(/.test(file.text))
    sources.skip(file.path, "The templates of this Terragrunt unit were not checked.", "note");
  const own = assembleModule(folder, [{ name: "terragrunt.hcl", source: file }]);
  return { file, own, source, inputs: expressionOf(body, "inputs"), includes: blocksOf(body, "include").length > 0 };
}
