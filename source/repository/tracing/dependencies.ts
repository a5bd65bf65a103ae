// All that an expression refers to, whichever branch is taken. The engine orders its work by this.

import { referencesIn } from "../../hcl/addresses.ts";
import { allArguments, type Expression, expressionOf } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { enabledOf } from "../evaluation/repetition.ts";
import { blocksOfKind } from "../module.ts";
import type { Scope } from "../values/evaluate.ts";
import { definitionOf, repeaterBehind, type Written } from "./definitions.ts";

/** A variable, local, resource, data source, module call, output or `terraform.workspace`, in one use of a module. */
export interface UsedName {
  readonly instance: ModuleInstance;
  readonly address: string;
  /** For a module call: the output that is read, unless the whole call is. */
  readonly output?: string;
}

export interface Dependencies {
  readonly names: readonly UsedName[];
  readonly code: readonly Written[];
}

/** How far to follow: through locals, also through variables and outputs, or also through other blocks. */
export type Reach = "locals" | "modules" | "blocks";

function codeBehind({ instance, address }: UsedName, reach: Reach): Written[] {
  if (reach === "locals" && !address.startsWith("local.")) return [];
  const declaration = instance.module.declared.get(address);
  if (!declaration || declaration.kind === "variable") {
    const within = declaration && instance.inputs?.(declaration.name)?.within;
    return [definitionOf(instance, address) ?? within ?? []].flat();
  }
  if (declaration.kind !== "output" && reach !== "blocks") return [];
  const { block, file } = declaration;
  const own = instance.module.children.has(address)
    ? [expressionOf(block, "count"), expressionOf(block, "for_each"), enabledOf(block)].flatMap((one) => one ?? [])
    : allArguments(block).map(({ value }) => value);
  return own.map((expression) => ({ expression, scope: instance.scope(file) }));
}

function outputsOf({ instance, address, output }: UsedName, reach: Reach): UsedName[] {
  const call = instance.module.declared.get(address);
  const child = call && reach !== "locals" && instance.module.children.has(address) && instance.firstChild(call);
  if (!child || (output === undefined && reach !== "blocks")) return [];
  const outputs = blocksOfKind(child.module, "output").filter(({ name }) => name === (output ?? name));
  return outputs.map((one) => ({ instance: child, address: one.address }));
}

export function dependenciesOf(expression: Expression, scope: Scope, reach: Reach = "blocks"): Dependencies {
  const names: UsedName[] = [];
  const code: Written[] = [{ expression, scope }];
  const seen = new Map<ModuleInstance, Set<string | Expression>>();
  const isNew = (instance: ModuleInstance, key: string | Expression): boolean => {
    const own = seen.get(instance) ?? new Set();
    return !own.has(key) && Boolean(seen.set(instance, own.add(key)));
  };
  for (const written of code) {
    const { instance, file } = written.scope;
    for (const { address, node, ancestors } of referencesIn(written.expression)) {
      const root = /^(each|count)\./.exec(address)?.[1];
      if (root && reach === "blocks") {
        const repeater = repeaterBehind(root, node, written.scope);
        if (repeater && isNew(instance, repeater)) code.push({ expression: repeater, scope: instance.scope(file) });
        continue;
      }
      const [inner, outer] = [ancestors.at(-1), ancestors.at(-2)];
      const step = inner?.kind === "index" && inner.of === node ? outer : inner;
      const used = {
        instance,
        address,
        output: address.startsWith("module.") && step?.kind === "attribute" ? step.name : undefined,
      };
      for (const name of [used, ...outputsOf(used, reach)]) {
        if (!isNew(name.instance, `${name.address} ${name.output}`)) continue;
        names.push(name);
        code.push(...codeBehind(name, reach));
      }
    }
  }
  return { names, code };
}

/** Every address that an expression uses within its module, with locals replaced by what they use. */
export function addressesBehind(expression: Expression, instance: ModuleInstance): string[] {
  const [first] = instance.module.files;
  const names = first ? dependenciesOf(expression, instance.scope(first.source), "locals").names : [];
  return [...new Set(names.map(({ address }) => address))].filter((address) => !address.startsWith("local."));
}
