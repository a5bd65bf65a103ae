// The provider configuration that a resource uses.

import { bareName, type Expression, expressionOf } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Copy } from "../../repository/evaluation/repetition.ts";
import type { Declaration } from "../../repository/module.ts";
import { evaluate, type Scope } from "../../repository/values/evaluate.ts";
import { attributeOf, indexOf } from "../../repository/values/operators.ts";
import { fingerprintOf, symbolic } from "../../repository/values/terms.ts";
import { known, type Mapping, mapping, textOf, type Value } from "../../repository/values/value.ts";
import { configurationValue } from "./configuration.ts";

export interface ProviderConfiguration {
  /** Such as `aws.west`, with the prefix of the module that declares it. */
  readonly name: string;
  /** Undefined where no block configures it. */
  readonly declaration: Declaration | undefined;
  readonly instance: ModuleInstance;
  readonly settings: Mapping;
}

/** The settings that say which account, region or server a provider works in. */
const SAYS_WHERE =
  /^(region|zone|project|profile|assume_role\w*|subscription_id|tenant_id|host|address|owner|organization|account_id|endpoints?|config_context|base_url)$/;

const noneYet = (): Map<string, ProviderConfiguration> => new Map();

/** OpenTofu repeats a provider with `for_each`, and then a key picks one. */
function configurationAt(written: Expression | undefined, otherwise: string, scope: Scope): ProviderConfiguration {
  const name = bareName(written?.kind === "index" ? written.of : written) ?? otherwise;
  return providerNamed(name, scope.instance, written?.kind === "index" ? evaluate(written.key, scope) : undefined);
}

/** The configuration that a name such as `aws.west` stands for in a module, through the `providers` of its callers. */
export function providerNamed(name: string, instance: ModuleInstance, key?: Value): ProviderConfiguration {
  const found = instance.kept(noneYet);
  const declaration = instance.module.declared.get(`provider.${name}`);
  const { caller } = instance;
  const whole = name + (key ? `[${fingerprintOf(key)}]` : "");
  const own = (): ProviderConfiguration => {
    const copies = declaration ? instance.repetition(declaration).copies : [];
    const copy = copies.find((one) => one.key === textOf(key)) ?? copies[0];
    const settings = declaration && copy ? configurationValue(declaration, copy) : mapping([]);
    return { name: instance.prefix + whole, declaration, instance, settings };
  };
  const passed = ({ call, copy }: NonNullable<typeof caller>): ProviderConfiguration => {
    const given = expressionOf(call.block, "providers");
    const entry = given?.kind === "object" ? given.entries.find((one) => bareName(one.key) === name) : undefined;
    return configurationAt(entry?.value, name, copy.scope);
  };
  // An old module has an empty `provider` block for what it is given.
  const isOwn = !caller || (declaration !== undefined && own().settings.entries.size > 0);
  const configuration = found.get(whole) ?? (isOwn ? own() : passed(caller));
  found.set(whole, configuration);
  return configuration;
}

export function providerUsedBy({ block, type }: Declaration, { scope }: Copy): ProviderConfiguration {
  return configurationAt(expressionOf(block, "provider"), type.replace(/_.*/s, ""), scope);
}

export function whereProviderWorks({ settings }: ProviderConfiguration): Mapping {
  return mapping([...settings.entries].filter(([name]) => SAYS_WHERE.test(name)));
}

/** What AWS's `default_tags` or Google's `default_labels` give each resource. */
export function defaultTagsOf({ settings: { entries } }: ProviderConfiguration): Value | undefined {
  const blocks = entries.get("default_tags");
  if (blocks?.kind === "opaque") return symbolic("default tags", [blocks]);
  const tags = blocks ? attributeOf(indexOf(blocks, known(0)), "tags") : entries.get("default_labels");
  return tags?.kind === "failed" ? undefined : tags;
}
