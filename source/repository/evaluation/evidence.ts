// What the code can prove, and what it cannot. Only a state shows what was applied: see root-states.ts.

import { basename, dirname } from "node:path";
import { ownCommand } from "../../base/text/own-command.ts";
import { listed, shellWord } from "../../base/text/words.ts";
import { type Expression, expressionOf } from "../../hcl/syntax/tree.ts";
import type { FolderCall } from "../callers.ts";
import { localStatePaths } from "../local-states.ts";
import { type Declaration, isLibrary, type Module } from "../module.ts";
import { SETTINGS_FILE } from "../settings-file.ts";
import { dependenciesOf, type UsedName } from "../tracing/dependencies.ts";
import type { Scope } from "../values/evaluate.ts";
import type { ModuleInstance } from "./instance.ts";
import type { Project } from "./project.ts";

const isRootVariable = ({ instance, address }: UsedName): boolean => !instance.caller && address.startsWith("var.");

export const LIST_IT: string = `If it is a root module, list it under \`deployments\` in ${SETTINGS_FILE}.`;

export function giveUnit(folder: string): string {
  return `Repeat \`--state\` for each unit, as in \`--state ${shellWord(`${folder}=state.json`)}\`, with what \`terragrunt show -json\` prints there. Such a file can hold secrets, so delete it afterwards.`;
}

/**
 * Why code that was not followed may call this use's module, or one of the modules above it. `forMoves` lets a
 * Terragrunt unit pass whose state was given: a `moved` block serves it, unlike an import or a changed output.
 */
export function doubtAboutCallers(use: ModuleInstance, project: Project, forMoves?: boolean): string | undefined {
  const { module, sources, caller } = use;
  const { repository, states } = project;
  const name = module.folder === sources.cwd ? "This module" : `The module in ${sources.nameOf(module.folder)}`;
  const followed = project.modules.filter(({ children }) =>
    [...children.values()].some((one) => one.folder === module.folder),
  );
  const units = forMoves && followed.length === 0 ? states.unitsSettledByState(module) : [];
  const isSettledByState = ({ from, isTerragrunt }: FolderCall): boolean => isTerragrunt && units.includes(from);
  const unseen = project.calls
    .callsTo(module.folder)
    .filter(({ from, isTerragrunt }) => isTerragrunt || !followed.some(({ folder }) => folder === from));
  const other = unseen.find((call) => !isSettledByState(call));
  if (other) return `${name} may also be called from ${sources.nameOf(other.path)}, which was not followed.`;
  const lacking = unseen.filter(({ from }) => !states.isNamed(from));
  if (lacking[0]) {
    const files = listed([...new Set(lacking.map(({ path }) => sources.nameOf(path)))]);
    return `${name} is run by Terragrunt, and no state was given for ${files}. ${giveUnit(sources.nameOf(lacking[0].from))}`;
  }
  if (!caller)
    return isLibrary(module) && units.length === 0 && !states.isListed(module.folder)
      ? `${name} is meant to be called, and no code that calls it was found. ${LIST_IT}`
      : undefined;
  if (localStatePaths(module, repository)?.length !== 0 || states.isListed(module.folder))
    return `${name} is called by another, and also has a state of its own.`;
  const isSample = ({ folder }: Module): boolean =>
    [folder, dirname(folder)].some((at) => /^(examples?|tests?)$/.test(basename(at)) && !module.folder.startsWith(at));
  if (followed.every(isSample))
    return `${name} is called only by examples or tests, so its real callers were not found.`;
  return doubtAboutCallers(caller.instance, project, forMoves);
}

/** Why not all of a module's code, and every use of it that is in sight, could be followed. */
export function doubtAboutModule(module: Module, project: Project): string | undefined {
  const uses = project.uses(module);
  const chain = (use: ModuleInstance): Module[] => [use.module, ...(use.caller ? chain(use.caller.instance) : [])];
  if (uses.length > 0 && [...new Set(uses.flatMap(chain))].every(project.isFullyFollowed)) return undefined;
  return `Not all of the code that bears on it could be followed. \`${ownCommand("check --verbose")}\` lists what was left out.`;
}

/** Why the uses in sight may not be all that an edit of a block reaches. No state settles that. */
export function doubtAboutReach({ file }: Declaration, module: Module, project: Project): string | undefined {
  const folders = new Set(project.calls.placesOf(file, module.folder).map(dirname));
  if (folders.size > 1)
    return `${file.name} is shared through links by ${listed([...folders].map((one) => project.sources.nameOf(one)))}, and each may need other moves.`;
  const callers = project.uses(module).map((use) => doubtAboutCallers(use, project, true));
  return doubtAboutModule(module, project) ?? callers.find(Boolean);
}

/** Whether every state that a use belongs to is known. */
export function isStateKnown(use: ModuleInstance, project: Project): boolean {
  return !project.states.of(use.root.module).missing && !doubtAboutCallers(use, project, true);
}

/** Whether a plan of this use starts from nothing. */
export function isNeverApplied(use: ModuleInstance, project: Project): boolean {
  const { states } = project.states.of(use.root.module);
  return isStateKnown(use, project) && states.every(({ instances }) => instances.length === 0);
}

/** Whether whoever runs the engine can give an expression another value, as with `-var`. */
export function dependsOnInputs(expression: Expression, scope: Scope): boolean {
  return dependenciesOf(expression, scope).names.some(isRootVariable);
}

/** Where the root module's variables got their values, such as "the default of `var.users`". It never holds a value. */
export function assumedValues(expression: Expression, scope: Scope): string[] {
  return dependenciesOf(expression, scope)
    .names.filter(isRootVariable)
    .flatMap(({ instance, address }) => {
      const given = instance.inputs?.(address.slice("var.".length));
      if (given) return `\`${address}\` as set in ${given.place.file.name}`;
      return expressionOf(instance.module.declared.get(address)?.block, "default")
        ? `the default of \`${address}\``
        : [];
    });
}
