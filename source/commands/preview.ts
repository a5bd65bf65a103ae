import { EXIT } from "../base/errors.ts";
import { prepareForLongJob } from "../base/long-job.ts";
import { print, printJson, whileSaying } from "../base/text/print.ts";
import { previewJson } from "../features/preview/json.ts";
import { failsPreview, gitTopOf, previewOf } from "../features/preview/preview.ts";
import { previewBlocks } from "../features/preview/text.ts";
import type { TerminalOptions } from "../ui/open.ts";

interface Options extends TerminalOptions {
  readonly base?: string;
  readonly format?: "text" | "json";
  readonly failOn?: "destroy";
  readonly all?: boolean;
}

export async function run(options: Options): Promise<number> {
  const top = gitTopOf(".");
  prepareForLongJob();
  const preview = await whileSaying("Working out the plan…", () => previewOf(top, options.base));
  if (options.format === "json") printJson(previewJson(preview));
  else print(previewBlocks(preview, options.all ?? false));
  return failsPreview(preview, options.failOn) ? EXIT.failed : EXIT.done;
}
