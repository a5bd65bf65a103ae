import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isWithinFolder, realFolder } from "../../base/files/paths.ts";
import { stateFolder } from "../../base/files/state-folder.ts";
import { isObject } from "../../base/json.ts";
import { gitRootOf } from "../../repository/folders.ts";

/** An unfinished run. A scenario keeps one for each folder. */
export interface Draft {
  readonly format: 1;
  readonly scenario: string;
  /** The folder that the command ran in, as an absolute path. Early drafts do not have it. */
  readonly startedIn?: string;
  /** The output folder, as an absolute path; absent when none was chosen. */
  readonly out?: string;
  /** The key of the question that was open; absent on the review. */
  readonly at?: string;
  readonly answers: Readonly<Record<string, unknown>>;
}

export interface SavedDraft extends Draft {
  readonly path: string;
}

export function draftsFolder(): string {
  return join(stateFolder(), "drafts");
}

/** A module's wizard has its path as its id, which names another module from another folder. */
export function isModulePath(scenario: string): boolean {
  return scenario.startsWith(".");
}

/** A draft is a convenience, so one that cannot be read is passed over and left where it is. */
function readDraft(path: string, scenario: string): SavedDraft | undefined {
  try {
    const draft: unknown = JSON.parse(readFileSync(path, "utf8"));
    if (!isObject(draft) || draft.format !== 1 || !isObject(draft.answers)) return undefined;
    const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
    const [startedIn, out, at] = [text(draft.startedIn), text(draft.out), text(draft.at)];
    return { format: 1, scenario, path, startedIn, out, at, answers: draft.answers };
  } catch {
    return undefined;
  }
}

/** The latest first. */
function draftFiles(scenario: string): string[] {
  try {
    return readdirSync(draftsFolder())
      .filter((name) => name.replace(/(@\w+)?\.json$/, "") === encodeURIComponent(scenario))
      .map((name) => join(draftsFolder(), name))
      .sort((left, right) => statSync(right).mtimeMs - statSync(left).mtimeMs);
  } catch {
    return [];
  }
}

/** Whether it was begun in another folder, and would not write into this repository, or this folder if there is none. */
export function isForElsewhere({ scenario, startedIn, out }: Draft): boolean {
  const here = realFolder(".");
  if (startedIn === here) return false;
  if (startedIn !== undefined && (out === undefined || isModulePath(scenario))) return true;
  return out !== undefined && !isWithinFolder(gitRootOf(here) ?? here, realFolder(out));
}

/** The drafts that a run may go on with, the latest first. `out` is the folder that it was told to write to. */
export function draftsFor(scenario: string, out: string | undefined): SavedDraft[] {
  const belongs = (draft: Draft): boolean => {
    // One that does not say where it was begun may have been begun here.
    const isFromHere = draft.startedIn === undefined || draft.startedIn === realFolder(".");
    if (out === undefined) return isFromHere || !isForElsewhere(draft);
    if (draft.out === undefined) return draft.startedIn === undefined;
    return realFolder(draft.out) === realFolder(out) && (isFromHere || !isModulePath(scenario));
  };
  return draftFiles(scenario)
    .flatMap((path) => readDraft(path, scenario) ?? [])
    .filter(belongs);
}
