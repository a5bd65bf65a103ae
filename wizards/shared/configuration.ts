import type { HclValue, Needs, Reference } from "../../source/sdk/wizard.ts";
import { blocks, Hcl, hcl, hclFile, identifier, inString, isReference, lines, when } from "../../source/sdk/wizard.ts";

/** 5.100 is the oldest release that the output is proven on. 5.16 rejects the Transfer security policy. */
export const AWS_5_OR_6 = ">= 5.100, < 7.0";

/** The engine tests prove 4. That 5 takes the same arguments is read from its upgrade guide and source. */
const AZURERM_4_OR_5 = ">= 4.0, < 6.0";

const PROVIDERS = {
  aws: AWS_5_OR_6,
  azurerm: AZURERM_4_OR_5,
  google: "~> 7.0",
  cloudinit: "~> 2.3",
  null: "~> 3.2",
  random: "~> 3.6",
} as const;

export type Provider = keyof typeof PROVIDERS;

export interface Requirements {
  /** The oldest engine that has every feature used, and the feature that needs it. */
  readonly engine: readonly [version: string, because: string];
  /** `true` takes the usual bound; give a constraint where a feature needs a later release. */
  readonly providers?: Readonly<Partial<Record<Provider, boolean | string>>>;
  /** `provider` blocks. A child module has none. */
  readonly configuration?: Hcl;
}

export function versionsFile({ engine: [version, because], providers = {}, configuration }: Requirements): string {
  const entries = Object.entries(providers).flatMap(([name, bound]) => {
    const constraint = bound === true ? PROVIDERS[name as Provider] : bound;
    return constraint ? hcl`${identifier(name)} = ${{ source: `hashicorp/${name}`, version: constraint }}` : [];
  });
  return hclFile(
    hcl`
      terraform {
        required_version = ${`>= ${version}`} # for ${new Hcl(because)}

        ${when(
          entries.length > 0,
          hcl`
          required_providers {
            ${lines(entries)}
          }
        `,
        )}
      }
    `,
    configuration,
  );
}

export interface VariableSpec {
  readonly description: string;
  readonly type: Hcl;
  /** Leave it out to make the variable required. */
  readonly default?: HclValue;
  readonly sensitive?: boolean;
  readonly ephemeral?: boolean;
  readonly validations?: readonly (readonly [condition: Hcl, message: string])[];
}

export function variable(name: string, spec: VariableSpec): Hcl {
  const validations = spec.validations?.map(
    ([condition, message]) => hcl`
      validation {
        condition = ${condition}
        error_message = ${message}
      }
    `,
  );
  return hcl`
    variable ${name} {
      description = ${spec.description}
      type = ${spec.type}
      ${when(spec.default !== undefined, hcl`default = ${spec.default}`)}
      ${when(spec.sensitive, hcl`sensitive = true`)}
      ${when(spec.ephemeral, hcl`ephemeral = true`)}

      ${blocks(validations ?? [])}
    }
  `;
}

/** A reference as it can stand anywhere in an expression. It was parsed when it was given. */
export function referenced({ ref }: Reference): Hcl {
  return new Hcl(/^[\w.[\]"*-]+$/.test(ref) ? ref : `(${ref})`);
}

/** An answer that becomes a variable's default, unless it is a reference, which is used where it is needed. */
export interface VariableOrReference {
  readonly declaration: Hcl | undefined;
  readonly value: Hcl;
}

export function input(
  name: string,
  answer: HclValue | Reference,
  spec: Omit<VariableSpec, "default">,
): VariableOrReference {
  if (isReference(answer)) return { declaration: undefined, value: referenced(answer) };
  return { declaration: variable(name, { ...spec, default: answer }), value: hcl`var.${identifier(name)}` };
}

export function nameVariable(name: string): Hcl {
  return variable("name", {
    description: "Starts the name of everything that is created.",
    type: hcl`string`,
    default: name,
    validations: [
      [
        hcl`can(regex("^[a-z](-?[a-z0-9])*$", var.name)) && length(var.name) <= 24`,
        "Use up to 24 lower-case letters, digits and single hyphens, starting with a letter.",
      ],
    ],
  });
}

export function output(name: string, description: string, value: Hcl): Hcl {
  return hcl`
    output ${name} {
      description = ${description}
      value = ${value}
    }
  `;
}

export function modulePath(path: string): Hcl {
  return hcl`"\${path.module}/${inString(path)}"`;
}

/** The versions of one provider that `versionsFile` asks for, so that an approach can be refused before its questions. */
export function needsOf(provider: string | undefined): Needs {
  return Object.fromEntries(Object.entries(PROVIDERS).filter(([name]) => name === provider));
}
