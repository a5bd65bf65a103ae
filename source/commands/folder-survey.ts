import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { isConfiguration, isTerragruntFile } from "../repository/file-names.ts";

/** The menu must open at once, even in a home folder. */
const MOST_FOLDERS = 60;

export interface FolderSurvey {
  readonly terraformFiles: number;
  readonly hasTerragrunt: boolean;
  /** False when there were too many folders to look into them all. */
  readonly complete: boolean;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** A quick count by name alone, which reads no file. */
export function surveyFolder(root: string): FolderSurvey {
  const folders = [root];
  let [terraformFiles, hasTerragrunt] = [0, false];
  for (let at = 0; at < Math.min(folders.length, MOST_FOLDERS); at++) {
    const folder = folders[at] as string;
    for (const entry of entriesOf(folder)) {
      hasTerragrunt ||= isTerragruntFile(entry.name);
      if (!entry.isDirectory()) terraformFiles += Number(isConfiguration(entry.name));
      else if (!/^(\.|node_modules$)/.test(entry.name)) folders.push(join(folder, entry.name));
    }
  }
  return { terraformFiles, hasTerragrunt, complete: folders.length <= MOST_FOLDERS };
}
