// A module's variables, as far as their declarations tell what to ask.

import {
  bareName,
  blocksOf,
  dottedPath,
  type Expression,
  expressionOf,
  isOn,
  plainText,
} from "../../hcl/syntax/tree.ts";
import { findAll } from "../../hcl/syntax/walk.ts";
import { type Data, dataIn, type Field, type Shape } from "../../questions/shape.ts";
import { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Declaration, Module } from "../../repository/module.ts";
import type { Sources } from "../../repository/sources.ts";
import { evaluate } from "../../repository/values/evaluate.ts";
import { textsOf } from "../../repository/values/value.ts";

export interface Input {
  readonly name: string;
  readonly declaration: Declaration;
  readonly description: string;
  readonly shape: Shape;
  /** Undefined for a required one. */
  readonly fallback: Data | undefined;
  /** It is never asked for. */
  readonly isSecret: boolean;
}

const NULL_CHECK = /[\w.]+\s*==\s*null\s*(\|\||\?\s*true\s*:)|\|\|\s*[\w.]+\s*==\s*null/g;

/** The only values that a validation lets the variable, or a field of this name, have. */
function listedValues(
  { block, file, address }: Declaration,
  field: string | undefined,
  instance: ModuleInstance,
): string[] | undefined {
  const isSubject = (node: Expression | undefined): boolean =>
    field === undefined
      ? !!node && dottedPath(node)?.join(".") === address
      : node?.kind === "attribute" && node.name === field && dottedPath(node)?.join(".") !== address;
  for (const condition of blocksOf(block, "validation").flatMap((one) => expressionOf(one, "condition") ?? [])) {
    const code = file
      .slice(condition)
      .replace(NULL_CHECK, "")
      .replace(/"[^"]*"/g, "");
    const equal = findAll(condition, (node) => node.kind === "binary" && node.operator === "==").flatMap((node) =>
      node.kind === "binary" && isSubject(node.left) ? (plainText(node.right) ?? []) : [],
    );
    if (equal.length > 1 && code.split("||").length === equal.length && !/&&|[?!]/.test(code)) return equal;
    if (/\|\||[?!]|\bif\b|anytrue/.test(code)) continue;
    for (const node of findAll(condition, (one) => one.kind === "call" && one.name === "contains")) {
      const [list, subject] = node.kind === "call" ? node.args : [];
      const values = list && isSubject(subject) ? textsOf(evaluate(list, instance.scope(file))) : undefined;
      if (values?.length) return [...new Set(values)];
    }
  }
  return undefined;
}

function shapeOf(
  type: Expression | undefined,
  source: string,
  choicesFor: (field?: string) => string[] | undefined,
  field?: string | false,
): Shape {
  const name = type?.kind === "call" ? type.name : type && bareName(type);
  const [inner] = type?.kind === "call" ? type.args : [];
  if (name === "string" || name === "number")
    return { kind: name, choices: field === false ? undefined : choicesFor(field) };
  if (name === "bool") return { kind: name };
  if (name === "list" || name === "set" || name === "map")
    return { kind: name, of: shapeOf(inner, source, choicesFor, false) };
  if (name !== "object" || inner?.kind !== "object") return { kind: "any" };
  const fields = inner.entries.map(({ key, value }): [string, Field] => {
    const own = plainText(key) ?? "";
    const isOptional = value.kind === "call" && value.name === "optional";
    const [written, fallback] = isOptional ? value.args : [value];
    return [
      own,
      { shape: shapeOf(written, source, choicesFor, own), isOptional, fallback: fallback && dataIn(fallback, source) },
    ];
  });
  return { kind: "object", fields: new Map(fields) };
}

/** With no type, the default is the only sign of what is meant. */
function shapeLike(data: Data | undefined, choices: string[] | undefined): Shape {
  if (typeof data === "number") return { kind: "number", choices };
  if (typeof data === "boolean") return { kind: "bool" };
  return typeof data === "object" && data !== null ? { kind: "any" } : { kind: "string", choices };
}

/** The required ones first. */
export function moduleInputsOf(module: Module, sources: Sources): Input[] {
  const open = new ModuleInstance(module, { sources });
  const inputs = [...module.declared.values()]
    .filter(({ kind }) => kind === "variable")
    .map((declaration): Input => {
      const { name, block, file } = declaration;
      const [type, written] = [expressionOf(block, "type"), expressionOf(block, "default")];
      const fallback = written && dataIn(written, file.text);
      return {
        name,
        declaration,
        description: plainText(expressionOf(block, "description"))?.replace(/\s+/g, " ").trim() ?? "",
        shape: type
          ? shapeOf(type, file.text, (field) => listedValues(declaration, field, open))
          : shapeLike(fallback, listedValues(declaration, undefined, open)),
        fallback,
        isSecret: isOn(block, "sensitive") || isOn(block, "ephemeral"),
      };
    });
  return inputs.toSorted((left, right) => Number(left.fallback !== undefined) - Number(right.fallback !== undefined));
}
