// What exists under each root module. Code does not show what was applied, so only a state tells.

import { dirname, join, resolve } from "node:path";
import { isFolder, isWithinFolder } from "../../base/files/paths.ts";
import { groupedBy } from "../../base/grouped-by.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { count, listed, shellWord } from "../../base/text/words.ts";
import { withoutKeys } from "../../hcl/instance-address.ts";
import { type Layout, layoutOf } from "../deployments/layout.ts";
import { isListed, unitsRunning } from "../deployments/reach.ts";
import { hasOwnState } from "../deployments/trials.ts";
import { valueFilesFor } from "../deployments/value-files.ts";
import { gitRootOf } from "../folders.ts";
import { isInitialised, localStatePaths, readLocalState, usesWorkspaces } from "../local-states.ts";
import { assembleModule, blocksOfKind, type Declaration, isAmongModules, type Module } from "../module.ts";
import { isInert, resourcesOf } from "../providers.ts";
import { readRecord, runNames } from "../record.ts";
import type { Repository } from "../repository.ts";
import type { Sources } from "../sources.ts";
import type { State } from "../state.ts";
import { type Unit, unitAt } from "../terragrunt/unit.ts";
import { giveUnit, LIST_IT } from "./evidence.ts";
import type { Project } from "./project.ts";

export interface RootStates {
  /** One for each workspace that is known. With none and nothing missing, nothing was applied. */
  readonly states: readonly State[];
  /** Why these may not be all, in whole sentences. */
  readonly missing?: string;
  /** Whether one state would be all. */
  readonly needsOne: boolean;
  /** The folder of a Terragrunt unit that runs it and lacks a state. */
  readonly unit?: string;
}

function declares(module: Module, address: string): boolean {
  const [, call, rest] = /^(module\.[^.]+)\.(.+)$/.exec(address) ?? [];
  if (!call || !rest) return module.declared.has(address);
  const child = module.children.get(call);
  return child ? declares(child, rest) : module.declared.has(call);
}

/** For a folder that nothing in sight calls. A module that other repositories call passes none of these. */
function isCertainlyRoot(module: Module, { sources, targets, repository }: Project): boolean {
  const { folder } = module;
  if (isListed(folder, repository)) return true;
  if (isAmongModules(folder)) return false;
  const variables = blocksOfKind(module, "variable");
  if (variables.length === 0 || blocksOfKind(module, "provider").length > 0) return true;
  if (runNames(folder).some((name) => !readRecord(folder, name)?.placement)) return true;
  const gitRoot = gitRootOf(folder);
  return gitRoot
    ? folder === gitRoot && resourcesOf(module).every(isInert)
    : folder === sources.cwd ||
        targets.some((target) => target === folder || (dirname(target) === folder && !isFolder(target)));
}

/** Code that a unit adds to its module could name what is moved. */
function addsNoCode(unit: Unit, repository: Repository): boolean {
  const { blocks, complete } = assembleModule(unit.folder, unit.generated());
  const isSetting = ({ kind }: Declaration): boolean => kind === "terraform" || kind === "provider";
  const hasFiles = repository.modulesAt(unit.folder).length > 0;
  return complete && blocks.every(isSetting) && !hasFiles && unit.doubts.length === 0;
}

function nameOf(folder: string, sources: Sources): string {
  return folder === sources.cwd ? "this folder" : sources.nameOf(folder);
}

/** The same for a local state and for a plan that started from it. */
function objectsIn({ instances }: State): string {
  return JSON.stringify(instances.map(({ address, values }) => `${address} ${values.id}`).sort());
}

function needing(given: readonly State[], needed: number, why: string): RootStates {
  const missing = `${why}${given.length > 0 ? ` You gave ${count(given.length, "state")}.` : ""}`;
  return { states: given, needsOne: needed === 1, missing: given.length < needed ? missing : undefined };
}

/** The states that the person gave and those that lie on disk, by root module. The project must have been visited. */
export class KnownStates {
  /** The folders of the initialised root modules whose states a change has needed and lacked. */
  readonly wanted = new Set<string>();
  private readonly found = new Map<string, RootStates>();
  private owners: (string | { readonly folder: string })[] | undefined;

  constructor(
    private readonly given: readonly State[],
    private readonly project: () => Project,
  ) {}

  /** A state does not name its root, so it is told by the blocks that it holds. A string says why that failed. */
  private findOwner(state: State): { folder: string } | string {
    const project = this.project();
    const named = state.root && (unitAt(state.root, project.repository)?.moduleFolder ?? state.root);
    if (named && (state.workspace || state.planned)) return { folder: named };
    if (state.instances.length === 0)
      return "The state that you gave is empty. It may come from another folder or workspace.";
    const blocks = [...new Set(state.instances.map(({ address }) => withoutKeys(address)))];
    const roots = project.modules.filter(
      (module) => project.uses(module).some(({ caller }) => !caller) && (named ?? module.folder) === module.folder,
    );
    // Blocks may have been deleted since the last apply, but not most of them.
    const fits = (root: Module): boolean => blocks.filter((block) => declares(root, block)).length * 2 > blocks.length;
    let folders = [...new Set(roots.filter(fits).map(({ folder }) => folder))];
    if (folders.length === 0)
      return "Most resources in the state that you gave are not in this code, so it seems to belong to another root module.";
    const hints: ((folder: string) => boolean)[] = [
      (folder) => folder === state.folder,
      (folder) => project.targets.some((target) => isWithinFolder(target, folder)),
    ];
    for (const hint of hints) if (folders.some(hint)) folders = folders.filter(hint);
    const [folder] = folders;
    if (folder && folders.length === 1) return { folder };
    const names = folders.map((one) => project.sources.nameOf(one));
    return `The state that you gave could belong to ${listed(names, "or")}. Put the folder of its root module before it, as in \`--state ${shellWord(`${names[0]}=-`)}\`.`;
  }

  private ownersOfGiven(): NonNullable<KnownStates["owners"]> {
    this.owners ??= this.given.map((state) => this.findOwner(state));
    return this.owners;
  }

  /** Why a state that was given serves none of the root modules, if that is so. */
  get problem(): string | undefined {
    return this.ownersOfGiven().find((owner) => typeof owner === "string");
  }

  private givenFor(folder: string): State[] {
    const owners = this.ownersOfGiven();
    const own = this.given.filter((_, at) => typeof owners[at] === "object" && owners[at].folder === folder);
    // The same state twice does not stand for two workspaces.
    return [...new Map(own.map((state) => [state.workspace ?? JSON.stringify(state.instances), state])).values()];
  }

  /** Whether the team's settings list it as a root module. */
  isListed(folder: string): boolean {
    return isListed(folder, this.project().repository);
  }

  /** The folders of the units that run a module as it is, so that their states are all that a move in it needs. */
  unitsSettledByState(module: Module): string[] {
    const { repository } = this.project();
    const units = unitsRunning(module.folder, repository);
    if (units.length === 0 || hasOwnState(module, repository)) return [];
    const variants = this.layoutAt(module.folder).variantsAt(module.folder);
    if (variants.some(({ script, backendFiles }) => script || backendFiles?.length)) return [];
    return units.flatMap((unit) => (addsNoCode(unit, repository) ? unit.folder : []));
  }

  /** Whether a state was given under the name of this folder. */
  isNamed(folder: string): boolean {
    return this.given.some(({ root }) => root === folder);
  }

  /** With no state given, one is missing whatever the scripts say, so `check` need not read them. */
  private layoutAt(folder: string): Layout {
    const { repository, sources } = this.project();
    return layoutOf(repository, folder, this.given.length > 0 || !sources.skims);
  }

  /** For a root module or a unit whose states are kept elsewhere: one for each deployment. */
  private inBackend(folder: string, root: Module, given: readonly State[]): RootStates {
    const { sources, repository } = this.project();
    const name = nameOf(folder, sources);
    const variants = this.layoutAt(folder).variantsAt(folder);
    const files = folder === root.folder ? valueFilesFor(root, repository).map((path) => sources.nameOf(path)) : [];
    // A setting that is not known may differ.
    const backends = groupedBy(variants, (one) => {
      const settings = [...(one.backendFiles ?? []), ...(one.backendSettings ?? [])].join("\0");
      return /<[\w-]+>/.test(settings) ? one : settings;
    });
    // The engine lists every workspace, but only of the one backend that `init` was given.
    const listedWorkspaces = given.filter(({ workspace }) => workspace).length;
    const covered = Math.min(listedWorkspaces, Math.max(...[...backends.values()].map(({ length }) => length)));
    const isWhole = listedWorkspaces > 1 && backends.size === 1;
    const lacking = (needed: number, each: readonly string[], counted: number): RootStates | undefined =>
      needed > 1 && !isWhole && counted < needed
        ? needing(given, Number.POSITIVE_INFINITY, `The code in ${name} has a state for each of ${listed(each)}.`)
        : undefined;
    const names = variants.map(({ name = "default" }) => name);
    const isOne = files.length < 2 && variants.length < 2;
    return (
      lacking(files.length, files, given.length) ??
      lacking(variants.length, names, given.length - listedWorkspaces + covered) ??
      (listedWorkspaces === 0 && usesWorkspaces(root)
        ? needing(given, 2, `The code in ${name} is used with several workspaces, and each has its own state.`)
        : { ...needing(given, 1, `The state of ${name} is not kept in its folder.`), needsOne: isOne })
    );
  }

  private find(root: Module): RootStates {
    const project = this.project();
    const { sources, repository } = project;
    const { folder } = root;
    const given = this.givenFor(folder);
    const units = unitsRunning(folder, repository).map(({ folder: unit }) => {
      const own = given.filter((state) => state.root === unit);
      return { unit, missing: this.inBackend(unit, root, own).missing };
    });
    if (units.length > 0) return { states: given, needsOne: false, ...units.find(({ missing }) => missing) };

    const paths = localStatePaths(root, repository);
    if (!paths) return this.inBackend(folder, root, given);
    const variants = layoutOf(repository, folder).variantsAt(folder);
    const withBackends = variants.filter(
      ({ backendFiles, backendSettings }) => backendFiles?.length || backendSettings?.length,
    );
    // `init` recorded only the last of them.
    if (withBackends.length > 1) return this.inBackend(folder, root, given);
    const named = variants.flatMap(({ stateFile }) => (stateFile ? resolve(folder, stateFile) : []));
    // A script names a state that is not here.
    if (named.some((path) => !paths.includes(path))) return this.inBackend(folder, root, given);
    if (paths.length > 0) {
      const local = paths.map((path) => readLocalState(path, sources.nameOf(path)));
      const unread = local.find((one) => typeof one === "string");
      if (unread) return needing(given, paths.length, unread);
      const workspaceAt = (path: string): string | undefined =>
        /terraform\.tfstate\.d[\\/]([^\\/]+)[\\/][^\\/]+$/.exec(path)?.[1] ??
        (paths.length > 1 && path === join(folder, "terraform.tfstate") ? "default" : undefined);
      const others = local.flatMap((one, at) =>
        typeof one === "object" ? { ...one, workspace: workspaceAt(paths[at] ?? "") } : [],
      );
      const isNew = (state: State): boolean =>
        state.planned !== undefined || !others.some((one) => objectsIn(one) === objectsIn(state));
      const more = given.filter(isNew);
      for (const state of given.filter(({ planned }) => planned)) {
        const same = others.findIndex((one) => objectsIn(one) === objectsIn(state));
        if (same >= 0) others.splice(same, 1);
      }
      return { states: [...others, ...more], needsOne: paths.length === 1 };
    }
    if (given.length > 0 || withBackends.length > 0) return this.inBackend(folder, root, given);
    if (isCertainlyRoot(root, project)) return { states: [], needsOne: true };
    const doubt = `No state was found for ${nameOf(folder, sources)}, and it may be a module that other code calls.`;
    return needing(given, 1, `${doubt} ${LIST_IT}`);
  }

  of(root: Module): RootStates {
    const states = this.found.get(root.folder) ?? this.find(root);
    this.found.set(root.folder, states);
    return states;
  }

  /** What is missing for these root modules, if anything. They are then among `wanted`. */
  missingFor(roots: readonly Module[]): MissingStates | undefined {
    const { sources, repository } = this.project();
    const all = [...new Map(roots.map((root) => [root.folder, root])).values()];
    const lacking = all.filter((root) => this.of(root).missing);
    const [first] = lacking;
    if (!first) return undefined;
    for (const root of lacking) if (!this.of(root).unit && isInitialised(root.folder)) this.wanted.add(root.folder);
    const why = lacking.slice(0, 3).map((root) => this.of(root).missing);
    const more = lacking.length > 3 ? [`That goes for ${count(lacking.length - 3, "more root module")} too.`] : [];
    const text = [...why, ...more].join(" ");
    const folder = sources.nameOf(first.folder);
    const { unit } = this.of(first);
    if (unit) return { text, remedy: () => giveUnit(sources.nameOf(unit)) };
    const engine = this.layoutAt(first.folder).engineOf(first.folder) ?? "terraform";
    const program = unitAt(first.folder, repository) ? "terragrunt" : engine;
    const isOne = lacking.length === 1 && this.of(first).needsOne && this.given.length === 0;
    return {
      text,
      remedy: (command) => (isOne ? pipeOne(folder, program, command, all.length > 1) : giveEach(folder, program)),
    };
  }
}

export interface MissingStates {
  readonly text: string;
  /** How to give them to one of this program's commands, such as "fix". */
  readonly remedy: (command: string) => string;
}

function pipeOne(folder: string, program: string, command: string, hasOtherRoots: boolean): string {
  const elsewhere =
    program === "terragrunt"
      ? `(cd ${shellWord(folder)} && terragrunt show -json)`
      : `${program} ${shellWord(`-chdir=${folder}`)} show -json`;
  const show = folder === "." ? `${program} show -json` : elsewhere;
  const state = shellWord(hasOtherRoots && folder !== "." ? `${folder}=-` : "-");
  return `Give the state: \`${show} | ${ownCommand(`${command} --state ${state}`)}\`.`;
}

function giveEach(folder: string, program: string): string {
  return `Run this command in a terminal without \`--yes\`: it offers to read the states of each folder in which \`init\` was run. Or repeat \`--state\` for each root module and workspace, as in \`--state ${shellWord(`${folder}=state.json`)}\`, with what \`${program} show -json\` prints there. Such a file can hold secrets, so delete it afterwards.`;
}
