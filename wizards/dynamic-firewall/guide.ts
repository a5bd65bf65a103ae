import { count } from "../../source/sdk/text.ts";
import { type Files, fixedMarkdown, type Markdown, md, type NextCommand } from "../../source/sdk/wizard.ts";
import { guideFiles } from "../shared/readme.ts";
import type { Solution } from "../shared/solution.ts";
import { DATABASES } from "./azure/databases.ts";
import { monthlyCost } from "./cost.ts";
import { dynamicFirewall } from "./index.ts";
import { stateSecrets } from "./notes.ts";
import passwordText from "./password.md?raw";
import { appsOf } from "./questions/apps.ts";
import type { Answers } from "./questions/index.ts";

const APP_LOGIN = md`
  Each app gets the setting \`DATABASE_HOST\` and a managed identity, but no password: app settings are stored in the
  state. Give it a database user of its own, through that identity or a Key Vault reference.
`;

const VARIABLES_EXAMPLE = `# The one required variable is a password, so do not write it here or in any file:
#
# database_password = (Terraform asks for it)
#
# In CI, set the environment variable TF_VAR_ followed by that name.
`;

function secrets(answers: Answers): Markdown | undefined {
  const inState = stateSecrets(answers);
  const paragraphs = [
    answers.server === "" ? fixedMarkdown(passwordText) : undefined,
    answers.app_source === "new" ? APP_LOGIN : undefined,
    inState ? md`${inState}` : undefined,
  ].filter((paragraph) => paragraph !== undefined);
  if (paragraphs.length === 0) return undefined;
  return paragraphs.reduce(
    (section, paragraph) => md`
      ${section}

      ${paragraph}
    `,
    md`## Passwords`,
  );
}

function purpose(answers: Answers): Markdown {
  const apps = {
    new: count(appsOf(answers).length, "new Azure app"),
    existing: "your existing Azure apps",
    module: "this module's Azure apps",
  }[answers.app_source];
  const server = `${answers.server === "" ? "a new" : "an existing"} ${DATABASES[answers.database].noun}`;
  return md`Lets ${apps} reach ${server}.`;
}

export function guide(answers: Answers, { fix, more = [] }: Solution, next: readonly NextCommand[]): Files {
  return {
    ...guideFiles({
      name: answers.name,
      scenario: dynamicFirewall,
      purpose: purpose(answers),
      fix,
      next,
      cost: monthlyCost(answers),
      more: [...more, secrets(answers)],
    }),
    ...(answers.server === "" ? { "terraform.tfvars.example": VARIABLES_EXAMPLE } : {}),
  };
}
