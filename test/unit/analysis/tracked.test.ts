import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { afterEach, expect, test, vi } from "vitest";
import { scenarios } from "../../../source/commands/scenarios.ts";
import { analyse } from "../../../source/features/check/findings.ts";
import { block, resource, variable } from "../../support/blocks.ts";
import { tempFolder, writeTree } from "../../support/folders.ts";

const TRAP = resource("a_b.c", 'for_each = ["a"]');
const git = (cwd, ...args) =>
  execaSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd });
const filesIn = async (cwd, path = ".") =>
  (await analyse([path], { scenarios, cwd })).findings.map(({ place }) => place.file.name);

function tracking(files, cwd = tempFolder()) {
  writeTree(cwd, { "ok.tf": "locals {}\n", ...files });
  git(cwd, "init");
  git(cwd, "add", "--force", ".");
  git(cwd, "commit", "--message", "Start");
  return cwd;
}

/** A program that only leaves a mark. */
function marker(name) {
  const bin = tempFolder();
  writeTree(bin, { [name]: `#!/bin/sh\n: > "${bin}/ran"\nexit 1\n` });
  chmodSync(join(bin, name), 0o755);
  return { bin, path: join(bin, name), ran: () => existsSync(join(bin, "ran")) };
}

const IGNORED = { ".gitignore": "env/\n*.gen.tf\n", "env/prod é/main.tf": TRAP, "a/x.gen.tf": TRAP };
const TRACKED = ["a/x.gen.tf", "env/prod é/main.tf"];

afterEach(() => vi.unstubAllEnvs());

test("a tracked file is checked whatever .gitignore says, and an ignored one beside it is not", async () => {
  const cwd = writeTree(tracking(IGNORED), { "env/scratch/main.tf": TRAP, "b/x.gen.tf": TRAP });
  expect(await filesIn(cwd)).toEqual(TRACKED);
  expect(await filesIn(join(cwd, "a"), "..")).toEqual(["../env/prod é/main.tf", "x.gen.tf"]);
});

test("a tracked caller gives its values", async () => {
  const cwd = tracking({
    ".gitignore": "env/\n",
    "env/main.tf": block('module "m"', 'source = "../m"', 'names = ["a"]'),
    "m/main.tf": variable("names") + resource("a_b.c", "for_each = var.names"),
  });
  expect(await filesIn(cwd, "m")).toEqual(["m/main.tf"]);
});

test("a submodule in an ignored folder is checked by its own index, also in a git hook", async () => {
  const cwd = tempFolder();
  tracking({ "env/main.tf": TRAP }, join(cwd, "env", "inner"));
  tracking({ ".gitignore": "env/\n" }, cwd);
  vi.stubEnv("GIT_DIR", join(cwd, ".git"));
  vi.stubEnv("GIT_INDEX_FILE", join(cwd, ".git", "index"));
  expect(await filesIn(cwd)).toEqual(["env/inner/env/main.tf"]);
});

test("where git is absent or fails, all that may be tracked is checked", async () => {
  const cwd = tracking(IGNORED);
  for (const bin of ["", marker("git").bin]) {
    vi.stubEnv("PATH", bin);
    expect(await filesIn(cwd)).toEqual(TRACKED);
  }
});

test("git is run only if .gitignore may hide a module", async () => {
  const cwd = tracking({ ".gitignore": "dist/\noverride.tf\n", "dist/a/b.js": "", "override.tf": "" });
  const { bin, ran } = marker("git");
  vi.stubEnv("PATH", bin);
  await filesIn(cwd);
  expect(ran()).toBe(false);
  await filesIn(writeTree(cwd, { "dist/a/main.tf": "" }));
  expect(ran()).toBe(true);
});

test("the file monitor that a repository names is not run", async () => {
  const [cwd, monitor] = [tracking(IGNORED), marker("monitor")];
  git(cwd, "config", "core.fsmonitor", monitor.path);
  expect([await filesIn(cwd), monitor.ran()]).toEqual([TRACKED, false]);
  git(cwd, "ls-files");
  expect(monitor.ran()).toBe(true);
});

test("a module is a note if a sparse checkout leaves it out, and a failure if it was deleted", async () => {
  const cwd = tracking({ ".gitignore": "m/\n", "a/main.tf": block('module "m"', 'source = "../m"'), "m/main.tf": "" });
  const skipped = async () => (await analyse(["."], { scenarios, cwd })).skipped;
  git(cwd, "sparse-checkout", "set", "a");
  expect(await skipped()).toMatchObject([{ kind: "note", reason: expect.stringContaining("sparse checkout") }]);
  git(cwd, "sparse-checkout", "disable");
  rmSync(join(cwd, "m"), { recursive: true });
  expect(await skipped()).toMatchObject([{ kind: "failure" }]);
});

test("a missing module is not excused by a pattern that hides tracked code", async () => {
  const cwd = tracking({ ...IGNORED, "main.tf": block('module "m"', 'source = "./env/gone"') });
  expect((await analyse(["."], { scenarios, cwd })).skipped).toMatchObject([{ kind: "failure" }]);
});
