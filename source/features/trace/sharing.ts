// What else a line reaches, so that nobody edits it for one environment and changes another.

import { dirname } from "node:path";
import { realPath } from "../../base/files/paths.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { Layout } from "../../repository/deployments/layout.ts";
import { rootInstanceOf, valueFilesOf } from "../../repository/deployments/root-instance.ts";
import { isConfiguration, isValueFile } from "../../repository/file-names.ts";
import { type Module, moduleTree } from "../../repository/module.ts";
import type { Place } from "../../repository/source-file.ts";
import { placesInTests } from "../../repository/tracing/references.ts";
import { fileLineOf, usersOf } from "../../repository/tracing/search.ts";

export interface Sharing {
  /** Each address that takes a value from the line, with the deployments in which it does. */
  readonly users: ReadonlyMap<string, readonly Deployment[]>;
  /** The lines of test files that check a block or an output which the line feeds. */
  readonly tests: readonly string[];
  /** Those that read the file too, but were not searched. */
  readonly unsearched: number;
}

const MOST_SEARCHED = 30;

/** A data file can be read from anywhere, so every deployment may. */
function mayRead(deployment: Deployment, path: string, layout: Layout): boolean {
  const { module, unit } = deployment;
  const name = path.slice(dirname(path).length + 1);
  if (isConfiguration(name))
    return (
      module !== undefined && moduleTree(module).some(({ files }) => files.some(({ source }) => source.path === path))
    );
  if (valueFilesOf(deployment, layout.repository).some((one) => one === path || realPath(one) === realPath(path)))
    return true;
  if (name === "terragrunt.hcl" && layout.deployments.some((one) => one.unit?.file.path === path))
    return unit?.file.path === path;
  return unit
    ? unit.files.some((file) => file.path === path) || !name.endsWith(".hcl")
    : !isValueFile(name) && !name.endsWith(".hcl");
}

/** The tests of the module that an address is in. */
function testsOf(module: Module | undefined, address: string, layout: Layout): string[] {
  if (!module) return [];
  const names = address.split(".");
  const size = names[0] === "data" ? 3 : 2;
  const block = names.slice(0, size).join(".");
  const child = module.children.get(block);
  if (child) return testsOf(child, names.slice(size).join("."), layout);
  return placesInTests(module, block, layout.repository).map((place) => place.file.where(place));
}

/** `first` are searched before the others. */
export function sharingOf(place: Place, first: readonly Deployment[], layout: Layout): Sharing {
  const at = fileLineOf(place);
  const readers = [...new Set([...first, ...layout.deployments.filter((one) => mayRead(one, at.path, layout))])];
  const users = new Map<string, Deployment[]>();
  for (const deployment of readers.slice(0, MOST_SEARCHED))
    for (const address of usersOf(rootInstanceOf(deployment, layout.repository), at))
      users.set(address, [...(users.get(address) ?? []), deployment]);
  const tests = [...users].flatMap(([address, [deployment]]) => testsOf(deployment?.module, address, layout));
  return { users, tests: [...new Set(tests)], unsearched: Math.max(0, readers.length - MOST_SEARCHED) };
}
