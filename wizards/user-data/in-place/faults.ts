// The `${…}` in an inline script that Terraform stops at: the shell's own, or a name that was never given a value.

import type { InPlaceTarget } from "../../../source/sdk/in-place.ts";
import { addressesIn, type Part } from "../../../source/sdk/syntax.ts";
import { bindingOf } from "../../../source/sdk/wizard.ts";
import { doubtAboutName, faultsIn, MEANT_FOR_TERRAFORM } from "../rules/interpolation.ts";
import { inlineTemplateUses } from "../rules/template-uses.ts";
import type { Mends } from "./script-file.ts";
import type { InlineScript } from "./scripts.ts";

export interface Fault {
  readonly part: Part;
  readonly code: string;
  /** Set where it is only `${NAME}`, which Terraform could fill in. */
  readonly name: string | undefined;
  /** Why it may not be the shell's. */
  readonly doubt: string | undefined;
}

export function faultsOf({ file, template }: InlineScript, { module, project }: InPlaceTarget): Fault[] {
  const use = inlineTemplateUses(module).find((one) => one.template === template);
  if (!use) return [];
  return [...faultsIn(use, module)].map(([part, unknown]) => {
    const code = file.slice(part);
    const isMixed =
      MEANT_FOR_TERRAFORM.test(file.text.slice(part.start, part.start + 80)) ||
      (part.kind === "interpolation" && (/[("?]/.test(code) || addressesIn(part.expression).length > 0));
    const doubt = isMixed
      ? "it holds Terraform's syntax too"
      : unknown && doubtAboutName(unknown.name, code, use, module, project);
    return { part, code, name: /^\$\{(\w+)\}$/.exec(code) ? unknown?.name : undefined, doubt };
  });
}

/** `items` are `NAME=EXPRESSION`. A string names the first fault that neither they nor the script settle. */
export function mendsOf(faults: readonly Fault[], items: readonly string[]): Mends | string {
  const codes = new Map(items.map(bindingOf).map(({ name, expression }) => [name, expression]));
  const mends = { text: new Set<Part>(), bound: new Map<Part, readonly [string, string]>() };
  for (const { part, code, name = "", doubt } of faults) {
    const expression = codes.get(name);
    if (expression) mends.bound.set(part, [name, expression]);
    else if (!doubt) mends.text.add(part);
    else {
      const bind = name ? `give it a value with \`--set terraform_values=${name}=EXPRESSION\`` : "correct it";
      return `\`${code}\` may be Terraform's or the shell's: ${doubt}. If it is Terraform's, ${bind}. If it is the shell's, write it as \`${code[0]}${code}\` first.`;
    }
  }
  return mends;
}
