// What replaces an Azure object, from the schema that a checkout of the provider publishes and from its CustomizeDiff code.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GoSource } from "./go.mjs";
import { applyConditions, applyMarks } from "./marks.mjs";

function marksOf(schema = {}) {
  const markOf = (one) => ({ ...one, fallback: one.default, children: marksOf(one.elem?.schema) });
  return Object.fromEntries(Object.entries(schema).map(([name, one]) => [name, markOf(one)]));
}

/** Each type with the code that has its `CustomizeDiff`: the function that is registered for it, or a method. */
function* customizersIn(source) {
  for (const { pack, name, text } of source.declarations) {
    if (name.endsWith(".ResourceType"))
      yield [/"(azurerm_\w+)"/.exec(text)?.[1], source.find(pack, name.replace(/\w+$/, "CustomizeDiff"))];
    if (name.endsWith(".SupportedResources"))
      for (const [, type, maker] of text.matchAll(/"(azurerm_\w+)"(?::|\] =)\s+(\w+)\(/g))
        yield [type, source.find(pack, maker)];
  }
}

export function markAzurerm({ trees, version }, checkout) {
  const found = readFileSync(join(checkout, "version/VERSION"), "utf8").trim();
  if (found !== version) throw new Error(`The checkout is azurerm ${found}. Check out v${version}.`);
  const { resources } = JSON.parse(
    readFileSync(join(checkout, ".release/provider-schema.json"), "utf8"),
  ).providerSchema;
  for (const [type, tree] of Object.entries(trees.resource)) applyMarks(tree, marksOf(resources[type]?.schema));
  const services = join(checkout, "internal/services");
  const source = new GoSource(readdirSync(services).map((name) => join(services, name)));
  for (const [type, code] of customizersIn(source))
    if (code && trees.resource[type]) applyConditions(trees.resource[type], source.reach(code));
}
