import { listed } from "../../../source/sdk/text.ts";
import type { Context, Files, Hcl, HclValue, Problem, Reference } from "../../../source/sdk/wizard.ts";
import { blocks, fixed, hcl, hclFile, identifier, isReference, lines, note, when } from "../../../source/sdk/wizard.ts";
import { AWS_PROVIDER, awsRegionVariable } from "../../shared/aws.ts";
import type { Requirements, VariableOrReference, VariableSpec } from "../../shared/configuration.ts";
import { input, nameVariable, variable, versionsFile } from "../../shared/configuration.ts";
import { withPlainValues } from "../../shared/plain-values.ts";
import type { Blocks } from "../../shared/solution.ts";
import type { Ordering } from "../questions/index.ts";
import { OLDEST_ENGINE } from "../questions/situation.ts";

export interface StackInput extends VariableOrReference {
  /** Present when the person must supply it. */
  readonly required?: { readonly name: string; readonly example: HclValue };
}

type Spec = Omit<VariableSpec, "default">;

export function required(name: string, example: HclValue, spec: Spec): StackInput {
  return { declaration: variable(name, spec), value: hcl`var.${identifier(name)}`, required: { name, example } };
}

export function isBlank(answer: string | readonly string[] | Reference): boolean {
  return !isReference(answer) && answer.length === 0;
}

/** An answer that was left empty becomes a required variable. */
export function stackInput(
  name: string,
  answer: string | readonly string[] | Reference,
  example: HclValue,
  spec: Spec,
): StackInput {
  return isBlank(answer) ? required(name, example, spec) : input(name, answer, spec);
}

/** The required variables in words, for "then fill in …". */
export function toFillIn(inputs: readonly StackInput[]): string | undefined {
  return listed(inputs.flatMap((one) => one.required?.name ?? [])) || undefined;
}

/** The minimal style has no example value file. */
export function askedAtPlan({ style }: Ordering, inputs: readonly StackInput[]): Problem[] {
  const names = listed(inputs.flatMap(({ required }) => (required ? `\`var.${required.name}\`` : [])));
  return style === "minimal" && names
    ? [note(`Terraform asks for ${names} at each plan, unless you set the value in terraform.tfvars.`)]
    : [];
}

interface Stack extends Partial<Requirements> {
  readonly inputs: readonly StackInput[];
  readonly variables: Blocks;
  /** The blocks of each `.tf` file, by its name without the ending. */
  readonly blocks: Readonly<Record<string, Blocks>>;
  /** An output that one of the next steps reads, and so the only one of the minimal style. */
  readonly usedOutput?: Hcl;
  /** The one variable with a default that the minimal style keeps, because people change it often. */
  readonly keptVariable?: string;
  /** Lines that end terraform.tfvars.example. */
  readonly optional?: Hcl;
  readonly mocks: Blocks;
  /** Mocks of providers besides AWS. */
  readonly moreProviders?: Hcl;
  readonly runs: Hcl;
}

/** The context of a stack that shares no module, wherever it is written. */
export const OWN_FOLDER: Context = {};

/** The files of one root configuration. */
export function stackFiles({ name, region, style }: Ordering, { host }: Context, stack: Stack): Files {
  // A module that is shared gets no test.
  const hasTest = style === "reusable" && !host;
  const {
    engine = hasTest ? ["1.7", "the mock provider in tests/"] : [OLDEST_ENGINE, "conditions and triggers in lifecycle"],
    providers = { aws: true },
    configuration = AWS_PROVIDER,
  } = stack;
  const versions = versionsFile({ engine, providers, configuration });
  const variables = [
    nameVariable(name),
    awsRegionVariable(region),
    ...stack.inputs.map(({ declaration }) => declaration),
    ...stack.variables,
  ];
  if (style === "reusable") return reusableFiles(versions, variables, stack);
  const code = Object.entries(stack.blocks).flatMap(([file, parts]) => (file === "outputs" ? [] : parts));
  const whole = blocks([fixed(versions), ...variables, ...code, stack.usedOutput]);
  return { "main.tf": hclFile(withPlainValues(whole, stack.keptVariable ? [stack.keptVariable] : [])) };
}

function reusableFiles(versions: string, variables: Blocks, stack: Stack): Files {
  const examples = stack.inputs.flatMap(({ required }) =>
    required ? hcl`${identifier(required.name)} = ${required.example}` : [],
  );
  const files: Record<string, string> = {
    "versions.tf": versions,
    "variables.tf": hclFile(...variables),
  };
  for (const [file, parts] of Object.entries(stack.blocks)) {
    if (parts.some(Boolean)) files[`${file}.tf`] = hclFile(...parts);
  }
  if (examples.length > 0)
    files["terraform.tfvars.example"] = hclFile(
      hcl`# Replace these examples. variables.tf says what each one is.`,
      lines(examples),
      stack.optional,
    );
  files["tests/ordering.tftest.hcl"] = hclFile(
    hcl`
      mock_provider "aws" {
        ${blocks(stack.mocks)}
      }
    `,
    stack.moreProviders,
    when(
      examples.length > 0,
      hcl`
        variables {
          ${lines(examples)}
        }
      `,
    ),
    stack.runs,
  );
  return files;
}

export function inFolder(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}
