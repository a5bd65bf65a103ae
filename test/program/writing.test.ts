import fs from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, inject, test } from "vitest";
import { readTree, tempFolder } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { workingIn } from "../support/team-module.ts";

const GENERIC = ["nested-iteration", "target=generic"] as const;
const preloading = (code) => ({ NODE_OPTIONS: `--require ${join(tempFolder({ "hook.cjs": code }), "hook.cjs")}` });

/** Runs `second` from start to end after `first` has read the folder, and before it takes the lock. */
function overtaken(cwd, first, second) {
  const env = preloading(`
    const { NODE_OPTIONS, ...env } = process.env;
    const on = process.on;
    let done = false;
    process.on = function (name, ...rest) {
      if (name === "SIGHUP" && !done) {
        done = true;
        require("node:child_process").execFileSync(process.execPath, [process.argv[1], ...${JSON.stringify(second)}], { env, stdio: "ignore" });
      }
      return on.call(this, name, ...rest);
    };`);
  return tfWizard(first, { cwd, env });
}

describe("a run that another overtakes writes nothing", () => {
  const refused = { exitCode: 1, stderr: expect.stringContaining("changed while this run was working") };

  test("new beside new leaves one provider block", async () => {
    const cwd = tempFolder({ "theirs.tf": "locals {}\n" });
    const named = (name) => ["new", "security-group", "--yes", "--out", ".", "--set", `name=${name}`];
    expect(await overtaken(cwd, named("one"), named("two"))).toMatchObject(refused);
    expect((await tfWizard(named("one"), { cwd })).exitCode).toBe(0);
    const code = Object.entries(readTree(cwd)).flatMap(([path, text]) => (path.endsWith(".tf") ? text : []));
    expect(code.join("").match(/^provider "aws"/gm)).toHaveLength(1);
  });

  test("update beside update leaves the code and the record in step", async () => {
    const [folder, alone] = [workingIn(), workingIn()];
    await Promise.all([folder.add(...GENERIC), alone.add(...GENERIC, "users=b")]);
    const setting = (answer) => ["update", "--yes", "--set", answer];
    expect(await overtaken(folder.cwd, setting("servers=north,south,a"), setting("users=b"))).toMatchObject(refused);
    expect(folder.files()).toEqual(alone.files());
  });
});

test("a closed stderr does not end a write", async () => {
  const cwd = tempFolder();
  const running = execa(process.execPath, [inject("cli"), "new", "nested-iteration", "--yes", "--out", "."], { cwd });
  running.stderr.destroy();
  running.stdout.destroy();
  expect((await running).exitCode).toBe(0);
  expect(fs.readdirSync(cwd)).toEqual(expect.arrayContaining([".tf-wizard", "main.tf"]));
  expect(fs.readdirSync(cwd)).not.toContain(".tf-wizard-write");
});

test.runIf(fs.existsSync("/dev/full"))("a full disk on stdout is one sentence and exit code 2", async () => {
  const result = await execa("sh", ["-c", '"$0" "$1" list > /dev/full', process.execPath, inject("cli")], {
    reject: false,
  });
  expect([result.exitCode, result.stderr]).toEqual([2, expect.stringMatching(/^.*the disk is full.*$/)]);
});

test("a user with no home folder is told so, and can still write", async () => {
  const env = {
    XDG_STATE_HOME: "",
    ...preloading('require("node:os").homedir = () => { throw new Error("ENOENT"); };'),
  };
  const result = await tfWizard(["learn", "--status"], { env });
  expect([result.exitCode, result.stderr]).toEqual([2, expect.stringMatching(/^.*no home folder.*$/)]);
  expect((await tfWizard(["new", "nested-iteration", "--yes"], { env })).exitCode).toBe(0);
});

test("a new name keeps the modes of files and folders, and a run as root keeps their owner", async () => {
  const folder = workingIn({ "theirs.tf": "locals {}\n" });
  await folder.add(...GENERIC, "approach=module");
  const everything = () =>
    [".", ...fs.readdirSync(folder.cwd, { recursive: true })].map((path) => join(folder.cwd, path));
  const owner = process.getuid() || 4321;
  for (const path of everything()) fs.chownSync(path, owner, -1);
  const modes = { "NAME.tf": 0o600, ".tf-wizard/NAME.json": 0o640, NAME: 0o750, "NAME/modules/server/main.tf": 0o664 };
  const at = (path, name) => join(folder.cwd, path.replace("NAME", name));
  for (const [path, mode] of Object.entries(modes)) fs.chmodSync(at(path, "pairs"), mode);
  await folder.update("name=other");
  expect(Object.keys(modes).map((path) => fs.statSync(at(path, "other")).mode & 0o777)).toEqual(Object.values(modes));
  expect(everything().filter((path) => fs.statSync(path).uid !== owner)).toEqual([]);
});

test("a moved file past the limit for input does not block the next update", async () => {
  const folder = workingIn();
  await folder.add(...GENERIC);
  await folder.update("approach=module");
  fs.appendFileSync(join(folder.cwd, "pairs-moved.tf"), `# ${"x".repeat(6 * 1024 * 1024)}\n`);
  await folder.update("users=upload,download,third");
  expect(folder.files()["variables.tf"]).toContain('"third"');
});

test("a working folder that was deleted is named as the cause", async () => {
  const script = 'rmdir "$PWD" && exec "$0" "$1" update --yes';
  const result = await execa("sh", ["-c", script, process.execPath, inject("cli")], {
    cwd: tempFolder(),
    reject: false,
  });
  expect([result.exitCode, result.stderr]).toEqual([2, expect.stringMatching(/^.*no longer exists.*$/)]);
});

test("a list file that is not in the new folder leads back to the review, and nothing is written", async () => {
  const files = { "users.csv": "user\nann\n" };
  const cwd = tempFolder(files);
  const args = ["new", "nested-iteration", "--accessible", "--set", "target=generic", "--set", "list_file=users.csv"];
  const { stdout } = await tfWizard(args, { cwd, input: "\n>\n\n" });
  expect(stdout.replace(/\s+/g, " ")).toMatch(/something needs changing first.*pairs\/users\.csv cannot be read/);
  expect(readTree(cwd)).toEqual(files);
});
