import { afterEach, beforeEach, expect, test } from "vitest";
import { fixIn, tree } from "../support/analysis.ts";
import { block, call, data, resource, variable } from "../support/blocks.ts";
import { explained } from "../support/plans.ts";
import { ec2In } from "./support/ec2.ts";
import { ENGINES, workspace } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

const REGION = "us-east-1";
const PROVIDER = block("terraform", block("required_providers", 'aws = { source = "hashicorp/aws" }'));
const document = (statement) =>
  `jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", ${statement} }] })`;
const attachment = (name, ...lines) => resource(`aws_iam_policy_attachment.${name}`, `name = "${name}"`, ...lines);
const policy = (name) => `policy_arn = aws_iam_policy.p["${name}"].arn`;
const machine = (name, ...lines) => resource(`aws_instance.${name}`, 'instance_type = "t3.micro"', ...lines);
const AMI = 'ami = "ami-12c6146b"';

const CODE = tree({
  "main.tf": [
    PROVIDER,
    block('provider "aws"', `region = "${REGION}"`),
    resource(
      "aws_iam_role.r",
      'for_each = toset(["a", "b", "c"])',
      "name = each.key",
      `assume_role_policy = ${document('Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" }')}`,
    ),
    variable("extra", 'default = ""'),
    resource("aws_iam_user.u", 'name = "u"'),
    resource(
      "aws_iam_policy.p",
      'for_each = toset(["items", "pairs", "called"])',
      "name = each.key",
      `policy = ${document('Action = "s3:GetObject", Resource = "*"')}`,
    ),
    attachment(
      "items",
      policy("items"),
      'roles = [aws_iam_role.r["a"].id, aws_iam_role.r["b"].id, var.extra]',
      "users = [aws_iam_user.u.name, var.extra]",
    ),
    resource("aws_iam_role_policy_attachment.theirs", policy("items"), 'role = aws_iam_role.r["c"].name'),
    attachment(
      "pairs",
      policy("pairs"),
      'for_each = { x = ["a", "b"], y = ["c"] }',
      "roles = each.value",
      "depends_on = [aws_iam_role.r]",
    ),
    call("m", 'for_each = toset(["a", "b"])', policy("called"), "roles = [aws_iam_role.r[each.key].name]"),

    resource("aws_vpc.main", 'cidr_block = "10.0.0.0/16"'),
    resource("aws_subnet.main", "vpc_id = aws_vpc.main.id", 'cidr_block = "10.0.1.0/24"'),
    resource("aws_security_group.vpc", "vpc_id = aws_vpc.main.id"),
    resource("aws_security_group.plain", 'name = "plain"'),
    machine("ids", AMI, "subnet_id = aws_subnet.main.id", "security_groups = [aws_security_group.vpc.id]"),
    machine("names", AMI, "security_groups = [aws_security_group.plain.name]"),

    data(
      "aws_ami.os",
      "most_recent = true",
      'owners = ["self"]',
      block("filter", 'name = "name"', 'values = ["shop-*"]'),
    ),
    machine("newest", "ami = data.aws_ami.os.id"),
  ].join("\n"),
  "m/main.tf":
    PROVIDER +
    variable("policy_arn") +
    variable("roles") +
    attachment("this", "count = length(var.roles) > 0 ? 1 : 0", "policy_arn = var.policy_arn", "roles = var.roles"),
});

// IAM has no regions, so each engine gets an emulator of its own.
let moto: Awaited<ReturnType<typeof startMoto>>;
beforeEach(async () => {
  moto = await startMoto();
});
afterEach(() => moto?.stop());

test.each(ENGINES)("%s keeps every grant and machine after fix, and then plans no change", async (name) => {
  const ec2 = ec2In(moto, REGION);
  const publish = (Name) => ec2.call("RegisterImage", { Name, RootDeviceName: "/dev/sda1" });
  await publish("shop-1");
  const engine = await workspace(name, CODE, { env: moto.env });
  await engine.apply();
  await publish("shop-2");
  expect(await engine.plan()).toEqual([
    "replace aws_instance.ids",
    "replace aws_instance.newest",
    "update aws_iam_policy_attachment.items",
    'update aws_iam_policy_attachment.pairs["x"]',
    'update aws_iam_policy_attachment.pairs["y"]',
    'update module.m["a"].aws_iam_policy_attachment.this[0]',
    'update module.m["b"].aws_iam_policy_attachment.this[0]',
  ]);

  expect((await fixIn(engine.folder)).left).toEqual([]);
  const actions = (await engine.plan("-out=plan")).map((change) =>
    change.replace(/^forget/, "remove").replace(/ .*aws_(iam)_.*/, " $1"),
  );
  expect(actions).toEqual([...Array(8).fill("create iam"), ...Array(5).fill("remove iam")]);
  await engine.apply("plan");
  // A grant that was taken away would be planned again.
  expect(await engine.plan()).toEqual([]);
});

test("tofu keeps a grant that `enabled` switches, and why says when that removes one", async () => {
  const switched = (on) => block("lifecycle", `enabled = ${on}`);
  const grant = (name, on) =>
    attachment(name, `policy_arn = aws_iam_policy.p["${name}"].arn`, "users = local.users", switched(on));
  const code = [
    PROVIDER,
    block('provider "aws"', `region = "${REGION}"`),
    variable("on", "default = true"),
    block("locals", "users = [aws_iam_user.u.name]"),
    resource("aws_iam_user.u", 'name = "u"'),
    resource(
      "aws_iam_policy.p",
      'for_each = toset(["a"])',
      `policy = ${document('Action = "s3:GetObject", Resource = "*"')}`,
    ),
    grant("a", "var.on"),
    resource("aws_iam_user_policy_attachment.theirs", policy("a"), "user = aws_iam_user.v.name"),
    resource("aws_iam_user.v", 'name = "v"'),
  ];
  const engine = await workspace("tofu", tree(code.join("\n")), { env: moto.env });
  await engine.apply();
  const text = await engine.run("plan", "-var=on=false", "-out=plan");
  for (const plan of [text, await engine.run("show", "-json", "plan")])
    expect((await explained(plan)).text).toContain("`enabled` in its `lifecycle` block is now false");
  expect((await fixIn(engine.folder)).left).toEqual([]);
  const created = async (...args) => (await engine.plan(...args)).filter((line) => /^(create|delete)/.test(line));
  expect(await created()).toEqual(['create aws_iam_user_policy_attachment.a["u"]']);
  expect(await created("-var=on=false")).toEqual([]);
});
