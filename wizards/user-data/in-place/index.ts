import {
  defineRewrite,
  type InPlace,
  type InPlaceTarget,
  type Rewrite,
  type Rewritten,
} from "../../../source/sdk/in-place.ts";
import { findAll } from "../../../source/sdk/syntax.ts";
import { count, listed, listedAsCode } from "../../../source/sdk/text.ts";
import { bindingOf, error, hcl, note, type Problem, Questions, warning } from "../../../source/sdk/wizard.ts";
import { checkScript, scriptExtension } from "../../shared/boot-script/index.ts";
import { modulePath } from "../../shared/configuration.ts";
import { faultsOf, mendsOf } from "./faults.ts";
import { type ScriptFile, scriptFileOf } from "./script-file.ts";
import { type InlineScript, scriptsOf } from "./scripts.ts";

function callFor(path: string, { values }: ScriptFile, indent: string): string {
  const place = hcl`${modulePath(path)}`.source;
  if (!values) return `file(${place})`;
  if (values.size === 0) return `templatefile(${place}, {})`;
  const width = Math.max(...[...values.keys()].map((name) => name.length));
  const lines = [...values].map(([name, code]) => `${indent}  ${name.padEnd(width)} = ${code}\n`);
  return `templatefile(${place}, {\n${lines.join("")}${indent}})`;
}

/** A heredoc ends its line, so what closes the call around it stands on the next. */
function endOf({ file, template }: InlineScript): number {
  const closer = template.form === "heredoc" && /^\s*(?=[),])/.exec(file.text.slice(template.end, template.end + 200));
  return template.end + (closer ? closer[0].length : 0);
}

/** The bytes stay as they are, so these faults stay too. */
function keptFaults({ file, template }: InlineScript, moved: ScriptFile): Problem[] {
  const [number] = findAll(template, (node) => node.kind === "interpolation" && /^\$\{\d\}$/.test(file.slice(node)));
  const code = number && file.slice(number);
  const told = [
    ...(code ? [`\`${code}\` reaches the machine as a number. For the shell's argument, write \`$${code}\`.`] : []),
    ...checkScript(moved.sample).map(({ message }) => message),
  ];
  return told.map((message) => warning(`${message} This was so before, and is left as it is.`));
}

function usualPath({ declaration, module, freePath }: InPlaceTarget, script: InlineScript, moved: ScriptFile): string {
  const what = script.label.replace(/^local\.|_base64$/g, "");
  const isOwn = script.label.startsWith("local.") || /^(this|main|default)$/.test(declaration.name);
  const name = (isOwn ? what : `${declaration.name}-${what}`).replace(/[^\p{L}\d]+/gu, "-");
  const isReadWhole = (folder: string): boolean =>
    module.files.some(({ source }) => new RegExp(`\\b(fileset|source_dir)\\b.*\\b${folder}\\b`).test(source.text));
  const folder = ["templates", ...(moved.values ? [] : ["scripts", "files"])].find(
    (one) => freePath(one) !== one && !isReadWhole(one),
  );
  const ending = `${scriptExtension(moved.sample)}${moved.values ? ".tftpl" : ""}`;
  return freePath(`${folder ? `${folder}/` : ""}${name}.${ending}`);
}

function pathProblem(path: string, { freePath }: InPlaceTarget): Problem[] {
  if (!/^(?!.*(^|\/)\.)[\p{L}\d_.-]+(\/[\p{L}\d_.-]+)*$/u.test(path))
    return [error("Give a path within this module, of letters, digits, `-`, `_`, `.` and `/`.")];
  if (/\.(tf|tofu|tfvars)(\.json)?$/.test(path))
    return [error("Terraform would read that as its own code. End it in `.sh` or `.tftpl`.")];
  return freePath(path) === path ? [] : [error(`${path} exists already. Give another name.`)];
}

function rewritten(script: InlineScript, moved: ScriptFile, path: string, mended: readonly string[]): Rewritten {
  const { file, template } = script;
  const call = callFor(path, moved, file.indentAt(template.start));
  const how = moved.values
    ? `${path} is a template: Terraform fills in each \`\${…}\` there, so the shell's own are written \`$\${…}\`.`
    : `${path} is read as it is, so nothing in it needs escaping.`;
  const result =
    mended.length > 0
      ? `${listedAsCode([...new Set(mended)])} stopped Terraform, and no longer will.`
      : "It gives the same bytes as before. Keep git and your editor from changing its line ends or its last line.";
  return {
    edits: [file.replace({ start: template.start, end: endOf(script) }, call)],
    files: { [path]: moved.text },
    about: mended.length > 0 ? "readers" : [],
    notes: [note(`${how} ${result}`), ...keptFaults(script, moved)],
  };
}

function open(target: InPlaceTarget): Rewrite | string {
  const found = scriptsOf(target.declaration, target.module);
  const scripts = found.map((script) => {
    const isShared = found.some((other) => other !== script && other.label === script.label);
    const key = isShared ? `${script.label}:${script.file.position(script.template.start).line}` : script.label;
    return { key, script, faults: faultsOf(script, target) };
  });
  type Chosen = { readonly argument: string };
  const chosen = ({ argument }: Chosen): (typeof scripts)[number] =>
    scripts.find(({ key }) => key === argument) as (typeof scripts)[number];
  const namesIn = (answers: Chosen): string[] => [...new Set(chosen(answers).faults.flatMap(({ name }) => name ?? []))];
  const movedBy = (answers: Chosen & { readonly terraform_values: readonly string[] }): ScriptFile | string => {
    const { script, faults } = chosen(answers);
    const mends = mendsOf(faults, answers.terraform_values);
    return typeof mends === "string" ? mends : scriptFileOf(script.file, script.template, mends);
  };

  const questions = new Questions()
    .select("argument", {
      title: "Which script should move?",
      label: "Script",
      why: "This block has several. Run the wizard again for each of the others.",
      options: scripts.map(({ key, script }) => ({ value: key, label: key, note: script.file.where(script.template) })),
      default: scripts[0]?.key ?? "",
      when: () => scripts.length > 1,
    })
    .list("terraform_values", {
      title: "Should Terraform fill in any of these names?",
      label: "From Terraform",
      why: "Terraform does not know these names, and stops. A name that you give a value is filled in by Terraform. The others are left for the shell.",
      hint: (answers) => `Write \`NAME=var.name\` for any of ${listed(namesIn(answers), "or")}.`,
      noun: "name",
      binds: true,
      least: 0,
      default: [],
      when: (answers) => namesIn(answers).length > 0,
      check: (items, answers) =>
        items.map(bindingOf).flatMap(({ name, expression }) => {
          if (!namesIn(answers).includes(name)) return error(`The script has no \`\${${name}}\` that needs a value.`);
          return expression ? [] : error(`Say what \`${name}\` stands for, as in \`${name}=var.name\`.`);
        }),
    })
    .text("file", {
      title: "What should the script's file be called?",
      label: "File",
      why: "It goes into this module's folder. The ending `.tftpl` tells people and editors that Terraform fills something in.",
      default: (answers) => {
        const moved = movedBy(answers);
        return typeof moved === "string"
          ? target.freePath("user-data.sh")
          : usualPath(target, chosen(answers).script, moved);
      },
      check: (path) => pathProblem(path, target),
    });

  return defineRewrite({
    questions,
    change: (answers) => {
      const [{ script, faults }, moved] = [chosen(answers), movedBy(answers)];
      return typeof moved === "string"
        ? moved
        : rewritten(
            script,
            moved,
            answers.file,
            faults.map(({ code }) => code),
          );
    },
  });
}

export const inPlace: InPlace = {
  action: "Move a script that is here into a file",
  takes: "an instance, a launch template or a local that has its script written out",
  mendsTemplates: true,
  describe: (declaration, module) => {
    const [script, ...others] = scriptsOf(declaration, module);
    if (!script) return undefined;
    const lines =
      script.file.slice(script.template).split(/\n|\\n/).length - (script.template.form === "heredoc" ? 2 : 0);
    return others.length > 0 ? `${others.length + 1} scripts` : `a script of ${count(lines, "line")}`;
  },
  open,
};
