import type { Context, Output, Problem, Wizard } from "../../source/sdk/wizard.ts";
import { defineWizard, error, md, prose } from "../../source/sdk/wizard.ts";
import { guideFiles } from "../shared/readme.ts";
import type { Solution } from "../shared/solution.ts";
import { cloudFormationSignal } from "./approaches/cloudformation-signal/index.ts";
import { fargate } from "./approaches/fargate/index.ts";
import { loadBalancer } from "./approaches/load-balancer/index.ts";
import { packerImage } from "./approaches/packer-image/index.ts";
import { sshWait } from "./approaches/ssh-wait/index.ts";
import { twoStacks } from "./approaches/two-stacks/index.ts";
import { exposureNotes, TIME_WITHOUT_ACL, unlistedTraffic } from "./exposure.ts";
import { ordering } from "./index.ts";
import { type Ordering, questions } from "./questions/index.ts";
import { type ApproachId, costOf } from "./questions/situation.ts";
import { transition } from "./transition.ts";

const SOLUTIONS: Readonly<Record<ApproachId, (answers: Ordering, context: Context) => Solution>> = {
  "ssh-wait": sshWait,
  "cloudformation-signal": cloudFormationSignal,
  "packer-image": packerImage,
  "two-stacks": twoStacks,
  "load-balancer": loadBalancer,
  fargate,
};

const GITATTRIBUTES = `# These run on Linux, so a checkout on Windows must not change their line ends.
boot.* -text
*.sh -text
*.sh.tftpl -text
`;

function nameProblems({ name, approach }: Ordering): Problem[] {
  if (/^sg(-|$)/.test(name)) return [error("AWS keeps names that start with `sg-` for itself. Choose another name.")];
  return approach === "fargate" && name.length < 2
    ? [error("An ECR repository's name needs at least two characters. Choose a longer name.")]
    : [];
}

function generate(answers: Ordering, context: Context): Output {
  const { files = {}, notes = [], next = [], purpose, fix, more = [] } = SOLUTIONS[answers.approach](answers, context);
  const protection = md`
    ## What is protected, and when

    ${prose(TIME_WITHOUT_ACL[answers.approach])}

    The ACL allows \`var.inbound_rules\`, \`var.outbound_rules\` and their replies. It covers whole subnets, and does
    not filter traffic inside one. ${prose(unlistedTraffic(answers).join(" "))}
  `;
  const cost =
    answers.instance === ""
      ? `${costOf(answers.approach)} That is the list price in us-east-1, rounded, without traffic.`
      : "Nothing more than your instance costs now. The gate and the ACL are free.";
  const { name, style } = answers;
  const guide = guideFiles({ name, scenario: ordering, purpose, fix, next, cost, more: [protection, ...more] });
  return {
    files: style === "minimal" ? files : { ...files, ...guide, ".gitattributes": GITATTRIBUTES },
    notes: [...nameProblems(answers), ...exposureNotes(answers), ...notes],
    next,
    cost,
  };
}

export const wizard: Wizard = defineWizard({ questions, generate, transition });
