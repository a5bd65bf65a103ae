import { describe, expect, test } from "vitest";
import { layout as laidOut } from "../../source/base/text/blocks.ts";
import { paint } from "../../source/base/text/style.ts";
import { findRows } from "../../source/features/trace/find.ts";
import { traceBlocks, traceJson } from "../../source/features/trace/report.ts";
import { parseAddress, printAddress } from "../../source/hcl/address.ts";
import { layoutOf } from "../../source/repository/deployments/layout.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { tree } from "../support/analysis.ts";
import { tempFolder } from "../support/folders.ts";
import { SHOP } from "../support/shop.ts";

async function trace(code, query) {
  const files = tree(code);
  const layout = layoutOf(new Repository(new Sources(tempFolder(files))), ".");
  const rows = await findRows(layout, { query, deployments: layout.deployments });
  const text = laidOut(traceBlocks(rows, layout.deployments, layout), 100).map((line) => paint(line, 0).trimEnd());
  return { files, ...traceJson(rows, layout), text: text.join("\n") };
}

const subject = (value, more = "") => `resource "a_b" "c" {\n${more}\n  v = ${value}\n}\n`;
const locals = (...lines) => `locals {\n${lines.join("\n")}\n}\n`;
const variable = (name, ...lines) => `variable "${name}" {\n${lines.join("\n")}\n}\n`;
const generating = (contents) => `generate "v" {\npath = "v.tf"\nif_exists = "overwrite"\ncontents = ${contents}\n}\n`;
const HERE = "# here";
const SIZES = locals("sizes = {", 'dev = "s"', `prod = "x" ${HERE}`, "}");
const TEAMS = locals("teams = {", "a = [", '"y",', "]", "b = [", '"z",', `"x", ${HERE}`, "]", "}");
const PAIRS = "flatten([for team, users in local.teams : [for user in users : { team = team, user = user }]])";

// In each, the value is "x", and the line that sets it is marked.
test.each([
  ["a literal", subject(`"x" ${HERE}`)],
  [
    "a value file that a unit reads",
    {
      "terragrunt.hcl": `${locals('all = jsondecode(read_tfvars_file("prod.tfvars"))')}inputs = merge(local.all, { w = 1 })\n`,
      "prod.tfvars": `u = "x"\nv = "x" ${HERE}\n`,
      "main.tf": variable("v") + subject("var.v"),
    },
  ],
  [
    "a variable that a unit generates",
    {
      "terragrunt.hcl": `${generating('"variable \\"v\\" {}"')}inputs = {\nv = "x" ${HERE}\n}\n`,
      "main.tf": subject("var.v"),
    },
  ],
  [
    "the default in a file that a unit copies",
    {
      "terragrunt.hcl": generating('file("shared/v.txt")'),
      "shared/v.txt": variable("v", `default = "x" ${HERE}`),
      "main.tf": subject("var.v"),
    },
  ],
  ["a default", variable("v", `default = "x" ${HERE}`) + subject("var.v")],
  [
    "the last automatic file",
    {
      "main.tf": variable("v", 'default = "d"') + subject("var.v"),
      "terraform.tfvars": 'v = "t"',
      "a.auto.tfvars": `v = "x" ${HERE}`,
    },
  ],
  ["a map by environment", variable("env", 'default = "prod"') + SIZES + subject("local.sizes[var.env]")],
  ["lookup", SIZES + subject('lookup(local.sizes, "prod", "d")')],
  ["the default of lookup", locals('m = { a = "y" }') + subject(`lookup(local.m, "b",\n"x" ${HERE}\n)`)],
  [
    "merge",
    SIZES +
      locals('base = { prod = "y" }', 'more = { qa = "x" }') +
      subject("merge(local.base, local.sizes, local.more).prod"),
  ],
  ["merge of a list", SIZES + subject('merge([{ prod = "y" }, local.sizes, {}]...).prod')],
  ["a key that is there twice", locals("m = {", 'a = "y"', `a = "x" ${HERE}`, "}") + subject("local.m.a")],
  ["try", SIZES + subject('try(local.sizes.none, local.sizes.prod, "d")')],
  ["coalesce", locals("a = null", `b = "x" ${HERE}`) + subject('coalesce(local.a, "", local.b, "d")')],
  ["a condition", locals('a = "y"', `b = "x" ${HERE}`) + subject("1 > 2 ? local.a : local.b")],
  ["for, with a filter", TEAMS + subject('[for user in local.teams.b : user if user != "z"][0]')],
  ["flatten of two loops", TEAMS + subject(`${PAIRS}[2].user`)],
  ["concat and element", TEAMS + subject("element(concat(local.teams.a, local.teams.b), 5)")],
  ["a set, which has its own order", TEAMS + subject("tolist(toset(local.teams.b))[0]")],
  ["setproduct", TEAMS + subject("setproduct(local.teams.a, local.teams.b)[1][1]")],
  ["each.value of a set", TEAMS + subject("each.value", "for_each = toset(local.teams.b)"), 'a_b.c["x"].v'],
  [
    "each.key",
    locals("m = {", "a = 1", `x = 2 ${HERE}`, "}") + subject("each.key", "for_each = local.m"),
    'a_b.c["x"].v',
  ],
  [
    "pairs as keys",
    TEAMS + subject("each.value.user", `for_each = { for p in ${PAIRS} : "@{p.team}/@{p.user}" => p }`),
    'a_b.c["b/x"].v',
  ],
  ["count.index", TEAMS + subject("local.teams.b[count.index]", "count = 2"), "a_b.c[1].v"],
  [
    "a dynamic block",
    TEAMS +
      subject(
        "1",
        'rule {\nv = "w"\n}\ndynamic "rule" {\nfor_each = local.teams.b\niterator = it\ncontent {\nv = it.value\n}\n}',
      ),
    "a_b.c.rule[2].v",
  ],
  [
    "a default in a type",
    variable("v", "type = map(object({", `size = optional(string, "x") ${HERE}`, "}))", "default = { web = {} }") +
      subject("1"),
    'var.v["web"].size',
  ],
  [
    "a null that a variable refuses",
    {
      "main.tf": 'module "m" {\nsource = "./m"\nv = null\n}\n',
      "m/main.tf": variable("v", "nullable = false", `default = "x" ${HERE}`),
    },
    "module.m.var.v",
  ],
  [
    "an input that keeps its default",
    { "main.tf": 'module "m" {\nsource = "./m"\n}\n', "m/main.tf": variable("v", `default = "x" ${HERE}`) },
    "module.m.v",
  ],
  [
    "a module's output",
    {
      "main.tf": `module "m" {\nsource = "./m"\nv = "x" ${HERE}\n}\n${subject("module.m.o")}`,
      "m/main.tf": `${variable("v")}output "o" {\nvalue = var.v\n}\n`,
    },
  ],
  ["another resource's name", `resource "a_b" "d" {\nname = "x" ${HERE}\n}\n${subject("a_b.d.name")}`],
  [
    "YAML, through an anchor",
    {
      "main.tf": subject('yamldecode(file("d.yaml")).prod.size'),
      "d.yaml": `base: &base\n  size: x ${HERE}\nprod:\n  <<: *base\n`,
    },
  ],
  [
    "JSON",
    { "main.tf": subject('jsondecode(file("d.json")).a[1]'), "d.json": '{\n"a": [\n"y",\n"x"], "b": "# here"\n}' },
  ],
  ["CSV", { "main.tf": subject('csvdecode(file("d.csv"))[1].a'), "d.csv": "a,b\ny,1\nx,# here\n" }],
  [
    "jsonencode with an unknown in it",
    `resource "a_b" "d" {}\n${subject(`jsonencode({\nS = [{\nR = a_b.d.arn\nA = "x" ${HERE}\n}]\n})`)}`,
    "a_b.c.v.S[0].A",
  ],
  [
    "JSON in a heredoc",
    locals(`a = "x" ${HERE}`) + subject('<<-EOT\n  {\n    "S": [{ "A": "@{local.a}" }]\n  }\n  EOT'),
    "a_b.c.v.S.A",
  ],
  [
    "a template file",
    { "main.tf": subject(`templatefile("t.tpl", {\na = "x" ${HERE}\n})`), "t.tpl": "b: 1\nc: @{a}\n" },
    "a_b.c.v.c",
  ],
  ["text that is computed", locals('a = ""', `b = "@{local.a}x" ${HERE}`) + subject("local.b")],
  [
    "what a Terragrunt unit includes",
    {
      "root.hcl": `${locals('env = read_terragrunt_config(find_in_parent_folders("env.hcl"))')}inputs = merge(local.env.locals, {})\n`,
      "prod/env.hcl": locals(`v = "x" ${HERE}`),
      "prod/db/terragrunt.hcl":
        'include "root" {\npath = find_in_parent_folders("root.hcl")\n}\nterraform {\nsource = "tfr:///a/b/c"\n}\n',
    },
    "var.v",
  ],
])("a value is traced through %s", async (_, code, query = "a_b.c.v") => {
  const { files, values } = await trace(code, query);
  const [file, text] = Object.entries(files).find(([, one]) => one.includes(HERE));
  const line = text.split("\n").findIndex((one) => one.includes(HERE)) + 1;
  expect(values).toMatchObject([{ known: true, value: "x", set_at: { file, line } }]);
  expect(values[0].chain.at(-1)).toEqual({ file, line });
});

test.each([
  ["gets `arn` from the cloud", `resource "aws_sqs_queue" "q" {}\n${subject('"@{aws_sqs_queue.q.arn}/*"')}`],
  ["reads `id` from the cloud", `data "a_b" "d" {}\n${subject("data.a_b.d.id")}`],
  [
    "state of another root module",
    `data "terraform_remote_state" "n" {}\n${subject("data.terraform_remote_state.n.outputs.id")}`,
  ],
  ["`var.v` has no value", variable("v") + subject("var.v")],
  ["`var.v` has no value", variable("v") + SIZES + subject("local.sizes[var.v]")],
  ["that module's code is not here", `module "m" {\nsource = "a/b/c"\n}\n${subject("module.m.id")}`],
  ["No file of this module declares `var.v`", subject("var.v")],
  [
    "It may be set in",
    {
      "terragrunt.hcl": `${generating('get_env("X")').replace("v.tf", "v.auto.tfvars")}inputs = { v = 1 }\n`,
      "main.tf": variable("v") + subject("var.v"),
    },
  ],
  ["only during apply", subject("timestamp()")],
  ["gives an error", SIZES + subject("local.sizes.none")],
  [
    "ignores changes",
    `resource "a_b" "d" {\nname = "x"\nlifecycle {\nignore_changes = [name]\n}\n}\n${subject("a_b.d.name")}`,
  ],
])("what is not known says why: %s", async (reason, code) => {
  const { values, text } = await trace(code, "a_b.c.v");
  expect(values).toMatchObject([{ known: false, value: null, notes: [expect.stringContaining(reason)] }]);
  expect(text).toContain("(");
});

describe("a secret is never shown", () => {
  const SECRET = '"heron-7731"';
  test.each([
    [
      "a sensitive variable",
      { "main.tf": variable("v", "sensitive = true") + subject("var.v"), "terraform.tfvars": `v = ${SECRET}` },
    ],
    ["a part of a text", variable("v", "sensitive = true", `default = ${SECRET}`) + subject('"a-@{var.v}"')],
    ["nonsensitive", variable("v", "sensitive = true", `default = ${SECRET}`) + subject("nonsensitive(var.v)")],
    ["a name on the way", variable("db_password", `default = ${SECRET}`) + subject("var.db_password")],
    ["a name on the way, in a list", variable("db_password", `default = ${SECRET}`) + subject("[var.db_password]")],
    [
      "a name on the way, in an unknown",
      `data "a_b" "d" {}\n${variable("api_token", `default = ${SECRET}`)}${subject('"@{data.a_b.d.id}@{var.api_token}"')}`,
    ],
    ["an entry", subject(`{ user = "ann", password = ${SECRET} }`)],
    ["a container's variable", subject(`jsonencode([{ name = "DB_PASSWORD", value = ${SECRET} }])`)],
    ["a URL", subject('"postgres://ann:heron-7731@db/x"')],
    ["a URL's query", subject('"git::ssh://git@example.com/m.git?sshkey=heron-7731"')],
    ["a webhook", subject('"https://hooks.example.com/services/T0A/B0B/heron7731dE5gH7jK"')],
    ["a connection string", subject('"Server=x;Uid=a;Pwd=heron-7731;"')],
    ["a local that is made sensitive", locals('raw = "heron77x31"') + subject("sensitive(local.raw)"), "local.raw"],
    [
      "an entry beside a hidden one",
      variable("db_password", `default = ${SECRET}`) + subject('{ token = "t", other = var.db_password }'),
    ],
    [
      "another variable on a line of JSON",
      {
        "main.tf": variable("cfg", "sensitive = true") + variable("v") + subject("var.v"),
        "terraform.tfvars.json": `{"cfg":${SECRET},"v":"s"}`,
      },
    ],
    ["a script", subject("<<-EOT\n  export API_TOKEN=heron-7731\n  EOT")],
    [
      "the input of a sensitive variable",
      { "main.tf": `module "m" {\nsource = "./m"\nv = ${SECRET}\n}\n`, "m/main.tf": variable("v", "sensitive = true") },
      "module.m.v",
    ],
    ["a parameter", `resource "aws_ssm_parameter" "p" {\nvalue = ${SECRET}\n}\n`, "aws_ssm_parameter.p"],
    ["a nested block", subject("1", `env {\nname = "API_TOKEN"\nvalue = ${SECRET}\n}`), "a_b.c.env"],
    [
      "a value's line, beside another",
      { "main.tf": subject('jsondecode(file("d.json")).size'), "d.json": `{"size": "s", "password": ${SECRET}}` },
    ],
  ])("%s", async (_, code, query = "a_b.c.v") => {
    const { values, text } = await trace(code, query);
    expect(text + JSON.stringify(values)).not.toContain("heron");
  });

  test("and cannot be searched for", async () => {
    const code = variable("db_password", `default = ${SECRET}`) + subject("var.db_password");
    await expect(trace(code, "heron")).rejects.toThrow("No name and no value");
  });

  test("but what only describes one is", async () => {
    const { values } = await trace(
      subject('{ secret_name = "db", password_length = 20, use_token = true }'),
      "a_b.c.v",
    );
    expect(values[0].value).toEqual({ secret_name: "db", password_length: 20, use_token: true });
  });
});

const CLASS = "module.db.aws_db_instance.this.instance_class";
const found = async (query, code = SHOP) => [
  ...new Set((await trace(code, query)).values.map(({ address }) => address)),
];

test("the report gives each environment, the way of the value, and what else the line reaches", async () => {
  expect((await trace(SHOP, "instance_class")).text).toBe(`${CLASS}

  dev      "db.t4g.small"  modules/db/variables.tf:4
  prod     "db.r6g.large"  envs/prod/main.tf:10
  staging  "db.t4g.small"  modules/db/variables.tf:4

In dev and staging
  modules/db/main.tf:4       instance_class = var.instance_class
› modules/db/variables.tf:4  default = "db.t4g.small"
! These environments share that line, so an edit of it reaches them all.
  That line is also used by:
    module.db.aws_ssm_parameter.size.description

In prod
  modules/db/main.tf:4  instance_class = var.instance_class
› envs/prod/main.tf:10  instance_class = "db.r6g.large"
  That line is also used by:
    module.db.aws_ssm_parameter.size.description

› marks the line to edit.`);
});

test.each([
  ["database", [CLASS, "module.db.aws_db_instance.this.engine"]],
  ["db.r6g.large", [CLASS, "module.db.aws_ssm_parameter.size.description"]],
  ["Instance Class", [CLASS]],
  ["modules/db/main.tf:4", [CLASS]],
  ["modules/db/main.tf:1", [CLASS, "module.db.aws_db_instance.this.identifier"]],
  ["envs/prod/main.tf:10", ["module.db.instance_class"]],
  ["modules/db/variables.tf:4", ["module.db.var.instance_class"]],
])("%s is found", async (query, addresses) => {
  expect(await found(query)).toEqual(expect.arrayContaining(addresses));
});

test.each([
  ['resource "a_b" "d" {\n  count = local.n\n}\n', "a_b.d.count"],
  ['module "m" {\n  source = "x/y/z"\n  for_each = local.n > 1 ? { a = 1 } : {}\n}\n', "module.m.for_each"],
  ['provider "aws" {\n  assume_role {\n    duration = local.n\n  }\n}\n', "provider.aws.assume_role.duration"],
  ["import {\n  to = a_b.c\n  id = local.n\n}\n", "import.id"],
])("a line that also steers %s says so", async (code, user) => {
  expect((await trace(locals("n = 2") + subject("local.n") + code, "a_b.c.v")).text).toContain(
    `also used by:\n    ${user}`,
  );
});

test("a value that doubles with each line is not written out", async () => {
  const lines = Array.from({ length: 44 }, (_, at) => `l${at + 1} = [local.l${at}, local.l${at}]`);
  const { values } = await trace(locals('l0 = "a"', ...lines) + subject("local.l44"), "a_b.c.v");
  expect(values).toMatchObject([{ known: false }]);
});

test("a kind of thing leads with its size, also where it is a module from elsewhere", async () => {
  const code = `${locals('note = "the database"')}resource "aws_dynamodb_table" "t" {\nname = "t"\n}
module "main" {\nsource = "git::https://example.com/all.git//postgres"\nname = "a"\nsku_name = "big"\n}\n`;
  const addresses = await found("database", code);
  expect([addresses[0], ...addresses.slice(-2)]).toEqual([
    "module.main.sku_name",
    "aws_dynamodb_table.t.name",
    "local.note",
  ]);
});

test("the tests of a module that look at the value are named", async () => {
  const check = (more) => `run "r" {\n${more}assert {\ncondition = aws_db_instance.this.id != ""\n}\n}\n`;
  const tests = { "modules/db/tests/a.tftest.hcl": check("") + check('module {\nsource = "./other"\n}\n') };
  expect((await trace({ ...SHOP, ...tests }, "instance_class")).text).toContain(
    "feeds: modules/db/tests/a.tftest.hcl:3\n",
  );
});

test("a line in a value file or a data file means its entry", async () => {
  const code = {
    "main.tf": variable("m") + locals('d = yamldecode(file("d.yaml"))') + subject("1", "count = 2"),
    "terraform.tfvars": "m = {\n  a = 1\n  b = 2\n}\n",
    "d.yaml": "a: 1\nb:\n  - 2\n",
  };
  expect(await found("terraform.tfvars:3", code)).toEqual(["var.m.b"]);
  expect(await found("d.yaml:3", code)).toEqual(["local.d.b[0]"]);
  expect(await found("main.tf:8", code)).toEqual(["a_b.c.count"]);
  expect(await found("a_b.c.v", code)).toEqual(["a_b.c[0].v", "a_b.c[1].v"]);
});

test.each([
  ["module.db.aws_db_instance.this.instance_clas", CLASS],
  ["aws_db_instance.this.instance_class", CLASS],
  ["instanse_class", CLASS],
  ["modules/db/main.tf:6", "No value that these deployments use starts at line 6"],
  ["none.tf:1", "There is no file none.tf"],
])("%s is refused with a remedy", async (query, said) => {
  await expect(trace(SHOP, query)).rejects.toThrow(said);
});

test.each([
  ['module.a["x.y"].b_c.d[0].tags["a b"]', 'module.a["x.y"].b_c.d[0].tags["a b"]'],
  ["var.sizes[web].cpu", 'var.sizes["web"].cpu'],
  ["a_b.c[*].rule.0.port", "a_b.c.rule[0].port"],
  ["a..b", undefined],
  ["a b", undefined],
  ['a["x', undefined],
])("the address %s", (text, printed) => {
  const address = parseAddress(text);
  expect(address && printAddress(address)).toBe(printed);
});

test("an address loses only the keys that are not known", async () => {
  const code = `${variable("names")}resource "a_b" "c" {\nfor_each = var.names\nv = 1\n}\nresource "a_b" "d" {\nfor_each = toset(["[?]"])\nv = 1\n}\n`;
  const addressOf = async (query) => (await trace(code, query)).values[0].address;
  expect([await addressOf("a_b.c.v"), await addressOf("a_b.d.v")]).toEqual(["a_b.c.v", 'a_b.d["[?]"].v']);
});

test("the lines that a value is made from are not put down to environments that have their own", async () => {
  const code = (prod) => ({
    "main.tf": `terraform {\nbackend "s3" {}\n}\n${variable("a", 'default = "d"')}${subject('"x-${var.a}"')}`,
    "dev.tfvars": "",
    "prod.tfvars": prod,
  });
  expect((await trace(code('a = "p"\n'), "a_b.c.v")).text).toContain("In dev, it is made from:");
  expect((await trace(code(""), "a_b.c.v")).text).toContain("  It is made from:");
});

test("long addresses of the users of a line take no more rows than short ones", async () => {
  const users = [..."abcdefghij"].map((name) => `resource "a_b" "${name.repeat(90)}" {\nvolume_size = local.a\n}\n`);
  const { text } = await trace(locals("a = 1") + users.join(""), "local.a");
  expect(/used by:\n(.*)\n +and 6 more/s.exec(text)[1].split("\n")).toHaveLength(8);
  expect(text).toMatch(/a\.\n +volume_size\n/);
});

test("the size of a database comes before an argument that is called so", async () => {
  const code =
    'resource "a_grant" "a" {\ndatabase = "x"\n}\nresource "aws_db_instance" "b" {\ninstance_class = "y"\n}\n';
  expect((await trace(code, "database")).values.map(({ address }) => address)).toEqual([
    "aws_db_instance.b.instance_class",
    "a_grant.a.database",
  ]);
});

test("an environment whose code is elsewhere is not said to lack a value, and many units are counted", async () => {
  const unit = (source) => `terraform {\nsource = "${source}"\n}\n`;
  const { text } = await trace(
    {
      "app/main.tf": subject(1),
      "other/main.tf": 'resource "a_b" "d" {}\n',
      ...Object.fromEntries([..."abc"].map((name) => [`dev/${name}/terragrunt.hcl`, unit("../../app")])),
      "dev/d/terragrunt.hcl": unit("../../other"),
      "qa/d/terragrunt.hcl": unit("../../other"),
      "prod/a/terragrunt.hcl": unit("git::https://example.com/infra.git//app?ref=v1"),
    },
    "a_b.c.v",
  );
  expect(text).toMatch(/prod +\(not known, as its code is not here\)\n +qa +none found\n\nIn 3 deployments of dev\n/);
});
