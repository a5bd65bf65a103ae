// A team with `apply: false` is never shown an apply or a destroy.

import { findSettings } from "../settings-file.ts";
import { Sources } from "../sources.ts";
import { NO_SETTINGS, readLayoutSettings } from "./settings.ts";

const APPLY = /^(?:terraform|tofu|terragrunt) (?:-chdir=(\S+) )?(apply|destroy)\b ?(.*)$/s;

export interface Apply {
  readonly verb: string;
  /** What follows the verb. */
  readonly flags: string;
  /** The folder that `-chdir` names. */
  readonly folder: string | undefined;
}

/** Undefined for a command that neither applies nor destroys. */
export function applyIn(command: string): Apply | undefined {
  const [, folder, verb, flags = ""] = APPLY.exec(command) ?? [];
  return verb === undefined ? undefined : { verb, flags, folder };
}

const APPLY_IN_TEXT = /(\b[Rr]un )?`((?:terraform|tofu|terragrunt) (?:-chdir=\S+ )?(?:apply|destroy)\b[^`]*)`/g;

/** Where the team has `apply: false`, an apply or a destroy is named in words. `path` is a file or a folder. */
export function withoutApplies(text: string, path: string): string {
  return text.replace(APPLY_IN_TEXT, (whole: string, run: string | undefined, command: string) => {
    const file = findSettings(path);
    const { commands } = file ? readLayoutSettings(file, new Sources()) : NO_SETTINGS;
    const apply = applyIn(command);
    if (!apply || commands.apply !== false) return whole;
    const lead = run ? `${run.startsWith("R") ? "Ask" : "ask"} your team for ` : "";
    return `${lead}${apply.verb === "apply" ? "an apply" : "a destroy"}${apply.flags && ` with \`${apply.flags}\``}`;
  });
}
