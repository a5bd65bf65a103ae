// A `templatefile` call whose file is not there is a fault, unless Terraform may never look for it at that path.

import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { type Call, type Expression, expressionOf } from "../hcl/syntax/tree.ts";
import { findAll, type TreeNode } from "../hcl/syntax/walk.ts";
import type { ModuleInstance } from "./evaluation/instance.ts";
import { type Declaration, isLibrary } from "./module.ts";
import type { Written } from "./tracing/definitions.ts";
import { dependenciesOf } from "./tracing/dependencies.ts";
import { evaluate, type Scope } from "./values/evaluate.ts";
import { textOf } from "./values/value.ts";

interface TemplateCall {
  readonly declaration: Declaration;
  readonly call: Call;
  /** The expressions around the call. */
  readonly ancestors: readonly TreeNode[];
}

/** The `count` or `for_each` of a block, and of the module calls that lead to it. */
function repetitionsAround({ block, file }: Declaration, instance: ModuleInstance): Written[] {
  const expression = expressionOf(block, "count") ?? expressionOf(block, "for_each");
  const { caller } = instance;
  return [
    ...(expression ? [{ expression, scope: instance.scope(file) }] : []),
    ...(caller ? repetitionsAround(caller.call, caller.instance) : []),
  ];
}

function isTestedFirst({ declaration, ancestors }: TemplateCall, scope: Scope): boolean {
  const conditions = ancestors.flatMap((outer): Expression[] => {
    if (outer.kind === "for") return [outer.collection, outer.condition ?? outer.collection];
    return outer.kind === "conditional" || outer.kind === "if" ? [outer.condition] : [];
  });
  const looksForFile = (node: TreeNode): boolean => node.kind === "call" && /^file(exists|set)$/.test(node.name);
  return [...conditions.map((expression) => ({ expression, scope })), ...repetitionsAround(declaration, scope.instance)]
    .flatMap((written) => dependenciesOf(written.expression, written.scope).code)
    .some(({ expression }) => findAll(expression, looksForFile).length > 0);
}

/** Whether a resource of this module or of one that calls it writes the file. */
export function isWrittenByResource(path: string, instance: ModuleInstance): boolean {
  const writes = (declaration: Declaration): boolean => {
    const isFile = declaration.kind === "resource" && /^local_(sensitive_)?file$/.test(declaration.type);
    const filename = isFile ? expressionOf(declaration.block, "filename") : undefined;
    const names = filename ? instance.repetition(declaration).copies.map(({ scope }) => evaluate(filename, scope)) : [];
    return names.some((name) => resolve(instance.root.module.folder, textOf(name) ?? "") === path);
  };
  const { module, caller } = instance;
  return module.repeatable.some(writes) || (caller !== undefined && isWrittenByResource(path, caller.instance));
}

function excuseInCode(load: TemplateCall, given: Expression, written: string, scope: Scope): string | undefined {
  const { root, sources } = scope.instance;
  const { names } = dependenciesOf(given, scope);
  if (isTestedFirst(load, scope)) return "the code first tests whether a file is there";
  if (isWrittenByResource(resolve(root.module.folder, written), scope.instance)) return "a resource writes it";
  const isDefault = ({ instance, address }: (typeof names)[number]): boolean =>
    instance === root && address.startsWith("var.") && !root.inputs?.(address.slice("var.".length));
  if (names.some(isDefault)) return "its path rests on a variable's default, which another value may replace";
  const uses = (wanted: string): boolean => names.some(({ address }) => address === wanted);
  if (uses("path.cwd")) return "its path starts from the folder in which Terraform is run";
  const mayBeCalled = isLibrary(root.module) || sources.calledFolders.has(root.module.folder);
  return mayBeCalled && (!isAbsolute(written) || uses("path.root"))
    ? "its path starts from a root module, and none was seen to use this call"
    : undefined;
}

/** Lists the template of a call if its path is not known or leads to no file. `scope` is one in which the call is made. */
export function listMissingTemplate(load: TemplateCall, scope: Scope): void {
  const { sources, root, module } = scope.instance;
  const { file } = load.declaration;
  const [given] = load.call.args;
  const value = given && evaluate(given, scope);
  const { line } = file.position(load.call.start);
  if (value?.kind !== "known")
    sources.skip(file.path, `The path of the template on line ${line} cannot be worked out.`, "note");
  const written = value && textOf(value);
  if (!given || !written) return;
  const path = resolve(root.module.folder, written);
  if (existsSync(path)) return;
  const excuse = excuseInCode(load, given, written, scope) ?? sources.absences.excuseFor(path, module.folder);
  const template = `The template ${sources.nameOf(path)} on line ${line}`;
  if (excuse) sources.skip(file.path, `${template} is not there, but that may be right: ${excuse}.`, "note", path);
  else sources.skip(file.path, `${template} does not exist. Add it, or correct its path.`, "failure", path);
}
