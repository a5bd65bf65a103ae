import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { resource } from "../support/blocks.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";

const trap = (name) => resource(`a_b.${name}`, 'for_each = ["a"]');
const repository = (files) => tempFolder({ ".git/HEAD": "", ...files });
const setUp = (cwd, options) => tfWizard(["init", "--ci"], { cwd, ...options });
const WORKFLOW = ".github/workflows/tf-wizard.yml";
const stepIn = (cwd) => parse(readTree(cwd)[WORKFLOW]).jobs.check.steps.at(-1).run;

test("today's findings are accepted once, and a second run only renews the package", async () => {
  const cwd = repository({ "envs/a/main.tf": trap("old") });
  expect((await setUp(join(cwd, "envs", "a"))).stdout).toContain("accepts 1 finding");
  expect(stepIn(cwd)).toBe("npx --yes ./tools/tf-wizard.tgz check --baseline tf-wizard-baseline.json");
  writeTree(cwd, { "envs/a/more.tf": trap("new"), [WORKFLOW]: "# ours\n" });
  const before = readTree(cwd);
  expect((await setUp(cwd)).exitCode).toBe(0);
  expect(readTree(cwd)).toEqual(before);
});

test("the job checks the folder that has the settings, and needs no baseline when it is clean", async () => {
  const cwd = repository({ "my infra/tf-wizard.yaml": "format: 1\n", "my infra/main.tf": "locals {}\n" });
  await setUp(join(cwd, "my infra"));
  expect(stepIn(cwd)).toBe("npx --yes ./tools/tf-wizard.tgz check 'my infra'");
});

test("it says so when the job will fail on code that cannot be read", async () => {
  const cwd = repository({ "main.tf": trap("old"), "broken.tf": "locals {\n" });
  expect((await setUp(cwd)).stdout).toContain("The job will fail for now");
});

test("a link where the package is staged is not written through", async () => {
  const elsewhere = tempFolder({ "notes.txt": "mine" });
  const cwd = repository({ "main.tf": "locals {}\n", "tools/lint.sh": "" });
  symlinkSync(join(elsewhere, "notes.txt"), join(cwd, "tools", "tf-wizard.tgz.part"));
  expect((await setUp(cwd)).exitCode).toBe(0);
  expect(readTree(elsewhere)).toEqual({ "notes.txt": "mine" });
  expect(readdirSync(join(cwd, "tools"))).toEqual(["lint.sh", "tf-wizard.tgz"]);
});

test("another CI system gets the command, and no workflow", async () => {
  const cwd = repository({ ".gitlab-ci.yml": "", "main.tf": "locals {}\n" });
  expect((await setUp(cwd)).stdout).toMatch(/In \.gitlab-ci\.yml[\s\S]*npx --yes \.\/tools\/tf-wizard\.tgz check$/);
  expect(readdirSync(cwd)).not.toContain(".github");
});

test.each([
  ["no repository", () => tempFolder({ "main.tf": trap("a") }), {}, /not in a git repository/],
  ["no Terraform", () => repository({}), {}, /no Terraform/],
  ["no npm", () => repository({ "main.tf": trap("a") }), { env: { PATH: tempFolder() } }, /npm is on your PATH/],
  ["a file in the way", () => repository({ "main.tf": trap("a"), ".github": "" }), {}, /where a folder should be/],
  [
    "a linked folder",
    () => {
      const cwd = repository({ "main.tf": trap("a") });
      symlinkSync(tempFolder(), join(cwd, "tools"));
      return cwd;
    },
    {},
    /symbolic link/,
  ],
])("with %s, nothing is written", async (_, make, options, said) => {
  const cwd = make();
  const before = readdirSync(cwd);
  const { exitCode, stderr } = await setUp(cwd, options);
  expect(stderr.replace(/\s+/g, " ")).toMatch(said);
  expect([exitCode, readdirSync(cwd)]).toEqual([2, before]);
});
