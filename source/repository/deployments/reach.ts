// The deployments that run one folder's code. They are found from its callers upwards, so no other code is read.

import { isWithinFolder } from "../../base/files/paths.ts";
import { callIndexOf, type FolderCall, withCallers } from "../callers.ts";
import { backendOf, blocksOfKind, isLibrary, type Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import { type Unit, unitAt } from "../terragrunt/unit.ts";
import type { Deployment } from "./deployment.ts";
import { layoutOf } from "./layout.ts";
import type { Role } from "./roots.ts";

/** A root module is still one when its own tests call it. */
export function outerCallersOf(folder: string, repository: Repository): string[] {
  const callers = callIndexOf(repository).callersOf(folder);
  const configuresItself = (module: Module): boolean =>
    backendOf(module) !== undefined || blocksOfKind(module, "provider").length > 0;
  const outer = callers.filter((caller) => !isWithinFolder(folder, caller));
  return outer.length < callers.length && repository.modulesAt(folder).some(configuresItself) ? outer : callers;
}

export function isListed(folder: string, repository: Repository): boolean {
  return layoutOf(repository, folder).settings.variants.has(folder);
}

/** The Terragrunt units that certainly run the code in another folder, and no other code. */
export function unitsRunning(folder: string, repository: Repository): Unit[] {
  const calls = callIndexOf(repository).callsTo(folder);
  return [
    ...new Set(calls.flatMap(({ from, isTerragrunt }) => (isTerragrunt && unitAt(from, repository)) || [])),
  ].filter((unit) => unit.folder !== folder && unit.moduleFolder === folder && unit.source?.possible.length === 1);
}

/** The role of a folder that a person works in. If nothing calls it, only the look of a library makes it a module. */
export function roleAt(folder: string, repository: Repository): Role {
  if (isListed(folder, repository)) return "root";
  const [module] = repository.modulesAt(folder);
  if (unitAt(folder, repository)) return "root";
  // A backend in the code of a unit is one that Terragrunt fills in. A source that ends in `${…}` names no folder.
  const isOfUnit = ({ isTerragrunt, source }: FolderCall): boolean => isTerragrunt && !/^[^?]*\}(\?|$)/.test(source);
  if (!module || callIndexOf(repository).callsTo(folder).some(isOfUnit)) return "module";
  const isCalled = outerCallersOf(folder, repository).length > 0;
  const role = layoutOf(repository, folder).roleOf(module, { isCalled, isLinked: false });
  if (role === "root") return role;
  return isCalled || isLibrary(module) ? "module" : role === "module" ? "guess" : role;
}

/** Examples and tests count only where nothing else calls the folder. */
export function deploymentsReaching(folder: string, repository: Repository): Deployment[] {
  const above = withCallers(folder, (inner) => outerCallersOf(inner, repository)).sort();
  const roots = above.map((at) => ({ at, role: roleAt(at, repository) })).filter(({ role }) => role !== "module");
  const own = roots.filter(({ role }) => role !== "sample");
  const all = (own.length > 0 ? own : roots).flatMap(({ at }) => layoutOf(repository, at).at(at));
  return all.filter((one) => one.folder === folder || !one.unit?.isSkipped || isListed(one.folder, repository));
}

/** The names of the calls that lead from a deployment to a folder. Undefined where it fetches that code by an address. */
export function callsLeadingTo(folder: string, { module }: Deployment): readonly string[] | undefined {
  const found = new Map<Module, string[]>(module && [[module, []]]);
  for (const [outer, calls] of found) {
    if (outer.folder === folder) return calls;
    for (const [address, child] of outer.children)
      if (!found.has(child)) found.set(child, [...calls, address.slice("module.".length)]);
  }
  return undefined;
}
