// What the variables of a module get from a unit. Inputs reach it as the text of `TF_VAR_` variables.

import { parseExpression } from "../../hcl/syntax/file.ts";
import { type Expression, expressionOf } from "../../hcl/syntax/tree.ts";
import { ModuleInstance, type VariableInput } from "../evaluation/instance.ts";
import type { Module } from "../module.ts";
import type { Sources } from "../sources.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { callFunction } from "../values/functions.ts";
import { computedFrom, exactIf, guessed, withMarks } from "../values/marks.ts";
import { isScalarType } from "../values/types.ts";
import { FAILED, isNull, known, membersOf, textOf, type Value } from "../values/value.ts";
import type { Unit } from "./unit.ts";

const searched = new WeakMap<Value, boolean>();

/** The engine reads the text as HCL, and only some releases of Terragrunt escape a template in it. */
function holdsTemplate(value: Value): boolean {
  if (value.kind === "known") return /[$%]\{/.test(String(value.value));
  const keys = value.kind === "map" ? [...value.entries.keys()].map(known) : [];
  const found = searched.get(value) ?? [...keys, ...membersOf(value)].some(holdsTemplate);
  searched.set(value, found);
  return found;
}

/** Text is passed as it is and all else as JSON. The engine parses that only for a type with parts, or `any`. */
function received(value: Value, type: Expression | undefined, scope: Scope): Value {
  const text = textOf(value);
  if (!type || isScalarType(type)) {
    if (value.kind === "list" || value.kind === "map")
      return callFunction("jsonencode", [value], scope.instance.budget);
    if (value.kind === "opaque")
      return withMarks({ kind: "opaque", type: "scalar", term: value.term }, value.marks ?? 0);
    return text === undefined ? value : withMarks(known(text), value.marks ?? 0);
  }
  const parsed = text === undefined ? undefined : parseExpression(text);
  const read = text === undefined ? value : computedFrom(parsed ? evaluate(parsed, scope) : FAILED, [value]);
  return exactIf(!holdsTemplate(value), read);
}

type InputOf = (name: string) => VariableInput | undefined;

/** All that a unit gives a module, in order with its value files and the `TF_VAR_` that Terragrunt is run with. */
export function inputsFor(
  unit: Unit,
  module: Module,
  sources: Sources,
  fromFiles?: InputOf,
  fromEnvironment?: InputOf,
): InputOf {
  const blank = new ModuleInstance(module, { sources });
  const asText = (name: string, input: VariableInput | undefined): VariableInput | undefined => {
    const declaration = module.declared.get(`var.${name}`);
    if (!input || !declaration) return input;
    const value = received(input.value(), expressionOf(declaration.block, "type"), blank.scope(declaration.file));
    return { ...input, value: () => value };
  };
  return (name) => {
    const { flag, environment, unseen } = unit.otherValues(name);
    const [own, inFile] = [unit.input(name), fromFiles?.(name)];
    // Terragrunt passes a null in an `.auto.tfvars` file of its own, which is loaded after `terraform.tfvars`.
    const isBeaten = inFile && !/(^|\/)terraform\.tfvars(\.json)?$/.test(inFile.place.file.name);
    const asNull = own && !isBeaten && isNull(own.value()) ? own : undefined;
    const input =
      asText(name, flag) ??
      asNull ??
      inFile ??
      asText(name, environment) ??
      fromEnvironment?.(name) ??
      asText(name, own);
    return input && unseen ? { ...input, rival: unseen, value: () => guessed(input.value()) } : (input ?? unseen);
  };
}
