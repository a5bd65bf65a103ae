// A team with `apply: false` is never shown an apply or a destroy.

import { findSettings } from "../settings-file.ts";
import { Sources } from "../sources.ts";
import { readLayoutSettings } from "./settings.ts";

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

export const OPEN_REQUEST = "Open a pull request. Your team applies the change after the merge";

/** The comment that stands for an apply or a destroy. `removes` is for a step that ends the life of what was made. */
export function inPlaceOfApply(
  { why, removes }: { readonly why?: string; readonly removes?: boolean },
  { verb, flags, folder }: Apply,
  isFirst: boolean,
): string {
  const [where, how] = [folder ? ` in ${folder}` : "", flags ? ` with ${flags}` : ""];
  const asked = `Ask your team for ${verb === "destroy" ? "a destroy" : isFirst ? "an apply" : "another apply"}${where}${how}`;
  const isPlain = verb === "apply" && where + how === "";
  const words = isPlain && removes ? "Open a pull request" : isPlain && isFirst ? OPEN_REQUEST : asked;
  const lead = isFirst && !removes && !isPlain ? "Open a pull request. " : "";
  // Nobody is asked to say yes there.
  return `# ${lead}${words}${why && !why.includes("say yes") ? `: ${why}` : ""}`;
}

/** `path` is a file or a folder. */
export function appliesByRequest(path: string): boolean {
  const file = findSettings(path);
  return file !== undefined && readLayoutSettings(file, new Sources()).commands.apply === false;
}

const APPLY_IN_TEXT = /(\b[Rr]un )?`((?:terraform|tofu|terragrunt) (?:-chdir=\S+ )?(?:apply|destroy)\b[^`]*)`/g;

function inWords(text: string, isWanted: () => boolean): string {
  return text.replace(APPLY_IN_TEXT, (whole: string, run: string | undefined, command: string, at: number) => {
    const apply = applyIn(command);
    if (!apply || !isWanted()) return whole;
    const words = `${run ? "ask your team for " : ""}${apply.verb === "apply" ? "an apply" : "a destroy"}`;
    const isCapital = run ? run.startsWith("R") : /(^|\n\n|[.!?]\s)$/.test(text.slice(0, at));
    const start = isCapital ? `A${words.slice(1)}` : words;
    return `${start}${apply.flags && ` with \`${apply.flags}\``}`;
  });
}

/** Where the team has `apply: false`, an apply or a destroy is named in words. */
export function withoutApplies(text: string, path: string): string {
  return inWords(text, () => appliesByRequest(path));
}

/** A README for such a team. */
export function readmeWithoutApplies(readme: string): string {
  const inCommands = (block: string): string => {
    let seen = 0;
    return block.replace(/^(.+?)(?: {2}# (.*))?$/gm, (line: string, command: string, why: string | undefined) => {
      const apply = applyIn(command);
      if (!apply) return line;
      const removes = apply.verb === "destroy" || why?.startsWith("to destroy");
      return inPlaceOfApply({ why, removes }, apply, seen++ === 0);
    });
  };
  return readme
    .split(/(^```\w*\n[\s\S]*?^```$)/m)
    .map((part) =>
      part.startsWith("```sh") ? inCommands(part) : part.startsWith("```") ? part : inWords(part, () => true),
    )
    .join("");
}
