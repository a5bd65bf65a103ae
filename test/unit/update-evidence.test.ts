import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { newIn, updateIn } from "../support/in-process.ts";

const CLOUD = { "cloud.tf": "terraform {\n  cloud {}\n}\n" };
const SSH = ["services=ssh", "cidrs=192.0.2.0/24,198.51.100.0/24"];

/** A run in `app/`. The paths of `files` start there, and `host` is there before the run. */
async function written(scenario, sets, files = {}, host = {}) {
  const folder = join(tempFolder({ ".git/HEAD": "" }), "app");
  writeTree(folder, host);
  const result = await newIn(folder, scenario, sets);
  expect(result.exitCode, result.said).toBe(0);
  return writeTree(folder, files);
}
const pairs = (files, sets = [], host = {}) =>
  written("nested-iteration", ["target=generic", "users=ann", ...sets], files, host);
const moves = (folder) => readFileSync(join(folder, "pairs-moved.tf"), "utf8");

function stateWith(...servers) {
  const resource = (name, index) => ({
    address: `terraform_data.${name}["${index}"]`,
    mode: "managed",
    type: "terraform_data",
    name,
    index,
  });
  const resources = servers.flatMap((server) => [resource("server", server), resource("user", `${server}/ann`)]);
  const text = JSON.stringify({ format_version: "1.0", values: { root_module: { resources } } });
  return join(tempFolder({ "state.json": text }), "state.json");
}

async function declined(folder, sets, options) {
  const before = readTree(folder);
  const { exitCode, said } = await updateIn(folder, sets, options);
  expect([exitCode, readTree(folder)], said).toEqual([1, before]);
  return said;
}

async function updated(folder, sets, options) {
  const { exitCode, said } = await updateIn(folder, sets, options);
  expect(exitCode, said).toBe(0);
  return said;
}

test.each([
  ["a value file", { "terraform.tfvars": 'servers = ["x"]\n' }],
  ["a named value file", { "envs/prod.tfvars": 'servers = ["x"]\n' }],
  ["a caller", { "../live/main.tf": 'module "app" {\n  source = "../app"\n  servers = ["x"]\n}\n' }],
])("moves follow %s", async (_, files) => {
  const folder = await pairs(files);
  expect(await updated(folder, ["approach=module"])).toContain("This assumes that the last apply used");
  expect(moves(folder)).toContain('module.server["x"].terraform_data.user["ann"]');
});

const BACKEND = { "backend.tf": 'terraform {\n  backend "s3" {}\n}\n' };

describe.each([
  ["a remote workspace", CLOUD],
  ["a backend", BACKEND],
  ["Terragrunt", { "terragrunt.hcl": "inputs = {}\n" }],
  ["an encrypted state", { "terraform.tfstate": '{"lineage": "x", "encrypted_data": "y"}' }],
])("with %s", (_, files) => {
  test("another approach needs the state, and then moves what is in it", async () => {
    const folder = await pairs(files);
    const said = await declined(folder, ["approach=module"]);
    expect(said).toMatch(/show -json\)? \| tf-wizard update \S+ --set approach=module --yes --state -`/);
    await updated(folder, ["approach=module"], { state: [stateWith("x")] });
    expect(moves(folder)).toContain('module.server["x"].terraform_data.server');
  });

  test("an addition needs none", async () => {
    await updated(await pairs(files), ["servers=north,south,east"]);
  });
});

test("a local state is read where it lies", async () => {
  const folder = await pairs({ "terraform.tfstate": readFileSync(stateWith("x"), "utf8") });
  await updated(folder, ["approach=module"]);
  expect(moves(folder)).toContain('module.server["x"].terraform_data.user["ann"]');
});

test("a new name moves whole blocks, which needs a state only where values are kept remotely", async () => {
  const folder = await pairs({}, [], BACKEND);
  await updated(folder, ["name=other"]);
  expect(readTree(folder)["other-moved.tf"]).toContain("to   = terraform_data.other_user\n");
  await declined(await pairs({}, [], CLOUD), ["name=other"]);
});

test("a unit that runs the folder stops another approach until its own state is given", async () => {
  const folder = await pairs({ ...BACKEND, "../live/terragrunt.hcl": 'terraform {\n  source = "..//app"\n}\n' });
  expect(await declined(folder, ["approach=module"], { state: [stateWith("x")] })).toMatch(
    /no state was given for \S+live.terragrunt/,
  );
  await updated(folder, ["approach=module"], { state: [`${folder}/../live=${stateWith("x")}`] });
  expect(moves(folder)).toContain('module.server["x"].terraform_data.server');
});

test("an instance whose new keys only Terraform knows may be destroyed", async () => {
  const folder = await pairs({}, [], { "theirs.tf": 'provider "null" {}\nvariable "sites" {}\n' });
  expect(await declined(folder, ["servers.ref=var.sites"])).toContain("only Terraform can work out the new instances");
});

test("a state of something else is no evidence", async () => {
  expect(await declined(await pairs(CLOUD), ["approach=module"], { state: [stateWith()] })).toContain("was not used");
});

test("each workspace needs its state", async () => {
  const folder = await pairs({ "terraform.tfstate.d/dev/x": "", "terraform.tfstate.d/prod/x": "" });
  expect(await declined(folder, ["approach=module"], { state: [stateWith("x")] })).toContain("repeat `--state`");
  await updated(folder, ["approach=module"], { state: [stateWith("x"), stateWith("y")] });
  expect(moves(folder)).toMatch(/"x"[\s\S]*"y"/);
});

test("a list that only Terraform knows is moved by the state", async () => {
  const folder = await pairs({}, ["servers.ref=var.sites"], { "theirs.tf": 'variable "sites" {}\n' });
  expect(await declined(folder, ["approach=module"])).toContain("may be a module that other code calls");
  const state = stateWith("x");
  writeTree(join(state, ".."), {
    "state.json": readFileSync(state, "utf8").replaceAll("terraform_data.", "terraform_data.pairs_"),
  });
  await updated(folder, ["approach=module"], { state: [state] });
  expect(moves(folder)).toContain('module.pairs_server["x"].terraform_data.user["ann"]');
});

test.each([
  [
    "a resource of the person's in a module that goes",
    ["approach=module"],
    { "modules/server/mine.tf": 'resource "terraform_data" "mine" {}\n' },
    "flatten",
    'module.server["north"].terraform_data.mine',
  ],
  [
    "a user that only a value file names",
    [],
    { "terraform.tfvars": 'users = ["ann", "bob"]\n' },
    "block-per-user",
    'terraform_data.user["north/bob"]',
  ],
])("%s is named, and needs --allow-destroy", async (_, sets, files, approach, address) => {
  const folder = await pairs(files, sets);
  expect(await declined(folder, [`approach=${approach}`])).toContain(address);
  await updated(folder, [`approach=${approach}`], { allowDestroy: true });
});

test("a new name waits until the values have it too", async () => {
  const folder = await pairs({ "terraform.tfvars": 'pairs_servers = ["x"]\n' }, [], { "theirs.tf": "locals {}\n" });
  expect(await declined(folder, ["name=other"])).toContain("its new name `var.other_servers` is not");
  writeTree(folder, { "terraform.tfvars": 'pairs_servers = ["x"]\nother_servers = ["x"]\n' });
  await updated(folder, ["name=other"]);
});

describe("an answer whose variable is overridden", () => {
  const overriding = { "terraform.tfvars": 'cidrs = { "198.51.100.0/24" = "", "203.0.113.0/24" = "" }\n' };

  test("revokes nothing, although it would with no value file", async () => {
    const change = ["cidrs=192.0.2.0/24"];
    expect(await updated(await written("security-group", SSH), change)).toMatch(/revokes what you removed.*198\.51/);
    const said = await updated(await written("security-group", SSH, overriding), change);
    expect(said).toMatch(/`var.cidrs` is set in \S*terraform.tfvars.*has no effect/);
    expect(said).not.toContain("revokes");
  });

  test("leaves another answer its real effect", async () => {
    const folder = await written("security-group", [SSH[1], "services=ssh,https"], overriding);
    const [line] = (await updated(folder, ["services=https"])).match(/revokes.*/);
    expect(line.match(/tcp[^"]+/g)).toEqual(["tcp/22/198.51.100.0/24", "tcp/22/203.0.113.0/24"]);
  });

  test.each([
    ["nested-iteration", "region", "eu-west-1"],
    ["security-group", "region", "eu-west-1"],
    ["ordering", "region", "eu-west-1"],
    ["user-data", "region", "eu-west-1"],
    ["dynamic-firewall", "location", "northeurope"],
  ])("destroys nothing in %s", async (scenario, key, value) => {
    const folder = await written(scenario, []);
    await declined(folder, [`${key}=${value}`]);
    writeTree(folder, { "terraform.tfvars": `${key} = "elsewhere"\n` });
    expect(await updated(folder, [`${key}=${value}`])).toContain("has no effect");
  });
});

test("an item that was added by hand is moved with the rest", async () => {
  const folder = await pairs();
  writeTree(folder, { "variables.tf": readTree(folder)["variables.tf"].replace('"south",', '"south",\n    "mine",') });
  await updated(folder, ["approach=module", "servers=north,south,east"]);
  expect(moves(folder)).toContain('module.server["mine"].terraform_data.user["ann"]');
  expect(moves(folder)).not.toContain("east");
});

test("a state that other values made is not spoken of as if the answers had effect", async () => {
  const said = await updated(await pairs(), ["servers=north"], { state: [stateWith("south", "x")] });
  expect(said).toContain("The state was not made from the values in this folder");
  expect(said).not.toContain("The next apply");
});

test("a value that the new code has no variable for needs --allow-destroy", async () => {
  const host = { "theirs.tf": 'resource "aws_subnet" "a" {}\n' };
  const folder = await written("user-data", ["name=boot", "subnet_id=subnet-0123456789abcdef0"], {}, host);
  writeTree(folder, { "terraform.tfvars": 'boot_subnet_id = "subnet-0fedcba9876543210"\n' });
  expect(await declined(folder, ["subnet_id.ref=aws_subnet.a.id"])).toContain("Whatever uses `var.boot_subnet_id`");
});
