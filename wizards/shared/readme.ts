import type { Scenario } from "../../source/sdk/scenario.ts";
import { codeBlock, type Files, Markdown, md, type NextCommand, prose, type Style } from "../../source/sdk/wizard.ts";
import type { Solution } from "./solution.ts";

export const INIT: NextCommand = { command: "terraform init" };
export const TEST: NextCommand = { command: "terraform test", why: "needs no cloud account" };
export const PLAN: NextCommand = { command: "terraform plan", why: "shows what would happen, and changes nothing" };
export const APPLY: NextCommand = { command: "terraform apply", why: "read the plan before you say yes" };
export const DESTROY: NextCommand = { command: "terraform destroy", why: "when you no longer need it", removes: true };

export type Cloud = "aws" | "azure" | "google";

const SIGN_IN: Readonly<Record<Cloud, readonly NextCommand[]>> = {
  aws: [{ command: "aws sso login", why: "or sign in to AWS in your team's way" }],
  azure: [
    { command: "az login", why: "sign in to Azure, and choose a subscription" },
    { command: 'export ARM_SUBSCRIPTION_ID="$(az account show --query id -o tsv)"' },
  ],
  google: [{ command: "gcloud auth application-default login", why: "sign in to Google Cloud" }],
};

interface CommandOptions {
  /** Absent where no cloud is used. */
  readonly cloud?: Cloud;
  /** The minimal style has no test and no example value file. */
  readonly style?: Style;
  /** The required variables, in words. */
  readonly toFillIn?: string;
  /** In place of the one plan and apply, with all that follows until the day it is destroyed. */
  readonly apply?: readonly NextCommand[];
  /** In place of the one destroy. */
  readonly destroy?: readonly NextCommand[];
}

/** The whole life of a configuration, from signing in to destroying it. */
export function usualCommands(options: CommandOptions): NextCommand[] {
  const fillIn = (what: string | undefined): NextCommand[] =>
    what ? [{ command: "cp terraform.tfvars.example terraform.tfvars", why: `then fill in ${what}` }] : [];
  const { cloud, style, toFillIn, apply = [PLAN, APPLY], destroy = [DESTROY] } = options;
  const prepare = style === "minimal" ? [] : [TEST, ...fillIn(toFillIn)];
  return [INIT, ...prepare, ...(cloud ? SIGN_IN[cloud] : []), ...apply, ...destroy];
}

const GITIGNORE = `# Downloaded again by init. Do commit .terraform.lock.hcl and .tf-wizard/.
.terraform/

# State, saved plans and variable files can hold secrets.
*.tfstate
*.tfstate.*
state.json
tfplan
*.tfplan
plan.json
*.tfvars
*.tfvars.json
crash.log

# Your saved answers, even if they are called plan or state.
!.tf-wizard/*.json
`;

interface Guide extends Pick<Solution, "purpose" | "fix" | "more"> {
  readonly name: string;
  readonly scenario: Scenario;
  readonly next: readonly NextCommand[];
  /** As in `Output`. */
  readonly cost?: string;
}

/** The README and the `.gitignore` that every generated folder has. */
export function guideFiles({ name, scenario: { trap }, purpose, fix, next, cost, more = [] }: Guide): Files {
  const commands = next.map(({ command, why }) => (why ? `${command}  # ${why}` : command)).join("\n");
  const sections = [cost ? new Markdown(`## Monthly cost\n\n${prose(cost).text}`) : undefined, ...more];
  const readme = md`
    # ${name}

    ${purpose}

    ## The mistake that this avoids

    ${codeBlock("hcl", trap?.code ?? "")}

    ${prose(trap?.result ?? "")}

    ${prose(trap?.cause ?? "")}

    ## How this configuration avoids it

    ${fix}

    ## Commands

    ${codeBlock("sh", commands)}

    If you use OpenTofu, type \`tofu\` in place of \`terraform\`.

    ${new Markdown(sections.flatMap((section) => (section ? `${section.text}\n\n` : [])).join(""))}## Changing it

    You can edit any file by hand. To change an answer, run \`tf-wizard update\`, which keeps your edits. It needs
    the record of your answers in \`.tf-wizard/\`, so commit that folder too.

    To look up a word on this page, run \`tf-wizard explain WORD\`.
  `;
  return { "README.md": `${readme.text}\n`, ".gitignore": GITIGNORE };
}
