import type { Detection, ModuleInstance, Project, Repair, RepairQuestion, Rule } from "../../../source/sdk/rules.ts";
import type { Broken, Interpolation, Module, Name, TreeNode } from "../../../source/sdk/syntax.ts";
import { isLoopName, walk } from "../../../source/sdk/syntax.ts";
import { nearest } from "../../../source/sdk/text.ts";
import { scriptIn } from "../../shared/script-text.ts";
import { holderOf } from "../in-place/scripts.ts";
import { meantName } from "./meant-name.ts";
import { assignedNames, isEnvironmentName, selfAssignedNames } from "./shell.ts";
import { readersOf, type TemplateUse, templateUsesOf } from "./template-uses.ts";

const TERRAFORM_ROOTS = /^(var|local|module|data|each|count|self|path|terraform|resource|ephemeral|action|tofu)$/;
/** A Terraform expression with a slip in it, which no escape would mend. */
export const MEANT_FOR_TERRAFORM: RegExp =
  /^\$\{~?\s*((var|local|module|data|each|count|self|path)\.|\w+\(|\w+_\w+\.[a-z])|^%\{~?\s*(if|for|else|end)/;

/** For a repair to a script that applies as it is, and so may be live. */
export const CHANGES_MACHINE = {
  about: "readers",
  notes: ["A machine that exists may restart when its script changes."],
} as const;

export function loadedHere({ call }: TemplateUse): Detection["related"] {
  return call && [{ place: call.place, text: "the template is loaded here" }];
}

export function answersFor({ file, template }: TemplateUse, instance: ModuleInstance): Detection["answers"] {
  return () => ({ script: scriptIn(file, template, instance.scope(file)) });
}

/** Why a template file must not be edited, if so. */
export function sharedWithFile(use: TemplateUse, project: Project): string | undefined {
  if (!use.call || !readersOf(use.file, project).verbatim) return undefined;
  return "This file is also read with `file()`, where a change would reach the shell. Give each use its own copy.";
}

function isUndefined(name: Name, ancestors: readonly TreeNode[], use: TemplateUse, module: Module): boolean {
  if (use.outerNames.includes(name.name) || isLoopName(name.name, name, ancestors)) return false;
  if (use.call) return use.call.names?.has(name.name) === false;
  const outer = ancestors.at(-1);
  // Every reference in a module has two parts, and every resource type has an underscore or is declared.
  if (outer?.kind !== "attribute")
    return outer?.kind !== "index" || outer.of !== name || !TERRAFORM_ROOTS.test(name.name);
  if (!use.isScript || !module.complete || TERRAFORM_ROOTS.test(name.name) || /^[a-z\d]+_/.test(name.name))
    return false;
  return !module.declared.has(`${name.name}.${outer.name}`);
}

const assigned = new WeakMap<object, { all: Set<string>; fromItself: Set<string> }>();

function assignmentsIn({ file, template }: TemplateUse): { all: Set<string>; fromItself: Set<string> } {
  let found = assigned.get(template);
  if (!found) {
    const script = file.slice(template).replaceAll("\\n", "\n");
    found = { all: assignedNames(script), fromItself: selfAssignedNames(script) };
    assigned.set(template, found);
  }
  return found;
}

export function namesAssignedIn(use: TemplateUse): Set<string> {
  return assignmentsIn(use).all;
}

/** Why the name could be Terraform's after all. Undefined when it is the shell's. */
export function doubtAboutName(
  name: string,
  code: string,
  use: TemplateUse,
  module: Module,
  project: Project,
): string | undefined {
  const twin = (wanted: string): string | undefined =>
    module.declared.has(`var.${wanted}`) ? `var.${wanted}` : module.locals.has(wanted) ? `local.${wanted}` : undefined;
  if (use.call && readersOf(use.file, project).uses.some(({ call }) => call?.names?.has(name) !== false))
    return `a call of this template passes \`${name}\`, or may`;
  if (!use.call && twin(name)) return `the module has \`${twin(name)}\``;
  if (assignmentsIn(use).fromItself.has(name))
    return `the script sets \`${name}\` from itself, as if Terraform filled it in`;
  if (namesAssignedIn(use).has(name) || isEnvironmentName(name)) return undefined;
  if (!use.call && twin(name.toLowerCase())) return `the module has \`${twin(name.toLowerCase())}\``;
  if (use.call) {
    const similar = nearest(name, [...(use.call.names ?? [])]);
    return `the script never sets it, so it may be ${similar ? `a typing mistake for \`${similar}\`` : "missing from the call"}`;
  }
  return /^\$\{[A-Z_][A-Z\d_]*\b/.test(code) && use.isScript ? undefined : "the script never sets it";
}

/** `ifShell` and `ifTerraform` are the labels of the two answers. */
export function whoseName(name: string, doubt: string, ifShell: string, ifTerraform: string): RepairQuestion {
  return {
    key: "name",
    subject: name,
    title: "Is this name the shell's or Terraform's?",
    why: `\`${name}\` could be either: ${doubt}.`,
    choices: [
      { value: "shell", label: ifShell },
      { value: "terraform", label: ifTerraform },
    ],
  };
}

function escaping(use: TemplateUse, part: Broken | Interpolation, name: string, doubt: string | undefined): Repair {
  const { file } = use;
  const opener = file.text[part.start] ?? "$";
  const patch = { edits: [file.insert(part.start, opener)], about: "readers" as const };
  const title = `Escape it as \`${opener}${file.slice(part)}\``;
  if (!doubt) return { title, patch: () => patch };
  const mend = use.call
    ? `Pass \`${name}\` to the template, or correct the name.`
    : `Write the whole reference, such as \`var.${name}\`.`;
  const question = whoseName(name, doubt, "The shell's: escape it", "Terraform's: leave it for me to fix");
  return { title, questions: [question], patch: ([owner]) => (owner === "shell" ? patch : mend) };
}

/** What Terraform cannot read in a template, with the name that it does not know, if that is the cause. */
export function faultsIn(use: TemplateUse, module: Module): Map<Broken | Interpolation, Name | undefined> {
  const faults = new Map<Broken | Interpolation, Name | undefined>();
  walk(use.template, (node, ancestors) => {
    if (node.kind === "broken") faults.set(node, undefined);
    if (node.kind !== "name" || !isUndefined(node, ancestors, use, module)) return;
    const part = ancestors.findLast((outer) => outer.kind === "interpolation");
    if (part && !faults.has(part)) faults.set(part, node);
  });
  return faults;
}

function* shellExpansions(instance: ModuleInstance, project: Project): Iterable<Detection> {
  const { module } = instance;
  for (const use of templateUsesOf(instance)) {
    const { file } = use;
    let forgotten = 0;
    for (const [part, undefinedName] of faultsIn(use, module)) {
      const code = file.slice(part);
      // An opener that its line never closes is a slip in a longer expression, and no shell syntax.
      const isTerraform =
        MEANT_FOR_TERRAFORM.test(code) ||
        (code.length === 2 &&
          (!use.isScript || MEANT_FOR_TERRAFORM.test(file.text.slice(part.start, part.start + 80))));
      if (isTerraform && !undefinedName && !/^\$\{[\w.]+:[-=?+]/.test(code)) {
        const { line } = file.position(part.start);
        project.sources.skip(file.path, `Line ${line} is not valid HCL, so the string there was left out.`);
        continue;
      }
      if (undefinedName && /[("?]/.test(code)) continue;
      // Outside a script these are mostly values that the call forgot, and the first makes the point.
      if (use.call && !use.isScript && /^\$\{[a-z]\w*\}$/.test(code) && forgotten++ > 0) continue;
      const name = /^\$\{[!#]?([A-Za-z_]\w*)/.exec(code)?.[1] ?? "";
      const isOwnText = !use.call && !use.isScript && /^\$\{[a-z]\w*\}$/.test(code) && !namesAssignedIn(use).has(name);
      const meant = isOwnText ? meantName(name, file.place(part), module) : undefined;
      // A long text may be another program's template. A short one is a name or an address.
      if (meant || (isOwnText && !/\n|\\n/.test(file.slice(use.template)))) {
        yield {
          severity: "error",
          place: file.place(part),
          message: `Nothing is called \`${name}\` here, so Terraform stops with "Invalid reference". A reference has two parts.`,
          remedy: () =>
            meant ? `You may mean \`\${${meant}}\`.` : `Declare \`variable "${name}"\`, and write \`\${var.${name}}\`.`,
        };
        continue;
      }
      const outcome = !undefinedName
        ? "cannot parse it"
        : use.call
          ? `stops, because the template is given no \`${undefinedName.name}\``
          : 'stops with "Invalid reference"';
      yield {
        severity: "error",
        place: file.place(part),
        message: `Terraform reads \`${code}\` as its own syntax and ${outcome}.`,
        related: loadedHere(use),
        answers: answersFor(use, instance),
        from: use.call ? undefined : holderOf(use.template, module),
        remedy: () => {
          if (isTerraform)
            return "It mixes a Terraform reference with shell syntax. Set a shell variable to the reference first.";
          const passed = use.call?.names?.has(name) || use.outerNames.includes(name);
          const plain = undefinedName && name ? doubtAboutName(name, code, use, module, project) : undefined;
          const doubt =
            passed && !namesAssignedIn(use).has(name) ? "Terraform has it, and the script never sets it" : plain;
          return sharedWithFile(use, project) ?? escaping(use, part, name, doubt);
        },
      };
    }
  }
}

export const shellExpansion: Rule = {
  id: "shell-expansion",
  opens: true,
  summary: "Terraform reads a shell expansion or a curl format as its own syntax, and fails.",
  check: shellExpansions,
};
