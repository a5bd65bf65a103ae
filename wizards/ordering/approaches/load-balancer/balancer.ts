import { blocks, fixed, type Hcl, hcl, when } from "../../../../source/sdk/wizard.ts";
import { input } from "../../../shared/configuration.ts";
import type { Network } from "../../parts/network.ts";
import { inboundRules } from "../../parts/security-group.ts";
import { isBlank, required, type StackInput } from "../../parts/stack.ts";
import type { Ordering } from "../../questions/index.ts";
import { covering, rulesOf } from "../../traffic.ts";
import redirect from "./redirect.hcl?raw";
import trafficToTargets from "./traffic-to-targets.tf?raw";

interface Balancer {
  readonly inputs: readonly StackInput[];
  readonly blocks: Hcl;
  readonly scheme: "http" | "https";
  /** The listener that forwards to the targets. */
  readonly listener: Hcl;
}

const CERTIFICATE = required(
  "certificate_arn",
  "arn:aws:acm:us-east-1:111122223333:certificate/00000000-0000-0000-0000-000000000000",
  { description: "An ACM certificate for HTTPS, in the same region.", type: hcl`string` },
);

const FORWARD = hcl`
  default_action {
    type = "forward"
    target_group_arn = aws_lb_target_group.this.arn
  }
`;

const HTTPS_LISTENER = hcl`
  resource "aws_lb_listener" "https" {
    load_balancer_arn = aws_lb.this.arn
    port = 443
    protocol = "HTTPS"
    ssl_policy = "ELBSecurityPolicy-TLS13-1-2-2021-06"
    certificate_arn = var.certificate_arn

    ${FORWARD}
  }
`;

const FACES_INTERNET = hcl`
  # It faces the internet on purpose. The inbound rules say who may connect.
  #trivy:ignore:AWS-0053
`;

const UNENCRYPTED = hcl`
  # Plain HTTP, because HTTPS needs a certificate. Add the inbound rule 443 with tf-wizard update to get it.
  #trivy:ignore:AWS-0054
`;

function httpListener(redirects: boolean): Hcl {
  return hcl`
    ${when(!redirects, UNENCRYPTED)}
    resource "aws_lb_listener" "http" {
      load_balancer_arn = aws_lb.this.arn
      port = 80
      protocol = "HTTP"

      ${redirects ? fixed(redirect) : FORWARD}
    }
  `;
}

function groups(answers: Ordering, vpcId: Hcl): Hcl {
  return hcl`
    resource "aws_security_group" "balancer" {
      name_prefix = "\${var.name}-balancer-"
      description = "Traffic of the load balancer"
      vpc_id = ${vpcId}

      lifecycle {
        create_before_destroy = true
      }
    }

    ${inboundRules(answers, hcl`aws_security_group.balancer.id`)}

    ${fixed(trafficToTargets)}
  `;
}

export function balancerOf(answers: Ordering, network: Network): Balancer {
  const rules = rulesOf(answers.inbound, "inbound");
  const https = covering(rules, 443).length > 0;
  const ownSubnets = isBlank(answers.balancer_subnet_ids)
    ? undefined
    : input("balancer_subnet_ids", answers.balancer_subnet_ids, {
        description: "Public subnets for the load balancer, in the instances' zones.",
        type: hcl`list(string)`,
      });
  const isInternal = !network.isPublic && !ownSubnets;
  const balancer = hcl`
    # It has no fixed name, because its replacement is created while it still exists.
    ${when(!isInternal, FACES_INTERNET)}
    resource "aws_lb" "this" {
      load_balancer_type = "application"
      internal = ${isInternal}
      subnets = ${ownSubnets?.value ?? network.subnet}
      security_groups = [aws_security_group.balancer.id]
      drop_invalid_header_fields = true
      tags = { Name = var.name }

      ${when(answers.network === "new", hcl`depends_on = [aws_internet_gateway.this] # AWS refuses a public one without it.`)}
    }

    resource "aws_lb_target_group" "this" {
      vpc_id = ${network.vpcId}
      port = var.port
      protocol = "HTTP"
      deregistration_delay = 30
      tags = { Name = var.name }

      health_check {
        path = var.health_check_path
        matcher = "200"
        interval = 15
        healthy_threshold = 2
      }

      lifecycle {
        create_before_destroy = true # It cannot be deleted while a listener uses it.
        replace_triggered_by = [aws_lb.this.id] # It cannot serve two load balancers at once.
      }
    }
  `;
  return {
    inputs: [...(ownSubnets ? [ownSubnets] : []), ...(https ? [CERTIFICATE] : [])],
    blocks: blocks([
      balancer,
      when(https, HTTPS_LISTENER),
      when(covering(rules, 80).length > 0, httpListener(https)),
      groups(answers, network.vpcId),
    ]),
    scheme: https ? "https" : "http",
    listener: https ? hcl`aws_lb_listener.https` : hcl`aws_lb_listener.http`,
  };
}
