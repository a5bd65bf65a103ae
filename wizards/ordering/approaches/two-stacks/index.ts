import { fixedMarkdown, md, type NextCommand, note } from "../../../../source/sdk/wizard.ts";
import { DESTROY, usualCommands } from "../../../shared/readme.ts";
import type { Solution } from "../../../shared/solution.ts";
import { networkOf } from "../../parts/network.ts";
import { nextCommands } from "../../parts/next-commands.ts";
import { askedAtPlan, inFolder } from "../../parts/stack.ts";
import type { Ordering } from "../../questions/index.ts";
import { computeStack } from "./compute.ts";
import fix from "./fix.md?raw";
import { lockDownStack } from "./lock-down.ts";
import replacingTheInstance from "./replacing-the-instance.md?raw";
import waitUntilReady from "./wait-until-ready.sh?raw";

function commandsIn(folder: string, steps: readonly NextCommand[]): NextCommand[] {
  return steps.map((step) => ({
    ...step,
    command: step.command
      .replace(/^terraform /, `terraform -chdir=${folder} `)
      .replaceAll(" terraform.tfvars", ` ${folder}/terraform.tfvars`),
  }));
}

export function twoStacks(answers: Ordering): Solution {
  const network = networkOf(answers);
  return {
    files: {
      ...inFolder("compute", computeStack(answers, network)),
      ...inFolder("lock-down", lockDownStack(answers)),
      "wait-until-ready.sh": waitUntilReady,
    },
    notes: [
      ...askedAtPlan(answers, network.inputs),
      note(
        "Destroy the lock-down stack before any apply that replaces the instance, or the ACL will block the new instance's downloads.",
      ),
    ],
    next: [
      ...commandsIn("compute", nextCommands(answers, network.inputs, { destroy: [] })),
      {
        command: `sh wait-until-ready.sh "$(terraform -chdir=compute output -raw instance_id)" ${answers.region}`,
        why: "needs the AWS CLI",
      },
      ...commandsIn("lock-down", usualCommands({ style: answers.style })),
      ...commandsIn("compute", [{ ...DESTROY, why: "only after the lock-down stack" }]),
    ],
    purpose: md`An EC2 instance in one state, and its network ACL in another that is applied once the boot script has succeeded.`,
    fix: fixedMarkdown(fix),
    more: [fixedMarkdown(replacingTheInstance)],
  };
}
