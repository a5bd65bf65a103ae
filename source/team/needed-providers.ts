// The provider configurations that a module takes from its caller.

import { argumentOf, bareName, expressionOf } from "../hcl/syntax/tree.ts";
import { blocksOfKind, callsOf, type Declaration, type Module, moduleTree } from "../repository/module.ts";
import { providerPinsOf } from "../repository/pins.ts";
import { configurationOf, providerSourcesOf, providerUses } from "../repository/providers.ts";

export interface NeededProvider {
  /** As the module calls it: `aws`, or `aws.dns`. */
  readonly name: string;
  /** Such as "hashicorp/aws". */
  readonly source: string;
  /** It is not inherited, so the call must pass it. */
  readonly isRequired: boolean;
}

/** `aws` of `aws.west`. */
export function providerOf(configuration: string): string {
  return configuration.replace(/\..*/s, "");
}

/** The `providers` of a call: the caller's configuration, by the name that the module has for it. */
export function providersPassedBy({ block, file }: Declaration): Map<string, string> {
  const providers = expressionOf(block, "providers");
  const entries = providers?.kind === "object" ? providers.entries : [];
  return new Map(entries.map(({ key, value }) => [bareName(key) ?? "", bareName(value) ?? file.slice(value)]));
}

/** Its calls of modules that are not on disk, such as those of a registry, at any depth. */
export function unreadCallsIn(module: Module): string[] {
  const unread = moduleTree(module).flatMap((one) => callsOf(one).filter(({ address }) => !one.children.has(address)));
  return [...new Set(unread.map(({ address }) => address))];
}

export function providersNeededBy(module: Module, callers: readonly Module[] = []): NeededProvider[] {
  const pins = providerPinsOf(module);
  const blocks = blocksOfKind(module, "provider").map(({ block }) => block);
  // A block with nothing but an alias is the old way to ask the caller for a configuration.
  const configured = blocks
    .filter((block) => block.blocks.length > 0 || block.arguments.some(({ name }) => !/^(alias|version)$/.test(name)))
    .map(configurationOf);
  const required = [
    ...pins.flatMap(({ aliases }) => aliases),
    ...blocks.filter((block) => argumentOf(block, "alias")).map(configurationOf),
  ];
  const calls = callsOf(module);
  // An entry of `required_providers` may be there only for its aliases.
  const withoutPins = { ...module, blocks: module.blocks.filter(({ kind }) => kind !== "terraform") };
  const used = [
    ...providerUses(calls.every(({ address }) => module.children.has(address)) ? withoutPins : module).map(
      ({ configuration }) => configuration,
    ),
    ...calls.flatMap((call) => [...providersPassedBy(call).values()]),
  ].filter((name) => !name.includes("."));
  const own = [...used, ...required].map((name) => ({
    name,
    source: providerSourcesOf(module, providerOf(name)).at(-1) ?? "",
    isRequired: required.includes(name),
  }));
  const inherited = calls.flatMap((call) => {
    const child = module.children.get(call.address);
    const needed = child && !callers.includes(child) ? providersNeededBy(child, [...callers, module]) : [];
    return needed
      .filter(({ name, isRequired }) => !isRequired && !providersPassedBy(call).has(name))
      .map((one) => ({ ...one, name: pins.find(({ source }) => source === one.source)?.name ?? one.name }));
  });
  return [...own, ...inherited].filter(
    ({ name }, at, all) => !configured.includes(name) && all.findIndex((other) => other.name === name) === at,
  );
}
