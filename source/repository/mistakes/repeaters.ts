// A `count` or `for_each` whose value the engine refuses.

import { argumentOf, expressionOf, unwrapped } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import type { Declaration } from "../module.ts";
import { isNull, list, type Value } from "../values/value.ts";
import { isSure, sortOf } from "./certainty.ts";
import { type Mistake, mistake } from "./mistake.ts";
import { repeaterOf } from "./names.ts";
import { shapeMisfit } from "./types.ts";

function repeaterProblem(name: "count" | "for_each", value: Value): string | undefined {
  if (!isSure(value)) return undefined;
  if (isNull(value)) return `is null. Give it ${name === "count" ? "a number" : "a map or a set, which may be empty"}.`;
  if (name === "count") {
    if (value.kind === "known" && typeof value.value === "boolean")
      return "must be a number, but it is a bool. Add `? 1 : 0` after it.";
    const isOdd =
      value.kind === "known" && typeof value.value === "number" && (value.value < 0 || !Number.isInteger(value.value));
    return isOdd ? "must be a whole number that is not negative. Change the value." : shapeMisfit(value, "number");
  }
  if (value.kind === "known") return `must be a map or a set, but it is ${sortOf(value)}. Change the value.`;
  if (value.kind !== "list") return undefined;
  if (value.type === "list")
    return "must be a map or a set, but it is a list. Put a list of names in `toset(…)`, or make a map of it with `for`.";
  const odd = value.items.find((item) => isSure(item) && !(item.kind === "known" && typeof item.value === "string"));
  return odd && value.type === "set"
    ? `takes a set only if each item is text, but one is ${sortOf(odd)}. Make a map of it with \`for\`.`
    : undefined;
}

export function repeaterMistakes(declaration: Declaration, instance: ModuleInstance, isPlanned: boolean): Mistake[] {
  const { address, block, file } = declaration;
  const name = repeaterOf(declaration);
  const argument = name && argumentOf(block, name);
  if (!argument) return [];
  // A variable's type is known even when its value is not.
  const variable = instance.module.declared.get(file.slice(unwrapped(argument.value)));
  const type = variable?.kind === "variable" ? expressionOf(variable.block, "type") : undefined;
  const isList = isPlanned && type?.kind === "call" && type.name === "list";
  const problem = repeaterProblem(name, isList ? list([]) : instance.repetition(declaration).value);
  const message = `The \`${name}\` of \`${address}\` ${problem}`;
  return problem ? [mistake("bad-repetition", file.place(argument), `${address} ${name}`, message)] : [];
}
