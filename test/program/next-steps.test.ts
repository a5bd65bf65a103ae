// "Next" is what the reached deployments and their team really run.

import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readTree, tempFolder } from "../support/folders.ts";
import { created, deleted, planJson } from "../support/plans.ts";
import { tfWizard } from "../support/program.ts";

const BACKEND = 'terraform {\n  backend "s3" {}\n}\n';
const call = (source) => `module "app" {\n  source = "${source}"\n}\n`;
const settings = (text) => ({ "tf-wizard.yaml": `format: 1\n${text}\n` });
const BY_REQUEST = settings("commands:\n  apply: false");
const root = (...names) => ({
  "infra/main.tf": `${BACKEND}provider "aws" {}\nvariable "size" {}\n${call("../app")}`,
  "app/main.tf": 'variable "a" {\n  default = 1\n}\n',
  ...Object.fromEntries(
    names.flatMap((name) => [
      [`infra/${name}.tfvars`, "size = 1\n"],
      [`infra/${name}.tfbackend`, `key = "${name}"\n`],
    ]),
  ),
});
const UNITS = {
  "svc/main.tf": BACKEND,
  "live/prod/terragrunt.hcl": 'terraform {\n  source = "../../svc"\n}\n',
  "live/dev/terragrunt.hcl": 'terraform {\n  source = "../../svc"\n}\n',
};
const APPLIES = /(terraform|tofu|terragrunt) (-chdir=\S+ )?(apply|destroy)/;

/** `steps` are the lines under "Next", without their reasons. */
async function run(files, args, { cwd = tempFolder({ ".git/HEAD": "", ...files }), input } = {}) {
  const { stdout, stderr, exitCode } = await tfWizard(args, { cwd, input });
  const [, next = ""] = /^Next\n((?: {2}.*\n?)*)/m.exec(`${stdout}\n${stderr}`) ?? [];
  const steps = next.split("\n").flatMap((line) => line.slice(2).replace(/ {2}# .*/, "") || []);
  const said = `${stdout}\n${stderr}`.replace(/\s+/g, " ");
  return { cwd, exitCode, said, steps: steps.filter((step) => !step.startsWith("aws sso")) };
}
const add = (files, out, ...more) => run(files, ["new", "security-group", "--yes", "--out", out, ...more]);

describe("after new", () => {
  test("each deployment has its own flags, production is last, and the rest are counted", async () => {
    const { steps, said } = await add(root("prod", "qa"), "app");
    const inOne = (name) => [
      `terraform init -reconfigure -backend-config=${name}.tfbackend`,
      `terraform plan -var-file=${name}.tfvars`,
      `terraform apply -var-file=${name}.tfvars`,
    ];
    expect(steps).toEqual(["# infra:qa", "cd infra", ...inOne("qa"), "# infra:prod", ...inOne("prod")]);
    expect(said).toContain("About infra:qa and infra:prod: Its files were paired by their names.");
    // An apply with one environment's values must never follow another's init.
    expect(said.slice(said.indexOf("Later, to remove"))).not.toMatch(APPLIES);
    expect((await add(root("a", "b", "c", "d", "prod"), "infra")).said).toContain(
      "3 more deployments: infra:c, infra:d and infra:prod",
    );
  });

  test.each([
    [["dev", "staging", "prod"], 3],
    [["dev", "staging", "prod"].map((name) => `${name}-with-a-very-long-name-of-its-own`), 1],
  ])("the steps for %j fit one screen", async (names, inFull) => {
    const cwd = tempFolder({ ".git/HEAD": "", ...root(...names) });
    const { stdout, stderr } = await tfWizard(["new", "security-group", "--yes", "--out", "app"], { cwd });
    const [next] = /^Next\n.*?(?=\n\nMonthly cost)/ms.exec(`${stdout}\n${stderr}`);
    const rows = next.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / 80)), 0);
    expect(rows).toBeLessThan(24);
    expect(next.match(/terraform plan/g)).toHaveLength(inFull);
    for (const name of names) expect(next).toContain(`infra:${name}`);
  });

  test("a README in a module follows `apply: false`, also when that is set later", async () => {
    const { cwd } = await add(root("qa"), "app");
    const readme = () => readTree(cwd)["app/allowlist-README.md"];
    expect(readme()).toMatch(APPLIES);
    writeFileSync(`${cwd}/tf-wizard.yaml`, BY_REQUEST["tf-wizard.yaml"]);
    expect((await run({}, ["update", "app", "--yes", "--upgrade"], { cwd })).exitCode).toBe(0);
    expect(readme()).not.toMatch(APPLIES);
    expect(readme()).toContain("# Open a pull request: to destroy only this");
  });

  test.each([
    [{ Makefile: "plan:\n\tcd infra && tofu plan\n" }, "tofu"],
    [{ Makefile: "include tools.mk\nplan:\n\tcd infra && $(TF) plan\n", "tools.mk": "TF = tofu\n" }, "tofu"],
    [{ Makefile: "plan:\n\tcd infra && terraform plan\n" }, "terraform"],
  ])("a new folder beside the scripts %j runs %s", async (scripts, engine) => {
    expect((await add({ ...root(), ...scripts }, "fresh")).steps).toContain(`${engine} plan`);
  });

  test("a listed deployment has its workspace, its environment and its engine", async () => {
    const listed = settings("deployments:\n  - { root: infra, workspace: blue, env: { TF_VAR_size: large } }");
    const { steps, said } = await add({ ...root(), ...listed, ".opentofu-version": "1.11.5" }, "infra");
    expect(steps).toEqual([
      "cd infra",
      "tofu init",
      "TF_WORKSPACE=blue TF_VAR_size=large tofu plan",
      "TF_WORKSPACE=blue TF_VAR_size=large tofu apply",
    ]);
    expect(said).not.toContain("About infra");
  });

  test("a script gives the flags, and what they lack is said", async () => {
    const Makefile = "plan:\n\tcd infra && tofu plan -var-file=qa.tfvars -var token=$$TOKEN\n";
    const { steps, said } = await add({ ...root("qa"), "infra/more.tf": 'variable "token" {}\n', Makefile }, "app");
    expect(steps).toContain("tofu plan -var-file=qa.tfvars");
    expect(said).toContain("Makefile also sets `token`");
    expect(said).not.toMatch(APPLIES);
  });

  test("code that units run is applied in them, although it has a backend", async () => {
    const { steps, said } = await add(UNITS, "svc");
    expect(steps).toEqual(["cd live/dev", "terragrunt init", "terragrunt plan", "terragrunt apply"]);
    expect(said).toContain("Then do the same in live/prod.");
  });

  test("the team's commands are run where its settings lie", async () => {
    const team = settings("commands:\n  plan: make <environment> plan\n  apply: false");
    const { steps, said } = await add({ ...UNITS, ...team }, "svc");
    expect(steps).toEqual(["# live/dev", "make dev plan", "# live/prod", "make prod plan"]);
    expect(said.match(/Then open a pull request/g)).toHaveLength(1);
    expect(said).not.toMatch(APPLIES);
  });

  test.each([
    ["security-group"],
    ["ordering", "--set", "approach=two-stacks"],
    ["dynamic-firewall", "--set", "approach=target"],
  ])("a new folder of %s has its neighbours' engine, no apply, and the usual code", async (...scenario) => {
    const args = ["new", ...scenario, "--yes", "--out", "fresh"];
    const lock = { "infra/.terraform.lock.hcl": 'provider "registry.opentofu.org/hashicorp/aws" {}\n' };
    const [theirs, usual] = await Promise.all([run({ ...root(), ...lock, ...BY_REQUEST }, args), run({}, args)]);
    expect(theirs.steps.join("\n")).toMatch(/^cd fresh\ntofu .*init/);
    expect(theirs.said).toMatch(/[Oo]pen a pull request/);
    expect(theirs.said).not.toMatch(APPLIES);
    expect(usual.said).toMatch(APPLIES);
    const [ours, plain] = [theirs, usual].map(({ cwd }) => readTree(`${cwd}/fresh`));
    const code = (files) => Object.entries(files).filter(([path]) => !/README|^\.tf-wizard/.test(path));
    expect(code(ours)).toEqual(code(plain));
    expect(plain["README.md"]).toMatch(APPLIES);
    expect(ours["README.md"]).not.toMatch(APPLIES);
    expect(ours["README.md"]).toContain("\n# Open a pull request. ");
  });

  test("a fault in the commands stops it before anything is written", async () => {
    const { exitCode, said, cwd } = await add(settings("commands:\n  aply: false"), "fresh");
    expect([exitCode, said]).toEqual([2, expect.stringContaining("aply")]);
    expect(Object.keys(readTree(cwd)).filter((path) => path.startsWith("fresh"))).toEqual([]);
  });
});

const IN_QA = [
  "cd infra",
  "terraform init -reconfigure -backend-config=qa.tfbackend",
  "terraform plan -var-file=qa.tfvars",
];
const inApp = (code) => ({ ...root("qa"), ...BY_REQUEST, "app/more.tf": code });
const IMAGE = `data "aws_ami" "a" {\n  most_recent = true\n}\nresource "aws_instance" "web" {\n  ami = data.aws_ami.a.id\n}\n`;

test("after update", async () => {
  const { cwd } = await add(inApp(""), "app");
  const { steps, said } = await run({}, ["update", "app", "--yes", "--set", "cidrs=10.9.0.0/24", "--allow-destroy"], {
    cwd,
  });
  expect(steps).toEqual(IN_QA);
  expect(said).not.toMatch(APPLIES);
});

test("after new --from", async () => {
  const rule =
    'ingress {\n    from_port = 22\n    to_port = 22\n    protocol = "tcp"\n    cidr_blocks = ["10.0.0.0/24"]\n  }';
  const files = inApp(`resource "aws_security_group" "web" {\n  ${rule}\n}\n`);
  const { steps, said } = await add(files, "app", "--from", "aws_security_group.web", "--set", "cidrs=10.9.0.0/24");
  expect([steps, said]).toEqual([IN_QA, expect.not.stringMatching(APPLIES)]);
});

test("check and fix name no apply in their words either", async () => {
  const [check, fix] = [["check"], ["fix", "--yes", "--traps", "all"]];
  const usual = { ...root("qa"), "app/more.tf": IMAGE };
  expect((await run(usual, fix)).said).toContain("`terraform apply -replace=");
  const { steps, said } = await run(inApp(IMAGE), fix);
  expect(steps).toEqual(IN_QA);
  expect(said).toContain("ask your team for an apply with `-replace=");
  expect(said + (await run(inApp(IMAGE), check)).said).not.toMatch(APPLIES);
});

test("after fix --plan", async () => {
  const files = { ...inApp(""), "infra/new.tf": 'resource "aws_s3_bucket" "new" {\n  bucket = "logs"\n}\n' };
  const input = planJson(
    [deleted("aws_s3_bucket.old", { id: "logs", bucket: "logs" }), created("aws_s3_bucket.new", { bucket: "logs" })],
    {
      configuration: {
        root_module: {
          module_calls: { app: {} },
          resources: [
            { address: "aws_s3_bucket.new", mode: "managed", expressions: { bucket: { constant_value: "logs" } } },
          ],
        },
      },
    },
  );
  const { steps, said } = await run(files, ["fix", "infra", "--plan", "-", "--yes"], { input });
  expect([steps, said]).toEqual([IN_QA, expect.not.stringMatching(APPLIES)]);
});

describe("why", () => {
  const STALE =
    "Error: Saved plan is stale\n\nThe given plan file can no longer be applied because the state was changed by another operation after the plan was created.\n";
  const APPROVAL = "Error: error asking for approval: EOF\n";
  const LISTED = "deployments:\n  - { root: infra, var_files: [infra/qa.tfvars], env: { TF_VAR_size: large } }";
  const why = async (files, input, ...more) => (await run(files, ["why", "--dir", "infra", ...more], { input })).said;

  test("gives the flags of the folder's one deployment, and posts none of its values", async () => {
    const files = { ...root("qa"), ...settings(LISTED), ".opentofu-version": "1.11.5" };
    expect(await why(files, STALE)).toContain("`TF_VAR_size=large tofu plan -var-file=qa.tfvars -out=tfplan`");
    expect(await why(files, STALE, "--format", "markdown")).toContain("`tofu plan -out=tfplan`");
  });

  test("chooses none of several, nor one that was guessed", async () => {
    const said = await why(root("prod", "qa"), STALE);
    expect(said).toMatch(/ plan -out=tfplan`.*has 2 deployments.*prod\.tfvars` or `\w+ plan -var-file=qa\.tfvars`/);
    expect(await why(root("prod"), STALE)).not.toContain("prod.tfvars");
  });

  test("gives a saved plan no values, and a team that applies by pull request no apply", async () => {
    expect(await why({ ...root("qa"), ...settings(LISTED) }, APPROVAL)).toMatch(/(terraform|tofu) apply tfplan`/);
    const said = await why({ ...root(), ...BY_REQUEST }, APPROVAL);
    expect(said).toContain("ask your team for an apply");
    expect(said).not.toMatch(APPLIES);
  });
});
