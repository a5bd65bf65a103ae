import { join, posix } from "node:path";
import { relativeWithSlashes } from "../../../base/files/paths.ts";
import { expressionOf, plainText } from "../../../hcl/syntax/tree.ts";
import { isConfiguration } from "../../../repository/file-names.ts";
import { blocksOfKind, type Module, moduleTree } from "../../../repository/module.ts";
import type { WhyContext } from "../explanation.ts";
import type { ErrorKind } from "./kind.ts";
import type { ErrorScene } from "./scene.ts";

function addressesOf(module: Module | undefined, kind: string): string[] {
  return module ? blocksOfKind(module, kind).map(({ address }) => address) : [];
}

function namesOf(module: Module | undefined, kind: string): string[] {
  return module ? blocksOfKind(module, kind).map(({ name }) => name) : [];
}

/** The module that a call names: a local one, or what `init` installed for the root. */
export function calledModule({ module, context, engine }: ErrorScene, call: string | undefined): Module | undefined {
  const caller = module();
  if (!caller || !call) return undefined;
  const installed = (): Module | undefined =>
    caller.folder === context.folder ? context.repository.installedModule(context.folder, call, engine) : undefined;
  return caller.children.get(`module.${call}`) ?? installed();
}

/** The folders with configuration near the top of this one, by their relative paths. */
export function foldersWithCode(context: WhyContext, at: string = "", depth: number = 2): string[] {
  const { repository, folder } = context;
  const { folders } = repository.list(join(folder, at));
  return folders.slice(0, 100).flatMap((name) => {
    const path = posix.join(at, name);
    if (name.startsWith(".") || name === "node_modules") return [];
    if (repository.list(join(folder, path)).files.some(isConfiguration)) return path;
    return depth > 1 ? foldersWithCode(context, path, depth - 1) : [];
  });
}

/** The folders next to the one that a call's `source` names, when that is outside this folder. */
function foldersBeside({ module, context }: ErrorScene, call: string | undefined): string[] {
  const caller = module();
  const parent = posix.dirname(plainText(expressionOf(caller?.declared.get(`module.${call}`)?.block, "source")) ?? "");
  if (!caller || !parent.startsWith("..")) return [];
  return context.repository.list(join(caller.folder, parent)).folders.map((name) => `${parent}/${name}`);
}

/** The value files that only `-var-file` loads, relative to the folder. */
export function namedValueFiles({ context, module }: ErrorScene): string[] {
  const paths = module() ? context.repository.valueFilesOf(context.folder).named : [];
  return paths.map((path) => relativeWithSlashes(context.folder, path));
}

/** Where the root module, its value files or the modules that it calls hold this very text. */
export function placesOfText(text: string, { context: { repository, folder } }: ErrorScene): string[] {
  const { automatic, named } = repository.valueFilesOf(folder);
  const code = repository.modulesAt(folder).flatMap((root) => moduleTree(root).flatMap(({ files }) => files));
  const files = [
    ...[...automatic, ...named].map((path) => repository.sources.open(path)),
    ...code.map(({ source }) => source),
  ];
  return [...new Set(files)].flatMap((file) => {
    const start = typeof file === "string" ? -1 : file.text.indexOf(`"${text}"`);
    return typeof file === "string" || start < 0 ? [] : file.where({ start, end: start });
  });
}

/** The names that the configuration has, where an error used another. `call` is the module call that it is about. */
export function declaredNames(among: ErrorKind["among"], scene: ErrorScene, call: string | undefined): string[] {
  switch (among) {
    case "variables":
      return namesOf(scene.module(), "variable");
    case "locals":
      return [...(scene.module()?.locals.keys() ?? [])];
    case "modules":
      return namesOf(scene.module(), "module");
    case "resources":
      return addressesOf(scene.module(), "resource");
    case "data":
      return addressesOf(scene.module(), "data");
    case "inputs":
      return namesOf(calledModule(scene, call), "variable");
    case "outputs":
      return namesOf(call ? calledModule(scene, call) : scene.module(), "output");
    case "folders":
      return scene.module()
        ? [...foldersWithCode(scene.context).map((path) => `./${path}`), ...foldersBeside(scene, call)]
        : [];
    case "value-files":
      return namedValueFiles(scene);
    default:
      return [];
  }
}
