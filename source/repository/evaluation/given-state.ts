// Which root module the state that a person gave belongs to, and what it holds for one use of a module.

import { isWithinFolder } from "../../base/files/paths.ts";
import { listed } from "../../base/text/words.ts";
import { type InstanceKey, withoutKeys } from "../../hcl/instance-address.ts";
import { parseExpression } from "../../hcl/syntax/file.ts";
import { plainText } from "../../hcl/syntax/tree.ts";
import type { Declaration, Module } from "../module.ts";
import type { State, StateInstance } from "../state.ts";
import type { ModuleInstance } from "./instance.ts";
import type { Project } from "./project.ts";
import { keylessPrefix } from "./repetition.ts";

function declares(module: Module, address: string): boolean {
  const [, call, rest] = /^(module\.[^.]+)\.(.+)$/.exec(address) ?? [];
  if (!call || !rest) return module.declared.has(address);
  const child = module.children.get(call);
  return child ? declares(child, rest) : module.declared.has(call);
}

/** A state does not name its root, so it is told by the blocks that it holds. A string says why that failed. */
function findOwner(state: State, project: Project): { folder: string } | string {
  if (state.instances.length === 0)
    return "The state that you gave is empty. It may come from another folder or workspace.";
  const blocks = [...new Set(state.instances.map(({ address }) => withoutKeys(address)))];
  const roots = project.modules.filter((module) => project.uses(module).some(({ caller }) => !caller));
  // Blocks may have been deleted since the last apply, but not most of them.
  const fits = (root: Module): boolean => blocks.filter((block) => declares(root, block)).length * 2 > blocks.length;
  let folders = [...new Set(roots.filter(fits).map(({ folder }) => folder))];
  if (folders.length === 0)
    return "Most resources in the state that you gave are not in this code, so it seems to belong to another root module.";
  const hints: ((folder: string) => boolean)[] = [
    (folder) => folder === state.folder,
    (folder) => project.targets.some((target) => isWithinFolder(target, folder)),
  ];
  for (const hint of hints) if (folders.some(hint)) folders = folders.filter(hint);
  const [folder] = folders;
  if (folder && folders.length === 1) return { folder };
  const names = listed(
    folders.map((one) => project.sources.nameOf(one)),
    "or",
  );
  return `The state that you gave could belong to ${names}. Save it in the folder of its own root module.`;
}

const owners = new WeakMap<Project, ReturnType<typeof findOwner>>();

function ownerOf(state: State, project: Project): ReturnType<typeof findOwner> {
  const owner = owners.get(project) ?? findOwner(state, project);
  owners.set(project, owner);
  return owner;
}

/** Why the state that was given serves none of the root modules, if that is so. */
export function problemWithState(project: Project): string | undefined {
  const owner = project.state && ownerOf(project.state, project);
  return typeof owner === "string" ? owner : undefined;
}

function isIn(use: ModuleInstance, prefix: string): boolean {
  const isKeyed = ({ caller }: ModuleInstance): boolean =>
    !caller || (caller.copy.key !== null && isKeyed(caller.instance));
  return isKeyed(use) ? prefix === use.prefix : withoutKeys(prefix) === keylessPrefix(use.prefix);
}

/**
 * The instances that exist in one use of a module. Undefined when no state was given, and a string, for the user, when
 * it says nothing of this use. Where the keys of a module call are not known, those of all its copies are given.
 */
export function stateOf(use: ModuleInstance, project: Project): readonly StateInstance[] | string | undefined {
  const { state, sources } = project;
  if (!state) return undefined;
  const owner = ownerOf(state, project);
  if (typeof owner === "string") return owner;
  const { folder } = use.root.module;
  if (owner.folder !== folder)
    return `The state that you gave belongs to the root module in ${sources.nameOf(owner.folder)}, and says nothing of the one in ${sources.nameOf(folder)}.`;
  return state.instances.filter(({ prefix }) => isIn(use, prefix));
}

const LAST_CALL = /^(.*?)(module\.[\w-]+)(?:\[(\d+|"(?:[^"\\]|\\.)*")\])?\.$/s;

/** Which copy of which block an instance belongs to, seen from its own module and from each one above. */
function placesOf({ prefix, block, key }: StateInstance): { prefix: string; block: string; key: InstanceKey }[] {
  const places = [{ prefix, block, key }];
  for (const place of places) {
    const [, outer, call, written] = LAST_CALL.exec(place.prefix) ?? [];
    const parsed = written ? parseExpression(written) : undefined;
    const own = parsed?.kind === "literal" ? Number(parsed.value) : plainText(parsed);
    if (outer !== undefined && call) places.push({ prefix: outer, block: call, key: own });
  }
  return places;
}

/**
 * The copies of a block that exist in one use: by the prefix of their module, then by key. A resource's copy is one
 * instance, and a module call's is the resources that stand directly in it. Empty where `stateOf` gives no instances.
 */
export function instancesOf(
  { address }: Declaration,
  use: ModuleInstance,
  project: Project,
): Map<string, Map<InstanceKey, StateInstance[]>> {
  const found = new Map<string, Map<InstanceKey, StateInstance[]>>();
  const instances = typeof stateOf(use, project) === "object" ? project.state?.instances : undefined;
  for (const instance of instances?.filter((one) => one.address.includes(address)) ?? []) {
    for (const [depth, { prefix, block, key }] of placesOf(instance).entries()) {
      if (block !== address || !isIn(use, prefix)) continue;
      const copies = found.get(prefix) ?? new Map<InstanceKey, StateInstance[]>();
      found.set(prefix, copies.set(key, [...(copies.get(key) ?? []), ...(depth < 2 ? [instance] : [])]));
    }
  }
  return found;
}
