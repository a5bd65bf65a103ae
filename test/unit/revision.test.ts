import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { previewJson } from "../../source/features/preview/json.ts";
import { failsPreview } from "../../source/features/preview/preview.ts";
import { baseRevision, changedSince, hasUncommittedTerraform } from "../../source/repository/revision.ts";
import { tempFolder, writeTree } from "../support/folders.ts";
import { commitAll, committed, edited, git, previewIn } from "../support/git-repository.ts";

const data = (input, name = "a") => `resource "terraform_data" "${name}" {\n  input = ${input}\n}\n`;
const oldTexts = (top) =>
  Object.fromEntries([...changedSince(top, "HEAD").overlay].map(([path, text]) => [relative(top, path), text]));
const rows = async (top, base) =>
  previewJson(await previewIn(top, base)).deployments.flatMap(({ id, changes, doubts }) => [
    ...changes.map(({ action, address }) => `${id} ${action} ${address}`),
    ...doubts.map(() => `${id} doubt`),
  ]);

describe("the base", () => {
  test("is where the branch left the default branch, else HEAD, or what is named", () => {
    const top = committed({ "main.tf": data(1) });
    const first = git(top, "rev-parse", "HEAD");
    expect(baseRevision(top, undefined)).toEqual({ commit: first, name: "HEAD" });
    git(top, "checkout", "-qb", "work");
    commitAll(edited(top, { "main.tf": data(2) }));
    git(top, "checkout", "-q", "main");
    commitAll(edited(top, { "other.tf": data(3, "b") }));
    git(top, "checkout", "-q", "work");
    expect(baseRevision(top, undefined).commit).toBe(first);
    expect(baseRevision(top, "main").commit).toBe(git(top, "rev-parse", "main"));
  });

  test("goes by the remote's default branch, whatever its name", () => {
    const origin = committed({ "main.tf": data(1) });
    git(origin, "branch", "-m", "trunk");
    const top = tempFolder();
    git(top, "clone", "-q", origin, ".");
    commitAll(edited(top, { "main.tf": data(2) }));
    expect(baseRevision(top, undefined)).toEqual({
      commit: git(origin, "rev-parse", "HEAD"),
      name: "the point where this branch left origin/trunk",
    });
  });

  test("is refused with no commit, for an unknown name, and in a shallow clone that lacks it", () => {
    const empty = tempFolder({ "main.tf": data(1) });
    git(empty, "init", "-q");
    expect(() => baseRevision(empty, undefined)).toThrow(/no commit yet/);
    expect(hasUncommittedTerraform(empty)).toBe(false);
    const origin = committed({ "main.tf": data(1) });
    for (const name of ["nope", "--output=x", "HEAD:main.tf", ""])
      expect(() => baseRevision(origin, name)).toThrow(/knows no revision/);
    git(origin, "checkout", "-qb", "work");
    commitAll(edited(origin, { "main.tf": data(2) }));
    git(origin, "checkout", "-q", "main");
    const shallow = tempFolder();
    git(shallow, "clone", "-q", "--depth=1", "--branch=work", `file://${origin}`, ".");
    expect(() => baseRevision(shallow, undefined)).toThrow(/shallow clone.*--unshallow/);
    expect(() => baseRevision(shallow, "HEAD~1")).toThrow(/shallow clone/);
    expect(baseRevision(shallow, "HEAD").name).toBe("HEAD");
    expect(() => baseRevision(tempFolder({ ".git/HEAD": "" }), undefined)).toThrow(/could not read/);
  });
});

describe("the changed files", () => {
  test("are the edited, staged, deleted, renamed and untracked ones, and not the touched or ignored", () => {
    const names = ["edited.tf", "staged.tf", "gone.tf", "old.tf", "touched.tf", "uncached.tf", "ü b.tf"];
    const top = committed({
      ...Object.fromEntries(names.map((name) => [name, `# ${name}\n`])),
      ".gitignore": "*.tfvars",
    });
    edited(top, {
      "edited.tf": "",
      "staged.tf": "",
      "gone.tf": undefined,
      "ü b.tf": "",
      "a/new.tf": "",
      "x.tfvars": "",
    });
    git(top, "add", "staged.tf");
    git(top, "mv", "old.tf", "renamed.tf");
    git(top, "rm", "-q", "--cached", "uncached.tf");
    utimesSync(join(top, "touched.tf"), 1, 1);
    expect(oldTexts(top)).toStrictEqual({
      ...Object.fromEntries(
        ["edited.tf", "staged.tf", "gone.tf", "old.tf", "ü b.tf"].map((one) => [one, `# ${one}\n`]),
      ),
      "a/new.tf": undefined,
      "renamed.tf": undefined,
    });
  });

  test("an ignored value file holds for both versions", async () => {
    const code = (text) => `variable "on" {}\n${data(`var.on ? "${text}" : "off"`)}`;
    const top = committed({ "main.tf": code("a"), ".gitignore": "*.tfvars" }, { "main.tf": code("b") });
    expect(await rows(edited(top, { "terraform.tfvars": "on = false\n" }))).toEqual([]);
    expect(await rows(edited(top, { "terraform.tfvars": "on = true\n" }))).toEqual([". update terraform_data.a"]);
  });

  test("line ends that git converted, and a byte order mark, are no change", async () => {
    const code = (n) => `\ufeff${data("<<-E\n  a\n  E")}${data('file("a.txt")', "b")}${data(n, "c")}`;
    const top = committed({ "main.tf": code(1), "a.txt": "one\ntwo\n" }, { "main.tf": undefined, "a.txt": undefined });
    git(top, "config", "core.autocrlf", "true");
    git(top, "checkout", "-q", ".");
    expect(readFileSync(join(top, "a.txt"), "utf8")).toBe("one\r\ntwo\r\n");
    utimesSync(join(top, "a.txt"), 1, 1);
    expect(oldTexts(top)).toEqual({});
    expect(await rows(edited(top, { "main.tf": code(2).replaceAll("\n", "\r\n") }))).toEqual([
      ". update terraform_data.c",
    ]);
  });

  test("a linked file reaches each root that links it, and so does a link that leads elsewhere", async () => {
    const top = tempFolder({ "shared/a.txt": data(1), "shared/b.txt": data(2), "dev/x.tf": "", "prod/x.tf": "" });
    for (const root of ["dev", "prod"]) symlinkSync("../shared/a.txt", join(top, root, "main.tf"));
    git(top, "init", "-q");
    commitAll(top);
    expect(await rows(edited(top, { "shared/a.txt": data(3) }))).toEqual([
      "dev update terraform_data.a",
      "prod update terraform_data.a",
    ]);
    edited(top, { "shared/a.txt": data(1), "dev/main.tf": undefined });
    symlinkSync("../shared/b.txt", join(top, "dev/main.tf"));
    expect(await rows(top)).toEqual(["dev update terraform_data.a"]);
  });

  test("a submodule is compared if it is here. One that is not, and a link to another folder, are doubts", async () => {
    const root = (source) => `terraform {\n  backend "local" {}\n}\nmodule "m" {\n  source = "../${source}"\n}\n`;
    const library = committed({ "main.tf": data(1) });
    const top = committed({
      "v1/main.tf": data(1),
      "v2/main.tf": data(2),
      "a/main.tf": root("current"),
      "b/main.tf": root("library"),
      "c/main.tf": root("v1"),
    });
    symlinkSync("v1", join(top, "current"));
    git(top, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "library");
    commitAll(top);
    expect(await rows(top)).toEqual([]);
    edited(top, { "library/main.tf": data(2) });
    expect(await rows(top)).toEqual(["b update module.m.terraform_data.a"]);
    commitAll(join(top, "library"));
    expect(await rows(top)).toEqual(["b update module.m.terraform_data.a"]);
    git(top, "add", "library");
    git(top, "submodule", "deinit", "-f", "library");
    rmSync(join(top, "current"));
    symlinkSync("v2", join(top, "current"));
    expect(await rows(top)).toEqual(expect.arrayContaining(["a doubt", "b doubt"]));
    expect(await rows(top)).not.toContain("c doubt");
    expect(failsPreview(await previewIn(top), "destroy")).toBe(true);
  });

  test("what a sparse checkout leaves out is not taken for deleted, and is refused if it differs", async () => {
    const top = committed({ "a/main.tf": data(1), "b/main.tf": data(1), "b/notes.txt": "1" });
    commitAll(edited(top, { "b/main.tf": data(2) }));
    commitAll(edited(top, { "a/main.tf": data(2), "b/notes.txt": "2" }));
    git(top, "sparse-checkout", "set", "a");
    expect(await rows(top, "HEAD~1")).toEqual(["a update terraform_data.a"]);
    await expect(rows(top, "HEAD~2")).rejects.toThrow(/sparse checkout.*b\/main.tf/);
  });

  test("a second worktree is compared by itself", async () => {
    const top = committed({ "main.tf": data(1) });
    const other = join(tempFolder(), "work");
    git(top, "worktree", "add", "-q", other);
    expect(await rows(edited(other, { "main.tf": undefined, "b.tf": data(1, "b") }))).toEqual([
      ". delete terraform_data.a",
      ". create terraform_data.b",
    ]);
    expect([top, other].map(hasUncommittedTerraform)).toEqual([false, true]);
  });

  test("a file that git was told not to look at is compared all the same", async () => {
    for (const flag of ["--assume-unchanged", "--skip-worktree"]) {
      const top = committed({ "main.tf": data(1), "b.tf": data(1, "b") });
      git(top, "update-index", flag, "main.tf", "b.tf");
      expect(await rows(edited(top, { "main.tf": data(2) }))).toEqual([". update terraform_data.a"]);
    }
  });
});

test("nothing is written, and no program that the repository names is run", async () => {
  const outside = tempFolder();
  const [mark, program] = [join(outside, "ran"), join(outside, "program")];
  writeTree(outside, { program: `#!/bin/sh\necho "$0" >> ${mark}\ncat\n` });
  chmodSync(program, 0o755);
  const inner = committed({ "a.tf": data(1), ".gitattributes": "* filter=inner\n" });
  const top = committed({
    "main.tf": data(1),
    "b.tf": data(1, "b"),
    "c.tf": data(1, "c"),
    ".gitattributes": "*.tf filter=own diff=own\n",
  });
  git(top, "-c", "protocol.file.allow=always", "submodule", "add", "-q", inner, "inner");
  commitAll(top);
  for (const key of [
    "filter.own.clean",
    "filter.own.smudge",
    "diff.own.textconv",
    "diff.own.command",
    "diff.external",
    "core.fsmonitor",
  ])
    git(top, "config", key, program);
  git(top, "config", "filter.own.required", "true");
  git(join(top, "inner"), "config", "filter.inner.clean", program);
  for (const hook of ["post-index-change", "reference-transaction"])
    symlinkSync(program, join(top, ".git/hooks", hook));
  edited(top, { "main.tf": data(2), "b.tf": data(2, "b").replaceAll("\n", "\r\n"), "inner/a.tf": data(2) });
  utimesSync(join(top, "c.tf"), 1, 1);
  const everything = () =>
    readdirSync(top, { recursive: true }).map((path) => {
      const found = statSync(join(top, path));
      return [path, found.mtimeMs, found.isFile() && readFileSync(join(top, path), "hex")];
    });
  const before = everything();
  expect(await rows(top)).toEqual(expect.arrayContaining([". update terraform_data.a", ". update terraform_data.b"]));
  expect(hasUncommittedTerraform(top)).toBe(true);
  expect(everything()).toEqual(before);
  expect(existsSync(mark)).toBe(false);
  // The same set-up does run it under plain git.
  git(top, "-c", "core.fsmonitor=", "status");
  expect(existsSync(mark)).toBe(true);
});
