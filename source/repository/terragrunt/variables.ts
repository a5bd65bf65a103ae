// What a unit's inputs are once they have reached a module, as the text of `TF_VAR_` variables.

import { parseExpression } from "../../hcl/syntax/file.ts";
import { type Expression, expressionOf } from "../../hcl/syntax/tree.ts";
import type { VariableInput } from "../evaluation/instance.ts";
import { ModuleInstance } from "../evaluation/instance.ts";
import type { Module } from "../module.ts";
import type { Sources } from "../sources.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { callFunction } from "../values/functions.ts";
import { identityOf } from "../values/inspect.ts";
import { computedFrom, exactIf, isGuessed, withMarks } from "../values/marks.ts";
import { isScalarType } from "../values/types.ts";
import { FAILED, isNull, known, textOf, type Value } from "../values/value.ts";
import type { Unit } from "./unit.ts";

/** Text is passed as it is and all else as JSON. The engine parses that only for a type with parts, or `any`. */
function received(value: Value, type: Expression | undefined, scope: Scope): Value {
  const text = textOf(value);
  if (!type || isScalarType(type))
    return text === undefined
      ? callFunction("jsonencode", [value], scope.instance.budget)
      : withMarks(known(text), value.marks ?? 0);
  if (text !== undefined) {
    const parsed = parseExpression(text);
    return computedFrom(parsed ? evaluate(parsed, scope) : FAILED, [value]);
  }
  // The engine reads the JSON as HCL, and only some releases of Terragrunt escape a template in it.
  return exactIf(!/[$%]\{/.test(identityOf(value) ?? ""), value);
}

/** A unit's inputs for `InstanceOptions.inputs`. Value files beat them. */
export function inputsFor(unit: Unit, module: Module, sources: Sources): (name: string) => VariableInput | undefined {
  const blank = new ModuleInstance(module, { sources });
  return (name) => {
    const input = unit.input(name);
    const declaration = module.declared.get(`var.${name}`);
    if (!input || !declaration) return input;
    const given = input.value();
    // Terragrunt passes no null, so the variable keeps its default.
    if (isNull(given) && !isGuessed(given)) return undefined;
    const value = received(given, expressionOf(declaration.block, "type"), blank.scope(declaration.file));
    return { ...input, value: () => value };
  };
}
