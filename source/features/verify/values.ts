import fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isWithinFolder } from "../../base/files/paths.ts";
import { count, listed, listedAsCode } from "../../base/text/words.ts";
import { type Diagnostic, diagnosticsFromEvents, eventsIn, isErrorDiagnostic } from "../../engine/diagnostics.ts";
import { roleAt } from "../../repository/deployments/reach.ts";
import { valueFilesOf } from "../../repository/deployments/root-instance.ts";
import { type Trial, trialsOf } from "../../repository/deployments/trials.ts";
import { namesSetIn } from "../../repository/deployments/value-files.ts";
import { type Module, type ModuleTree, variablesOf } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import { firstDistrusted } from "../../repository/syntax-problems.ts";
import type { CallerValues } from "./caller-values.ts";
import { judgeMissingValues } from "./missing-values.ts";
import type { Judgement } from "./result.ts";
import { type EngineInFolder, judgeFailedCommand } from "./steps.ts";
import { hasValidations, type VariablesOnly, variablesOnly } from "./variables-only.ts";

/** The variables that get a value from these files or from the environment. */
export function suppliedBy(paths: readonly string[], repository: Repository): Set<string> {
  const inEnvironment = Object.keys(process.env).flatMap((name) => /^TF_VAR_(.+)/.exec(name)?.[1] ?? []);
  return new Set([...inEnvironment, ...paths.flatMap((path) => namesSetIn(path, repository))]);
}

/** The values under tests/ are the tests' own. */
function namedFilesOf({ folder }: Module, repository: Repository): string[] {
  return repository.valueFilesOf(folder).named.filter((path) => !/^(tests[\\/]|\.)/.test(relative(folder, path)));
}

/** The ways to run a stack, which is the person's own and not its copy. None where there is nothing to judge. */
export function trialsToVerify(root: Module, repository: Repository): Trial[] {
  if (variablesOf(root).length === 0 && !hasValidations(root)) return [];
  const isChild = roleAt(root.folder, repository) === "module";
  const [plain, ...others] = trialsOf(root, namedFilesOf(root, repository), repository, isChild);
  const own = plain && (hasValidations(root) || valueFilesOf(plain, repository).length > 0) ? [plain] : [];
  const lastFile = ({ varFiles }: Trial): string => varFiles.at(-1) ?? "";
  return [
    ...own,
    ...others.sort(
      (left, right) => Number(lastFile(left) > lastFile(right)) - Number(lastFile(left) < lastFile(right)),
    ),
  ];
}

/** One plan of a stack's variables alone. */
interface VariablesPlan {
  /** How its note starts, such as "With the defaults". */
  readonly subject: string;
  readonly supplied: ReadonlySet<string>;
  readonly unknown: readonly string[];
  /** The value files, by their paths in the folder of the plan. */
  readonly files: ReadonlyMap<string, Buffer | string>;
  readonly varFiles: readonly string[];
  readonly vars?: ReadonlyMap<string, string>;
  readonly env: NodeJS.ProcessEnv;
  /** Where a line of one of `files` really is. */
  readonly locate: (file: string, line: number | undefined) => Pick<Diagnostic, "file" | "line">;
  /** What is wrong even if the plan passes, as the end of a sentence. */
  readonly missing: Pick<Judgement, "status" | "note"> | undefined;
}

function inRealFiles(
  diagnostic: Diagnostic,
  stack: string,
  { origins }: VariablesOnly,
  plan: VariablesPlan,
): Diagnostic {
  const real = (path: string): string =>
    join(
      origins.get(dirname(path)) ?? join(stack, dirname(path)),
      basename(path).replace("override-values.", "override."),
    );
  const { file, line } = diagnostic;
  const detail = diagnostic.detail.replace(/\bcalled-\d+[\\/][^:\s]+/g, (path) => relative(stack, real(path)));
  // A line of a value file may hold a secret.
  if (file && plan.files.has(file)) return { ...diagnostic, ...plan.locate(file, line), code: undefined, detail };
  return { ...diagnostic, file: file && real(file), detail };
}

/** Has the engine plan the stack's variables alone, in the empty folder of `inFolder`. */
async function planVariables(inFolder: EngineInFolder, tree: ModuleTree, plan: VariablesPlan): Promise<Judgement> {
  const [root] = tree;
  const { subject, missing } = plan;
  const unread = await firstDistrusted(tree);
  if (unread)
    return { status: "blocked", note: `${basename(unread.path)} could not be read (${unread.problem.summary}).` };
  const reduced = variablesOnly(root, plan.supplied, plan.unknown);
  for (const [name, text] of [...reduced.files, ...plan.files]) {
    fs.mkdirSync(dirname(join(inFolder.folder, name)), { recursive: true });
    fs.writeFileSync(join(inFolder.folder, name), text);
  }
  const flags = [
    ...plan.varFiles.map((file) => `-var-file=${file}`),
    ...[...(plan.vars ?? [])].flatMap(([name, text]) =>
      reduced.known.has(`var.${name}`) ? `-var=${name}=${text}` : [],
    ),
  ];
  const installed = reduced.origins.size > 0 ? await inFolder.run(["get", "-no-color"]) : undefined;
  const ended = installed?.trouble
    ? installed
    : await inFolder.run(["plan", "-no-color", "-json", "-input=false", ...flags], { env: plan.env });
  if (ended.exitCode !== 0) {
    const errors = diagnosticsFromEvents(eventsIn(ended.stdout))
      .filter(isErrorDiagnostic)
      .map((error) => inRealFiles(error, root.folder, reduced, plan));
    return { note: `${subject}.`, ...judgeFailedCommand(inFolder, "plan", ended, errors) };
  }
  if (missing) return { status: missing.status, note: `${subject}, ${missing.note}` };
  const judged = reduced.judged.size;
  const done = judged > 0 ? `${subject}, ${count(judged, "variable")} passed validation.` : `${subject}.`;
  if (reduced.unjudged.size === 0) return { status: "passed", note: done };
  const rest = `Not checked, because a value is missing, may be a secret, or comes from a resource, a provider or a file: ${listedAsCode(reduced.unjudged)}.`;
  return judged > 0 ? { status: "passed", note: `${done} ${rest}` } : { status: "left-out", note: `${done} ${rest}` };
}

/** `tree` is the copy's, and `trial` is of the person's own folder. */
export function runValues(
  inFolder: EngineInFolder,
  tree: ModuleTree,
  trial: Trial,
  repository: Repository,
): Promise<Judgement> {
  const { folder, module: root = tree[0], flags, env, unseenValues, missingFiles, environment } = trial;
  const paths = valueFilesOf(trial, repository);
  const named = trial.varFiles.filter((path) => paths.includes(path));
  const nameOf = (path: string): string =>
    isWithinFolder(folder, path) ? relative(folder, path) : join(`outside-${paths.indexOf(path)}`, basename(path));
  const textsOf = (values: Trial["env"]): [string, string][] =>
    [...values].flatMap(([name, { text }]) => (text === undefined ? [] : [[name, text]]));
  const inFiles = paths.flatMap((path) => namesSetIn(path, repository));
  const fromEnvironment = new Map([...env].map(([name, value]) => [name.slice("TF_VAR_".length), value]));
  const supplied = new Set([...suppliedBy(paths, repository), ...flags.keys(), ...fromEnvironment.keys()]);
  const isUnknown = (name: string): boolean => {
    const passed = flags.get(name) ?? (inFiles.includes(name) ? undefined : fromEnvironment.get(name));
    return passed ? passed.text === undefined : !supplied.has(name) && unseenValues !== undefined;
  };
  const unknown = variablesOf(root).flatMap(({ name }) => (isUnknown(name) ? name : []));
  // A file that is not here may hold what is missing, so that is then no fault.
  const own = unseenValues || missingFiles.length > 0 ? undefined : named.at(-1);
  const shown = named.map((path) => relative(folder, path));
  const given = [...shown, ...(environment ? [`the values that are passed for ${environment}`] : [])];
  return planVariables(inFolder, tree, {
    subject: `With ${listed(given) || (paths.length > 0 ? "the .tfvars values" : "the defaults")}`,
    ...{ supplied, unknown },
    files: new Map(paths.map((path) => [nameOf(path), fs.readFileSync(path)])),
    varFiles: named.map(nameOf),
    vars: new Map(textsOf(flags)),
    env: Object.fromEntries(textsOf(env)),
    locate: (file, line) => ({ file: paths.find((path) => nameOf(path) === file), line }),
    missing:
      paths.length > 0
        ? judgeMissingValues(root, supplied, { own, named: namedFilesOf(root, repository) }, repository)
        : undefined,
  });
}

const CALLER_FILE = "caller.tfvars.json";

/** The values are written only into the folder of the plan, which is private and is deleted with the copy. */
export function runCallerValues(
  inFolder: EngineInFolder,
  tree: ModuleTree,
  { subject, given, unknown, misfit }: CallerValues,
): Promise<Judgement> {
  const lines = given.map(({ name, json }) => `${JSON.stringify(name)}: ${json}`);
  const locate: VariablesPlan["locate"] = (_, line = 0) => {
    const { place } = given[line - 2] ?? {};
    const onDisk = place?.file.onDisk(place);
    return { file: onDisk?.file.path, line: onDisk?.file.position(onDisk.start).line };
  };
  return planVariables(inFolder, tree, {
    ...{ subject, unknown, locate, missing: misfit },
    supplied: new Set(given.map(({ name }) => name)),
    files: new Map([[CALLER_FILE, `{\n${lines.join(",\n")}\n}\n`]]),
    varFiles: [CALLER_FILE],
    // Those of this shell never reach a called module.
    env: Object.fromEntries(
      Object.keys(process.env).flatMap((name) => (name.startsWith("TF_VAR_") ? [[name, undefined]] : [])),
    ),
  });
}
