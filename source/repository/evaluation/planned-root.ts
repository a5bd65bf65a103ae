import { type Json, objectAt } from "../../base/json.ts";
import { parseExpression } from "../../hcl/syntax/file.ts";
import { expressionOf } from "../../hcl/syntax/tree.ts";
import type { Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import { SourceFile } from "../source-file.ts";
import { fromJson } from "../values/decode.ts";
import { evaluate } from "../values/evaluate.ts";
import { isScalarType } from "../values/types.ts";
import { OPAQUE, type Value } from "../values/value.ts";
import { ModuleInstance, type VariableInput } from "./instance.ts";

/** The root module with the variables that a plan was made with. */
export function plannedRoot(module: Module, { sources }: Repository, variables: Json): ModuleInstance {
  const parsed = (text: string): Value => {
    const expression = parseExpression(text);
    return expression ? evaluate(expression, root.scope(new SourceFile(module.folder, "the plan", text))) : OPAQUE;
  };
  const inputs = (name: string): VariableInput | undefined => {
    const declaration = module.declared.get(`var.${name}`);
    if (!declaration) return undefined;
    const { value } = objectAt(variables, name);
    // A list that was given with `-var` is in the plan as its text.
    const type = expressionOf(declaration.block, "type");
    const isUnparsed = typeof value === "string" && type !== undefined && !isScalarType(type);
    return {
      place: declaration.file.place(declaration.block),
      value: () => (value === undefined ? OPAQUE : isUnparsed ? parsed(value) : fromJson(JSON.stringify(value))),
    };
  };
  const root: ModuleInstance = new ModuleInstance(module, { sources, inputs });
  return root;
}
