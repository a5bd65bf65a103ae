// What a deployment gives its root module: values that are missing, and keys that no variable takes.

import { basename, dirname } from "node:path";
import { isWithinFolder } from "../../base/files/paths.ts";
import { nearest } from "../../base/text/words.ts";
import { nameOfArgument } from "../../hcl/addresses.ts";
import { argumentOf, isOn } from "../../hcl/syntax/tree.ts";
import { isLoopName, walk } from "../../hcl/syntax/walk.ts";
import type { Deployment } from "../deployments/deployment.ts";
import { valueFilesOf } from "../deployments/root-instance.ts";
import { argumentsIn, parsedValues } from "../deployments/value-files.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { backendOf, type Declaration, type Module, variablesOf } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { Place, SourceFile } from "../source-file.ts";
import { namesSecret } from "../tracing/secrets.ts";
import { type Mistake, meantOr, misspelt, mistake } from "./mistake.ts";
import { syntaxMistakesIn } from "./syntax.ts";

/** Whether it is seen to get values that the repository does not hold. Those may replace any default too. */
export function takesOutsideValues({ missingFiles, unseenValues }: Deployment, module: Module): boolean {
  return missingFiles.length > 0 || unseenValues !== undefined || /^(cloud|remote)$/.test(backendOf(module) ?? "");
}

export function unsetVariablesOf({ module, inputs }: ModuleInstance): Declaration[] {
  return variablesOf(module).filter(({ name, block }) => !argumentOf(block, "default") && !inputs?.(name));
}

export function missingValuesOf(root: ModuleInstance, deployment: Deployment, repository: Repository): Mistake[] {
  const { module } = root;
  const { unit, folder, missingFiles } = deployment;
  if (!module.complete || missingFiles.length > 0) return [];
  const own = valueFilesOf(deployment, repository);
  const home = unit
    ? `the \`inputs\` of ${unit.file.name}`
    : own.slice(-1).map((path) => repository.sources.nameOf(path))[0];
  return unsetVariablesOf(root).map(({ address, name, block, file }) => {
    const isSecret = isOn(block, "sensitive") || isOn(block, "ephemeral") || namesSecret(name);
    const sets = (path: string): boolean =>
      !/example|sample|template/i.test(basename(path)) &&
      argumentsIn(repository.sources.open(path)).some((one) => one.name === name);
    const isBeside = (path: string): boolean =>
      own.some((one) => dirname(one) === dirname(path) || basename(one) === basename(path));
    const other = repository.valueFilesOf(folder).named.find((path) => isBeside(path) && sets(path));
    const isOutside = isSecret || takesOutsideValues(deployment, module);
    const said = (message: string): Mistake => mistake("missing-value", file.header(block), address, message);
    if (other && !isOutside)
      return said(
        `\`${address}\` has no default, and no value here, though ${repository.sources.nameOf(other)} gives it one. Add \`${name} = …\` to ${home}.`,
      );
    const remedy =
      isOutside || !home
        ? `Make sure that whatever runs the plan passes it, for example as \`TF_VAR_${name}\`.`
        : `Add \`${name} = …\` to ${home}, unless whatever runs the plan passes it.`;
    return {
      ...said(`\`${address}\` has no default, and nothing in the repository sets it. ${remedy}`),
      stopsPlan: false,
    };
  });
}

/** `isOwn` is false for a file that other root modules may read too, where only a slip shows that a key is wrong. */
export function unknownKey(
  name: string,
  place: Place,
  root: ModuleInstance,
  isOwn: boolean,
  isSet: (name: string) => boolean,
): Mistake[] {
  const { module } = root;
  if (!module.complete || module.declared.has(`var.${name}`)) return [];
  const unset = variablesOf(module).flatMap((one) => (isSet(one.name) ? [] : one.name));
  const slip = misspelt(name, unset);
  if (!slip && !isOwn) return [];
  const message = `No variable is named \`${name}\`, so this value is not used. ${meantOr(slip ?? nearest(name, unset), "Remove it, or declare the variable.")}`;
  return [mistake("unknown-key", place, `${basename(place.file.path)} ${name}`, message)];
}

function codeInValues(file: SourceFile): Mistake[] {
  const { arguments: all, blocks } = parsedValues(file);
  const said = (place: Place, name: string, message: string): Mistake =>
    mistake("syntax", place, `${basename(file.path)} ${name}`, message);
  const found = blocks.map((block) =>
    said(
      file.header(block),
      block.type,
      "A file of values holds only lines such as `name = value`, and no blocks. Add the `=`, or move this block to a `.tf` file.",
    ),
  );
  for (const { name, value } of all)
    walk(value, (node, ancestors) => {
      const isCode = node.kind === "call" || (node.kind === "name" && !isLoopName(node.name, node, ancestors));
      if (isCode && !ancestors.some(({ kind }) => kind === "conditional"))
        found.push(
          said(
            file.place(node),
            name,
            "A file of values can use no names and no functions. Write the value itself, with text in double quotes.",
          ),
        );
    });
  return found;
}

export function valueFileMistakesOf(
  root: ModuleInstance,
  deployment: Deployment,
  repository: Repository,
  knowsAllNames: boolean,
): Mistake[] {
  return valueFilesOf(deployment, repository).flatMap((path) => {
    const file = repository.sources.open(path);
    if (typeof file === "string") return [];
    const syntax = syntaxMistakesIn(file, basename(path), parsedValues(file));
    if (syntax.length > 0) return syntax;
    const all = knowsAllNames ? argumentsIn(file) : [];
    const isOwn = isWithinFolder(deployment.folder, file.path);
    const isSet = (name: string): boolean => all.some((one) => one.name === name);
    return [
      ...codeInValues(file),
      ...all.flatMap((one) => unknownKey(one.name, file.place(nameOfArgument(one)), root, isOwn, isSet)),
    ];
  });
}
