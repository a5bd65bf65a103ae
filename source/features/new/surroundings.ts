// What lies around the module that a run is added to: its callers, the modules it calls, lock files and Terragrunt.

import { shownPath } from "../../base/files/paths.ts";
import { shellWord } from "../../base/text/words.ts";
import type { Host, HostSurroundings } from "../../questions/host.ts";
import { layoutOf } from "../../repository/deployments/layout.ts";
import { pinsAround } from "../../repository/deployments/outside-pins.ts";
import { callsLeadingTo, deploymentsReaching, outerCallersOf } from "../../repository/deployments/reach.ts";
import { callsOf, type Module } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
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

export function surroundingsOf(repository: Repository, folder: string): HostSurroundings {
  const module = moduleAt(repository, folder);
  const callersOf = (inner: string): string[] => outerCallersOf(inner, repository);
  const reaching = [...new Map(deploymentsReaching(folder, repository).map((one) => [one.folder, one])).values()];
  const roots = reaching.map((one) => ({ folder: one.folder, pins: pinsAround(module, one, repository) }));
  // A library is still bound by the modules that it calls.
  const [own] = reaching.length > 0 ? [] : layoutOf(repository, folder).at(folder);
  if (own) roots.push({ folder, pins: pinsAround(module, own, repository) });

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
  const [first] = reaching;
  const isUnit = configPathIn(folder, repository) !== undefined;
  const isChild = reaching.some((one) => one.folder !== folder);
  return {
    ...around({ module, calls: (first && callsLeadingTo(folder, first)) ?? [] }, first?.folder ?? folder),
    role: isChild ? "child" : isUnit ? "terragrunt" : first ? "root" : "library",
    roots,
  };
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
