import { type Context, fixed, fixedMarkdown, type Hcl, hcl, md, note } from "../../../../source/sdk/wizard.ts";
import { assertion } from "../../../shared/assertion.ts";
import { modulePath, output } from "../../../shared/configuration.ts";
import type { Solution } from "../../../shared/solution.ts";
import { ACL_OUTPUT, acl, REPLIES_ASSERTION, ruleVariables } from "../../parts/acl.ts";
import { scriptName } from "../../parts/boot-script.ts";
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
import { orderRun } from "../../parts/runs.ts";
import { securityGroup } from "../../parts/security-group.ts";
import { portVariable, replicasVariable } from "../../parts/service.ts";
import { askedAtPlan, stackFiles } from "../../parts/stack.ts";
import type { Ordering } from "../../questions/index.ts";
import { balancerOf } from "./balancer.ts";
import fix from "./fix.md?raw";
import healthCheckPath from "./health-check-path.tf?raw";
import mocks from "./mocks.hcl?raw";
import whenTheWaitTimesOut from "./when-the-wait-times-out.md?raw";

function group(network: Network, listener: Hcl): Hcl {
  const path = [
    hcl`aws_vpc_security_group_egress_rule.to_targets`,
    hcl`aws_vpc_security_group_ingress_rule.from_balancer`,
  ];
  return hcl`
    # The gate. Creating it ends when the load balancer finds its instances healthy.
    resource "aws_autoscaling_group" "this" {
      # The wait happens only at creation, so each version of the template gets a new group.
      name_prefix = "\${var.name}-v\${aws_launch_template.this.latest_version}-"

      min_size = var.replicas
      max_size = var.replicas
      vpc_zone_identifier = ${network.subnet}
      target_group_arns = [aws_lb_target_group.this.arn]

      min_elb_capacity = var.replicas
      wait_for_capacity_timeout = "\${var.boot_timeout_minutes}m"

      # An account's first group can fail to launch until AWS has created its role. This waits for the next try.
      ignore_failed_scaling_activities = true

      # A shorter grace period would end instances that are still booting.
      health_check_type = "ELB"
      health_check_grace_period = var.boot_timeout_minutes * 60

      launch_template {
        id = aws_launch_template.this.id
        version = aws_launch_template.this.latest_version
      }

      # The script needs its way out, and no target is checked until a listener uses its group.
      depends_on = ${[...network.wayOut, ...path, listener]}

      lifecycle {
        create_before_destroy = true # The old group serves until the new one is healthy.
      }
    }
  `;
}

function insideVpc({ network }: Ordering, { vpcId }: Network): Hcl {
  const entry = (cidr: Hcl): Hcl => hcl`{ protocol = "-1", from_port = 0, to_port = 0, cidr = ${cidr} }`;
  const why = hcl`# The load balancer reaches its targets across subnets. Security groups still apply.`;
  if (network === "new")
    return hcl`
      ${why}
      locals {
        inside_vpc = { "32100" = ${entry(hcl`var.vpc_cidr`)} }
      }
    `;
  return hcl`
    data "aws_vpc" "this" {
      id = ${vpcId}
    }

    ${why}
    locals {
      vpc_cidrs = distinct(concat([data.aws_vpc.this.cidr_block], data.aws_vpc.this.cidr_block_associations[*].cidr_block))
      inside_vpc = { for index, cidr in local.vpc_cidrs : 32100 + index => ${entry(hcl`cidr`)} }
    }
  `;
}

export function loadBalancer(answers: Ordering, context: Context): Solution {
  const network = networkOf(answers);
  const balancer = balancerOf(answers, network);
  const script = scriptName(answers);
  const inputs = [...network.inputs, ...balancer.inputs];
  const order = hcl`
    # The group counts as created only when its targets are healthy.
    depends_on = [aws_autoscaling_group.this]
  `;
  // No certificate can cover the balancer's own name, so an https URL made from it would fail.
  const address =
    balancer.scheme === "https"
      ? output(
          "dns_name",
          "Point your certificate's domain here, with a CNAME or an alias record.",
          hcl`aws_lb.this.dns_name`,
        )
      : output("url", "Where the load balancer answers.", hcl`"http://\${aws_lb.this.dns_name}"`);
  const files = stackFiles(answers, context, {
    inputs,
    variables: [
      ...ruleVariables(answers),
      portVariable(answers.port),
      fixed(healthCheckPath),
      replicasVariable("How many instances run, and must be healthy.", 2),
      BOOT_TIMEOUT,
      MACHINE_SIZE,
      INSTANCE_PROFILE,
    ],
    blocks: {
      main: [
        baseImage(answers),
        launchTemplate(answers, network, {
          userData: hcl`filebase64(${modulePath(script)})`,
          imageId: hcl`data.aws_ami.this.id`,
        }),
        group(network, balancer.listener),
      ],
      balancer: [balancer.blocks],
      acl: [
        insideVpc(answers, network),
        acl(answers, { vpcId: network.vpcId, subnetIds: network.subnet, both: hcl`local.inside_vpc`, order }),
      ],
      network: [...network.blocks, securityGroup(network.vpcId)],
      outputs: [address, ACL_OUTPUT],
    },
    mocks: [network.mock, IMAGE_MOCK, TEMPLATE_MOCK, fixed(mocks)],
    runs: orderRun("acl_waits_for_healthy_targets", hcl`aws_network_acl.this`, [
      assertion(
        hcl`aws_autoscaling_group.this.min_elb_capacity == var.replicas`,
        "The ACL must wait for a group that waits for all its targets.",
      ),
      assertion(
        hcl`${balancer.listener}.default_action[0].type == "forward"`,
        "The group must wait for its listener, or no target is ever checked.",
      ),
      REPLIES_ASSERTION,
    ]),
  });
  return {
    files: { ...files, [script]: answers.script },
    notes: [
      ...askedAtPlan(answers, inputs),
      note(
        `An instance counts as ready once port ${answers.port} answers with HTTP status 200, so start the service last in the script.`,
      ),
    ],
    next: nextCommands(answers, inputs),
    purpose: md`A scaling group behind a load balancer, and a network ACL that waits until its targets are healthy.`,
    fix: fixedMarkdown(fix),
    more: [fixedMarkdown(whenTheWaitTimesOut)],
  };
}
