import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { unusedIn } from "../../source/repository/mistakes/index.ts";
import { layoutAt } from "../support/deployments.ts";
import { tempFolder } from "../support/folders.ts";
import { MISTAKE_CASES } from "../support/mistake-cases.ts";
import { filesOf, lineOf, mistakesAt, mistakesOf } from "../support/mistakes.ts";

const messagesOf = (text, id) => mistakesOf(text, "wrong", id).map(({ message }) => message);
const kindsOf = (text, id) =>
  mistakesOf(text, "wrong", id).map(({ kind, stopsPlan }) => (stopsPlan ? kind : `${kind}?`));

describe("the cases that the engines judge", () => {
  test.for(MISTAKE_CASES)("%s", ([, kind, line, , text]) => {
    const found = mistakesOf(text, "wrong");
    expect(found.map((one) => [one.kind, lineOf(one)])).toEqual([[kind, expect.stringContaining(line)]]);
    expect(mistakesOf(text, "right")).toEqual([]);
    const moved = Object.entries(filesOf(text, "wrong")).map(([path, code]) => [path, `\n\n${code}`]);
    expect(mistakesAt(tempFolder(Object.fromEntries(moved))).map(({ key }) => key)).toEqual([found[0].key]);
  });
});

describe("a provider's arguments", () => {
  const aws = (version, code, source = "hashicorp/aws") =>
    `terraform { ; required_providers { ; aws = { source = "${source}", version = "${version}" } ; } ; } ; ${code}`;
  const queue = (line) => `resource "aws_sqs_queue" "q" { ; ${line} ; }`;

  test.for([
    [queue("delay_secnods = 1"), "`aws_sqs_queue` has no argument `delay_secnods`. Did you mean `delay_seconds`?"],
    [queue("tags { ; }"), "`tags` is an argument here, and not a block. Write it as `tags = …`."],
    [queue("timeouts = {}"), "`timeouts` is a block here, so it takes no `=`. Write it as `timeouts { … }`."],
    [
      queue('fifo_queue = "yes"'),
      "The `fifo_queue` of `aws_sqs_queue.q` must be `true` or `false`, but it is text. Change the value.",
    ],
    [
      'resource "aws_sqs_qeue" "q" {}',
      "Its provider has no resource type `aws_sqs_qeue`. Did you mean `aws_sqs_queue`?",
    ],
    ['resource "aws_subnet" "s" {}', "`aws_subnet` needs the argument `vpc_id`. Add it."],
    [
      'resource "aws_instance" "i" { ; dynamic "root_block_device" { ; for_each = [1] ; content { volum_size = root_block_device.value } ; } ; }',
      "The `root_block_device` block of `aws_instance` has no argument `volum_size`. Did you mean `volume_size`?",
    ],
  ])("%s", ([code, message]) => {
    expect(messagesOf(aws("~> 6.0", code))).toEqual([message]);
    expect(messagesOf(aws("~> 3.0", code))).toEqual([]);
    expect(messagesOf(aws("~> 6.0", code, "other/aws"))).toEqual([]);
    expect(messagesOf(code)).toEqual([]);
  });

  test("a name that is no slip counts only where the provider is no newer than the table", () => {
    const code = queue("colour = 1");
    const lock = (version) =>
      `; --- .terraform.lock.hcl ; provider "registry.terraform.io/hashicorp/aws" { version = "${version}" }`;
    expect(kindsOf(aws("~> 6.0", code))).toEqual([]);
    expect(kindsOf(aws("~> 5.0.0", code))).toEqual(["unknown-argument"]);
    expect(kindsOf(`${aws("~> 6.0", code)} ${lock("6.2.0")}`)).toEqual(["unknown-argument"]);
    expect(kindsOf(`${aws("~> 6.0", code)} ${lock("6.900.0")}`)).toEqual([]);
  });

  test.for([
    ["aws", "~> 5.0", "aws_subnet"],
    ["azurerm", "~> 4.0", "azurerm_resource_group"],
    ["google", "~> 7.0", "google_compute_network"],
    ["random", ">= 3.0", "random_id"],
  ])("%s %s has a table", ([name, version, type]) => {
    const code = `terraform { ; required_providers { ${name} = "${version}" } ; } ; resource "${type}" "a" {}`;
    expect(kindsOf(code)).toContain("missing-argument");
  });

  test("a list of objects may be written either way", () => {
    const group =
      'resource "aws_security_group" "g" { ; egress = [] ; ingress { ; from_port = 1 ; to_port = 1 ; protocol = "tcp" ; } ; }';
    expect(kindsOf(aws("6.2.0", group))).toEqual([]);
  });
});

describe("a deployment's values", () => {
  const environments = (
    variable,
    backend = 'backend "s3" {}',
  ) => `terraform { ; ${backend} ; } ; R a {} ; variable "size" {} ; ${variable}
--- dev.tfvars ; size = 1 ; zone = "a"
--- prod.tfvars ; size = 2`;

  test("a value that one environment lacks", () => {
    expect(messagesOf(environments('variable "zone" {}'), ".:prod")).toEqual([
      "`var.zone` has no default, and no value here, though dev.tfvars gives it one. Add `zone = …` to prod.tfvars.",
    ]);
    expect(kindsOf(environments('variable "zone" {}'), ".:prod")).toEqual(["missing-value"]);
    expect(kindsOf(environments('variable "zone" {}'), ".:dev")).toEqual([]);
  });

  test("a value that may come from outside is not said to stop the plan", () => {
    expect(kindsOf(environments('variable "zone" { sensitive = true }'), ".:prod")).toEqual(["missing-value?"]);
    expect(kindsOf(environments('variable "zone" {}', "cloud {}"), ".:prod")).toEqual(["missing-value?"]);
  });

  test("a value that a script passes is not missing", () => {
    const script = "\n--- Makefile\nplan:\n\tterraform plan -var-file=prod.tfvars -var zone=$(ZONE)";
    expect(kindsOf(environments('variable "zone" {}') + script, ".:prod")).toEqual([]);
  });

  test("a default proves nothing where values come from outside", () => {
    const code = (backend) => `terraform { ; ${backend} ; } ; variable "v" { default = [] } ; R a { input = var.v[0] }`;
    expect(kindsOf(code('backend "s3" {}'))).toEqual(["failed-expression"]);
    expect(kindsOf(code("cloud {}"))).toEqual([]);
  });

  test.for([
    'variable "v" { ; sensitive = true ; validation { ; condition = var.v == "" ; error_message = "Not ${var.v}." ; } ; } ; R a {}',
    'variable "v" { sensitive = true } ; R a { input = { k = 1 }[var.v] }',
    'variable "v" { sensitive = true } ; R a { input = { (var.v) = 1 }.k }',
    'variable "v" { sensitive = true } ; R a { input = { for one in [1, 2] : var.v => one } }',
    'variable "v" { ; sensitive = true ; type = number ; } ; R a {}',
  ])("no secret is shown: %s", (code) => {
    const found = mistakesOf(`${code} ; --- terraform.tfvars ; v = "hunter"`, "wrong");
    expect(found).toHaveLength(1);
    expect(found[0].message + found[0].key).not.toContain("hunter");
  });
});

describe("what cannot be seen proves nothing", () => {
  test.for([
    ["a file that does not parse", 'R a { input = var.v } ; --- b.tf ; variable "v" {', ["syntax"]],
    ["a remote module", 'module "m" { ; source = "a/b/c" ; any = 1 ; } ; R a { input = module.m.any }', []],
    ["a provider that nothing uses", 'R a {} ; provider "aws" { region = var.region }', ["undeclared?"]],
    ["an archive that a build makes", 'R a { input = filesha256("app.zip") }', []],
    ["a file that git ignores", 'R a { input = file("out/a.txt") } ; --- .gitignore\nout/', []],
    [
      "a count that is not known",
      'data "x_y" "z" {} ; R b { count = 0 } ; R a { ; count = data.x_y.z.n ; input = terraform_data.b[0].id ; }',
      [],
    ],
    ["a condition that is not known", 'data "x_y" "z" {} ; R a { input = data.x_y.z.on ? [][0] : 1 }', []],
    [
      "Terraform 0.11",
      'terraform { required_version = "0.11.15" } ; R b { count = 1 } ; R a { input = "${terraform_data.b.id}" }',
      [],
    ],
  ])("%s", ([, code, kinds]) => expect(kindsOf(code)).toEqual(kinds));
});

describe("a Terragrunt unit", () => {
  const repository = (lines, code = "") => `
--- modules/app/main.tf ; variable "size" { type = number } ; variable "label" { default = "" } ; R a {} ; output "id" { value = 1 } ; ${code}
--- live/dev/terragrunt.hcl ; terraform { source = "../../modules/app" } ; inputs = { size = 1 }
--- live/prod/terragrunt.hcl ; terraform { source = "../../modules/app" } ; ${lines}`;
  const SIZE = "inputs = { size = 1 }";
  const generating = (text) =>
    `${SIZE} ; generate "g" { ; path = "g.tf" ; if_exists = "overwrite" ; contents = ${text} ; }`;
  const reading = (output) =>
    `dependency "dev" { config_path = "../dev" } ; inputs = { size = dependency.dev.outputs.${output} }`;
  const USE = "R b { input = local.region }";

  test.for([
    [SIZE, "", []],
    ["inputs = {}", "", ["missing-value"]],
    ['inputs = { size = 1, lable = "a" }', "", ["unknown-key?"]],
    ['inputs = { size = "big" }', "", ["wrong-type"]],
    ["inputs = { size = local.size }", "", ["undeclared"]],
    ["inputs = { size = dependency.db.outputs.size }", "", ["undeclared"]],
    [reading("id"), "", []],
    [reading("arn"), "", ["unknown-output?"]],
    ["inputs = { size = 1", "", ["syntax"]],
    [SIZE, USE, ["undeclared"]],
    [generating('"locals { region = 1 }"'), USE, []],
    [generating('run_cmd("make", "code")'), USE, ["undeclared?"]],
    [generating('run_cmd("make", "code")'), "R b { inptu = 1 }", ["unknown-argument"]],
    [`${SIZE} ; --- live/prod/more.tf ; locals { region = 1 }`, USE, []],
  ])("%s with %s", ([lines, code, kinds]) => expect(kindsOf(repository(lines, code), "live/prod")).toEqual(kinds));

  test("a file may be the unit's own", () => {
    const code = repository(SIZE, 'R b { input = file("a.txt") }');
    expect(kindsOf(code, "live/prod")).toEqual(["missing-file"]);
    expect(kindsOf(`${code} ; --- live/prod/a.txt ; text`, "live/prod")).toEqual([]);
  });

  test("generated code uses a variable too", () => {
    const folder = tempFolder(filesOf(repository(generating('"locals { both = [var.size, var.label] }"'))));
    const { deployments, repository: read } = layoutAt(folder);
    expect(unusedIn(deployments[0].module, read)).toHaveLength(2);
    expect(unusedIn(deployments[0].module, read, deployments)).toEqual([]);
  });

  test("a hook may bring files, and a source must be there", () => {
    const unit = (lines) =>
      repository(SIZE, USE).replace(/source = "[^"]*" \} ; inputs = \{ size = 1 \}$/, `; ${lines} ; } ; ${SIZE}`);
    const hook = 'before_hook "copy" { ; commands = ["plan"] ; execute = ["cp", "../a.tf", "."] ; }';
    expect(kindsOf(unit(`source = "../../modules/app" ; ${hook}`), "live/prod")).toEqual(["undeclared?"]);
    expect(messagesOf(unit('source = "../../modules/apps"'), "live/prod")).toEqual([
      "The folder modules/apps is not there. Did you mean `app`?",
    ]);
  });
});

test("what nothing refers to", () => {
  const folder = tempFolder(
    filesOf(`variable "used" {} ; variable "tested" {}
variable "idle" { ; validation { ; condition = var.idle != "" ; error_message = "Empty." ; } ; }
locals { ; read = var.used ; idle = [for var in [{ idle = 1 }] : var.idle] ; }
data "aws_region" "idle" {} ; data "archive_file" "writes" {} ; output "o" { value = local.read }
--- shared/all.tf ; variable "shared" {}
--- a.tftest.hcl ; run "r" { ; assert { condition = var.tested } ; }`),
  );
  symlinkSync("shared/all.tf", join(folder, "all.tf"));
  const { repository } = layoutAt(folder);
  const unused = unusedIn(repository.module(folder, "terraform"), repository);
  expect(unused.map(({ address }) => address)).toEqual(["var.idle", "data.aws_region.idle", "local.idle"]);
});

test("a file that is linked into other modules may use their names", () => {
  const folder = tempFolder(filesOf('output "o" { value = var.v } ; --- prod/main.tf ; variable "v" {} ; R a {}'));
  expect(mistakesAt(folder).map(({ kind }) => kind)).toEqual(["undeclared"]);
  symlinkSync("../main.tf", join(folder, "prod/outputs.tf"));
  expect(mistakesAt(folder)).toEqual([]);
});
