// A module or a file may be missing with no fault in the code: something else brings it before Terraform runs.

import { existsSync, lstatSync, readFileSync, readlinkSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isWithinFolder, realPath, relativeWithSlashes } from "../base/files/paths.ts";
import { isConfiguration } from "./file-names.ts";
import { foldersUpFrom, gitRootOf, listFolder, outermostIgnored } from "./folders.ts";
import { type TrackedFile, trackedFilesIn } from "./git.ts";

const MOST_LINKS = 10;

/** Where a missing path leads, through any link whose target is missing too. */
function destinationOf(path: string, links: number = 0): string {
  const nearest = foldersUpFrom(path).find(existsSync) ?? path;
  const next = foldersUpFrom(path).find((one) => dirname(one) === nearest);
  if (
    !next ||
    links === MOST_LINKS ||
    !listFolder(nearest).files.includes(basename(next)) ||
    !lstatSync(next).isSymbolicLink()
  )
    return join(realPath(nearest), relative(nearest, path));
  return destinationOf(resolve(realPath(nearest), readlinkSync(next), relative(next, path)), links + 1);
}

/** `.gitmodules` tells also where there is no git, as in an unpacked archive. */
function isInEmptySubmodule(path: string): boolean {
  return foldersUpFrom(dirname(path)).some((folder) => {
    const file = join(folder, ".gitmodules");
    if (!existsSync(file) || !lstatSync(file).isFile()) return false;
    return Array.from(readFileSync(file, "utf8").matchAll(/^[ \t]*path[ \t]*=(.*)$/gm), ([, written = ""]) =>
      resolve(folder, written.trim().replaceAll('"', "")),
    ).some((submodule) => {
      const { files, folders } = listFolder(submodule);
      return isWithinFolder(submodule, path) && files.length + folders.length === 0;
    });
  });
}

/** The known reasons for a path to be missing. It asks git at most once for each repository. */
export class Absences {
  private readonly tracked = new Map<string, readonly TrackedFile[]>();

  private trackedUnder(root: string, path: string): TrackedFile[] {
    const all = this.tracked.get(root) ?? trackedFilesIn(root) ?? [];
    this.tracked.set(root, all);
    const name = relativeWithSlashes(root, path);
    return all.filter((file) => file.path === name || file.path.startsWith(`${name}/`));
  }

  /**
   * Why a path that the code in the folder `from` names may be missing, as the end of a sentence. Undefined if it
   * should be there.
   */
  excuseFor(missing: string, from: string, isFolder: boolean = false): string | undefined {
    const path = destinationOf(missing);
    if (/[/\\](\.terraform|node_modules)[/\\]/.test(path)) return "it is not installed yet";
    if (isInEmptySubmodule(path))
      return "it is in a git submodule that is not checked out. To get it, run `git submodule update --init`";
    const root = gitRootOf(from);
    if (!root) return undefined;
    if (!isWithinFolder(root, path)) return "it is outside this git repository, and is not on this machine";
    const tracked = this.trackedUnder(root, path);
    if (tracked.some(({ isLeftOut }) => isLeftOut)) return "this sparse checkout leaves it out";
    const holdsCode = (files: readonly TrackedFile[]): boolean =>
      files.some((one) => isConfiguration(basename(one.path)));
    if (isFolder ? holdsCode(tracked) : tracked.length > 0) return undefined;
    const ignored = (isFolder ? [join(path, "main.tf"), join(path, "main.tf.json")] : [path])
      .map((file) => outermostIgnored(root, file))
      .find(Boolean);
    // A pattern such as `env/` may match the team's own code by accident.
    return ignored && !isWithinFolder(ignored, from) && !holdsCode(this.trackedUnder(root, ignored))
      ? "git ignores it, so it may be generated or downloaded later"
      : undefined;
  }
}
