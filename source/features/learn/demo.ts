import { CommandError } from "../../base/errors.ts";
import type { Engine } from "../../engine/find.ts";
import type { Demo, DemoSide } from "../../sdk/lesson/lesson.ts";
import { withSandbox } from "./practice-engine.ts";

export interface DemoRun {
  /** Such as "terraform" and "Terraform 1.15.5". */
  readonly program: string;
  readonly engine: string;
  readonly exitCode: number;
  readonly output: string;
  /** Why this is a recording. Absent when it has just run. */
  readonly recordedBecause?: string;
}

/** Runs one side of a demo on the real engine. */
export function runDemo(demo: Demo, side: DemoSide, engine: Engine, signal?: AbortSignal): Promise<DemoRun> {
  const files = { ...demo.support, "main.tf": side.main };
  return withSandbox({ engine, files, provisioners: demo.provisioners, signal }, async ({ run }) => {
    if (demo.applied && (await run(["apply", "-auto-approve"])).exitCode !== 0) {
      throw new CommandError(`${engine.title} could not apply the demo.`);
    }
    const { exitCode = 1, all } = await run(demo.command);
    const output = all.replaceAll("\r\n", "\n").replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, "…");
    return { program: engine.name, engine: engine.title, exitCode, output: output.replace(/^\n+|\s+$/g, "") };
  });
}

/** Whether a run showed what its side says that it does. */
export function showsWhatIsExpected(side: DemoSide, { exitCode, output }: DemoRun): boolean {
  return side.succeeds === (exitCode === 0) && output.split("\n").some((line) => side.marked.test(line));
}

/** The same on every machine and day: no times, no year, and none of the lines that come in any order or only when slow. */
export function toRecording({ program, engine, exitCode, output }: DemoRun): string {
  const steady = output
    .replace(/^.*: (Refreshing state|Still creating)\.\.\..*\n/gm, "")
    .replace(/(?<=complete after )\w+/g, "…")
    .replace(new RegExp(`\\b${new Date().getUTCFullYear()}\\b`, "g"), "…")
    .replace(/ +$/gm, "")
    .replace(/^\n+/, "");
  return `${program} (${engine}) ended with status ${exitCode}\n\n${steady}\n`;
}

export function fromRecording(recording: string, recordedBecause: string): DemoRun {
  const [, program = "", engine = "", status, output = ""] =
    /^(\w+) \((.+)\) ended with status (\d+)\n\n([\s\S]*)\n$/.exec(recording) ?? [];
  return { program, engine, exitCode: Number(status), output, recordedBecause };
}
