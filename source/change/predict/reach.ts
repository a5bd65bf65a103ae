// The deployments that an edit can reach. The others are never evaluated.

import { basename, dirname } from "node:path";
import { isWithinFolder } from "../../base/files/paths.ts";
import { once } from "../../base/remembering.ts";
import { allArguments, type Expression } from "../../hcl/syntax/tree.ts";
import { findAll } from "../../hcl/syntax/walk.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { valueFilesOf } from "../../repository/deployments/root-instance.ts";
import { isConfiguration, isValueFile } from "../../repository/file-names.ts";
import { type Module, moduleTree } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { SourceFile } from "../../repository/source-file.ts";

const READS_FILES = /\b(file\w*|templatefile|read_t\w+)\s*\(|\b(source_dir|source_file|filename|program)\b/;
const READING_FUNCTION = /^(file|templatefile$|read_t)/;
const PATH_ARGUMENT = /^(source_dir|source_file|filename|program)$/;

/** The last name that is written out in a path, which every file that it can lead to has in its own. Empty if there is none. */
function writtenEnd(path: Expression | undefined): string {
  if (path?.kind === "call" && path.name === "find_in_parent_folders") return writtenEnd(path.args[0]);
  const texts = path?.kind === "template" ? path.parts.flatMap((part) => (part.kind === "text" ? part.value : [])) : [];
  return texts.flatMap((text) => text.split("/")).findLast((name) => /\w/.test(name)) ?? "";
}

const endsByFile = new WeakMap<SourceFile, readonly string[]>();

function pathsReadBy(file: SourceFile): readonly string[] {
  const find = (): string[] => {
    const body = file.parse();
    const calls = allArguments(body).flatMap(({ value }) =>
      findAll(value, (node) => node.kind === "call" && READING_FUNCTION.test(node.name)),
    );
    const inData = body.blocks
      .filter(({ type }) => type === "data")
      .flatMap(allArguments)
      .filter(({ name }) => PATH_ARGUMENT.test(name));
    return [
      ...calls.map((call) => (call.kind === "call" ? call.args[0] : undefined)),
      ...inData.map(({ value }) => value),
    ].map(writtenEnd);
  };
  const ends = endsByFile.get(file) ?? (READS_FILES.test(file.text) ? find() : []);
  endsByFile.set(file, ends);
  return ends;
}

/** Tells whether a file of code may read any of these other files. */
function readerOf(others: readonly string[]): (file: SourceFile) => boolean {
  // A path that is not written out could be any file, but these are never read through one.
  const data = others.filter(
    (path) => !isValueFile(path) && !/(^|[/\\])(README\.md|CHANGELOG\.md|terragrunt\.hcl)$/.test(path),
  );
  return (file) =>
    others.length > 0 &&
    pathsReadBy(file).some((end) => (end ? others.some((path) => path.includes(end)) : data.length > 0));
}

/** Tells whether a module has any of the changed files, or may read one. */
export function readsAnyOf(changed: readonly string[]): (module: Module) => boolean {
  const mayRead = readerOf(changed.filter((path) => !isConfiguration(basename(path))));
  const paths = new Set(changed);
  return ({ files }) => files.some(({ source }) => paths.has(source.path) || mayRead(source));
}

/** Tells whether a deployment of one version may read any of the changed files. */
export function reachOf(changed: readonly string[], repository: Repository): (deployment: Deployment) => boolean {
  const paths = new Set(changed);
  /** Whether any Terragrunt file may read the file of another unit. Working out every unit's files is slow. */
  const readsUnits = once(() =>
    repository.sources.opened.some(
      ({ path, text }) => path.endsWith(".hcl") && /terragrunt\.hcl"|dependency\.[\w-]+\.inputs/.test(text),
    ),
  );
  const codeFolders = new Set(changed.filter((path) => isConfiguration(basename(path))).map(dirname));
  const others = changed.filter((path) => !isConfiguration(basename(path)));
  const mayRead = readerOf(others);
  const judged = new Map<Module, boolean>();
  const isReached = (module: Module): boolean => {
    const found =
      judged.get(module) ??
      (codeFolders.has(module.folder) || module.files.some(({ source }) => paths.has(source.path) || mayRead(source)));
    judged.set(module, found);
    return found;
  };
  const isOwnFile = (path: string): boolean => paths.has(path) || paths.has(fileAt(path)?.path ?? path);
  const fileAt = (path: string): SourceFile | undefined => {
    const file = repository.sources.open(path);
    return typeof file === "string" ? undefined : file;
  };
  return (deployment) => {
    const { folder, module, unit, backendFiles } = deployment;
    if (module && moduleTree(module).some(isReached)) return true;
    if (changed.some((path) => dirname(path) === folder && !path.endsWith(".md"))) return true;
    if (others.length === 0) return false;
    const isAbove = (path: string): boolean => path.endsWith(".hcl") && isWithinFolder(dirname(path), folder);
    const files = (): readonly SourceFile[] =>
      others.some((path) => basename(path) !== "terragrunt.hcl") || readsUnits() ? (unit?.files ?? []) : [];
    return (
      [...valueFilesOf(deployment, repository), ...backendFiles].some(isOwnFile) ||
      (unit !== undefined &&
        (others.some(isAbove) ||
          files().some((file) => paths.has(file.path) || (file.path.endsWith(".hcl") && mayRead(file)))))
    );
  };
}
