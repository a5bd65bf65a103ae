// A deployment's root module, with the values that its plan would get.

import { join } from "node:path";
import { lastPart } from "../../hcl/addresses.ts";
import { parseExpression } from "../../hcl/syntax/file.ts";
import { expressionOf } from "../../hcl/syntax/tree.ts";
import { ModuleInstance, type VariableInput } from "../evaluation/instance.ts";
import { automaticValueFiles, isValueFile } from "../file-names.ts";
import { usesWorkspaces } from "../local-states.ts";
import { assembleModule, blocksOfKind, type Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import { type Place, SourceFile } from "../source-file.ts";
import { withGeneratedNames } from "../terragrunt/generated-names.ts";
import { inputsFor } from "../terragrunt/variables.ts";
import { withSecretsMarked } from "../tracing/secrets.ts";
import { evaluate } from "../values/evaluate.ts";
import { showable } from "../values/show.ts";
import { isScalarType } from "../values/types.ts";
import { known, OPAQUE, type Value } from "../values/value.ts";
import type { Deployment, PassedValue } from "./deployment.ts";
import { argumentsIn, parsedValues } from "./value-files.ts";

/** All of a deployment that decides its variables. */
export type ValueSetting = Pick<
  Deployment,
  "folder" | "module" | "unit" | "varFiles" | "missingFiles" | "unseenValues" | "flags" | "env"
>;

export function readValues(path: string, blank: ModuleInstance): [string, VariableInput][] {
  const file = blank.sources.read(path);
  // A file that cannot be read whole may set any variable.
  const unread =
    !file || parsedValues(file).faults.length > 0
      ? unreadValues(file ?? new SourceFile(path, blank.sources.nameOf(path), ""), blank)
      : [];
  if (!file) return unread;
  return unread.concat(
    argumentsIn(file).map((argument) => {
      const written = { expression: argument.value, scope: blank.scope(file) };
      const value = (): Value => evaluate(argument.value, written.scope);
      return [argument.name, { place: file.place(argument), value, written }];
    }),
  );
}

function unreadValues(file: SourceFile, { module }: ModuleInstance): [string, VariableInput][] {
  const start = parsedValues(file).faults[0]?.offset ?? 0;
  const input = unseenInput(file.place({ start, end: start }), "cannot be read whole, and may set it");
  return blocksOfKind(module, "variable").map(({ name }) => [name, input]);
}

/** What `-var` or `TF_VAR_` gives. The engine parses the text only for a type with parts. */
export function passedInput({ text, place }: PassedValue, name: string, root: ModuleInstance): VariableInput {
  const type = expressionOf(root.module.declared.get(`var.${name}`)?.block, "type");
  const value = (): Value => {
    if (text === undefined) {
      const origin = { place, text: `${place.file.name} passes \`var.${name}\` when it runs the plan` };
      return { kind: "unknown", origin, sure: false };
    }
    const parsed = !type || isScalarType(type) ? undefined : (parseExpression(text) ?? null);
    return parsed === undefined ? known(text) : parsed ? evaluate(parsed, root.scope(place.file)) : OPAQUE;
  };
  return { place, value };
}

function unseenInput(place: Place, why: string): VariableInput {
  const origin = { place, text: `${place.file.name} ${why}` };
  return { place, value: () => ({ kind: "unknown", origin, sure: false }) };
}

/** The value files that the plan reads, in order. A later one wins. */
export function valueFilesOf(deployment: ValueSetting, { list }: Repository): string[] {
  const { folder, module, unit, varFiles, missingFiles } = deployment;
  // A unit's files are copied over its module's.
  const code = module?.folder ?? folder;
  const own = list(folder).files;
  const names = [...new Set(list(code).files.concat(own).filter(isValueFile))].sort();
  const automatic = automaticValueFiles(names).map((name) => join(own.includes(name) ? folder : code, name));
  return [...automatic, ...(unit?.varFiles ?? []), ...varFiles.filter((path) => !missingFiles.includes(path))];
}

/** For `InstanceOptions.inputs`. `module` is the deployment's, or the same code as another engine or a later version has it. */
export function inputsOf(
  deployment: ValueSetting,
  module: Module,
  repository: Repository,
): (name: string) => VariableInput | undefined {
  const { sources } = repository;
  const { unit, flags, env, unseenValues } = deployment;
  const blank = new ModuleInstance(module, { sources });
  const fromFiles = new Map(valueFilesOf(deployment, repository).flatMap((path) => readValues(path, blank)));
  const passed = (value: PassedValue | undefined, name: string): VariableInput | undefined =>
    value && passedInput(value, name, blank);
  const inFile = (name: string): VariableInput | undefined => fromFiles.get(name);
  const inEnvironment = (name: string): VariableInput | undefined => passed(env.get(`TF_VAR_${name}`), name);
  const fromUnit = unit && inputsFor(unit, module, sources, inFile, inEnvironment);
  const unseen = unseenValues && unseenInput(unseenValues, "names a value file that is not in this repository");
  return (name) =>
    passed(flags.get(name), name) ?? (fromUnit ? fromUnit(name) : (inFile(name) ?? inEnvironment(name))) ?? unseen;
}

/** A unit whose code is elsewhere gets an empty module, which still has its inputs. */
export function rootInstanceOf(deployment: Deployment, repository: Repository): ModuleInstance {
  const { unit, module: own = assembleModule(deployment.folder, []) } = deployment;
  const module = unit ? withGeneratedNames(own, unit) : own;
  const workspace = (): string | undefined => deployment.workspace ?? (usesWorkspaces(module) ? undefined : "default");
  return new ModuleInstance(module, {
    sources: repository.sources,
    inputs: inputsOf(deployment, module, repository),
    valueFile: deployment.varFiles.at(-1),
    marking: (address, value) =>
      /^(var|local|output)\./.test(address) ? withSecretsMarked(lastPart(address), showable(value)) : value,
    names: (root, name) => {
      const text = name === "workspace" && /^(terraform|tofu)$/.test(root) ? workspace() : undefined;
      return text === undefined ? undefined : known(text);
    },
  });
}
