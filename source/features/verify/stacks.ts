import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "../../engine/diagnostics.ts";
import type { Engine } from "../../engine/find.ts";
import { satisfiable } from "../../hcl/versions.ts";
import { roleAt } from "../../repository/deployments/reach.ts";
import { isConfiguration, isOnlyForOpenTofu } from "../../repository/file-names.ts";
import { blocksOfKind, callsOf, type Module, type ModuleTree, moduleTree } from "../../repository/module.ts";
import { enginePinsFor, providerPinsOf, readsLanguageBlock } from "../../repository/pins.ts";
import { configurationOf } from "../../repository/providers.ts";
import { RECORD_FOLDER } from "../../repository/record.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Survey } from "./survey.ts";

/** The folder itself, each root module below it, and each other module that holds a run or that none of those reaches. */
export function findStacks({ root, modules }: Survey, originals: Repository): string[] {
  const folders = modules.map((name) => join(root, name));
  const reached = new Map(
    folders.map((folder) => {
      const called = originals.modulesAt(folder).flatMap((module) => moduleTree(module).slice(1));
      return [folder, new Set(called.map((module) => module.folder))];
    }),
  );
  // Of modules that call each other, the first stands for all.
  const isCovered = (folder: string): boolean =>
    [...reached].some(
      ([caller, called]) => called.has(folder) && (caller < folder || !reached.get(folder)?.has(caller)),
    );
  const standsAlone = (folder: string): boolean =>
    existsSync(join(folder, RECORD_FOLDER)) || roleAt(folder, originals) !== "module";
  return modules.filter((name) => name === "." || !isCovered(join(root, name)) || standsAlone(join(root, name)));
}

/** The engine would follow such calls until a path grows too long. */
export function endlessCall(tree: ModuleTree, shown: (path: string) => string): Diagnostic | undefined {
  for (const module of tree) {
    for (const { address, name, file, block } of callsOf(module)) {
      const child = module.children.get(address);
      if (!child || !moduleTree(child).includes(module)) continue;
      const { line } = file.position(block.start);
      const detail = `Module "${name}" leads to ${shown(child.folder)}/, which leads back to ${shown(module.folder)}/. Remove one of the calls.`;
      const place = { file: shown(file.path), line, code: file.line(line) };
      return { severity: "error", summary: "Modules call each other", detail, ...place };
    }
  }
  return undefined;
}

/** The files that Terraform passes over without a word. */
export function filesOnlyForOpenTofu(tree: ModuleTree, { list }: Repository): string[] {
  return tree.flatMap(({ folder }) =>
    list(folder).files.flatMap((name) => (isConfiguration(name) && isOnlyForOpenTofu(name) ? join(folder, name) : [])),
  );
}

/** A module with such provider configurations is valid only when something passes them. */
export function aliasesFromCaller(module: Module): string[] {
  const configured = blocksOfKind(module, "provider").map(({ block }) => configurationOf(block));
  const wanted = new Set(providerPinsOf(module).flatMap(({ aliases }) => aliases));
  return [...wanted].filter((alias) => !configured.includes(alias));
}

export function engineObjection(engine: Engine, tree: ModuleTree, shown: (path: string) => string): string | undefined {
  const [{ folder, files, unread }] = tree;
  if (files.length + unread.length === 0)
    return `${shown(folder)}/ has only .tofu files, which ${engine.title} does not read. Use \`--engine tofu\`.`;
  const [language] = tree.flatMap((module) => blocksOfKind(module, "language"));
  if (language && !readsLanguageBlock(engine.name, engine.version))
    return `${shown(language.file.path)} has a \`language\` block, which needs OpenTofu 1.12 or later, and this is ${engine.title}. Choose another with \`--engine\`.`;
  const unmet = tree
    .flatMap((module) => enginePinsFor(module, engine.name, engine.version))
    .find(({ constraint }) => !satisfiable("engine", engine.version, constraint));
  if (!unmet) return undefined;
  return `${shown(unmet.declaration.file.path)} requires version ${unmet.constraint}, and this is ${engine.title}. Install a version that fits, or choose one with \`--engine\`.`;
}
