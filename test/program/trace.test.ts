import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { SHOP } from "../support/shop.ts";
import { inTerminal, KEYS } from "../support/terminal.ts";

const top = tempFolder(SHOP);
const values = async (cwd, ...args) =>
  JSON.parse((await tfWizard(["trace", ...args, "--format", "json"], { cwd: join(top, cwd) })).stdout).values;

test("paths in JSON start at the top, and a root module's folder means its deployment", async () => {
  expect(await values("envs/prod", "module.db.aws_db_instance.this.instance_class")).toEqual([
    {
      deployment: "envs/prod",
      address: "module.db.aws_db_instance.this.instance_class",
      known: true,
      value: "db.r6g.large",
      set_at: { file: "envs/prod/main.tf", line: 10 },
      chain: [
        { file: "modules/db/main.tf", line: 4 },
        { file: "envs/prod/main.tf", line: 10 },
      ],
      notes: [],
    },
  ]);
});

test("in a module's folder, its own addresses work", async () => {
  expect(
    (await values("modules/db", "var.name", "--env", "dev", "--env", "envs/prod")).map(({ value }) => value),
  ).toEqual(["shop-dev", "shop-prod"]);
});

test("a line that another environment shares is named, also when that one was not asked for", async () => {
  const { stdout } = await tfWizard(["trace", "instance_class", "--env", "staging"], { cwd: top });
  expect(stdout).toContain("An edit of that line also reaches dev.");
});

test("a value file that two environments link to is named as shared", async () => {
  const code = 'terraform {\n  backend "s3" {}\n}\nvariable "size" {}\nresource "a_b" "c" {\n  v = var.size\n}\n';
  const cwd = tempFolder({ ".git/HEAD": "", "all.tfvars": 'size = "s"\n', "dev/main.tf": code, "prod/main.tf": code });
  for (const name of ["dev", "prod"]) symlinkSync("../all.tfvars", join(cwd, name, "all.auto.tfvars"));
  expect((await tfWizard(["trace", "a_b.c.v", "--env", "dev"], { cwd })).stdout).toContain("also reaches prod.");
});

test.each([
  [["trace", "name", "--env", "stagin"], top, 'Did you mean "staging"?'],
  [["trace"], top, "Name an address or a word"],
  [["trace", "name"], tempFolder(), "There is no Terraform here"],
])("%j is refused", async (args, cwd, said) => {
  expect(await tfWizard(args, { cwd })).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(said) });
});

test.each([
  ["cut off", 'name = "a"\nsize = [\n', "terraform.tfvars:"],
  ["in UTF-16", Buffer.from('\ufeffsize = "large"\n', "utf16le"), "terraform.tfvars was left out"],
])("a value file that is %s leaves no default known", async (_, text, said) => {
  const code = 'variable "size" {\n  default = "small"\n}\nresource "a_b" "c" {\n  v = var.size\n}\n';
  const cwd = tempFolder({ "main.tf": code, "terraform.tfvars": text });
  const { stdout, stderr } = await tfWizard(["trace", "a_b.c.v", "--format", "json"], { cwd });
  expect(JSON.parse(stdout).values).toMatchObject([{ known: false, value: null }]);
  expect(stderr).toContain(said);
});

test("code that does not parse is named as the cause", async () => {
  const cwd = tempFolder({ "main.tf": 'resource "a_b" "c" {\n  v = <<EOT\n' });
  expect(await tfWizard(["trace", "v"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/main.tf:\d is not valid/),
  });
});

test("on screen, a word leads to the value, and Enter opens its line", async () => {
  const bin = tempFolder({ kak: '#!/bin/sh\necho "$@" > "$(dirname "$0")/opened"\n' });
  chmodSync(join(bin, "kak"), 0o755);
  const terminal = inTerminal(["trace", "--env", "prod"], { cwd: top, env: { EDITOR: join(bin, "kak"), VISUAL: "" } });
  await terminal.waitFor("What are you looking for?");
  terminal.press("db.r6g.large", KEYS.enter);
  await terminal.waitFor("2 values fit");
  terminal.press(KEYS.enter);
  await terminal.waitFor("› envs/prod/main.tf:10");
  terminal.press(KEYS.enter);
  await expect
    .poll(() => readFileSync(join(bin, "opened"), "utf8"), { timeout: 30_000 })
    .toBe(`+10 ${join(top, "envs/prod/main.tf")}\n`);
});

test("plain prompts offer the same", async () => {
  const { stdout } = await tfWizard(["trace", "database", "--accessible"], { cwd: top, input: "<\n" });
  expect(stdout).toMatch(/values fit "database"[\s\S]*aws_db_instance.this.engine/);
});
