import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { realPath } from "../base/files/paths.ts";
import { foldersUpFrom, gitRootOf } from "./folders.ts";

export const SETTINGS_FILE = "tf-wizard.yaml";

/** The nearest one at or above a folder, which need not exist yet. The search ends at the repository's root. */
export function findSettings(folder: string): string | undefined {
  const start = realPath(resolve(folder));
  const top = gitRootOf(start);
  for (const one of foldersUpFrom(start)) {
    if (existsSync(join(one, SETTINGS_FILE))) return join(one, SETTINGS_FILE);
    if (one === top) break;
  }
  return undefined;
}
