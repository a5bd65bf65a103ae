// The instances that the states hold for one use of a module.

import { type InstanceKey, withoutKeys } from "../../hcl/instance-address.ts";
import { parseExpression } from "../../hcl/syntax/file.ts";
import { plainText } from "../../hcl/syntax/tree.ts";
import type { Declaration, Module } from "../module.ts";
import type { State, StateInstance } from "../state.ts";
import type { ModuleInstance } from "./instance.ts";
import type { Project } from "./project.ts";
import { keylessPrefix } from "./repetition.ts";

/** The copies of one block, in one state and one copy of its module. */
export interface ExistingCopies {
  readonly state: State;
  readonly prefix: string;
  /** A resource's copy is one instance, and a module call's is the resources that stand directly in it. */
  readonly copies: ReadonlyMap<InstanceKey, readonly StateInstance[]>;
  /** All that the state holds in that copy of the module. */
  readonly siblings: readonly StateInstance[];
}

const LAST_CALL = /^(.*?)(module\.[\w-]+)(?:\[(\d+|"(?:[^"\\]|\\.)*")\])?\.$/s;

/** Which copy of which block an instance belongs to, seen from its own module and from each one above. */
function copiesAround({ prefix, block, key }: StateInstance): { prefix: string; block: string; key: InstanceKey }[] {
  const places = [{ prefix, block, key }];
  for (const place of places) {
    const [, outer, call, written] = LAST_CALL.exec(place.prefix) ?? [];
    const parsed = written ? parseExpression(written) : undefined;
    const own = parsed?.kind === "literal" ? Number(parsed.value) : plainText(parsed);
    if (outer !== undefined && call) places.push({ prefix: outer, block: call, key: own });
  }
  return places;
}

/** Where a module stands under a root module, whatever the values are. */
export interface ModulePlace {
  readonly root: Module;
  /** Without keys, such as `module.app.`. */
  readonly prefix: string;
}

function placeOf({ root, prefix }: ModuleInstance): ModulePlace {
  return { root: root.module, prefix: keylessPrefix(prefix) };
}

/** Every way in which a root module calls this one. A call that the values in sight switch off may be on in truth. */
export function placesOfModule(module: Module, { modules }: Project): ModulePlace[] {
  const above = (inner: Module, within: readonly Module[]): ModulePlace[] => {
    const calls = modules.flatMap((outer) =>
      [...outer.children].flatMap(([call, child]) => (child.folder === inner.folder ? { outer, call } : [])),
    );
    if (calls.length === 0) return [{ root: inner, prefix: "" }];
    return calls
      .filter(({ outer }) => !within.includes(outer))
      .flatMap(({ outer, call }) =>
        above(outer, [...within, outer]).map(({ root, prefix }) => ({ root, prefix: `${prefix}${call}.` })),
      );
  };
  return above(module, [module]);
}

/** What the known states hold of a block. Every copy of its module counts, also one that only other values make. */
export function instancesOf(
  { address }: Declaration,
  at: ModuleInstance | ModulePlace,
  project: Project,
  instancesIn: (state: State, root: Module) => readonly StateInstance[] = ({ instances }) => instances,
): ExistingCopies[] {
  const { root, prefix: place } = "module" in at ? placeOf(at) : at;
  return project.states.of(root).states.flatMap((state) => {
    const instances = instancesIn(state, root);
    const found = new Map<string, Map<InstanceKey, StateInstance[]>>();
    for (const instance of instances.filter((one) => one.address.includes(address))) {
      for (const [depth, { prefix, block, key }] of copiesAround(instance).entries()) {
        if (block !== address || withoutKeys(prefix) !== place) continue;
        const copies = found.get(prefix) ?? new Map<InstanceKey, StateInstance[]>();
        found.set(prefix, copies.set(key, [...(copies.get(key) ?? []), ...(depth < 2 ? [instance] : [])]));
      }
    }
    return [...found].map(([prefix, copies]) => ({
      state,
      prefix,
      copies,
      siblings: instances.filter((one) => one.prefix === prefix),
    }));
  });
}
