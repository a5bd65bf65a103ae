// The deployments to predict, for an edit anywhere in a repository or in some of its folders.

import { basename, dirname } from "node:path";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { type Layout, layoutOf } from "../../repository/deployments/layout.ts";
import { deploymentsReaching } from "../../repository/deployments/reach.ts";
import { isConfiguration, isTerragruntFile, isValueFile } from "../../repository/file-names.ts";
import { backendOf } from "../../repository/module.ts";
import { changedPaths } from "../../repository/overlay.ts";
import type { Repository } from "../../repository/repository.ts";
import { type DeploymentPair, pairDeployments, variantKey } from "./matching.ts";
import { linkedPathsOf, reachOf } from "./reach.ts";

/** Every deployment under `top` that the difference between two versions may change, add or take out. */
export function reachedInRepository(before: Repository, after: Repository, top: string): DeploymentPair[] {
  const changed = changedPaths(before.sources.overlay, after.sources.overlay);
  if (changed.length === 0) return [];
  const [earlier, later] = [layoutOf(before, top), layoutOf(after, top)];
  const seenAs = [...changed, ...linkedPathsOf(changed, later.top)];
  const [reachesOld, reachesNew] = [reachOf(seenAs, before), reachOf(seenAs, after)];
  const isPlainEdit = (path: string): boolean => {
    const name = basename(path);
    const isCode = isConfiguration(name) || isValueFile(name) || isTerragruntFile(name);
    return name.endsWith(".md") || (isCode && before.sources.exists(path) && after.sources.exists(path));
  };
  // A root module that has lost its last resource is no longer found.
  const isAstray = (path: string): boolean =>
    isConfiguration(basename(path)) && later.reaching(dirname(path)).length === 0;
  // A file that comes or goes, or a script, can change which deployments there are. Otherwise only those reached are read twice.
  const folders =
    changed.every(isPlainEdit) && !changed.some(isAstray)
      ? new Set(later.deployments.filter(reachesNew).map(({ folder }) => folder))
      : undefined;
  const olds = folders ? [...folders].flatMap((folder) => earlier.at(folder)) : earlier.deployments;
  const nows = later.deployments.filter(({ folder }) => folders?.has(folder) ?? true);
  // A module that loses or gains its only caller looks like a root module in that version alone.
  const [oldRoots = [], newRoots = []] = [olds, nows].map((own, side) =>
    own.filter(
      ({ folder, module }) =>
        folders || (module && backendOf(module)) || !isOnlyCalled(folder, side === 0 ? later : earlier),
    ),
  );
  const emptied = new Set(
    oldRoots.flatMap(({ folder }) =>
      later.modules.includes(folder) && later.reaching(folder).length === 0 ? folder : [],
    ),
  );
  return pairDeployments(
    oldRoots,
    [...newRoots, ...[...emptied].flatMap((folder) => later.at(folder))],
    before,
    after,
  ).filter(({ old, now }) => !old || !now || reachesNew(now) || reachesOld(old) || variantKey(old) !== variantKey(now));
}

function isOnlyCalled(folder: string, layout: Layout): boolean {
  const users = layout.reaching(folder);
  return users.length > 0 && users.every((one) => one.folder !== folder);
}

/** A module that nothing in sight calls, with a term for each of its inputs. */
function withAnyCaller(folder: string, repository: Repository): Deployment[] {
  const [first] = layoutOf(repository, folder, false).at(folder);
  const [file] = first?.module?.files ?? [];
  return first && file ? [{ ...first, unseenValues: file.source.place({ start: 0, end: 0 }) }] : [];
}

/** The deployments that run the code in these folders, found from their callers. No other code is read. */
export function reachedFromFolders(
  before: Repository,
  after: Repository,
  folders: readonly string[],
): DeploymentPair[] {
  const [olds = [], nows = []] = [before, after].map((repository) => {
    const all = folders.flatMap((folder) => {
      const found = repository.modulesAt(folder).length > 0 ? deploymentsReaching(folder, repository) : [];
      return found.length > 0 ? found : withAnyCaller(folder, repository);
    });
    return [...new Map(all.map((one) => [one.id, one])).values()];
  });
  return pairDeployments(olds, nows, before, after);
}
