import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isWithinFolder } from "../../base/files/paths.ts";
import { saveState, stateFolder } from "../../base/files/state-folder.ts";
import { isObject } from "../../base/json.ts";
import { gitRootOf } from "../../repository/folders.ts";

/** An unfinished run. Each scenario keeps its latest. */
export interface Draft {
  readonly format: 1;
  readonly scenario: string;
  /** The output folder, as an absolute path; absent when none was chosen. */
  readonly out?: string;
  /** The key of the question that was open; absent on the review. */
  readonly at?: string;
  readonly answers: Readonly<Record<string, unknown>>;
}

function draftPath(scenario: string): string {
  return join(stateFolder(), "drafts", `${encodeURIComponent(scenario)}.json`);
}

/** A draft is a convenience, so one that cannot be read is passed over and left where it is. */
export function readDraft(scenario: string): Draft | undefined {
  try {
    const draft: unknown = JSON.parse(readFileSync(draftPath(scenario), "utf8"));
    if (!isObject(draft) || draft.format !== 1 || !isObject(draft.answers)) return undefined;
    const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
    return { format: 1, scenario, out: text(draft.out), at: text(draft.at), answers: draft.answers };
  } catch {
    return undefined;
  }
}

/** Whether it was saved. A home that cannot be written must not stop the wizard. */
export function saveDraft(draft: Draft): boolean {
  try {
    saveState(draftPath(draft.scenario), draft);
    return true;
  } catch {
    return false;
  }
}

export function discardDraft(scenario: string): void {
  if (readDraft(scenario)) rmSync(draftPath(scenario), { force: true });
}

/** Whether it would write into another repository, or outside this folder where there is none. */
export function isForElsewhere({ out }: Draft): boolean {
  const here = process.cwd();
  return out !== undefined && !isWithinFolder(gitRootOf(here) ?? here, out);
}
