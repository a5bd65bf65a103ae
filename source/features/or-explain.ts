import { ExpectedError, Interrupted } from "../base/errors.ts";
import { statusLine } from "../base/text/blocks.ts";
import type { Dialog } from "../ui/dialog.ts";

/** Runs `job`; if it fails in a way that the person can mend, says so on a page and returns undefined. */
export async function orExplain<T>(
  dialog: Dialog,
  breadcrumbs: readonly string[],
  title: string,
  job: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await job();
  } catch (error) {
    if (!(error instanceof ExpectedError) || error instanceof Interrupted) throw error;
    const body = error.problems.map((problem) => statusLine("error", problem));
    const chosen = await dialog.choose({
      breadcrumbs,
      title,
      body,
      choices: [
        { value: "stop", label: "Stop here" },
        { value: "back", label: "Go back" },
      ],
    });
    if (chosen === "stop") throw error;
    return undefined;
  }
}
