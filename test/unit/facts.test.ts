import { describe, expect, test } from "vitest";
import { layoutOf } from "../../source/repository/deployments/layout.ts";
import { rootInstanceOf } from "../../source/repository/deployments/root-instance.ts";
import { Order } from "../../source/repository/facts/order.ts";
import { regionsOf } from "../../source/repository/facts/regions.ts";
import { stateLocationOf } from "../../source/repository/facts/state-location.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { block, data, resource, variable } from "../support/blocks.ts";
import { tempFolder } from "../support/folders.ts";
import { backend } from "../support/shop-repository.ts";

function layoutFor(files) {
  const folder = tempFolder({ ".git/HEAD": "", ...files });
  return layoutOf(new Repository(new Sources(folder)), folder);
}

function factOf(fact, files) {
  const { deployments, repository } = layoutFor(files);
  return fact(deployments[0], rootInstanceOf(deployments[0], repository));
}

const inWorkspace = { "tf-wizard.yaml": "format: 1\ndeployments:\n  - { root: ., workspace: qa }\n" };
const s3 = (key, bucket = "b") =>
  backend("s3", `bucket = "${bucket}"`, `key = "${key}"`) + resource("terraform_data.a");

describe("where the state is", () => {
  const azure = backend("azurerm", 'storage_account_name = "a"', 'container_name = "c"', 'key = "k"');
  const cloud = block("terraform", block("cloud", 'organization = "o"', block("workspaces", 'name = "w"')));

  test.each([
    [s3("k"), {}, "b/k"],
    [s3("k"), inWorkspace, "b/env:/qa/k"],
    [backend("s3", 'bucket = "b"', 'key = "k"', 'workspace_key_prefix = "w"'), inWorkspace, "b/w/qa/k"],
    [backend("gcs", 'bucket = "b"', 'prefix = "p"'), {}, "b/p/default.tfstate"],
    [backend("gcs", 'bucket = "b"', 'prefix = "p/"'), inWorkspace, "b/p/qa.tfstate"],
    [backend("local"), inWorkspace, expect.stringMatching(/.\/terraform\.tfstate\.d\/qa\/terraform\.tfstate$/)],
    [azure, inWorkspace, "a/c/kenv:qa"],
    [cloud, {}, "o/w"],
    [backend("remote", 'organization = "o"', block("workspaces", 'prefix = "app-"')), inWorkspace, "o/app-qa"],
    [
      backend("s3", 'bucket = "b"', 'key = "old"'),
      {
        "x.cfg": 'key = "new"\n',
        "tf-wizard.yaml": "format: 1\ndeployments:\n  - { root: ., backend_files: [x.cfg] }\n",
      },
      "b/new",
    ],
    [backend("s3", 'bucket = "b"'), {}, undefined],
    [s3("k") + resource("terraform_data.b", "input = terraform.workspace"), {}, undefined],
    [backend("http", 'address = "https://me:hunter2@example.com"'), {}, undefined],
  ])("%#: %s", (code, more, path) => {
    const location = factOf(stateLocationOf, { "main.tf": code + resource("terraform_data.c"), ...more });
    expect(location.path).toEqual(path);
    expect(JSON.stringify(location)).not.toContain("hunter2");
  });

  test("a unit has the state and the region that its parent gives it", () => {
    const files = {
      "root.hcl":
        block("remote_state", 'backend = "s3"', 'config = { bucket = "b", key = "${path_relative_to_include()}/s" }') +
        block('generate "p"', 'path = "p.tf"', 'contents = "provider \\"aws\\" { region = \\"us-east-2\\" }"'),
      "qa/db/terragrunt.hcl":
        block('include "root"', 'path = find_in_parent_folders("root.hcl")') +
        block("terraform", 'source = "git::https://example.com/db.git"'),
    };
    expect([factOf(stateLocationOf, files).path, factOf(regionsOf, files).names]).toEqual(["b/qa/db/s", ["us-east-2"]]);
  });
});

test.each([
  [
    block('provider "aws"', 'alias = "us"', 'region = "us-east-1"') + block('provider "aws"', "region = var.r"),
    variable("r", 'default = "eu-west-1"'),
    { names: ["eu-west-1", "us-east-1"], main: ["eu-west-1"], areAllKnown: true },
  ],
  [
    block('provider "aws"', 'alias = "us"', 'region = "us-east-1"'),
    "",
    { names: ["us-east-1"], main: [], areAllKnown: false },
  ],
  [block('provider "aws"', "region = var.r"), variable("r"), { names: [], main: [], areAllKnown: false }],
  [
    block('provider "aws"', "region = var.r"),
    variable("r", 'default = "eu-west-1"', "sensitive = true"),
    { names: [], main: [], areAllKnown: false },
  ],
  [
    resource("azurerm_resource_group.a", 'location = "uksouth"'),
    "",
    { names: ["uksouth"], main: ["uksouth"], areAllKnown: true },
  ],
])("regions %#", (code, more, regions) => {
  expect(factOf(regionsOf, { "main.tf": s3("k") + code + more })).toEqual(regions);
});

describe("the order", () => {
  const reads = (config, ...lines) =>
    data("terraform_remote_state.x", 'backend = "s3"', `config = ${config}`, ...lines);
  const needsIn = (files, id) => {
    const layout = layoutFor(files);
    const reader = layout.deployments.find((one) => one.id === id);
    return new Order(layout).needsOf(reader).map(({ on, isCertain }) => [on?.id, isCertain]);
  };

  test.each([
    ['{ bucket = "b", key = "net" }', [], [["net", true]]],
    ['{ bucket = "other", key = "net" }', [], [[undefined, false]]],
    ['{ bucket = "b", key = "net" }', ['workspace = "qa"'], [[undefined, false]]],
    ['{ bucket = var.v, key = "net" }', [], [["net", false]]],
    ['{ bucket = var.v, key = "twice" }', [], [[undefined, false]]],
    ['{ bucket = "b", key = var.v }', [], [[undefined, false]]],
    ['{ bucket = "b", key = "net" }', ["count = 0"], []],
    ['{ bucket = "b", key = "net" }', ["count = var.v"], [["net", false]]],
    ['{ bucket = "b", key = "app" }', [], []],
  ])("a reader of %s %s", (config, lines, needs) => {
    const others = { "net/main.tf": s3("net"), "one/main.tf": s3("twice", "1"), "two/main.tf": s3("twice", "2") };
    expect(needsIn({ ...others, "app/main.tf": s3("app") + variable("v") + reads(config, ...lines) }, "app")).toEqual(
      needs,
    );
  });

  test("a local state, and the outputs of a remote workspace", () => {
    const cloud = block("terraform", block("cloud", 'organization = "o"', block("workspaces", 'name = "dns"')));
    const files = {
      "net/main.tf": block('provider "aws"') + resource("aws_vpc.a"),
      "dns/main.tf": cloud + resource("terraform_data.a"),
      "app/main.tf":
        s3("app") +
        data("terraform_remote_state.net", 'backend = "local"', 'config = { path = "../net/terraform.tfstate" }') +
        data("tfe_outputs.dns", 'organization = "o"', 'workspace = "dns"'),
    };
    expect(needsIn(files, "app")).toEqual([
      ["net", true],
      ["dns", true],
    ]);
  });

  test("each step comes after all that it needs, and a circle has none", () => {
    const unit = (...needs) =>
      block("terraform", 'source = "git::https://example.com/m.git"') +
      needs.map((name) => block(`dependency "${name}"`, `config_path = "../${name}"`)).join("");
    const units = { a: unit(), b: unit("a"), c: unit("a", "b"), x: unit("y"), y: unit("x"), z: unit("a", "x") };
    const layout = layoutFor(
      Object.fromEntries(Object.entries(units).map(([name, text]) => [`${name}/terragrunt.hcl`, text])),
    );
    const order = new Order(layout);
    expect(layout.deployments.map((one) => order.stepOf(one))).toEqual([1, 2, 3, undefined, undefined, undefined]);
    expect(order.after(layout.deployments[0]).map(({ id }) => id)).toEqual(["b", "c", "z"]);
  });
});

test("a location that is no region is left out", () => {
  const placed = ["westeurope", "AutoResolve", "Global"].map(
    (name) => `resource "azurerm_a" "${name}" {\nlocation = "${name}"\n}\n`,
  );
  expect(factOf(regionsOf, { "main.tf": s3("k") + placed.join("") }).names).toEqual(["westeurope"]);
});
