// What a comparison can still say where one side has code that is not here.

import type { Deployment } from "../../repository/deployments/deployment.ts";
import { rootInstanceOf } from "../../repository/deployments/root-instance.ts";
import { keylessPrefix } from "../../repository/evaluation/repetition.ts";
import { blocksOfKind } from "../../repository/module.ts";
import { instancesBelow } from "../../repository/tracing/contents.ts";
import { type Located, locatedName, locatedSettings } from "../../repository/tracing/locate.ts";
import { traceOf } from "../../repository/tracing/origin.ts";
import { withSecretsMarked } from "../../repository/tracing/secrets.ts";
import { evaluate } from "../../repository/values/evaluate.ts";
import type { DeployedThing } from "./inventory.ts";
import type { Tour } from "./tour.ts";
import { valuesOfThing } from "./values.ts";

/** Only the side that has the code knows a variable's type and default, so both are taken as they are written. */
export interface GivenValues {
  readonly values: ReadonlyMap<string, Located>;
  /** The names of those that are secret, or that the code makes secret. */
  readonly secrets: readonly string[];
}

/** A module or a unit whose code is not here. */
export function isOpaque({ type }: DeployedThing): boolean {
  return type === undefined;
}

export function inputNamesOf({ unit, module }: Deployment): string[] {
  return [...(unit?.inputNames() ?? []), ...(module ? blocksOfKind(module, "variable") : []).map(({ name }) => name)];
}

export function givenInputs(tour: Tour, deployment: Deployment, names: readonly string[]): GivenValues {
  const bare = rootInstanceOf({ ...deployment, module: undefined }, tour.layout.repository);
  const values = new Map<string, Located>();
  const secrets: string[] = [];
  for (const name of names) {
    const [given, received] = [bare, tour.rootOf(deployment)].map((root) => locatedName(root, `var.${name}`));
    if (given) values.set(name, given);
    if (received && traceOf(received).hasSecret) secrets.push(name);
  }
  return { values, secrets };
}

/** The arguments of the call at an address, whether its code is here or not. */
export function givenArguments(tour: Tour, deployment: Deployment, address: string): GivenValues {
  const root = tour.rootOf(deployment);
  const { call, copy } = instancesBelow(root).find(({ prefix }) => prefix === `${address}.`)?.caller ?? {};
  const all =
    call && copy
      ? locatedSettings({ declaration: call, copy, scope: copy.scope, address })
      : valuesOfThing(root, deployment, address).map(({ located }) => located);
  const named = all
    .map((located) => [located.address.slice(address.length + 1), located] as const)
    .filter(([name]) => !/^(count|for_each|source|version)$/.test(name));
  const asWritten = (name: string, one: Located): Located => ({
    ...one,
    value: () => withSecretsMarked(name, evaluate(one.expression, one.scope)),
  });
  return {
    values: new Map(named.map(([name, one]) => [name, asWritten(name, one)])),
    secrets: named.flatMap(([name, one]) => (traceOf(one).hasSecret ? name : [])),
  };
}

/** Whether the other side surely lacks a thing. `theirs` are its things that have no counterpart either. */
export function isSurelyAbsent(thing: DeployedThing, theirs: readonly DeployedThing[]): boolean {
  const isUnsure = ({ amount }: DeployedThing): boolean => amount.least !== amount.most;
  const mayBeIt = (other: DeployedThing): boolean =>
    (isUnsure(other) || isUnsure(thing)) && keylessPrefix(other.address) === keylessPrefix(thing.address);
  // Another copy of the same call does not hide this one.
  const mayHoldIt = (other: DeployedThing): boolean =>
    isOpaque(other) && keylessPrefix(other.address) !== keylessPrefix(thing.address);
  const mayBeInIt = (other: DeployedThing): boolean => isOpaque(thing) && other.noun === thing.noun && !isOpaque(other);
  return !theirs.some((other) => mayHoldIt(other) || mayBeIt(other) || mayBeInIt(other));
}
