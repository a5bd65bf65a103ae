// One reading of a script, with some of its holes filled. Nothing is executed: this only notes what would be.

import type { Function as ShellFunction } from "unbash";
import type { Place, SourceFile } from "../../source-file.ts";
import { isStage, isStageVariable } from "../environments.ts";
import type { EngineCall } from "./engine-call.ts";
import type { ScriptFiles } from "./files.ts";
import {
  DEFAULT,
  type Filling,
  hole,
  holesIn,
  isCertain,
  isParameter,
  loneHole,
  MAYBE,
  marked,
  UNKNOWN,
  unmarked,
} from "./holes.ts";

export interface Variable {
  readonly text: string;
  readonly place: Place;
  readonly isExported: boolean;
  /** For make: `text` is expanded where it is used. */
  readonly isLazy?: boolean;
}

/** Shell code, from a file of its own or from within another. */
export interface Script {
  readonly text: string;
  readonly placeAt: (offset: number) => Place;
}

export interface Shell {
  readonly run: ScriptRun;
  variables: Map<string, Variable>;
  folder: string;
  /** `$0`, `$1` and so on. */
  args: readonly string[];
  readonly functions: Map<string, { readonly node: ShellFunction; readonly script: Script }>;
  /** `set -a` is on. */
  exportsAll?: boolean;
  /** What `exit` or `return` has ended. */
  ended?: "script" | "function";
  /** What a step of a GitHub job leaves to the later ones. */
  readonly published?: Map<string, Variable>;
}

/** Reads the program that these words start, if it is one that may run the engine. */
export type Launcher = (shell: Shell, words: readonly string[], place: Place) => void;

const MOST_STEPS = 20_000;
const DEEPEST = 40;
const LONGEST_TEXT = 20_000;

export class ScriptRun {
  readonly calls: EngineCall[] = [];
  /** The values that the script expects in a hole: its default, a list of choices, the cases that it tells apart. */
  readonly hints = new Map<string, Set<string>>();
  /** The holes that can hold nothing but their hints. */
  readonly closed = new Set<string>();
  readonly defaults = new Map<string, string>();
  /** The files that it would read, if their holes were filled. */
  readonly wanted = new Set<string>();
  /** What `init` and `workspace select` have set so far, by verb and folder. */
  prepared = new Map<string, readonly string[]>();
  /** For each open condition that is not known, the parameters that it rests on. */
  readonly conditions: string[][] = [];
  /** The environment that a target or a job names. */
  name: string | undefined;
  /** The make target that is being made. */
  goal: string | undefined;
  /** It may change something, and is no mere plan. */
  applies = false;
  /** It stops unless it is given a parameter that it has not been given. */
  isGuarded = false;
  private kept: readonly EngineCall[] | undefined;
  private steps = 0;
  private depth = 0;

  constructor(
    readonly files: ScriptFiles,
    readonly given: Filling,
    readonly launch: Launcher,
  ) {}

  get isCutShort(): boolean {
    return this.steps > MOST_STEPS;
  }

  /** Its calls, without each `init` that a plan repeats in full. */
  get telling(): readonly EngineCall[] {
    const keyOf = ({ folder, backend, name }: EngineCall): string => JSON.stringify([folder, backend, name]);
    if (!this.kept) {
      const planned = new Set(
        this.calls.flatMap((call) => (call.verb === "init" ? [] : [keyOf(call), keyOf(call) + call.workspace])),
      );
      this.kept = this.calls.filter(
        (call) => call.verb !== "init" || !planned.has(keyOf(call) + (call.workspace ?? "")),
      );
    }
    return this.kept;
  }

  /** Does one step. A script that calls itself, or never ends, is cut short. */
  step<T>(job: () => T): T | undefined {
    if (this.depth > DEEPEST) this.steps += MOST_STEPS / 100;
    if (++this.steps > MOST_STEPS || this.depth > DEEPEST) return undefined;
    this.depth++;
    const result = job();
    this.depth--;
    return result;
  }

  /** What fills the hole of this name, or else the hole. */
  open(name: string): string {
    const made = hole(name);
    return this.given.get(loneHole(made) ?? "") ?? made;
  }

  hint(text: string, values: readonly string[]): void {
    const name = loneHole(text);
    if (name === undefined || name === "~") return;
    const plain = values.map(unmarked).filter((value) => /^[\w./-]+$/.test(value));
    this.hints.set(name, new Set([...(this.hints.get(name) ?? []), ...plain]));
  }

  /** A parameter with a default. One that chooses the environment stays a hole, as its default is one of several. */
  withDefault(name: string, text: string, mark: string = DEFAULT): string {
    const open = this.open(name);
    const own = loneHole(open);
    if (own === undefined || text === "") return open;
    const isPlace = /(region|location|account)$/i.test(name);
    if (!/^[\w-]+$/.test(text) || !(isStageVariable(name) || isStage(text) || isPlace)) return marked(text, mark);
    if (isPlace) this.defaults.set(own, text);
    else this.hint(open, [text]);
    return open;
  }

  /** A value that is not known takes the name of its variable, so that files can fill it. */
  named(name: string, text: string): string {
    return text === UNKNOWN ? this.open(`${name}~`) : bounded(text);
  }

  stop(): void {
    this.isGuarded ||= this.conditions.length === 0 || (this.conditions.at(-1)?.length ?? 0) > 0;
  }
}

export function bounded(text: string): string {
  return text.length > LONGEST_TEXT ? UNKNOWN : text;
}

export function newShell(run: ScriptRun, folder: string): Shell {
  return { run, folder, variables: new Map(), args: [], functions: new Map() };
}

export function subshell(shell: Shell): Shell {
  return { ...shell, variables: new Map(shell.variables), functions: new Map(shell.functions), ended: undefined };
}

/** For another program, which sees only the variables that are exported. */
export function childShell(shell: Shell, args: readonly string[] = []): Shell {
  const variables = new Map([...shell.variables].filter(([, { isExported }]) => isExported));
  return { ...newShell(shell.run, shell.folder), variables, args, published: shell.published };
}

export function assign(shell: Shell, name: string, text: string, place: Place, exports: boolean = false): void {
  const isExported = exports || Boolean(shell.exportsAll) || (shell.variables.get(name)?.isExported ?? false);
  shell.variables.set(name, { text: shell.run.named(name, text), place, isExported });
}

function joined(run: ScriptRun, name: string, texts: readonly (string | undefined)[]): string {
  const set = [...new Set(texts.filter((text) => text !== undefined))];
  const own = set.filter((text) => loneHole(text) === undefined);
  const open = set.flatMap((text) => loneHole(text) ?? []);
  const [only] = set;
  if (only !== undefined && set.length === 1 && !texts.includes(undefined)) return only;
  if (own.length === 1 && set.length === 1) return run.withDefault(name, own[0] || MAYBE, MAYBE);
  // As in `if [ -z "$ENV" ]; then ENV=dev; fi`.
  if (own.length === 1 && open.length === 1 && isParameter(open[0] ?? "~"))
    return run.withDefault(open[0] ?? "", own[0] ?? "", MAYBE);
  // As in `if …; then FLAGS="$FLAGS -var a=b"; fi`.
  const [short = "", long = ""] = set.toSorted((left, right) => left.length - right.length);
  if (set.length === 2 && long.startsWith(short) && (short === "" || /^[\s\uE004]/.test(long.slice(short.length))))
    return short + marked(long.slice(short.length), MAYBE);
  const result = run.open(`${name}~`);
  run.hint(result, own);
  if (set.every(isCertain)) run.closed.add(`${name}~`);
  return result;
}

/** Reads each way that a condition may go, and keeps of the variables only what holds after all of them. */
export function eitherWay(shell: Shell, condition: string, ways: readonly (() => void)[]): void {
  const { run, variables, folder, args } = shell;
  const { prepared } = run;
  run.conditions.push(holesIn(condition).filter(isParameter));
  const all = ways.map((way) => {
    Object.assign(shell, { variables: new Map(variables), folder, args, ended: undefined });
    run.prepared = new Map(prepared);
    way();
    return { ...shell, prepared: run.prepared };
  });
  run.conditions.pop();
  const going = all.filter(({ ended }) => !ended);
  const folders = new Set(going.map((end) => end.folder));
  const moved = folders.size > 1 ? `${run.files.top}/${UNKNOWN}` : ([...folders][0] ?? folder);
  Object.assign(shell, { variables, folder: moved, args, ended: going.length === 0 ? all[0]?.ended : undefined });
  const changed = going.flatMap((end) => [...end.variables].filter(([name, one]) => one !== variables.get(name)));
  for (const [name, last] of new Map(changed)) {
    const each = going.map((end) => end.variables.get(name));
    const texts = each.map((one) => (one?.isLazy ? UNKNOWN : one?.text));
    const isExported = each.some((one) => one?.isExported);
    const text = joined(run, name, texts);
    const isSure = !isExported || each.every((one) => one?.isExported);
    variables.set(name, { place: last.place, isExported, text: isSure ? text : marked(text, MAYBE) });
  }
  run.prepared = new Map();
  for (const key of new Set(going.flatMap((end) => [...end.prepared.keys()]))) {
    const each = going.map((end) => end.prepared.get(key)).filter((one) => one !== undefined);
    if (new Set(each.map(String)).size === 1) run.prepared.set(key, each[0] ?? []);
  }
}

/** Where a line of this text stands in a file, at or after an offset. */
export function placeOfText(file: SourceFile, text: string, from: number = 0): Place {
  const line = text.trim().split("\n")[0]?.trim() ?? "";
  const found = [line, line.slice(0, 24)].map((one) => file.text.indexOf(one, from)).find((at) => at >= 0);
  return file.place({ start: found ?? from, end: (found ?? from) + (found === undefined ? 0 : line.length) });
}

/** Shell code that was `written` in a file, and is `text` now that its templates are filled in. */
export function embedded(file: SourceFile, written: string, text: string, from: number = 0): Script {
  const placeAt = (offset: number): Place => {
    const line = written.split("\n")[text.slice(0, offset).split("\n").length - 1];
    return placeOfText(file, line ?? written, from);
  };
  return { text, placeAt };
}
