import type { Declaration } from "../../../source/sdk/syntax.ts";
import type { AnswersOf, Approach, Context, Option, Recommendation } from "../../../source/sdk/wizard.ts";
import { error, Questions } from "../../../source/sdk/wizard.ts";
import { kindOfType } from "../azure/kinds.ts";
import { functionsOnly, PLANS, type Sku } from "../azure/plans.ts";

export type ApproachId = "nat-gateway" | "private-network" | "two-pass" | "target" | "fixed-slots";
type AppSource = "new" | "existing" | "module";

export function hostApps({ host }: Context): Declaration[] {
  return host?.declarations.filter(({ kind, type }) => kind === "resource" && kindOfType(type)) ?? [];
}

export function usesNetwork({ approach }: { readonly approach: ApproachId }): boolean {
  return approach === "nat-gateway" || approach === "private-network";
}

function sources(context: Context): Option<AppSource>[] {
  return [
    { value: "new", label: "No, create them" },
    { value: "existing", label: "Yes, in Azure", note: "by name, id or tag" },
    ...(hostApps(context).length > 0 ? [{ value: "module", label: "Yes, in this module's code" } as const] : []),
  ];
}

const situation = new Questions()
  .select("app_source", {
    title: "Do the apps exist already?",
    label: "Apps",
    why: "An app connects to the database from IP addresses that Azure chooses when the app is created. The wizard can create the apps, look them up in Azure, or use the ones in the module that you are adding to.",
    options: (_answers, context) => sources(context),
    default: "new",
    proposal: (_answers, context) => (hostApps(context).length > 0 ? "module" : "new"),
  })
  .select("plan", {
    title: "Which App Service plan do the apps run on?",
    label: "App Service plan",
    why: "An App Service plan is Azure's price tier, not a Terraform plan. It decides whether an app can join a virtual network, and whether Azure lists its outbound addresses. For another size, choose its tier here.",
    hint: "This is Azure's price tier. Basic is the cheapest one that suits every approach.",
    options: (Object.keys(PLANS) as Sku[]).map((sku) => ({
      value: sku,
      label: `${PLANS[sku].label} (${sku})`,
      note: functionsOnly(sku) ? "functions only" : sku === "F1" ? "web apps only" : undefined,
    })),
    default: "B1",
  })
  .confirm("private_only", {
    title: "Must the database stay off the internet?",
    label: "Private only",
    why: "With firewall rules, the database still has a public IP address. Some teams do not allow one at all, even behind a firewall.",
    yes: "Yes, no public address at all",
    no: "No, a firewall is enough",
    default: false,
    check: (privateOnly, { plan }) => {
      const refusal = privateOnly && cannotJoin(plan);
      return refusal ? [error(`${refusal} Choose one of those, or allow a public address.`)] : [];
    },
  });

type Situation = AnswersOf<typeof situation>;

function cannotJoin(plan: Sku): string | undefined {
  if (PLANS[plan].joinsNetwork) return undefined;
  return `Azure does not let an app on the ${PLANS[plan].label} plan (${plan}) join a virtual network. That needs Basic (B1) or higher, or Elastic Premium (EP1).`;
}

function cannotList({ plan }: Situation): string | undefined {
  if (PLANS[plan].addresses !== "hidden") return undefined;
  return `Azure lists no outbound addresses for an app on ${PLANS[plan].label}, so there is nothing to make rules from.`;
}

function cannotBePublic({ private_only }: Situation): string | undefined {
  return private_only
    ? "Firewall rules need a public IP address, and you said that the database must have none."
    : undefined;
}

function knownAlready({ app_source }: Situation): string | undefined {
  return app_source === "existing"
    ? "This approach is for IP addresses that are unknown while Terraform plans. Those of existing apps can be looked up."
    : undefined;
}

const APPROACHES: readonly Approach<Situation, ApproachId>[] = [
  {
    id: "nat-gateway",
    title: "One fixed IP address, through a NAT gateway",
    summary:
      "The apps send all traffic out through one fixed IP address, so there is always exactly one rule. You apply once.",
    catch: "It needs an App Service plan that can join a virtual network, and the database keeps a public address.",
    cost: "About $36 a month for the gateway and its address, and $0.045 a GB.",
    refusal: (answers) => cannotJoin(answers.plan) ?? cannotBePublic(answers),
  },
  {
    id: "private-network",
    title: "No rules: a private network",
    summary: "The apps reach the database at a private address, so no firewall rules are needed. You apply once.",
    catch:
      "It needs an App Service plan that can join a virtual network. Your laptop and CI need a way into that network too.",
    cost: "About $0.50 a month for DNS, and $7 more where a private endpoint is needed.",
    refusal: (answers) => cannotJoin(answers.plan),
  },
  {
    id: "two-pass",
    title: "Look the apps up, and apply twice",
    summary:
      "Terraform looks the apps up while it plans, and makes a rule for each IP address. It needs no special options, so it suits CI.",
    catch: "A new app has no rules until the second apply. Other Azure customers share these addresses.",
    refusal: (answers) => cannotList(answers) ?? cannotBePublic(answers),
  },
  {
    id: "target",
    title: "Create the apps first, with -target",
    summary: "One apply with `-target` creates only the apps. Their addresses are then known to a second, full apply.",
    catch: "The error returns whenever an app is added or replaced, and in every new environment.",
    stopGap: true,
    refusal: (answers) => cannotList(answers) ?? cannotBePublic(answers) ?? knownAlready(answers),
  },
  {
    id: "fixed-slots",
    title: "A fixed number of rules",
    summary:
      "You choose the number of rules, and Terraform fills in the IP addresses during the apply. You apply once.",
    catch:
      "Spare rules repeat addresses. If there are too few rules, you find out only when the first apply stops with an error.",
    refusal: (answers) => cannotList(answers) ?? cannotBePublic(answers) ?? knownAlready(answers),
  },
];

function recommend({ app_source, plan, private_only }: Situation): Recommendation<ApproachId> {
  const { label, joinsNetwork, addresses } = PLANS[plan];
  if (private_only)
    return { approach: "private-network", because: "This is the only approach that needs no public IP address." };
  if (!joinsNetwork)
    return {
      approach: "two-pass",
      because: `Apps on the ${label} tier cannot join a network, and this approach needs no special options.`,
    };
  if (addresses !== "stable")
    return { approach: "nat-gateway", because: `On ${label}, an app has no fixed IP addresses of its own.` };
  if (app_source !== "new")
    return { approach: "two-pass", because: "Your apps exist, and this finds their addresses without changing them." };
  return { approach: "nat-gateway", because: "New apps can start behind one address that never changes." };
}

export const untilApproach = situation
  .approach(
    APPROACHES.map((approach) => ({ ...approach, needs: { azurerm: ">= 4.60, < 6.0" } })),
    recommend,
  )
  .style()
  .providerAlias("azurerm");
