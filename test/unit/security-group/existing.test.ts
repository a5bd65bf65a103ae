import { describe, expect, test } from "vitest";
import { needsIn } from "../../../source/features/new/requirements.ts";
import { pinClashes } from "../../../source/questions/needs.ts";
import { applicableAnswers, resolve } from "../../../source/questions/resolve.ts";
import { wizard } from "../../../wizards/security-group/wizard.ts";
import { attempt } from "../../support/generate.ts";
import { within } from "../../support/host.ts";

const run = (answers, context) => attempt("security-group", answers, context);
const WEB = { ref: "aws_security_group.web.id" };
const INLINE = "ingress {\n from_port = 22\n}";
const pinned = (engine, aws) =>
  within(`terraform {\n required_version = "${engine}"\n required_providers {\n aws = { version = "${aws}" }\n }\n}`);

const team = (body) =>
  within(`
    resource "aws_security_group" "web" {
      name = var.group
      ${body}
    }
    resource "aws_security_group" "web_2" {}
    variable "group" { default = "web" }
    variable "one" { type = string }
    locals { web_id = aws_security_group.web.id }
    data "aws_security_group" "by_name" { name = "web" }
    resource "aws_security_group_rule" "https" {
      security_group_id = local.web_id
      type              = "ingress"
      cidr_blocks       = ["10.0.0.0/24", "10.0.1.0/24"]
    }
    resource "aws_security_group_rule" "other" {
      security_group_id = aws_security_group.web_2.id
      type              = "ingress"
      cidr_blocks       = ["10.0.0.0/24"]
    }
  `);

describe("in an existing module", () => {
  test.each([
    [INLINE, WEB],
    ['dynamic "ingress" {\n for_each = []\n}', WEB],
    ["ingress = []", WEB],
    [INLINE, { ref: "local.web_id" }],
    [INLINE, { ref: "data.aws_security_group.by_name.id" }],
    [INLINE, "web"],
  ])("%j fights the rules of %j", async (body, security_group) => {
    expect((await run({ security_group }, await team(body))).errors).toEqual([
      expect.stringMatching(
        /`aws_security_group.web` in team.tf has inline `ingress` rules.*--from aws_security_group.web.*a new group/,
      ),
    ]);
  });

  test.each([
    [INLINE, { security_group: WEB, direction: "egress" }],
    [INLINE, { security_group: { ref: "aws_security_group.web_2.id" } }],
    [INLINE, { group: "new" }],
    [`${INLINE}\nlifecycle {\n ignore_changes = [ingress]\n}`, { security_group: WEB }],
    [`${INLINE}\nlifecycle {\n ignore_changes = all\n}`, { security_group: WEB }],
  ])("%j does not fight %j", async (body, answers) => {
    expect(await run(answers, await team(body))).toMatchObject({ errors: [], warnings: [] });
  });

  test("an id could be the group with inline rules", async () => {
    const { warnings } = await run({ security_group: "sg-0a1b2c3d" }, await team(INLINE));
    expect(warnings).toEqual([expect.stringContaining("If this is `aws_security_group.web`")]);
  });

  test("the group's own list rule is proposed for the hand-over, and its block must go", async () => {
    const context = await team("");
    const { answers, warnings } = await run(
      { security_group: WEB, old_rules: ["aws_security_group_rule.https"] },
      context,
    );
    const { proposal } = wizard.questions.find(({ key }) => key === "old_rules");
    expect(proposal(answers, context)).toEqual(["aws_security_group_rule.https"]);
    expect(warnings).toEqual([
      expect.stringContaining("Delete the block `aws_security_group_rule.https` from team.tf"),
    ]);
  });

  test("two hand-overs have checks of different names", async () => {
    const checkOf = async (name) => /^check "(.*)"/m.exec((await run({ live: true, name })).files["hand-over.tf"])[1];
    expect([await checkOf("web"), await checkOf("db-2")]).toEqual(["web_hand_over", "db_2_hand_over"]);
  });

  test("a variable that is no list is refused", async () => {
    expect((await run({ cidrs: { ref: "var.one" } }, await team(""))).errors[0]).toContain("not a list of strings");
  });

  test.each([
    ["per-rule", "~> 5.0", 0],
    ["per-rule", "~> 4.20.0", 1],
    ["for-each", "~> 4.20.0", 0],
  ])("%s with the provider at %s has %d clashes", async (approach, aws, clashes) => {
    const context = await pinned(">= 1.5", aws);
    const { files, errors } = await run({ approach }, context);
    // A clash refuses the approach before there are any files.
    expect(
      files
        ? pinClashes(needsIn(files["versions.tf"]), context.host)
        : errors.filter((one) => one.includes("pins the aws")),
    ).toHaveLength(clashes);
  });
});

describe("a change of answers", () => {
  const change = async (before, edit, context = {}) =>
    wizard.transition((await run(before)).answers, (await run({ ...before, ...edit })).answers, context);
  const messages = ({ notes }, severity) => notes.flatMap((one) => (one.severity === severity ? one.message : []));
  const TWO = { cidrs: ["10.0.0.1", "10.0.0.2"] };

  test("to the addresses, labels or names of services needs nothing", async () => {
    const edit = { cidrs: ["10.0.0.2 Lab", "10.0.0.3", "10.0.0.1/32"], services: ["web=443"] };
    expect(await change(TWO, edit)).toMatchObject({ moves: [], notes: [] });
  });

  test("to the layout moves the resource", async () => {
    const from = "aws_vpc_security_group_ingress_rule.this";
    expect((await change({}, { layout: "module" })).moves).toEqual([{ from, to: `module.rules.${from}` }]);
  });

  test("to the approach of a live rule forgets the last resource, and imports only once", async () => {
    const { files } = await change({ live: true }, { approach: "for-each" });
    expect(files["switch-over.tf"]).toContain("from = aws_vpc_security_group_ingress_rule.this");
    expect(files["switch-over.tf"]).not.toContain("import {");
  });

  test("ending a hand-over keeps the group", async () => {
    const recorded = applicableAnswers(resolve(wizard, { live: true, security_group: "sg-0a1b2c3d" }, {}));
    const { answers } = resolve(wizard, { ...recorded, live: false }, {});
    expect(answers).toMatchObject({ group: "existing", security_group: "sg-0a1b2c3d" });
  });

  test.each([{ name: "other" }, { vpc: "vpc-0a1b2c3d" }, { region: "eu-west-1" }, { direction: "egress" }])(
    "%j leaves no rule to hand over",
    async (edit) => {
      expect(await change({}, { ...edit, approach: "for-each" })).toEqual({});
    },
  );

  test.each([
    [{ cidrs: ["10.0.0.1"] }, "`tcp/443/10.0.0.2/32` would stay open"],
    [{ security_group: "sg-0a1b2c3d" }, "the group changes too"],
  ])("%j together with the approach is refused", async (edit, words) => {
    const result = await change(TWO, { ...edit, approach: "for-each" });
    expect(messages(result, "error")).toEqual([expect.stringContaining(words)]);
  });

  test("to a reference is not taken for removing every address", async () => {
    expect((await change(TWO, { cidrs: { ref: "var.offices" } })).notes).toEqual([]);
  });

  test("says what a hand-over needs where the pins rule it out", async () => {
    const result = await change({}, { approach: "for-each" }, await pinned("~> 1.5.0", "~> 5.0"));
    expect(result.files).toBeUndefined();
    expect(messages(result, "warning")[0]).toContain("needs Terraform 1.7");
  });

  test("that ignore-changes hides is named", async () => {
    const result = await change({ ...TWO, approach: "ignore-changes" }, { cidrs: ["10.0.0.1", "10.0.0.3"] });
    expect(messages(result, "warning")).toEqual([
      expect.stringContaining("`tcp/443/10.0.0.3/32` will not be applied"),
      expect.stringContaining("`tcp/443/10.0.0.2/32` will stay open"),
    ]);
  });
});
