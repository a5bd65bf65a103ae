// The commands that plan and apply one deployment.

import { relativeWithSlashes } from "../../base/files/paths.ts";
import { groupedBy } from "../../base/grouped-by.ts";
import { listed, listedAsCode, shellWord } from "../../base/text/words.ts";
import { backendOf } from "../module.ts";
import type { Deployment } from "./deployment.ts";
import type { Layout } from "./layout.ts";
import { fixedWorkspaceOf } from "./workspaces.ts";

export interface DeploymentCommands {
  readonly init: string;
  readonly plan: string;
  /** Undefined where the team applies only through CI. */
  readonly apply: string | undefined;
  /** Where `plan` is run: the deployment's folder, or that of the settings for the team's own command. */
  readonly folder: string;
  /** What these commands lack, and a person must add, in whole sentences. */
  readonly needs: readonly string[];
}

interface Lacks {
  readonly placeholders: readonly string[];
  readonly files: readonly string[];
  /** The line that names a value file which was not found. */
  readonly unseen: readonly string[];
  /** Each script, with the names that it sets to what is not known. */
  readonly values: readonly (readonly [file: string, names: string[]])[];
}

function lacksOf({ folder, flags, env, backendSettings, missingFiles, unseenValues }: Deployment): Lacks {
  const unknown = [...flags, ...env].filter(([, { text }]) => text === undefined);
  const byFile = [...groupedBy(unknown, ([, { place }]) => place.file.name)];
  return {
    placeholders: [...new Set(backendSettings.flatMap((one) => one.match(/<[\w-]+>/g) ?? []))],
    files: missingFiles.map((path) => relativeWithSlashes(folder, path)),
    unseen: unseenValues && missingFiles.length === 0 ? [unseenValues.file.where(unseenValues)] : [],
    values: byFile.map(([file, all]) => [file, all.map(([name]) => name.replace(/^TF_VAR_/, ""))]),
  };
}

export function needsOf(deployment: Deployment): string[] {
  const { placeholders, files, unseen, values } = lacksOf(deployment);
  return [
    ...(placeholders.length > 0 ? [`Put your team's value in place of ${listedAsCode(placeholders)}.`] : []),
    ...files.map((path) => `${path} is not in the repository. Ask your team for it.`),
    ...unseen.map((line) => `${line} also names a value file, which was not found.`),
    ...values.map(([file, names]) => `${file} also sets ${listedAsCode(names)}. A plan that you run by hand does not.`),
  ];
}

/** The same in a few words, for a comment. */
export function lackInWords(deployment: Deployment): string {
  const { placeholders, files, unseen, values } = lacksOf(deployment);
  return [
    ...(placeholders.length > 0 ? [`a value for ${listed(placeholders.map((one) => one.slice(1, -1)))}`] : []),
    ...files.map((path) => `the file ${path}`),
    ...unseen.map((line) => `the value file of ${line}`),
    ...values.map(([file, names]) => `${listed(names, "and", 3)} from ${file}`),
  ].join(", and ");
}

/** The engine's own command with the deployment's flags, to be run in its folder. `engine` is for one that names none. */
export function engineCommand(deployment: Deployment, verb: string, engine: string = "terraform"): string {
  const { folder, unit, module, workspace, backendFiles, backendSettings, varFiles, flags, env } = deployment;
  const near = (path: string): string => relativeWithSlashes(folder, path);
  const given = (values: Deployment["env"]): [string, string][] =>
    [...values].flatMap(([name, { text }]) => (text === undefined ? [] : [[name, text]]));
  const isInit = verb.startsWith("init");
  // Most backends refuse `init` in a workspace that does not exist yet. HCP Terraform asks for one there.
  const isHosted = module !== undefined && /^(cloud|remote)$/.test(backendOf(module) ?? "");
  const selects = isHosted ? !fixedWorkspaceOf(module) : !isInit;
  const selected: [string, string][] = workspace && selects ? [["TF_WORKSPACE", workspace]] : [];
  const backend = [...backendFiles.map(near), ...backendSettings].map((one) => `-backend-config=${one}`);
  // A placeholder stays outside the quotes, so that the shell refuses the command until it is filled in.
  const withPlaceholders = (word: string): string =>
    word.replace(/(<[\w-]+>)|[^<]+|</g, (piece, placeholder?: string) => placeholder ?? shellWord(piece));
  const values = [
    ...varFiles.map((path) => `-var-file=${near(path)}`),
    ...given(flags).map(([name, text]) => `-var=${name}=${text}`),
  ];
  const takesValues = /^(plan|apply|destroy|console|import)/.test(verb);
  return [
    ...[...selected, ...(isInit && !unit ? [] : given(env))].map(([name, text]) => `${name}=${shellWord(text)}`),
    unit ? "terragrunt" : (deployment.engine ?? engine),
    verb,
    // Without it, `init` offers to copy the state of the environment that was used before.
    ...(isInit && backend.length > 0 ? ["-reconfigure", ...backend.map(withPlaceholders)] : []),
    ...(takesValues && deployment.stateFile ? [withPlaceholders(`-state=${deployment.stateFile}`)] : []),
    ...(takesValues ? values.map(shellWord) : []),
  ].join(" ");
}

/** The team's own where the settings give them, and else the engine's. */
export function commandsOf(deployment: Deployment, layout: Layout, engine?: string): DeploymentCommands {
  const { commands, folder = layout.top } = layout.settings;
  const words: Readonly<Record<string, string>> = {
    environment: deployment.environment,
    root: relativeWithSlashes(folder, deployment.folder) || ".",
    workspace: deployment.workspace ?? "default",
  };
  const command = (verb: string, own: string | undefined): string =>
    own?.replace(/<(environment|root|workspace)>/g, (_, name: string) => shellWord(words[name] ?? "")) ??
    engineCommand(deployment, verb, engine);
  return {
    init: command("init", commands.init),
    plan: command("plan", commands.plan),
    apply: commands.apply === false ? undefined : command("apply", commands.apply),
    folder: commands.plan ? folder : deployment.folder,
    needs: commands.plan ? [] : needsOf(deployment),
  };
}
