import fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { count, listedAsCode } from "../../base/text/words.ts";
import { type Diagnostic, diagnosticsFromEvents, eventsIn, isErrorDiagnostic } from "../../engine/diagnostics.ts";
import { isValueFile } from "../../repository/file-names.ts";
import { type Module, type ModuleTree, variablesOf } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import { firstDistrusted } from "../../repository/syntax-problems.ts";
import { judgeMissingValues, namesSetIn } from "./missing-values.ts";
import type { Judgement } from "./result.ts";
import { type EngineInFolder, judgeFailedCommand } from "./steps.ts";
import { hasValidations, type VariablesOnly, variablesOnly } from "./variables-only.ts";

/** The variables that get a value from these files or from the environment. */
export function suppliedBy(paths: readonly string[], repository: Repository): Set<string> {
  const inEnvironment = Object.keys(process.env).flatMap((name) => /^TF_VAR_(.+)/.exec(name)?.[1] ?? []);
  return new Set([...inEnvironment, ...paths.flatMap((path) => namesSetIn(path, repository))]);
}

/** The values of one way to run a stack: the automatic files, and perhaps one that `-var-file` would name. */
export interface ValueSet {
  readonly automatic: readonly string[];
  readonly named?: string;
}

/** None where there is nothing to judge. The values under tests/ are the tests' own. */
export function valueSetsOf(root: Module, repository: Repository): ValueSet[] {
  const { automatic, named } = repository.valueFilesOf(root.folder);
  const others = named.filter((path) => !/^(tests[\\/]|\.)/.test(relative(root.folder, path)));
  if (variablesOf(root).length === 0 && !hasValidations(root)) return [];
  const own = hasValidations(root) || automatic.length > 0 ? [{ automatic }] : [];
  return [...own, ...others.map((path) => ({ automatic, named: path }))];
}

function inRealFiles(diagnostic: Diagnostic, stack: string, { origins }: VariablesOnly): Diagnostic {
  const real = (path: string): string =>
    join(
      origins.get(dirname(path)) ?? join(stack, dirname(path)),
      basename(path).replace("override-values.", "override."),
    );
  const { file, detail, code } = diagnostic;
  return {
    ...diagnostic,
    file: file && real(file),
    // A line of a value file may hold a secret.
    code: file && isValueFile(file) ? undefined : code,
    detail: detail.replace(/\bcalled-\d+[\\/][^:\s]+/g, (path) => relative(stack, real(path))),
  };
}

/** Has the engine plan the stack's variables alone, in the empty folder of `inFolder`. */
export async function runValues(
  inFolder: EngineInFolder,
  tree: ModuleTree,
  { automatic, named }: ValueSet,
  repository: Repository,
): Promise<Judgement> {
  const [root] = tree;
  const unread = await firstDistrusted(tree);
  if (unread)
    return { status: "blocked", note: `${basename(unread.path)} could not be read (${unread.problem.summary}).` };
  const paths = named ? [...automatic, named] : automatic;
  const supplied = suppliedBy(paths, repository);
  const reduced = variablesOnly(root, supplied);
  const place = (name: string): string => {
    fs.mkdirSync(dirname(join(inFolder.folder, name)), { recursive: true });
    return join(inFolder.folder, name);
  };
  for (const [name, text] of reduced.files) fs.writeFileSync(place(name), text);
  for (const path of paths) fs.copyFileSync(path, place(relative(root.folder, path)));

  const file = named && relative(root.folder, named);
  const installed = reduced.origins.size > 0 ? await inFolder.run(["get", "-no-color"]) : undefined;
  const ended = installed?.trouble
    ? installed
    : await inFolder.run(["plan", "-no-color", "-json", "-input=false", ...(file ? [`-var-file=${file}`] : [])]);
  const subject = file ? `With ${file}` : automatic.length > 0 ? "With the .tfvars values" : "With the defaults";
  if (ended.exitCode !== 0) {
    const errors = diagnosticsFromEvents(eventsIn(ended.stdout))
      .filter(isErrorDiagnostic)
      .map((error) => inRealFiles(error, root.folder, reduced));
    return { note: `${subject}.`, ...judgeFailedCommand(inFolder, "plan", ended, errors) };
  }
  const all = valueSetsOf(root, repository).flatMap((set) => set.named ?? []);
  const missing = paths.length > 0 && judgeMissingValues(root, supplied, { own: named, named: all }, repository);
  if (missing) return { status: missing.status, note: `${subject}, ${missing.note}` };
  const judged = reduced.judged.size;
  const done = judged > 0 ? `${subject}, ${count(judged, "variable")} passed validation.` : `${subject}.`;
  if (reduced.unjudged.size === 0) return { status: "passed", note: done };
  const rest = `Not checked, because a value is missing or comes from a resource, a provider or a file: ${listedAsCode(reduced.unjudged)}.`;
  return judged > 0 ? { status: "passed", note: `${done} ${rest}` } : { status: "left-out", note: rest };
}
