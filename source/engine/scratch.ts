import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CommandError, ENDING_SIGNALS, systemCause } from "../base/errors.ts";

function makeFolder(parent: string, prefix: string): string {
  try {
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    return realpathSync(mkdtempSync(join(parent, prefix)));
  } catch (error) {
    throw new CommandError(`Cannot make a temporary folder in ${parent}: ${systemCause(error)}.`);
  }
}

/**
 * Gives `job` a private folder that is removed however the job ends. Its signal aborts with `outer`, and also when
 * the program is told to end, so that there is time to clear up.
 */
export async function withScratch<T>(
  parent: string,
  prefix: string,
  outer: AbortSignal | undefined,
  job: (folder: string, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const folder = makeFolder(parent, prefix);
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  if (outer?.aborted) abort();
  outer?.addEventListener("abort", abort);
  for (const name of ENDING_SIGNALS) process.on(name, abort);
  process.on("exit", remove);
  try {
    return await job(folder, controller.signal);
  } finally {
    remove();
    process.off("exit", remove);
    for (const name of ENDING_SIGNALS) process.off(name, abort);
    outer?.removeEventListener("abort", abort);
  }
}
