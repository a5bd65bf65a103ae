// The modules that `init` put under `.terraform`.

import { join, resolve } from "node:path";
import { realPath } from "../base/files/paths.ts";
import { entryOf, expressionOf, plainText } from "../hcl/syntax/tree.ts";
import { satisfiable } from "../hcl/versions.ts";
import { callSetting } from "./evaluation/call-source.ts";
import { defaultInstance, type ModuleInstance } from "./evaluation/instance.ts";
import { callsOf, type Declaration, type Module } from "./module.ts";
import type { Repository } from "./repository.ts";

export interface Installed {
  /** Such as "app.network" for a nested call. */
  readonly key: string;
  readonly source: string;
  readonly version: string | undefined;
  readonly folder: string;
}

export function isInstalled(path: string): boolean {
  return /[/\\]\.terraform[/\\]modules[/\\]/.test(path);
}

export function installedFor(root: string, { sources }: Repository): Installed[] {
  const file = sources.open(join(root, ".terraform", "modules", "modules.json"));
  const entries = typeof file === "string" ? undefined : expressionOf(file.parse(), "Modules");
  return (entries?.kind === "tuple" ? entries.items : []).flatMap((entry) => {
    const [key, source = "", version, folder] = ["Key", "Source", "Version", "Dir"].map((name) =>
      plainText(entryOf(entry, name)),
    );
    return key && folder ? { key, source, version, folder: realPath(resolve(root, folder)) } : [];
  });
}

/** A registry source as people write it, which each engine then looks for in its own registry. */
export function withoutDefaultHost(source: string): string {
  return source.replace(/^registry\.(terraform|opentofu)\.\w+\//, "");
}

/** `init` writes a source out in full. */
function shortened(source: string): string {
  return withoutDefaultHost(source)
    .replace(/^(git::)?(https:\/\/|ssh:\/\/)?(git@)?|\.git(?=$|[/?])/g, "")
    .replace(":", "/");
}

/** False when the call was edited after `init`. */
function isCurrent(call: Declaration, defaults: ModuleInstance, { source, version }: Installed): boolean {
  const [wanted = "", pin] = [callSetting(call, "source", defaults), callSetting(call, "version", defaults)];
  return shortened(wanted) === shortened(source) && (!pin || !version || satisfiable("provider", pin, `= ${version}`));
}

/** Gives the calls under a root module their installed modules as children. */
export function attachInstalled(root: Module, repository: Repository): void {
  const installed = new Map(installedFor(root.folder, repository).map((one) => [one.key, one]));
  const attach = (module: Module, above: string): void => {
    const defaults = defaultInstance(module, repository.sources);
    for (const call of callsOf(module)) {
      const entry = installed.get(above + call.name);
      if (!entry) continue;
      if (!module.children.has(call.address) && isInstalled(entry.folder) && isCurrent(call, defaults, entry)) {
        const [child] = repository.modulesAt(entry.folder);
        if (child) (module.children as Map<string, Module>).set(call.address, child);
      }
      const child = module.children.get(call.address);
      if (child) attach(child, `${entry.key}.`);
    }
  };
  attach(root, "");
}
