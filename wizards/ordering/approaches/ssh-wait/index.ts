import type { Context, Markdown, Problem } from "../../../../source/sdk/wizard.ts";
import { codeBlock, Hcl, hcl, inlineCode, md, note, prose, warning } from "../../../../source/sdk/wizard.ts";
import { assertion } from "../../../shared/assertion.ts";
import { APPLY, PLAN, TEST } from "../../../shared/readme.ts";
import type { Solution } from "../../../shared/solution.ts";
import { ACL_OUTPUT, acl, association, REPLIES_ASSERTION, ruleVariables } from "../../parts/acl.ts";
import { BOOT_TIMEOUT } from "../../parts/machine-settings.ts";
import { networkOf } from "../../parts/network.ts";
import { nextCommands } from "../../parts/next-commands.ts";
import { orderRun } from "../../parts/runs.ts";
import { askedAtPlan, stackFiles } from "../../parts/stack.ts";
import type { Ordering } from "../../questions/index.ts";
import { covering, rulesOf } from "../../traffic.ts";
import { gate, gateAddress, gateTriggers } from "./gate.ts";
import { bastionInput, connectionVariables } from "./inputs.ts";
import waitForBoot from "./wait-for-boot.sh?raw";
import { waitedFor } from "./waited-for.ts";

const ENGINES = {
  current: ["1.11", "the ephemeral key variable, on both engines"],
  "before-1.11": ["1.4", "terraform_data"],
  "before-1.4": ["1.2", "replace_triggered_by"],
} as const;

const NO_EPHEMERAL =
  "Your version would store an SSH key from a variable in every saved plan. So the key is read from a file or from your SSH agent.";

const SSH_CLOSES =
  "Once the apply has succeeded, the ACL blocks SSH, for you too. To keep it, add an inbound rule such as `22 from 203.0.113.7`, with your own IP address.";

const ANOTHER_KEY = md`An instance keeps the key that it started with. Another \`var.ssh_public_key\`, such as a teammate's, replaces only the key pair, and is used for the next new instance.`;

const LOAD_KEY = { command: "ssh-add", why: "loads the SSH key that Terraform logs in with" };

function closesSsh({ inbound }: Ordering): boolean {
  return covering(rulesOf(inbound, "inbound"), 22).length === 0;
}

function notes(answers: Ordering): Problem[] {
  const { engine_version, instance, style } = answers;
  const found: Problem[] = closesSsh(answers) ? [(instance === "" ? note : warning)(SSH_CLOSES)] : [];
  if (instance !== "")
    found.push(
      warning(
        "Your instance must run cloud-init and allow SSH from the computer that runs Terraform. Its security group is not changed. Remove any other ACL that this configuration gives its subnet.",
      ),
    );
  if (style === "minimal") return found;
  if (engine_version === "before-1.4")
    found.push(
      note(
        `Before version 1.4, the waiting is done by a \`null_resource\`. The tests cannot run until you upgrade to 1.7. ${NO_EPHEMERAL}`,
      ),
    );
  if (engine_version === "before-1.11")
    found.push(note(`The tests need version 1.7. On 1.6, delete the folder tests/ before \`init\`. ${NO_EPHEMERAL}`));
  return found;
}

function manual(answers: Ordering): Markdown[] {
  const example = `resource "aws_route53_record" "app" {\n  # ...\n  depends_on = [${gateAddress(answers)}]\n}`;
  const replace =
    answers.instance === ""
      ? md`Fix the script and apply, which replaces the instance. To retry it unchanged, add \`-replace=aws_instance.this\`.`
      : md`Fix the script and replace the instance: cloud-init remembers its failure.`;
  const key =
    answers.engine_version === "current"
      ? md`In CI, put the key's text in \`var.ssh_private_key\`, which is never saved.`
      : md`${NO_EPHEMERAL}`;
  return [
    md`
      ## Ordering anything else

      ${codeBlock("hcl", example)}
    `,
    md`
      ## The SSH key

      Load your key with \`ssh-add\`, or set \`var.ssh_private_key_file\`.
      ${key}
      Terraform does not check the instance's host key, so the gate sends it nothing secret.

      ${answers.instance === "" ? ANOTHER_KEY : md``}

      ${prose(closesSsh(answers) ? SSH_CLOSES : "")}
    `,
    md`
      ## When the gate fails

      The apply stops, and the ACL is not attached. The next apply runs the gate again.

      | It says | Do this |
      | --- | --- |
      | The boot failed | Read \`/var/log/cloud-init-output.log\` on the instance. ${replace} |
      | Still running | Apply again, or raise \`var.boot_timeout_minutes\`. |
      | Timeout, or no authentication | Check the key, \`var.ssh_user\`, and that the security group allows your IP address. |
    `,
  ];
}

export function sshWait(answers: Ordering, context: Context): Solution {
  const network = networkOf(answers);
  const machine = waitedFor(answers, network);
  const bastion = bastionInput(answers);
  const finished = new Hcl(gateAddress(answers));
  const old = answers.engine_version === "before-1.4";
  const isMinimal = answers.style === "minimal";
  const inputs = [...machine.inputs, ...(bastion ? [bastion] : []), ...network.inputs];
  const order = hcl`
    # On the gate, not on the instance, which counts as created when its script starts.
    depends_on = [${finished}]
  `;
  const files = stackFiles(answers, context, {
    engine: ENGINES[isMinimal && !old ? "before-1.11" : answers.engine_version],
    providers: { aws: true, null: old },
    inputs,
    variables: [...ruleVariables(answers), BOOT_TIMEOUT, ...connectionVariables(answers), ...machine.variables],
    blocks: {
      main: [
        ...machine.main,
        gate(answers, { instanceId: machine.id, address: machine.address, bastion: bastion?.value }),
      ],
      acl: [acl(answers, { vpcId: network.vpcId, order }), association(network.subnet, finished)],
      network: machine.network,
      outputs: [machine.outputs, ACL_OUTPUT],
    },
    optional: hcl`
      # Unless your SSH agent holds the key:
      # ssh_private_key_file = "~/.ssh/id_ed25519"
    `,
    mocks: [network.mock, machine.mock],
    moreProviders: old ? hcl`mock_provider "null" {}` : undefined,
    runs: orderRun("acl_waits_for_the_gate", hcl`aws_network_acl.this`, [
      assertion(
        hcl`contains(keys(${finished}.${gateTriggers(answers)}), "instance_id")`,
        "The ACL must wait for a gate that runs again for each new instance.",
      ),
      machine.assertion,
      REPLIES_ASSERTION,
    ]),
  });
  return {
    files: { ...files, ...machine.files, ...(!isMinimal && { "wait-for-boot.sh": waitForBoot }) },
    notes: [...notes(answers), ...askedAtPlan(answers, inputs)],
    next: nextCommands(answers, inputs, { apply: [LOAD_KEY, PLAN, APPLY] }).filter((step) => !(old && step === TEST)),
    purpose: md`A network ACL that is attached only after an EC2 instance's boot script has succeeded.`,
    fix: md`
      ${inlineCode(gateAddress(answers))} is a gate: a resource that finishes only when the machine is ready. It logs in over SSH and runs \`wait-for-boot.sh\`, which waits for
      cloud-init and fails if the script failed or took too long. \`aws_network_acl.this\` depends on the gate.

      When the instance is replaced, \`aws_network_acl_association.this\` is removed first, so the new script can
      download too. It comes back when the gate passes again.
    `,
    more: manual(answers),
  };
}
