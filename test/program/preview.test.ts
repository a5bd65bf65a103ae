import { join } from "node:path";
import { expect, test } from "vitest";
import { resource } from "../support/blocks.ts";
import { readTree, tempFolder } from "../support/folders.ts";
import { committed, edited, withEdits } from "../support/git-repository.ts";
import { tfWizard } from "../support/program.ts";
import { SHOP } from "../support/shop-repository.ts";
import { inTerminal, KEYS } from "../support/terminal.ts";

const queue = (name, delay = 1) => resource(`aws_sqs_queue.${name}`, 'name = "jobs"', `delay_seconds = ${delay}`);
const MOVED = "moved {\n  from = aws_sqs_queue.a\n  to   = aws_sqs_queue.b\n}\n";
const renamed = () => withEdits({ "main.tf": queue("«a»«b»") });

test("from a subfolder it covers all, with paths from the top", async () => {
  const top = withEdits({
    ...SHOP,
    "modules/db/main.tf": SHOP["modules/db/main.tf"].replace("var.size", "var.«size»«sise»"),
  });
  const { stdout, exitCode } = await tfWizard(["preview", "--format", "json"], { cwd: join(top, "dns") });
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout).problems.map(({ deployment, file }) => `${deployment} ${file}`)).toEqual([
    "envs/prod modules/db/main.tf",
    "envs/staging modules/db/main.tf",
  ]);
});

test("the exit codes", async () => {
  const cwd = renamed();
  const run = (args, options) => tfWizard(["preview", ...args], { cwd, ...options });
  expect(await run([])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("from = aws_sqs_queue.a") });
  expect((await run(["--fail-on", "destroy", "--format", "markdown"])).exitCode).toBe(1);
  const refusals = [
    [await run(["--base", "nope"]), "knows no revision"],
    [await run([], { cwd: tempFolder({ "main.tf": "" }) }), "not in a git repository"],
    [await run([], { env: { PATH: tempFolder() } }), "git was not found"],
    [await run(["--plan", "-"], { input: "hello" }), "holds no plan"],
  ];
  for (const [result, cause] of refusals)
    expect(result).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test("plan text from a pipe is held against the prediction, and a cut-off one does not pass the gate", async () => {
  const cwd = withEdits({ "main.tf": queue("a", "«1»«2»") });
  const entry = (name) =>
    `  # aws_sqs_queue.${name} will be updated in-place\n  ~ resource "aws_sqs_queue" "${name}" {\n      ~ delay_seconds = 1 -> 2\n    }\n\n`;
  const cutOff = `Terraform will perform the following actions:\n\n${entry("a")}${entry("other")}`;
  const args = ["preview", "--plan", "-", "--fail-on", "destroy", "--format", "json"];
  const whole = await tfWizard(args, { cwd, input: `${cutOff}Plan: 0 to add, 2 to change, 0 to destroy.\n` });
  expect(whole.exitCode).toBe(0);
  expect(JSON.parse(whole.stdout).plans).toMatchObject([
    { from_edit: [{ address: "aws_sqs_queue.a" }], not_from_edit: [{ address: "aws_sqs_queue.other" }], missing: [] },
  ]);
  expect((await tfWizard(args, { cwd, input: cutOff })).exitCode).toBe(2);
});

test("the screen follows each save, outlives a broken file, and writes a moved block after a yes", async () => {
  const cwd = committed({ "main.tf": queue("a") });
  const terminal = inTerminal(["preview"], { cwd });
  await terminal.waitFor("No file differs");
  edited(cwd, { "main.tf": queue("a", 2) });
  await terminal.waitFor("delay_seconds 1 → 2");
  edited(cwd, { "new.tf": "resource {{" });
  await terminal.waitFor("new.tf:1");
  edited(cwd, { "new.tf": undefined, "main.tf": queue("b") });
  await terminal.waitFor("Keep what you renamed, with");
  terminal.press("m");
  await terminal.waitFor("Yes, write 1 file");
  expect(readTree(cwd)["moved.tf"]).toBeUndefined();
  terminal.press(KEYS.enter);
  await terminal.waitFor("destroys nothing");
  expect(readTree(cwd)["moved.tf"]).toBe(MOVED);
  terminal.press("q");
  expect(await terminal.exited).toBe(0);
});

test("plain prompts open the line, and write the block", async () => {
  const [cwd, tools] = [renamed(), tempFolder({ "editor.js": 'console.log("opened", process.argv[2])' })];
  const env = { VISUAL: `${process.execPath} ${join(tools, "editor.js")}` };
  const { stdout, exitCode } = await tfWizard(["preview", "--accessible"], { cwd, env, input: "2\n1\n1\n<\n" });
  expect(stdout).toContain(`opened ${join(cwd, "main.tf")}`);
  expect([exitCode, readTree(cwd)["moved.tf"]]).toEqual([0, MOVED]);
});

test("it is the menu's first choice only while Terraform is not committed", async () => {
  const terminal = inTerminal([], { cwd: renamed() });
  await terminal.waitFor("› See what your edits will do");
  terminal.press(KEYS.enter);
  await terminal.waitFor("1 to destroy, 1 to add");
  const cwd = committed({ "main.tf": queue("a") }, { "notes.txt": "" });
  const { stdout } = await tfWizard(["--accessible"], { cwd, input: "<\n" });
  expect(stdout).toContain("Start the course");
  expect(stdout).not.toContain("your edits");
});
