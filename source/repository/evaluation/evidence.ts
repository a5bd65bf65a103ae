// Whether the code alone tells what was applied. A `moved`, an `import` or a claim about a plan needs that, or a state.

import { basename, dirname } from "node:path";
import { ownCommand } from "../../base/text/own-command.ts";
import { listed } from "../../base/text/words.ts";
import { type Call, type Expression, expressionOf } from "../../hcl/syntax/tree.ts";
import { findAll } from "../../hcl/syntax/walk.ts";
import { isLibrary, type Module } from "../module.ts";
import { backendOf } from "../nearby-files.ts";
import { STATE_COMMAND } from "../state.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { identityOf } from "../values/inspect.ts";
import { isExact } from "../values/marks.ts";
import type { ModuleInstance } from "./instance.ts";
import { otherSourceOf, overrideOf } from "./other-sources.ts";
import type { Project } from "./project.ts";
import { type Trace, traceOf, type UsedName } from "./trace.ts";

/** What could not be known. */
export interface Doubt {
  /** Whole sentences, for the user. */
  readonly text: string;
  /** The code may serve other states with other values, so that one state does not settle it. */
  readonly beyondOneState?: boolean;
}

const isRootVariable = ({ instance, address }: UsedName): boolean => !instance.caller && address.startsWith("var.");

function firstOf<T>(items: readonly T[], doubtOf: (item: T) => Doubt | undefined): Doubt | undefined {
  const doubts = items.map(doubtOf);
  return doubts.find((doubt) => doubt?.beyondOneState) ?? doubts.find(Boolean);
}

/** Whether code that was not followed may call this use's module, or one of the modules above it. */
export function doubtAboutCallers(use: ModuleInstance, project: Project): Doubt | undefined {
  const { module, sources, caller } = use;
  const name = module.folder === sources.cwd ? "This module" : `The module in ${sources.nameOf(module.folder)}`;
  const shared = (text: string): Doubt => ({ text, beyondOneState: true });
  const followed = project.modules.filter(({ children }) =>
    [...children.values()].some((one) => one.folder === module.folder),
  );
  const unseen = project.nearby
    .callsOf(module.folder)
    .find(({ path }) => !followed.some(({ files }) => files.some(({ source }) => source.path === path)));
  if (unseen) return shared(`${name} is also called from ${unseen.name}, which was not followed.`);
  if (!caller)
    return isLibrary(module)
      ? shared(`${name} is meant to be called, and no code that calls it was found.`)
      : undefined;
  if (backendOf(module) || project.nearby.workspacesOf(module.folder).length > 0)
    return shared(`${name} is called by another, and also has a state of its own.`);
  const isSample = ({ folder }: Module): boolean =>
    [folder, dirname(folder)].some((at) => /^(examples?|tests?)$/.test(basename(at)) && !module.folder.startsWith(at));
  if (followed.every(isSample))
    return shared(`${name} is called only by examples or tests, so its real callers were not found.`);
  return doubtAboutCallers(caller.instance, project);
}

/** Whether all of a module's code, and every use of it that is in sight, could be followed. */
export function doubtAboutModule(module: Module, project: Project): Doubt | undefined {
  const uses = project.uses(module);
  const chain = (use: ModuleInstance): Module[] => [use.module, ...(use.caller ? chain(use.caller.instance) : [])];
  if (uses.length > 0 && [...new Set(uses.flatMap(chain))].every(project.isFullyFollowed)) return undefined;
  return {
    text: `Not all of the code that bears on it could be followed. \`${ownCommand("check --verbose")}\` lists what was left out.`,
    beyondOneState: true,
  };
}

/**
 * Whether anything in sight could give an expression other inputs than the evaluator used. Named value files are
 * left out: each is a use of its own in `project.uses`, for the caller to compare.
 */
export function doubtAboutInputs(expression: Expression, scope: Scope, project: Project): Doubt | undefined {
  return firstOf(traceOf(expression, scope).names, (name) => {
    if (!name.address.startsWith("var.")) return overrideOf(name);
    const callers = doubtAboutCallers(name.instance, project);
    return callers ?? (isRootVariable(name) ? otherSourceOf(name, project) : undefined) ?? overrideOf(name);
  });
}

/** Whether a root is seen to have one state: it is kept on this machine, in one workspace. */
export function hasOneState({ module }: ModuleInstance, project: Project): boolean {
  return !backendOf(module) && project.nearby.workspacesOf(module.folder).length === 1;
}

/** Whether a workspace other than the default one is seen to be in use. */
export function usesWorkspaces({ module }: ModuleInstance, project: Project): boolean {
  return project.nearby.workspacesOf(module.folder).some((name) => name !== "default");
}

/** Whether a plan made here starts from nothing: the state would be kept in the root's folder, and is not there. */
export function isNeverApplied(use: ModuleInstance, project: Project): boolean {
  const { module } = use.root;
  const keepsState = project.repository
    .list(module.folder)
    .files.some((name) => /^terragrunt\.hcl|\.tfstate$/.test(name));
  if (project.state || keepsState || backendOf(module) || usesWorkspaces(use.root, project)) return false;
  return !doubtAboutCallers(use, project);
}

/** Names the likeliest reason why an expression has no exact value. */
export function whyNotExact(expression: Expression, scope: Scope, project: Project): Doubt {
  const { names, code }: Trace = traceOf(expression, scope);
  const open = names.filter(({ instance, address }) => !isExact(instance.valueOf(address)));
  if (open.some(({ address }) => address === "terraform.workspace"))
    return {
      text: "The values depend on `terraform.workspace`, so each workspace may have its own.",
      beyondOneState: !hasOneState(scope.instance.root, project),
    };
  const unset = open.find(
    ({ instance, address }) =>
      address.startsWith("var.") &&
      !instance.inputs?.(address.slice("var.".length)) &&
      !expressionOf(instance.module.declared.get(address)?.block, "default"),
  );
  if (unset) return { text: `\`${unset.address}\` has no value in the code.` };
  const remote = open.find(
    ({ instance, address }) =>
      /^(resource|data|ephemeral|module)$/.test(instance.module.declared.get(address)?.kind ?? "") &&
      !instance.module.children.has(address),
  );
  if (remote) return { text: `The values of \`${remote.address}\` cannot be read from the code.` };
  for (const { expression: written, scope: where } of code.toReversed()) {
    const exact = (node: Expression): boolean => isExact(evaluate(node, where));
    const call = findAll(written, (node): node is Call => node.kind === "call").find(
      (node) => node.args.every(exact) && !exact(node),
    );
    if (call)
      return { text: `tf-wizard cannot work out exactly what \`${call.name}\` gives at ${where.file.where(call)}.` };
  }
  return { text: `tf-wizard cannot work out exactly the value at ${scope.file.where(expression)}.` };
}

/** Undefined when the whole value of an expression, in one use of its module, is known exactly. */
export function doubtAbout(expression: Expression, scope: Scope, project: Project): Doubt | undefined {
  const { root, module } = scope.instance;
  const valueFile = ({ address }: UsedName): Doubt | undefined => {
    const identity = (use: ModuleInstance): string | undefined => identityOf(use.valueOf(address));
    const others = project.uses(root.module).filter((use) => !use.caller && identity(use) !== identity(root));
    const files = [
      ...new Set([root, ...others].flatMap(({ valueFile: path }) => (path ? root.sources.nameOf(path) : []))),
    ];
    if (others.length === 0 || files.length === 0) return undefined;
    return {
      text: `\`${address}\` has another value in ${listed(files)}.`,
      beyondOneState: files.length > 1 && !hasOneState(root, project),
    };
  };
  const doubts = [
    doubtAboutModule(module, project),
    doubtAboutInputs(expression, scope, project),
    firstOf(traceOf(expression, scope).names.filter(isRootVariable), valueFile),
    isExact(evaluate(expression, scope)) ? undefined : whyNotExact(expression, scope, project),
  ];
  return firstOf(doubts, (doubt) => doubt);
}

/** Where the values came from, such as "the default of `var.users`". It never holds a value. */
export function assumedValues(expression: Expression, scope: Scope): string[] {
  return traceOf(expression, scope)
    .names.filter(({ address }) => address.startsWith("var."))
    .flatMap(({ instance, address }) => {
      const given = instance.inputs?.(address.slice("var.".length));
      if (given) return `\`${address}\` as set in ${given.place.file.name}`;
      return expressionOf(instance.module.declared.get(address)?.block, "default")
        ? `the default of \`${address}\``
        : [];
    });
}

/** A doubt, then how to settle it. `command` is one of this program's, such as "fix". */
export function askForState({ text, beyondOneState }: Doubt, command: string): string {
  if (beyondOneState)
    return `${text} One state cannot settle that, as it covers only one root module and one workspace.`;
  return `${text} To use what really exists, run \`${STATE_COMMAND}\` in the root module, then \`${ownCommand(`${command} --state state.json`)}\`. That file can hold secrets, so delete it afterwards.`;
}
