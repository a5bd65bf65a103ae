// Follows the pipelines of GitLab, Azure, Buildkite, CircleCI, Bitbucket, Concourse and CodeBuild. All nest steps under settings.

import { posix } from "node:path";
import type { SourceFile } from "../../source-file.ts";
import { readEngineAction, readHandOver } from "./actions.ts";
import { pathFrom, withSlashes } from "./files.ts";
import { UNKNOWN } from "./holes.ts";
import { assign, newShell, placeOfText, type ScriptRun, type Shell, subshell } from "./run.ts";
import {
  combinationsOf,
  exportAll,
  type Fields,
  type Fill,
  fieldsIn,
  filled,
  itemsIn,
  readCommands,
  textIn,
  textsIn,
} from "./yaml-data.ts";

const COMMANDS = [
  "before_script",
  "script",
  "commands",
  "command",
  "run",
  "bash",
  "pwsh",
  "powershell",
  "inlineScript",
];
const NESTED =
  /^(stages|jobs|steps|step|pipelines|branches|custom|default|pull-requests|parallel|phases|\w*build|strategy|runOnce|deploy|run|inputs|plan|do|in_parallel)$/;
/** These hold jobs under names that the team chose. */
const NAMES_JOBS = /^(jobs|branches|custom|pull-requests)$/;

interface Context {
  readonly file: SourceFile;
  readonly parameters: Fields;
}

function parameterAt({ parameters }: Context, code: string): unknown {
  return code
    .trim()
    .split(".")
    .reduce((outer: unknown, key) => fieldsIn(outer)[key], parameters);
}

function filler({ run, variables }: Shell, context: Context): Fill {
  const named = (code: string): string =>
    textIn(parameterAt(context, code)) ??
    variables.get(code.trim().replace(/^(variables|matrix)\.?/, "") || "matrix")?.text ??
    (/^[\w. -]+$/.test(code) ? run.open(`${code.trim()}~`) : UNKNOWN);
  return (text) =>
    text
      .replace(/\$\{\{(.*?)\}\}|\{\{ *(matrix[\w.]*) *\}\}|<< *([\w.-]+) *>>/g, (_, ...codes: string[]) =>
        named(codes.slice(0, 3).join("")),
      )
      .replace(
        /\$\((System\.DefaultWorkingDirectory|Build\.(SourcesDirectory|Repository\.LocalPath))\)/gi,
        () => run.files.top,
      )
      // Azure writes a variable as the shell writes a command.
      .replace(/\$\((?!pwd)([\w.-]+)\)/g, (_, name: string) => named(name));
}

/** For a value outside a script, where the CI system itself expands `$NAME`. */
function withVariables({ run, variables }: Shell, text: string): string {
  return text.replace(/\$\{(\w+)\}|\$(\w+)/g, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare ?? "";
    return name === "CI_PROJECT_DIR" ? run.files.top : (variables.get(name)?.text ?? run.open(name));
  });
}

function matricesOf(node: Fields): Fields[] {
  const product = (lists: unknown): Fields[] =>
    combinationsOf(Object.entries(fieldsIn(lists)).map(([key, values]) => [key, itemsIn(values)]));
  const all = [
    ...itemsIn(fieldsIn(node.parallel).matrix).flatMap(product),
    ...Object.values(fieldsIn(fieldsIn(node.strategy).matrix)).map(fieldsIn),
    ...(node.matrix && (node.command || node.commands)
      ? product(fieldsIn(node.matrix).setup ?? { matrix: node.matrix })
      : []),
  ];
  return all.length > 0 ? all : [{}];
}

/** Azure's `parameters` of a file, with those that its caller gives. */
function parametersOf(run: ScriptRun, { parameters }: Fields, given?: Fields): Fields {
  const declared = itemsIn(Array.isArray(parameters) ? parameters : []).map((one) => {
    const { name, default: fallback, values } = fieldsIn(one);
    if (given || typeof fallback === "object") return [name, fallback];
    run.hint(run.open(`parameters.${name}`), textsIn(values));
    return [name, run.withDefault(`parameters.${name}`, values ? "" : (textIn(fallback) ?? ""))];
  });
  return { parameters: { ...fieldsIn(parameters), ...Object.fromEntries(declared), ...given } };
}

function readTemplate(shell: Shell, node: Fields, context: Context, fill: Fill): void {
  const { run } = shell;
  const path = fill(textIn(node.template) ?? "").replace(/@self$/, "");
  const file = run.files.read(
    pathFrom(path.startsWith("/") ? run.files.top : posix.dirname(withSlashes(context.file.path)), `./${path}`),
  );
  if (!file) return;
  const given = Object.entries(fieldsIn(node.parameters)).map(([name, value]) => [
    name,
    typeof value === "string" ? fill(value) : value,
  ]);
  const data = fieldsIn(run.files.data(file));
  readNode(shell, data, { file, parameters: parametersOf(run, data, Object.fromEntries(given)) });
}

function readOwn(shell: Shell, node: Fields, context: Context): void {
  const { file } = context;
  const fill = filler(shell, context);
  const value: Fill = (text) => withVariables(shell, fill(text));
  // GitLab lets a variable use one that is set later.
  for (const _ of [1, 2])
    for (const data of [
      node.variables,
      fieldsIn(node.env).variables ?? node.env,
      "script" in node ? undefined : node.environment,
    ])
      exportAll(shell, file, data, (text) => (text.includes("$") && _ === 1 ? UNKNOWN : value(text)));
  const environment = textIn(node.environment) ?? textIn(fieldsIn(node.environment).name);
  if (environment) assign(shell, "CI_ENVIRONMENT_NAME", value(environment), placeOfText(file, environment), true);
  const folder = textIn(node.workingDirectory ?? (node.command ? node.working_directory : undefined));
  if (folder) shell.folder = pathFrom(shell.run.files.top, value(folder));
  if (node.template) readTemplate(shell, node, context, fill);
  const task = textIn(node.task);
  // Concourse writes a secret as `((name))`.
  if (task && node.params)
    readHandOver(
      shell,
      filled(node.params, (text) => text.replace(/\(\(.*?\)\)/g, UNKNOWN)),
      placeOfText(file, task),
    );
  if (task && /terraform|tofu/i.test(task)) {
    readEngineAction(shell, task, filled(node.inputs, fill), placeOfText(file, task));
    return;
  }
  for (const key of COMMANDS) readCommands(shell, file, node[key], fill);
  for (const [key, inner] of Object.entries(node)) {
    const [, name, list = ""] = /^\$\{\{ *each (\w+) in (.*)\}\}$/.exec(key) ?? [];
    const each = name ? itemsIn(parameterAt(context, list)) : [];
    for (const item of each)
      readNode(shell, inner, { file, parameters: { ...context.parameters, [name ?? ""]: item } });
    if (NAMES_JOBS.test(key) && !Array.isArray(inner)) readNode(shell, Object.values(fieldsIn(inner)), context);
    else if (NESTED.test(key) || /^\$\{\{ *(if|else)/.test(key) || key === "extends") readNode(shell, inner, context);
  }
}

function readNode(outer: Shell, data: unknown, context: Context): void {
  for (const node of itemsIn(data).map(fieldsIn))
    for (const matrix of matricesOf(node)) {
      const shell = subshell(outer);
      if (node.steps || node.job) shell.run.prepared = new Map();
      exportAll(shell, context.file, matrix, String);
      shell.run.step(() => readOwn(shell, node, context));
    }
}

export function readPipeline(run: ScriptRun, file: SourceFile): void {
  const data = fieldsIn(run.files.data(file));
  readNode(newShell(run, run.files.top), data, { file, parameters: parametersOf(run, data) });
}

/** GitLab's jobs stand at the top of their files, and take keys from each other. */
export function readGitLab(run: ScriptRun, first: SourceFile): void {
  const files = new Set([first]);
  for (const file of files)
    for (const one of itemsIn(fieldsIn(run.files.data(file)).include)) {
      const included = run.files.read(pathFrom(run.files.top, `./${textIn(fieldsIn(one).local ?? one)}`));
      if (included) files.add(included);
    }
  const jobs = new Map(
    [...files]
      .toReversed()
      .flatMap((file) =>
        Object.entries(fieldsIn(run.files.data(file))).map(([name, job]) => [name, { file, job }] as const),
      ),
  );
  const layersOf = (name: string): { file: SourceFile; job: unknown }[] => {
    const own = jobs.get(name);
    return (own && run.step(() => [...textsIn(fieldsIn(own.job).extends).flatMap(layersOf), own])) ?? [];
  };
  const shared = { variables: jobs.get("variables")?.job, before_script: jobs.get("before_script")?.job };
  for (const name of jobs.keys()) {
    const layers = name.startsWith(".") ? [] : layersOf(name);
    const file = layers.findLast(({ job }) => fieldsIn(job).script)?.file;
    const all = [shared, jobs.get("default")?.job, ...layers.map(({ job }) => job)].map(fieldsIn);
    const variables = Object.assign({}, ...all.map((one) => fieldsIn(one.variables)));
    // A matrix beats the variables of the same name.
    const job = Object.assign({}, ...all);
    for (const key of Object.keys(matricesOf(job)[0] ?? {})) delete variables[key];
    for (const matrix of file ? matricesOf(job) : []) {
      run.prepared = new Map();
      const node = { ...job, parallel: undefined, variables: { ...matrix, ...variables } };
      readNode(newShell(run, run.files.top), node, { file: file ?? first, parameters: {} });
    }
  }
}
