// The values of a thing or of a deployment, as they may be shown.

import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { BlockCopy } from "../../repository/tracing/contents.ts";
import { type Located, locatedSettings } from "../../repository/tracing/locate.ts";
import { type TracedValue, traceOf } from "../../repository/tracing/origin.ts";
import { locatedNames } from "../../repository/tracing/search.ts";
import { NOT_KNOWN, showValue } from "../../repository/values/show.ts";
import { plannedCopies, shownAddress } from "./inventory.ts";

/** A value that has not been traced yet, and so must not be shown yet. */
export interface NamedValue {
  /** Its address within its thing, such as `ingress[0].from_port`. */
  readonly name: string;
  readonly located: Located;
}

/** Its variables or its outputs. A Terragrunt unit's inputs count as variables. */
export function rootValues(root: ModuleInstance, { unit }: Deployment, kind: "var" | "output"): NamedValue[] {
  return locatedNames(root, unit?.inputNames())
    .filter(({ address }) => address.startsWith(`${kind}.`))
    .map((located) => ({ name: located.address.slice(kind.length + 1), located }));
}

function copiesByAddress(root: ModuleInstance): Map<string, BlockCopy> {
  return new Map(
    plannedCopies(root)
      .flat()
      .map((copy) => [shownAddress(copy), copy]),
  );
}

export function copyAt(root: ModuleInstance, address: string): BlockCopy | undefined {
  return root.kept(copiesByAddress).get(address);
}

/** The arguments of the thing at an address. The empty address is a unit whose code is not here. */
export function valuesOfThing(root: ModuleInstance, deployment: Deployment, address: string): NamedValue[] {
  if (address === "") return rootValues(root, deployment, "var");
  const copy = copyAt(root, address);
  return (copy ? locatedSettings({ ...copy, address }) : [])
    .map((located) => ({ name: located.address.slice(address.length + 1), located }))
    .filter(
      ({ name }) => !/^(count|for_each)$/.test(name) && !(copy?.declaration.kind === "module" && name === "source"),
    );
}

export interface ShownValue extends TracedValue {
  /** On one line. */
  readonly text: string;
  /** The text lacks its end. */
  readonly isCut: boolean;
}

export const LONGEST: number = 2000;
/** A reference holds only names, so it tells where an unknown value will come from and gives no secret away. */
const REFERENCE = /^[a-z][\w-]*(\.[\w*-]+|\[(\d+|\*|each\.key|count\.index)\])+$/i;

export function shownValue(located: Located): ShownValue {
  const traced = traceOf(located);
  const text = showValue(traced.value);
  const code = located.keys.length === 0 ? located.scope.file.slice(located.expression) : "";
  const named = text === NOT_KNOWN && REFERENCE.test(code) ? `(from ${code})` : text;
  const isCut = named.length > LONGEST;
  return { ...traced, isCut, text: isCut ? `${named.slice(0, LONGEST)}…` : named };
}
