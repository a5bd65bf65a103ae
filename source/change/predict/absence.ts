// Why one version of the code has no object at an address.

import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Repetition } from "../../repository/evaluation/repetition.ts";
import type { Declaration, Module } from "../../repository/module.ts";
import type { ObjectAddress, Segment } from "./object-address.ts";

/** The first step of the address that this version lacks, or cannot see past. */
export interface Absence {
  readonly instance: ModuleInstance;
  readonly segment: Segment;
  /** How many steps of the address lie before it. */
  readonly depth: number;
  /** Undefined where the block itself is not there. */
  readonly declaration?: Declaration;
  readonly repetition?: Repetition;
  /** The step is there, and is a call whose code is not here. */
  readonly isInUnseenModule?: boolean;
}

/** Undefined where the object is there. */
export function absenceOf(address: ObjectAddress, root: ModuleInstance): Absence | undefined {
  let instance = root;
  for (const [depth, segment] of address.entries()) {
    const declaration = instance.module.declared.get(segment.block);
    if (!declaration) return { instance, segment, depth };
    const repetition = instance.repetition(declaration);
    const copy = repetition.copies.find(({ key }) => key === segment.key);
    if (!copy) return { instance, segment, depth, declaration, repetition };
    if (depth === address.length - 1) break;
    const child = instance.child(declaration, copy);
    if (!child) return { instance, segment, depth, declaration, repetition, isInUnseenModule: true };
    instance = child;
  }
  return undefined;
}

/** The block of an object, whatever its keys are. */
export function declarationAt(
  address: ObjectAddress,
  { module }: { readonly module: Module | undefined },
): Declaration | undefined {
  const holder = address
    .slice(0, -1)
    .reduce<Module | undefined>((outer, { block }) => outer?.children.get(block), module);
  return holder?.declared.get(address.at(-1)?.block ?? "");
}
