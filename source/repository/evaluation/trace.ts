import { referencesIn } from "../../hcl/addresses.ts";
import { allArguments, contains, type Expression, expressionOf } from "../../hcl/syntax/tree.ts";
import { type Declaration, localAt } from "../module.ts";
import type { Scope } from "../values/evaluate.ts";
import type { Written } from "./follow.ts";
import type { ModuleInstance } from "./instance.ts";

/** A variable, local, resource, data source, module call, output or `terraform.workspace`, in one use of a module. */
export interface UsedName {
  readonly instance: ModuleInstance;
  readonly address: string;
}

/** All that a value is made from. */
export interface Trace {
  readonly names: readonly UsedName[];
  readonly code: readonly Written[];
}

function writtenIn(instance: ModuleInstance, declaration: Declaration | undefined, names: string[]): Written[] {
  return names.flatMap((name) => {
    const expression = expressionOf(declaration?.block, name);
    return declaration && expression ? { expression, scope: instance.scope(declaration.file) } : [];
  });
}

function definitionsOf({ instance, address }: UsedName): Written[] {
  const local = localAt(instance.module, address);
  if (local) return [{ expression: local.argument.value, scope: instance.scope(local.file) }];
  const declaration = instance.module.declared.get(address);
  if (!declaration) return [];
  if (declaration.kind === "variable") {
    const given = instance.inputs?.(declaration.name)?.written;
    return given ? [given] : writtenIn(instance, declaration, ["default"]);
  }
  if (instance.module.children.has(address)) return writtenIn(instance, declaration, ["count", "for_each"]);
  const scope = instance.scope(declaration.file);
  return allArguments(declaration.block).map(({ value }) => ({ expression: value, scope }));
}

function outputsOf({ instance, address }: UsedName, picked: string | undefined): UsedName[] {
  const call = instance.module.declared.get(address);
  const child = call && instance.module.children.has(address) ? instance.firstChild(call) : undefined;
  if (!child) return [];
  const outputs = [...child.module.declared.values()].filter(({ kind }) => kind === "output");
  const named = outputs.filter(({ name }) => name === picked);
  return (named.length > 0 ? named : outputs).map((output) => ({ instance: child, address: output.address }));
}

/** Follows an expression through locals, variables, callers and outputs. It may hold more than bears on the value. */
export function traceOf(expression: Expression, scope: Scope): Trace {
  const names: UsedName[] = [];
  const code: Written[] = [{ expression, scope }];
  const seen = new Map<ModuleInstance, Set<string | Declaration>>();
  const isNew = (instance: ModuleInstance, key: string | Declaration): boolean => {
    const own = seen.get(instance) ?? new Set();
    return !own.has(key) && Boolean(seen.set(instance, own.add(key)));
  };
  for (const written of code) {
    const { instance, file } = written.scope;
    for (const { address, node, ancestors } of referencesIn(written.expression)) {
      if (/^(each|count)\./.test(address)) {
        const owner = instance.module.repeatable.find((one) => one.file === file && holds(one, node));
        if (owner && isNew(instance, owner)) code.push(...writtenIn(instance, owner, ["count", "for_each"]));
        continue;
      }
      const outer = ancestors.at(-1);
      const used = { instance, address };
      for (const name of [used, ...outputsOf(used, outer?.kind === "attribute" ? outer.name : undefined)]) {
        if (!isNew(name.instance, name.address)) continue;
        names.push(name);
        code.push(...definitionsOf(name));
      }
    }
  }
  return { names, code };
}

function holds({ block }: Declaration, node: Expression): boolean {
  return allArguments(block).some((argument) => contains(argument, node));
}
