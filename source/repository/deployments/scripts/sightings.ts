// The engine commands that reach one folder, with their holes filled from the files on disk.

import { dirname, posix } from "node:path";
import { isWithinFolder } from "../../../base/files/paths.ts";
import { prepareForLongJob } from "../../../base/long-job.ts";
import { oncePer } from "../../../base/remembering.ts";
import { foldersUpFrom } from "../../folders.ts";
import type { Repository } from "../../repository.ts";
import { isStageVariable, namesEnvironment, wordsOfPath } from "../environments.ts";
import type { EngineCall } from "./engine-call.ts";
import { type EntryPoint, entriesAt, mentionsOpenTofu, START } from "./entries.ts";
import { pathFrom, ScriptFiles, withSlashes } from "./files.ts";
import { DEFAULT, type Filling, hasHole, holesIn, isParameter, loneHole, matcherOf, unmarked } from "./holes.ts";
import type { ScriptRun } from "./run.ts";

export interface Sighting {
  readonly call: EngineCall;
  /**
   * `named`: the script names this folder. `matched`: its path has a hole that this folder fills. `any`: it works on
   * whichever folder it is given, so only its files can show that it is used for this one.
   */
  readonly reach: "named" | "matched" | "any";
  /** What its parameters were given, apart from the folder and the verb. */
  readonly choices: readonly string[];
  /** The team's command, where it is certain that this plans, and does no more. */
  readonly script: { readonly command: string; readonly folder: string } | undefined;
}

/** The backend settings that say which state it is. */
export const STATE_SETTING: RegExp = /^(key|prefix|path|address|schema_name|secret_suffix)=/;
const MOST_READINGS = 2500;
const MANY_ENTRIES = 20;

export function isBackendFile(setting: string): boolean {
  return !/^[\w.-]+=/.test(unmarked(setting));
}

function filesOf({ varFiles, backend }: EngineCall): string[] {
  return [...varFiles, ...backend.filter(isBackendFile)];
}

function passedBy({ flags, env }: EngineCall): [string, string][] {
  return [...flags, ...[...env].filter(([name]) => name.startsWith("TF_VAR_"))].map(([name, { text }]) => [name, text]);
}

export function textsOfCall(call: EngineCall): string[] {
  return [
    call.folder,
    call.workspace ?? "",
    call.stateFile ?? "",
    ...call.varFiles,
    ...call.backend,
    ...passedBy(call).flat(),
  ];
}

/** The texts that choose the deployment, apart from its files. */
function choosersOf(call: EngineCall): string[] {
  const stages = passedBy(call).flatMap(([name, text]) => (isStageVariable(name) ? text : []));
  return [call.workspace ?? "", ...call.backend.filter((one) => STATE_SETTING.test(one)), ...stages];
}

/** What `get_env` may take for the environment's name. */
function stagesForTerragrunt({ program, env }: EngineCall): string[] {
  return program === "terragrunt" ? [...env].flatMap(([name, { text }]) => (isStageVariable(name) ? text : [])) : [];
}

function commandOf(entry: EntryPoint, given: Filling, run: ScriptRun, call: EngineCall): Sighting["script"] {
  const isOpen = textsOfCall(call).flatMap(holesIn).some(isParameter) || filesOf(call).some(hasHole);
  const plans = run.calls.filter(({ verb }) => verb !== "init");
  const isPlain = call.verb === "plan" && plans.length === 1 && !call.isConditional && call.unusual.length === 0;
  const typed = new Map([...given].filter(([, text]) => !text.endsWith(DEFAULT)));
  const command = isPlain && !isOpen && !run.applies && !run.isGuarded && !run.isCutShort && entry.command(typed);
  return command ? { command, folder: given.get(START) ?? entry.folder } : undefined;
}

class Search {
  readonly found: Sighting[] = [];
  private readonly seen = new Set<string>();

  constructor(
    private readonly files: ScriptFiles,
    private readonly entry: EntryPoint,
    private readonly folder: string,
    /** The environments that are known of this folder, to try in a parameter that no file fills. */
    private readonly names: readonly string[],
  ) {}

  /** Each way to fill the first of these paths that has holes and matches files. */
  private fromDisk(run: ScriptRun, paths: readonly string[]): Filling[] {
    const isAllowed = ([name, text]: [string, string]): boolean =>
      !/^(example|sample|template)$/.test(text) &&
      (text === "default" || wordsOfPath(text).length > 0) &&
      (!run.closed.has(name) || (run.hints.get(name)?.has(text) ?? false));
    const each = paths.map((path) => {
      const lone = loneHole(path);
      if (lone !== undefined)
        return [...((run.closed.has(lone) && run.hints.get(lone)) || [])].map((text) => new Map([[lone, text]]));
      const all = hasHole(path) ? this.files.fillings(pathFrom(this.folder, path)) : [];
      return all.filter((one) => one.size > 0 && [...one].every(isAllowed));
    });
    return each.find((all) => all.length > 0) ?? [];
  }

  /** The values to try in the parameter that chooses the environment. */
  private fromHints(run: ScriptRun, call: EngineCall, triesNames: boolean): Filling[] {
    const choosing = new Set([...choosersOf(call), ...filesOf(call)].flatMap(holesIn));
    // A sandbox in the bucket `shop-dev` is not production, whatever its workspace is called.
    const isForOne = [...call.backend, ...call.varFiles].some((text) => text.split(/[=/]/).some(namesEnvironment));
    const names = [...new Set([...run.hints.keys(), ...choosing])];
    const each = names
      .toSorted((left, right) => Number(isParameter(right)) - Number(isParameter(left)))
      .map((name) => {
        const hints = [...(run.hints.get(name) ?? [])].filter((text) => !/^(help|-.*)$/.test(text));
        const isStage =
          isStageVariable(name) || (/^\d$/.test(name) && !call.workspace) || loneHole(call.workspace ?? "") === name;
        const known = triesNames && !isForOne && isStage && choosing.has(name) && isParameter(name) ? this.names : [];
        const isMeant =
          (isParameter(name) || choosing.has(name)) && (isStageVariable(name) || hints.some(namesEnvironment));
        return [...new Set([...(isMeant && !hints.includes("plan") ? hints : []), ...known])].map(
          (text) => new Map([[name, text]]),
        );
      });
    return each.find((all) => all.length > 0) ?? [];
  }

  visit(given: Filling, reach: Sighting["reach"], choices: readonly string[]): void {
    const key = JSON.stringify([...given].sort());
    if (this.seen.has(key) || this.seen.size > MOST_READINGS) return;
    this.seen.add(key);
    const { entry, folder } = this;
    const run = entry.read(given);
    const next = (more: Filling, how = reach, chosen: readonly string[] = []): void =>
      this.visit(new Map([...given, ...more]), how, [...choices, ...chosen]);
    for (const call of run.telling) {
      const isUnmoved =
        entry.startsAnywhere && !given.has(START) && call.folder === entry.folder && !this.files.hasCode(entry.folder);
      const filling = isUnmoved ? new Map([[START, folder]]) : this.fillingOfFolder(run, call);
      if (!filling) continue;
      const isAnywhere =
        isUnmoved ||
        (loneHole(posix.relative(entry.folder, call.folder)) !== undefined &&
          !holesIn(call.folder).some((one) => run.closed.has(one)));
      const how = isAnywhere ? "any" : hasHole(call.folder) ? "matched" : reach;
      if (filling.size > 0 && (how !== "any" || this.namesFiles(call))) {
        next(filling, how);
        continue;
      }
      const files = this.fromDisk(run, [...filesOf(call), ...(how === "any" ? [] : run.wanted)]);
      // A script for whichever unit it is given does not show which of them an environment has.
      const stages = how === "named" ? stagesForTerragrunt(call) : [];
      const hinted =
        choices.length > 0 || call.name || how === "any" || ![...textsOfCall(call), ...stages].some(hasHole)
          ? []
          : this.fromHints(run, call, files.length === 0);
      // What a script works out from its parameter is known once that is given.
      const waits = hinted.some((one) => [...one.keys()].some(isParameter));
      const onDisk = files.filter((one) => !waits || [...one.keys()].every(isParameter));
      // `make review plan` is not meant for the files of another environment.
      if (call.name && onDisk.some((one) => [...one.values()].some(namesEnvironment))) continue;
      const verb = [...run.hints].find(([name, values]) => isParameter(name) && values.has("plan"))?.[0];
      const defaults = new Map([...run.defaults].map(([name, text]) => [name, text + DEFAULT]));
      for (const one of [...onDisk, ...hinted]) next(one, how, [...one.values()]);
      if (onDisk.length + hinted.length > 0) continue;
      if (defaults.size > 0) next(defaults, how);
      else this.found.push({ call, reach: how, choices, script: commandOf(entry, given, run, call) });
      if (verb && filling.size === 0) next(new Map([[verb, "plan"]]), how);
    }
  }

  private namesFiles(call: EngineCall): boolean {
    return filesOf(call).some((one) => {
      const path = pathFrom(this.folder, one);
      return (
        loneHole(one) === undefined && (hasHole(path) ? this.files.fillings(path).length > 0 : this.files.isFile(path))
      );
    });
  }

  private fillingOfFolder(run: ScriptRun, call: EngineCall): Filling | undefined {
    const folders = call.isRecursive ? foldersUpFrom(this.folder) : [this.folder];
    if (call.excluded.some((pattern) => pattern.test(this.folder))) return undefined;
    if (!hasHole(call.folder)) return folders.includes(call.folder) ? new Map() : undefined;
    const filling = folders.map(matcherOf(call.folder, true)).findLast(Boolean);
    const isAllowed = ([name, text]: [string, string]): boolean =>
      !run.closed.has(name) || [...(run.hints.get(name) ?? [])].some((one) => pathFrom(".", one) === text);
    return filling && [...filling].every(isAllowed) ? filling : undefined;
  }
}

interface EntryIndex {
  readonly byFolder: Map<string, Set<EntryPoint>>;
  /** Those that may reach several folders. */
  readonly open: Set<EntryPoint>;
}

function indexOf(entries: readonly EntryPoint[]): EntryIndex {
  if (entries.length > MANY_ENTRIES) prepareForLongJob();
  const index: EntryIndex = { byFolder: new Map(), open: new Set() };
  for (const entry of entries)
    for (const { folder, isRecursive } of entry.read(new Map()).telling) {
      const isUnmoved = entry.startsAnywhere && folder === entry.folder;
      if (hasHole(folder) || isRecursive || isUnmoved) index.open.add(entry);
      else index.byFolder.set(folder, (index.byFolder.get(folder) ?? new Set<EntryPoint>()).add(entry));
    }
  return index;
}

/** The scripts of one repository. Each is read once, and only when a folder at or under it is asked about. */
export class Scripts {
  readonly files: ScriptFiles;
  /** Those of a folder and of the folders above it that have any script, the nearest first. */
  private readonly indexesFrom: (folder: string) => readonly EntryIndex[] = oncePer((folder) => {
    if (!isWithinFolder(this.top, folder)) return [];
    const entries = entriesAt(this.files, withSlashes(folder));
    const above = folder === this.top ? [] : this.indexesFrom(dirname(folder));
    return entries.length > 0 ? [indexOf(entries), ...above] : above;
  });

  constructor(
    repository: Repository,
    private readonly top: string,
  ) {
    this.files = new ScriptFiles(repository, top);
  }

  /** Whether the scripts in a folder or above it have the word, which is much quicker to tell than what they run. */
  readonly mentionOpenTofu: (folder: string) => boolean = oncePer(
    (folder) =>
      isWithinFolder(this.top, folder) &&
      (mentionsOpenTofu(this.files, withSlashes(folder)) ||
        (folder !== this.top && this.mentionOpenTofu(dirname(folder)))),
  );

  sightingsAt(realFolder: string, names: readonly string[] = []): Sighting[] {
    const folder = withSlashes(realFolder);
    return this.indexesFrom(realFolder).flatMap(({ byFolder, open }) => {
      return [...new Set([...(byFolder.get(folder) ?? []), ...open])].flatMap((entry) => {
        const search = new Search(this.files, entry, folder, names);
        search.visit(new Map(), "named", []);
        return search.found;
      });
    });
  }
}
