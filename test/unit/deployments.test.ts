import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { engineCommand } from "../../source/repository/deployments/commands.ts";
import { deploymentsOf, layoutAt, layoutWith } from "../support/deployments.ts";
import { tempFolder } from "../support/folders.ts";
import { LAYOUT_NAMES, seededLayout } from "../support/seeded-layouts.ts";

const BACKEND = 'terraform {\n  backend "s3" {}\n}\n';
const CODE = 'variable "size" {\n  default = "s"\n}\nresource "terraform_data" "one" {\n  input = var.size\n}\n';
const ROOT = BACKEND + CODE;
const SIZE = 'size = "m"\n';
const found = (files, links) => deploymentsOf(layoutWith(files, links));
const ids = (files, links) => found(files, links).map(({ id }) => id);

describe.each(LAYOUT_NAMES)("the seeded layout %s", (name) => {
  test.each([1, 2, 3, 4])("is found as it is planned, with seed %i", (seed) => {
    const { files, links, deployments } = seededLayout(name, seed);
    const all = found(files, links);
    expect(all).toHaveLength(deployments.length);
    for (const {
      root,
      environment,
      varFiles,
      backendFiles,
      backendSettings,
      workspace,
      env,
      flags,
      script,
      isGuessed,
    } of deployments) {
      const own = all.find(
        (one) => one.root === root && one.environment === environment && `${one.varFiles}` === `${varFiles}`,
      );
      expect(own).toMatchObject({ backendFiles, backendSettings, workspace, script, needs: [] });
      expect([own.env, own.flags, own.guesses.length > 0]).toEqual([env, flags, isGuessed]);
    }
  });
});

describe("root modules", () => {
  const call = (source) => `module "it" {\n  source = "${source}"\n}\n`;
  const provider = 'provider "aws" {}\n';

  test("a module with a provider and values is still a module when it is called", () => {
    const layout = layoutWith({
      "app/main.tf": BACKEND + call("../db"),
      "db/main.tf": provider + CODE,
      "db/a.tfvars": SIZE,
    });
    expect(layout.deployments.map(({ id }) => id)).toEqual(["app"]);
    expect(layout.modules).toEqual([join(layout.top, "db")]);
  });

  test("a root that its own test calls is the deployment, and the test is none", () => {
    expect(ids({ "app/main.tf": provider + CODE, "app/test/main.tf": call("..") })).toEqual(["app"]);
  });

  test("an environment called test is no test", () => {
    expect(ids({ "envs/test/main.tf": provider + CODE, "envs/prod/main.tf": provider + CODE })).toEqual([
      "envs/prod",
      "envs/test",
    ]);
  });

  test("a folder beside environments is one, and a hidden folder of code is no root", () => {
    const files = ["dev", "prod", "training"].map((name) => [`ops/${name}/db/main.tf`, ROOT]);
    const all = found({ ...Object.fromEntries(files), "ops/.parts/main.tf": provider + CODE });
    expect(all.map(({ environment }) => environment)).toEqual(["dev", "prod", "training"]);
  });

  test("examples count only where there is nothing else", () => {
    const library = { "main.tf": CODE, "examples/full/main.tf": BACKEND + call("../..") };
    expect(found(library)).toMatchObject([{ id: "examples/full", guesses: [expect.stringContaining("an example")] }]);
    expect(ids({ ...library, "live/main.tf": ROOT })).toEqual(["live"]);
  });

  test("a root stays one when another links to its files", () => {
    expect(ids({ "prod/main.tf": ROOT }, { "dev/main.tf": "../prod/main.tf" })).toEqual(["dev", "prod"]);
  });

  test("a script that plans a folder makes it a root, and one that validates it does not", () => {
    const files = { "a/main.tf": CODE, "b/main.tf": CODE };
    const Makefile =
      "all:\n\tterraform -chdir=a plan\n\tterraform -chdir=b init -backend=false\n\tterraform -chdir=b validate\n";
    expect(found({ ...files, Makefile })).toMatchObject([{ id: "a", guesses: [] }]);
  });

  test("asking about one folder opens no other's code", () => {
    const layout = layoutWith({ "a/main.tf": ROOT, "b/main.tf": ROOT, Makefile: "plan:\n\tcd $(DIR) && tofu plan\n" });
    expect(layout.at(join(layout.top, "a"))).toMatchObject([{ id: "a", engine: "tofu" }]);
    expect(layout.repository.sources.opened.map(({ name }) => name)).toEqual(["a/main.tf"]);
  });

  test.each([
    ["envs/staging/network", "staging"],
    ["envs/blue/load-test", "blue"],
    ["live/prod/eu-west-1/db", "prod"],
    ["stacks/backup-prod", "prod"],
    ["monitoring/terraform", "monitoring"],
    ["acm/main-account/ap-northeast-2", "main-account"],
    ["terraform", "default"],
  ])("%s is in the environment %s", (path, environment) => {
    expect(found({ [`${path}/main.tf`]: ROOT })).toMatchObject([{ environment }]);
  });
});

describe("files that no script names", () => {
  test("templates and the values of tests are no deployments", () => {
    const files = ["projects/red", "projects/blue", "projects/template", "tests/one", "example"].map((name) => [
      `${name}.tfvars`,
      SIZE,
    ]);
    expect(ids({ "main.tf": ROOT, ...Object.fromEntries(files) })).toEqual([".:blue", ".:red"]);
  });

  test("files that set different variables are parts of one deployment", () => {
    const files = ["dev", "prod"].flatMap((name) => [
      [`${name}/db.tfvars`, SIZE],
      [`${name}/dns.tfvars`, 'zone = "a"\n'],
    ]);
    expect(found({ "main.tf": `${ROOT}variable "zone" {}\n`, ...Object.fromEntries(files) })).toMatchObject([
      { id: ".:dev", varFiles: ["dev/db.tfvars", "dev/dns.tfvars"] },
      { id: ".:prod" },
    ]);
  });

  test("files outside go to the root that they are named after, in its environments only", () => {
    const files = ["dev/common", "prod/common", "dev/web", "prod/web", "prod/db"].map((name) => [
      `vars/${name}.tfvars`,
      SIZE,
    ]);
    expect(
      found({ "stacks/web/main.tf": ROOT, "stacks/db/main.tf": ROOT, ...Object.fromEntries(files) }),
    ).toMatchObject([
      { id: "stacks/db", environment: "prod", varFiles: ["vars/prod/common.tfvars", "vars/prod/db.tfvars"] },
      { id: "stacks/web:dev" },
      { id: "stacks/web:prod" },
    ]);
  });

  test("files outside that set other variables are not taken", () => {
    expect(found({ "a/main.tf": ROOT, "envs/dev.tfvars": `${SIZE}b = 1\nc = 2\n` })).toMatchObject([{ varFiles: [] }]);
  });

  test("says when nothing keeps the states apart", () => {
    const [dev] = found({ "main.tf": ROOT, "dev.tfvars": SIZE, "prod.tfvars": SIZE });
    expect(dev.guesses).toEqual([
      expect.stringContaining("paired by their names"),
      expect.stringContaining("state is kept apart"),
    ]);
  });
});

describe("workspaces", () => {
  const using = (code, files = {}) =>
    found({ "main.tf": `${ROOT}locals {\n  stage = lower(terraform.workspace)\n  it = ${code}\n}\n`, ...files }).map(
      ({ workspace }) => workspace,
    );

  test.each([
    ["{ red = 1, blue = 2 }[local.stage]", ["blue", "red"]],
    ["lookup({ red = 1, default = 2 }, terraform.workspace, 3)", ["red"]],
    ['terraform.workspace == "red"', ["default", "red"]],
    ['contains(["red", "blue"], local.stage)', ["blue", "default", "red"]],
    ['file("${path.module}/data/${local.stage}.yaml")', ["green"]],
    ["local.stage", [undefined]],
  ])("are named by %s", (code, names) => {
    expect(using(code, { "data/green.yaml": "" })).toEqual(names);
  });

  test("those with a local state are no guess", () => {
    expect(found({ "main.tf": CODE, "terraform.tfstate.d/red/terraform.tfstate": "{}" })).toMatchObject([
      { workspace: "red", guesses: [], init: "terraform init", plan: "TF_WORKSPACE=red terraform plan" },
    ]);
  });

  test("a backend file is not also taken for a workspace", () => {
    expect(using("local.stage", { "dev.tfbackend": 'key = "a"\n', "prod.tfbackend": 'key = "b"\n' })).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("a cloud block with a name selects its own, and one with tags needs it from init on", () => {
    const cloud = (how) => `terraform {\n  cloud {\n    workspaces {\n      ${how}\n    }\n  }\n}\n${CODE}`;
    expect(found({ "main.tf": cloud('name = "shop"') })).toMatchObject([
      { workspace: "shop", plan: "terraform plan", guesses: [] },
    ]);
    expect(
      found({ "main.tf": `${cloud('tags = ["a"]')}locals {\n  it = { red = 1 }[terraform.workspace]\n}\n` }),
    ).toMatchObject([{ init: "TF_WORKSPACE=red terraform init", plan: "TF_WORKSPACE=red terraform plan" }]);
  });
});

describe("Terragrunt units", () => {
  const unit = (source, more = "") => `terraform {\n  source = ${source}\n}\n${more}`;
  const module = { "code/app/main.tf": `provider "aws" {}\n${CODE}` };

  test("take their environment from the path, or else from their locals", () => {
    const reads = 'locals {\n  all = read_terragrunt_config(find_in_parent_folders("env.hcl"))\n}\n';
    const files = {
      "prod/app/terragrunt.hcl": unit('"../../code/app"'),
      "a1/app/terragrunt.hcl": unit('"../../code/app"', reads),
      "a1/env.hcl": 'locals {\n  environment = "qa"\n}\n',
    };
    expect(found({ ...module, ...files })).toMatchObject([
      { environment: "qa" },
      { environment: "prod", plan: "terragrunt plan" },
    ]);
  });

  test("the folder of the file that they include is no root", () => {
    const files = {
      "live/terragrunt.hcl": "",
      "live/variables.tf": 'variable "size" {}\n',
      "live/dev/terragrunt.hcl": unit('"../../code/app"', "include {\n  path = find_in_parent_folders()\n}\n"),
    };
    expect(ids({ ...module, ...files })).toEqual(["live/dev"]);
  });

  test("one that is skipped is no deployment", () => {
    const layout = layoutWith({ ...module, "dev/terragrunt.hcl": unit('"../code/app"', "skip = true\n") });
    expect([layout.deployments, layout.skippedUnits.length]).toEqual([[], 1]);
  });

  test("a remote copy of this repository's module is not the working tree", () => {
    const layout = layoutWith({
      ...module,
      "dev/terragrunt.hcl": unit('"git::https://example.com/us/infra.git//code/app?ref=v1.2"'),
    });
    expect(layout.deployments).toMatchObject([
      { id: "dev", module: undefined, notes: [expect.stringContaining("code/app at v1.2")] },
    ]);
    expect(layout.reaching(join(layout.top, "code/app"))).toEqual([]);
  });

  test("a script's variable for get_env makes one deployment of each value", () => {
    const files = {
      "live/terragrunt.hcl": unit('"../code/app"', 'inputs = { size = get_env("STAGE") }\n'),
      "plan.sh": "cd live\nfor s in dev prod; do STAGE=$s OTHER=x terragrunt plan; done\n",
    };
    expect(found({ ...module, ...files }).map(({ plan }) => plan)).toEqual([
      "STAGE=dev terragrunt plan",
      "STAGE=prod terragrunt plan",
    ]);
  });

  const byStage = unit('"../../code/app"', 'inputs = { size = get_env("STAGE", "none") }\n');
  const THREE = {
    ...module,
    ...Object.fromEntries(["a", "b", "db"].map((name) => [`live/${name}/terragrunt.hcl`, byStage])),
  };
  const staged = (files) =>
    found({ ...THREE, ...files }).flatMap(({ root, plan }) =>
      plan === "STAGE=dev terragrunt plan" ? root.slice("live/".length) : [],
    );

  test.each([
    ["run --all --working-dir live plan", ["a", "b", "db"]],
    ["run --all --working-dir live --queue-include-dir a --queue-include-dir $(pwd)/live/db -- plan", ["a", "db"]],
    ["run-all plan --terragrunt-include-dir 'live/*b'", ["db"]],
    ["run --all --working-dir live --queue-exclude-dir b --log-format bare apply", ["a", "db"]],
    ["run --all --filter ./live plan", []],
    ["run --all --working-dir live --filter '!./*b' --filter '!.' plan", ["a"]],
    ["run --all --filter './live/**' --filter '!./live/a' plan", ["b", "db"]],
    ["run --all --working-dir live --filter ./a --filter name=b plan", ["a", "b", "db"]],
  ])("terragrunt %s reaches %j", (words, units) => {
    expect(staged({ "plan.sh": `STAGE=dev terragrunt ${words}\n` })).toEqual(units);
  });

  test("a Makefile's default environment reaches the units that it names, and no unit that it is only given", () => {
    const Makefile =
      "export STAGE=dev\nup:\n\tcd live/a && terragrunt apply\none:\n\tcd live/$(name) && terragrunt apply\n";
    expect(staged({ Makefile })).toEqual(["a"]);
  });

  test.each([
    ["someone/retry@v3", "command: cd live/b && terragrunt apply", ["b"]],
    ["someone/retry@v3", "command: echo terragrunt apply --working-dir live/b", []],
    ["someone/terraform-plan@v3", "directory: live/b, terragrunt: true", ["b"]],
    ["someone/terraform-plan@v3", "directory: live/b", []],
    ["someone/terragrunt-action@v3", "tg_dir: live, tg_command: run --all plan", ["a", "b", "db"]],
  ])("the action %s with %s gives the workflow's variables to %j", (action, inputs, units) => {
    const workflow = `on: push\nenv: { STAGE: dev }\njobs:\n  one:\n    steps:\n      - uses: ${action}\n        with: { ${inputs} }\n`;
    expect(staged({ ".github/workflows/plan.yml": workflow })).toEqual(units);
  });
});

test.each([
  ["set -a", { TF_VAR_size: "m" }],
  ["set -eu -o allexport", { TF_VAR_size: "m" }],
  ["set -a\nset +a", {}],
  ["set -euo pipefail", {}],
])("after %j, a sourced file exports %j", (options, env) => {
  const script = `#!/bin/sh\n${options}\n. ./prod.env\nterraform plan\n`;
  const [only] = layoutWith({ "main.tf": ROOT, "plan.sh": script, "prod.env": "TF_VAR_size=m\n" }).deployments;
  expect(Object.fromEntries([...only.env].map(([name, { text }]) => [name, text]))).toEqual(env);
});

test.each([
  ["dev", ["terraform plan -var=size=5", "terraform plan -var-file=prod.tfvars"]],
  ["quick", ["terraform plan -var-file=prod.tfvars"]],
])("the flag of `make %s` does not go into another deployment's command", (target, commands) => {
  const Makefile = `${target}:\n\tterraform plan -var size=5\nprod:\n\tterraform plan -var-file=prod.tfvars\n`;
  const { deployments } = layoutWith({ "main.tf": ROOT, "prod.tfvars": SIZE, Makefile });
  expect(deployments.map((one) => engineCommand(one, "plan"))).toEqual(commands);
});

test("what a run for one target passes is left out", () => {
  const Makefile = "plan:\n\tterraform plan\ndrop:\n\tterraform destroy -var size=5 -target=terraform_data.one\n";
  expect(layoutWith({ "main.tf": ROOT, Makefile }).deployments.map(({ flags }) => flags.size)).toEqual([0]);
});

test("the commands name the state file that the team's do", () => {
  const [only] = layoutWith({
    "main.tf": CODE,
    Makefile: "plan:\n\tterraform plan -state=s/prod.tfstate\n",
  }).deployments;
  expect(engineCommand(only, "apply")).toBe("terraform apply -state=s/prod.tfstate");
});

test("--env takes an environment, an id or a deployment's own name", () => {
  const layout = layoutAt(tempFolder(seededLayout("regions", 1).files));
  const [{ id, environment }] = layout.deployments;
  const chosen = (name) => layout.chosen([name], layout.top).length;
  expect([environment, id, id.split(":")[1]].map(chosen)).toEqual([2, 1, 1]);
  expect(() => chosen("nowhere")).toThrow("There is no environment or deployment called");
});
