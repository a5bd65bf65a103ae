import { chmodSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { saveState } from "../../source/base/files/state-folder.ts";
import { LIMITS } from "../../source/base/limits.ts";
import { stageChanges, stagedFile, undoWrite, WORK_FOLDER } from "../../source/base/write/journal.ts";
import { withSandbox } from "../../source/features/learn/practice-engine.ts";
import { mergeText } from "../../source/features/update/merge.ts";
import { quote } from "../../source/hcl/escape.ts";
import { askHashicorpParser } from "../../source/hcl/hashicorp-parser.ts";
import { parseFile } from "../../source/hcl/syntax/file.ts";
import { checkItems } from "../../source/questions/validate.ts";
import { SourceFile } from "../../source/repository/source-file.ts";
import { reasonToDistrust } from "../../source/repository/syntax-problems.ts";
import { check } from "../support/analysis.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";

function withStateFolder(env = {}) {
  for (const [name, value] of Object.entries({ XDG_STATE_HOME: tempFolder(), ...env })) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

test("undoing a killed write leaves a file that was edited since", () => {
  const root = tempFolder({ "a.tf": "old", "b.tf": "old" });
  mkdirSync(join(root, WORK_FOLDER));
  const changes = ["a.tf", "b.tf"].map((path) => ({ path, before: "old", after: "new" }));
  stageChanges(root, changes);
  for (const [index, { path }] of changes.entries()) renameSync(stagedFile(root, "new", index), join(root, path));
  writeTree(root, { "b.tf": "mine" });
  expect(undoWrite(root)).toBe(true);
  expect(readTree(root)).toMatchObject({ "a.tf": "old", "b.tf": "mine" });
});

test("a list past the limit is refused", () => {
  const items = Array.from({ length: LIMITS.items + 1 }, (_, index) => `u${index}`);
  expect(checkItems({ noun: "user" }, items, {})).toMatchObject([{ severity: "error" }]);
  expect(checkItems({ noun: "user" }, items.slice(1), {})).toEqual([]);
});

test("a merge keeps a byte order mark", () => {
  expect(mergeText("a = 1\n", "\ufeffa = 1\n", "a = 2\n", true).text(() => "yours")).toBe("\ufeffa = 2\n");
});

test("a string cannot reorder the code around it", () => {
  expect(quote("a\u202eb\u2066")).toBe('"a\\u202eb\\u2066"');
});

test("punctuation is no reason to ignore a finding", async () => {
  const { findings } = await check(
    '/* tf-wizard:ignore list-for-each -- */\nresource "a_b" "c" {\n  for_each = ["a"]\n}\n',
  );
  expect(findings).toHaveLength(1);
});

test("what is kept in the state folder is for its owner alone", () => {
  const path = join(tempFolder(), "drafts", "a.json");
  saveState(path, {});
  expect([statSync(path).mode & 0o077, statSync(dirname(path)).mode & 0o077]).toEqual([0, 0]);
});

test("a practice run is handed no credentials", async () => {
  withStateFolder({
    AWS_SECRET_ACCESS_KEY: "hunter2",
    ARM_CLIENT_SECRET: "hunter2",
    TF_TOKEN_x: "hunter2",
    OTHER: "kept",
  });
  const path = join(
    tempFolder({ engine: `#!${process.execPath}\nconsole.log(JSON.stringify(process.env));` }),
    "engine",
  );
  chmodSync(path, 0o755);
  const practice = { engine: { name: "terraform", path }, files: { "main.tf": "" }, provisioners: false };
  const { stdout } = await withSandbox(practice, ({ run }) => run(["plan"]));
  expect(JSON.parse(stdout).OTHER).toBe("kept");
  expect(stdout).not.toContain("hunter2");
});

test("the guards refuse a file in which only HashiCorp's parser sees a block", async () => {
  // Ours takes the first line for a shell expansion, and then the resource for part of a comment.
  const text = 'locals {\n  a = <<E\n${x# }\n+\nE\n}\n/*\nE\n}\nresource "aws_instance" "a" {}\n# */\n';
  expect(Object.keys((await askHashicorpParser(text)).json)).toContain("resource");
  expect(parseFile(text).blocks.map(({ type }) => type)).toEqual(["locals"]);
  expect(await reasonToDistrust(new SourceFile("a.tf", "a.tf", text))).toMatchObject({
    detail: expect.stringContaining("disagree"),
  });
});
