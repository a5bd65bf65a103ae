import { describe, expect, test } from "vitest";
import { askHashicorpParser } from "../../source/hcl/hashicorp-parser.ts";
import { attempt, generate } from "../support/generate.ts";
import { within } from "../support/host.ts";

const APPROACHES = ["ssh-wait", "cloudformation-signal", "packer-image", "two-stacks", "load-balancer", "fargate"];
const VPC = "vpc-0a1b2c3d";

const ask = (answers, context?) => attempt("ordering", answers, context);

async function parsed(answers, context?) {
  const files = await generate("ordering", answers, context);
  const sources = Object.entries(files).filter(([path]) => path.endsWith(".tf"));
  const { json, problem } = await askHashicorpParser(sources.map(([, text]) => text).join("\n"));
  expect(problem).toBeUndefined();
  return json;
}

const hostWith = ({ code = "", requiredVersions = [] }) => within(`provider "aws" {}\n${code}`, { requiredVersions });

test.each([
  [{}, "ssh-wait"],
  [{ access: "bastion" }, "ssh-wait"],
  [{ access: "none" }, "cloudformation-signal"],
  [{ lock_down: "from-start" }, "packer-image"],
  [{ lock_down: "separately" }, "two-stacks"],
  [{ workload: "fleet" }, "load-balancer"],
  [{ workload: "container" }, "fargate"],
])("%j is recommended %s", async (answers, approach) => {
  expect((await ask(answers)).answers.approach).toBe(approach);
});

test.each([
  ["ssh-wait", "aws_network_acl", "terraform_data.boot_finished"],
  ["ssh-wait", "aws_instance", "aws_route.internet"],
  ["ssh-wait", "aws_instance", "aws_vpc_security_group_ingress_rule.gate"],
  ["cloudformation-signal", "aws_network_acl", "aws_cloudformation_stack.this"],
  ["cloudformation-signal", "aws_cloudformation_stack", "aws_route_table_association.this"],
  ["packer-image", "aws_instance", "aws_network_acl_association.this"],
  ["two-stacks", "aws_instance", "aws_iam_role_policy.report"],
  ["load-balancer", "aws_network_acl", "aws_autoscaling_group.this"],
  ["load-balancer", "aws_autoscaling_group", "aws_lb_listener.http"],
  ["load-balancer", "aws_autoscaling_group", "aws_route.internet"],
  ["fargate", "aws_ecs_service", "aws_network_acl.this"],
  ["fargate", "aws_ecs_service", "aws_route_table_association.zone"],
  ["fargate", "aws_ecs_service", "aws_iam_role_policy.execution"],
])("in %s, %s waits for %s", async (approach, type, earlier) => {
  expect((await parsed({ approach })).resource[type].this[0].depends_on).toContain(`\${${earlier}}`);
});

describe.each(APPROACHES)("%s", (approach) => {
  test("has no warning by default, and says when the ACL protects it", async () => {
    const { warnings, notes } = await ask({ approach });
    expect(warnings).toEqual([]);
    const closed = ["packer-image", "fargate"].includes(approach);
    expect(notes.join("\n")).toMatch(closed ? /from its first second/ : /To be protected from the start/);
  });

  test("keeps the script in a file of its own", async () => {
    const script = '#!/bin/bash\nset -e\necho "${HOME} %{x} $$ {{ y }} e\u0301" marker\n';
    const files = await generate("ordering", { approach, script });
    expect(Object.values(files).filter((text) => text.includes("marker"))).toEqual([script]);
  });

  test("attaches to a VPC without making a network, and asks for the subnet that was left out", async () => {
    const { resource, variable } = await parsed({ approach, vpc_id: VPC });
    expect(Object.keys(resource).filter((type) => /^aws_(vpc|subnet|route.*|internet_gateway)$/.test(type))).toEqual(
      [],
    );
    expect((variable.subnet_id ?? variable.subnet_ids)[0]).not.toHaveProperty("default");
    expect((await ask({ approach, vpc_id: VPC })).warnings.join()).toContain("replaces the current one");
  });
});

test.each([
  [{ access: "none", approach: "ssh-wait" }, "Choose `cloudformation-signal`"],
  [{ script: "<powershell>\nGet-Date\n</powershell>" }, "Windows script"],
  [{ approach: "fargate", script: "#cloud-config\npackages: [nginx]\n" }, "Only cloud-init reads"],
  [{ script: `#!/bin/sh\n#${"x".repeat(16_400)}\n` }, "EC2 allows 16,384"],
  [{ approach: "two-stacks", script: `#!/bin/sh\n#${"x".repeat(12_000)}\n` }, "includes its encoding"],
  [{ approach: "two-stacks", vpc_id: { ref: "aws_vpc.main.id" } }, "cannot refer to this module"],
  [{ approach: "load-balancer", subnet_ids: ["subnet-0a1b2c3d"] }, "two availability zones"],
  [{ approach: "load-balancer", inbound: ["8080"] }, "Nobody could reach"],
  [{ approach: "fargate", outbound: [] }, "pulls its image"],
  [{ vpc_id: "main" }, "not the id of a VPC"],
  [{ bastion_host: "me@host:22" }, "is not a host"],
  [{ name: "sg-web" }, "`sg-`"],
  [{ inbound: ["gopher"] }, "is not a rule"],
  [{ inbound: ["70000"] }, "outside 1 to 65535"],
  [{ inbound: ["90-80"] }, "backwards"],
  [{ inbound: ["80 to 10.0.0.0/8"] }, "write `from`"],
  [{ inbound: ["80 from 10.0.0.5/24"] }, "`10.0.0.0/24` for the whole range"],
  [{ inbound: ["80 from ::/0"] }, "IPv6"],
  [{ inbound: ["80", "tcp/80 from 0.0.0.0/0"] }, "same as an earlier rule"],
  [{ outbound: Array.from({ length: 38 }, (_, index) => String(index + 1)) }, "at most 38"],
])("refuses case %#", async (answers, words) => {
  expect((await ask(answers)).errors.join("\n")).toContain(words);
});

test.each([
  [{ script: "#!/bin/bash\nfalse\ntrue\n" }, "`set -e`"],
  [{ script: "#!/bin/bash -e\nreboot\n" }, "A reboot"],
  [{ script: "#!/bin/bash -e\napt-get install -y nginx\n", system: "amazon-linux" }, "package manager of Ubuntu"],
  [{ approach: "fargate", script: "#!/bin/bash -e\nsystemctl start nginx\n" }, "no `systemctl`"],
  [{ approach: "load-balancer", outbound: [] }, "Later instances boot behind"],
  [{ inbound: ["22"] }, "SSH is open to every IP address"],
  [{ lock_down: "from-start", approach: "ssh-wait" }, "while it boots"],
])("warns of %j", async (answers, words) => {
  expect((await ask(answers)).warnings).toEqual([expect.stringContaining(words)]);
});

test("a script that text would alter goes to the instance as base64", async () => {
  const { resource } = await parsed({ script: "#!/bin/sh -e\necho e\u0301\n" });
  expect(resource.aws_instance.this[0].user_data_base64).toContain("filebase64");
  expect(resource.aws_instance.this[0]).not.toHaveProperty("user_data");
});

test("the container's command stays one JSON string", async () => {
  const command = 'app --say "a\\b" $HOME';
  const dockerfile = (await generate("ordering", { approach: "fargate", command }))["image/Dockerfile"];
  expect(JSON.parse(/^CMD (.*)$/m.exec(dockerfile)[1]).at(-1)).toBe(command);
});

test("removing a rule leaves the numbers of other ports alone", async () => {
  const rules = async (inbound) => (await parsed({ inbound })).variable.inbound_rules[0].default;
  const { 80: _, ...rest } = await rules(["80", "443", "udp/51820 from 10.0.0.1"]);
  expect(await rules(["443", "udp/51820 from 10.0.0.1"])).toEqual(rest);
  expect(rest[6820]).toEqual({ protocol: "udp", from_port: 51820, to_port: 51820, cidr: "10.0.0.1/32" });
});

test.each([
  [{}, "aws_instance.this.public_ip"],
  [{ access: "bastion" }, "aws_instance.this.public_ip"],
  [{ vpc_id: VPC, public_subnet: false }, "aws_instance.this.private_ip"],
  [{ vpc_id: VPC, access: "bastion", public_subnet: true }, "aws_instance.this.private_ip"],
])("with %j the gate connects to %s", async (answers, address) => {
  expect((await generate("ordering", answers))["main.tf"]).toContain(`var.ssh_host : ${address}\n`);
});

describe("in the team's module", () => {
  test.each([
    [">= 1.0", "current"],
    ["~> 1.3", "current"],
    ["~> 1.3.0", "before-1.4"],
    [">= 1.2, < 1.4.0", "before-1.4"],
    ["1.5.7", "before-1.11"],
  ])("required_version %s means %s", async (constraint, version) => {
    const { answers, files } = await ask({}, hostWith({ requiredVersions: [constraint] }));
    expect(answers.engine_version).toBe(version);
    expect(files["variables.tf"].includes("ephemeral")).toBe(version === "current");
    expect(files["main.tf"].includes("null_resource")).toBe(version === "before-1.4");
  });

  test("their instance brings its subnet and VPC, and is told what it lacks", async () => {
    const code =
      'resource "aws_instance" "app" { subnet_id = aws_subnet.app.id }\nresource "aws_subnet" "app" { vpc_id = var.vpc }\n';
    const { answers, warnings } = await ask({ instance: { ref: "aws_instance.app.id" } }, hostWith({ code }));
    expect(answers).toMatchObject({ subnet_id: { ref: "aws_subnet.app.id" }, vpc_id: { ref: "var.vpc" } });
    expect(warnings[0]).toContain("`user_data_replace_on_change = true` on `aws_instance.app`");
  });

  test("Packer's region is asked for, and must be their provider's", async () => {
    const { warnings } = await ask({ approach: "packer-image", region: "eu-west-1" }, hostWith({}));
    expect(warnings).toEqual([expect.stringContaining("Packer builds in eu-west-1")]);
  });

  test("a list of subnets that is unknown until apply keys nothing", async () => {
    const { resource } = await parsed({ approach: "load-balancer", subnet_ids: { ref: "module.vpc.subnets" } });
    const bodies = Object.values(resource).flatMap((byName) => Object.values(byName).flat());
    expect(JSON.stringify(bodies.map((body) => [body.count, body.for_each]))).not.toContain("module.vpc");
    expect(resource.aws_network_acl.this[0].subnet_ids).toBe("${module.vpc.subnets}");
  });
});
