import fs from "node:fs";
import { dirname, join } from "node:path";
import { ExpectedError, InputError, systemCause } from "../../base/errors.ts";
import { realPath } from "../../base/files/paths.ts";
import { LIMITS } from "../../base/limits.ts";
import { number } from "../../base/text/words.ts";
import { isConfiguration } from "../../repository/file-names.ts";
import { findModuleFolders, listFolder } from "../../repository/folders.ts";

/** What the engine loads by itself, as opposed to what an expression may read. */
export const ENGINE_FILE: RegExp = /\.(tf|tofu|tfvars|hcl)(\.json)?$|\.(tf|tofu)test\.json$/;

export interface Survey {
  /** The person's folder, with links resolved. */
  readonly root: string;
  /** Folders that hold configuration, relative to the root. */
  readonly modules: readonly string[];
  /** Links to folders with configuration that is not among those, relative to the root. */
  readonly links: readonly string[];
  /** Folders that hold, or lead to, a file that the engine loads. */
  readonly needed: ReadonlySet<string>;
}

function searchFolders(root: string): Survey {
  const modules: string[] = [];
  const links: string[] = [];
  const needed = new Set(["."]);
  const folders = ["."];
  for (const folder of folders) {
    if (folders.length > LIMITS.items) {
      throw new InputError(`${root} is past the limit of ${number(LIMITS.items)} folders. Verify one part of it.`);
    }
    const { files, folders: below, linkedFolders, fault } = listFolder(join(root, folder));
    if (fault) throw new InputError(`Cannot read ${join(root, folder)}: ${fault}.`);
    if (files.some(isConfiguration)) modules.push(folder);
    if (files.some((name) => ENGINE_FILE.test(name))) {
      for (let above = folder; !needed.has(above); above = dirname(above)) needed.add(above);
    }
    links.push(...linkedFolders.filter((name) => !name.startsWith(".")).map((name) => join(folder, name)));
    folders.push(...below.filter((name) => !name.startsWith(".")).map((name) => join(folder, name)));
  }
  const searched = new Set(folders.map((folder) => join(root, folder)));
  const leadsToMore = (link: string): boolean => {
    const target = realPath(join(root, link));
    return !searched.has(target) && findModuleFolders(target, listFolder).modules.length > 0;
  };
  return { root, modules: modules.sort(), links: links.filter(leadsToMore), needed };
}

/** The path that a system error names. */
export function pathInError(error: unknown, otherwise: string): string {
  return error instanceof Error && "path" in error ? String(error.path) : otherwise;
}

/** What there is to verify in the person's folder. It refuses one that has no configuration. */
export function surveyOf(folder: string): Survey {
  try {
    if (!fs.statSync(folder).isDirectory()) throw new InputError(`${folder} is a file. Give the folder that holds it.`);
    const found = searchFolders(fs.realpathSync(folder));
    if (found.modules.length > 0) return found;
    const [link] = found.links;
    const remedy = link
      ? `Links are not followed, so name one: ${join(folder, link)}`
      : "Give a folder that holds a configuration";
    throw new InputError(`There are no .tf files in ${found.root}. ${remedy}.`);
  } catch (error) {
    if (error instanceof ExpectedError) throw error;
    throw new InputError(`Cannot read ${pathInError(error, folder)}: ${systemCause(error)}.`);
  }
}
