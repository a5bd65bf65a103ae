// Which folders are root modules. A backend marks one. Providers and value files do not, as some child modules have both.

import { dirname, join } from "node:path";
import { isWithinFolder, relativeWithSlashes } from "../../base/files/paths.ts";
import { expressionOf } from "../../hcl/syntax/tree.ts";
import { isConfiguration } from "../file-names.ts";
import { localStatePaths } from "../local-states.ts";
import { backendOf, blocksOfKind, isAmongModules, type Module, variablesOf } from "../module.ts";
import { readRecord, runNames } from "../record.ts";
import type { Repository } from "../repository.ts";
import { environmentInPath } from "./environments.ts";

/** "guess" is a folder that nothing calls, and that looks like a root module but has no state to show it. */
export type Role = "root" | "guess" | "sample" | "module";

/** What other folders do with one. */
export interface Uses {
  readonly isCalled: boolean;
  /** Other folders have links to its files. */
  readonly isLinked: boolean;
  /** A script plans it. */
  readonly isPlanned: () => boolean;
}

/** The folders that modules call, and those whose files they link to. A root's own tests may call it. */
export function usedFolders(modules: readonly Module[]): { called: Set<string>; linked: Set<string> } {
  const isOwnTest = (caller: string, child: Module): boolean =>
    ["test", "tests"].some((name) => isWithinFolder(join(child.folder, name), caller)) &&
    blocksOfKind(child, "provider").length > 0;
  const called = modules.flatMap(({ folder, children }) =>
    [...children.values()].filter((child) => !isOwnTest(folder, child)),
  );
  const linked = modules.flatMap(({ folder, files }) =>
    files.map(({ source }) => dirname(source.path)).filter((one) => one !== folder),
  );
  return { called: new Set(called.map(({ folder }) => folder)), linked: new Set(linked) };
}

function isSample({ folder }: Module, path: string, { list }: Repository): boolean {
  // `envs/test` is an environment, but `test` within a module is its test.
  const [, above] = /^(.*)[/\\]tests?([/\\]|$)/.exec(folder) ?? [];
  const testsModule = above !== undefined && /\/tests?\//.test(path) && list(above).files.some(isConfiguration);
  return (
    testsModule || /\/_?(examples?|samples?|fixtures?|testdata|tests)\//.test(path) || /modules\/.+\/test\//.test(path)
  );
}

export function roleOf(module: Module, uses: Uses, top: string, repository: Repository): Role {
  const { folder, repeatable } = module;
  const path = `/${relativeWithSlashes(top, folder)}/`;
  const states = localStatePaths(module, repository);
  const hasValues = (): boolean => Object.values(repository.valueFilesOf(folder)).flat().length > 0;
  // The folder that holds the files which several roots share has their backend too.
  if (uses.isLinked && !states?.length && !environmentInPath(path.slice(1, -1)) && !hasValues() && !uses.isPlanned()) {
    const isOnlyShared =
      /\/_?(shared|common|base|templates?)\/$/.test(path) || !backendOf(module) || repeatable.length === 0;
    if (isOnlyShared) return "module";
  }
  const isExample = isSample(module, path, repository);
  if (states?.length !== 0 && !(uses.isCalled && isAmongModules(path))) {
    const isDeployed = backendOf(module) && !/\/_?(examples?|samples?|fixtures?|testdata)\//.test(path);
    return isExample && !isDeployed ? "sample" : "root";
  }
  if (uses.isCalled) return "module";
  if (isExample) return repeatable.length > 0 ? "sample" : "module";
  if (uses.isPlanned()) return "root";
  if (repeatable.length === 0 || isAmongModules(path) || /\/(_?module\/|\.)/.test(path)) return "module";
  if (runNames(folder).some((name) => !readRecord(folder, name)?.placement)) return "root";
  const configuresItself = blocksOfKind(module, "provider").length > 0 || blocksOfKind(module, "variable").length === 0;
  const needsNothing = variablesOf(module).every(({ block }) => expressionOf(block, "default"));
  const usesOthers = [...module.children.values()].some((child) => !isWithinFolder(folder, child.folder));
  const standsAlone = needsNothing && (usesOthers || environmentInPath(path.slice(1, -1)) !== undefined);
  return configuresItself || folder === top || standsAlone || hasValues() ? "guess" : "module";
}
