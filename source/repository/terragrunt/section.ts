// A block of a Terragrunt file, or the object that `remote_state = …` and `generate = …` give in its place.

import { argumentOf, type BlockNode, blocksOf } from "../../hcl/syntax/tree.ts";
import type { Place } from "../source-file.ts";
import type { Written } from "../tracing/definitions.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { attributeOf } from "../values/operators.ts";
import { isNull, type Value } from "../values/value.ts";

export interface ConfigArgument {
  readonly place: Place;
  readonly value: Value;
  readonly written?: Written;
}

export interface ConfigBlock {
  /** Empty when it has none. */
  readonly label: string;
  readonly place: Place;
  /** Undefined when it is not set, or is null. */
  readonly get: (name: string) => ConfigArgument | undefined;
  readonly nested: (type: string) => ConfigBlock[];
}

export function sectionOf(block: BlockNode, scope: Scope): ConfigBlock {
  return {
    label: block.labels[0] ?? "",
    place: scope.file.header(block),
    get: (name) => settingOf(block, name, scope),
    nested: (type) => blocksOf(block, type).map((inner) => sectionOf(inner, scope)),
  };
}

export function settingOf(
  body: Pick<BlockNode, "arguments" | "blocks">,
  name: string,
  scope: Scope,
): ConfigArgument | undefined {
  const argument = argumentOf(body, name);
  const value = argument && evaluate(argument.value, scope);
  if (!argument || !value || isNull(value)) return undefined;
  return { place: scope.file.place(argument), value, written: { expression: argument.value, scope } };
}

export function sectionFrom(label: string, { place, value: object }: ConfigArgument): ConfigBlock {
  const get = (name: string): ConfigArgument | undefined => {
    if (object.kind === "map" && !object.entries.has(name)) return undefined;
    const value = attributeOf(object, name);
    return isNull(value) ? undefined : { place, value };
  };
  return { label, place, get, nested: () => [] };
}

/** `own`, with what it does not set taken from `included`. */
export function overlaid(included: ConfigBlock, own: ConfigBlock): ConfigBlock {
  return {
    ...own,
    get: (name) => own.get(name) ?? included.get(name),
    nested: (type) => byLabel([...included.nested(type), ...own.nested(type)]),
  };
}

/** A later one takes the place of an earlier one with its label. */
export function byLabel(sections: ConfigBlock[]): ConfigBlock[] {
  return sections.length < 2 ? sections : [...new Map(sections.map((section) => [section.label, section])).values()];
}
