// The `inputs` of a Terragrunt file, merged with those of the files that it includes.

import { argumentOf, type Expression, unwrapped } from "../../hcl/syntax/tree.ts";
import type { VariableInput } from "../evaluation/instance.ts";
import type { Place } from "../source-file.ts";
import type { Written } from "../tracing/definitions.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { inherited, isGuessed, withMarks } from "../values/marks.ts";
import { termOf } from "../values/terms.ts";
import { derived, isNull, type Value } from "../values/value.ts";
import type { Config, Layer } from "./config.ts";
import { deepMerged, exactText, throughJson, unknownAt } from "./values.ts";

/** Entries whose names are certain, or a value that stands for entries of any name. */
type Part = ReadonlyMap<string, VariableInput> | VariableInput;

interface LayerInputs extends Pick<Layer, "isDeep" | "marks"> {
  readonly whole: Written | undefined;
  /** The winner first. */
  readonly parts: readonly Part[];
}

const isOpen = (part: Part): part is VariableInput => "place" in part;

const UNCLEAR = "Part of `inputs` could not be worked out, and may set it.";
const FAILS = "Terragrunt would stop here with an error, or the value needs a file that is not in the repository.";

function explained(value: Value, place: Place): Value {
  return value.kind === "failed" ? unknownAt(place, FAILS) : throughJson(value);
}

function openPart(place: Place, text: string, value?: Value): VariableInput {
  const unknown = value?.kind === "unknown" ? derived(value, false) : unknownAt(place, text);
  return { place, value: () => withMarks({ ...unknown, term: value && termOf(value) }, inherited(value?.marks)) };
}

function partsOfObject({ entries }: Expression & { kind: "object" }, scope: Scope): Part[] {
  let named = new Map<string, VariableInput>();
  const parts: Part[] = [named];
  for (const { key, value: expression } of entries) {
    const keyValue = evaluate(key, scope);
    const name = exactText(keyValue);
    const place = scope.file.place({ start: key.start, end: expression.end });
    const value = (): Value => withMarks(explained(evaluate(expression, scope), place), inherited(keyValue.marks));
    if (name === undefined) {
      named = new Map();
      parts.unshift(named, openPart(place, UNCLEAR, keyValue));
    } else named.set(name, { place, value, written: { expression, scope } });
  }
  return parts;
}

/** `merge` and an object are taken apart, so that one part which is not known does not hide the others. */
function partsOf(written: Expression, scope: Scope, place: Place): Part[] {
  const expression = unwrapped(written);
  if (expression.kind === "call" && expression.name === "merge" && !expression.expands)
    return expression.args.toReversed().flatMap((argument) => partsOf(argument, scope, place));
  if (expression.kind === "object") return partsOfObject(expression, scope);
  const value = evaluate(expression, scope);
  if (isNull(value) && !isGuessed(value)) return [];
  if (value.kind !== "map") return [openPart(place, value.kind === "failed" ? FAILS : UNCLEAR, value)];
  const inputOf = (member: Value): VariableInput => ({
    place,
    value: () => withMarks(explained(member, place), inherited(value.marks)),
  });
  const entries = new Map([...value.entries].map(([name, member]) => [name, inputOf(member)]));
  return isGuessed(value) ? [entries, openPart(place, UNCLEAR)] : [entries];
}

function inputsOf({ config, place, isDeep, marks }: Layer): LayerInputs {
  const withParts = (parts: Part[], whole?: Written): LayerInputs => ({ isDeep, marks, parts, whole });
  if (!config) return withParts([openPart(place, "An included file that could not be read may set it.")]);
  const { body, scope, file, isWhole } = config;
  const argument = argumentOf(body, "inputs");
  if (argument)
    return withParts(partsOf(argument.value, scope, file.place(argument)), { expression: argument.value, scope });
  return withParts(
    isWhole ? [] : [openPart(file.place({ start: 0, end: 0 }), "This file is not valid HCL, and may set it.")],
  );
}

export class Inputs {
  private readonly layers: readonly LayerInputs[];

  constructor(config: Config) {
    this.layers = config.layers.map(inputsOf);
  }

  /** Those that are certainly given, sorted. */
  get names(): string[] {
    const names = new Set<string>();
    for (const { parts } of this.layers)
      for (const part of parts) if (!isOpen(part)) for (const name of part.keys()) names.add(name);
    return [...names].sort();
  }

  /** What may give inputs of any name. */
  get open(): VariableInput | undefined {
    return this.layers.flatMap(({ parts }) => parts).find(isOpen);
  }

  /** The `inputs` expressions, the winner first. */
  get written(): Written[] {
    return this.layers.flatMap(({ whole }) => whole ?? []);
  }

  get(name: string): VariableInput | undefined {
    const givers: { readonly layer: LayerInputs; readonly input: VariableInput }[] = [];
    for (const layer of this.layers) {
      const part = layer.parts.find((one) => isOpen(one) || one.has(name));
      const input = part && (isOpen(part) ? part : part.get(name));
      if (input) givers.push({ layer, input });
    }
    const [winner, ...beaten] = givers;
    if (!winner) return undefined;
    const deep = beaten.filter(({ layer }) => layer.isDeep);
    const given = ({ input, layer }: (typeof givers)[number]): Value => withMarks(input.value(), layer.marks);
    let value: Value | undefined;
    const merged = (): Value => {
      value ??= deep.reduce(
        (own, included) => explained(deepMerged(given(included), own), winner.input.place),
        given(winner),
      );
      return value;
    };
    const { place, written } = winner.input;
    // A collection that a deep merge adds to is more than its entry.
    const isEntry = deep.length === 0 || merged().kind === "known";
    return {
      place,
      value: merged,
      written: isEntry ? written : undefined,
      within: givers.map(({ layer }) => layer.whole).filter((whole) => whole !== undefined),
    };
  }
}
