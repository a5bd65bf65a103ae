import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { scenarios } from "../../source/commands/scenarios.ts";
import { previewOf } from "../../source/features/preview/preview.ts";
import { tempFolder, writeTree } from "./folders.ts";

export function git(folder, ...args) {
  const who = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  return execFileSync("git", [...who, ...args], { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
}

export function commitAll(folder) {
  git(folder, "add", "-A");
  git(folder, "commit", "-qm", "A step");
  return folder;
}

/** A repository with one commit on `main`. `edits` are then written, and undefined deletes a file. */
export function committed({ ".git/HEAD": _, ...files }, edits = {}) {
  const folder = tempFolder(files);
  git(folder, "init", "-q", "-b", "main");
  return edited(commitAll(folder), edits);
}

export function edited(folder, edits) {
  for (const [path, text] of Object.entries(edits)) {
    if (text === undefined) rmSync(join(folder, path), { recursive: true });
    else writeTree(folder, { [path]: text });
  }
  return folder;
}

/** Each file holds its edits as «old»«new». */
export function withEdits(files) {
  const side = (group) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/«([^»]*)»«([^»]*)»/g, group)]));
  const { ".git/HEAD": _, ...now } = side("$2");
  return committed(side("$1"), now);
}

export const previewIn = (folder, base = undefined) => previewOf(folder, base, { scenarios });
