import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { scenarios } from "../../source/commands/scenarios.ts";
import { analyse } from "../../source/features/check/findings.ts";
import { jsonReport } from "../../source/features/check/report/json.ts";
import { summaryOf } from "../../source/features/check/report/text.ts";
import { callIndexOf, withCallers } from "../../source/repository/callers.ts";
import { enginePinsOf, providerPinsOf } from "../../source/repository/pins.ts";
import { providerUses } from "../../source/repository/providers.ts";
import { Repository } from "../../source/repository/repository.ts";
import { check, fix, tree } from "../support/analysis.ts";
import { tempFolder } from "../support/folders.ts";

const TRAP = 'resource "a_b" "c" {\n  for_each = ["a"]\n}\n';
const SOUND = 'resource "a_b" "c" {\n  for_each = toset(["a"])\n}\n';
const json = (value) => JSON.stringify(value, null, 2);
const call = (source, more = "") => `module "m" {\n  source = "${source}"\n${more}\n}\n`;
const GIT = { ".git/HEAD": "" };

async function found(files, paths = ["."]) {
  const report = await analyse(paths, { scenarios, cwd: tempFolder(tree(files)) });
  return report.findings.map(({ rule, place, engine }) =>
    [rule.id, place.file.where(place), ...(engine ? [engine] : [])].join(" "),
  );
}

describe("a folder is seen as the engine sees it", () => {
  test.each([
    [
      "a git-ignored override that mends the code",
      { ".gitignore": "*override.tf\n", "main.tf": TRAP, "a_override.tf": SOUND },
      [],
    ],
    ["an override that breaks it", { "main.tf": SOUND, "override.tf": `\n${TRAP}` }, ["list-for-each override.tf:3"]],
    ["the last of two overrides", { "main.tf": TRAP, "a_override.tf": TRAP, "b_override.tf": SOUND }, []],
    [
      "an override of another argument",
      { "main.tf": TRAP, "override.tf": 'resource "a_b" "c" {\n  d = 1\n}\n' },
      ["list-for-each main.tf:2"],
    ],
    [
      "an overridden local and default",
      {
        "main.tf":
          'variable "v" {\n  default = {}\n}\nlocals {\n  l = {}\n}\nresource "a_b" "c" {\n  for_each = local.l\n}\n',
        "override.tf.json": json({ locals: { l: "@{var.v}" }, variable: { v: { default: ["a"] } } }),
      },
      ["list-for-each main.tf:8"],
    ],
    [
      "a script that an override replaces",
      {
        "main.tf": 'resource "a_b" "c" {\n  user_data = "#!/bin/sh\\n@{HOME}"\n}\n',
        "override.tf": 'resource "a_b" "c" {\n  user_data = ""\n}\n',
      },
      [],
    ],
    ["#old.tf, which both engines load", { "#old.tf": TRAP }, ["list-for-each #old.tf:2"]],
    ["a hidden file, which neither loads", { "main.tf": "", ".old.tf": TRAP }, []],
    [
      "a git-ignored file of a module",
      { ".gitignore": "x.tf\n", "main.tf": "", "x.tf": TRAP },
      ["list-for-each x.tf:2"],
    ],
    ["a fault that a .tofu twin would hide", { "n.tf": TRAP, "n.tofu": SOUND }, ["list-for-each n.tf:2 terraform"]],
    ["a fault in the twin", { "n.tf": SOUND, "n.tofu": TRAP }, ["list-for-each n.tofu:2 tofu"]],
    ["a fault that both read", { "n.tf": TRAP, "versions.tofu": "terraform {}\n" }, ["list-for-each n.tf:2"]],
    [
      "a value that only OpenTofu passes down",
      {
        "main.tf": call("./m", "v = {}"),
        "main.tofu": call("./m", 'v = ["a"]'),
        "m/main.tf": 'variable "v" {}\nresource "a_b" "c" {\n  for_each = var.v\n}\n',
      },
      ["list-for-each m/main.tf:3 tofu"],
    ],
    [
      "JSON syntax",
      { "main.tf.json": json({ resource: { a_b: { c: { "//": "why", for_each: ["a"] } } } }) },
      ["list-for-each main.tf.json:6"],
    ],
    [
      "a JSON file of values, in an ignored folder",
      {
        ".gitignore": "envs/\n",
        "main.tf": 'variable "v" {}\nresource "a_b" "c" {\n  for_each = var.v\n}\n',
        "envs/a.tfvars.json": json({ v: ["@{"] }),
      },
      ["list-for-each main.tf:3"],
    ],
    [
      "names beyond ASCII",
      { "main.tf": `locals {\n  größe = <<終わり\n}\n終わり\n}\n${TRAP}` },
      ["list-for-each main.tf:7"],
    ],
  ])("%s", async (_, files, expected) => {
    expect(await found(files)).toEqual(expected);
  });

  test("a finding says which engine it is for", async () => {
    const [finding] = jsonReport(await check({ "n.tf": TRAP, "n.tofu": SOUND })).findings;
    expect(finding).toMatchObject({ engine: "terraform", message: expect.stringContaining("only with Terraform") });
  });

  test("a place in a JSON string is exact, whatever is escaped before it", async () => {
    const { findings } = await check({
      "a.tf.json": json({ resource: { a_b: { c: { user_data: '#!/bin/sh\n"é" @{HOME}' } } } }).replace("é", "\\u00e9"),
    });
    expect(findings.map(({ place }) => place.file.slice(place))).toEqual(["${HOME}"]);
  });

  test.each([
    ["JSON", { "a.tf.json": json({ resource: { a_b: { c: { for_each: ["a"] } } } }) }, "JSON syntax"],
    ["an overridden block", { "main.tf": TRAP, "override.tf": 'resource "a_b" "c" {\n  d = 1\n}\n' }, "override file"],
  ])("fix leaves %s to the person", async (_, files, reason) => {
    expect(await fix(files)).toMatchObject({ changes: [], left: [{ reason: expect.stringContaining(reason) }] });
  });
});

describe("a module is seen with its callers", () => {
  const files = {
    "envs/prod/main.tf": call("../../modules/outer") + TRAP,
    "modules/outer/main.tf": call("../inner", 'v = ["a"]'),
    "modules/inner/main.tf": 'variable "v" {}\nresource "a_b" "c" {\n  for_each = var.v\n}\n',
  };

  test("whatever path was given, and only that path is reported", async () => {
    expect(await found({ ...GIT, ...files }, ["modules/inner"])).toEqual(["list-for-each modules/inner/main.tf:3"]);
  });

  test("up to the git root", () => {
    const root = tempFolder({ ...GIT, ...files });
    const callers = withCallers(join(root, "modules", "inner"), callIndexOf(new Repository()).followedCallersOf).slice(
      1,
    );
    expect(callers.map((folder) => relative(root, folder))).toEqual(["modules/outer", "envs/prod"]);
  });
});

test("pins, the lock file and installed modules are read", () => {
  const root = tempFolder({
    "main.tf":
      'terraform {\n  required_version = "~> 1.5"\n  required_providers {\n    aws = { source = "HashiCorp/aws", version = "~> 5.0" }\n  }\n}\n',
    "override.tf.json": json({ terraform: { required_version: ">= 1.9" } }),
    ".terraform.lock.hcl": 'provider "registry.opentofu.org/hashicorp/aws" {\n  version = "5.100.0"\n}\n',
    ".terraform/modules/modules.json": json({
      Modules: [
        { Key: "", Dir: "." },
        { Key: "vpc", Dir: ".terraform/modules/vpc" },
      ],
    }),
    ".terraform/modules/vpc/main.tf": 'output "id" {\n  value = 1\n}\n',
  });
  const repository = new Repository();
  const module = repository.module(root, "terraform");
  expect(enginePinsOf(module).map(({ constraint }) => constraint)).toEqual([">= 1.9"]);
  expect(providerPinsOf(module)).toMatchObject([{ name: "aws", source: "hashicorp/aws", constraint: "~> 5.0" }]);
  expect([...repository.lockedVersionsOf(root)]).toEqual([["hashicorp/aws", "5.100.0"]]);
  expect([...repository.installedModule(root, "vpc", "terraform").declared.keys()]).toEqual(["output.id"]);
});

test.each([
  ["while it checks", { check: () => [].missing.field }, []],
  [
    "while it works out a repair",
    {
      check: ({ module }) => [
        {
          severity: "advice",
          place: module.blocks[0].file.place(module.blocks[0].block),
          message: "m",
          remedy: () => [].missing.field,
        },
      ],
    },
    ["faulty"],
  ],
])("a rule that throws %s is reported, and the others go on", async (_, rule, own) => {
  const faulty = { id: "team", trap: {}, rules: async () => [{ id: "faulty", ...rule }] };
  const report = await analyse(["."], { scenarios: [faulty, ...scenarios], cwd: tempFolder({ "main.tf": TRAP }) });
  expect(report.findings.map((finding) => finding.rule.id)).toEqual([...own, "list-for-each"]);
  expect(report.skipped).toMatchObject([{ reason: expect.stringContaining("The rule faulty stopped") }]);
  expect(summaryOf(report)).toContain("faulty could not finish");
});

test("the provider `null` is named like any other", () => {
  const root = tempFolder({
    "main.tf": `terraform {
  required_providers {
    null = { source = "hashicorp/null", configuration_aliases = [null.b, null] }
  }
}
resource "null_resource" "a" {
  provider = null.c
}
`,
  });
  const module = new Repository().module(root, "terraform");
  expect(providerPinsOf(module)[0].aliases).toEqual(["null.b", "null"]);
  expect(providerUses(module)[0].configuration).toBe("null.c");
});
