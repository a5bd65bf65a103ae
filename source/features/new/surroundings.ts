// What lies around the module that a run is added to: its callers, the modules it calls, lock files and Terragrunt.

import { dirname, join } from "node:path";
import { isWithinFolder, relativeWithSlashes, shownPath } from "../../base/files/paths.ts";
import { type Problem, warning } from "../../base/problem.ts";
import { shellWord } from "../../base/text/words.ts";
import type { Host, HostSurroundings, OutsidePin, RootModule } from "../../questions/host.ts";
import { backendOf, blocksOfKind, callsOf, type Declaration, isLibrary, type Module } from "../../repository/module.ts";
import { NearbyFiles } from "../../repository/nearby-files.ts";
import { enginePinsOf, providerPinsOf } from "../../repository/pins.ts";
import { Repository } from "../../repository/repository.ts";
import { configPathIn } from "../../repository/terragrunt/config.ts";
import { unitAt } from "../../repository/terragrunt/unit.ts";
import { STANDS_ALONE, toHost } from "./host.ts";

/** A module as one root module reaches it. */
interface Reached {
  readonly module: Module;
  /** The names of the calls that lead to it. */
  readonly calls: readonly string[];
}

function moduleAt(repository: Repository, folder: string): Module {
  return repository.modulesAt(folder)[0] ?? repository.module(folder, "terraform");
}

/** A local module, or one that `init` installed in any of the root modules. */
function calledFrom(
  repository: Repository,
  root: string,
  { module, calls }: Reached,
  name: string,
): Reached | undefined {
  const called =
    module.children.get(`module.${name}`) ??
    repository.installedModule(root, [...calls, name].join("."), repository.onlyEngineOf(module) ?? "terraform");
  return called?.files.length ? { module: called, calls: [...calls, name] } : undefined;
}

function reachedFrom(repository: Repository, root: string, top: Module): Reached[] {
  const found = new Map<Module, Reached>([[top, { module: top, calls: [] }]]);
  for (const outer of found.values()) {
    for (const { name } of callsOf(outer.module)) {
      const inner = calledFrom(repository, root, outer, name);
      if (inner && !found.has(inner.module)) found.set(inner.module, inner);
    }
  }
  return [...found.values()];
}

function pinsIn(module: Module): OutsidePin[] {
  const where = ({ file }: Declaration): string => file.name;
  return [
    ...enginePinsOf(module).map(({ constraint, declaration }) => ({
      of: "engine",
      constraint,
      file: where(declaration),
    })),
    ...providerPinsOf(module).flatMap(({ source, constraint, declaration }, index, all) =>
      constraint && !all.slice(index + 1).some((later) => later.source === source)
        ? { of: source, constraint, file: where(declaration) }
        : [],
    ),
  ];
}

function rootModule(repository: Repository, root: string, folder: string): RootModule {
  const own = moduleAt(repository, folder);
  const reached = reachedFrom(repository, root, moduleAt(repository, root));
  const place = reached.find(({ module }) => module.folder === folder);
  // A caller that fetches it by an address of the repository does not reach it on disk.
  const all = place ? reached : [...reached, ...reachedFrom(repository, root, own)];
  const lockFile = repository.sources.nameOf(join(root, ".terraform.lock.hcl"));
  const locked = [...repository.lockedVersionsOf(root)].map(([of, constraint]) => ({
    of,
    constraint,
    file: lockFile,
    isLock: true,
  }));
  return {
    folder: root,
    isTerragrunt: configPathIn(root, repository) !== undefined,
    calls: place?.calls ?? [],
    pathToModule: relativeWithSlashes(root, folder),
    pins: [...all.flatMap(({ module }) => (module.folder === folder ? [] : pinsIn(module))), ...locked],
  };
}

function configuresItself(module: Module): boolean {
  return backendOf(module) !== undefined || blocksOfKind(module, "provider").length > 0;
}

export function surroundingsOf(repository: Repository, folder: string): HostSurroundings {
  const nearby = new NearbyFiles(repository);
  const module = moduleAt(repository, folder);
  const callersOf = (inner: string): string[] => {
    const all = new Set(nearby.callsOf(inner).map(({ path }) => dirname(path)));
    // A root module is still one when its own tests call it.
    const isRoot = configuresItself(moduleAt(repository, inner));
    return [...all].filter((outer) => outer !== inner && !(isRoot && isWithinFolder(inner, outer)));
  };
  const above = new Set([folder]);
  for (const inner of above) for (const outer of callersOf(inner)) above.add(outer);
  const isUncalledLibrary = above.size === 1 && isLibrary(module) && !hasBeenRun(repository, folder);
  const tops = [...above].filter((one) => callersOf(one).length === 0 || backendOf(moduleAt(repository, one)));
  const roots = (isUncalledLibrary ? [folder] : tops).map((root) => rootModule(repository, root, folder));

  const hosts = new Map<string, Host>();
  const hostFor = (reached: Reached, root: string): Host => {
    const key = [root, reached.module.folder, ...reached.calls].join("\0");
    const host = hosts.get(key) ?? toHost(reached.module.files, undefined, [], around(reached, root));
    hosts.set(key, host);
    return host;
  };
  const around = (reached: Reached, root: string): HostSurroundings => ({
    ...STANDS_ALONE,
    called: (name) => {
      const inner = calledFrom(repository, root, reached, name);
      return inner && hostFor(inner, root);
    },
    callers: () =>
      callersOf(reached.module.folder).flatMap((at) => {
        const outer = moduleAt(repository, at);
        return callsOf(outer)
          .filter(({ address }) => outer.children.get(address)?.folder === reached.module.folder)
          .map((call) => ({ call, host: hostFor({ module: outer, calls: [] }, at) }));
      }),
  });
  const isUnit = configPathIn(folder, repository) !== undefined;
  return {
    ...around({ module, calls: roots[0]?.calls ?? [] }, roots[0]?.folder ?? folder),
    role: above.size > 1 ? "child" : isUnit ? "terragrunt" : isUncalledLibrary ? "library" : "root",
    roots,
  };
}

function hasBeenRun(repository: Repository, folder: string): boolean {
  const { files, folders } = repository.list(folder);
  return [...files, ...folders].some((name) => name.startsWith("terraform.tfstate") || name === "terraform.tfvars");
}

/** Why nothing can be added to a Terragrunt unit that takes its code from elsewhere. */
export function terragruntRefusal(repository: Repository, folder: string): string | undefined {
  const path = configPathIn(folder, repository);
  if (!path) return undefined;
  const unit = unitAt(folder, repository);
  const [local] = unit?.possibleFolders ?? [];
  // Where an include cannot be followed, or the file cannot be read, code in the folder is the best sign.
  const runsOwnCode = !unit?.source?.possible.length || local === folder;
  if (runsOwnCode && repository.modulesAt(folder).length > 0) return undefined;
  if (!unit && typeof repository.sources.open(path) !== "string")
    return `${shownPath(path)} holds settings that Terragrunt units include, and this folder is no module. Name the folder of a unit's module with \`--out\`. Nothing was written.`;
  const remedy =
    local && local !== folder
      ? `Add to that module with \`--out ${shellWord(shownPath(local))}\``
      : "Name the folder of that module with `--out`";
  return `${shownPath(path)} makes this folder a Terragrunt unit, which takes its code from a module elsewhere and its providers from Terragrunt. ${remedy}, or name a new folder outside the unit. Nothing was written.`;
}

/** For an output that stands alone in a folder inside a unit. */
export function besideTerragrunt(root: string): Problem[] {
  const path = configPathIn(root === "." ? root : dirname(root), new Repository());
  if (!path) return [];
  return [
    warning(
      `The new folder is a root module with a provider and a state of its own, and ${path} does not apply to it. For Terragrunt to run the code, add it to the unit's module with \`--out\`.`,
    ),
  ];
}
