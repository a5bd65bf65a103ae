import { type Context, type Problem, type Transition, warning } from "../../source/sdk/wizard.ts";
import { functionsOnly, PLANS } from "./azure/plans.ts";
import { appAddresses } from "./parts/apps.ts";
import type { Answers } from "./questions/index.ts";
import { usesNetwork } from "./questions/situation.ts";

function notes(before: Answers, after: Answers, context: Context): Problem[] {
  const [from, to] = [PLANS[before.plan], PLANS[after.plan]];
  const bothNew = before.app_source === "new" && after.app_source === "new";
  const problems: Problem[] = [];
  if (bothNew && from.family !== to.family && (functionsOnly(before.plan) || functionsOnly(after.plan)))
    problems.push(
      warning(
        `Azure cannot resize an App Service plan from ${from.label} to ${to.label}. Apply with \`-replace\` for the plans and the apps, then deploy your code again.`,
      ),
    );
  if (usesNetwork(before) && !usesNetwork(after) && before.app_source !== "existing") {
    const targets = appAddresses(before, context).map(({ source }) => `-target="${source}"`);
    const first =
      before.app_source === "module" ? "Take `virtual_network_subnet_id` out of each app. Then run" : "First run";
    problems.push(
      warning(
        `Terraform would delete the subnet before the apps have left it, which Azure refuses. ${first} \`terraform apply ${targets.join(" ")}\`, and then apply the rest.`,
      ),
    );
  }
  const keyed = ["two-pass", "target"];
  if (before.approach !== after.approach && !(keyed.includes(before.approach) && keyed.includes(after.approach)))
    problems.push(
      warning(
        "Terraform may remove the old way to reach the database before the new one is ready, so the apps may lose it for a short time.",
      ),
    );
  return problems;
}

export function transition(before: Answers, after: Answers, context: Context): Transition {
  return { notes: notes(before, after, context) };
}
