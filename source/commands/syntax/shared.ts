import { type Command, Option } from "commander";
import { ownCommand } from "../../base/text/own-command.ts";

/** Adds a command to the program. */
export type AddCommand = (usage: string, description: string) => Command;

/** For a flag that may be given several times. */
export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function setOption(description: string): Option {
  return new Option("--set <key=value>", description).argParser(repeatable);
}

const STATE =
  "what exists, from `terraform show -json`; - reads a pipe; repeat it for each workspace; DIR=FILE names its root module";

export const FLAGS = {
  answers: (): Option =>
    new Option("--answers <file>", "a JSON or YAML object of answers, or a record; - reads standard input"),
  set: (): Option =>
    setOption(
      "one answer; repeatable; lists are comma-separated; key=@file reads a file; key.ref=… gives a Terraform expression",
    ),
  yes: (): Option => new Option("-y, --yes", "ask nothing and take the defaults"),
  state: (): Option => new Option("--state <file>", STATE).argParser(repeatable),
  allowDestroy: (): Option =>
    new Option("--allow-destroy", "write even if the next apply would or might destroy something"),
  dryRun: (): Option => new Option("--dry-run", "print the diff and write nothing"),
  verify: (): Option => new Option("--verify", "run Terraform's own checks on the result"),
  engine: (): Option => new Option("--engine <name|path>", "terraform, tofu or a path (default: whichever is on PATH)"),
  accessible: (): Option => new Option("--accessible", "plain numbered prompts, for screen readers"),
} as const;

export function examples(...commands: readonly string[]): string {
  return `\nExamples:\n${commands.map((command) => `  ${ownCommand(command)}`).join("\n")}`;
}

/** Loads a command's code only when it runs, and makes its result the exit code. */
export function lazily<A extends unknown[]>(
  load: () => Promise<{ run: (...args: A) => Promise<number> }>,
): (this: Command) => Promise<void> {
  return async function (this: Command): Promise<void> {
    const { run } = await load();
    process.exitCode = await run(...([...this.processedArgs, this.optsWithGlobals()] as A));
  };
}
