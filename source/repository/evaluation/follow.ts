import { addressesIn } from "../../hcl/addresses.ts";
import { argumentOf, type Expression, unwrapped } from "../../hcl/syntax/tree.ts";
import { localAt } from "../module.ts";
import { bound, type Scope } from "../values/evaluate.ts";
import type { ModuleInstance } from "./instance.ts";

export interface Written {
  readonly expression: Expression;
  readonly scope: Scope;
}

function definitionOf({ expression, scope }: Written): Written | undefined {
  if (expression.kind !== "attribute") return undefined;
  const { instance } = scope;
  const { of, name } = expression;
  if (of.kind === "attribute" && of.of.kind === "name" && of.of.name === "module") {
    const call = instance.module.declared.get(`module.${of.name}`);
    const child = call && instance.firstChild(call);
    const output = child?.module.declared.get(`output.${name}`);
    const value = output && argumentOf(output.block, "value")?.value;
    return child && output && value && { expression: value, scope: child.scope(output.file) };
  }
  if (of.kind !== "name" || bound(scope, of.name)) return undefined;
  const local = of.name === "local" ? instance.module.locals.get(name) : undefined;
  if (local) return { expression: local.argument.value, scope: instance.scope(local.file) };
  const variable = of.name === "var" && instance.inputs ? instance.module.declared.get(`var.${name}`) : undefined;
  if (!variable) return undefined;
  const input = instance.inputs?.(name);
  const fallback = argumentOf(variable.block, "default")?.value;
  return input ? input.written : fallback && { expression: fallback, scope: instance.scope(variable.file) };
}

/** The expression that a local, a variable or a module's output stands for. Any other is returned as it is. */
export function follow(expression: Expression, scope: Scope): Written {
  let written: Written = { expression: unwrapped(expression), scope };
  for (let hops = 0; hops < 50; hops++) {
    const next = definitionOf(written);
    if (!next) break;
    written = { expression: unwrapped(next.expression), scope: next.scope };
  }
  return written;
}

/** Every address that an expression uses within its module, with locals replaced by what they use. */
export function addressesBehind(expression: Expression, instance: ModuleInstance): string[] {
  const found = new Set(addressesIn(expression));
  for (const address of found) {
    const local = localAt(instance.module, address);
    if (local) for (const inner of addressesIn(local.argument.value)) found.add(inner);
  }
  return [...found].filter((address) => !address.startsWith("local."));
}
