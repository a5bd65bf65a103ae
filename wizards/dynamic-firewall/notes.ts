import { listed, quoted } from "../../source/sdk/text.ts";
import { type Context, error, note, type Problem, warning } from "../../source/sdk/wizard.ts";
import { AZURERM_5_NOTE } from "../shared/azure.ts";
import { isFunction } from "./azure/kinds.ts";
import { groupName, sameName } from "./azure/locator.ts";
import { PLANS } from "./azure/plans.ts";
import { isOnAzurerm5 } from "./azure/provider-version.ts";
import { subscriptionsOf } from "./parts/foundation.ts";
import { appsOf } from "./questions/apps.ts";
import { type Answers, planSystems } from "./questions/index.ts";
import { usesNetwork } from "./questions/situation.ts";

/** Errors that no single answer shows. */
function conflicts(answers: Answers, { host }: Context): Problem[] {
  const problems: Problem[] = [];
  const subscriptions = subscriptionsOf(answers);
  if (subscriptions.length > 1)
    problems.push(
      error(
        `The ids are in different subscriptions (${listed(subscriptions)}), and the provider works in one. Give ids from one subscription.`,
      ),
    );
  const { resource_group, name } = answers;
  const main = typeof resource_group === "string" ? groupName(resource_group) || `${name}-rg` : undefined;
  const inMain = answers.app_source === "new" && main && appsOf(answers).find((app) => sameName(app.group, main));
  if (inMain)
    problems.push(
      error(`${quoted(inMain.text)} names the resource group that everything goes in. Give just \`${inMain.name}\`.`),
    );
  if (answers.app_source === "new" && answers.plan === "F1" && planSystems(answers).filter((one) => one === "Linux")[1])
    problems.push(
      error(
        "Azure allows one Free Linux App Service plan in a region, and each resource group needs its own. Put the Linux apps in one group, or choose Basic (B1).",
      ),
    );
  if (isOnAzurerm5({ host })) problems.push(AZURERM_5_NOTE);
  return problems;
}

function addressRisks(answers: Answers): Problem[] {
  if (usesNetwork(answers)) return [];
  const { label, addresses } = PLANS[answers.plan];
  const shifting = warning(
    `On ${label}, Azure can move a function app to addresses outside its list at any time, and the database will refuse it. For production, use a NAT gateway with Elastic Premium or Basic.`,
  );
  const slow = note("PostgreSQL adds rules one at a time, about a minute each, so a few dozen take a while.");
  return [
    ...(addresses === "shifting" ? [shifting] : []),
    note("Other Azure customers' apps share these addresses, so the rules do not replace a strong password."),
    ...(answers.database === "postgres" ? [slow] : []),
  ];
}

function reservedWords(answers: Answers): Problem[] {
  const apps = answers.app_source === "new" ? appsOf(answers) : [];
  const hosts = [
    ...(answers.server === "" ? [answers.name] : []),
    ...apps.map(({ name }) => `${answers.name}-${name}`),
  ];
  const reserved = hosts.find((host) => /^login|microsoft|windows/.test(host));
  if (!reserved) return [];
  return [
    warning(
      `Azure may refuse a host name that starts ${quoted(reserved)}: it reserves "microsoft", "windows" and a leading "login". Choose another name.`,
    ),
  ];
}

/** What the provider itself copies into the state. The database's password is never among it. */
export function stateSecrets({ app_source, approach, kinds }: Answers): string | undefined {
  if (app_source === "new")
    return kinds.some(isFunction)
      ? "The provider copies the function apps' storage keys into the state, and each app's publishing password, although logging in with it is switched off. Keep the state private."
      : "The provider copies each app's publishing password into the state. Logging in with it is switched off.";
  return app_source === "existing" && approach === "two-pass"
    ? "Reading an app copies its publishing password and its settings into the state. Keep the state private."
    : undefined;
}

export function generalNotes(answers: Answers, context: Context): Problem[] {
  const secrets = stateSecrets(answers);
  const retiring = answers.app_source === "new" && answers.plan === "Y1" && answers.kinds.includes("linux-function");
  return [
    ...conflicts(answers, context),
    ...reservedWords(answers),
    ...addressRisks(answers),
    ...(retiring ? [warning("Azure retires Linux function apps on Consumption after 30 September 2028.")] : []),
    ...(secrets ? [answers.app_source === "new" ? note(secrets) : warning(secrets)] : []),
  ];
}
