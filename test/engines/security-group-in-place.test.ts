import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readTree, writeTree } from "../support/folders.ts";
import { announcedPlan, changeInPlace } from "../support/in-place.ts";
import { newIn, updateIn } from "../support/in-process.ts";
import { ec2In } from "./support/ec2.ts";
import { ENGINES, workspace } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

let moto: Awaited<ReturnType<typeof startMoto>>;
beforeAll(async () => {
  moto = await startMoto();
});
afterAll(() => moto?.stop());

const TEAM = `
locals {
  office = ["10.1.0.0/24", "10.2.0.0/24"]
  rules = [
    { port = 53, protocol = "udp", cidrs = ["10.3.0.0/24", "10.4.0.0/24"], why = "DNS" },
    { port = 0, protocol = "-1", cidrs = ["10.5.0.0/24"], why = "Peers" },
  ]
}

resource "aws_security_group" "balancer" {
  name = "balancer"
}

resource "aws_security_group" "web" {
  name = "web"

  # For the office.
  ingress {
    description      = "HTTPS"
    from_port        = 443
    to_port          = 443
    protocol         = "tcp"
    cidr_blocks      = local.office
    ipv6_cidr_blocks = ["2001:db8::/48"]
  }

  ingress {
    from_port       = 8080
    to_port         = 8090
    protocol        = "tcp"
    security_groups = [aws_security_group.balancer.id]
    self            = true
  }

  dynamic "ingress" {
    for_each = local.rules
    content {
      description = ingress.value.why
      from_port   = ingress.value.port
      to_port     = ingress.value.port
      protocol    = ingress.value.protocol
      cidr_blocks = ingress.value.cidrs
    }
  }

  dynamic "egress" {
    for_each = [80, 443]
    iterator = port
    content {
      from_port   = port.value
      to_port     = port.value
      protocol    = "tcp"
      cidr_blocks = ["0.0.0.0/0"]
    }
  }
}

resource "aws_security_group_rule" "https" {
  security_group_id = aws_security_group.balancer.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_blocks       = local.office
}

module "peers" {
  source = "./peers"
  group  = aws_security_group.balancer.id
}
`;

const PEERS = `
variable "group" {}

resource "aws_security_group_rule" "all" {
  security_group_id = var.group
  type              = "egress"
  protocol          = "-1"
  from_port         = 0
  to_port           = 0
  cidr_blocks       = ["10.6.0.0/24", "10.7.0.0/24"]
}
`;

describe.concurrent.each(ENGINES)("%s", (engine) => {
  async function applied(area, files) {
    const region = `${area}-${ENGINES.indexOf(engine) + 1}`;
    const provider = { ".git/HEAD": "", "provider.tf": `provider "aws" {\n  region = "${region}"\n}\n` };
    const stack = await workspace(engine, { ...provider, ...files }, { env: moto.env, aws5: engine === "tofu" });
    await stack.apply();
    const ruleIds = async () => (await ec2In(moto, region).call("DescribeSecurityGroupRules")).match(/sgr-\w+/g).sort();
    const plan = async (...args) => (await stack.plan(...args)).map((line) => line.replace(/^forget/, "remove")).sort();
    return { stack, ruleIds, plan };
  }

  test("inline and shared rules go through one hand-over, as announced, and keep their ids", async () => {
    const { stack, ruleIds, plan } = await applied("us-east", { "main.tf": TEAM, "peers/main.tf": PEERS });
    const before = await ruleIds();
    const announced = [
      ...announcedPlan(await changeInPlace("security-group", stack.folder, "aws_security_group.web")),
      ...announcedPlan(await changeInPlace("security-group", stack.folder, "aws_security_group_rule.https")),
      ...announcedPlan(
        await changeInPlace("security-group", join(stack.folder, "peers"), "aws_security_group_rule.all"),
      ),
    ];
    const oneTime = Object.keys(readTree(stack.folder)).filter((path) => path.includes("hand-over"));
    expect(oneTime).toEqual(["hand-over.tf", "peers/hand-over.tf"]);
    expect(announced).toHaveLength(16);
    expect(await plan("-out=plan")).toEqual(announced.sort());
    await stack.apply("plan");
    for (const path of oneTime) rmSync(join(stack.folder, path));
    expect(await plan()).toEqual([]);
    expect(await ruleIds()).toEqual(before);
  });

  test("a live address that the code has lost stops the plan, and a workspace with no group plans", async () => {
    const { stack, plan } = await applied("us-west", { "main.tf": TEAM, "peers/main.tf": PEERS });
    writeTree(stack.folder, { "main.tf": TEAM.replace('"10.2.0.0/24"', '"10.9.0.0/24"') });
    await changeInPlace("security-group", stack.folder, "aws_security_group_rule.https");
    await expect(plan()).rejects.toThrow(/Live, but not in your list: sg-\w+_ingress_tcp_443_443_10.2.0.0\/24/);

    const fresh = readTree(stack.folder)["main.tf"].replace('name = "balancer"', 'name = "fresh"');
    writeTree(stack.folder, { "main.tf": fresh });
    rmSync(join(stack.folder, "terraform.tfstate"));
    expect((await plan()).filter((line) => !line.startsWith("create"))).toEqual([]);
  });

  test("the minimal style takes a live rule over, and keeps it through a change of name and of style", async () => {
    const group = 'resource "aws_security_group" "web" {\n  name_prefix = "web"\n}\n';
    const old = /resource "aws_security_group_rule".*?\n\}\n/s
      .exec(TEAM)[0]
      .replace("balancer", "web")
      .replace("local.office", '["10.1.0.0/24", "10.2.0.0/24"]');
    const { stack, ruleIds, plan } = await applied("eu-west", { "main.tf": group + old });
    const before = await ruleIds();
    writeTree(stack.folder, { "main.tf": group });
    const answers = ["style=minimal", "security_group.ref=aws_security_group.web.id", "cidrs=10.1.0.0/24,10.2.0.0/24"];
    const steps = [
      () => newIn(stack.folder, "security-group", [...answers, "old_rules=aws_security_group_rule.https"]),
      () => updateIn(stack.folder, ["live=false", "services=web=tcp/443"]),
      () => updateIn(stack.folder, ["style=reusable"]),
    ];
    for (const step of steps) {
      const { exitCode, said } = await step();
      expect(exitCode, said).toBe(0);
      const planned = await plan("-out=plan");
      expect(planned).not.toEqual([]);
      expect(planned.filter((line) => !/^(import|remove|move) /.test(line))).toEqual([]);
      await stack.apply("plan");
    }
    expect(await ruleIds()).toEqual(before);
  });
});
