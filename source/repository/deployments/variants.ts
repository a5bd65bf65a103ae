// The ways in which one root module is planned: its value files, its backend files and its workspaces.

import { basename, dirname, join } from "node:path";
import { groupedBy } from "../../base/grouped-by.ts";
import { blocksOf, expressionOf, plainText } from "../../hcl/syntax/tree.ts";
import { usesWorkspaces } from "../local-states.ts";
import { backendBlockOf, type Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { Variant } from "./deployment.ts";

const SERVES_ALL = /^(common|shared|global|base|defaults?|secrets?)$/;
const BACKEND_FILE = /\.(tfbackend|config|conf|backend)$|backend.*\.(hcl|tfvars)$/;

/** "staging" for staging.tfvars, backend-staging.hcl and staging/terraform.tfvars. */
function nameOf(path: string, folder: string): string {
  const stem = basename(path).replace(/\.(tfvars(\.json)?|tfbackend|config|conf|backend|hcl)$/, "");
  const own = stem
    .replace(/(^|[-_.])(backend|terraform|variables|vars|values|config|s3)(?=$|[-_.])/g, "")
    .replace(/^[-_.]/, "");
  return own || (dirname(path) === folder ? stem : basename(dirname(path)));
}

function backendFilesOf(module: Module, repository: Repository): string[] {
  const under = (at: string, depth: number): string[] => {
    const { files, folders } = repository.list(at);
    if (at !== module.folder && repository.modulesAt(at).length > 0) return [];
    const own = files
      .map((name) => join(at, name))
      .filter((path) => BACKEND_FILE.test(path.slice(module.folder.length)));
    return [...own, ...(depth > 0 ? folders.flatMap((name) => under(join(at, name), depth - 1)) : [])];
  };
  return backendBlockOf(module) ? under(module.folder, 2) : [];
}

/** Never empty. */
export function variantsOf(module: Module, repository: Repository): Variant[] {
  const { folder, declared } = module;
  const setsVariables = (path: string): boolean => {
    const file = repository.sources.read(path);
    return file?.parse().arguments.some(({ name }) => declared.has(`var.${name}`)) ?? false;
  };
  const valueFiles = repository.valueFilesOf(folder).named.filter(setsVariables);
  const backendFiles = backendFilesOf(module, repository).filter((path) => !valueFiles.includes(path));
  const byName = groupedBy([...valueFiles, ...backendFiles], (path) => nameOf(path, folder));
  const local = repository.list(join(folder, "terraform.tfstate.d")).folders;
  const names = [...new Set([...byName.keys(), ...local])].filter(
    (name) => !SERVES_ALL.test(name) && name !== "backend",
  );
  const common = [...byName].flatMap(([name, paths]) => (names.includes(name) ? [] : paths));
  const backend = backendBlockOf(module);
  const fixed = plainText(expressionOf(backend && blocksOf(backend, "workspaces")[0], "name"));
  const variant = (name: string | undefined): Variant => {
    const paths = [...common, ...(byName.get(name ?? "") ?? [])];
    const isWorkspace = name !== undefined && (local.includes(name) || usesWorkspaces(module));
    return {
      name,
      environment: name,
      varFiles: paths.filter((path) => valueFiles.includes(path)),
      backendFiles: paths.filter((path) => backendFiles.includes(path)),
      workspace: fixed ?? (isWorkspace ? name : undefined),
      guesses:
        paths.length > 0 ? ["Its files were paired by their names. No script or setting says how it is planned."] : [],
    };
  };
  return names.length > 0 ? names.map(variant) : [variant(undefined)];
}
