// A pack's new version stands for any newer generator.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { run as runNew } from "../../source/commands/new.ts";
import { withoutNewerText } from "../../source/features/update/newer-text.ts";
import { databasePack } from "../support/database-pack.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { captured, updateIn } from "../support/in-process.ts";

describe.each([
  ["alone", {}],
  ["in a module", { "live/theirs.tf": "locals {}\n" }],
])("%s", (_, theirs) => {
  async function outdated(edit) {
    const top = tempFolder({ ".git/HEAD": "", ...theirs, ...databasePack("1.0.0") });
    const live = join(top, "live");
    const made = await captured(() =>
      runNew("ours-db", { yes: true, out: live, set: ["var.service=shop", "name=db"] }),
    );
    expect(made.exitCode, made.said).toBe(0);
    writeTree(top, { "live/backend.tf": 'terraform {\n  backend "s3" {}\n}\n', ...databasePack("1.1.0", edit) });
    const texts = (pattern) =>
      Object.entries(readTree(live)).flatMap(([path, text]) => (pattern.test(path) ? text : []));
    return { live, code: () => texts(/\.tf$/).join(""), record: () => JSON.parse(texts(/\.json$/)[0]) };
  }
  const renaming = (text) => text.replace('"db-', '"database-');

  test("an answer changes only its own lines, and the offer stays open until it is taken", async () => {
    const { live, code, record } = await outdated(renaming);
    for (const schemas of ["a,b,c", "a,b,c,d"]) {
      const { exitCode, said } = await updateIn(live, [`var.schemas=${schemas}`]);
      expect([exitCode, said]).toEqual([0, expect.stringMatching(/version 1\.0\.0 to 1\.1\.0.*--upgrade/)]);
      expect([code().includes(`"${schemas.at(-1)}"`), code().includes("database-")]).toEqual([true, false]);
      expect(record().pack.version).toBe("1.0.0");
    }
    const before = readTree(live);
    const refused = await updateIn(live, [], { upgrade: true });
    expect([refused.exitCode, readTree(live)]).toEqual([1, before]);
    expect(refused.said).toMatch(/would destroy or replace `terraform_data\.\w+`\./);

    await updateIn(live, [], { upgrade: true, allowDestroy: true });
    expect([code().includes("database-"), code().includes('"d"'), record().pack.version]).toEqual([
      true,
      true,
      "1.1.0",
    ]);
    expect((await updateIn(live, [])).said).toMatch(/^. Nothing to change/);
  });

  test("a new name keeps the older text, which can be taken afterwards", async () => {
    const { live, code } = await outdated((text) => `${renaming(text)}resource "terraform_data" "more" {}\n`);
    const { exitCode, said } = await updateIn(live, ["name=store"]);
    expect([exitCode, /database-|more/.test(code())], said).toEqual([0, false]);
    await updateIn(live, [], { upgrade: true, allowDestroy: true });
    expect(code()).toMatch(/database-[\s\S]*more/);
  });

  test("newer text that the person has already written is not offered", async () => {
    const { live, record } = await outdated(renaming);
    const files = Object.entries(readTree(live)).filter(([path]) => path.endsWith(".tf"));
    writeTree(live, Object.fromEntries(files.map(([path, text]) => [path, renaming(text)])));
    expect((await updateIn(live, [])).said).not.toContain("--upgrade");
    expect(record().pack.version).toBe("1.1.0");
  });

  test.each([
    ["that only the newer text has a place for", 'variable "size" {\n  default = "small"\n}\n'],
    ["without which the saved ones no longer pass", 'variable "size" {\n  type = string\n}\n'],
  ])("an answer %s is not written without it", async (_, variable) => {
    const { live, code } = await outdated(
      (text) => renaming(text).replace("each.key", "[each.key, var.size]") + variable,
    );
    const before = readTree(live);
    const { exitCode, said } = await updateIn(live, ["var.size=large"], { allowDestroy: true });
    expect([exitCode, readTree(live), said]).toEqual([1, before, expect.stringContaining("add `--upgrade`")]);
    await updateIn(live, ["var.size=large"], { upgrade: true, allowDestroy: true });
    expect(code()).toMatch(/"large"/);
  });
});

test("lines that merge are not taken if they refer to what only the newer text declares", () => {
  const text = (locals, input) => ({ "main.tf": `${locals}\nresource "a_b" "c" {\n  x = 1\n  y = ${input}\n}\n` });
  const LOCALS = "locals {\n  fresh = 1\n}\n";
  const run = (files) => ({ name: "a", output: { files } });
  const update = { record: { answers: { name: "a" }, files: text("", "1") } };
  const newer = { run: run(text(LOCALS, "1")), why: "Newer." };
  expect(withoutNewerText(update, newer, run(text(LOCALS, "2"))).files).toEqual(text("", "2"));
  expect(withoutNewerText(update, newer, run(text(LOCALS, "local.fresh")))).toContain("the same code in main.tf");
});
