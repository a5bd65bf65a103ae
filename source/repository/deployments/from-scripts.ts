// From the commands that reach a root module to drafts of its deployments.

import { basename, resolve } from "node:path";
import { relativeWithSlashes } from "../../base/files/paths.ts";
import {
  absorb,
  areSame,
  type DeploymentDraft,
  DraftIndex,
  isSamePlace,
  newDraft,
  stageOf,
  stateSettingOf,
} from "./draft.ts";
import { environmentInWords, stageWithin, wordsOfPath } from "./environments.ts";
import { ELSEWHERE } from "./scripts/actions.ts";
import { pathFrom, type ScriptFiles, withSlashes } from "./scripts/files.ts";
import { hasHole, isCertain, loneHole, MAYBE, UNKNOWN, unmarked } from "./scripts/holes.ts";
import { isBackendFile, type Sighting } from "./scripts/sightings.ts";

/** The root module or unit that scripts are held against. */
export interface Target {
  readonly folder: string;
  readonly isUnit: boolean;
  readonly hasVariable: (name: string) => boolean;
  readonly hasDefault: (name: string) => boolean;
  /** Whether it reads an environment variable that is no `TF_VAR_`. */
  readonly readsEnvironment: (name: string) => boolean;
  readonly namesSetIn: (valueFile: string) => readonly string[];
}

/** A file that each person keeps for themselves, out of git. */
export const PRIVATE_FILE: RegExp = /secret|credential|sensitive|private/i;

/** The backend settings that say who is asking, and not which state. A person has their own. */
const SIGNS_IN =
  /^(\w*(role_arn|assume_role|access_key|secret_key|token|password|username|credentials)|client_\w+|use_(oidc|msi))=/;

/** The words of these files' paths, without those of the root's own path, which all its files may have. */
export function wordsOfFiles(folder: string, paths: readonly string[]): string[] {
  const words = paths.flatMap((path) => wordsOfPath(relativeWithSlashes(folder, path)));
  const own = wordsOfPath(basename(folder));
  return [...new Set(words)].filter((word) => !own.includes(word));
}

/** Undefined when its files show that the command is not for this root, or not with these parameters. */
function draftOf(
  { call, reach, choices, script }: Sighting,
  target: Target,
  files: ScriptFiles,
): DeploymentDraft | undefined {
  const { place } = call;
  const { folder } = target;
  const pathsOf = (all: readonly string[]): string[] =>
    all.filter((one) => !hasHole(one)).map((one) => pathFrom(withSlashes(folder), one));
  const [valuePaths, backendPaths] = [pathsOf(call.varFiles), pathsOf(call.backend.filter(isBackendFile))];
  const missing = [...valuePaths, ...backendPaths].filter((path) => !files.isOwnFile(path));
  const hasFile = missing.length < valuePaths.length + backendPaths.length;
  const isTried = reach !== "named" || choices.length > 0 || call.name !== undefined;
  const absent = missing.filter((path) => !PRIVATE_FILE.test(basename(path)));
  const present = [...valuePaths, ...backendPaths].filter((path) => !missing.includes(path));
  const hasOwnFile = wordsOfFiles(folder, present).length > 0;
  if (
    isTried &&
    absent.length > 0 &&
    !(hasOwnFile && absent.every((path) => wordsOfFiles(folder, [path]).length === 0))
  )
    return undefined;
  const unseen = call.varFiles.filter(hasHole);
  if (reach !== "named" && !hasFile && unseen.some((one) => loneHole(one) === undefined)) return undefined;
  // The engine refuses a flag for a variable that is not declared.
  if (reach !== "named" && [...call.flags.keys()].some((name) => !target.hasVariable(name))) return undefined;

  const isBeaten = (name: string, filesBefore: number): boolean =>
    pathsOf(call.varFiles.slice(filesBefore)).some(
      (path) => !missing.includes(path) && target.namesSetIn(resolve(path)).includes(name),
    );
  // What a run for one target passes, such as a dummy image, is not what a plan of the whole gets.
  const flags = [...(call.unusual.includes("target") ? [] : call.flags)].filter(
    ([name, { filesBefore }]) => target.hasVariable(name) && !isBeaten(name, filesBefore),
  );
  const env = [...call.env].filter(([name]) =>
    name.startsWith("TF_VAR_") ? target.hasVariable(name.slice("TF_VAR_".length)) : target.readsEnvironment(name),
  );
  if (reach === "any" && !hasFile) {
    const blank = (all: typeof env): DeploymentDraft["env"] =>
      new Map(all.map(([name, one]) => [name, { ...one, text: UNKNOWN + one.text }]));
    return newDraft({ flags: blank(flags), env: blank(env) });
  }

  const settings = call.backend
    .filter((one) => !isBackendFile(one) && !SIGNS_IN.test(one))
    .map((one) => one.split(/=(.*)/s, 2) as [string, string]);
  const where = place.file.where(place);
  const draft = newDraft({
    selectors: call.name ? [call.name] : [],
    ...{ place, script, flags: new Map(flags), env: new Map(env) },
    varFiles: valuePaths.map((path) => resolve(path)),
    backendFiles: backendPaths.map((path) => resolve(path)),
    missingFiles: missing.map((path) => resolve(path)),
    backend: new Map(settings.map(([key, text]) => [unmarked(key), text])),
    workspace: call.workspace && !hasHole(call.workspace) ? unmarked(call.workspace) : undefined,
    stateFile: call.stateFile && (isCertain(call.stateFile) ? call.stateFile : "<file>"),
    openWorkspace: hasHole(call.workspace ?? "") ? place : undefined,
    hasUnseenBackend: call.backend.some((one) => isBackendFile(one) && hasHole(one)),
    unseenFile: unseen.length > 0 ? place : undefined,
    guesses: [
      ...[...call.varFiles, ...call.backend.filter(isBackendFile)]
        .filter((one) => one.includes(MAYBE) && !hasHole(one))
        .map((one) => `${where} names ${basename(unmarked(one))} only in some cases. It is taken to be used.`),
    ],
  });
  const [stage, state] = [stageOf(draft), stateSettingOf(draft)];
  const own = wordsOfFiles(folder, [...draft.varFiles, ...draft.backendFiles]);
  const chosen = choices.flatMap(wordsOfPath);
  // A bucket may be named after an account that several environments share, so it only names what has no other name.
  const isNameless = own.length + chosen.length === 0 && !draft.workspace && !stage;
  const ofStore = isNameless ? stageWithin(draft.backend.get("bucket") ?? "") : undefined;
  const ofState = environmentInWords(wordsOfPath(state ?? "")) ?? ofStore;
  const facts = [
    own,
    ...[draft.workspace === "default" ? undefined : draft.workspace, stage].map((one) => (one ? [one] : [])),
  ];
  // A parameter names a deployment only if it shows in what the engine is given.
  const shown = [state, draft.workspace, stage, ...own].join();
  const isElsewhere = call.unusual.includes(ELSEWHERE);
  if (isElsewhere)
    draft.guesses.push(`${place.file.name} hands it to a script outside this repository, which may give it more.`);
  const names = [
    isElsewhere && call.name ? [call.name] : [],
    ...facts,
    chosen.filter((word) => shown.includes(word)),
    ofState ? [ofState] : [],
  ];
  draft.names = names.filter((words) => words.length > 0);
  // The flags of `make plan-dev` are not those of every deployment.
  const ofGoal = draft.names.length === 0 && flags.length > 0 ? stageWithin(call.goal ?? "") : undefined;
  if (ofGoal) draft.names = [[ofGoal]];
  return draft;
}

/** What only one of two commands passes has that value in one plan, and its default in the other. */
function doubtOneSided(left: DeploymentDraft, right: DeploymentDraft, { hasDefault }: Target): void {
  for (const [one, other] of [
    [left, right],
    [right, left],
  ] as const)
    for (const all of [one.flags, one.env])
      for (const [key, variable] of all) {
        const name = key.replace(/^TF_VAR_/, "");
        if (hasDefault(name) && !other.flags.has(name) && !other.env.has(`TF_VAR_${name}`))
          all.set(key, { ...variable, text: variable.text + MAYBE });
      }
}

export interface ScriptDrafts {
  named: DeploymentDraft[];
  /** What holds for every deployment of the root. */
  readonly general: DeploymentDraft;
}

export function draftsFromScripts(sightings: readonly Sighting[], target: Target, files: ScriptFiles): ScriptDrafts {
  const plans = new Set<DeploymentDraft>();
  const rank = { plan: 0, apply: 1, init: 2 };
  const drafts = sightings
    .filter(({ call }) => call.program === undefined || (call.program === "terragrunt") === target.isUnit)
    .toSorted((left, right) => rank[left.call.verb] - rank[right.call.verb])
    .flatMap((one) => {
      const draft = draftOf(one, target, files);
      if (draft?.place && one.call.verb !== "init") plans.add(draft);
      return draft ?? [];
    });
  // States such as `blue.tfstate` and `green.tfstate` are all that tells some deployments apart.
  const states = [...new Set(drafts.flatMap((one) => stateSettingOf(one) ?? []))];
  const shared = wordsOfPath(states[0] ?? "").filter((word) => states.every((one) => wordsOfPath(one).includes(word)));
  const index = new DraftIndex();
  const found: ScriptDrafts = { named: [], general: newDraft() };
  for (const draft of drafts) {
    const words = wordsOfPath(stateSettingOf(draft) ?? "").filter((word) => !shared.includes(word));
    if (draft.names.length === 0 && words.length > 0) draft.names = [words];
    const same = draft.names.length === 0 ? [found.general] : index.near(draft).filter((one) => areSame(one, draft));
    if (same.length === 0) found.named.push(draft);
    for (const one of same) {
      if (plans.has(draft) && one.place && !isSamePlace(one.place, draft.place)) doubtOneSided(one, draft, target);
      absorb(one, draft);
    }
    if (draft.names.length > 0) for (const one of same.length > 0 ? same : [draft]) index.add(one);
  }
  // A target that only runs `init` takes any name. Where plans have value files, one without them is never made.
  const hasValues = found.named.some((one) => one.varFiles.length > 0);
  const isOnlyInit = (one: DeploymentDraft): boolean =>
    !plans.has(one) && one.selectors.length > 0 && one.backendFiles.length === 0;
  found.named = found.named.filter((one) => !(hasValues && isOnlyInit(one)));
  const selectors = found.named.flatMap((one) => one.selectors);
  for (const {
    names,
    selectors: [only, other],
  } of found.named)
    if (only && !other && selectors.indexOf(only) === selectors.lastIndexOf(only)) names.unshift([only]);
  return found;
}
