import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { CommandError, ConflictError, ENDING_SIGNALS, ExpectedError, Interrupted, systemCause } from "../errors.ts";
import { makeFolders, makeLike } from "../files/owners.ts";
import { readWithin } from "../files/paths.ts";
import type { Change, ChangeSet } from "./change-set.ts";
import {
  commitWrite,
  hasJournal,
  parentsOf,
  removeIfEmpty,
  stageChanges,
  stagedFile,
  undoWrite,
  WORK_FOLDER,
} from "./journal.ts";
import { acquireLock } from "./lock.ts";

function missingFolders(root: string): string[] {
  const missing: string[] = [];
  for (let folder = resolve(root); !fs.existsSync(folder) && folder !== dirname(folder); folder = dirname(folder))
    missing.push(folder);
  return missing;
}

function clear(work: string, ownerFile: string): void {
  for (const name of fs.readdirSync(work)) {
    if (name !== basename(ownerFile) && !name.startsWith("owner-"))
      fs.rmSync(join(work, name), { force: true, recursive: true });
  }
}

function release(work: string, ownerFile: string | undefined): void {
  try {
    if (ownerFile) clear(work, ownerFile);
    // Ours goes last: until then it keeps other runs out.
    const owners = fs.readdirSync(work).map((name) => join(work, name));
    for (const file of owners)
      if (file !== ownerFile && (ownerFile || fs.statSync(file).size === 0)) fs.rmSync(file, { force: true });
    if (ownerFile) fs.rmSync(ownerFile, { force: true });
    removeIfEmpty(work);
  } catch {
    // The outcome stands, and the next run clears what is left.
  }
}

/** Runs `job` as the only writer in `root`, after undoing what a killed run left. */
async function exclusively<T>(root: string, job: (recovered: boolean) => Promise<T>): Promise<T> {
  const work = join(root, WORK_FOLDER);
  readWithin(root, `${WORK_FOLDER}/owner-0`);
  let ownerFile: string | undefined;
  try {
    ownerFile = await acquireLock(work);
    const recovered = undoWrite(root);
    clear(work, ownerFile);
    return await job(recovered);
  } finally {
    if (!hasJournal(root)) release(work, ownerFile);
  }
}

/** Undoes a write that was killed halfway, and says whether there was one. Call it before reading the folder. */
export async function recoverFolder(root: string): Promise<boolean> {
  if (!fs.existsSync(join(root, WORK_FOLDER))) return false;
  try {
    return await exclusively(root, async (recovered) => recovered);
  } catch (error) {
    throw error instanceof ExpectedError
      ? error
      : new CommandError(`Cannot undo an unfinished write in ${root}: ${systemCause(error)}.`);
  }
}

function refuseStale(root: string, path: string | undefined): void {
  if (path === undefined) return;
  throw new ConflictError(
    `${join(root, path)} changed while this run was working, so nothing was written. Run the command again.`,
  );
}

/** A folder that is renamed along with its files keeps its mode and owner too. */
function makeParents(root: string, { path, renamedFrom = "" }: Change): void {
  const models = parentsOf(renamedFrom);
  for (const [depth, parent] of parentsOf(path).entries()) {
    if (fs.existsSync(join(root, parent))) continue;
    makeFolders(join(root, parent));
    const model = models[depth];
    if (model !== undefined) makeLike(join(root, parent), join(root, model));
  }
}

async function swapIn({ root, changes, findStale }: ChangeSet, interrupted: () => boolean): Promise<void> {
  const isStale = ({ path, before }: Change): boolean => readWithin(root, path) !== before;
  refuseStale(root, changes.find(isStale)?.path ?? findStale?.());
  try {
    stageChanges(root, changes);
    for (const [index, change] of changes.entries()) {
      const { path, after } = change;
      // An editor does not take the lock, and a run in a folder above or below this one takes another.
      if (isStale(change)) refuseStale(root, path);
      if (after === undefined) fs.unlinkSync(join(root, path));
      else {
        makeParents(root, change);
        fs.renameSync(stagedFile(root, "new", index), join(root, path));
      }
      // A signal is only heard between turns of the event loop.
      await nextTurn();
      if (interrupted()) throw new Interrupted("Interrupted. Nothing was written.");
    }
    commitWrite(root);
  } catch (error) {
    undoWrite(root);
    throw error;
  }
  const emptied = changes
    .filter(({ after }) => after === undefined)
    .flatMap(({ path }) => parentsOf(path).toReversed());
  for (const folder of emptied) removeIfEmpty(join(root, folder));
}

/** Makes every change or none. */
export async function writeChanges(changeSet: ChangeSet): Promise<void> {
  const { root } = changeSet;
  if (changeSet.changes.length === 0) return;
  const created = missingFolders(root);
  let interrupted = false;
  const onSignal = (): void => {
    interrupted = true;
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, onSignal);
  try {
    await exclusively(root, () => swapIn(changeSet, () => interrupted));
  } catch (error) {
    for (const folder of created) removeIfEmpty(folder);
    if (error instanceof ExpectedError) throw error;
    const outcome = hasJournal(root) ? "The next run there will undo what was written." : "Nothing was changed.";
    throw new CommandError(`Cannot write in ${root}: ${systemCause(error)}. ${outcome}`);
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
  }
}
