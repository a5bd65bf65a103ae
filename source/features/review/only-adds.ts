// Most of what `new` writes cannot touch what exists. That is seen from the text, with no prediction to load.

import { basename, dirname } from "node:path";
import type { Change } from "../../base/write/change-set.ts";
import { isConfiguration, isOverride, isValueFile } from "../../repository/file-names.ts";
import { type Module, moduleTree } from "../../repository/module.ts";

const BLOCK_START = /^([a-z]+)\b[^\n=]*\{/gm;
/** What nothing that exists can refer to yet, and what says nothing about other blocks. */
const SELF_CONTAINED = new Set(["resource", "data", "module", "variable", "locals", "output", "check", "terraform"]);
const FINDS_NEW_FILES = /\b(fileset|fileexists|source_dir|try\s*\(\s*\w*file)\b/;
/** As in a `depends_on`, or where all its outputs are one value. */
const WHOLE_MODULE = /\bmodule\.[\w-]+(?![\w-]|(\[[^\]]*\])?\.)/;

function isSelfContained({ path, before, after }: Change, folder: string, providers: ReadonlySet<string>): boolean {
  const name = basename(path);
  if (before !== undefined || after === undefined || isValueFile(name)) return false;
  if (!isConfiguration(name) || dirname(path) !== folder) return true;
  return [...after.matchAll(BLOCK_START)].every(([start, kind = ""]) => {
    if (isOverride(name)) return kind === "terraform";
    if (kind !== "provider") return SELF_CONTAINED.has(kind);
    return !providers.has(/"(.*?)"/.exec(start)?.[1] ?? "");
  });
}

/**
 * Whether the changes, by absolute path, only add files whose blocks nothing in `roots` can notice. `roots` are the
 * root modules that run `folder`.
 */
export function onlyAddsBlocks(changes: readonly Change[], folder: string, roots: readonly Module[]): boolean {
  const modules = roots.flatMap((root) => moduleTree(root));
  const providers = new Set(modules.flatMap(({ blocks }) => blocks.map(({ type }) => type.split("_")[0] ?? "")));
  const isCalled = roots.some((root) => root.folder !== folder);
  const notices = (text: string): boolean =>
    FINDS_NEW_FILES.test(text) || (isCalled && (WHOLE_MODULE.test(text) || /depends_on[^\]]*module\./.test(text)));
  return (
    changes.every((change) => isSelfContained(change, folder, providers)) &&
    !modules.some(({ files }) => files.some(({ source }) => notices(source.text)))
  );
}
