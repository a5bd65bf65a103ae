// What the sdk gives any wizard: a style, a provider alias and version needs.

import { describe, expect, test, vi } from "vitest";
import { readTree, tempFolder } from "../support/folders.ts";
import { newIn, updateIn } from "../support/in-process.ts";

vi.mock("../../source/commands/scenarios.ts", async () => {
  const { defineWizard, hcl, hclFile, Questions } = await import("../../source/sdk/wizard.ts");
  const { versionsFile } = await import("../../wizards/shared/configuration.ts");
  const { usualCommands } = await import("../../wizards/shared/readme.ts");
  const approach = (id, needs) => ({ id, title: id, summary: "A queue.", catch: "None.", needs });
  const questions = new Questions()
    .approach([approach("plain"), approach("recent", { aws: ">= 6.0" })], () => ({ approach: "plain", because: "." }))
    .style()
    .providerAlias("aws")
    .name("jobs");
  const generate = ({ style, name }) => {
    const versions = versionsFile({
      engine: ["1.0", "nothing new"],
      providers: { aws: true },
      configuration: hcl`
        provider "aws" {
          region = "us-east-1"
        }
      `,
    });
    const main = hclFile(hcl`
      resource "aws_sqs_queue" "this" {
        name_prefix = ${name}
      }
    `);
    const files =
      style === "minimal" ? { "main.tf": `${versions}\n${main}` } : { "main.tf": main, "versions.tf": versions };
    return { files, notes: [], next: usualCommands({ cloud: "aws", style }), cost: "Nothing while it is idle." };
  };
  const transition = (before, after) => ({
    destroys: before.style === after.style ? [] : ["the messages"],
    retired: [],
  });
  const wizard = defineWizard({ questions, generate, transition });
  return { scenarios: [{ id: "queue", position: 1, title: "A queue", wizard: async () => wizard }] };
});

const pinned = (version) =>
  `terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws", version = "${version}" }\n  }\n}\n\nprovider "aws" {}\n`;
const BACKEND = { "backend.tf": 'terraform {\n  backend "s3" {}\n}\n' };
const WEST = 'provider "aws" {\n  alias = "west"\n  region = "us-west-2"\n}\n';

async function add(files, ...set) {
  const folder = tempFolder({ ".git/HEAD": "", ...files });
  const { exitCode, said } = await newIn(folder, "queue", set);
  const code = () => Object.fromEntries(Object.entries(readTree(folder)).filter(([path]) => path.endsWith(".tf")));
  return { folder, exitCode, said: said.replace(/\s+/g, " "), code };
}

describe("the minimal style", () => {
  test("adds one file to a module, without the settings that the module has", async () => {
    const { code } = await add({ "main.tf": pinned("~> 5.0") }, "style=minimal");
    expect(code()).toEqual({
      "main.tf": pinned("~> 5.0"),
      "jobs.tf": 'resource "aws_sqs_queue" "jobs" {\n  name_prefix = "jobs"\n}\n',
    });
  });

  test("leaves a wide pin alone, and says that it allows a version that is too old", async () => {
    const { code, said } = await add({ "main.tf": pinned(">= 4.0") }, "style=minimal");
    expect(Object.keys(code()).sort()).toEqual(["jobs.tf", "main.tf"]);
    expect(said).toContain("needs the aws provider `>= 5.100, < 7.0`, and your module allows older versions too");
  });

  test("is not the default of --yes", async () => {
    expect(Object.keys((await add({})).code()).sort()).toEqual(["main.tf", "versions.tf"]);
  });
});

describe("the next steps", () => {
  test("go from signing in to destroy, with the cost", async () => {
    const { said } = await add({});
    expect(said).toMatch(/aws sso login.*terraform plan.*terraform apply.*terraform destroy.*Monthly cost: Nothing/);
  });

  test("never say destroy in a module that holds other things", async () => {
    const { said } = await add({ "main.tf": pinned("~> 5.0") });
    expect(said).not.toContain("terraform destroy");
    expect(said).toContain("to destroy only this, first delete jobs.tf");
  });
});

describe("a provider alias", () => {
  test("is written into each of that provider's blocks", async () => {
    const { code } = await add({ "main.tf": pinned("~> 5.0") + WEST }, "provider=aws.west");
    expect(code()["jobs.tf"]).toMatch(/^resource "aws_sqs_queue" "jobs" \{\n {2}provider = aws\.west\n\n/m);
  });

  test("that the module does not have is refused", async () => {
    const { exitCode, code } = await add({ "main.tf": pinned("~> 5.0") + WEST }, "provider=aws.east");
    expect([exitCode, Object.keys(code())]).toEqual([2, ["main.tf"]]);
  });

  test("is not changed by update without a yes to what it costs", async () => {
    const { folder, code } = await add({ "main.tf": pinned("~> 5.0") + WEST, ...BACKEND });
    const before = code();
    const { exitCode, said } = await updateIn(folder, ["provider=aws.west"]);
    expect([exitCode, code()]).toEqual([1, before]);
    expect(said).toContain("--allow-destroy");
  });
});

test("an approach that the module's pin rules out is refused, and one that fits is named", async () => {
  const { exitCode, said } = await add({ "main.tf": pinned("~> 5.0") }, "approach=recent");
  expect(exitCode).toBe(2);
  expect(said).toContain("pins the aws provider to `~> 5.0`, and the new code needs `>= 6.0`. Choose `plain`");
});

test("what a scenario says is lost needs a yes, unless nothing was applied", async () => {
  const { folder } = await add({ "main.tf": pinned("~> 5.0"), ...BACKEND });
  expect(await updateIn(folder, ["style=minimal"])).toEqual({
    exitCode: 1,
    said: expect.stringContaining("the messages"),
  });
  expect((await updateIn((await add({})).folder, ["style=minimal"])).exitCode).toBe(0);
});
