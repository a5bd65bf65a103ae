import { readFileSync } from "node:fs";
import { join, normalize } from "node:path";
import { objectAt } from "../../base/json.ts";
import { count } from "../../base/text/words.ts";
import {
  type Diagnostic,
  diagnosticFromJson,
  diagnosticsFromEvents,
  diagnosticsFromText,
  eventsIn,
  isErrorDiagnostic,
  jsonIn,
} from "../../engine/diagnostics.ts";
import type { ProcessResult } from "../../engine/process.ts";
import { withProviderCache } from "../../engine/provider-cache.ts";
import type { EngineName } from "../../repository/file-names.ts";
import type { Judgement } from "./result.ts";

/** The engine, in one folder of the copy. */
export interface EngineInFolder {
  readonly engine: EngineName;
  readonly folder: string;
  readonly run: (
    args: readonly string[],
    extra?: { env?: NodeJS.ProcessEnv; input?: string },
  ) => Promise<ProcessResult>;
}

/** Errors that are about this machine or its network, and say nothing about the configuration. */
const OUT_OF_REACH =
  /^(Failed to (query available|resolve|install|download|retrieve|load plugin)|Error (accessing remote|installing provider)|Could not load plugin|Incompatible (provider version|module)|Invalid provider registry host|Unsupported \w+ Core version)/i;
/** The same errors, when the source did answer and the configuration asks for what cannot be had. */
const ASKS_WRONGLY = /does not have a provider named|no available releases match|does not match configured version/;
const MOST_FILES_COMPARED = 20;

function isOutOfReach({ summary, detail }: Diagnostic): boolean {
  return OUT_OF_REACH.test(summary) && !ASKS_WRONGLY.test(detail.replace(/\s+/g, " "));
}

/** For a command that did not succeed. Only an error about the configuration makes that a failure. */
export function judgeFailedCommand(
  inFolder: EngineInFolder,
  command: string,
  ended: ProcessResult,
  diagnostics: readonly Diagnostic[],
): Judgement {
  const name = `\`${inFolder.engine} ${command}\``;
  const more = ended.timedOut ? " If it needs longer, set `TF_WIZARD_TIMEOUT` to a number of seconds." : "";
  if (ended.trouble) return { status: "blocked", note: `${name} ${ended.trouble}.${more}` };
  const all = diagnostics.some(isErrorDiagnostic)
    ? diagnostics
    : [...diagnostics, ...diagnosticsFromText(ended.all).filter(isErrorDiagnostic)];
  const errors = all.filter(isErrorDiagnostic);
  if (errors.some((error) => !isOutOfReach(error))) return { status: "failed", diagnostics: all };
  if (errors.length > 0) {
    const note =
      "Providers or modules could not be downloaded. Check the network, any proxy and your CLI configuration.";
    return { status: "blocked", note, diagnostics: all };
  }
  const detail = ended.all.trim().split("\n").slice(0, 12).join("\n");
  return {
    status: "blocked",
    note: `${name} ended with status ${ended.exitCode} and no result.`,
    diagnostics: detail ? [{ severity: "error", summary: "Its output began:", detail }] : [],
  };
}

async function unformatted(inFolder: EngineInFolder, file: string, compare: boolean): Promise<Diagnostic> {
  const found = {
    severity: "error",
    summary: "Not formatted",
    detail: `Only its spacing is at fault, which changes no plan. Run \`${inFolder.engine} fmt\` on it, in a commit of its own if these lines are older than your change.`,
  } as const;
  if (!compare) return { ...found, file };
  const input = readFileSync(join(inFolder.folder, file), "utf8");
  const formatted = (await inFolder.run(["fmt", "-no-color", "-"], { input })).stdout.split("\n");
  const lines = input.split("\n");
  const at = lines.findIndex((line, index) => line !== formatted[index]);
  return at === -1 ? { ...found, file } : { ...found, file, line: at + 1, code: lines[at]?.trimEnd() };
}

export async function runFmt(inFolder: EngineInFolder): Promise<Judgement> {
  const ended = await inFolder.run(["fmt", "-no-color", "-check", "-recursive"]);
  if (ended.exitCode === 0) return { status: "passed" };
  const diagnostics = diagnosticsFromText(ended.all.replace(ended.stdout, ""));
  const files = ended.trouble ? [] : ended.stdout.split(/\r?\n/).filter((line) => /\.(tf|tofu|tfvars|hcl)$/.test(line));
  for (const [index, file] of files.entries()) {
    diagnostics.push(await unformatted(inFolder, file, index < MOST_FILES_COMPARED));
  }
  return judgeFailedCommand(inFolder, "fmt", ended, diagnostics);
}

export async function runInit(inFolder: EngineInFolder): Promise<Judgement> {
  const ended = await withProviderCache(inFolder.engine, inFolder.folder, (env) =>
    inFolder.run(["init", "-no-color", "-backend=false", "-input=false"], { env }),
  );
  if (ended.exitCode === 0) return { status: "passed" };
  return judgeFailedCommand(inFolder, "init", ended, diagnosticsFromText(ended.all).filter(isErrorDiagnostic));
}

export async function runValidate(inFolder: EngineInFolder): Promise<Judgement> {
  const ended = await inFolder.run(["validate", "-no-color", "-json"]);
  const report = jsonIn(ended.stdout);
  const diagnostics = [report.diagnostics ?? []].flat().map(diagnosticFromJson);
  if (ended.exitCode === 0 && report.valid === true) return { status: "passed", diagnostics };
  return judgeFailedCommand(inFolder, "validate", ended, diagnostics);
}

/** `isForeign` tells an error that is no fault of the test's own run, but of the team's code or another run's. */
export async function runTest(
  inFolder: EngineInFolder,
  file: string,
  isForeign: (error: Diagnostic) => boolean,
): Promise<Judgement> {
  const ended = await inFolder.run(["test", "-no-color", "-json", `-filter=${normalize(file)}`]);
  const events = eventsIn(ended.stdout);
  const diagnostics = diagnosticsFromEvents(events);
  const { status, passed, skipped } = objectAt(
    events.find((event) => event.type === "test_summary"),
    "test_summary",
  );
  if (ended.exitCode === 0 && status === "pass" && Number(passed) > 0 && !skipped) {
    return { status: "passed", note: `${file}, ${count(Number(passed), "run")}`, diagnostics };
  }
  const judgement = judgeFailedCommand(inFolder, "test", ended, diagnostics);
  if (judgement.status !== "failed") return judgement;
  const errors = judgement.diagnostics?.filter(isErrorDiagnostic) ?? [];
  if (errors.every(isForeign)) {
    const note = `${file} stopped in other code of this module, which may need mock values that the test lacks.`;
    return { ...judgement, status: "blocked", note };
  }
  return { ...judgement, note: file };
}
