// What the files of a run declare.

import { posix } from "node:path";
import type { Files } from "../../base/files/paths.ts";
import { addressOf, type Declared, declaredIn } from "../../hcl/addresses.ts";
import { textAt } from "../../hcl/edits.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { blocksOf, type Expression, expressionOf } from "../../hcl/syntax/tree.ts";

interface GeneratedBlock extends Declared {
  readonly folder: string;
  readonly source: string;
}

export function generatedBlocks(files: Files): GeneratedBlock[] {
  return Object.entries(files).flatMap(([path, text]) =>
    path.endsWith(".tf")
      ? declaredIn(treeOf(text)).map((one) => ({ ...one, folder: posix.dirname(path), source: text }))
      : [],
  );
}

function isInChildModule(path: string): boolean {
  return /(^|\/)modules\//.test(path);
}

/** The folders that have Terraform, from the run's own. */
export function terraformFoldersOf(files: Files): string[] {
  return [...new Set(Object.keys(files).flatMap((path) => (path.endsWith(".tf") ? posix.dirname(path) : [])))];
}

/** Those that are root modules. */
export function stacksOf(files: Files): string[] {
  return terraformFoldersOf(files).filter((folder) => !isInChildModule(`${folder}/`));
}

export interface GeneratedVariable {
  readonly path: string;
  readonly address: string;
  readonly value: Expression | undefined;
  /** The text of its default. */
  readonly text: string;
}

/** Those of the run's root modules. */
export function generatedVariables(files: Files): GeneratedVariable[] {
  return Object.entries(files).flatMap(([path, source]) =>
    path.endsWith(".tf") && !isInChildModule(path)
      ? blocksOf(treeOf(source), "variable").map((block) => {
          const value = expressionOf(block, "default");
          return { path, address: addressOf(block), value, text: textAt(source, value) };
        })
      : [],
  );
}
