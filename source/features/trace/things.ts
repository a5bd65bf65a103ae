// The arguments of what a word such as "database" means, with those that people ask about first.

import { expressionOf, plainText } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { describeType, typesCalled } from "../../repository/resource-types/index.ts";
import { readModuleSource, suggestedByName } from "../../repository/resource-types/module-sources.ts";
import { type BlockCopy, blocksBelow } from "../../repository/tracing/contents.ts";
import { type Located, locatedSettings } from "../../repository/tracing/locate.ts";

const SIZE_OR_KIND =
  /(class|size|sku|sku_name|tier|capacity|storage|storage_mb|instance_type|cpu|memory|engine|version)$/;

/** A call whose code is not here stands for what it is known to create. */
function typeAndNames({ declaration, scope }: BlockCopy): [type: string, names: string[]] {
  const { kind, type, name, address, block } = declaration;
  if (kind !== "module" || scope.instance.module.children.has(address)) return [type, [name]];
  const source = readModuleSource(plainText(expressionOf(block, "source")) ?? "");
  return [source.type ?? "", [name, ...[name, source.name].flatMap((one) => suggestedByName(one) ?? [])]];
}

/** That of the size or the kind of a thing that is called by the word. */
export const TOP_RANK = 4;

/** Each with a rank from 1 to 4. A thing that is called by the word comes before one that is only of its kind. */
export function argumentsOfThings(root: ModuleInstance, word: string): [Located, number][] {
  const things = blocksBelow(root)
    .filter(({ declaration }) => declaration.kind !== "data")
    .map((copy) => [copy, ...typeAndNames(copy)] as const);
  const called = typesCalled(
    word,
    things.flatMap(([, type]) => type || []),
  ).filter((type) => describeType(type).isMain);
  return things.flatMap(([copy, type, names]) => {
    const isNamed = [type, ...names].includes(word);
    if (!isNamed && !called.includes(type)) return [];
    const rank = isNamed || describeType(type).noun.includes(word) ? 3 : 1;
    return locatedSettings(copy).map((one): [Located, number] => [one, rank + Number(SIZE_OR_KIND.test(one.address))]);
  });
}
