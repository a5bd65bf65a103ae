import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { TEAM_FILES, workingIn } from "../support/team-module.ts";
import { inTerminal, KEYS } from "../support/terminal.ts";

const added = (folder) => Object.fromEntries(Object.entries(folder.files()).filter(([path]) => !(path in TEAM_FILES)));

test("a run adds only files of its own name, with free names and no second provider", async () => {
  const folder = workingIn(TEAM_FILES);
  await folder.add("nested-iteration", "servers.ref=var.users");
  expect(folder.files()).toMatchObject(TEAM_FILES);
  const files = added(folder);
  expect(Object.keys(files)).toEqual([
    ".tf-wizard/sftp.json",
    "sftp-README.md",
    "sftp-outputs.tf",
    "sftp-variables.tf",
    "sftp.auto.tfvars.example",
    "sftp.tf",
  ]);
  // The module has its own var.users, local.sftp_logins and output.sftp_servers.
  expect(files["sftp.tf"]).toContain("for server in toset(var.users)");
  expect(files["sftp.tf"]).toContain("server, var.sftp_users)");
  expect(files["sftp.tf"]).toContain("for_each = local.sftp_logins_2");
  expect(files["sftp-outputs.tf"]).toContain('output "sftp_servers_2"');
  expect(files["sftp-variables.tf"]).not.toContain("region");
  expect(files["sftp-README.md"]).toContain("cp sftp.auto.tfvars.example sftp.auto.tfvars");
  expect((await folder.add("nested-iteration", "servers.ref=var.users")).stdout).toContain("Nothing to change");
});

test("one scenario goes in twice under two names, and not twice under one", async () => {
  const folder = workingIn();
  await folder.add("nested-iteration");
  const first = folder.files();
  expect(await folder.attempt.add("nested-iteration", "users=other")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("tf-wizard update"),
  });
  await folder.add("nested-iteration", "users=other", "name=second");
  expect(folder.files()).toMatchObject({
    ...first,
    "second.tf": expect.stringContaining('"aws_transfer_server" "second"'),
  });
});

test.each([
  [
    "a file that does not parse",
    { "broken.tofu": 'locals {\n  a = "open\n}\n' },
    ["nested-iteration"],
    "broken.tofu, line 2",
  ],
  ["JSON that does not parse", { "more.tf.json": '{\n"locals": {\n,}}' }, ["nested-iteration"], "more.tf.json, line 3"],
  ["a reference to nothing", {}, ["nested-iteration", "users.ref=var.usres"], "Did you mean `var.users`?"],
  [
    "an old provider",
    { "versions.tf": TEAM_FILES["versions.tf"].replace("~> 6.40", "~> 3.0") },
    ["nested-iteration"],
    "pins the aws provider to `~> 3.0`",
  ],
  [
    "an old engine",
    { "versions.tf": TEAM_FILES["versions.tf"].replace(">= 1.9", "~> 1.0.0") },
    ["nested-iteration"],
    "pins the engine to `~> 1.0.0`",
  ],
  ["inline rules", {}, ["security-group", "security_group.ref=aws_security_group.legacy.id"], "inline"],
])("%s is named, and nothing is written", async (_, files, args, cause) => {
  const folder = workingIn({ ...TEAM_FILES, ...files });
  expect(await folder.attempt.add(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
  expect(folder.files()).toEqual({ ...TEAM_FILES, ...files });
});

test("an empty required_providers block is still the module's only one", async () => {
  const folder = workingIn({ "main.tf": "terraform {\n  required_providers {}\n}\n" });
  await folder.add("nested-iteration");
  const holders = Object.entries(folder.files()).filter(
    ([path, text]) => path.endsWith(".tf") && text.includes("required_providers {"),
  );
  expect(holders.map(([path]) => path)).toEqual(["main.tf", "sftp_override.tf"]);
});

test("a pin that one approach cannot meet names those that can", async () => {
  const folder = workingIn({
    "main.tf":
      'terraform {\n  required_providers {\n    cloudinit = { source = "hashicorp/cloudinit", version = "~> 1.0" }\n  }\n}\n',
  });
  const { stderr } = await folder.attempt.add("user-data", "target=generic", "approach=cloud-init");
  expect(stderr).toContain("Choose the approach `file`, ");
});

test("the screens offer what the module has, and take a typed expression only when it parses", async () => {
  const folder = workingIn(TEAM_FILES);
  const terminal = inTerminal(["new", "nested-iteration"], { cwd: folder.cwd });
  await terminal.waitFor("tf-wizard");
  terminal.press(KEYS.enter);
  await terminal.waitFor("Add new code to this module");
  terminal.press(KEYS.enter.repeat(7));
  await terminal.waitFor("What are the servers called?");
  await terminal.choose("Type a Terraform expression");
  terminal.press("[var.name", KEYS.enter);
  await terminal.waitFor("not a Terraform expression");
  terminal.press(KEYS.end, "]", KEYS.enter);
  await terminal.waitFor(/Who are the users\?[\s\S]*var\.users\s+variables\.tf/);
  await terminal.choose("var.users");
  terminal.press(KEYS.enter.repeat(3));
  expect(await terminal.exited).toBe(0);
  expect(added(folder)["sftp.tf"]).toMatch(/toset\(\(?\[var\.name\]\)?\)[\s\S]*toset\(var\.users\)/);
});

test("a new provider goes into the team's own block only after its diff is accepted", async () => {
  const folder = workingIn(TEAM_FILES);
  const terminal = inTerminal(
    ["new", "user-data", "--out", ".", "--set", "target=generic", "--set", "approach=cloud-init"],
    { cwd: folder.cwd },
  );
  await terminal.waitFor("tf-wizard");
  await terminal.enterUntil("Add the new provider to versions.tf?");
  await terminal.choose("Yes");
  terminal.press(KEYS.enter);
  expect(await terminal.exited).toBe(0);
  expect(folder.files()["versions.tf"].replace(/ {4}cloudinit = \{.*?\}\n/s, "")).toBe(TEAM_FILES["versions.tf"]);
  expect(folder.files()["versions.tf"]).toContain("hashicorp/cloudinit");
  expect(Object.keys(added(folder)).join()).not.toContain("override");
});

test("a valid module is read without HashiCorp's parser, which words an invalid one's fault", async () => {
  const spy = tempFolder({
    "spy.cjs":
      'process.on("exit", () => Object.keys(require.cache).some((path) => path.includes("hcl2json")) && console.error("LOADED"));',
  });
  const env = { NODE_OPTIONS: `--require ${join(spy, "spy.cjs")}` };
  const add = (files) =>
    tfWizard(["new", "user-data", "--yes", "--out", "."], { cwd: tempFolder({ ...TEAM_FILES, ...files }), env });
  expect(await add({})).toMatchObject({ exitCode: 0, stderr: expect.not.stringContaining("LOADED") });
  expect(await add({ "x.tf": "locals {\n  a = 1\n  a = 2\n}\n" })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/x\.tf, line 3: Attribute redefined; .* set at line 2\.[\s\S]*LOADED/),
  });
});
