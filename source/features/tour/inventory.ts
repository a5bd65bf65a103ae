// The things that one deployment creates.

import { argumentOf } from "../../hcl/syntax/tree.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { callSetting } from "../../repository/evaluation/call-source.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { isToggle, keylessPrefix } from "../../repository/evaluation/repetition.ts";
import { shownText } from "../../repository/facts/state-location.ts";
import type { Declaration } from "../../repository/module.ts";
import { describeType, type ResourceType, UNIT_ELSEWHERE } from "../../repository/resource-types/index.ts";
import { describeModule, type ModuleSource, readModuleSource } from "../../repository/resource-types/module-sources.ts";
import type { Place } from "../../repository/source-file.ts";
import { type BlockCopy, copiesOfBlock, instancesBelow } from "../../repository/tracing/contents.ts";
import { evaluate } from "../../repository/values/evaluate.ts";
import { isGuessed, isSensitive } from "../../repository/values/marks.ts";
import { isNull, type Value } from "../../repository/values/value.ts";
import { type Amount, MAYBE_ONE, ONE, SOME } from "./amounts.ts";

/** A resource, or a module whose code is not here. It holds nothing of the evaluator, so thousands take little memory. */
export interface DeployedThing extends ResourceType {
  /** Empty for a Terragrunt unit whose code is not here. */
  readonly address: string;
  /** Undefined for a module. */
  readonly type: string | undefined;
  readonly source: ModuleSource | undefined;
  readonly amount: Amount;
  readonly place: Place;
}

type Arguments = (name: string) => Value | undefined;

function textGiven(given: Arguments, name: string): string | undefined {
  const value = given(name);
  return value && shownText(value);
}

/** The block, and each call that leads to it. */
function wayTo(declaration: Declaration, instance: ModuleInstance): [Declaration, ModuleInstance][] {
  const { caller } = instance;
  return [[declaration, instance], ...(caller ? wayTo(caller.call, caller.instance) : [])];
}

/** How many real objects one copy of a block stands for. */
function amountOf(declaration: Declaration, instance: ModuleInstance): Amount {
  const unsure = wayTo(declaration, instance).filter(([block, holder]) => {
    const { exact, value } = holder.repetition(block);
    return !exact || isGuessed(value);
  });
  const isOneAtMost = ([{ block }]: [Declaration, ModuleInstance]): boolean =>
    isToggle(block) || !(argumentOf(block, "count") ?? argumentOf(block, "for_each"));
  return unsure.length === 0 ? ONE : unsure.every(isOneAtMost) ? MAYBE_ONE : SOME;
}

/** Keys that come from a sensitive value are left out. */
export function shownAddress({ address, declaration, scope }: BlockCopy): string {
  const isHidden = ([block, holder]: [Declaration, ModuleInstance]): boolean => {
    const { value } = holder.repetition(block);
    return isSensitive(value) || (value.kind === "list" && value.items.some(isSensitive));
  };
  return address.includes('["') && wayTo(declaration, scope.instance).some(isHidden) ? keylessPrefix(address) : address;
}

function moduleThing(
  text: string | undefined,
  given: Arguments,
  thing: Pick<DeployedThing, "address" | "place" | "amount">,
  callName?: string,
): DeployedThing[] {
  const source = text === undefined ? undefined : readModuleSource(text);
  if (!source) return [{ ...thing, noun: "module", about: undefined, isMain: true, type: undefined, source }];
  // The well-known modules create nothing when one of these inputs is false.
  const switches = (source.type ? ["create", "enabled", `create_${source.name}`] : [])
    .flatMap((name) => given(name) ?? [])
    .flatMap((value) => (isNull(value) ? [] : [shownText(value)]));
  if (switches.includes("false")) return [];
  const amount = switches.includes(undefined) ? { ...thing.amount, least: 0 } : thing.amount;
  return [
    {
      ...thing,
      ...describeModule(source, (name) => textGiven(given, name), callName),
      type: undefined,
      source,
      amount,
    },
  ];
}

function thingsOfCopy(copy: BlockCopy, amount: Amount, place: Place): DeployedThing[] {
  const { declaration, scope } = copy;
  const { kind, type, block } = declaration;
  const address = shownAddress(copy);
  const given: Arguments = (name) => {
    const argument = argumentOf(block, name);
    return argument && evaluate(argument.value, scope);
  };
  if (kind === "module")
    return moduleThing(
      callSetting(declaration, "source", scope.instance),
      given,
      { address, place, amount },
      declaration.name,
    );
  const { noun, about, isMain } = describeType(type, (name) => textGiven(given, name));
  return [{ address, place, amount, noun, about, isMain, type, source: undefined }];
}

/** The copies of each of its resources, and of each call whose code is not here or cannot be followed. */
export function plannedCopies(root: ModuleInstance): BlockCopy[][] {
  return instancesBelow(root).flatMap((instance) =>
    instance.module.repeatable
      .filter(({ kind }) => kind === "resource" || kind === "module")
      .map((declaration) => {
        const copies = copiesOfBlock(declaration, instance);
        return declaration.kind === "resource"
          ? copies
          : copies.filter(({ copy }) => !instance.child(declaration, copy)?.module.files.length);
      }),
  );
}

/** Where a `source` may be one of several that all have the same name, one of them can stand for it. */
function likelySource(possible: readonly string[]): string | undefined {
  const names = new Set(possible.map((text) => readModuleSource(text).name));
  return names.size === 1 && !/\$\{/.test([...names].join()) ? possible[0] : undefined;
}

export function thingsIn({ unit, module }: Deployment, root: ModuleInstance): DeployedThing[] {
  if (unit && !module) {
    const place = unit.source?.place ?? unit.file.place({ start: 0, end: 0 });
    return moduleThing(
      unit.source?.text ?? likelySource(unit.source?.possible ?? []),
      (name) => unit.input(name)?.value(),
      { address: "", place, amount: ONE },
    ).map((thing) => (thing.source?.type ? thing : { ...thing, noun: UNIT_ELSEWHERE }));
  }
  return plannedCopies(root).flatMap((copies) => {
    if (!copies[0]) return [];
    const { declaration, scope } = copies[0];
    const [amount, place] = [amountOf(declaration, scope.instance), declaration.file.header(declaration.block)];
    return copies.flatMap((copy) => thingsOfCopy(copy, amount, place));
  });
}
