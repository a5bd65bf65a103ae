import type { Readable } from "node:stream";
import { execa, execaSync } from "execa";
import { Interrupted } from "../base/errors.ts";

export interface Invocation {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly seconds: number;
  readonly signal: AbortSignal;
  readonly input?: string | Readable;
}

export interface ProcessResult {
  /** Undefined when it could not start or was ended by a signal. */
  readonly exitCode: number | undefined;
  readonly stdout: string;
  /** Both outputs, in the order in which they came. */
  readonly all: string;
  /** Why it gave no answer, to follow the command's name in a sentence. */
  readonly trouble?: string;
  readonly timedOut: boolean;
}

const WINDOWS = process.platform === "win32";
/** Time to stop by itself, before it is killed. */
const GRACE_MS = 1_500;

/** Reaches providers and provisioners too, which would outlive the engine and hold its pipes open. */
function signalTree(pid: number | undefined, signal: "SIGINT" | "SIGKILL"): void {
  if (pid === undefined) return;
  try {
    if (WINDOWS) execaSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    else process.kill(-pid, signal);
  } catch {
    // All of them have ended already.
  }
}

export function throwIfInterrupted(signal: AbortSignal): void {
  if (signal.aborted) throw new Interrupted("Interrupted.");
}

/** Runs a program to its end, its time limit or an interruption, and leaves none of its children behind. */
export async function runProcess(program: string, args: readonly string[], how: Invocation): Promise<ProcessResult> {
  throwIfInterrupted(how.signal);
  const child = execa(program, args, {
    cwd: how.cwd,
    env: how.env,
    extendEnv: false,
    input: how.input ?? "",
    all: true,
    reject: false,
    stripFinalNewline: false,
    detached: !WINDOWS,
  });
  let timedOut = false;
  let grace: NodeJS.Timeout | undefined;
  const kill = (): void => signalTree(child.pid, "SIGKILL");
  const stop = (): void => {
    signalTree(child.pid, "SIGINT");
    grace ??= setTimeout(() => {
      kill();
      // A child that left the group could still hold these open.
      child.stdout?.destroy();
      child.stderr?.destroy();
    }, GRACE_MS);
  };
  const limit = setTimeout(() => {
    timedOut = true;
    stop();
  }, how.seconds * 1000);
  how.signal.addEventListener("abort", stop);
  process.prependListener("exit", kill);
  const result = await child;
  clearTimeout(limit);
  clearTimeout(grace);
  how.signal.removeEventListener("abort", stop);
  process.off("exit", kill);
  if (!WINDOWS) kill();
  throwIfInterrupted(how.signal);

  const ended = { exitCode: result.exitCode, stdout: result.stdout ?? "", all: result.all ?? "", timedOut };
  if (timedOut) return { ...ended, exitCode: undefined, trouble: `timed out after ${how.seconds} s and was stopped` };
  if (result.exitCode !== undefined) return ended;
  const trouble = result.signal ? `was ended by ${result.signal}` : `could not be started (${result.code})`;
  return { ...ended, trouble };
}
