import { expect, test } from "vitest";
import { inertProse } from "../../../source/base/text/markdown.ts";
import { hideLiterals } from "../../../source/hcl/hide-literals.ts";
import { isSafeToPost } from "../../../source/hcl/safe-values.ts";
import { tempFolder } from "../../support/folders.ts";
import { explained } from "../../support/plans.ts";

test.each([
  ["instance_type", "m7g.2xlarge", true],
  ["ami", "ami-0123456789abcdef0", true],
  ["anything", ["10.0.0.0/16", "eu-west-1", "~> 5.0", 3, true, null], true],
  ["tags", { Name: "orders-db" }, true],
  ["tags", { Name: "orders-db", Note: "swordfish" }, false],
  ["input", "swordfish", false],
  ["input", 4821, false],
  ["name", "wJalrXUtnFEMI/K7MDENG", false],
  ["source", "git::https://me:swordfish@example.com/a.git", false],
  ["secret_name", "swordfish", false],
  ["adminPass", "12", false],
])("%s = %j is safe to post: %s", (name, value, safe) => {
  expect(isSafeToPost(name, value)).toBe(safe);
});

test.each([
  'resource "aws_db_instance" "main" {',
  '  instance_type = var.big ? "m7g.large" : "t4g.micro"',
  '  ids = [for one in aws_subnet.app["a"].list[*].id : one.id if !var.off]',
  '  name = "${var.prefix}-app-${count.index}"',
  '  policy = file("${path.module}/policy.json")',
  "  type = list(object({ a = string }))",
  "  password = random_password.db.result",
])("code with no doubtful value stays whole: %s", (line) => {
  expect(hideLiterals(line)).toEqual({ text: line, literals: [] });
});

test.each([
  ['a = { B = "swordfish", size = 3 } # swordfish', 'a = { B = "(hidden)", size = 3 } # (hidden)'],
  ['a = "sword${var.b}fish"', 'a = "(hidden)${var.b}(hidden)"'],
  ['a = var.b ? "sword" : "fish"', 'a = var.b ? "(hidden)" : "(hidden)"'],
  ['"sword" : "fish"', '"(hidden)" : "(hidden)"'],
  ['password = { name = "swordfish" }', 'password = { name = "(hidden)" }'],
  ["a = sword.fish", "a = (hidden)"],
  ["a = 12sword!fish", "a = (hidden)"],
  ["c3dvcmRmaXNo=", "(hidden)="],
  ["login -u me -pswordfish ${HOST}", "(hidden) ${HOST}"],
  ['a = "${B:-swordfish}"', 'a = "${B:(hidden)}"'],
  ['swordfish"', '(hidden)"'],
])("%s is posted as %s", (line, shown) => {
  expect(hideLiterals(line).text).toBe(shown);
});

test.each([
  'Error: expected mode to be one of ["a" "b"], got swordfish',
  'Error: The widget refused "xK9fQ2swordfish"',
  "Error: local-exec said no\n\nError running command 'login swordfish': exit status 1.",
  "Error: dial postgres://me:swordfish@db failed",
  "Error: bad request: user=me&password=swordfish",
])("a value that only the message holds is not posted: %s", async (input) => {
  const { markdown, explanations } = await explained(input);
  expect(markdown + JSON.stringify(explanations)).not.toContain("swordfish");
  expect(markdown).toContain("(hidden)");
});

test("the terminal hides a line of a value file when the variable's declaration is not at hand", async () => {
  const error =
    'Error: Invalid escape sequence\n\n  on a.tfvars line 1:\n   1: a = "sword\\dfish"\n\nThe symbol "d" is not valid.\n';
  expect((await explained(error)).text).not.toContain("sword");
  const folder = tempFolder({ "main.tf": 'variable "a" {}\n', "a.tfvars": 'a = "sword\\dfish"\n' });
  expect((await explained(error, folder)).text).toContain("sword");
});

test.each([
  ["Ask @team, see #12 or www.example.com", "Ask `@team,` see `#12` or `www.example.com`"],
  ["![i](http://example.com/i.png) <b> *a*", "`![i](http://example.com/i.png)` \\<b\\> \\*a\\*"],
  ["`` a`b `` and one ` stay", "`` a`b `` and one `` ` `` stay"],
  ["`a`@team", "`a` `@team`"],
  ["/close", "`/close`"],
])("%s is inert in a comment", (sentence, markdown) => {
  expect(inertProse(sentence).text).toBe(markdown);
});

test.each([
  ["prod-eu.tfvars", "prod-us.tfvars", false],
  ["dev.tfvars", "prd.tfvars", false],
  ["staging/app.tfvars", "prod/app.tfvars", false],
  ["app12.tfvars", "app21.tfvars", false],
  ["stagnig.tfvars", "staging.tfvars", true],
  ["staging.tfvar", "envs/staging.tfvars", true],
])("for the missing %s, %s is suggested: %s", async (asked, present, suggested) => {
  const error = `Error: Failed to read variables file\n\nGiven variables file ${asked} does not exist.\n`;
  const { text, causes } = await explained(error, tempFolder({ "main.tf": "", [present]: "" }));
  expect([causes, text.includes(`meant \`${present}\``)]).toEqual([["var-file-not-found"], suggested]);
});

test("a plain value in a value file is posted only when its variable is seen not to be sensitive", async () => {
  const error = 'Error: Something new\n\n  on a.tfvars line 1:\n   1: name = "swordfish"\n\nIt is wrong.\n';
  const isPosted = async (files) => (await explained(error, tempFolder(files))).markdown.includes("swordfish");
  const declared = (body) => ({ "main.tf": `variable "name" { ${body} }\n`, "a.tfvars": 'name = "swordfish"\n' });
  expect(await Promise.all([{}, declared("sensitive = true"), declared("")].map(isPosted))).toEqual([
    false,
    false,
    true,
  ]);
});
