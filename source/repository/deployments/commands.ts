// The commands that plan and apply one deployment.

import { relativeWithSlashes } from "../../base/files/paths.ts";
import { shellWord } from "../../base/text/words.ts";
import { backendOf } from "../module.ts";
import type { Deployment } from "./deployment.ts";
import type { Layout } from "./layout.ts";

export interface DeploymentCommands {
  readonly init: string;
  readonly plan: string;
  /** Undefined where the team applies only through CI. */
  readonly apply: string | undefined;
  /** Where `plan` is run: the deployment's folder, or that of the settings for the team's own command. */
  readonly folder: string;
}

/** The engine's own command with the deployment's flags, to be run in its folder. `engine` is for one that names none. */
export function engineCommand(deployment: Deployment, verb: string, engine: string = "terraform"): string {
  const { folder, unit, module, workspace, backendFiles, backendSettings, varFiles, flags, env } = deployment;
  const near = (path: string): string => relativeWithSlashes(folder, path);
  const given = (values: Deployment["env"]): [string, string][] =>
    [...values].flatMap(([name, { text }]) => (text === undefined ? [] : [[name, text]]));
  const isInit = verb.startsWith("init");
  const hasFixedWorkspace = module !== undefined && /^(cloud|remote)$/.test(backendOf(module) ?? "");
  const selected: [string, string][] = workspace && !isInit && !hasFixedWorkspace ? [["TF_WORKSPACE", workspace]] : [];
  const backend = [...backendFiles.map(near), ...backendSettings].map((one) => `-backend-config=${one}`);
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
    ...(isInit && backend.length > 0 ? ["-reconfigure", ...backend] : takesValues ? values : []).map(shellWord),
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
  };
}
