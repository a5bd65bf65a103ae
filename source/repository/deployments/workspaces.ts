// The workspaces that a root module's own code and folder name. Only its backend has the whole list.

import { join } from "node:path";
import { blocksOf, dottedPath, type Expression, expressionOf, plainText, unwrapped } from "../../hcl/syntax/tree.ts";
import { type TreeNode, walkBody } from "../../hcl/syntax/walk.ts";
import { ModuleInstance } from "../evaluation/instance.ts";
import { automaticValueFiles } from "../file-names.ts";
import { backendBlockOf, type Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { textOf, textsOf } from "../values/value.ts";
import { readValues } from "./root-instance.ts";
import { pathFrom, type ScriptFiles, withSlashes } from "./scripts/files.ts";
import { hole } from "./scripts/holes.ts";

export interface NamedWorkspaces {
  /** The keys of a map, or the names of files, that the workspace chooses from. */
  readonly listed: readonly string[];
  /** Those that it is compared with. The rest take the other way. */
  readonly compared: readonly string[];
}

/** The one workspace that a `cloud` block or a `remote` backend names. */
export function fixedWorkspaceOf(module: Module): string | undefined {
  const backend = backendBlockOf(module);
  return plainText(expressionOf(backend && blocksOf(backend, "workspaces")[0], "name"));
}

function isWorkspace(module: Module, written: Expression | undefined, depth: number = 0): boolean {
  const expression = written && unwrapped(written);
  if (!expression || depth > 4) return false;
  const inner = (one: Expression | undefined): boolean => isWorkspace(module, one, depth + 1);
  if (expression.kind === "call")
    return /^(lower|trimspace|tostring)$/.test(expression.name) && inner(expression.args[0]);
  if (expression.kind === "conditional") return inner(expression.yes) || inner(expression.no);
  const [root, name = "", ...rest] = dottedPath(expression) ?? [];
  if (rest.length > 0) return false;
  return root === "local"
    ? inner(module.locals.get(name)?.argument.value)
    : /^(terraform|tofu)$/.test(root ?? "") && name === "workspace";
}

export function workspacesInCode(module: Module, repository: Repository, files: ScriptFiles): NamedWorkspaces {
  const { folder } = module;
  const { sources, list } = repository;
  const [listed, compared] = [new Set<string>(), new Set<string>()];
  if (!module.files.some(({ source }) => source.text.includes(".workspace"))) return { listed: [], compared: [] };
  const blank = new ModuleInstance(module, { sources });
  const values = new Map(
    automaticValueFiles(list(folder).files).flatMap((name) => readValues(join(folder, name), blank)),
  );
  const root = new ModuleInstance(module, { sources, inputs: (name) => values.get(name) });
  const is = (expression: Expression | undefined): boolean => isWorkspace(module, expression);
  const addKeys = (map: Expression | undefined, scope: Scope, hasFallback: boolean): void => {
    const value = map && evaluate(map, scope);
    const keys = value?.kind === "map" ? [...value.entries.keys()] : [];
    // Beside a fallback, "default" is most often the entry for all the others.
    for (const key of keys) if (key !== "default" || !hasFallback) listed.add(key);
  };
  const addFiles = (path: Expression | undefined): void => {
    const parts = path?.kind === "template" ? path.parts : [];
    const pieces = parts.map((part) => {
      if (part.kind !== "interpolation") return part.kind === "text" ? part.value : hole("~");
      return is(part.expression) ? hole("name") : dottedPath(part.expression)?.[0] === "path" ? "." : hole("~");
    });
    if (!pieces.includes(hole("name"))) return;
    for (const found of files.fillings(pathFrom(withSlashes(folder), pieces.join(""))))
      listed.add(found.get("name") ?? "");
  };
  const visit = (node: TreeNode, scope: Scope): void => {
    if (node.kind === "index" && is(node.key)) addKeys(node.of, scope, false);
    if (node.kind === "binary" && /^[=!]=$/.test(node.operator) && (is(node.left) || is(node.right)))
      compared.add(textOf(evaluate(is(node.left) ? node.right : node.left, scope)) ?? "");
    if (node.kind !== "call") return;
    const [first, second] = node.args;
    if (node.name === "lookup" && is(second)) addKeys(first, scope, node.args.length > 2);
    if (node.name === "contains" && first && is(second))
      for (const name of textsOf(evaluate(first, scope)) ?? []) compared.add(name);
    if (/^(file|templatefile|fileexists)$/.test(node.name)) addFiles(first);
  };
  for (const { block, file } of module.blocks) {
    const scope = root.scope(file);
    sources.guarded(file.path, () => walkBody(block, (node) => visit(node, scope)));
  }
  const valid = (names: Set<string>): string[] => [...names].filter((name) => /^[\w.-]+$/.test(name));
  return {
    listed: valid(listed).filter((name) => !/^(common|shared|defaults)$/.test(name)),
    compared: valid(compared),
  };
}
