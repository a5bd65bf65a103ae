import { Option } from "commander";
import { type AddCommand, examples, FLAGS, lazily, repeatable } from "./shared.ts";

export function envOption(): Option {
  return new Option("--env <name>", "only this environment or deployment; repeatable").argParser(repeatable);
}

export function addReadingCommands(command: AddCommand): void {
  command("tour [dir]", "show the environments, what each deploys, the modules, and how to plan each")
    .addOption(envOption())
    .addOption(
      new Option("--format <format>", "print the tour, and do not browse it").choices(["text", "json", "markdown"]),
    )
    .addOption(FLAGS.accessible())
    .addHelpText("after", examples("tour", "tour infra", "tour --format markdown > TOUR.md"))
    .action(lazily(() => import("../tour.ts")));

  command("trace [address|word]", "show a value in each environment, the line that sets it, and what uses that line")
    .addOption(envOption())
    .addOption(new Option("--format <format>", "how to print the values").choices(["text", "json"]).default("text"))
    .addOption(FLAGS.accessible())
    .addHelpText(
      "after",
      examples(
        "trace instance_class",
        "trace database --env prod",
        "trace module.db.aws_db_instance.this.instance_class",
        "trace envs/prod/main.tf:10",
      ),
    )
    .action(lazily(() => import("../trace.ts")));

  command("preview", "predict what your edits will do to each environment's plan, with no credentials")
    .option("--base <revision>", "what to compare with (default: where this branch left the default branch, or HEAD)")
    .addOption(new Option("--format <format>", "print the prediction once").choices(["text", "json", "markdown"]))
    .addOption(new Option("--fail-on <what>", "exit with 1 if something is or may be destroyed").choices(["destroy"]))
    .option("--plan <file>", "hold a real plan against the prediction; - reads a pipe")
    .option("--all", "fold no long list")
    .addOption(FLAGS.accessible())
    .addHelpText(
      "after",
      examples(
        "preview",
        "preview --base main --fail-on destroy",
        "preview --format markdown > pull-request.md",
        "preview --plan plan.json",
      ),
    )
    .action(lazily(() => import("../preview.ts")));
}
