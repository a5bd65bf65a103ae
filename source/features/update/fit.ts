import type { Files } from "../../base/files/paths.ts";
import { error, type Problem, warning } from "../../base/problem.ts";
import { listedAsCode } from "../../base/text/words.ts";
import { referencesInBody } from "../../hcl/addresses.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { argumentOf, type Body, blocksOf } from "../../hcl/syntax/tree.ts";
import { isConfiguration, isOverride } from "../../repository/file-names.ts";
import type { ModuleFile } from "../../repository/module.ts";
import type { RunRecord } from "../../repository/record.ts";
import { rootAddresses } from "../new/fit-into-module.ts";
import { isRootHcl } from "../new/fitted-paths.ts";
import type { OutputFolder } from "../new/output-folder.ts";

/** The blocks that a module can have only one of. */
function singletonsIn(name: string, { blocks }: Body): string[] {
  if (!isConfiguration(name) || isOverride(name)) return [];
  return blocks.flatMap((block) => {
    if (block.type === "provider") return argumentOf(block, "alias") ? [] : `provider "${block.labels[0]}"`;
    return blocksOf(block, "required_providers").map(({ type }) => type);
  });
}

function singletonProblems(folder: OutputFolder, before: RunRecord, after: Files): Problem[] {
  const of = (files: Files): string[] =>
    Object.entries(files).flatMap(([path, text]) => (isRootHcl(path) ? singletonsIn(path, treeOf(text)) : []));
  const [had, has] = [of(before.files), of(after)];
  const theirs = folder
    .othersOf(before)
    .flatMap(({ name, source }) => singletonsIn(name, source.parse()).map((block) => ({ name, block })));
  const twice = theirs.filter(({ block }) => has.includes(block) && !had.includes(block));
  const inUse = [...new Set(folder.hostOf(before).declarations.map(({ type }) => `provider "${type.split("_")[0]}"`))];
  const missed = inUse.filter((block) => had.includes(block) && !has.includes(block));
  return [
    ...twice.map(({ name, block }) =>
      error(`The new code has a \`${block}\` block, and so does ${name}. Remove it there first.`),
    ),
    ...missed.map((block) =>
      warning(`This update removes the \`${block}\` block, which other files here rely on. Add one of your own.`),
    ),
  ];
}

/** An import that is not applied yet would be lost, and what it stands for created a second time. */
function lostImports({ name, source }: ModuleFile, leaving: readonly string[]): Problem[] {
  const uses = blocksOf(source.parse(), "import").flatMap(referencesInBody);
  const dangling = leaving.filter((address) => uses.some((use) => use.address === address));
  const cause = `${name} refers to ${listedAsCode(dangling)}, which this update removes or renames.`;
  return dangling.length > 0 ? [error(`${cause} Apply its imports and delete them, then update again.`)] : [];
}

/** How the run's new declarations sit with the rest of the folder. */
export function fitProblems(folder: OutputFolder, before: RunRecord, after: Files): Problem[] {
  const [old, now] = [new Set(rootAddresses(before.files)), new Set(rootAddresses(after))];
  const taken = folder.hostOf(before).declarations.filter(({ address }) => now.has(address) && !old.has(address));
  const leaving = [...old].filter((address) => !now.has(address));
  return [
    ...taken.map(({ address, fileName }) =>
      error(`The new code declares \`${address}\`, and so does ${fileName}. Rename it there first.`),
    ),
    ...singletonProblems(folder, before, after),
    ...folder.othersOf(before).flatMap((file) => (leaving.length > 0 ? lostImports(file, leaving) : [])),
  ];
}
