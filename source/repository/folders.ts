import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Ignore } from "ignore";
import { systemCause } from "../base/errors.ts";
import { isFolder, isWithinFolder, relativeWithSlashes } from "../base/files/paths.ts";
import { gitignore } from "../base/libraries.ts";
import { LIMITS } from "../base/limits.ts";
import { remembering } from "../base/remembering.ts";
import { WORK_FOLDER } from "../base/write/journal.ts";
import { isConfiguration, isTerragruntFile } from "./file-names.ts";
import { trackedFilesIn } from "./git.ts";

const NEVER_ENTERED = new Set([".git", ".terraform", ".terragrunt-cache", WORK_FOLDER, "node_modules"]);

/** The names in a folder, sorted. */
export interface Listing {
  readonly files: readonly string[];
  /** Without those that tools keep for themselves. */
  readonly folders: readonly string[];
  readonly linkedFolders: readonly string[];
  /** Why it cannot be read, as the end of a sentence. */
  readonly fault?: string;
}

export function listFolder(folder: string): Listing {
  const listing = { files: [] as string[], folders: [] as string[], linkedFolders: [] as string[] };
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const linked = entry.isSymbolicLink() && isFolder(join(folder, entry.name));
      if (!linked && !entry.isDirectory()) listing.files.push(entry.name);
      else if (!NEVER_ENTERED.has(entry.name)) listing[linked ? "linkedFolders" : "folders"].push(entry.name);
    }
    return listing;
  } catch (error) {
    return { ...listing, fault: systemCause(error) };
  }
}

/** The folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const found = [folder];
  for (let above = dirname(folder); above !== found.at(-1); above = dirname(above)) found.push(above);
  return found;
}

/** The top of the git repository that holds a folder. In a worktree or a submodule, `.git` is a file. */
export function gitRootOf(folder: string): string | undefined {
  return foldersUpFrom(folder).find((above) => existsSync(join(above, ".git")));
}

type IgnoreFiles = readonly { readonly folder: string; readonly patterns: Ignore }[];

function withIgnoreFile(outer: IgnoreFiles, folder: string): IgnoreFiles {
  try {
    const path = join(folder, ".gitignore");
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isFile() || found.size > LIMITS.fileBytes) return outer;
    const patterns = gitignore(readFileSync(path, "utf8"));
    return [...outer, { folder, patterns }];
  } catch {
    return outer;
  }
}

function isIgnored(files: IgnoreFiles, path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of files.toReversed()) {
    const { ignored, unignored } = patterns.test(relativeWithSlashes(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function ignoreFilesAbove(folder: string): IgnoreFiles {
  const root = gitRootOf(folder);
  const above = root ? foldersUpFrom(folder).filter((one) => one !== folder && isWithinFolder(root, one)) : [];
  const files = above.toReversed().reduce(withIgnoreFile, []);
  // A folder that is asked for by name is searched even if git ignores it.
  return isIgnored(files, folder, true) ? [] : files;
}

/** Of a file and the folders that lead to it from `root`, the first that git ignores. None of them need exist. */
export function outermostIgnored(root: string, file: string): string | undefined {
  let files: IgnoreFiles = [];
  return foldersUpFrom(file)
    .filter((path) => path !== root && isWithinFolder(root, path))
    .findLast((path) => {
      files = withIgnoreFile(files, dirname(path));
      return isIgnored(files, path, path !== file);
    });
}

function isCode(name: string): boolean {
  return isConfiguration(name) || isTerragruntFile(name);
}

/** Past this many folders, asking git is quicker than looking. */
const QUICK_LOOK = 50;

function mayHoldCode(top: string): boolean {
  const queue = [top];
  for (const folder of queue) {
    const { files, folders } = listFolder(folder);
    if (files.some(isCode) || queue.length + folders.length > QUICK_LOOK) return true;
    queue.push(...folders.map((name) => join(folder, name)));
  }
  return false;
}

/** The tracked code in a repository, with the folders that lead to it. Undefined if git cannot say. */
function trackedCodeIn(root: string): Set<string> | undefined {
  const code = trackedFilesIn(root)?.filter(({ path, mayBeFolder }) => mayBeFolder || isCode(basename(path)));
  return code && new Set(code.flatMap(({ path }) => foldersUpFrom(join(root, path))));
}

export interface FoundFolders {
  /** Those with a `terragrunt.hcl` or a `terragrunt.hcl.json`. */
  readonly terragrunt: readonly string[];
  /** Those with a configuration file that git tracks, or does not ignore. */
  readonly modules: readonly string[];
  readonly links: readonly string[];
  readonly unreadable: readonly string[];
}

/** The modules at or under `top`. `.gitignore` chooses among those that git does not track, and never hides a file of one that is chosen. */
export function findModuleFolders(top: string, list: (folder: string) => Listing): FoundFolders {
  const found = {
    modules: [] as string[],
    links: [] as string[],
    unreadable: [] as string[],
    terragrunt: [] as string[],
  };
  const trackedCode = remembering(10, trackedCodeIn);
  // Where git cannot say, as in a CI image without it, all that is on disk may be tracked.
  const mayBeTracked = (path: string, isFolder: boolean): boolean => {
    const root = gitRootOf(dirname(path));
    return root !== undefined && (!isFolder || mayHoldCode(path)) && (trackedCode(root)?.has(path) ?? true);
  };
  const enter = (folder: string, outer: IgnoreFiles): void => {
    const { files, folders, linkedFolders, fault } = list(folder);
    const ignores = files.includes(".gitignore") ? withIgnoreFile(outer, folder) : outer;
    const kept = (names: readonly string[], areFolders: boolean): string[] =>
      names
        .map((name) => join(folder, name))
        .filter((path) => !isIgnored(ignores, path, areFolders) || mayBeTracked(path, areFolders));
    const configuration = files.filter(isConfiguration);
    if (fault) found.unreadable.push(folder);
    // An ignored `override.tf` beside other files is no reason to ask git.
    const isShown = configuration.some((name) => !isIgnored(ignores, join(folder, name), false));
    if (isShown || kept(configuration, false).length > 0) found.modules.push(folder);
    if (files.some(isTerragruntFile)) found.terragrunt.push(folder);
    found.links.push(...kept(linkedFolders, true));
    for (const inner of kept(folders, true)) enter(inner, ignores);
  };
  enter(top, ignoreFilesAbove(top));
  return found;
}
