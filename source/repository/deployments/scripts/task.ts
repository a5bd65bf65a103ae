// Follows `task` through a Taskfile.

import type { SourceFile } from "../../source-file.ts";
import { pathFrom } from "./files.ts";
import { loneHole, UNKNOWN } from "./holes.ts";
import { childShell, type Shell } from "./run.ts";
import { exportAll, type Fill, fieldsIn, itemsIn, readCommands, textIn, textsIn, variablesIn } from "./yaml-data.ts";

export const TASKFILES: readonly string[] = ["Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml"];

function filler({ run }: Shell, variables: ReadonlyMap<string, string>): Fill {
  return (text) =>
    text.replace(/\{\{(.*?)\}\}/g, (_, code: string) => {
      const usual = code.trim().replace(/^default ("[^"]*") (\.\w+)$/, "$2 | default $1");
      const [, name, fallback] = /^\.(\w+)(?: *\| *default "([^"]*)")?$/.exec(usual) ?? [];
      if (!name) return UNKNOWN;
      const value = variables.get(name) ?? run.open(name);
      const open = loneHole(value);
      return open && fallback ? run.withDefault(open, fallback) : value || (fallback ?? "");
    });
}

function readOne(outer: Shell, file: SourceFile, name: string, given: ReadonlyMap<string, string>): void {
  const { run } = outer;
  const all = fieldsIn(run.files.data(file));
  const written = fieldsIn(all.tasks)[name];
  const task = textIn(written) || Array.isArray(written) ? { cmds: written } : fieldsIn(written);
  const variables = new Map(given);
  const fill = filler(outer, variables);
  for (const [key, text] of variablesIn(task.vars)) variables.set(key, run.named(key, fill(text)));
  for (const one of itemsIn(fieldsIn(task.requires).vars).map(fieldsIn))
    run.hint(fill(`{{.${one.name}}}`), textsIn(one.enum));
  const shell = { ...childShell(outer), folder: pathFrom(outer.folder, fill(textIn(task.dir) ?? ".")) };
  for (const env of [all.env, task.env]) exportAll(shell, file, env, fill);
  const needs = itemsIn(task.deps).map((one) => (typeof one === "string" ? { task: one } : one));
  for (const step of [...needs, ...itemsIn(task.cmds), ...itemsIn(task.cmd)]) {
    const { task: called, vars, cmd = step } = fieldsIn(step);
    const passed = variablesIn(vars).map(([key, text]) => [key, fill(text)] as const);
    if (typeof called === "string") run.step(() => readOne(outer, file, fill(called), new Map([...given, ...passed])));
    else readCommands(childShell(shell), file, cmd, fill);
  }
}

export function readTask(shell: Shell, words: readonly string[]): void {
  const { run, folder } = shell;
  const file = TASKFILES.map((name) => run.files.read(pathFrom(folder, name))).find(Boolean);
  if (!file) return;
  const variables = new Map([
    ["ROOT_DIR", folder],
    ["TASKFILE_DIR", folder],
  ]);
  const passed = words.flatMap((word) => [...word.matchAll(/^(\w+)=(.*)$/gs)]);
  for (const [, name = "", text = ""] of passed) variables.set(name, text);
  const fill = filler(shell, variables);
  for (const [name, text] of variablesIn(fieldsIn(run.files.data(file)).vars))
    if (!variables.has(name)) variables.set(name, run.named(name, fill(text)));
  for (const name of words.filter((word) => !/^-|=/.test(word))) readOne(shell, file, name, variables);
}
