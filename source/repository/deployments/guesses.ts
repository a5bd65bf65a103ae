// What a root module's files and code suggest, where its scripts say nothing. Each guess is put into words.

import { join } from "node:path";
import { isWithinFolder } from "../../base/files/paths.ts";

import { foldersUpFrom } from "../folders.ts";
import { usesWorkspaces } from "../local-states.ts";
import { backendOf, type Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import { areSame, complete, type DeploymentDraft, DraftIndex, newDraft, sharesName } from "./draft.ts";
import type { ScriptDrafts } from "./from-scripts.ts";
import { NamedFiles } from "./named-files.ts";
import { type ScriptFiles, withSlashes } from "./scripts/files.ts";
import { fixedWorkspaceOf, workspacesInCode } from "./workspaces.ts";

const PAIRED = "Its files were paired by their names. No script or setting says how it is planned.";
const IN_CODE =
  "Its workspace is named in the code. No script or setting says that it is deployed, and there may be others.";
const AFTER_FILES = "Its workspace is taken to have the name of its value file.";
const SHARED_STATE =
  "Nothing here says how its state is kept apart from that of the other value files. Ask your team before you plan it.";
const UNNAMED_WORKSPACE = "It uses workspaces, and nothing here names them. Select the right one before you plan it.";

export class Guesses {
  private readonly namedFiles: NamedFiles;

  constructor(
    private readonly repository: Repository,
    private readonly files: ScriptFiles,
    private readonly top: string,
  ) {
    this.namedFiles = new NamedFiles(repository, top);
  }

  private readmeNamesWorkspaces(folder: string): boolean {
    return foldersUpFrom(folder)
      .filter((one) => isWithinFolder(this.top, one))
      .some((one) =>
        /\b(terraform|tofu) workspace (select|new)\b/.test(
          this.files.read(withSlashes(join(one, "README.md")))?.text ?? "",
        ),
      );
  }

  /** What the root's files and code suggest, when no script is asked. */
  draftsOf(module: Module, { named, general }: ScriptDrafts): DeploymentDraft[] {
    const scripted = [...named, general];
    const drafts = this.namedFiles.draftsOf(module, !scripted.some(({ varFiles }) => varFiles.length > 0));
    if (fixedWorkspaceOf(module)) return drafts;
    const used = this.repository.list(join(module.folder, "terraform.tfstate.d")).folders;
    const { listed, compared } = workspacesInCode(module, this.repository, this.files);
    const isTold = drafts.some(({ names }) => names.length > 0) || used.length + listed.length > 0;
    const [shared] = drafts.filter(({ names }) => names.length === 0);
    const singledOut = isTold || compared.every((one) => one === "default") ? [] : compared;
    // What is not singled out needs a deployment too, unless a script names it.
    const rest = singledOut.length > 0 && named.length === 0 ? ["default"] : [];
    const names = new Set([...used, ...listed, ...singledOut, ...rest]);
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
}

/** A script may name only some of a deployment's files, as when people run `init` by hand. */
function completeByGuess(draft: DeploymentDraft, guess: DeploymentDraft, general: DeploymentDraft): void {
  const hasState = (one: DeploymentDraft): boolean => one.backendFiles.length + one.backend.size > 0;
  const lacksValues = draft.varFiles.length + general.varFiles.length === 0 && guess.varFiles.length > 0;
  const lacksBackend =
    !hasState(draft) &&
    (!hasState(general) || (general.hasUnseenBackend && guess.names.length > 0)) &&
    guess.backendFiles.length > 0;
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

/** The scripts' deployments, and those of the guesses that they do not cover. Never empty. */
export function withGuesses(
  module: Module,
  { named, general }: ScriptDrafts,
  guessed: readonly DeploymentDraft[],
): DeploymentDraft[] {
  const claimed = new Set([...named, general].flatMap((one) => [...one.varFiles, ...one.backendFiles]));
  const index = new DraftIndex(named);
  const drafts = [...named];
  for (const draft of guessed) {
    const files = [...draft.varFiles, ...draft.backendFiles];
    const isClaimed = files.length > 0 && files.every((path) => claimed.has(path));
    const same =
      draft.names.length === 0
        ? named
        : index.near(draft).filter((one) => sharesName(one, draft) || areSame(one, draft));
    for (const one of same) completeByGuess(one, draft, general);
    const addsWorkspace = draft.workspace !== undefined && !draft.guesses.includes(AFTER_FILES);
    if (same.length > 0 || (isClaimed && !addsWorkspace)) continue;
    if (files.length > 0 && !isClaimed) draft.guesses.unshift(PAIRED);
    drafts.push(draft);
  }
  if (drafts.length === 0) drafts.push(newDraft());
  const [fixed, hasWorkspaces] = [fixedWorkspaceOf(module), usesWorkspaces(module)];
  for (const draft of drafts) {
    complete(draft, general);
    draft.workspace = fixed ?? draft.workspace;
    if (draft.workspace !== undefined || draft.openWorkspace || draft.backendFiles.length + draft.backend.size > 0)
      continue;
    if (hasWorkspaces && draft.place === undefined) draft.guesses.push(UNNAMED_WORKSPACE);
    else if (drafts.length > 1 && draft.guesses.length > 0) draft.guesses.push(SHARED_STATE);
  }
  return drafts;
}
