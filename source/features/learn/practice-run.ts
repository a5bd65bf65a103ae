import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { PassThrough } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import { CommandError, InputError } from "../../base/errors.ts";
import { decodeExactly, withUnixLineEnds } from "../../base/files/encoding.ts";
import type { Files } from "../../base/files/paths.ts";
import type { Json } from "../../base/json.ts";
import { jsonIn } from "../../engine/diagnostics.ts";
import type { Engine } from "../../engine/find.ts";
import type { ProcessResult } from "../../engine/process.ts";
import type { Exercise } from "../../sdk/lesson/lesson.ts";
import type { TypedCommand } from "../../sdk/lesson/typed-command.ts";
import { type Practice, type Sandbox, withSandbox } from "./practice-engine.ts";

export const STATE_FILE: string = "terraform.tfstate";
const LOCK_FILE = ".terraform.tfstate.lock.info";
const ASKS_FOR_YES = /Only 'yes' will be accepted[^\n]*\s+Enter a value: ?/;

/** A practice folder between two commands. It is held in memory, so a step can be tried again or undone. */
export interface Workspace {
  readonly files: Files;
  /** What `show -json` says of its state. */
  readonly state: Json;
  readonly savedPlans: readonly string[];
}

export const EMPTY_WORKSPACE: Workspace = { files: {}, state: {}, savedPlans: [] };

export interface CommandRun {
  readonly output: string;
  /** `asks` is the engine's question before it changes anything. Run the command again with the answer. */
  readonly ends: "succeeds" | "fails" | "declined" | "asks";
  readonly workspace: Workspace;
}

export type PracticeSetting = Omit<Practice, "files" | "unlinked">;

/** Without links, which is how `init` installs the made-up provider. */
function filesIn(folder: string): Files {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), decodeExactly(readFileSync(path))]),
  );
}

/** A second run of the engine holds the state's lock meanwhile, by waiting at its question. It is never told yes. */
async function whileLocked<T>({ folder, run }: Sandbox, job: () => Promise<T>): Promise<T> {
  const keyboard = new PassThrough();
  let waiting = true;
  const other = Promise.allSettled([run(["destroy"], { TF_INPUT: "1" }, keyboard)]).then(() => {
    waiting = false;
  });
  try {
    while (waiting && !(existsSync(join(folder, LOCK_FILE)) && readFileSync(join(folder, LOCK_FILE)).length > 0))
      await pause(20);
    return await job();
  } finally {
    keyboard.end();
    await other;
  }
}

/** Runs one typed command on a new copy of the workspace, under the guard. */
export async function runTyped(
  setting: PracticeSetting,
  workspace: Workspace,
  { name, words, saves }: TypedCommand,
  { answer, locked }: { readonly answer?: string; readonly locked?: boolean } = {},
): Promise<CommandRun> {
  if (setting.provider && !["init", "providers", "version", "fmt"].includes(name))
    throw new InputError(
      `The provider in this lesson is made up and cannot be started, so \`${name}\` cannot run. You can run \`init\` and \`providers\`.`,
    );
  return withSandbox({ ...setting, files: workspace.files, unlinked: true }, async (sandbox) => {
    const run = (): Promise<ProcessResult> =>
      sandbox.run(words, { TF_INPUT: "1" }, answer === undefined ? "" : `${answer}\n`);
    const { exitCode, stdout, all } = await (locked ? whileLocked(sandbox, run) : run());
    const tidy = (text: string): string =>
      withUnixLineEnds(text)
        .replace(/\n{3,}/g, "\n\n")
        .replace(/^\n+|\s+$/g, "");
    const question = ASKS_FOR_YES.exec(stdout);
    const asked = question ? stdout.slice(0, question.index + question[0].length) : "";
    if (question && answer === undefined)
      return { output: tidy(asked.replace(/Enter a value: ?$/, "")), ends: "asks", workspace };
    const files = filesIn(sandbox.folder);
    const changed = files[STATE_FILE] !== workspace.files[STATE_FILE];
    const state = changed ? jsonIn((await sandbox.run(["show", "-json"])).stdout) : workspace.state;
    return {
      output: tidy(all.replace(ASKS_FOR_YES, (prompt) => `${prompt}${answer}\n`)),
      ends: exitCode === 0 ? "succeeds" : question && answer !== "yes" ? "declined" : "fails",
      workspace: { files, state, savedPlans: [...workspace.savedPlans, ...(saves && exitCode === 0 ? [saves] : [])] },
    };
  });
}

const startingPoints = new WeakMap<Exercise, Map<string, Workspace>>();

/** The state that the learner's code meets: that of `before.tf`, if the exercise has one. */
export async function startingWorkspace(exercise: Exercise, engine: Engine, signal?: AbortSignal): Promise<Workspace> {
  const { before, given, provisioners } = exercise;
  if (before === undefined) return EMPTY_WORKSPACE;
  const known = startingPoints.get(exercise) ?? new Map<string, Workspace>();
  const workspace =
    known.get(engine.path) ??
    (await withSandbox(
      { engine, files: { ...given, "main.tf": before }, provisioners, signal },
      async ({ folder, run }) => {
        if ((await run(["apply", "-auto-approve"])).exitCode !== 0)
          throw new CommandError(`${engine.title} could not apply this lesson's before.tf.`);
        const files = { [STATE_FILE]: readFileSync(join(folder, STATE_FILE), "utf8") };
        return { files, state: jsonIn((await run(["show", "-json"])).stdout), savedPlans: [] };
      },
    ));
  startingPoints.set(exercise, known.set(engine.path, workspace));
  return workspace;
}
