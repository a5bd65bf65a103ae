import { dirname, join, resolve } from "node:path";
import { realPath } from "../../base/files/paths.ts";
import { callIndexOf, withCallers } from "../../repository/callers.ts";
import type { PassedValue } from "../../repository/deployments/deployment.ts";
import { passedInput } from "../../repository/deployments/root-instance.ts";
import { ModuleInstance, type VariableInput } from "../../repository/evaluation/instance.ts";
import { loadProject, type Project } from "../../repository/evaluation/project.ts";
import { blocksOfKind, type Declaration, type Module } from "../../repository/module.ts";
import { Repository } from "../../repository/repository.ts";
import { SourceFile } from "../../repository/source-file.ts";
import type { Sources } from "../../repository/sources.ts";
import type { State } from "../../repository/state.ts";
import { instancesBelow } from "../../repository/tracing/contents.ts";

/** One way in which a folder is applied: a root module, which may be the folder itself, with one set of values. */
export interface FolderUse {
  readonly root: ModuleInstance;
  /** The folder's own instances under that root. */
  readonly instances: readonly ModuleInstance[];
  /** The root without the `TF_VAR_` variables of this environment. It is `root` itself where they play no part. */
  readonly plainRoot: ModuleInstance;
}

export interface UsedFolder {
  /** Absolute, with links resolved. */
  readonly path: string;
  readonly project: Project;
  readonly uses: readonly FolderUse[];
}

/** What this process's environment gives a variable. */
export function fromEnvironment(name: string): PassedValue | undefined {
  const text = process.env[`TF_VAR_${name}`];
  if (text === undefined) return undefined;
  return { text, place: new SourceFile("", `TF_VAR_${name}`, text).place({ start: 0, end: text.length }) };
}

function environmentInput(root: ModuleInstance, name: string): VariableInput | undefined {
  const passed = fromEnvironment(name);
  return passed && passedInput(passed, name, root);
}

/** `root` for other code, or with other inputs. */
function rootLike(
  root: ModuleInstance,
  module: Module,
  sources: Sources,
  inputs: ModuleInstance["inputs"] = root.inputs,
): ModuleInstance {
  return new ModuleInstance(module, { sources, valueFile: root.valueFile, environment: root.environment, inputs });
}

/** The root alone, and with this environment too if that sets one of its variables. A value file beats the environment. */
function variantsOf(root: ModuleInstance): ModuleInstance[] {
  const inputs = (name: string): VariableInput | undefined => root.inputs?.(name) ?? environmentInput(root, name);
  const isSet = ({ name }: Declaration): boolean => inputs(name) !== root.inputs?.(name);
  const matters = blocksOfKind(root.module, "variable").some(isSet);
  return matters ? [rootLike(root, root.module, root.sources, inputs), root] : [root];
}

/** One configuration file of a folder and of each that calls it. Unlike a folder, a file brings no subfolders along. */
function filesOfCallers(path: string, repository: Repository): string[] {
  return withCallers(path, callIndexOf(repository).callersOf).flatMap((folder) => {
    const files = repository.modulesAt(folder).flatMap((module) => module.files);
    return files.find(({ source }) => dirname(source.path) === folder)?.source.path ?? [];
  });
}

/** `stacks` are further root modules within it, whose states may be among those given. */
export function readUses(folder: string, states: readonly State[] = [], stacks: readonly string[] = []): UsedFolder {
  const [path, repository] = [realPath(resolve(folder)), new Repository()];
  const files = [...new Set([".", ...stacks])].flatMap((stack) => filesOfCallers(join(path, stack), repository));
  const project = loadProject(files, repository, states);
  project.visit(() => undefined);
  const [module] = repository.modulesAt(path);
  const roots = new Set((module ? project.uses(module) : []).map(({ root }) => root));
  const uses = [...roots].flatMap((plainRoot) =>
    variantsOf(plainRoot).map((root) => ({
      root,
      plainRoot,
      instances: instancesBelow(root).filter((one) => one.module.folder === path),
    })),
  );
  return { path, project, uses };
}

/** The root of a use, with the same values and the code of `later`. */
export function rootIn(later: Repository, { root }: FolderUse, { project }: UsedFolder): ModuleInstance {
  const engine = project.repository.onlyEngineOf(root.module) ?? "terraform";
  return rootLike(root, later.module(root.module.folder, engine), later.sources);
}
