import fs from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { CommandError, errorCode, systemCause } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { isConfiguration } from "../../repository/file-names.ts";
import { foldersUpFrom } from "../../repository/folders.ts";
import { ENGINE_FILE, pathInError, type Survey } from "./survey.ts";

/** State, and what an earlier `init` left, stay behind. */
const LEFT_BEHIND = /^(\.git|\.terraform|\.terragrunt-cache|terraform\.tfstate\.d)$|\.tfstate(\.[\d.]*backup)?$/;
const VERSION_PINS = [".terraform-version", ".opentofu-version", ".tool-versions"];

function copyFile(from: string, to: string): void {
  fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  fs.chmodSync(to, fs.statSync(to).mode | 0o600);
}

/** For what the engine can only read. Windows lets anyone link a folder, but not a file. */
function link(from: string, to: string): void {
  const isFolder = fs.statSync(from).isDirectory();
  try {
    fs.symlinkSync(from, to, isFolder ? "junction" : "file");
  } catch (error) {
    if (isFolder || errorCode(error) !== "EPERM") throw error;
    copyFile(from, to);
  }
}

/** How many folders above the root the relative paths in its files may reach. */
function levelsReached({ root, needed }: Survey): number {
  let most = 0;
  for (const folder of needed) {
    const depth = folder === "." ? 0 : folder.split(sep).length;
    for (const name of fs.readdirSync(join(root, folder)).filter((one) => ENGINE_FILE.test(one))) {
      const path = join(root, folder, name);
      if (!fs.statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
      for (const [climb] of fs.readFileSync(path, "utf8").matchAll(/(?<!\.)(?:\.\.(?:[/\\]+|"))+/g)) {
        most = Math.max(most, climb.split("..").length - 1 - depth);
      }
    }
  }
  return most;
}

function copyFolder({ root, needed }: Survey, folder: string, target: string): void {
  fs.mkdirSync(target, { recursive: true });
  for (const name of fs.readdirSync(join(root, folder)).filter((one) => !LEFT_BEHIND.test(one))) {
    const [from, to] = [join(root, folder, name), join(target, name)];
    // A dead link matters only where the engine would trip over it.
    const found = fs.statSync(from, { throwIfNoEntry: isConfiguration(name) });
    // Links to files are followed, so that nothing is written through one, such as a shared lock file.
    if (found?.isFile() && (ENGINE_FILE.test(name) || found.size <= LIMITS.fileBytes)) copyFile(from, to);
    else if (found?.isFile() || (found?.isDirectory() && !needed.has(join(folder, name)))) link(from, to);
  }
}

function linkNeighbours(original: string, copy: string): void {
  const parent = dirname(original);
  for (const name of fs.readdirSync(parent)) {
    if (name === basename(original) || LEFT_BEHIND.test(name)) continue;
    try {
      link(join(parent, name), join(dirname(copy), name));
    } catch {
      // If it is needed after all, the engine names it.
    }
  }
}

/** Copies the folder into `scratch`, among links to its neighbours so that ../ leads where it did. Returns the copy. */
export function makeCopy(survey: Survey, scratch: string): string {
  try {
    const line = foldersUpFrom(survey.root);
    const levels = Math.min(levelsReached(survey), line.length - 1);
    const top = line[levels] ?? survey.root;
    const inCopy = (path: string): string => join(scratch, "copy", basename(top), relative(top, path));
    for (const folder of survey.needed) copyFolder(survey, folder, inCopy(join(survey.root, folder)));
    for (const original of line.slice(0, levels)) linkNeighbours(original, inCopy(original));
    for (const name of VERSION_PINS) {
      const nearest = line.map((folder) => join(folder, name)).find((path) => fs.existsSync(path));
      if (nearest) copyFile(nearest, join(scratch, name));
    }
    return inCopy(survey.root);
  } catch (error) {
    throw new CommandError(
      `Cannot copy ${pathInError(error, survey.root)} to a temporary folder: ${systemCause(error)}.`,
    );
  }
}
