// The values with which a root module is judged. They are more than its deployments, as any value file may be in use.

import { collecting } from "../../base/errors.ts";
import { isWithinFolder } from "../../base/files/paths.ts";
import { groupedBy } from "../../base/grouped-by.ts";
import { localStatePaths, usesWorkspaces } from "../local-states.ts";
import { backendBlockOf, type Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { Variant } from "./deployment.ts";
import { Layout, layoutOf } from "./layout.ts";
import type { ValueSetting } from "./root-instance.ts";

export interface Trial extends ValueSetting {
  /** Set where a unit, a script or the settings pass values, so that the files alone do not tell it from the others. */
  readonly environment?: string;
}

/** A fault in the settings is for their own reader to report, which knows whether the folder is excluded. */
function layoutToJudge(repository: Repository, folder: string): Layout {
  return collecting([], () => layoutOf(repository, folder)) ?? new Layout(repository, folder, undefined);
}

/** Those of these Terragrunt units, by each folder whose code they may run. */
export function trialsOfUnits(folders: Iterable<string>, repository: Repository): Map<string, Trial[]> {
  const deployments = [...folders].flatMap((folder) => layoutToJudge(repository, folder).at(folder));
  const runs = deployments.flatMap((one) => one.unit?.possibleFolders.map((code) => ({ code, one })) ?? []);
  return new Map(
    [...groupedBy(runs, ({ code }) => code)].map(([code, own]) => [
      code,
      own.map(({ one }) => ({ ...one, module: repository.modulesAt(code)[0], environment: one.id })),
    ]),
  );
}

/** First the values that the engine loads by itself, then each deployment's, then each of `files` that none is known to use. */
export function trialsOf(
  module: Module,
  files: readonly string[],
  repository: Repository,
  isCalled: boolean = false,
): Trial[] {
  const { folder } = module;
  const layout = layoutToJudge(repository, folder);
  const isRoot =
    layout.settings.variants.has(folder) || layout.roleOf(module, { isCalled, isLinked: false }) !== "module";
  // A file elsewhere that only its name pairs with this module may be another's.
  const isSure = ({ guesses = [], varFiles = [] }: Variant): boolean =>
    guesses.length === 0 || varFiles.every((path) => isWithinFolder(folder, path));
  const variants = isRoot ? layout.variantsAt(folder).filter(isSure) : [];
  const used = variants.flatMap(({ varFiles = [], guesses }) => (guesses?.length ? varFiles.slice(-1) : varFiles));
  const others = files.filter((path) => !used.includes(path)).map((path): Variant => ({ varFiles: [path] }));
  const trials = new Map<string, Trial>();
  for (const variant of [{}, ...variants, ...others] as Variant[]) {
    const { varFiles = [], missingFiles = [], unseenValues, flags = new Map() } = variant;
    const env = new Map([...(variant.env ?? [])].filter(([key]) => key.startsWith("TF_VAR_")));
    const passed = [...flags, ...env].map(([key, { text }]) => [key, text]);
    const key = JSON.stringify([varFiles, passed, !unseenValues]);
    const environment = passed.length > 0 ? (variant.environment ?? variant.name ?? "default") : undefined;
    if (!trials.has(key))
      trials.set(key, {
        folder,
        module,
        unit: undefined,
        varFiles,
        missingFiles,
        unseenValues,
        flags,
        env,
        environment,
      });
  }
  return [...trials.values()];
}

/** Whether a module that Terragrunt runs is applied in its own folder too, as far as the files show. */
export function hasOwnState(module: Module, repository: Repository): boolean {
  const { folder } = module;
  const layout = layoutToJudge(repository, folder);
  const isPlanned = layout.settings.variants.has(folder) || layout.variantsAt(folder).some(({ script }) => script);
  const backend = backendBlockOf(module);
  const namesState = backend !== undefined && backend.arguments.length + backend.blocks.length > 0;
  return isPlanned || namesState || !!localStatePaths(module, repository)?.length;
}

/** How many plans a root module is seen to have, at least. A plan does not say which state it was made from. */
export function leastPlansOf(root: Module, repository: Repository): number {
  const { folder } = root;
  const workspaces = localStatePaths(root, repository)?.length ?? (usesWorkspaces(root) ? 2 : 1);
  const deployments = layoutOf(repository, folder).variantsAt(folder).length;
  return Math.max(workspaces, deployments, repository.valueFilesOf(folder).named.length);
}
