import type { Detection, ModuleInstance, Project, Repair, Rule } from "../../../source/sdk/rules.ts";
import { mentions, type Span } from "../../../source/sdk/syntax.ts";
import { scriptKind } from "../../shared/boot-script/kind.ts";
import { dollarReaders, maskedText } from "./dollar-reader.ts";
import { CHANGES_MACHINE, loadedHere, namesAssignedIn, sharedWithFile, whoseName } from "./interpolation.ts";
import { type Quoting, quotingOfDollars } from "./quoting.ts";
import { isEnvironmentName } from "./shell.ts";
import { readersOf, type TemplateUse, templateUsesOf } from "./template-uses.ts";

/** `source`, `.`, `eval`, a name that is worked out, or a command that Terraform fills in. */
const UNSEEN_CODE =
  /(^|[;&|({!]|\b(then|do|else|if|while|until|command|builtin)\s)[ \t]*(\.\s|\0)|\b(source|eval)\s|\b(export|declare|typeset|local|readonly|read|printf -v)\s+(-\w+\s+)*["']?[$`\0]/m;
const LONGEST_LINE = 500;
/** One plain command. It sends no text to a file, a pipe or a program that has variables of its own. */
const PLAIN_COMMAND =
  /^\s*(?:(?:export )?\w+=|echo |cd |mkdir |hostname(?:ctl)? |useradd |curl |wget |aws |az |gcloud )[^<>|`\\{}()]*$/;

/** Why something that is not in sight could set the name. */
function doubtAboutScript(name: string, text: string): string | undefined {
  const code = text.replace(/^[ \t]*#.*/gm, "");
  if (!text.startsWith("#!")) return "this may not be all of a shell script, and another part may set it";
  if (UNSEEN_CODE.test(code)) return "the script runs code from elsewhere, which may set it";
  if (/[A-Z]|_proxy$/.test(name)) return "the machine may have an environment variable of this name";
  const isNamed = new RegExp(`(?<![\\w$./-])${name}\\b`).test(code);
  return isNamed ? "the script also has this name without a dollar sign, and may set it there" : undefined;
}

/** Why the `$` at an offset could be meant for another program than the shell. */
function doubtAboutPlace(text: string, at: number, quoting: Quoting | undefined): string | undefined {
  if (quoting?.kind !== "bare" && quoting?.kind !== "double")
    return "it stands in text that another program may read, such as nginx or awk";
  const [start, end] = [text.lastIndexOf("\n", at) + 1, text.indexOf("\n", at)];
  const line = text.slice(start, end === -1 ? undefined : end);
  const isPlain = line.length <= LONGEST_LINE && PLAIN_COMMAND.test(line) && text[start - 2] !== "\\";
  // Within a string that began on an earlier line, the line alone would be quoted the other way round.
  return isPlain && quotingOfDollars(line).get(at - start)?.kind === quoting.kind
    ? undefined
    : "the command may pass it on to another program";
}

function bracing({ file }: TemplateUse, span: Span, name: string, doubt: string | undefined): Repair {
  const why = `on line ${file.position(span.start).line}, ${doubt}`;
  return {
    title: `Write \`\${${name}}\``,
    questions: doubt ? [whoseName(name, why, "The script's own: leave it", "Terraform's: add the braces")] : [],
    patch: ([owner = "terraform"]) =>
      owner === "terraform"
        ? { edits: [file.replace(span, `\${${name}}`)], ...CHANGES_MACHINE }
        : `Take \`${name}\` out of the call, as the template does not use it.`,
  };
}

function* usesOf(name: string, use: TemplateUse, project: Project): Iterable<Detection> {
  const { file, template } = use;
  const text = maskedText(file, template);
  const kind = scriptKind(text.slice(0, 5000).replaceAll("\0", ""));
  const quotings = kind === "sh" ? quotingOfDollars(text) : undefined;
  const readers = kind === "cloud-config" ? dollarReaders(text) : undefined;
  const unseenSetter = doubtAboutScript(name, text);
  for (const { index, 0: code } of text.matchAll(new RegExp(`(?<![$\\\\\`])\\$${name}\\b`, "g"))) {
    const span = { start: template.start + index, end: template.start + index + code.length };
    const quoting = quotings?.get(index);
    if (quoting?.kind === "comment" || /^\s*#/.test(file.line(file.position(span.start).line))) continue;
    // The text arrives as it is written, so the script may work today.
    const isPassedOn = readers
      ? (readers.get(index) ?? "other") === "other"
      : quoting?.kind === "single" || (quoting?.kind === "heredoc" && !quoting.expands);
    const doubt = doubtAboutPlace(text, index, quoting) ?? unseenSetter;
    const outcome = isPassedOn
      ? `\`${code}\` stays as it is, which is right only if it is meant for another program.`
      : `The script never sets \`${code}\`, so it ${doubt ? "may be" : "is"} empty.`;
    yield {
      severity: isPassedOn ? "advice" : "warning",
      place: file.place(span),
      message: `The template is given \`${name}\`, but Terraform fills in only \`\${${name}}\`. ${outcome}`,
      related: loadedHere(use),
      remedy: () =>
        sharedWithFile(use, project) ??
        (readersOf(file, project).uses.every((one) => one.call?.names?.has(name))
          ? bracing(use, span, name, doubt)
          : `If it is Terraform's, write \`\${${name}}\`, and pass it in every call of this template.`),
    };
  }
}

function* unbracedNames(instance: ModuleInstance, project: Project): Iterable<Detection> {
  for (const use of templateUsesOf(instance)) {
    const { file, call, template } = use;
    for (const name of use.isScript ? (call?.names ?? []) : []) {
      if (!/^\w+$/.test(name) || !file.text.includes(`$${name}`) || mentions(template, name) || isEnvironmentName(name))
        continue;
      // The shell's `name=`, and PowerShell's `$name =`, `Param` and `foreach`.
      const isSet = new RegExp(`\\$${name}\\s*(=|in\\b)|param\\s*\\([^)]*\\$${name}\\b`, "i").test(file.text);
      if (!isSet && !namesAssignedIn(use).has(name)) yield* usesOf(name, use, project);
    }
  }
}

export const unbracedName: Rule = {
  id: "unbraced-name",
  opens: true,
  summary: "A template is given a name that its script writes without braces, so nothing fills it in.",
  check: unbracedNames,
};
