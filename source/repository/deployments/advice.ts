// Advice is written with plain `terraform` commands. Here they become those of a deployment and its team.

import { InputError } from "../../base/errors.ts";
import { relativeWithSlashes } from "../../base/files/paths.ts";
import { CODE_SPAN, codeInSpan, codeSpan, count, listed, shellWord } from "../../base/text/words.ts";
import type { EngineName } from "../file-names.ts";
import type { Repository } from "../repository.ts";
import { unitAt } from "../terragrunt/unit.ts";
import { withoutApplies } from "./applies.ts";
import { commandsOf, engineCommand } from "./commands.ts";
import type { Deployment } from "./deployment.ts";
import { type Layout, layoutOf } from "./layout.ts";
import type { TeamCommands } from "./settings.ts";

/** The engine at the start of a command, of a pipe or of a `$(…)`. The second group is its verb. */
const ENGINE_CALL = /(?<=^|[(|] ?)(terraform|tofu) ((?:-chdir=\S+ )?[a-z][a-z-]*)/g;
/** Terragrunt takes the others only after `run --`. */
const TERRAGRUNT_VERBS = /^(apply|destroy|force-unlock|import|init|output|plan|refresh|show|state|test|validate)$/;

export function withEngine(command: string, engine: string | undefined): string {
  return command.replace(ENGINE_CALL, (_, own: string, verb: string) => `${engine ?? own} ${verb}`);
}

/** With the deployment's engine, workspace and flags. */
export function forDeployment(command: string, deployment: Deployment): string {
  return command.replace(ENGINE_CALL, (_, engine: string, verb: string, at: number) => {
    const rest = command.slice(command.indexOf(verb, at) + verb.length);
    // A saved plan has its values, and `workspace` refuses to change one that the environment selects.
    const values = verb === "apply" && /^ [^-]/.test(rest) ? { varFiles: [], flags: new Map() } : {};
    const workspace = verb === "workspace" ? undefined : deployment.workspace;
    const said = deployment.unit && !TERRAGRUNT_VERBS.test(verb) ? `run -- ${verb}` : verb;
    const own = engineCommand({ ...deployment, ...values, workspace }, said, engine);
    return /^ -(migrate-state|reconfigure)/.test(rest) ? own.replace(" -reconfigure", "") : own;
  });
}

/** `change` gets the code between each pair of backticks. */
function withCode(text: string, change: (code: string) => string): string {
  return text.replace(new RegExp(CODE_SPAN.source, "g"), (span: string, fence: string, inner: string) => {
    const code = codeInSpan(fence, inner);
    return change(code) === code ? span : codeSpan(change(code));
  });
}

export interface Advice {
  readonly command: (command: string) => string;
  /** A text with commands between backticks. */
  readonly told: (text: string) => string;
  /** To go with texts whose commands lack the flags of a deployment, as it is not known which one is meant. */
  readonly flagNotes: (texts: readonly string[]) => string[];
  /** Runs `job`, and tells its refusals in the same way. */
  readonly inRefusals: <T>(job: () => Promise<T>) => Promise<T>;
}

export interface AdviceOptions {
  /** The one that was seen to run. */
  readonly engine?: EngineName;
  /** The text may leave this computer, so no value that a script passes goes into it. */
  readonly isPosted?: boolean;
}

const MOST_SHOWN = 3;
const NO_FLAGS = {
  varFiles: [],
  backendFiles: [],
  backendSettings: [],
  flags: new Map(),
  env: new Map(),
  workspace: undefined,
  stateFile: undefined,
};

/** For commands that are run in a folder. Nothing is read until a command is met. */
export function adviceIn(folder: string, repository: Repository, { engine, isPosted }: AdviceOptions = {}): Advice {
  const layout = (): Layout => layoutOf(repository, folder);
  const deployments = (): readonly Deployment[] => {
    const isCode = repository.modulesAt(folder).length > 0 || unitAt(folder, repository);
    return (isCode ? layout().at(folder) : []).map((one) => ({ ...one, engine: engine ?? one.engine }));
  };
  const mayShow = ({ flags, env, backendSettings }: Deployment): boolean =>
    !isPosted || flags.size + env.size + backendSettings.length === 0;
  // The only value file in sight may be another environment's, so a guess does not count.
  const meant = (): Deployment | undefined => {
    const [only, other] = deployments();
    return only && !other && only.guesses.length === 0 && mayShow(only) ? only : undefined;
  };
  /** The team's command is run where its settings lie. */
  const usual = (deployment: Deployment, verb: keyof TeamCommands): string | undefined => {
    const { commands, folder: home = folder } = layout().settings;
    const [own, back] = [commandsOf(deployment, layout())[verb], relativeWithSlashes(folder, home)];
    return commands[verb] && back ? `(cd ${shellWord(back)} && ${own})` : own;
  };
  const command = (text: string): string => {
    if (text.search(ENGINE_CALL) < 0) return text;
    const [[first], deployment] = [deployments(), meant()];
    if (!first) return withEngine(text, engine ?? layout().engineOf(folder));
    if (!deployment) return forDeployment(text, { ...first, ...NO_FLAGS });
    const verb = (["init", "plan", "apply"] as const).find((one) => text.replace(/^\w+ /, "") === one);
    return (verb && usual(deployment, verb)) ?? forDeployment(text, deployment);
  };
  const told = (text: string): string => withCode(withoutApplies(text, folder), command);
  const flagNotes = (texts: readonly string[]): string[] => {
    const needsFlags = texts.some((text) => /`(terraform|tofu|terragrunt) (plan|apply|import)\b/.test(text));
    const all = needsFlags && !meant() ? deployments() : [];
    const plans = [...new Set(all.filter(mayShow).flatMap((one) => usual(one, "plan") ?? []))];
    if (plans.length < 2) return [];
    const some = listed(plans.map(codeSpan), "or", MOST_SHOWN);
    return [
      `This folder has ${count(all.length, "deployment")}. Use the flags of the one that you ran, as in ${some}.`,
    ];
  };
  const inRefusals = async <T>(job: () => Promise<T>): Promise<T> => {
    try {
      return await job();
    } catch (error) {
      throw error instanceof InputError ? new InputError(...error.problems.map(told)) : error;
    }
  };
  return { command, told, flagNotes, inRefusals };
}
