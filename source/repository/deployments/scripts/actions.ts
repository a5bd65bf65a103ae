// Steps of a CI system that run the engine from their inputs, with no shell command to read.

import { commandWords } from "../../../base/text/command-words.ts";
import type { Place } from "../../source-file.ts";
import { isStageVariable } from "../environments.ts";
import { noteEngineCall } from "./engine-call.ts";
import { pathFrom } from "./files.ts";
import { hole } from "./holes.ts";
import { assign, embedded, placeOfText, type Shell, subshell } from "./run.ts";
import { readShell } from "./shell.ts";

/** Among a call's `unusual` options: the command itself is not in this repository. */
export const ELSEWHERE = "elsewhere";

/** A step whose code is elsewhere, and which is given a root module's folder with variables or an environment's name. */
export function readHandOver(outer: Shell, inputs: readonly [string, string][], place: Place): void {
  const { run } = outer;
  const folders = inputs.flatMap(([key, text]) =>
    /dir|path|root|folder/i.test(key) ? pathFrom(run.files.top, text) : [],
  );
  const folder = folders.find((one) => run.files.hasCode(one));
  const variables = inputs.filter(([key]) => key.startsWith("TF_VAR_"));
  const [, name] =
    inputs.find(
      ([key, text]) =>
        (isStageVariable(key) || /^stack(_name)?$/i.test(key)) && !key.startsWith("TF_VAR_") && /^[\w-]+$/.test(text),
    ) ?? [];
  if (!folder || (variables.length === 0 && !name)) return;
  const shell = { ...subshell(outer), folder };
  for (const [key, text] of variables) assign(shell, key, text, placeOfText(place.file, `${key}:`, place.start), true);
  const files = inputs.flatMap(([key, text]) => (/var_?-?file/i.test(key) ? `-var-file=${text}` : []));
  noteEngineCall(shell, [hole("TF"), "plan", ...files], place);
  const call = run.calls.pop();
  if (call) run.calls.push({ ...call, name, unusual: [ELSEWHERE] });
}

const FOLDER_INPUT = /^(path|(working[-_]?)?dir(ectory)?|tg_dir|tf_actions_working_dir)$/i;
const STARTS_ENGINE = /(^|[;&|])\s*(terraform|terragrunt|tofu) /m;

/** `action` is such as `dflook/terraform-plan@v1` or `TerraformTaskV4@4`. */
export function readEngineAction(
  outer: Shell,
  action: string,
  inputs: readonly [string, string][],
  place: Place,
): void {
  const input = (name: RegExp): string[] => inputs.flatMap(([key, text]) => (name.test(key) && text ? text : []));
  const listed = (name: RegExp): string[] => input(name).flatMap((text) => text.match(/[^\s,]+/g) ?? []);
  const shell = subshell(outer);
  shell.folder = input(FOLDER_INPUT).reduce(pathFrom, shell.folder);
  if (!/terra(form|grunt)|tofu|\btf-/i.test(action)) {
    // Such a step runs its command again after a failure, or with a cloud's tools.
    for (const text of input(/^(command|run|inlineScript)$/))
      if (STARTS_ENGINE.test(text)) readShell(shell, embedded(place.file, text, text, place.start));
    return;
  }
  const [command = /(?:terraform|terragrunt|tofu)[-/](plan|apply|init)\b/.exec(action)?.[1]] = input(
    /^(command|tg_command|tf_actions_subcommand)$/,
  );
  if (!command) return;
  const isTerragrunt = /terragrunt/i.test(action) || input(/^terragrunt$/).includes("true");
  const program = isTerragrunt ? "terragrunt" : /tofu/i.test(action + input(/^tool$/).join()) ? "tofu" : "terraform";
  const [verb = "", ...rest] = commandWords(command);
  const near = (path: string): string => (action.startsWith("dflook/") ? pathFrom(outer.run.files.top, path) : path);
  const options = [...rest, ...input(/^(commandOptions|args)$/).flatMap(commandWords)];
  const backend = [
    ...listed(/^backend_config_file$/).map(near),
    ...listed(/^(backend_config|arg-backend-config)$/),
    ...input(/^backend(AzureRm|AWS)Key$/).map((key) => `key=${key}`),
  ].map((one) => `-backend-config=${one}`);
  const variables = input(/^variables$/).flatMap((text) => [...text.matchAll(/^([\w-]+)\s*=\s*"?(.*?)"?$/gm)]);
  const values = [
    ...listed(/^(var_file|arg-var-file)$/).map((path) => `-var-file=${near(path)}`),
    ...variables.map(([, name, text]) => `-var=${name}=${text}`),
  ];
  for (const workspace of input(/^(arg-)?workspace$/)) assign(shell, "TF_WORKSPACE", workspace, place, true);
  if (backend.length > 0 && verb !== "init") noteEngineCall(shell, [program, "init", ...backend], place);
  noteEngineCall(shell, [program, verb, ...options, ...(verb === "init" ? backend : values)], place);
}
