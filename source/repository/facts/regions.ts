// The cloud regions that a deployment names.

import { nameStep } from "../../hcl/address.ts";
import { argumentOf, plainText } from "../../hcl/syntax/tree.ts";
import type { Deployment } from "../deployments/deployment.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { blocksOfKind, type Declaration, declarationOf, type ModuleFile } from "../module.ts";
import { instancesBelow } from "../tracing/contents.ts";
import { locatedSetting } from "../tracing/locate.ts";
import { traceOf } from "../tracing/origin.ts";
import type { Scope } from "../values/evaluate.ts";
import { known } from "../values/value.ts";
import { shownText } from "./state-location.ts";

export interface Regions {
  /** That of a provider without an alias comes first. */
  readonly names: readonly string[];
  /** False when the code also gives a region that cannot be worked out. */
  readonly areAllKnown: boolean;
}

/** Their resources each name a place, as the provider has none or may leave it out. */
const PLACED_BY_RESOURCE = /^(azurerm|google|digitalocean|hcloud)_/;

function regionIn(declaration: Declaration, scope: Scope): (string | undefined)[] {
  const argument = argumentOf(declaration.block, "region") ?? argumentOf(declaration.block, "location");
  if (!argument) return [];
  const literal = plainText(argument.value);
  if (literal !== undefined) return [shownText(known(literal))];
  const block = { declaration, scope, copy: { scope }, address: declaration.address };
  const located = locatedSetting(block, { path: [nameStep(argument.name)], argument, scope });
  return [shownText(located.value()) && shownText(traceOf(located).value)];
}

function providersIn(file: ModuleFile): Declaration[] {
  return file.source.parse().blocks.flatMap((block) => (block.type === "provider" ? declarationOf(file, block) : []));
}

/** From its providers, also those that Terragrunt generates, and where they name none from its resources. */
export function regionsOf({ unit }: Deployment, root: ModuleInstance): Regions {
  const instances = instancesBelow(root);
  const generated = (unit?.generated() ?? []).flatMap((file) =>
    file.source.text.includes("provider") ? providersIn(file) : [],
  );
  const isAliased = ({ block }: Declaration): number => Number(argumentOf(block, "alias") !== undefined);
  const ofProviders = instances.flatMap((instance) =>
    [...blocksOfKind(instance.module, "provider"), ...(instance === root ? generated : [])]
      .sort((left, right) => isAliased(left) - isAliased(right))
      .flatMap((provider) => regionIn(provider, instance.scope(provider.file))),
  );
  const ofResources = (): (string | undefined)[] =>
    instances.flatMap((instance) =>
      instance.module.repeatable
        .filter(({ kind, type }) => kind === "resource" && PLACED_BY_RESOURCE.test(type))
        .flatMap((one) => instance.repetition(one).copies.flatMap(({ scope }) => regionIn(one, scope))),
    );
  const found = ofProviders.length > 0 ? ofProviders : ofResources();
  const names = [...new Set(found)].filter((name): name is string => Boolean(name) && name !== "global");
  return { names, areAllKnown: !found.includes(undefined) };
}
