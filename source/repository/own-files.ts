// A team's files may come with a stranger's pull request, so none is read from outside the repository.

import { lstatSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { DataValue } from "../base/data-file.ts";
import { InputError } from "../base/errors.ts";
import { decodeText } from "../base/files/encoding.ts";
import { type Files, isWithinFolder, realPath, shownPath } from "../base/files/paths.ts";
import { readInput } from "../base/files/read-input.ts";
import { gitRootOf } from "./folders.ts";

const MOST_FILES = 2000;

export function isInRepository(folder: string, path: string): boolean {
  return isWithinFolder(gitRootOf(folder) ?? folder, realPath(path));
}

export function pathInRepository(folder: string, written: DataValue, path: string = written.text()): string {
  const full = resolve(folder, path);
  return isInRepository(folder, full)
    ? realPath(full)
    : written.fail(`${path} is outside the repository. Name a folder in it.`);
}

export function readText(path: string): string {
  return decodeText(readInput(shownPath(path)));
}

export function readSettingsText(path: string): string {
  if (isInRepository(dirname(path), path)) return readText(path);
  throw new InputError(`${shownPath(path)} is a link to a file outside the repository. Put a plain file in its place.`);
}

/** All the files under a folder but the hidden ones, by their paths within it. */
export function filesUnder(folder: string): Files {
  const files: Record<string, string> = {};
  const pending = [""];
  for (const under of pending) {
    for (const name of readdirSync(join(folder, under)).filter((one) => !one.startsWith("."))) {
      const path = join(folder, under, name);
      const entry = lstatSync(path);
      if (entry.isDirectory()) pending.push(`${under}${name}/`);
      else if (entry.isFile()) files[under + name] = readText(path);
      else throw new InputError(`${shownPath(path)} is a link or a device. Put a plain file in its place.`);
    }
    if (pending.length + Object.keys(files).length > MOST_FILES)
      throw new InputError(`${shownPath(folder)} holds more than ${MOST_FILES} files. Name the pack's own folder.`);
  }
  return files;
}
