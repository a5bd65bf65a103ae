import { Option } from "commander";
import { type AddCommand, examples, FLAGS, lazily } from "./shared.ts";

export function addTeamCommands(command: AddCommand): void {
  command("init [dir]", "write a commented tf-wizard.yaml, for your team's own settings")
    .option("--schema", "only print the JSON Schema of that file")
    .addOption(new Option("--ci", "only set up `check` to run in your CI").conflicts("schema"))
    .addHelpText("after", examples("init", "init --schema"))
    .action(lazily(() => import("../init.ts")));

  command(
    "pack <action> <dir>",
    "start a pack of your team's own wizards, lessons and rules (init), or prove one (check)",
  )
    .addOption(FLAGS.engine())
    .addHelpText("after", "\nExit codes of check: 0 proven, 1 failed, 2 could not be read or run.")
    .addHelpText("after", examples("pack init packs/ours", "pack check packs/ours"))
    .action(lazily(() => import("../pack.ts")));
}
