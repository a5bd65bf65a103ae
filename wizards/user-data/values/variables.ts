import { namesSecretValue } from "../../../source/sdk/text.ts";
import { bindingOf, type Hcl, hcl, identifier, toIdentifier } from "../../../source/sdk/wizard.ts";
import { scriptKind } from "../../shared/boot-script/index.ts";
import { referenced, variable } from "../../shared/configuration.ts";
import { usageOf } from "./index.ts";

/** A name of the script's that comes from Terraform. */
export interface ScriptValue {
  readonly name: string;
  /** The prefix keeps it from our own variables and from Terraform's reserved names. */
  readonly variable: string;
  readonly reference: Hcl;
  /** It comes from an expression of the person's, and gets no variable. */
  readonly isBound: boolean;
  readonly required: boolean;
  readonly sensitive: boolean;
}

export function valuesOf(script: string, items: readonly string[]): ScriptValue[] {
  const taken = new Set<string>();
  // YAML would keep a number a number.
  const asText = (ref: string): Hcl =>
    scriptKind(script) === "cloud-config" ? hcl`tostring(${referenced({ ref })})` : referenced({ ref });
  return items.map(bindingOf).map(({ name, expression }) => {
    const base = toIdentifier(`script_${name.replace(/([a-z0-9])([A-Z])/g, "$1_$2")}`);
    let free = base;
    for (let attempt = 2; taken.has(free); attempt++) free = `${base}_${attempt}`;
    taken.add(free);
    return {
      name,
      variable: free,
      reference: expression ? asText(expression) : hcl`var.${identifier(free)}`,
      isBound: !!expression,
      required: !expression && !usageOf(script).optional.has(name),
      // An output must be marked if anything in it is, and only the engine knows that of an expression.
      sensitive: !!expression || namesSecretValue(name),
    };
  });
}

/** The few characters that the language itself cannot hold. */
function validations(script: string, { reference }: ScriptValue): [Hcl, string][] {
  switch (scriptKind(script)) {
    case "sh":
      return [[hcl`!can(regex("\\x00", ${reference}))`, "A shell variable cannot hold a NUL character."]];
    case "cloud-config":
      return [
        [
          hcl`!can(regex("[\\x00\\x7f-\\x9f\\x{fffe}\\x{ffff}]", ${reference}))`,
          "YAML cannot carry NUL, DEL or the control characters U+0080 to U+009F here.",
        ],
      ];
    default:
      return [];
  }
}

export function declareValue(script: string, value: ScriptValue): Hcl {
  return variable(value.variable, {
    description: `Arrives in the script as ${value.name}.${value.required ? "" : " Empty leaves it to the script's fallback."}`,
    type: hcl`string`,
    default: value.required ? undefined : "",
    sensitive: value.sensitive,
    validations: validations(script, value),
  });
}
