// Notices a save by looking at what was read. A watcher would miss it on a network drive and in many containers.

import { statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isWithinFolder } from "../../base/files/paths.ts";
import { foldersUpFrom } from "../../repository/folders.ts";

const POLL_MS = 300;
/** A file system's clock may be this far behind. */
const CLOCK_STEP_MS = 20;

function changedAt(path: string): number {
  try {
    return statSync(path).ctimeMs;
  } catch {
    return 0;
  }
}

export class Saves {
  private readonly paths: readonly string[];
  private readonly stamp: string | undefined;

  /** `files` were read from `since` on. Their folders show what is added or deleted. */
  constructor(top: string, files: readonly string[], since: number) {
    const folders = [...new Set(files.map((path) => dirname(path)))].flatMap(foldersUpFrom);
    this.paths = [...new Set([top, ...files, ...folders.filter((folder) => isWithinFolder(top, folder))])];
    const times = this.paths.map(changedAt);
    const wasSavedMeanwhile = times.some((time) => time > since - CLOCK_STEP_MS && time <= Date.now());
    this.stamp = wasSavedMeanwhile ? undefined : times.join();
  }

  /** Whether something was saved before `signal` ended the wait. An editor may write in steps, so it waits for a rest. */
  async next(signal: AbortSignal): Promise<boolean> {
    for (let previous = this.stamp; await sleep(POLL_MS, true, { signal }).catch(() => false); ) {
      const now = this.paths.map(changedAt).join();
      if (now !== this.stamp && now === previous) return true;
      previous = now;
    }
    return false;
  }
}
