// Follows a GitHub workflow through its jobs, their matrices, and the workflows and actions of the same repository.

import type { SourceFile } from "../../source-file.ts";
import { readEngineAction, readHandOver } from "./actions.ts";
import { pathFrom } from "./files.ts";
import { isCertain, loneHole, UNKNOWN } from "./holes.ts";
import { childShell, newShell, placeOfText, type ScriptRun, type Shell } from "./run.ts";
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

interface Context {
  readonly file: SourceFile;
  readonly inputs: Fields;
  readonly matrix: Fields;
}

function filler({ run, variables }: Shell, { inputs, matrix }: Context): Fill {
  const textOfCode = (code: string): string => {
    const [root = "", ...keys] = code.replace(/^github\.event\.(?=inputs)/, "").split(".");
    if (/^'[^']*'$/.test(code)) return code.slice(1, -1);
    if (code === "github.workspace") return run.files.top;
    if (!/^[\w.-]+$/.test(code)) return UNKNOWN;
    const data = keys.reduce((outer: unknown, key) => fieldsIn(outer)[key], { inputs, matrix }[root]);
    return (root === "env" ? variables.get(keys.join())?.text : textIn(data)) ?? run.open(`${code}~`);
  };
  return (text) =>
    text.replace(/\$\{\{(.*?)\}\}/gs, (_, code: string) => {
      const [first = "", ...others] = code.split("||").map((one) => textOfCode(one.trim()));
      const open = loneHole(first);
      if (open === undefined) return first || (others.find(Boolean) ?? "");
      return others.length === 0 ? first : open === "~" ? UNKNOWN : run.withDefault(open, others.at(-1) ?? "");
    });
}

function matricesOf(job: Fields): Fields[] {
  const { include, exclude, ...lists } = fieldsIn(fieldsIn(job.strategy).matrix);
  const axes = Object.entries(lists).flatMap(([key, values]) =>
    Array.isArray(values) ? [[key, values] as const] : [],
  );
  const agrees = (one: Fields, other: Fields): boolean =>
    axes.every(([key]) => !(key in other) || JSON.stringify(one[key]) === JSON.stringify(other[key]));
  const product = (axes.length > 0 ? combinationsOf(axes) : []).filter(
    (one) => !itemsIn(exclude).some((other) => agrees(one, fieldsIn(other))),
  );
  const extra = itemsIn(include).map(fieldsIn);
  const all = [
    ...product.map((one) => Object.assign({}, one, ...extra.filter((other) => agrees(one, other)))),
    ...extra.filter((other) => !product.some((one) => agrees(one, other))),
  ];
  return all.length > 0 ? all : [{}];
}

function inputsOf(declared: unknown, given: unknown, fill: Fill): Fields {
  const defaults = Object.entries(fieldsIn(declared)).map(([name, one]) => [name, textIn(fieldsIn(one).default) ?? ""]);
  return Object.fromEntries([...defaults, ...filled(given, fill)]);
}

/** False only for a plain comparison that is known to fail. */
function mayRun(condition: unknown, fill: Fill): boolean {
  const [, left, operator, right] =
    /^(?:\$\{\{)?\s*([\w.-]+) *([=!]=) *'([^']*)'\s*(?:\}\})?$/.exec(textIn(condition) ?? "") ?? [];
  const text = left ? fill(`\${{ ${left} }}`) : UNKNOWN;
  return !isCertain(text) || (text === right) === (operator === "==");
}

function readSteps(job: Shell, steps: unknown, context: Context, folder: string | undefined): void {
  const { run } = job;
  for (const step of itemsIn(steps).map(fieldsIn)) {
    const shell = childShell(job);
    for (const [name, variable] of job.published ?? []) shell.variables.set(name, variable);
    const fill = filler(shell, context);
    if (!mayRun(step.if, fill)) continue;
    exportAll(shell, context.file, step.env, fill);
    const uses = textIn(step.uses);
    const local = ["yml", "yaml"].map(
      (end) => uses?.startsWith("./") && run.files.read(pathFrom(job.folder, `${uses}/action.${end}`)),
    );
    const file = local.find(Boolean);
    if (file) {
      const action = fieldsIn(run.files.data(file));
      const inputs = inputsOf(action.inputs, step.with, fill);
      run.step(() => readSteps(shell, fieldsIn(action.runs).steps, { file, inputs, matrix: {} }, undefined));
    } else if (uses) {
      readEngineAction(shell, uses, filled(step.with, fill), placeOfText(context.file, uses));
    } else {
      shell.folder = pathFrom(job.folder, fill(textIn(step["working-directory"]) ?? folder ?? "."));
      readCommands(shell, context.file, step.run, fill);
    }
  }
}

function readJob(run: ScriptRun, workflow: Fields, job: Fields, context: Context): void {
  const shell: Shell = { ...newShell(run, run.files.top), published: new Map() };
  const fill = filler(shell, context);
  for (const env of [workflow.env, job.env]) exportAll(shell, context.file, env, fill);
  if (!mayRun(job.if, fill)) return;
  const uses = textIn(job.uses);
  const called = uses?.startsWith("./") ? run.files.read(pathFrom(run.files.top, uses)) : undefined;
  const declared = fieldsIn(fieldsIn(fieldsIn(called && run.files.data(called)).on).workflow_call).inputs;
  const [folder] = [job, workflow].flatMap(
    (one) => textIn(fieldsIn(fieldsIn(one.defaults).run)["working-directory"]) ?? [],
  );
  run.prepared = new Map();
  if (called) readJobs(run, called, inputsOf(declared, job.with, fill));
  else if (uses && /terraform|tofu/i.test(uses))
    readHandOver(shell, filled(job.with, fill), placeOfText(context.file, uses));
  else readSteps(shell, job.steps, context, folder);
}

function readJobs(run: ScriptRun, file: SourceFile, inputs: Fields, only?: string): void {
  const workflow = fieldsIn(run.files.data(file));
  const jobs = fieldsIn(workflow.jobs);
  for (const job of (only ? [jobs[only]] : Object.values(jobs)).map(fieldsIn))
    for (const matrix of matricesOf(job)) run.step(() => readJob(run, workflow, job, { file, inputs, matrix }));
}

export function readWorkflowJob(run: ScriptRun, file: SourceFile, job: string): void {
  const events = fieldsIn(fieldsIn(run.files.data(file)).on);
  // Its callers give it its inputs.
  if (Object.keys(events).join() === "workflow_call") return;
  const declared = {
    ...fieldsIn(fieldsIn(events.workflow_call).inputs),
    ...fieldsIn(fieldsIn(events.workflow_dispatch).inputs),
  };
  const inputs = Object.entries(declared).map(([name, input]) => {
    const { options, default: fallback } = fieldsIn(input);
    run.hint(run.open(`inputs.${name}`), textsIn(options));
    return [name, run.withDefault(`inputs.${name}`, options ? "" : (textIn(fallback) ?? ""))];
  });
  readJobs(run, file, Object.fromEntries(inputs), job);
}
