import { EXIT } from "../base/errors.ts";
import { print, printJson, whileSaying } from "../base/text/print.ts";
import { findRows } from "../features/trace/find.ts";
import { traceBlocks, traceJson } from "../features/trace/report.ts";
import type { TerminalOptions } from "../ui/open.ts";
import { openLayout } from "./open-layout.ts";

interface Options extends TerminalOptions {
  readonly env?: readonly string[];
  readonly format: "text" | "json";
}

export async function run(query: string, options: Options): Promise<number> {
  const { layout, deployments } = await openLayout(".", options.env);
  const rows = await whileSaying("Looking for it…", () => findRows(layout, { query, deployments }));
  if (options.format === "json") printJson(traceJson(rows, layout));
  else print(await whileSaying("Following it…", () => traceBlocks(rows, deployments, layout)));
  return EXIT.done;
}
