// The five traps where the values, or the code, come from elsewhere.

import { expect, test } from "vitest";
import { check, fix, table } from "../../support/analysis.ts";
import { block, resource, variable } from "../../support/blocks.ts";

const shared = (list) => resource("aws_security_group_rule.r", `cidr_blocks = ${list}`);
const TWO = '["10.0.0.0/24", "10.1.0.0/24"]';
const byPosition = (argument) =>
  variable("users", "type = list(string)") +
  resource("aws_iam_user.u", "for_each = { for i, user in var.users : i => user }", `${argument} = each.value`);
const fromRegistry = (name, ...lines) => block('module "m"', `source = "terraform-aws-modules/${name}/aws"`, ...lines);
const PLAYBOOK = (on) =>
  resource(
    "terraform_data.next",
    `depends_on = [${on}]`,
    block('provisioner "local-exec"', 'command = "ansible-playbook site.yml"'),
  );
const BOOT = '"#!/bin/sh\\ndnf install -y nginx"';
const scalingGroup = (...lines) =>
  resource("aws_launch_template.t", `user_data = base64encode(${BOOT})`) +
  resource("aws_autoscaling_group.g", block("launch_template", "id = aws_launch_template.t.id"), ...lines) +
  PLAYBOOK("aws_autoscaling_group.g");
const dynamic = (outer, ...content) =>
  resource(
    "aws_security_group.g",
    outer,
    block('dynamic "ingress"', "for_each = { web = { port = 80 } }", block("content", ...content)),
  );
const GROUPS = 'for_each = { a = { name = "a" } }';
const template = (text, names = '{ site = "a" }') => ({
  "main.tf": resource("aws_launch_template.t", `user_data = base64encode(templatefile("boot.tpl", ${names}))`),
  "boot.tpl": text,
});

/** A registry module as `init` leaves it. */
const installed = (inputs, code, version = "1.2.0") => ({
  "main.tf": resource("aws_vpc.v") + block('module "m"', 'source = "acme/net/aws"', 'version = "~> 1.0"', ...inputs),
  ".terraform/modules/modules.json": JSON.stringify({
    Modules: [
      { Key: "m", Source: "registry.terraform.io/acme/net/aws", Version: version, Dir: ".terraform/modules/m" },
    ],
  }),
  ".terraform/modules/m/main.tf": variable("name", 'default = ""') + variable("items") + code,
});
const unit = (inputs, source = "../modules//rule", type = "type = any") => ({
  "prod/terragrunt.hcl": `${block("terraform", `source = "${source}"`)}${block("locals", 'team = ["a", "b"]')}inputs = ${inputs}\n`,
  "modules/rule/main.tf": variable("items", type) + resource("terraform_data.d", "for_each = var.items"),
});

table([
  [
    "a list behind a switch that is off",
    variable("on", "default = false") + shared(`var.on ? ${TWO} : ["10.0.0.0/24"]`),
    "warning shared-rule",
  ],
  [
    "a list that a switch adds to",
    variable("on", "default = false") + shared('concat(["10.0.0.0/24"], var.on ? ["10.1.0.0/24"] : [])'),
    "warning shared-rule",
  ],
  ["one address either way", variable("on") + shared('var.on ? ["10.1.0.0/24"] : ["10.0.0.0/24"]')],
  ["names by position", byPosition("name"), "advice positional-key"],
  ["ids by position", byPosition("permissions_boundary")],
  [
    "YAML of ordinary size",
    {
      "main.tf": resource(
        "terraform_data.d",
        'for_each = { for user in yamldecode(file("users.yaml")) : user.team => user }',
      ),
      "users.yaml": Array.from({ length: 900 }, (_, n) => `- { name: user${n}, team: t${n % 899} }\n`).join(""),
    },
    "error key-collision",
  ],

  [
    "an installed module",
    installed(['name = "a"', `items = ${TWO}`], shared("var.items")),
    "warning shared-rule items",
  ],
  [
    "an unknown input to one",
    installed(["items = toset([aws_vpc.v.id])"], resource("terraform_data.d", "for_each = var.items")),
    "error unknown-keys items",
  ],
  ["its own trap", installed(["items = []"], shared(TWO))],
  ["one that init has not caught up with", installed([`items = ${TWO}`], shared("var.items"), "0.9.0")],
  [
    "a known module",
    fromRegistry("security-group", 'ingress_rules = ["ssh-tcp"]', `ingress_cidr_blocks = ${TWO}`),
    "warning shared-rule ingress_cidr",
  ],
  [
    "its list as text",
    fromRegistry("security-group", 'ingress_with_cidr_blocks = [{ cidr_blocks = "10.0.0.0/24,10.1.0.0/24" }]'),
    "warning shared-rule",
  ],
  ["its list that no rule uses", fromRegistry("security-group", `ingress_cidr_blocks = ${TWO}`)],
  [
    "a cluster's rules",
    fromRegistry("eks", `node_security_group_additional_rules = { a = { cidr_blocks = ${TWO} } }`),
    "warning shared-rule",
  ],
  [
    "JSON syntax",
    {
      "main.tf.json": JSON.stringify({
        resource: { aws_security_group_rule: { r: { cidr_blocks: JSON.parse(TWO) } } },
      }),
    },
    "warning shared-rule",
  ],
  ["a Terragrunt input", unit("{ items = local.team }"), "error list-for-each"],
  ["a Terragrunt input that arrives as text", unit("{ items = local.team }", undefined, 'description = "No type"')],
  ["a Terragrunt set", unit("{ items = { a = dependency.vpc.outputs.id } }")],

  ["a scaling group", scalingGroup(), "advice missing-gate"],
  ["one that waits for health", scalingGroup("min_elb_capacity = 1")],
  [
    "an instance group",
    resource("google_compute_instance_template.t", `metadata_startup_script = ${BOOT}`) +
      resource(
        "google_compute_instance_group_manager.g",
        block("version", "instance_template = google_compute_instance_template.t.id"),
      ) +
      PLAYBOOK("google_compute_instance_group_manager.g"),
    "advice missing-gate",
  ],
  [
    "a scale set",
    resource("azurerm_linux_virtual_machine_scale_set.s", `custom_data = base64encode(${BOOT})`) +
      PLAYBOOK("azurerm_linux_virtual_machine_scale_set.s"),
    "advice missing-gate",
  ],
  [
    "a known module's machine",
    fromRegistry("ec2-instance", `user_data = ${BOOT}`) + PLAYBOOK("module.m"),
    "advice missing-gate",
  ],

  ["each with no loop", dynamic("", "from_port = each.value.port"), "error wrong-iterator each.value"],
  ["each for the inner loop", dynamic(GROUPS, "from_port = each.value.port"), "error wrong-iterator each.value"],
  ["each for the outer loop", dynamic(GROUPS, "description = each.value.name", "from_port = ingress.value.port")],
  ["a field that may be missing", dynamic(GROUPS, "from_port = try(each.value.port, ingress.value.port)")],
  [
    "an invented counter",
    dynamic(GROUPS, "from_port = ingress.index", "to_port = each.index"),
    "error wrong-iterator ingress.index",
    "error wrong-iterator each.index",
  ],
  ["a counter with no count", dynamic("", "from_port = count.index"), "error wrong-iterator count.index"],
  ["a loop's own name", resource("terraform_data.d", "input = [for each in [{ index = 1 }] : each.index]")],

  ["a name without braces", template("#!/bin/sh\necho $site\n"), "warning unbraced-name $site"],
  ["one that the script sets", template("#!/bin/sh\nsite=@{site}\necho $site\n")],
  ["one that PowerShell sets", template("<powershell>\n$Site = 1\necho $site\n</powershell>\n")],
  ["a longer name", template("#!/bin/sh\necho $sitemap\n")],
]);

test.each([
  [variable("environment") + resource("aws_s3_bucket.b", 'bucket = "logs-@{environment}"'), "${var.environment}"],
  [block("locals", 'region = "a"') + resource("aws_s3_bucket.b", 'bucket = "logs-@{regoin}"'), "${local.region}"],
  [resource("aws_s3_bucket.b", 'for_each = { for n, one in ["a"] : n => one }', 'bucket = "logs-@{n}"'), "${each.key}"],
  [resource("aws_s3_bucket.b", 'bucket = "logs-@{stage}"'), 'variable "stage"'],
])("an undefined name outside a script is not escaped: %#", async (code, meant) => {
  const { remedy } = (await check(code)).findings.find(({ severity }) => severity === "error");
  expect(remedy).toContain(meant);
});

test("nothing in an installed module is edited", async () => {
  const { changes, left } = await fix(installed([`items = ${TWO}`], shared("var.items")), { group_id: "applied" });
  expect([changes, left.map(({ finding }) => finding.place.file.name)]).toEqual([[], ["main.tf"]]);
});

test("a Terragrunt unit with a remote source is listed", async () => {
  const { skipped } = await check(unit("{}", "git::https://example.com/m.git"));
  expect(skipped).toMatchObject([{ file: "prod/terragrunt.hcl" }]);
});

const ROOT = `terraform {\n  backend "s3" {}\n}\n${variable("items")}${resource("terraform_data.d", "for_each = var.items")}`;
const listing = (entry) => ({
  "tf-wizard.yaml": `format: 1\ndeployments:\n  - { root: infra, ${entry} }\n`,
  "infra/main.tf": ROOT,
});

table([
  [
    "a list in a file that only the settings name",
    { ...listing("var_files: [a.tfvars]"), "a.tfvars": 'items = ["a"]' },
    "error list-for-each",
  ],
  ["a value of the settings that may be a secret, and so is not kept", listing('env: { TF_VAR_items: "a b c!" }')],
  [
    "a value file elsewhere that only its name suggests",
    { "infra/main.tf": ROOT, "vars/prod.tfvars": 'items = ["a"]' },
  ],
  [
    "a value file that may be used alone",
    { "main.tf": ROOT, "common.tfvars": 'items = ["a"]', "prod.tfvars": "items = {}" },
    "error list-for-each",
  ],
]);
