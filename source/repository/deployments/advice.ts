// Advice is written with plain `terraform` commands. Here they become those of a deployment and its team.

import { dirname, resolve } from "node:path";
import { isFolder, realPath, relativeWithSlashes } from "../../base/files/paths.ts";
import { CODE_SPAN, codeInSpan, codeSpan, shellWord } from "../../base/text/words.ts";
import { Repository } from "../repository.ts";
import { unitAt } from "../terragrunt/unit.ts";
import { commandsOf, engineCommand } from "./commands.ts";
import type { Deployment } from "./deployment.ts";
import { layoutOf } from "./layout.ts";
import type { TeamCommands } from "./settings.ts";

/** The engine at the start of a command, of a pipe or of a `$(…)`. The second group is its verb. */
const ENGINE_CALL = /(?<=^|[(|] ?)(terraform|tofu) ((?:-chdir=\S+ )?[a-z][a-z-]*)/g;
const APPLY = /^(?:terraform|tofu|terragrunt) (?:-chdir=(\S+) )?(apply|destroy)\b ?(.*)$/s;
/** Terragrunt takes the others only after `run --`. */
const TERRAGRUNT_VERBS = /^(apply|destroy|force-unlock|import|init|output|plan|refresh|show|state|test|validate)$/;

export interface Apply {
  readonly verb: string;
  /** What follows the verb. */
  readonly flags: string;
  /** The folder that `-chdir` names. */
  readonly folder: string | undefined;
}

/** Undefined for a command that neither applies nor destroys. */
export function applyIn(command: string): Apply | undefined {
  const [, folder, verb, flags = ""] = APPLY.exec(command) ?? [];
  return verb === undefined ? undefined : { verb, flags, folder };
}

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

const APPLY_IN_TEXT = /(\b[Rr]un )?`((?:terraform|tofu|terragrunt) (?:-chdir=\S+ )?(?:apply|destroy)\b[^`]*)`/g;

/** Where the team has `apply: false`, an apply or a destroy is named in words. `path` is a file or a folder. */
export function withoutApplies(text: string, path: string, repository?: Repository): string {
  return text.replace(APPLY_IN_TEXT, (whole: string, run: string | undefined, command: string) => {
    const at = realPath(resolve(path));
    const { commands } = layoutOf(repository ?? new Repository(), isFolder(at) ? at : dirname(at)).settings;
    const apply = applyIn(command);
    if (!apply || commands.apply !== false) return whole;
    const lead = run ? `${run.startsWith("R") ? "Ask" : "ask"} your team for ` : "";
    return `${lead}${apply.verb === "apply" ? "an apply" : "a destroy"}${apply.flags && ` with \`${apply.flags}\``}`;
  });
}

export interface Advice {
  /** Those that the commands could be for. */
  readonly deployments: () => readonly Deployment[];
  readonly command: (command: string) => string;
  /** A text with commands between backticks. */
  readonly told: (text: string) => string;
}

/**
 * For commands that are run in a folder. Where it has several deployments, nothing says which is meant, so a command
 * gets only their engine. Nothing is read until a command is met.
 */
export function adviceIn(folder: string, repository: Repository): Advice {
  const deployments = (): readonly Deployment[] => {
    const isCode = repository.modulesAt(folder).length > 0 || unitAt(folder, repository);
    return isCode ? layoutOf(repository, folder).at(folder) : [];
  };
  const command = (text: string): string => {
    if (!/\b(terraform|tofu) /.test(text)) return text;
    const [first, second] = deployments();
    if (!first) return withEngine(text, layoutOf(repository, folder).engineOf(folder));
    const bare = { varFiles: [], backendFiles: [], backendSettings: [], flags: new Map(), env: new Map() };
    return forDeployment(text, second ? { ...first, ...bare, workspace: undefined } : first);
  };
  /** The team's command is run where its settings lie. */
  const teamsOwn = (code: string): string | undefined => {
    const verb = /^(?:terraform|tofu) (init|plan|apply)$/.exec(code)?.[1] as keyof TeamCommands | undefined;
    const [only, second] = verb ? deployments() : [];
    const layout = only && layoutOf(repository, folder);
    const own = verb && !second && layout?.settings.commands[verb] && only && commandsOf(only, layout)[verb];
    const back = relativeWithSlashes(folder, layout?.settings.folder ?? folder);
    return own ? (back ? `(cd ${shellWord(back)} && ${own})` : own) : undefined;
  };
  const told = (text: string): string =>
    withCode(withoutApplies(text, folder, repository), (code) => teamsOwn(code) ?? command(code));
  return { deployments, command, told };
}
