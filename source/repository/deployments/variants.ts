// The ways in which one root module or unit is planned. Scripts come first, and the names of files complete them.

import { join } from "node:path";
import { isWithinFolder } from "../../base/files/paths.ts";

import type { EngineName } from "../file-names.ts";
import { foldersUpFrom } from "../folders.ts";
import { usesWorkspaces } from "../local-states.ts";
import { backendOf, type Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { Place } from "../source-file.ts";
import type { Unit } from "../terragrunt/unit.ts";
import type { Variant } from "./deployment.ts";
import { absorb, areSame, type DeploymentDraft, newDraft, sharesName } from "./draft.ts";
import { environmentInWords, namesEnvironment } from "./environments.ts";
import { draftsFromScripts, PRIVATE_FILE, type ScriptDrafts, type Target } from "./from-scripts.ts";
import { NamedFiles } from "./named-files.ts";
import { mayKeep, passedValues, shownPlace } from "./passed-values.ts";
import { withSlashes } from "./scripts/files.ts";
import { hole, holesIn, isCertain, isParameter, loneHole, unmarked, withPlaceholders } from "./scripts/holes.ts";
import { Scripts, type Sighting, STATE_SETTING, textsOfCall } from "./scripts/sightings.ts";
import { argumentsIn } from "./value-files.ts";
import { fixedWorkspaceOf, workspacesInCode } from "./workspaces.ts";

const PAIRED = "Its files were paired by their names. No script or setting says how it is planned.";
const IN_CODE =
  "Its workspace is named in the code. No script or setting says that it is deployed, and there may be others.";
const AFTER_FILES = "Its workspace is taken to have the name of its value file.";
const SHARED_STATE =
  "Nothing here says how its state is kept apart from that of the other value files. Ask your team before you plan it.";
const UNNAMED_WORKSPACE = "It uses workspaces, and nothing here names them. Select the right one before you plan it.";

function where(place: Place): string {
  return place.file.where(place);
}

/** A backend setting as it may be printed. What is not known, or may be a secret, is a placeholder such as `<key>`. */
function shownSetting([key, text]: [string, string], names: readonly string[]): string {
  const isPlace = STATE_SETTING.test(`${key}=`) || /_(table|name)$/.test(key);
  const isKept = unmarked(text)
    .split(/\uE000.*?\uE001/)
    .every((piece) => mayKeep(isPlace ? "path" : key, piece, names));
  return `${key}=${withPlaceholders(isKept && loneHole(text) === undefined ? text : hole(key))}`;
}

function variantOf(draft: DeploymentDraft, isAlone: boolean): Variant {
  const { varFiles, backendFiles, missingFiles, workspace, script } = draft;
  const [words] = draft.names;
  const names = draft.names.flat();
  const passed = (all: DeploymentDraft["env"]): ReturnType<typeof passedValues> =>
    passedValues(
      [...all].map(([name, { text, place }]) => {
        const isLiteral = unmarked(text).replace(/\uE000.*?\uE001/g, "") !== "";
        return [name, { place, isLiteral, text: isCertain(text) ? text : undefined }];
      }),
      names,
    );
  const isUnseen = missingFiles.some((path) => varFiles.includes(path) && !PRIVATE_FILE.test(path));
  const unseen = isUnseen ? draft.place : draft.unseenFile;
  const { openWorkspace } = draft;
  const isNamed = words !== undefined && (!isAlone || draft.workspace !== undefined);
  return {
    ...{ varFiles, backendFiles, missingFiles, workspace, script },
    name: words?.join("-"),
    environment: environmentInWords(words ?? []) ?? (isNamed ? words.join("-") : undefined),
    backendSettings: [...draft.backend].map((one) => shownSetting(one, names)),
    flags: passed(draft.flags),
    env: passed(draft.env),
    unseenValues: unseen && shownPlace(unseen, "-var-file", draft.flags.size + draft.env.size > 0),
    guesses: [
      ...new Set(draft.guesses),
      ...(openWorkspace && !workspace
        ? [`${where(openWorkspace)} selects a workspace whose name could not be worked out.`]
        : []),
    ],
  };
}

/** A word that all their names have, such as that of the folder which holds their files, is left out. */
function variantsOf(drafts: readonly DeploymentDraft[]): Variant[] {
  const all = drafts.map(({ names: [words = []] }) => words);
  const shared = (all[0] ?? []).filter(
    (word) => !namesEnvironment(word) && all.every((words) => words.length > 1 && words.includes(word)),
  );
  return drafts.map((draft, at) => {
    const own = all[at]?.filter((word) => drafts.length === 1 || !shared.includes(word)) ?? [];
    return variantOf({ ...draft, names: own.length > 0 ? [own, ...draft.names] : draft.names }, drafts.length === 1);
  });
}

/** Adds what a script says of all deployments, where it says nothing of this one. */
function complete(draft: DeploymentDraft, general: DeploymentDraft): DeploymentDraft {
  const rest = (kind: "flags" | "env"): DeploymentDraft["env"] =>
    new Map([...general[kind]].filter(([name]) => !draft[kind].has(name)));
  const hasFiles = draft.varFiles.length > 0;
  const hasState = draft.backendFiles.length > 0;
  absorb(draft, {
    ...general,
    ...{ flags: rest("flags"), env: rest("env") },
    ...(hasFiles && { varFiles: [], unseenFile: undefined }),
    ...(hasState && { backend: new Map() }),
    workspace: draft.names.length > 0 ? undefined : general.workspace,
    script: draft.names.length > 0 || hasFiles ? undefined : general.script,
  });
  return draft;
}

export class Variants {
  private readonly scripts: Scripts;
  private readonly namedFiles: NamedFiles;
  private readonly sightings = new Map<string, readonly Sighting[]>();

  constructor(
    private readonly repository: Repository,
    private readonly top: string,
  ) {
    this.scripts = new Scripts(repository, top);
    this.namedFiles = new NamedFiles(repository, top);
  }

  private sightingsAt(folder: string): readonly Sighting[] {
    const found = this.sightings.get(folder) ?? this.scripts.sightingsAt(folder);
    this.sightings.set(folder, found);
    return found;
  }

  /** The engine that the scripts run there, if they agree. */
  engineAt(folder: string): EngineName | undefined {
    const programs = new Set(this.sightingsAt(folder).map(({ call }) => call.program));
    const [only, other] = (["terraform", "tofu"] as const).filter((name) => programs.has(name));
    return other ? undefined : only;
  }

  /** Whether a script plans or applies this very folder. */
  isPlanned(folder: string): boolean {
    return this.sightingsAt(folder).some(
      ({ call, reach, choices }) =>
        call.verb !== "init" &&
        call.program !== "terragrunt" &&
        (reach === "named" || (reach === "matched" && choices.length > 0 && call.varFiles.length > 0)),
    );
  }

  private fromScripts(
    target: Target,
    guessed: (scripted: ScriptDrafts) => DeploymentDraft[],
  ): [ScriptDrafts, DeploymentDraft[]] {
    const sightings = this.sightingsAt(target.folder);
    const first = draftsFromScripts(sightings, target, this.scripts.files);
    const others = guessed(first);
    // A parameter that no file fills is tried with the names that are known by now.
    const names = [
      ...new Set(
        [...first.named, ...others].flatMap(({ names }) => names.filter((words) => words.length === 1).flat()),
      ),
    ];
    const isOpen = sightings.some(({ call }) => textsOfCall(call).flatMap(holesIn).some(isParameter));
    if (!isOpen || names.length === 0) return [first, others];
    return [draftsFromScripts(this.scripts.sightingsAt(target.folder, names), target, this.scripts.files), others];
  }

  private targetOf(folder: string, own: Pick<Target, "isUnit" | "hasVariable" | "readsEnvironment">): Target {
    return {
      folder,
      ...own,
      namesSetIn: (path) => argumentsIn(this.repository.sources.open(path)).map(({ name }) => name),
    };
  }

  ofUnit(unit: Unit): Variant[] {
    const { folder, moduleFolder } = unit;
    const module = moduleFolder === undefined ? undefined : this.repository.modulesAt(moduleFolder)[0];
    const hasVariable = (name: string): boolean => module?.declared.has(`var.${name}`) ?? true;
    const readsEnvironment = (name: string): boolean =>
      unit.files.some(({ text }) => text.includes(`get_env("${name}"`));
    const [{ named, general }] = this.fromScripts(
      this.targetOf(folder, { isUnit: true, hasVariable, readsEnvironment }),
      () => [],
    );
    return variantsOf((named.length > 0 ? named : [newDraft()]).map((one) => complete(one, general)));
  }

  private readmeNamesWorkspaces(folder: string): boolean {
    return foldersUpFrom(folder)
      .filter((one) => isWithinFolder(this.top, one))
      .some((one) =>
        /\b(terraform|tofu) workspace (select|new)\b/.test(
          this.scripts.files.read(withSlashes(join(one, "README.md")))?.text ?? "",
        ),
      );
  }

  /** What the root's files and code suggest, when no script is asked. */
  private guessedDrafts(module: Module, { named, general }: ScriptDrafts): DeploymentDraft[] {
    const scripted = [...named, general];
    const drafts = this.namedFiles.draftsOf(module, !scripted.some(({ varFiles }) => varFiles.length > 0));
    if (fixedWorkspaceOf(module)) return drafts;
    const used = this.repository.list(join(module.folder, "terraform.tfstate.d")).folders;
    const { listed, compared } = workspacesInCode(module, this.repository, this.scripts.files);
    const isTold = [...drafts, ...named].some(({ names }) => names.length > 0) || used.length + listed.length > 0;
    const [shared] = drafts.filter(({ names }) => names.length === 0);
    const names = new Set([
      ...used,
      ...listed,
      ...(isTold || compared.every((one) => one === "default") ? [] : [...compared, "default"]),
    ]);
    const isTagged = backendOf(module) === "cloud";
    const suggests = (): boolean =>
      used.length > 0 || usesWorkspaces(module) || this.readmeNamesWorkspaces(module.folder);
    const followsFiles = drafts.length > 0 && !isTagged && (general.openWorkspace !== undefined || suggests());
    for (const draft of drafts) {
      const name = draft.names[0]?.join("-");
      const isNamed = name !== undefined && (names.delete(name) || compared.includes(name));
      if (isNamed || (followsFiles && draft.backendFiles.length === 0)) draft.workspace = name;
      if (draft.workspace && !isNamed) draft.guesses.push(AFTER_FILES);
    }
    const others = [...names].map((workspace) =>
      newDraft({
        ...{ workspace, varFiles: shared?.varFiles ?? [], backendFiles: shared?.backendFiles ?? [] },
        names: [[workspace]],
        guesses: used.includes(workspace) ? [] : [IN_CODE],
      }),
    );
    return [...drafts.filter((one) => one !== shared || others.length === 0), ...others];
  }

  /** Never empty. */
  ofModule(module: Module): Variant[] {
    const hasVariable = (name: string): boolean => module.declared.has(`var.${name}`);
    const target = this.targetOf(module.folder, { isUnit: false, hasVariable, readsEnvironment: () => false });
    const [{ named, general }, guessed] = this.fromScripts(target, (scripted) => this.guessedDrafts(module, scripted));
    const claimed = new Set([...named, general].flatMap((one) => [...one.varFiles, ...one.backendFiles]));
    const drafts = [...named];
    for (const draft of guessed) {
      const files = [...draft.varFiles, ...draft.backendFiles];
      const isClaimed = files.length > 0 && files.every((path) => claimed.has(path));
      const same = named.filter((one) => draft.names.length === 0 || sharesName(one, draft) || areSame(one, draft));
      for (const one of same) completeByGuess(one, draft, general);
      if (
        same.length > 0 ||
        (isClaimed && !draft.workspace) ||
        (isClaimed && named.some((one) => one.varFiles.length > 0) && draft.guesses.includes(AFTER_FILES))
      )
        continue;
      if (files.some((path) => !claimed.has(path))) draft.guesses.unshift(PAIRED);
      drafts.push(draft);
    }
    if (drafts.length === 0) drafts.push(newDraft());
    const fixed = fixedWorkspaceOf(module);

    for (const draft of drafts) {
      complete(draft, general);
      draft.workspace = fixed ?? draft.workspace;
      if (draft.workspace !== undefined || draft.openWorkspace) continue;
      const hasOwnState = draft.backendFiles.length + draft.backend.size > 0;
      if (!hasOwnState && draft.place === undefined && usesWorkspaces(module)) draft.guesses.push(UNNAMED_WORKSPACE);
      else if (!hasOwnState && drafts.length > 1 && draft.guesses.length > 0) draft.guesses.push(SHARED_STATE);
    }
    return variantsOf(drafts);
  }
}

/** A script may name only some of a deployment's files, as when people run `init` by hand. */
function completeByGuess(draft: DeploymentDraft, guess: DeploymentDraft, general: DeploymentDraft): void {
  const hasState = (one: DeploymentDraft): boolean => one.backendFiles.length + one.backend.size > 0;
  const lacksValues = draft.varFiles.length + general.varFiles.length === 0 && guess.varFiles.length > 0;
  const lacksBackend = !hasState(draft) && !hasState(general) && guess.backendFiles.length > 0;
  const lacksWorkspace =
    !draft.workspace && guess.workspace && !(hasState(draft) && guess.guesses.includes(AFTER_FILES));
  if (lacksValues) Object.assign(draft, { varFiles: guess.varFiles, unseenFile: undefined });
  if (lacksBackend) draft.backendFiles = guess.backendFiles;
  if (lacksWorkspace) draft.workspace = guess.workspace;
  const guessed = [lacksValues && "value files", lacksBackend && "backend file", lacksWorkspace && "workspace"].filter(
    Boolean,
  );
  for (const what of guessed) draft.guesses.push(`No script names its ${what}, which tf-wizard chose by name.`);
  if (guessed.length > 0) draft.script = undefined;
}
