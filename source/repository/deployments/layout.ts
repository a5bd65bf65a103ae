// The deployments of a repository. They are found once, and every command asks here.

import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../base/errors.ts";
import { isWithinFolder, realPath, relativeWithSlashes } from "../../base/files/paths.ts";
import { quoted, suggestion } from "../../base/text/words.ts";
import { type EngineName, isOnlyForOpenTofu } from "../file-names.ts";
import { findModuleFolders, gitRootOf } from "../folders.ts";
import { attachInstalled } from "../installed.ts";
import { type Module, moduleTree } from "../module.ts";
import type { Repository } from "../repository.ts";
import { findSettings } from "../settings-file.ts";
import { type Unit, unitAt } from "../terragrunt/unit.ts";
import type { Deployment, Variant } from "./deployment.ts";
import { environmentInPath } from "./environments.ts";
import { type Role, roleOf } from "./roots.ts";
import { type LayoutSettings, NO_SETTINGS, readLayoutSettings } from "./settings.ts";
import { variantsOf } from "./variants.ts";

const GUESSES: Partial<Record<Role, string>> = {
  guess: "It has no backend and no state. It counts as a root module because nothing here calls it.",
  sample: "It is an example or a test, and may never be deployed.",
};

export class Layout {
  readonly settings: LayoutSettings;
  private readonly byFolder = new Map<string, readonly Deployment[]>();
  private found: { readonly deployments: readonly Deployment[]; readonly modules: readonly string[] } | undefined;
  private users: Map<string, Deployment[]> | undefined;

  constructor(
    readonly repository: Repository,
    /** The top of the git repository. Outside git, the folder of the settings, or else the one that was named. */
    readonly top: string,
    settingsFile: string | undefined,
  ) {
    this.settings = settingsFile ? readLayoutSettings(settingsFile, repository.sources) : NO_SETTINGS;
  }

  /** From the top, with forward slashes. The top itself is ".". */
  pathOf(path: string): string {
    return relativeWithSlashes(this.top, path) || ".";
  }

  private engineOf(folder: string): EngineName | undefined {
    const { list, sources } = this.repository;
    const names = [...list(folder).files, ...list(this.top).files];
    if (names.some((name) => isOnlyForOpenTofu(name) || name === ".opentofu-version")) return "tofu";
    const lock =
      list(folder).files.includes(".terraform.lock.hcl") && sources.open(resolve(folder, ".terraform.lock.hcl"));
    if (typeof lock === "object") return lock.text.includes("registry.opentofu.org") ? "tofu" : "terraform";
    return names.includes(".terraform-version") ? "terraform" : undefined;
  }

  private moduleAt(folder: string, engine: EngineName | undefined): Module | undefined {
    const module = this.repository.module(folder, engine ?? "terraform");
    return module.files.length > 0 ? module : this.repository.modulesAt(folder)[0];
  }

  private deploymentOf(
    folder: string,
    variant: Variant,
    name: string | undefined,
    guess: string | undefined,
  ): Deployment {
    const path = this.pathOf(folder);
    const given = [...(variant.env ?? [])].flatMap(([key, { text }]) => (text === undefined ? [] : [[key, text]]));
    const unit: Unit | undefined = unitAt(folder, this.repository, Object.fromEntries(given));
    const engine = unit?.engine ?? this.engineOf(folder);
    const code = unit ? unit.moduleFolder : folder;
    const module = code === undefined ? undefined : this.moduleAt(code, engine);
    if (module && !unit) attachInstalled(module, this.repository);
    const { varFiles = [], backendFiles = [], backendSettings = [], flags = new Map(), env = new Map() } = variant;
    return {
      ...{ folder, module, unit, engine, varFiles, backendFiles, backendSettings, flags, env },
      id: name === undefined ? path : `${path}:${name}`,
      environment: variant.environment ?? environmentInPath(path) ?? (path === "." ? "default" : basename(folder)),
      workspace: variant.workspace,
      script: variant.script,
      guesses: [...(guess ? [guess] : []), ...(variant.guesses ?? [])],
    };
  }

  /** The deployments of a folder, if it is taken for a root module or is a unit. This reads no other folder's code. */
  at(folder: string, role: Role = "root"): readonly Deployment[] {
    let deployments = this.byFolder.get(folder);
    if (deployments) return deployments;
    const module = unitAt(folder, this.repository) ? undefined : this.moduleAt(folder, this.engineOf(folder));
    const variants = this.settings.variants.get(folder) ?? (module ? variantsOf(module, this.repository) : [{}]);
    const names = variants.map(({ name = "default" }, at) =>
      variants.findIndex((one) => (one.name ?? "default") === name) === at ? name : `${name}-${at + 1}`,
    );
    deployments = variants.map((variant, at) =>
      this.deploymentOf(folder, variant, variants.length > 1 ? names[at] : undefined, GUESSES[role]),
    );
    this.byFolder.set(folder, deployments);
    return deployments;
  }

  private find(): NonNullable<Layout["found"]> {
    const { repository, top, settings } = this;
    const folders = findModuleFolders(top, repository.list);
    const units = folders.terragrunt.flatMap((folder) => unitAt(folder, repository) ?? []);
    const ofUnits = new Set(units.map(({ folder }) => folder));
    const modules = folders.modules.flatMap((folder) =>
      ofUnits.has(folder) ? [] : (this.moduleAt(folder, undefined) ?? []),
    );
    // A root module is still one when its own tests call it.
    const called = new Set([
      ...units.map(({ moduleFolder }) => moduleFolder),
      ...folders.modules
        .flatMap((at) => repository.modulesAt(at))
        .flatMap(({ children }) => [...children.values()].map(({ folder }) => folder)),
    ]);
    const sourcesOfUnits = new Set(units.map(({ moduleFolder }) => moduleFolder));
    const roles = new Map<string, Role>([
      ...modules.map((module): [string, Role] => [
        module.folder,
        sourcesOfUnits.has(module.folder) ? "module" : roleOf(module, called.has(module.folder), top, repository),
      ]),
      ...[...ofUnits, ...settings.variants.keys()].map((folder): [string, Role] => [folder, "root"]),
    ]);
    // Examples are all that the repository of a module has.
    const hasOwn = [...roles.values()].some((role) => role === "root" || role === "guess");
    const roots = [...roles].filter(([, role]) => role !== "module" && (role !== "sample" || !hasOwn));
    return {
      deployments: roots
        .sort(([left], [right]) => (left < right ? -1 : 1))
        .flatMap(([folder, role]) => this.at(folder, role)),
      modules: [...roles].flatMap(([folder, role]) => (role === "module" ? folder : [])),
    };
  }

  get deployments(): readonly Deployment[] {
    this.found ??= this.find();
    return this.found.deployments;
  }

  /** The folders of the modules that are no root modules, also those that nothing uses. */
  get modules(): readonly string[] {
    this.found ??= this.find();
    return this.found.modules;
  }

  /** The deployments that run the code in a folder, at any depth. */
  reaching(folder: string): readonly Deployment[] {
    if (!this.users) {
      this.users = new Map();
      for (const deployment of this.deployments)
        for (const { folder: one } of deployment.module ? moduleTree(deployment.module) : [])
          if (!this.users.get(one)?.push(deployment)) this.users.set(one, [deployment]);
    }
    return this.users.get(folder) ?? [];
  }

  /** What `--env` names. Without it: the deployments of `folder` if it has any, and else all. */
  chosen(names: readonly string[], folder: string): readonly Deployment[] {
    const all = this.deployments;
    if (names.length === 0) {
      const own = all.filter((one) => one.folder === folder);
      return own.length > 0 ? own : all;
    }
    const isNamed = (name: string, { id, environment }: Deployment): boolean =>
      name === environment || name.replace(/^\.\/|\/$/g, "") === id;
    const unknown = names.find((name) => !all.some((one) => isNamed(name, one)));
    if (unknown === undefined) return all.filter((one) => names.some((name) => isNamed(name, one)));
    const known = [...new Set(all.map(({ environment }) => environment))];
    throw new InputError(
      `There is no environment or deployment called ${quoted(unknown)}. ${suggestion(unknown, known)}`,
    );
  }
}

const layouts = new WeakMap<Repository, Map<string, Layout>>();

/** That of the repository which holds a folder. */
export function layoutOf(repository: Repository, folder: string): Layout {
  const start = realPath(resolve(repository.sources.cwd, folder));
  const settings = findSettings(start);
  const { cwd } = repository.sources;
  const top = gitRootOf(start) ?? (settings ? dirname(settings) : isWithinFolder(cwd, start) ? cwd : start);
  const known = layouts.get(repository) ?? new Map<string, Layout>();
  const layout = known.get(`${top}\0${settings}`) ?? new Layout(repository, top, settings);
  layouts.set(repository, known.set(`${top}\0${settings}`, layout));
  return layout;
}
