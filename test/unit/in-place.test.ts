import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { error } from "../../source/base/problem.ts";
import { changeBlock } from "../../source/commands/new-in-place.ts";
import { defineRewrite } from "../../source/sdk/in-place.ts";
import { expressionOf } from "../../source/sdk/syntax.ts";
import { Questions } from "../../source/sdk/wizard.ts";
import { readTree, tempFolder } from "../support/folders.ts";
import { captured } from "../support/in-process.ts";

const CODE = 'resource "terraform_data" "app" {\n  input = "old"\n}\n\nresource "terraform_data" "bare" {}\n';
const CHANGED = CODE.replace('"old"', '"new"');
const APPLIED = { "backend.tf": 'terraform {\n  backend "s3" {}\n}\n' };

/** It gives a block another `input`. `more` overrides parts of the result. */
function setter(more = () => ({})) {
  const inPlace = {
    action: "Change an input",
    takes: "a block with an input",
    describe: ({ block }) => expressionOf(block, "input") && "an input",
    open: (target) =>
      defineRewrite({
        questions: new Questions().text("input", { title: "Input?", label: "Input", why: "", default: '"new"' }),
        change: ({ input }) => {
          const { file, block, address } = target.declaration;
          const extra = more(target);
          if (typeof extra === "string") return extra;
          const edits = [file.replace(expressionOf(block, "input"), input)];
          // A scenario that was written for the released sdk still gives a `plan`, which plays no part.
          return { edits, plan: [{ action: "delete", address }], ...extra };
        },
      }),
  };
  return { id: "setter", inPlace: async () => inPlace };
}

async function change(files, { more, inside = "", prepare = () => {}, ...flags } = {}) {
  const root = tempFolder(files);
  prepare(root);
  const options = { yes: true, from: "terraform_data.app", out: join(root, inside), ...flags };
  const result = await captured(() => changeBlock(setter(more), undefined, options));
  return { ...result, said: result.said.replace(/\s+/g, " "), files: readTree(root) };
}

test("it edits the block, keeps no record, and states the plan to expect", async () => {
  const { exitCode, said, files } = await change({ "main.tf": CODE, ...APPLIED });
  expect([exitCode, files]).toEqual([0, { "main.tf": CHANGED, ...APPLIED }]);
  expect(said).toContain("The plan to expect default 1 to change ~ terraform_data.app");
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark", (text) => `\ufeff${text}`],
  ["no last newline", (text) => text.trimEnd()],
  ["tabs", (text) => text.replace("  input", "\tinput")],
])("a file with %s stays so", async (_, saved) => {
  expect((await change({ "main.tf": saved(CODE) })).files).toEqual({ "main.tf": saved(CHANGED) });
});

test("an instance's key, as a plan prints it, names its block", async () => {
  expect((await change({ "main.tf": CODE }, { from: 'terraform_data.app["a"]' })).files["main.tf"]).toBe(CHANGED);
});

test("new files and addresses take names that are free", async () => {
  const more = ({ freePath, freeAddress }) => ({
    files: { [freePath("boot.sh.tftpl")]: freeAddress("terraform_data.app") },
  });
  const { files } = await change({ "main.tf": CODE, "boot.sh.tftpl": "mine" }, { more });
  expect(files).toMatchObject({ "boot.sh.tftpl": "mine", "boot_2.sh.tftpl": "terraform_data.app_2" });
});

const replacing = ({ declaration: { file, block } }) => ({
  edits: [file.replace(block.arguments.at(-1), 'triggers_replace = "new"')],
});
const READER = { "reader.tf": 'resource "terraform_data" "reader" {\n  input = terraform_data.app.input\n}\n' };
const PINNED = 'terraform {\n  required_version = "~> 1.2.0"\n}\n';
const CALLER = { "main.tf": 'module "a" {\n  source = "./m"\n}\n', "m/main.tf": CODE };

test.each([
  ["a dry run", {}, { dryRun: true }, 0, '- input = "old" + input = "new"'],
  ["a misspelt address", {}, { from: "terraform_data.ap" }, 2, 'Did you mean "terraform_data.app"?'],
  ["a block of another kind", {}, { from: "terraform_data.bare" }, 2, "Here that is terraform_data.app."],
  ["a block of a called module", CALLER, { from: "module.a.terraform_data.app" }, 2, "m --from terraform_data.app`"],
  ["a folder that is not there", {}, { inside: "nowhere" }, 2, "There is no Terraform in"],
  ["an unknown answer", {}, { set: ["inpt=1"] }, 2, 'Did you mean "input"?'],
  ["a broken file", { "b.tf": "resource {" }, {}, 2, "b.tf, line 1"],
  ["a wizard that declines", {}, { more: () => "No proof." }, 1, "terraform_data.app was not changed. No proof."],
  ["an error among the notes", {}, { more: () => ({ notes: [error("Too big.")] }) }, 2, "Too big."],
  ["a loss", APPLIED, { more: replacing }, 1, "would destroy or replace `terraform_data.app`."],
  ["a change to another block", { ...APPLIED, ...READER }, { allowDestroy: true }, 1, "`terraform_data.reader`"],
  ["a new problem", {}, { set: ["input=local.gone"], allowDestroy: true }, 1, "would bring a new problem"],
  ["an edit that does not parse", {}, { set: ["input=("] }, 1, "would not be valid HCL afterwards"],
  ["a pin that is too old", { "v.tf": PINNED }, { more: () => ({ needs: { engine: ">= 1.7" } }) }, 2, "~> 1.2.0"],
  ["a file outside", {}, { more: () => ({ files: { "../x.tf": "" } }) }, 1, "outside this module"],
  ["a file in the way", { "x.sh": "mine" }, { more: () => ({ files: { "x.sh": "ours" } }) }, 1, "x.sh"],
  ["an override", { "a_override.tf": CODE }, {}, 1, "An override file changes this block"],
  ["a twin for OpenTofu", { "main.tofu": CODE }, {}, 1, "Only one of Terraform and OpenTofu reads"],
])("nothing is written for %s", async (_, others, flags, code, message) => {
  const before = { "main.tf": CODE, ...others };
  const { exitCode, said, files } = await change(before, flags);
  expect(said).toContain(message);
  expect([exitCode, files]).toEqual([code, before]);
});

test("a file that other modules share through a link is not changed", async () => {
  const prepare = (root) => symlinkSync("../common/main.tf", join(root, "prod/main.tf"));
  const { exitCode, files } = await change({ "common/main.tf": CODE, "prod/x.tf": "" }, { inside: "prod", prepare });
  expect([exitCode, files["common/main.tf"]]).toEqual([1, CODE]);
});

test("--allow-destroy accepts a loss, and every lost address is listed", async () => {
  const code = CODE.replace("  input", "  count = 30\n  input");
  const { said, files } = await change({ "main.tf": code, ...APPLIED }, { more: replacing, allowDestroy: true });
  expect(files["main.tf"]).toContain("triggers_replace");
  for (let index = 0; index < 30; index++) expect(said).toContain(`[${index}]`);
});

test("a child module's change may add a file to its root module, where the next steps are run", async () => {
  const more = () => ({ files: { "../once.tf": "# once\n" } });
  const { said, files } = await change({ ...CALLER, ...APPLIED, ".git/HEAD": "" }, { inside: "m", more });
  expect(files).toMatchObject({ "m/main.tf": CHANGED, "once.tf": "# once\n" });
  expect(said).toContain("~ module.a.terraform_data.app");
  expect(said).not.toMatch(/cd \S+\/m /);
});
