// An output of the root module that gives a sensitive value away.

import { codeSpan } from "../../base/text/words.ts";
import { argumentOf, isOn } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { saysSensitive } from "../keys/value-uses.ts";
import { blocksOfKind, moduleTree } from "../module.ts";
import { dependenciesOf } from "../tracing/dependencies.ts";
import { marksWithin, SENSITIVE } from "../values/marks.ts";
import { type Mistake, mistake } from "./mistake.ts";

export function outputMistakesOf(root: ModuleInstance): Mistake[] {
  const outputs = blocksOfKind(root.module, "output").filter(({ block }) => !isOn(block, "sensitive"));
  if (outputs.length === 0 || !moduleTree(root.module).some(({ blocks }) => blocks.some(saysSensitive))) return [];
  // What only looks like a secret is not sensitive to the engine.
  const plain = root.like({ marking: undefined });
  return outputs.flatMap(({ address, name, block, file }) => {
    const argument = argumentOf(block, "value");
    if (!argument || !(marksWithin(plain.valueOf(address)) & SENSITIVE)) return [];
    const { names, code } = dependenciesOf(argument.value, plain.scope(file), "modules");
    const source = names.find((used) => saysSensitive(used.instance.module.declared.get(used.address)));
    // With these, whether the mark arrives depends on values that only the plan has.
    const mayLoseMark = code.some(({ expression, scope }) =>
      /\b(nonsensitive|try|can|lookup|coalesce)\(|\?/.test(scope.file.slice(expression)),
    );
    const message = `The output ${codeSpan(name)} gives the sensitive value of ${codeSpan(`${source?.instance.prefix}${source?.address}`)}. Add \`sensitive = true\` to it.`;
    return source && !mayLoseMark ? mistake("sensitive-output", file.place(argument), name, message) : [];
  });
}
