import fs from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../errors.ts";
import { decodeExactly, encodeExactly } from "../files/encoding.ts";
import { giveToOwnerOf, makeFolders, makeLike } from "../files/owners.ts";
import { readWithin, staysInside } from "../files/paths.ts";
import { isObject } from "../json.ts";
import type { Change } from "./change-set.ts";

/** Holds the lock, the staged files and the journal. It exists only during a write. */
export const WORK_FOLDER = ".tf-wizard-write";
const JOURNAL = `${WORK_FOLDER}/journal.json`;

interface Journal {
  readonly format: 1;
  readonly files: readonly { readonly path: string; readonly after: string | null }[];
  /** Folders that the write creates, outermost first. */
  readonly folders: readonly string[];
}

export function stagedFile(root: string, side: "old" | "new", index: number): string {
  return join(root, WORK_FOLDER, `${side}-${index}`);
}

export function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

/** Writes both sides of every change beside the journal, so that what follows needs only renames and no space. */
export function stageChanges(root: string, changes: readonly Change[]): void {
  changes.forEach(({ path, before, after, renamedFrom }, index) => {
    const model = before === undefined ? renamedFrom : path;
    const folder = parentsOf(path).findLast((parent) => fs.existsSync(join(root, parent))) ?? ".";
    if (before !== undefined) fs.accessSync(join(root, path), fs.constants.W_OK);
    for (const [side, text] of [
      ["old", before],
      ["new", after],
    ] as const) {
      if (text === undefined) continue;
      fs.writeFileSync(stagedFile(root, side, index), encodeExactly(text), { flag: "wx" });
      if (model === undefined) giveToOwnerOf(stagedFile(root, side, index), join(root, folder));
      else makeLike(stagedFile(root, side, index), join(root, model));
    }
  });
  const parents = new Set(changes.flatMap(({ path }) => parentsOf(path)));
  const journal: Journal = {
    format: 1,
    files: changes.map(({ path, after }) => ({ path, after: after ?? null })),
    folders: [...parents].filter((folder) => !fs.existsSync(join(root, folder))),
  };
  fs.writeFileSync(join(root, `${JOURNAL}.part`), JSON.stringify(journal), { flag: "wx" });
  fs.renameSync(join(root, `${JOURNAL}.part`), join(root, JOURNAL));
}

/** From here on the write counts as done. */
export function commitWrite(root: string): void {
  fs.unlinkSync(join(root, JOURNAL));
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // It holds something of the person's, or is gone already.
  }
}

function readJournal(root: string): Journal | undefined {
  const text = readWithin(root, JOURNAL);
  if (text === undefined) return undefined;
  try {
    const journal = JSON.parse(text) as Journal;
    const paths = [...journal.files.map((file) => file.path), ...journal.folders];
    if (isObject(journal) && journal.format === 1 && paths.every(staysInside)) return journal;
  } catch {
    // Reported below, with every other journal that cannot be trusted.
  }
  throw new InputError(
    `${join(root, JOURNAL)} is damaged, so an unfinished write cannot be undone. Check the folder, then remove ${WORK_FOLDER}.`,
  );
}

/** Undoes a write that has no commit, and says whether there was one. A file edited since then stays as it is. */
export function undoWrite(root: string): boolean {
  const journal = readJournal(root);
  if (!journal) return false;
  journal.files.forEach(({ path, after }, index) => {
    const written = after === null ? undefined : decodeExactly(encodeExactly(after));
    if (fs.existsSync(stagedFile(root, "new", index)) || readWithin(root, path) !== written) return;
    const old = stagedFile(root, "old", index);
    if (fs.existsSync(old)) {
      makeFolders(dirname(join(root, path)));
      fs.renameSync(old, join(root, path));
    } else fs.rmSync(join(root, path), { force: true });
  });
  for (const folder of journal.folders.toReversed()) removeIfEmpty(join(root, folder));
  commitWrite(root);
  return true;
}

export function hasJournal(root: string): boolean {
  return fs.existsSync(join(root, JOURNAL));
}
