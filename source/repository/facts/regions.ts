// The cloud regions that a deployment names.

import { once } from "../../base/remembering.ts";
import { nameStep } from "../../hcl/address.ts";
import { argumentOf, plainText } from "../../hcl/syntax/tree.ts";
import type { Deployment } from "../deployments/deployment.ts";
import { ModuleInstance } from "../evaluation/instance.ts";
import { assembleModule, blocksOfKind, type Declaration, declarationOf, type ModuleFile } from "../module.ts";
import { instancesBelow } from "../tracing/contents.ts";
import { locatedSetting } from "../tracing/locate.ts";
import { traceOf } from "../tracing/origin.ts";
import type { Scope } from "../values/evaluate.ts";
import { known } from "../values/value.ts";
import { shownText } from "./state-location.ts";

export interface Regions {
  /** The main ones come first. */
  readonly names: readonly string[];
  /** Those that are not only an aliased provider's. */
  readonly main: readonly string[];
  /** False when it also uses a region that cannot be worked out. */
  readonly areAllKnown: boolean;
}

/** Their resources each name a place, as the provider has none or may leave it out. */
const PLACED_BY_RESOURCE = /^(azurerm|google|digitalocean|hcloud)_/;

const NO_REGION = /^(global|autoresolve)$/i;

function regionIn(declaration: Declaration, scopeOf: () => Scope): (string | undefined)[] {
  const argument = argumentOf(declaration.block, "region") ?? argumentOf(declaration.block, "location");
  if (!argument) return [];
  const literal = plainText(argument.value);
  if (literal !== undefined) return [shownText(known(literal))];
  const scope = scopeOf();
  const block = { declaration, scope, copy: { scope }, address: declaration.address };
  const located = locatedSetting(block, { path: [nameStep(argument.name)], argument, scope });
  return [shownText(located.value()) && shownText(traceOf(located).value)];
}

function providersIn(file: ModuleFile): Declaration[] {
  return file.source.parse().blocks.flatMap((block) => (block.type === "provider" ? declarationOf(file, block) : []));
}

/** Terragrunt may generate a provider, and also the variables and locals that a provider reads. */
function withGenerated(root: ModuleInstance, generated: readonly ModuleFile[]): ModuleInstance {
  if (generated.length === 0) return root;
  const { module, sources, inputs, names } = root;
  const whole = assembleModule(module.folder, [...module.files, ...generated], module.unread, module.children);
  return new ModuleInstance(whole, { sources, inputs, names });
}

/** From its providers, also those that Terragrunt generates, and where they name none from its resources. */
export function regionsOf({ unit }: Deployment, root: ModuleInstance): Regions {
  const instances = instancesBelow(root);
  const generated = unit?.generated() ?? [];
  const whole = once(() => withGenerated(root, generated));
  const providers = instances.flatMap((instance) =>
    [
      ...blocksOfKind(instance.module, "provider"),
      ...(instance === root ? generated.flatMap(providersIn) : []),
    ].flatMap((provider) =>
      regionIn(provider, () => (instance === root ? whole() : instance).scope(provider.file)).map((region) => ({
        region,
        cloud: provider.block.labels[0],
        isAliased: argumentOf(provider.block, "alias") !== undefined,
      })),
    ),
  );
  const defaults = providers.filter(({ isAliased }) => !isAliased);
  const ofResources = (): (string | undefined)[] =>
    instances.flatMap((instance) =>
      instance.module.repeatable
        .filter(({ kind, type }) => kind === "resource" && PLACED_BY_RESOURCE.test(type))
        .flatMap((one) => instance.repetition(one).copies.flatMap(({ scope }) => regionIn(one, () => scope))),
    );
  const ofMain = providers.length > 0 ? defaults.map(({ region }) => region) : ofResources();
  const found = [...ofMain, ...providers.map(({ region }) => region)];
  const named = (all: readonly (string | undefined)[]): string[] =>
    [...new Set(all)].filter((name): name is string => Boolean(name) && !NO_REGION.test(name ?? ""));
  // A default provider that names no region takes it from the environment.
  const hasDefaults = providers.every(({ cloud }) => defaults.some((one) => one.cloud === cloud));
  return { names: named(found), main: named(ofMain), areAllKnown: hasDefaults && !found.includes(undefined) };
}
