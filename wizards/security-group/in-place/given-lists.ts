// A rule's list often comes from a variable. The address then belongs where that environment's value is written.

import type { InPlaceTarget } from "../../../source/sdk/in-place.ts";
import { dependenciesOf, doubtAboutCallers, follow, type ModuleInstance } from "../../../source/sdk/rules.ts";
import {
  addressesIn,
  allArguments,
  type BlockNode,
  type Expression,
  expressionOf,
  type SourceFile,
} from "../../../source/sdk/syntax.ts";
import { listed } from "../../../source/sdk/text.ts";
import type { Option } from "../../../source/sdk/wizard.ts";

export interface GivenList extends Option {
  readonly file: SourceFile;
  readonly list: Expression;
  /** Those that take their addresses from it. */
  readonly uses: InPlaceTarget["uses"];
}

/** Such as "envs/dev and envs/prod". */
export function rootsOf(uses: readonly ModuleInstance[]): string {
  const names = uses.map(({ root, sources }) => sources.nameOf(root.valueFile ?? root.module.folder));
  return listed([...new Set(names)].map((name) => (name === "." ? "this folder" : name)));
}

/** Whatever else reads a name on the way would get the address too. */
function hasOneReader({ module }: ModuleInstance, address: string): boolean {
  const readers = module.blocks
    .filter((declaration) => declaration.address !== address)
    .flatMap(({ block }) => allArguments(block))
    .flatMap(({ value }) => addressesIn(value));
  return readers.filter((one) => one === address).length === 1;
}

/** The lists outside a rule that give its IPv4 addresses, and that serve nothing else. */
export function givenListsOf({ declaration, uses, project }: InPlaceTarget, rule: BlockNode): GivenList[] {
  const expression = expressionOf(rule, "cidr_blocks");
  if (!expression || expression.kind === "tuple") return [];
  const ends = uses.map((use) => {
    const scope = use.scope(declaration.file);
    const { expression: list, scope: end } = follow(expression, scope);
    const { names } = dependenciesOf(expression, scope);
    const within = list.kind === "tuple" ? dependenciesOf(list, end).names : [];
    const way = names.filter(
      (name) => !within.some((one) => one.instance === name.instance && one.address === name.address),
    );
    const isSafe =
      list.kind === "tuple" &&
      /\.(tf|tofu|tfvars)$/.test(end.file.path) &&
      way.every(({ instance, address }) => hasOneReader(instance, address)) &&
      !doubtAboutCallers(use, project);
    return { use, list, file: end.file, value: end.file.where(list), isSafe };
  });
  return ends.flatMap(({ list, file, value }, at): GivenList[] => {
    const alike = ends.filter((other) => other.list === list);
    if (alike[0] !== ends[at] || !alike.every(({ isSafe }) => isSafe)) return [];
    const own = alike.map(({ use }) => use) as [ModuleInstance, ...ModuleInstance[]];
    const label = own.length < uses.length ? `Only for ${rootsOf(own)}` : "In the list that the rule reads";
    return [{ value, label, note: value, file, list, uses: own }];
  });
}
