// Which folders are root modules. A backend marks one. Providers and value files do not, as some child modules have both.

import { relativeWithSlashes } from "../../base/files/paths.ts";
import { localStatePaths } from "../local-states.ts";
import { backendOf, blocksOfKind, isAmongModules, type Module } from "../module.ts";
import { readRecord, runNames } from "../record.ts";
import type { Repository } from "../repository.ts";

/** "guess" is a folder that nothing calls, and that looks like a root module but has no state to show it. */
export type Role = "root" | "guess" | "sample" | "module";

export function roleOf(module: Module, isCalled: boolean, top: string, repository: Repository): Role {
  const { folder, repeatable } = module;
  const path = `/${relativeWithSlashes(top, folder)}/`;
  const isSample = /\/(examples?|fixtures?|testdata)\//.test(path) || /modules\/.+\/tests?\//.test(path);
  const hasState = localStatePaths(module, repository)?.length !== 0;
  if (hasState && !(isCalled && isAmongModules(path))) return isSample && !backendOf(module) ? "sample" : "root";
  if (isCalled || repeatable.length === 0) return "module";
  if (isSample || /^\/tests\//.test(path)) return "sample";
  if (isAmongModules(path)) return "module";
  if (runNames(folder).some((name) => !readRecord(folder, name)?.placement)) return "root";
  const configuresItself = blocksOfKind(module, "provider").length > 0 || blocksOfKind(module, "variable").length === 0;
  const { automatic, named } = repository.valueFilesOf(folder);
  return configuresItself || folder === top || automatic.length + named.length > 0 ? "guess" : "module";
}
