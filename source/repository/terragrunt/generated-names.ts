// The variables and locals that a unit's `generate` blocks add to its module.

import { assembleModule, type Module } from "../module.ts";
import type { Unit } from "./unit.ts";

const lacking = new WeakMap<Module, boolean>();

/** Working out what a unit generates is slow, and most modules declare all that they use. */
function lacksNames(module: Module): boolean {
  const isLacking = ([name, root, own = ""]: RegExpExecArray): boolean =>
    root === "var" ? !module.declared.has(name) : !module.locals.has(own);
  const found =
    lacking.get(module) ??
    module.files.some(({ source }) => [...source.text.matchAll(/\b(var|local)\.([\w-]+)/g)].some(isLacking));
  lacking.set(module, found);
  return found;
}

export function withGeneratedNames(module: Module, unit: Unit): Module {
  if (!lacksNames(module)) return module;
  const [declared, locals] = [new Map(module.declared), new Map(module.locals)];
  for (const { name, source } of unit.generated()) {
    // A copy of a file has lines that a person can edit. Of any other text, only what the unit sets is taken.
    const original = unit.files.find(({ text }) => text === source.text);
    const added = assembleModule(module.folder, [{ name, source: original ?? source }]);
    for (const [address, one] of added.declared)
      if (one.kind === "variable" && !declared.has(address) && (original || unit.input(one.name)))
        declared.set(address, one);
    for (const [own, local] of original ? added.locals : []) if (!locals.has(own)) locals.set(own, local);
  }
  return { ...module, declared, locals };
}
