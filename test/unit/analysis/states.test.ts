// Which states a move rests on. Each row that declines fails without its guard.

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scenarios } from "../../../source/commands/scenarios.ts";
import { planFixes } from "../../../source/features/fix/plan-fixes.ts";
import { tree } from "../../support/analysis.ts";
import { tempFolder } from "../../support/folders.ts";

afterEach(() => vi.unstubAllEnvs());

const LOOP = `resource "terraform_data" "u" {\n  count = length(var.users)\n  input = { name = var.users[count.index] }\n}\n`;
const MAIN = `variable "users" {\n  type = list(string)\n  default = ["ann", "bob"]\n}\n${LOOP}`;
const call = (source, more = "") => `module "m" {\n  source = "${source}"\n${more}}\n`;
const settings = (text) => `terraform {\n  ${text}\n}\n`;
const [BACKEND, PROVIDER] = [settings('backend "s3" {}'), 'provider "aws" {}\n'];
const AWS = 'resource "aws_vpc" "v" {}\n';
const GIT = { ".git/HEAD": "" };

const state = (users, { prefix = "", ...rest } = {}) => ({
  instances: users.map((name, key) => ({
    address: `${prefix}terraform_data.u[${key}]`,
    ...{ prefix, block: "terraform_data.u", type: "terraform_data", key, values: { input: { name } } },
  })),
  ...rest,
});
const stored = (users, module) =>
  JSON.stringify({
    version: 4,
    lineage: "x",
    resources: [
      {
        ...{ module, mode: "managed", type: "terraform_data", name: "u" },
        instances: users.map((name, index_key) => ({ index_key, attributes: { input: { value: { name } } } })),
      },
    ],
  });

/** The moves as "0 ann", or the reason why there are none. */
async function outcome(files, { states = [], path = ".", links = {} } = {}) {
  const cwd = tempFolder(tree(files));
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(cwd, link));
  const placed = states.map((one) => ({ ...one, root: one.root && join(cwd, one.root) }));
  const decider = { answer: async () => undefined, accept: async () => true };
  const { changes, left } = await planFixes([path], decider, { scenarios, cwd, states: placed });
  if (changes.length === 0) return left.map(({ reason }) => reason).join();
  return Array.from(
    changes[0].after.matchAll(/from = \S+\[(\d)\]\n {2}to {3}= \S+\["(.*)"\]/g),
    ([, a, b]) => `${a} ${b}`,
  );
}

const inModule = (users, root) => state(users, { prefix: "module.m.", root });
const ROOT = `${BACKEND}variable "users" {\n  default = ["ann"]\n}\n${call("../m", "  users = var.users\n")}`;
const TWO_ROOTS = { "dev/main.tf": ROOT, "prod/main.tf": ROOT, "m/main.tf": MAIN };
const VALUE_FILES = { "main.tf": BACKEND + MAIN, "a.tfvars": 'users = ["cy"]', "b.tfvars": 'users = ["cy", "di"]' };
const unit = (source) => ({
  ...GIT,
  "live/terragrunt.hcl": settings(`source = ${source}`),
  "stacks/svc/main.tf": PROVIDER + MAIN,
});

test.each([
  ["the folder that it runs in", { "main.tf": AWS + MAIN }],
  ["the top of a repository that needs no provider", { ...GIT, "main.tf": MAIN }],
  ["a folder with a provider", { ...GIT, "app/main.tf": PROVIDER + MAIN }],
  ["a caller with no variables", { ...GIT, "app/main.tf": call("../m"), "m/main.tf": MAIN }],
  ["a folder beside a unit of other code", unit('"@{get_repo_root()}/stacks//other"')],
])("nothing was applied from %s", async (_, files) => {
  expect(await outcome(files)).toEqual(["0 ann", "1 bob"]);
});

test.each([
  ["a local state", { "main.tf": MAIN, "terraform.tfstate": stored(["cy", "di"]) }],
  ["a state that -state names", { "main.tf": MAIN, "prod.tfstate": stored(["cy", "di"]) }],
  ["a state in a folder of states", { "main.tf": MAIN, "states/prod.tfstate": stored(["cy", "di"]) }],
  [
    "a list that only a value file gives",
    {
      "main.tf": `variable "users" {\n  type = list(string)\n}\n${LOOP}`,
      "prod.tfvars": 'users = ["cy", "di"]',
      "terraform.tfstate": stored(["cy", "di"]),
    },
  ],
  [
    "each local workspace",
    {
      "main.tf": MAIN,
      "terraform.tfstate": stored(["cy"]),
      "terraform.tfstate.d/a/terraform.tfstate": stored(["cy", "di"]),
    },
  ],
  [
    "the path of a local backend",
    {
      "main.tf": settings('backend "local" { path = "s/x" }') + MAIN,
      "s/x": stored(["cy", "di"]),
      "terraform.tfstate": stored(["old"]),
    },
  ],
  [
    "a call that the values in sight switch off",
    {
      ...{ "m/main.tf": MAIN, "dev/main.tf": call("../m") },
      "prod/main.tf": `variable "n" {\n  default = 0\n}\n${call("../m", "  count = var.n\n")}`,
      "prod/terraform.tfstate": stored(["cy", "di"], "module.m[0]"),
    },
  ],
  ["a given state", { "main.tf": BACKEND + MAIN, "terraform.tfstate": stored(["old"]) }, [state(["cy", "di"])]],
  ["a state for each root", TWO_ROOTS, [inModule(["cy"], "dev"), inModule(["cy", "di"], "prod")]],
  ["a state for each value file", VALUE_FILES, [state(["cy"]), state(["cy", "di"])]],
  [
    "the workspaces that the engine listed",
    { "main.tf": BACKEND + MAIN, ".terraform/environment": "prod" },
    [state(["cy", "di"], { root: ".", workspace: "prod" })],
  ],
  [
    "the one workspace of a cloud block",
    { "main.tf": settings('cloud {\nworkspaces { name = "a" }\n}') + MAIN, ".terraform/environment": "a" },
    [state(["cy", "di"])],
  ],
])("moves come from %s", async (_, files, states) => {
  expect(await outcome(files, { states })).toEqual(["0 cy", "1 di"]);
});

const UNITS = {
  ...GIT,
  "live/dev/terragrunt.hcl": `${settings('source = "../../modules//svc"')}inputs = { users = ["cy"] }\n`,
  "live/prod/terragrunt.hcl": `${settings('source = "../../modules//svc"')}inputs = { users = ["cy", "di"] }\n`,
  "modules/svc/main.tf": `${BACKEND}variable "users" {\n  type = list(string)\n}\n${LOOP}`,
};
const [DEV, PROD] = [state(["cy"], { root: "live/dev" }), state(["cy", "di"], { root: "live/prod" })];
const listing = (...roots) => ({
  "tf-wizard.yaml": `format: 1\ndeployments:\n${roots.map((root) => `  - { ${root} }\n`).join("")}`,
});
const TWO_BACKENDS = { "main.tf": BACKEND + MAIN, "a.tfbackend": 'key = "a"', "b.tfbackend": 'key = "b"' };
const TWO_LISTED = { "main.tf": BACKEND + MAIN, ...listing("root: ., environment: a", "root: ., environment: b") };

test.each([
  ["each unit's state", UNITS, { states: [DEV, PROD] }],
  ["the states of units outside the path", UNITS, { states: [DEV, PROD], path: "modules/svc" }],
  ["a state for each backend file", TWO_BACKENDS, { states: [state(["cy"]), state(["cy", "di"])] }],
  ["a state for each listed deployment", TWO_LISTED, { states: [state(["cy"]), state(["cy", "di"])] }],
])("moves come from %s", async (_, files, options) => {
  expect(await outcome(files, options)).toEqual(["0 cy", "1 di"]);
});

test.each(["access", "modules/m"])("%s is a root module once the settings list it", async (root) => {
  const files = { ...GIT, [`${root}/main.tf`]: MAIN };
  expect(await outcome(files)).toContain("list it under `deployments` in tf-wizard.yaml");
  expect(await outcome({ ...files, ...listing(`root: ${root}`) })).toEqual(["0 ann", "1 bob"]);
});

const one = { states: [state(["cy"])] };
test.each([
  ["`terraform show -json | tf-wizard fix --state -`", { "main.tf": BACKEND + MAIN }],
  ["not kept in its folder", { "main.tf": BACKEND + MAIN, "terraform.tfstate": stored(["old"]) }],
  ["not kept in its folder", { "main.tf": settings('backend "local" {}') + MAIN }],
  ["not kept in its folder", { "main.tf": MAIN, "terragrunt.hcl": "" }],
  ["not kept in its folder", { "main.tf": MAIN, ".terraform/terraform.tfstate": '{"backend": {"type": "s3"}}' }],
  ["not kept in its folder", { "main.tf": MAIN, Makefile: "plan:\n\tterraform plan -state=../prod.tfstate\n" }],
  [
    "has a state for each of a and b",
    {
      "main.tf": settings('backend "local" {}') + MAIN,
      ...{ "a.tfbackend": 'path = "a"', "b.tfbackend": 'path = "b"', a: stored(["ann", "bob"]) },
      ".terraform/terraform.tfstate": '{"backend": {"type": "local", "config": {"path": "a"}}}',
    },
  ],
  [
    "does not show which item",
    {
      "main.tf": MAIN.replace("var.users[count.index]", "lower(var.users[count.index])"),
      "terraform.tfstate": stored(["ann", "bob"]),
    },
  ],
  [
    "looks like a secret",
    { "main.tf": MAIN.replace('"ann"', '"https://hooks.example.com/services/T0A/B0B/aB3dE5gH7jK9mN1p"') },
  ],
  ["terraform.tfstate is encrypted.", { "main.tf": MAIN, "terraform.tfstate": '{"encrypted_data": "x"}' }],
  ["terraform.tfstate is not JSON", { "main.tf": MAIN, "terraform.tfstate": stored(["cy"]).slice(0, 50) }],
  ["may be a module that other code calls", { ...GIT, "access/main.tf": MAIN }],
  ["may be a module that other code calls", { ...GIT, "main.tf": AWS + MAIN }],
  ["may be a module that other code calls", { ...GIT, "modules/m/main.tf": PROVIDER + MAIN }],
  ["no code that calls it was found", { "terraform-modules/m/main.tf": MAIN }, one],
  ["only by examples", { "main.tf": MAIN, "examples/one/main.tf": call("../..") }],
  ["also has a state of its own", { "main.tf": call("./m"), "m/main.tf": MAIN, "m/terraform.tfstate": stored(["cy"]) }],
  ["called from main.tf", { "main.tf": call("./m"), "m/main.tf": MAIN }, { path: "m" }],
  ["called from x/main.tf", { ...GIT, ".gitignore": "x", "x/main.tf": call("../m"), "m/main.tf": PROVIDER + MAIN }],
  [
    "called from x/main.tf",
    { ...GIT, "x/main.tf": call("git::ssh://h/r.git//m?ref=v1"), "m/main.tf": PROVIDER + MAIN },
  ],
  ["live/terragrunt.hcl", unit('"../stacks//svc"')],
  ["live/terragrunt.hcl", unit('"@{find_in_parent_folders("stacks")}//svc"')],
  ["live/terragrunt.hcl", unit('find_in_parent_folders("stacks/svc")')],
  [
    "live/terragrunt.hcl.json",
    { ...GIT, "live/terragrunt.hcl.json": '{"terraform": {"source": "../svc"}}', "svc/main.tf": PROVIDER + MAIN },
  ],
  [
    "shared through links by prod and dev",
    { ...GIT, "prod/q.tf": MAIN, "prod/terraform.tfstate": stored(["cy"]), "dev/main.tf": "" },
    { path: "prod", links: { "dev/q.tf": "../prod/q.tf" } },
  ],
  ["Not all of the code", { "main.tf": MAIN, "other.tf": "resource {{{" }],
  ["-chdir=dev show -json", { ...TWO_ROOTS, "prod/main.tf": call("../m"), "prod/terraform.tfstate": stored([]) }],
  ["The state of prod is not kept", TWO_ROOTS, { states: [inModule(["cy"], "dev")] }],
  ["could belong to dev or prod", TWO_ROOTS, { states: [inModule(["cy"])] }],
  ["another root module", TWO_ROOTS, one],
  ["would need different `moved` blocks", TWO_ROOTS, { states: [inModule(["cy"], "dev"), inModule(["di"], "prod")] }],
  ["each of a.tfvars and b.tfvars. You gave 1 state", VALUE_FILES, one],
  ["each of a.tfvars and b.tfvars. You gave 1 state", VALUE_FILES, { states: [state(["cy"]), state(["cy"])] }],
  ["each of a and b. You gave 1 state", TWO_BACKENDS, one],
  ["each of a and b. You gave 1 state", TWO_LISTED, one],
  [
    "each of dev and prod. You gave 1 state",
    {
      "main.tf": BACKEND + MAIN,
      Makefile: ["dev", "prod"]
        .map((name) => `${name}:\n\tterraform init -backend-config=key=${name}\n\tterraform plan\n`)
        .join(""),
    },
    one,
  ],
  [
    "each of a and b. You gave 2 states",
    TWO_BACKENDS,
    { states: ["x", "y"].map((workspace) => state(["cy"], { root: ".", workspace })) },
  ],
  ["not kept in its folder", { "main.tf": MAIN, "s.hcl": "", ...listing("root: ., backend_files: [s.hcl]") }],
  ["also has a state of its own", { "main.tf": call("./m"), "m/main.tf": MAIN, ...listing("root: m") }],
  ["given for live/prod/terragrunt.hcl. Repeat `--state` for each unit", UNITS, { states: [DEV] }],
  ["given for live/dev/terragrunt.hcl", UNITS, { states: [state(["cy"]), PROD] }],
  ["The state of live/dev is not kept", UNITS, { states: [DEV, state(["cy"], { root: "live/prod" })] }],
  ...[
    { "live/dev/extra.tf": 'output "a" {\n  value = terraform_data.u[0]\n}\n' },
    {
      "live/dev/terragrunt.hcl": `${UNITS["live/dev/terragrunt.hcl"]}generate "a" {\n  path = "a.tf"\n  if_exists = "skip"\n  contents = "locals {}"\n}\n`,
    },
    { "live/dev/terragrunt.hcl": settings('source = "git::ssh://h/r.git//modules/svc?ref=v1"') },
    { "modules/svc/main.tf": settings('backend "s3" { key = "own" }') + MAIN },
    { "app/main.tf": call("../modules/svc", `  users = ["cy"]\n`) },
  ].map((more) => ["also be called from live/dev/terragrunt.hcl", { ...UNITS, ...more }, { states: [DEV, PROD] }]),
  ["several workspaces", { "main.tf": `${BACKEND + MAIN}locals {\n  a = terraform.workspace\n}\n` }, one],
  ["several workspaces", { "main.tf": BACKEND + MAIN, ".terraform/environment": "prod" }, one],
  ["several workspaces", { "main.tf": settings('cloud {\nworkspaces { tags = ["a"] }\n}') + MAIN }, one],
])("nothing is written: %s", async (reason, files, options) => {
  expect(await outcome(files, options)).toEqual(expect.stringContaining(reason));
});

test("TF_WORKSPACE shows that there are workspaces", async () => {
  vi.stubEnv("TF_WORKSPACE", "prod");
  expect(await outcome({ "main.tf": BACKEND + MAIN }, one)).toContain("several workspaces");
});
