// The projects of atlantis.yaml, each with its workflow.

import type { SourceFile } from "../../source-file.ts";
import { pathFrom } from "./files.ts";
import { UNKNOWN } from "./holes.ts";
import { assign, newShell, placeOfText, type ScriptRun } from "./run.ts";
import { readShell } from "./shell.ts";
import { exportAll, type Fields, fieldsIn, itemsIn, readCommands, textIn, textsIn } from "./yaml-data.ts";

export function readAtlantisProject(run: ScriptRun, file: SourceFile, project: Fields): void {
  const { dir = ".", workspace = "default", workflow, name, terraform_distribution: engine } = project;
  const shell = newShell(run, pathFrom(run.files.top, String(dir)));
  const place = placeOfText(file, `dir: ${dir}`);
  const known = { WORKSPACE: workspace, DIR: shell.folder, PROJECT_NAME: name ?? "", REPO_REL_DIR: dir };
  for (const [key, text] of Object.entries(known)) assign(shell, key, String(text), place, true);
  if (workspace !== "default") assign(shell, "TF_WORKSPACE", String(workspace), place, true);
  const own = fieldsIn(fieldsIn(fieldsIn(run.files.data(file)).workflows)[String(workflow)]);
  // Unless it is named, the server chooses the engine.
  const program = engine === "opentofu" ? "tofu" : engine === "terraform" ? "terraform" : "$TF";
  for (const step of itemsIn(fieldsIn(own.plan).steps ?? ["init", "plan"])) {
    const [[kind = textIn(step), settings] = []] = Object.entries(fieldsIn(step));
    const { extra_args: args, command = settings } = fieldsIn(settings);
    if (kind === "env") exportAll(shell, file, [settings], (text) => (text.includes("$") ? UNKNOWN : text));
    if (kind === "run")
      readCommands({ ...shell }, file, command, (text) => text.replace(/\$\{?ATLANTIS_TERRAFORM_VERSION\}?/g, ""));
    if (kind === "init" || kind === "plan") {
      const [first] = textsIn(args);
      readShell(shell, {
        text: [program, kind, ...textsIn(args)].join(" "),
        placeAt: () => (first ? placeOfText(file, first) : place),
      });
    }
  }
}
