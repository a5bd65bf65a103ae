import type { Detection, ModuleInstance, Patch, Project, Rule } from "../../../source/sdk/rules.ts";
import { findAll } from "../../../source/sdk/syntax.ts";
import {
  answersFor,
  CHANGES_MACHINE,
  loadedHere,
  namesAssignedIn,
  sharedWithFile,
  whoseName,
} from "./interpolation.ts";
import { templateUsesOf } from "./template-uses.ts";

function* numbers(instance: ModuleInstance, project: Project): Iterable<Detection> {
  for (const use of templateUsesOf(instance)) {
    const { file } = use;
    for (const part of use.isScript || use.call || use.template.parts.length > 1
      ? findAll(use.template, (node) => node.kind === "interpolation")
      : []) {
      const code = file.slice(part);
      if (!(use.isScript ? /^\$\{\d\d?(-\d+)?\}$/ : /^\$\{[1-9]\}$/).test(code)) continue;
      yield {
        severity: "warning",
        place: file.place(part),
        message: `Terraform replaces \`${code}\` with a number, without any error, so ${use.isScript ? "the script never reads its argument" : "the program that reads this text never sees it"}.`,
        related: loadedHere(use),
        answers: answersFor(use, instance),
        remedy: () =>
          sharedWithFile(use, project) ?? {
            title: `Escape it as \`$${code}\``,
            patch: () => ({
              edits: [file.insert(part.start, "$")],
              ...(use.isScript ? CHANGES_MACHINE : { about: "readers" }),
            }),
          },
      };
    }
  }
}

function* shadowedNames(instance: ModuleInstance, project: Project): Iterable<Detection> {
  for (const use of templateUsesOf(instance)) {
    const { file, call } = use;
    for (const name of use.isScript && call?.names
      ? [...call.names].filter((each) => namesAssignedIn(use).has(each))
      : []) {
      // Only a value that the script works out for itself: it often copies Terraform's into a variable of the same name.
      const setting = new RegExp(
        `^[ \\t]*(?:for ${name} in |(?:export |local )?${name}="?\\$\\()(?![^;\\n]*\\$\\{${name}\\b).*`,
        "m",
      ).exec(file.text);
      if (!setting) continue;
      for (const part of findAll(use.template, (node) => node.kind === "interpolation" && node.start > setting.index)) {
        if (file.slice(part) !== `\${${name}}`) continue;
        const doubt = "the script sets it, and the call passes it";
        const question = whoseName(name, doubt, "The shell's: escape it", "Terraform's: leave it");
        const patch = ([owner]: readonly string[]): Patch | string =>
          owner === "shell" ? { edits: [file.insert(part.start, "$")], ...CHANGES_MACHINE } : "Rename one of the two.";
        yield {
          severity: "advice",
          place: file.place(part),
          message: `The script sets \`${name}\`, but Terraform fills in its own \`${name}\` here first, without any error.`,
          related: loadedHere(use),
          answers: answersFor(use, instance),
          remedy: () =>
            sharedWithFile(use, project) ?? { title: "Escape it for the shell", questions: [question], patch },
        };
      }
    }
  }
}

export const shadowedName: Rule = {
  id: "shadowed-name",
  opens: true,
  summary: "A template is given a name that its script also sets.",
  check: shadowedNames,
};

export const positionalParameter: Rule = {
  id: "positional-parameter",
  opens: true,
  summary: "Terraform replaces a script's ${1} with the number 1, and gives no error.",
  check: numbers,
};
