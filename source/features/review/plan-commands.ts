// The commands that plan a deployment, as they may be shown. A script or a setting can put a secret into one.

import { relativeWithSlashes } from "../../base/files/paths.ts";
import { shellWord } from "../../base/text/words.ts";
import { isPlainText, isSafeToPost } from "../../hcl/safe-values.ts";
import { isOn } from "../../hcl/syntax/tree.ts";
import { commandsOf } from "../../repository/deployments/commands.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { Layout } from "../../repository/deployments/layout.ts";
import { holdsSecretText, namesSecret } from "../../repository/tracing/secrets.ts";

/** On "screen" what seems secret is hidden. In a "post" all is hidden that is not known to be safe. */
export type CommandReader = "screen" | "post";

const SHELL_WORD = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\S)+/g;
const ASSIGNMENT = /^((?:--?(?:var|backend-config)=)?-{0,2}([\w.-]+)=)(.*)$/s;
const LEFT_OUT = "…";

export function withoutSecrets(command: string, deployment: Deployment, reader: CommandReader): string {
  const { module, environment, workspace, id } = deployment;
  const isShown = (name: string, text: string): boolean => {
    const variable = name.replace(/^TF_VAR_/, "");
    const isSensitive = isOn(module?.declared.get(`var.${variable}`)?.block, "sensitive");
    // A backend's `key` is the name of the state, and a placeholder or a variable of the shell is only a name.
    const what = variable === "key" ? "path" : variable.replaceAll("-", "_");
    if (/^(\$\{?\w+\}?|<[\w-]+>)$/.test(text)) return true;
    if (isSensitive || namesSecret(what) || /conn_str/.test(what) || holdsSecretText(text)) return false;
    if (reader === "screen" || /^(var-file|backend-config|chdir)$/.test(name)) return true;
    if ([environment, workspace, id.split(":")[0]].includes(text)) return true;
    return name === "" ? isPlainText(text) || text === "&&" : isSafeToPost(what, text.replace(/<[\w-]+>/g, ""));
  };
  let previous = "";
  return command.replace(SHELL_WORD, (word) => {
    const bare = word.replace(/["']/g, "");
    const [, lead = "", name = "", text = bare] = ASSIGNMENT.exec(bare) ?? [];
    const followsSecretFlag = /^--?[\w-]+$/.test(previous) && namesSecret(previous);
    previous = bare;
    return isShown(name, text) && !followsSecretFlag ? word : lead + LEFT_OUT;
  });
}

export interface PlanSteps {
  /** With a `cd` wherever the folder changes. */
  readonly steps: readonly string[];
  /** The same through the team's own script, if one was found. */
  readonly script: readonly string[];
  /** What the steps lack, in whole sentences. Empty where the script can be used in their place. */
  readonly needs: readonly string[];
}

/** For a person who stands in the folder `from`. */
export function planStepsOf(deployment: Deployment, layout: Layout, from: string, reader: CommandReader): PlanSteps {
  const lines = (commands: readonly (readonly [folder: string, command: string])[]): string[] =>
    commands.flatMap(([folder, command], at) => {
      const way = relativeWithSlashes(commands[at - 1]?.[0] ?? from, folder);
      const cd = way ? [`cd ${shellWord(way.startsWith("-") ? `./${way}` : way)}`] : [];
      return [...cd, withoutSecrets(command, deployment, reader)];
    });
  const { init, plan, folder, needs } = commandsOf(deployment, layout);
  const { commands: own, folder: ofSettings = layout.top } = layout.settings;
  const { script, unit } = deployment;
  // Terragrunt runs `init` by itself, and the team's own command is all that its people type.
  const first = own.init ? [[ofSettings, init] as const] : unit || own.plan ? [] : [[deployment.folder, init] as const];
  const byScript = script && !own.plan && script.command !== plan ? lines([[script.folder, script.command]]) : [];
  return { steps: lines([...first, [folder, plan]]), script: byScript, needs: byScript.length > 0 ? [] : needs };
}
