// What one `terraform`, `tofu` or `terragrunt` command says about a deployment.

import { posix } from "node:path";
import { commandWords } from "../../../base/text/command-words.ts";
import type { Place } from "../../source-file.ts";
import { pathFrom } from "./files.ts";
import { hasHole, isCertain, loneHole, MAYBE, UNKNOWN, unmarked } from "./holes.ts";
import type { Shell, Variable } from "./run.ts";

export interface Flag extends Variable {
  /** How many value files come before it. The later ones beat it. */
  readonly filesBefore: number;
}

/** Its texts may have holes. */
export interface EngineCall {
  readonly place: Place;
  /** Undefined when a variable names it. */
  readonly program: string | undefined;
  /** `init` also stands for `workspace select`, and `apply` for `destroy` and for a verb that is not known. */
  readonly verb: "init" | "plan" | "apply";
  readonly folder: string;
  /** Terragrunt runs every unit under the folder. */
  readonly isRecursive: boolean;
  /** The folders that such a run leaves out. */
  readonly excluded: readonly RegExp[];
  /** As they are written. */
  readonly varFiles: readonly string[];
  /** What follows each `-backend-config`, here or in the `init` before it. */
  readonly backend: readonly string[];
  readonly workspace: string | undefined;
  /** What follows `-state`. */
  readonly stateFile?: string;
  readonly flags: ReadonlyMap<string, Flag>;
  readonly env: ReadonlyMap<string, Variable>;
  /** Options that make it no ordinary plan, such as `-target`. */
  readonly unusual: readonly string[];
  readonly isConditional: boolean;
  readonly name: string | undefined;
  /** The make target that runs it. */
  readonly goal?: string;
}

const PROGRAM = /^(terraform|tofu|terragrunt)([-_\d.]*|\.exe)$/;
const PROGRAM_VARIABLE = /^(tf|terraform|tofu|engine|iac)(_?(bin|binary|cmd|command|cli|exe|path))?~?$/i;
const TAKES_VALUE =
  /^(var|var-file|backend-config|chdir|out|target|replace|state|parallelism|lock-timeout|filter|feature|(terragrunt-|queue-)?([\w-]+-dir|config|log-(level|format)|source(-map)?|tfpath|tf-path|iam-(assume-)?role|(filters|excludes)-file))$/;
const UNUSUAL = /^(target|replace|destroy|refresh-only|exclude)$/;

export function isEngine(word: string): boolean {
  return PROGRAM.test(posix.basename(unmarked(word))) || PROGRAM_VARIABLE.test(loneHole(word) ?? "");
}

function parseArguments(words: readonly string[]): { options: [string, string][]; plain: string[] } {
  const parsed = { options: [] as [string, string][], plain: [] as string[] };
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const [, name, value] = /^--?([\w-]*)[\uE002\uE003]*(?:=(.*))?$/s.exec(word) ?? [];
    const given = value ?? (name !== undefined && TAKES_VALUE.test(name) ? words[++at] : "");
    if (name === undefined) parsed.plain.push(word);
    else parsed.options.push([name, (given ?? "").replace(/^(["'])(.*)\1/s, "$2")]);
  }
  return parsed;
}

type Queue = [chosen: Pick<EngineCall, "folder" | "isRecursive">[], excluded: RegExp[]];

/** What Terragrunt's options choose and leave out. A path names one unit, and a filter that is no path may choose any. */
function queueOf(options: readonly [string, string][], folder: string): Queue {
  const all = (wanted: RegExp): string[] => options.flatMap(([name, value]) => (wanted.test(name) ? value : []));
  const isPath = (filter: string): boolean => /^\.{0,2}\/[^|{[]*$/.test(filter) && !filter.includes("...");
  const filters = all(/^filter$/).filter((one) => !one.startsWith("!"));
  const negated = all(/^filter$/).flatMap((one) => (one.startsWith("!") ? one.slice(1) : []));
  const chosen = (filters.every(isPath) ? [...all(/-include-dir$/), ...filters] : []).map((glob) => {
    const above = glob.replace(/\/\*\*(\/\*)?$/, "");
    return { folder: pathFrom(folder, above.replace(/\*+/g, UNKNOWN)), isRecursive: above !== glob };
  });
  const excluded = [...all(/-exclude-dir$/), ...negated.filter(isPath)].filter(isCertain).map((glob) => {
    const piece = (text: string): string => ({ "**": ".*", "*": "[^/]*" })[text] ?? `\\${text}`;
    return new RegExp(`^${pathFrom(folder, glob).replace(/\*\*|[^\w/]/g, piece)}$`);
  });
  return [chosen.length > 0 ? chosen : [{ folder, isRecursive: true }], excluded];
}

export function noteEngineCall(shell: Shell, [command = "", ...words]: readonly string[], place: Place): void {
  const { run } = shell;
  const program = command.includes(MAYBE) ? undefined : PROGRAM.exec(posix.basename(unmarked(command)))?.[1];
  const env = new Map([...shell.variables].filter(([, { isExported }]) => isExported));
  const { plain, options: own } = parseArguments(words.filter((word) => unmarked(word) !== ""));
  const isRecursive = plain[0] === "run-all" || own.some(([name]) => name === "all");
  const [written = "", ...operands] = plain.slice(/^run(-all)?$/.test(plain[0] ?? "") ? 1 : 0);
  const verb = unmarked(written);
  const extra = ["TF_CLI_ARGS", `TF_CLI_ARGS_${verb}`].flatMap((name) => commandWords(env.get(name)?.text ?? ""));
  const options = [...parseArguments(extra).options, ...own];
  const all = (wanted: RegExp): string[] => options.flatMap(([name, value]) => (wanted.test(name) ? value : []));
  const folder = all(/^(chdir|(terragrunt-)?working-dir)$/).reduce(pathFrom, shell.folder);

  run.hint(verb, ["plan"]);
  run.applies ||= /^(apply|destroy|import|taint|state)$/.test(verb) || hasHole(verb);
  const selected = verb === "workspace" && /^(select|new)$/.test(operands[0] ?? "") ? operands[1] : undefined;
  const isInit = verb === "init" && !all(/^backend$/).includes("false");
  if (selected) run.prepared.set(`workspace ${folder}`, [selected]);
  if (isInit) run.prepared.set(`init ${folder}`, all(/^backend-config$/));
  // A saved plan is applied as it was made.
  const isSaved = verb === "apply" && operands.some((one) => loneHole(one) === undefined);
  const plans = (/^(plan|apply|destroy)$/.test(verb) && !isSaved) || hasHole(verb);
  if (!plans && !isInit && !selected) return;

  const varFiles: string[] = [];
  const flags = new Map<string, Flag>();
  for (const [option, value] of plans ? options : []) {
    if (option === "var-file") varFiles.push(value);
    const [, name, text = ""] = (option === "var" && /^([\w-]+)=(.*)$/s.exec(value)) || [];
    if (name) flags.set(name, { text, place, isExported: false, filesBefore: varFiles.length });
  }
  const workspace = env.get("TF_WORKSPACE")?.text || run.prepared.get(`workspace ${folder}`)?.[0];
  const [chosen, excluded]: Queue = isRecursive ? queueOf(options, folder) : [[{ folder, isRecursive }], []];
  const call: Omit<EngineCall, "folder" | "isRecursive"> = {
    ...{ place, program, excluded, varFiles, flags, workspace },
    verb: !plans ? "init" : verb === "plan" ? "plan" : "apply",
    backend: run.prepared.get(`init ${folder}`) ?? [],
    stateFile: all(/^state$/).at(-1),
    env: plans ? env : new Map(),
    unusual: options.flatMap(([name, value]) => (UNUSUAL.test(name) && isCertain(value) ? name : [])),
    isConditional: run.conditions.length > 0,
    name: run.name,
    goal: run.goal,
  };
  run.calls.push(...chosen.map((one) => ({ ...call, ...one })));
}
