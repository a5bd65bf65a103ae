import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative } from "node:path";
import type { Readable } from "node:stream";
import { CommandError, InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files/paths.ts";
import { diagnosticFromJson, diagnosticsFromText, eventsIn, jsonIn } from "../../engine/diagnostics.ts";
import { engineEnvironment, timeLimitFromEnvironment } from "../../engine/environment.ts";
import { chooseEngine, type Engine, enginePaths, INSTALL_ADVICE } from "../../engine/find.ts";
import { type ProcessResult, runProcess } from "../../engine/process.ts";
import { withScratch } from "../../engine/scratch.ts";
import { versionPin } from "../../engine/shims.ts";
import { satisfiable } from "../../hcl/versions.ts";
import { TEST_FILE } from "../../repository/file-names.ts";
import { moduleTree } from "../../repository/module.ts";
import { Repository } from "../../repository/repository.ts";
import { firstDistrusted } from "../../repository/syntax-problems.ts";
import type { PracticeProvider } from "../../sdk/lesson/lesson.ts";
import { CheckFailure } from "./check-failure.ts";
import { practiceRoot, writeFiles } from "./practice-folder.ts";
import { refusalOf } from "./practice-guard.ts";
import { offerProvider } from "./practice-mirror.ts";

const SECONDS = 45;
/** The release that brought `terraform_data`. */
const OLDEST = "1.4";
/** A lesson needs no setting of the engine's and no credentials, so its provisioners are handed none. */
const WITHHELD = /^(TF_(?!INPUT|IN_AUTOMATION)|AWS_|ARM_|AZURE_|GOOGLE_|CLOUDSDK_)/i;

export type EngineSearch = { readonly engine: Engine } | { readonly engine?: undefined; readonly lack: string };

/** Without an engine the course goes on from recordings, unless one was asked for by name. */
export async function findCourseEngine(wanted: string | undefined, outer?: AbortSignal): Promise<EngineSearch> {
  const tooOld = ({ version, title }: Engine): string | undefined =>
    satisfiable("engine", version, `>= ${OLDEST}`)
      ? undefined
      : `${title} is too old: the course needs ${OLDEST}. ${INSTALL_ADVICE}`;
  try {
    const paths = enginePaths(wanted);
    const engine = await withScratch(tmpdir(), "tf-wizard-learn-", outer, (_, signal) =>
      chooseEngine(paths, { cwd: process.cwd(), signal, seconds: timeLimitFromEnvironment() }, tooOld),
    );
    return { engine };
  } catch (error) {
    if (wanted !== undefined || !(error instanceof CommandError)) throw error;
    return { lack: error.message };
  }
}

export interface Sandbox {
  readonly folder: string;
  /** Beside the folder, for files that the configuration has no business with. */
  readonly aside: string;
  readonly run: (
    command: readonly string[],
    env?: NodeJS.ProcessEnv,
    input?: string | Readable,
  ) => Promise<ProcessResult>;
}

export interface Practice {
  readonly engine: Engine;
  readonly files: Files;
  readonly provisioners: boolean;
  readonly provider?: PracticeProvider;
  /** Leaves local modules for the learner's own `init` to install. */
  readonly unlinked?: boolean;
  readonly signal?: AbortSignal;
}

function sandboxIn(aside: string, { engine, provider }: Practice, signal: AbortSignal): Sandbox {
  const folder = join(aside, "work");
  const kept = Object.entries(engineEnvironment()).filter(([name]) => !WITHHELD.test(name) && !/^path$/i.test(name));
  const base = {
    ...Object.fromEntries(kept),
    ...versionPin(engine.name, engine.version),
    // Provisioners call `node`, which must be there however this program was started.
    PATH: [dirname(process.execPath), process.env.PATH].filter(Boolean).join(delimiter),
    TF_CLI_CONFIG_FILE: offerProvider(aside, provider),
  };
  const seconds = timeLimitFromEnvironment() ?? SECONDS;
  const run: Sandbox["run"] = async (command, env = {}, input = "") => {
    const [name = ""] = command;
    const how = { cwd: folder, env: { ...base, ...env }, seconds, signal, input };
    const ended = await runProcess(engine.path, command.toSpliced(name === "state" ? 2 : 1, 0, "-no-color"), how);
    const advice = ended.timedOut && name === "apply" ? " Is a command sleeping, or waiting for ever?" : "";
    if (ended.trouble) throw new CommandError(`\`${engine.name} ${name}\` ${ended.trouble}.${advice}`);
    return ended;
  };
  return { folder, aside, run };
}

/** The errors of a command that failed, from whichever form it printed them in. */
export function checkFailureOf(message: string, ended: ProcessResult): CheckFailure {
  const structured = [
    ...eventsIn(ended.stdout).map((event) => event.diagnostic ?? []),
    jsonIn(ended.stdout).diagnostics ?? [],
  ].flat();
  const all = structured.length > 0 ? structured.map(diagnosticFromJson) : diagnosticsFromText(ended.all);
  return new CheckFailure(
    message,
    all.filter(({ severity }) => severity === "error"),
  );
}

/**
 * The only way in which this program plans or applies outside a mocked test: on a new copy of `files` under the
 * practice folder, once that copy is seen to hold nothing that could reach a cloud. Otherwise it throws an InputError.
 */
export function withSandbox<T>(practice: Practice, job: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  return withScratch(practiceRoot(), ".run-", practice.signal, async (aside, signal) => {
    const sandbox = sandboxIn(aside, practice, signal);
    // `get` would fetch the modules that a test names.
    const loaded = Object.entries(practice.files).filter(([path]) => !TEST_FILE.test(path));
    writeFiles(sandbox.folder, Object.fromEntries(loaded));
    const modules = new Repository().modulesAt(sandbox.folder).flatMap(moduleTree);
    if (modules.length === 0) throw new InputError("There is no .tf file. Reset the exercise.");
    const refusal = refusalOf(sandbox.folder, modules, practice.provisioners, practice.provider?.source);
    if (refusal) throw new InputError(refusal);
    const unread = await firstDistrusted(modules);
    if (unread) {
      // Not even `get` may run on a file whose contents are unknown, so this error is the parser's.
      const file = relative(sandbox.folder, unread.path).replaceAll("\\", "/");
      const code = practice.files[file]?.split(/\r?\n/)[unread.problem.line - 1];
      throw new CheckFailure("", [{ severity: "error", ...unread.problem, file, code }]);
    }
    const linked =
      !practice.unlinked && modules.some(({ children }) => children.size > 0) ? await sandbox.run(["get"]) : undefined;
    if (linked && linked.exitCode !== 0) throw checkFailureOf("The modules do not load.", linked);
    return job(sandbox);
  });
}
