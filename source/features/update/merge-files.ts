import { readWithin } from "../../base/files/paths.ts";
import { error, note, type Problem, warning } from "../../base/problem.ts";
import type { Change } from "../../base/write/change-set.ts";
import { formatHcl } from "../../hcl/format.ts";
import { renameInFile, renameInProse } from "../../hcl/rename.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import type { RunRecord } from "../../repository/record.ts";
import { languageOf } from "../../ui/highlight.ts";
import { isOptional, isRootHcl, withMovedPaths } from "../new/fitted-paths.ts";
import type { Run } from "../new/run.ts";
import { type Conflict, isUntouched, type Merge, mergeText, withoutConflicts } from "./merge.ts";
import type { Update } from "./plan.ts";
import { withoutBlocks, withRelocated } from "./relocated.ts";
import { renamedBy } from "./state-effects.ts";

export interface FileMerge extends Omit<Change, "after"> {
  readonly merge: Merge;
}

export interface MergedFiles {
  readonly merges: readonly FileMerge[];
  readonly removals: readonly Change[];
  readonly problems: readonly Problem[];
  /** Optional files in whose place the person has one of their own. */
  readonly theirs: readonly string[];
}

export function isHclFile(path: string): boolean {
  return languageOf(path) === "hcl";
}

function wholeFileConflict(onDisk: string | undefined, generated: string): Merge {
  const lines = (text: string | undefined): string[] => (text ? text.trimEnd().split(/\r?\n/) : []);
  const conflict: Conflict = { line: 1, yours: lines(onDisk), generated: lines(generated) };
  return { conflicts: [conflict], text: (choose) => (choose(conflict) === "yours" ? "" : generated) || (onDisk ?? "") };
}

/** Carries a new run name into old paths and text first, so that a merge sees the edits and nothing else. */
export function renaming(
  record: RunRecord,
  run: Run,
): { readonly newPath: (path: string) => string; readonly rename: (path: string, text: string) => string } {
  const [oldName, renames] = [String(record.answers.name), renamedBy(record, run)];
  const newPath = (path: string): string =>
    record.placement && Object.hasOwn(record.files, path) && path.startsWith(oldName)
      ? run.name + path.slice(oldName.length)
      : path;
  const moved = new Map(Object.keys(record.files).map((one) => [one, newPath(one)]));
  const rename = (path: string, text: string): string => {
    if (renames.size === 0 || !isRootHcl(path)) return text;
    const renamed = withMovedPaths(
      renameInFile(text, renames, (prose) => renameInProse(prose, renames)),
      moved,
    );
    return formatHcl(text, "keep") === text ? formatHcl(renamed, "keep") : renamed;
  };
  return { newPath, rename };
}

export function mergeFiles({ setup: { folder }, record, relocated }: Update, run: Run): MergedFiles {
  const files = run.output?.files ?? {};
  const generated = new Map(Object.entries(files));
  const merges = new Map<string, FileMerge>();
  const [removals, problems, theirs] = [[] as Change[], [] as Problem[], [] as string[]];
  const add = (one: FileMerge): unknown => merges.set(one.path, one);
  const { newPath, rename } = renaming(record, run);

  for (const [oldPath, whole] of Object.entries(record.files)) {
    const path = newPath(oldPath);
    const left = relocated.flatMap(({ from, base }) => (from === oldPath ? base : []));
    const base = withoutBlocks(whole, left);
    const renamedLeft = left.map((block) => rename(path, block));
    const wanted = generated.has(path) ? withoutBlocks(generated.get(path) ?? "", renamedLeft) : undefined;
    const onDisk = readWithin(folder.root, oldPath);
    generated.delete(path);
    if (wanted === undefined) {
      if (onDisk !== undefined && isUntouched(base.trimEnd(), onDisk.trimEnd(), isHclFile(path)))
        removals.push({ path: oldPath, before: onDisk, after: undefined });
      else if (onDisk !== undefined)
        problems.push(
          warning(
            `${oldPath} is no longer needed, but you edited it, so it stays. Delete it when you have what you need from it.`,
          ),
        );
    } else if (onDisk === undefined) {
      const isEmptied = (text: string): boolean => left.length > 0 && treeOf(text).blocks.length === 0;
      if (wanted === base || isEmptied(wanted)) continue;
      const merge = isEmptied(base) ? withoutConflicts(wanted) : wholeFileConflict(undefined, wanted);
      if (isOptional(path)) problems.push(note(`${oldPath} was deleted, and is not written again.`));
      else add({ path, before: readWithin(folder.root, path), merge });
    } else {
      const before = path === oldPath ? onDisk : readWithin(folder.root, path);
      if (path !== oldPath) removals.push({ path: oldPath, before: onDisk, after: undefined });
      if (path !== oldPath && before !== undefined)
        problems.push(error(`${path} is in the way of the new name. Move it, or choose another name.`));
      const merge = mergeText(rename(path, base), rename(path, onDisk), wanted, isHclFile(path));
      // A newer release may word a README differently, and that must not stop an update.
      const keepsProse = path.endsWith(".md") && merge.conflicts.length > 0;
      if (keepsProse)
        problems.push(note(`You edited lines of ${oldPath} that would now be different. Yours are kept.`));
      const settled = keepsProse ? withoutConflicts(merge.text(() => "yours")) : merge;
      add({ path, before, renamedFrom: oldPath, merge: settled });
    }
  }

  for (const [path, wanted] of generated) {
    const before = readWithin(folder.root, path);
    const free = before === undefined || isUntouched(wanted, before, isHclFile(path));
    const merge = free ? withoutConflicts(before ?? wanted) : wholeFileConflict(before, wanted);
    if (!free && isOptional(path)) theirs.push(path);
    else add({ path, before, merge });
  }

  for (const block of relocated) {
    const [home, path] = [newPath(block.from), newPath(block.to)];
    const onDisk = readWithin(folder.root, block.to) ?? "";
    const outer = merges.get(path) ?? {
      path: block.to,
      before: onDisk,
      merge: withoutConflicts(onDisk),
    };
    const merge = withRelocated(outer.merge, onDisk, block, files[home] ?? "", (text) => rename(home, text));
    add({ ...outer, merge });
  }
  return { merges: [...merges.values()], removals, problems, theirs };
}
