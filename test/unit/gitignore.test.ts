import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { projectRoot, tempFolder } from "../support/folders.ts";
import { generate } from "../support/generate.ts";

const SECRET = ["tfplan", "prod.tfplan", "plan.json", "state.json", "terraform.tfstate", "terraform.tfstate.backup"];
const SHARED = ["main.tf", ".terraform.lock.hcl", ".tf-wizard/demo.json", "terraform.tfvars.example", "users.json"];
const alsoInStack = (names) => names.flatMap((name) => [name, `network/${name}`]);

function ignoredBy(text) {
  const cwd = tempFolder({ ".gitignore": text });
  execaSync("git", ["init", "--quiet"], { cwd });
  const args = ["-c", "core.excludesFile=", "check-ignore", ...alsoInStack([...SECRET, ...SHARED])];
  return execaSync("git", args, { cwd, lines: true }).stdout;
}

test("git ignores the plans and states that we tell people to save, with the .gitignore that we write", async () => {
  expect(ignoredBy((await generate("nested-iteration"))[".gitignore"])).toEqual(alsoInStack(SECRET));
});

test("and with the one that the lesson on state teaches", () => {
  const lesson = readFileSync(join(projectRoot, "wizards/state/lesson/lesson.md"), "utf8");
  const [, table] = /What never to commit.*?```text\n(.*?)```/s.exec(lesson);
  expect(ignoredBy(table.replace(/ .*/g, ""))).toEqual(alsoInStack(SECRET));
});

test("no run's record is ignored, whatever the run is called", async () => {
  const cwd = tempFolder(await generate("nested-iteration"));
  execaSync("git", ["init", "--quiet"], { cwd });
  const args = ["-c", "core.excludesFile=", "check-ignore", ".tf-wizard/plan.json", ".tf-wizard/state.json"];
  expect(execaSync("git", args, { cwd, reject: false })).toMatchObject({ exitCode: 1, stdout: "" });
});
