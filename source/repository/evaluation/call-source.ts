// OpenTofu 1.8 and Terraform 1.15 let the `source` and `version` of a call be built from locals and variables.

import { expressionOf, plainText } from "../../hcl/syntax/tree.ts";
import type { Declaration } from "../module.ts";
import { evaluate } from "../values/evaluate.ts";
import { isExact, isSensitive } from "../values/marks.ts";
import { textOf } from "../values/value.ts";
import type { ModuleInstance } from "./instance.ts";

/** The `source` or `version` of a call in one use of its module, if it is known exactly. */
export function callSetting(
  { block, file }: Declaration,
  name: "source" | "version",
  use: ModuleInstance,
): string | undefined {
  const expression = expressionOf(block, name);
  const text = plainText(expression);
  if (!expression || text !== undefined) return text;
  const value = evaluate(expression, use.scope(file));
  return isExact(value) && !isSensitive(value) ? textOf(value) : undefined;
}

/** A call's child was found with the defaults of the variables. This tells whether one use leads to it too. */
export function leadsToChild(call: Declaration, use: ModuleInstance, defaults: ModuleInstance): boolean {
  return (["source", "version"] as const).every(
    (name) => callSetting(call, name, use) === callSetting(call, name, defaults),
  );
}
