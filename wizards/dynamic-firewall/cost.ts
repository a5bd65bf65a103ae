import { count, listed, number } from "../../source/sdk/text.ts";
import { DATABASES } from "./azure/databases.ts";
import { PLANS } from "./azure/plans.ts";
import { livesInSubnet } from "./parts/server.ts";
import { type Answers, planSystems } from "./questions/index.ts";

export function monthlyCost(answers: Answers): string {
  const { noun, monthly } = DATABASES[answers.database];
  const systems = answers.app_source === "new" ? planSystems(answers) : [];
  const plans = systems.reduce((sum, system) => sum + PLANS[answers.plan].monthly[system], 0);
  const items: (readonly [string, number])[] = [
    [count(systems.length, `${answers.plan} plan`), plans],
    [`the ${noun}`, answers.server === "" ? monthly : 0],
    ["the NAT gateway", answers.approach === "nat-gateway" ? 36 : 0],
    ["the private endpoint", answers.approach === "private-network" && !livesInSubnet(answers) ? 8 : 0],
  ];
  const charged = items.filter(([, dollars]) => dollars > 0);
  if (charged.length === 0) return "Nothing more than your apps and database cost now.";
  const total = charged.reduce((sum, [, dollars]) => sum + dollars, 0);
  const parts = listed(charged.map(([what, dollars]) => `${what} ($${number(dollars)})`));
  return `Roughly $${number(total)} a month before traffic, used or not: ${parts}.`;
}
