import { type Hcl, hcl, identifier, inString, when } from "../../../source/sdk/wizard.ts";
import { scriptKind } from "../../shared/boot-script/index.ts";
import { modulePath } from "../../shared/configuration.ts";
import { heredoc, templateText } from "../text-template.ts";
import { encoded, templateParts } from "../values/encode.ts";
import { usageOf } from "../values/index.ts";
import { DECODE_END, DECODE_START } from "../values/powershell.ts";
import type { Piece } from "../values/usage.ts";
import type { ScriptValue } from "../values/variables.ts";
import type { Load, TextForm } from "./carrier.ts";

export function piecesOf({ script, values }: Load): Piece[] {
  return values.length === 0 ? [script] : usageOf(script).pieces(values.map(({ name }) => name));
}

function lookupIn(values: readonly ScriptValue[], expression: (value: ScriptValue) => Hcl): (name: string) => Hcl {
  const byName = new Map(values.map((value) => [value.name, expression(value)]));
  return (name) => byName.get(name) as Hcl;
}

export function asFile({ script, fileName }: Load, name: Hcl): TextForm {
  return {
    locals: hcl`
      # file() does not read its file as a template, so the script needs no escaping.
      ${name} = file(${modulePath(fileName)})
    `,
    files: { [fileName]: script },
  };
}

export function asHeredoc(load: Load, name: Hcl): TextForm {
  const lookup = lookupIn(load.values, ({ reference }) => reference);
  return {
    locals: hcl`
      # A heredoc is a template: write $\${ and %%{ where the script needs \${ and %{.
      ${when(load.values.length > 0, hcl`# Each value is encoded for the place where it lands, so it cannot become code.`)}
      ${name} = ${heredoc(templateParts(piecesOf(load), lookup, "heredoc"), 1)}
    `,
    files: {},
  };
}

export function asTemplateFile(load: Load, name: Hcl): TextForm {
  const fileName = `${load.fileName}.tftpl`;
  const lookup = lookupIn(load.values, ({ variable }) => identifier(variable));
  const variables = Object.fromEntries(load.values.map(({ variable, reference }) => [variable, reference]));
  return {
    locals: hcl`
      # In the template, write $\${ and %%{ where the script needs \${ and %{.
      ${when(load.values.length > 0, hcl`# It encodes each value for the place where it lands, so a value cannot become code.`)}
      ${name} = templatefile(${modulePath(fileName)}, ${variables})
    `,
    files: { [fileName]: templateText(templateParts(piecesOf(load), lookup, "file")) },
  };
}

export function withHeader({ script, values, fileName }: Load, name: Hcl): TextForm {
  const { afterLines = 0, nameOf = String } = usageOf(script).header ?? {};
  const shell = scriptKind(script) === "sh";
  const assignment = shell
    ? hcl`"\${name}='\${${encoded("shell", hcl`value`)}}'"`
    : hcl`format("$%s = ${inString(DECODE_START)}%s${inString(DECODE_END)}", name, base64encode(value))`;
  const joined =
    afterLines === 0
      ? hcl`${name} = join("\n", concat(local.script_header, local.script_lines))`
      : hcl`
          # The first line must stay first, or the script will not start.
          ${name} = join("\n", concat(
            slice(local.script_lines, 0, 1),
            local.script_header,
            slice(local.script_lines, 1, length(local.script_lines)),
          ))
        `;
  return {
    locals: hcl`
      # Each entry becomes a variable of the script. Any string expression can go here.
      script_values = ${Object.fromEntries(values.map((value) => [nameOf(value.name), value.reference]))}

      ${
        shell
          ? hcl`# Between single quotes the shell reads nothing but the closing quote, so a value stays data.`
          : hcl`# As base64, a value stays data whatever quotes it holds.`
      }
      script_header = [
        for name, value in local.script_values :
        ${assignment}
      ]

      # file() does not read its file as a template, so the script needs no escaping.
      script_lines = split("\n", file(${modulePath(fileName)}))

      ${joined}
    `,
    files: { [fileName]: script },
  };
}
