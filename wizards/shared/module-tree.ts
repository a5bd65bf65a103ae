import type { ModuleInstance } from "../../source/sdk/rules.ts";
import type { Declaration, Module } from "../../source/sdk/syntax.ts";

/** The first use that a call makes of its module, and all that is called from there. */
export function usesUnder(instance: ModuleInstance, call: Declaration): ModuleInstance[] {
  const child = instance.firstChild(call);
  return child ? withCalled(child) : [];
}

export function withCalled(instance: ModuleInstance): ModuleInstance[] {
  const calls = instance.module.repeatable.filter(({ address }) => instance.module.children.has(address));
  return [instance, ...calls.flatMap((call) => usesUnder(instance, call))];
}

/** Whether a module, or any that it calls, passes a test of its code. It spares most code a costly search. */
export function anywhereUnder(test: (module: Module) => boolean): (module: Module) => boolean {
  const known = new WeakMap<Module, boolean>();
  const within = (module: Module): boolean => {
    if (!known.has(module)) {
      // Set first, as modules may call each other.
      known.set(module, false);
      known.set(module, test(module) || [...module.children.values()].some(within));
    }
    return known.get(module) === true;
  };
  return within;
}

/** As `anywhereUnder`, from the root module of an instance. */
export function anywhereUnderRoot(test: (module: Module) => boolean): (instance: ModuleInstance) => boolean {
  const within = anywhereUnder(test);
  return ({ root }) => within(root.module);
}
