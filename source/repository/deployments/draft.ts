// What one script, or the names of some files, say about one deployment. Several drafts may be about the same.

import type { Place } from "../source-file.ts";
import type { Variant } from "./deployment.ts";
import { isStageVariable } from "./environments.ts";
import { hasHole, holesIn, isParameter, MAYBE, UNKNOWN, unmarked } from "./scripts/holes.ts";
import type { Variable } from "./scripts/run.ts";
import { STATE_SETTING } from "./scripts/sightings.ts";

/** The texts in `backend`, `flags` and `env` may have holes. */
export interface DeploymentDraft {
  /** Each a list of words, such as "prod" and "eu-west-1". The first is its name. One without any is about all. */
  names: (readonly string[])[];
  /** The make targets or jobs that choose it. One alone gives it its name. */
  selectors: readonly string[];
  varFiles: readonly string[];
  missingFiles: readonly string[];
  backendFiles: readonly string[];
  backend: Map<string, string>;
  workspace?: string;
  stateFile?: string;
  flags: Map<string, Variable>;
  env: Map<string, Variable>;
  script?: Variant["script"];
  /** The command that names a value file which could not be found. */
  unseenFile?: Place;
  /** A command names a backend file that could not be worked out. */
  hasUnseenBackend?: boolean;
  /** The command that selects a workspace which could not be worked out. */
  openWorkspace?: Place;
  /** The command that it comes from. */
  place?: Place;
  guesses: string[];
}

export function newDraft(own: Partial<DeploymentDraft> = {}): DeploymentDraft {
  const none = { varFiles: [], missingFiles: [], backendFiles: [], names: [], selectors: [], guesses: [] };
  return { ...none, backend: new Map(), flags: new Map(), env: new Map(), ...own };
}

export function stateSettingOf({ backend }: DeploymentDraft): string | undefined {
  const [, text] = [...backend].find(([key]) => STATE_SETTING.test(`${key}=`)) ?? [];
  return text === undefined || hasHole(text) ? undefined : unmarked(text);
}

/** What it passes as the environment's name. */
export function stageOf({ flags, env }: DeploymentDraft): string | undefined {
  const [, variable] = [...flags, ...env].find(([name]) => isStageVariable(name)) ?? [];
  return variable && !hasHole(variable.text) ? unmarked(variable.text) || undefined : undefined;
}

function statesOf(draft: DeploymentDraft): (string | undefined)[] {
  return [draft.backendFiles.join() || undefined, draft.workspace, stateSettingOf(draft), draft.stateFile];
}

/** "pre-prod" and "preprod" are one name. */
export function keyOfName(words: readonly string[]): string {
  return words
    .toSorted()
    .join()
    .replace(/(?<=[a-z])-(?=[a-z])/g, "");
}

export function sharesName(left: DeploymentDraft, right: DeploymentDraft): boolean {
  return left.names.some((one) => right.names.some((other) => keyOfName(one) === keyOfName(other)));
}

export function areSame(left: DeploymentDraft, right: DeploymentDraft): boolean {
  const theirs = statesOf(right);
  const pairs = statesOf(left).flatMap((one, at) => (one && theirs[at] ? one === theirs[at] : []));
  if (pairs.includes(false)) return false;
  const [files, otherFiles] = [left.varFiles.join(), right.varFiles.join()];
  if (sharesName(left, right)) return true;
  const stages = [stageOf(left), stageOf(right)];
  if (stages.every(Boolean) && stages[0] !== stages[1]) return false;
  return files && otherFiles ? files === otherFiles : pairs.length > 0;
}

export function isSamePlace(left: Place, right: Place | undefined): boolean {
  return left.file === right?.file && left.start === right.start;
}

/** A parameter that was left open is no other value than the one that another caller gives it. */
function agreed(left: string, right: string, isSameLine: boolean): string | undefined {
  const isOpen = (text: string): boolean => hasHole(text) && holesIn(text).every(isParameter);
  if (left === right || (isSameLine && isOpen(right))) return left;
  return isSameLine && isOpen(left) ? right : undefined;
}

/** Adds what another draft says of the same deployment. A value that they pass differently is not known. */
export function absorb(draft: DeploymentDraft, other: DeploymentDraft): void {
  if (draft.varFiles.length === 0) Object.assign(draft, { varFiles: other.varFiles, missingFiles: other.missingFiles });
  else if (other.varFiles.length > 0 && other.varFiles.join() !== draft.varFiles.join() && other.place)
    draft.guesses.push(`${other.place.file.where(other.place)} plans it with other value files than these.`);
  const differs =
    draft.backendFiles.length * other.backendFiles.length > 0 &&
    draft.backendFiles.join() !== other.backendFiles.join();
  if (differs || draft.backendFiles.length === 0) draft.backendFiles = differs ? [] : other.backendFiles;
  draft.hasUnseenBackend ||= differs || other.hasUnseenBackend;
  for (const [key, text] of other.backend) {
    const own = draft.backend.get(key) ?? text;
    draft.backend.set(key, agreed(unmarked(own), unmarked(text), true) ?? UNKNOWN);
  }
  for (const kind of ["flags", "env"] as const)
    for (const [name, variable] of other[kind]) {
      const own = draft[kind].get(name) ?? variable;
      const isSameLine = isSamePlace(own.place, variable.place);
      draft[kind].set(name, { ...own, text: agreed(own.text, variable.text, isSameLine) ?? UNKNOWN });
    }
  draft.names.push(...other.names.filter((name) => !sharesName(draft, newDraft({ names: [name] }))));
  draft.guesses.push(...other.guesses);
  draft.workspace ??= other.workspace;
  draft.stateFile ??= other.stateFile;
  draft.script ??= other.script;
  draft.unseenFile ??= other.unseenFile;
  if (!draft.place) draft.openWorkspace ??= other.openWorkspace;
  draft.selectors = [...new Set([...draft.selectors, ...other.selectors])];
  draft.place ??= other.place;
}

/** Adds what a script says of all deployments, where it says nothing of this one. */
export function complete(draft: DeploymentDraft, general: DeploymentDraft): DeploymentDraft {
  const hasFiles = draft.varFiles.length > 0;
  // Its own command names its values, so another command's flag may be for something else.
  const isForeign = (place: Place): boolean =>
    hasFiles && draft.place !== undefined && !isSamePlace(place, draft.place);
  const rest = (kind: "flags" | "env"): DeploymentDraft["env"] =>
    new Map(
      [...general[kind]]
        .filter(([name]) => !draft[kind].has(name))
        .map(([name, one]) => [
          name,
          kind === "flags" && isForeign(one.place) ? { ...one, text: one.text + MAYBE } : one,
        ]),
    );
  const hasState = draft.backendFiles.length > 0;
  absorb(draft, {
    ...general,
    ...{ flags: rest("flags"), env: rest("env") },
    ...(hasFiles && { varFiles: [], unseenFile: undefined }),
    // Where the scripts do not agree on the backend file, one of theirs is no better than another.
    ...((hasState || general.hasUnseenBackend) && { backendFiles: [] }),
    ...(hasState && { backend: new Map(), hasUnseenBackend: false }),
    workspace: draft.names.length > 0 ? undefined : general.workspace,
    script: draft.names.length > 0 || hasFiles ? undefined : general.script,
  });
  return draft;
}

/** Finds the few drafts that another may be the same as, among thousands. */
export class DraftIndex {
  private readonly byFact = new Map<string, Set<DeploymentDraft>>();

  constructor(drafts: readonly DeploymentDraft[] = []) {
    for (const draft of drafts) this.add(draft);
  }

  private factsOf(draft: DeploymentDraft): string[] {
    const facts = [...draft.names.map((words) => keyOfName(words)), draft.varFiles.join(), ...statesOf(draft)];
    return facts.flatMap((fact) => fact || []);
  }

  /** Call it again when the draft has absorbed another. */
  add(draft: DeploymentDraft): void {
    for (const fact of this.factsOf(draft))
      this.byFact.set(fact, (this.byFact.get(fact) ?? new Set<DeploymentDraft>()).add(draft));
  }

  near(draft: DeploymentDraft): DeploymentDraft[] {
    return [...new Set(this.factsOf(draft).flatMap((fact) => [...(this.byFact.get(fact) ?? [])]))];
  }
}
