import { type Context, fixed, fixedMarkdown, type Hcl, hcl, inlineCode, md } from "../../../../source/sdk/wizard.ts";
import { assertion } from "../../../shared/assertion.ts";
import { modulePath } from "../../../shared/configuration.ts";
import type { Solution } from "../../../shared/solution.ts";
import { ACL_OUTPUT, acl, association, REPLIES_ASSERTION, ruleVariables } from "../../parts/acl.ts";
import { afterWayOut, scriptName } from "../../parts/boot-script.ts";
import { baseImage, launchTemplate } from "../../parts/machine.ts";
import {
  BOOT_TIMEOUT,
  IMAGE_MOCK,
  INSTANCE_PROFILE,
  MACHINE_SIZE,
  TEMPLATE_MOCK,
} from "../../parts/machine-settings.ts";
import { type Network, networkOf } from "../../parts/network.ts";
import { nextCommands } from "../../parts/next-commands.ts";
import { REPORTERS } from "../../parts/reporter.ts";
import { orderRun } from "../../parts/runs.ts";
import { inboundRules, securityGroup } from "../../parts/security-group.ts";
import { askedAtPlan, stackFiles } from "../../parts/stack.ts";
import type { Ordering } from "../../questions/index.ts";
import template from "./instance.yaml?raw";
import outputs from "./outputs.tf?raw";
import stackMock from "./stack-mock.hcl?raw";
import whenTheStackFails from "./when-the-stack-fails.md?raw";

function stack(network: Network): Hcl {
  return hcl`
    # The gate. Creating it ends when the instance signals, and fails if the script did.
    resource "aws_cloudformation_stack" "this" {
      name = var.name
      template_body = file("\${path.module}/instance.yaml")
      on_failure = "DO_NOTHING" # Keeps a failed instance, and its log, until the next apply.

      parameters = {
        ImageId = data.aws_ami.this.id
        LaunchTemplateId = aws_launch_template.this.id
        LaunchTemplateVersion = aws_launch_template.this.latest_version
        SignalTimeout = "PT\${var.boot_timeout_minutes}M"
      }

      timeouts {
        create = "\${var.boot_timeout_minutes + 10}m" # Longer than the stack's own limit.
      }

      ${afterWayOut(network)}

      # The ACL is lifted only for a new stack, so a change replaces the stack and never updates it.
      # A new base image alone changes nothing; a replacement takes the newest.
      lifecycle {
        replace_triggered_by = [aws_launch_template.this.latest_version]
        ignore_changes = [parameters]
      }
    }
  `;
}

export function cloudFormationSignal(answers: Ordering, context: Context): Solution {
  const network = networkOf(answers);
  const script = scriptName(answers);
  const userData = hcl`
    base64encode(templatefile("\${path.module}/signal.sh.tftpl", {
      script_base64 = filebase64(${modulePath(script)})
      stack = var.name
      region = split(".", data.aws_region.current.endpoint)[1] # aws 5 and 6 have different attributes for its name.
    }))
  `;
  const order = hcl`
    # The stack is complete only when the boot script has succeeded.
    depends_on = [aws_cloudformation_stack.this]
  `;
  const files = stackFiles(answers, context, {
    inputs: network.inputs,
    variables: [...ruleVariables(answers), BOOT_TIMEOUT, MACHINE_SIZE, INSTANCE_PROFILE],
    blocks: {
      main: [
        hcl`data "aws_region" "current" {}`,
        baseImage(answers),
        launchTemplate(answers, network, { userData, subnetId: network.subnet }),
        stack(network),
      ],
      acl: [
        acl(answers, { vpcId: network.vpcId, order }),
        association(network.subnet, hcl`aws_cloudformation_stack.this.id`),
      ],
      network: [...network.blocks, securityGroup(network.vpcId), inboundRules(answers)],
      outputs: [fixed(outputs), ACL_OUTPUT],
    },
    mocks: [network.mock, IMAGE_MOCK, TEMPLATE_MOCK, fixed(stackMock)],
    runs: orderRun("acl_waits_for_the_signal", hcl`aws_network_acl.this`, [
      assertion(
        hcl`yamldecode(aws_cloudformation_stack.this.template_body).Resources.Instance.CreationPolicy.ResourceSignal.Count == 1`,
        "The ACL must wait for a stack that waits for the instance's signal.",
      ),
      assertion(
        hcl`strcontains(base64decode(aws_launch_template.this.user_data), "trap signal EXIT")`,
        "The instance must signal however the script ends.",
      ),
      REPLIES_ASSERTION,
    ]),
  });
  return {
    files: {
      ...files,
      [script]: answers.script,
      "signal.sh.tftpl": REPORTERS["cloudformation-signal"],
      // CloudFormation fails a stack that asks for an address which the instance does not have.
      "instance.yaml": network.isPublic ? template : template.replace("PublicIp", "PrivateIp"),
    },
    notes: askedAtPlan(answers, network.inputs),
    next: nextCommands(answers, network.inputs),
    purpose: md`An EC2 instance that reports the end of its boot script, and a network ACL that waits for that report.`,
    fix: md`
      The instance is created by \`aws_cloudformation_stack.this\`, whose \`CreationPolicy\` waits for a signal.
      \`signal.sh.tftpl\` runs ${inlineCode(script)} and sends its exit status with \`cfn-signal\`, which needs
      outbound HTTPS but no open port and no IAM role. \`aws_network_acl.this\` depends on the stack, and so can
      anything else.

      An edited script replaces the whole stack. The ACL is detached first, and comes back after the new signal.
    `,
    more: [fixedMarkdown(whenTheStackFails)],
  };
}
