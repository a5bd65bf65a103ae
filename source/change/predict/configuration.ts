// All that one copy of a block sets, as one value.

import { type Body, blocksOf, expressionOf } from "../../hcl/syntax/tree.ts";
import type { Copy } from "../../repository/evaluation/repetition.ts";
import type { Declaration } from "../../repository/module.ts";
import { nestedBlocksOf, nestedTypesOf } from "../../repository/tracing/contents.ts";
import { evaluate, type Scope } from "../../repository/values/evaluate.ts";
import { symbolic } from "../../repository/values/terms.ts";
import { isNull, list, type Mapping, mapping, type Value } from "../../repository/values/value.ts";

/** These say how to make the block, and the plan shows no change of them. */
const NOT_SETTINGS = /^(count|for_each|depends_on|providers?|lifecycle|provisioner|connection|alias)$/;

const nestedBlocks = new WeakSet<Mapping["entries"]>();

/** Whether a value stands for a nested block, of which the provider may set more than the code does. */
export function isNestedBlock(value: Value): value is Mapping {
  return value.kind === "map" && nestedBlocks.has(value.entries);
}

export function nestedBlockOf(settings: Mapping): Mapping {
  nestedBlocks.add(settings.entries);
  return settings;
}

function blocksValue(body: Body, type: string, scope: Scope): Value {
  const blocks = nestedBlocksOf(body, type, scope);
  const values = blocks.map((one) => nestedBlockOf(settingsValue(one.body, one.scope, () => true)));
  if (blocks.every(({ hasPosition }) => hasPosition)) return list(values);
  const collections = blocksOf(body, "dynamic").flatMap((block) => {
    const written = block.labels[0] === type ? expressionOf(block, "for_each") : undefined;
    return written ? evaluate(written, scope) : [];
  });
  return symbolic("blocks", [list(collections), ...values]);
}

function settingsValue(body: Body, scope: Scope, isWanted: (name: string) => boolean): Mapping {
  const entries = new Map<string, Value>();
  for (const { name, value: expression } of body.arguments) {
    if (!isWanted(name)) continue;
    const value = evaluate(expression, scope);
    if (!isNull(value)) entries.set(name, value);
  }
  for (const type of nestedTypesOf(body).filter(isWanted)) {
    const value = blocksValue(body, type, scope);
    if (value.kind !== "list" || value.items.length > 0) entries.set(type, value);
  }
  return { kind: "map", entries, form: "structural" };
}

const configurations = new WeakMap<Copy, Mapping>();

/** What is set to null is left out, as the engine takes that for not set. */
export function configurationValue({ block }: Declaration, copy: Copy): Mapping {
  // The empty one stands in while it is worked out, so that a cycle ends.
  if (!configurations.has(copy))
    configurations.set(copy, mapping([])).set(
      copy,
      settingsValue(block, copy.scope, (name) => !NOT_SETTINGS.test(name)),
    );
  return configurations.get(copy) as Mapping;
}
