// Working code on which an edit of ours would do more than it says.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { run as runFix } from "../../source/commands/fix.ts";
import { run as runNew } from "../../source/commands/new.ts";
import { scenarios } from "../../source/commands/scenarios.ts";
import { fixJourney } from "../../source/features/fix/journey.ts";
import { fixIn } from "../support/analysis.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { changeInPlace } from "../support/in-place.ts";
import { captured } from "../support/in-process.ts";

const APPLIED = { "backend.tf": 'terraform {\n  backend "s3" {}\n}\n' };
const caseOf = (name) => ({ ...readTree(join(import.meta.dirname, "../fixtures/side-effects", name)), ...APPLIED });
const ALLOWED = { allowDestroy: true };
const reasonsOf = ({ left }) => left.map(({ reason }) => reason).join("\n");
const SAFE = {
  "safe.tf":
    'locals {\n  user_data = <<EOT\n\n#!/bin/bash\necho a\nEOT\n}\nresource "aws_launch_template" "a" {\n  user_data = base64encode(local.user_data)\n}\n',
};

describe("a repair that does more than it is meant to", () => {
  test.each([
    ["iam-defers-module", /also .* `module.svc.aws_dynamodb_table.orders`/],
    ["groups-reader", /also .* `aws_launch_template.workers`/],
  ])("is declined whatever the flags: %s", async (name, reason) => {
    const fixed = await fixIn(tempFolder({ ...caseOf(name), ...SAFE }), {}, undefined, ALLOWED);
    expect(reasonsOf(fixed)).toMatch(reason);
    expect(fixed.files["safe.tf"]).toContain("<<EOT\n#!/bin/bash");
    expect(fixed.files["main.tf"]).not.toMatch(/removed \{|vpc_security_group_ids += \[/);
  });

  test("is declined where the reader is not made yet", async () => {
    const fixed = await fixIn(tempFolder({ "main.tf": caseOf("groups-reader")["main.tf"] }));
    expect(reasonsOf(fixed)).toContain("`aws_launch_template.workers`");
  });

  test("is declined where `each` is a loop's own name", async () => {
    const { "main.tf": code } = caseOf("each-shadowed");
    const fixed = await fixIn(tempFolder({ "main.tf": code }), {}, undefined, ALLOWED);
    expect(fixed.changes, fixed.files["main.tf"]).toEqual([]);
    expect(reasonsOf(fixed)).toMatch(/new problem|`each`/);
  });

  test("a script stays out of a folder that `fileset` reads, and is refused a place there", async () => {
    const folder = tempFolder(caseOf("script-into-fileset"));
    const into = { answers: { file: "scripts/boot.sh" }, ...ALLOWED };
    await expect(changeInPlace("user-data", folder, "local.user_data", into)).rejects.toThrow("`terraform_data.image`");
    expect((await changeInPlace("user-data", folder, "local.user_data")).plan).toEqual([]);
    expect(Object.keys(readTree(folder))).toContain("user-data.sh");
  });
});

describe("a repair that destroys", () => {
  test("is left by --yes while the others are made, and made with --allow-destroy", async () => {
    const before = { ...caseOf("hedged-shebang-replaces"), ...SAFE };
    const folder = tempFolder(before);
    const first = await captured(() => runFix([folder], { yes: true }));
    expect([first.exitCode, readTree(folder)["main.tf"]]).toEqual([1, before["main.tf"]]);
    expect(first.said).toContain("would destroy or replace `aws_instance.db`");
    expect(readTree(folder)["safe.tf"]).toContain("<<EOT\n#!/bin/bash");
    expect((await captured(() => runFix([folder], { yes: true, ...ALLOWED }))).exitCode).toBe(0);
    expect(readTree(folder)["main.tf"]).toContain("<<EOT\n#!/bin/bash");
  });

  const LISTED =
    'variable "users" { default = ["ann", "bob"] }\nresource "terraform_data" "u" {\n  for_each = var.users\n  triggers_replace = each.value\n}\n';

  test("may be one of a block that cannot be planned, as an earlier form may have been applied", async () => {
    const fixed = await fixIn(tempFolder({ "main.tf": LISTED, ...APPLIED }));
    expect(fixed.changes).toEqual([]);
    expect(reasonsOf(fixed)).toMatch(/may destroy.*fix --state -.*--allow-destroy/);
  });

  test("is not accepted on screen by Enter alone", async () => {
    const pages = [];
    const choose = async (page) => pages.push(page) && page.initial;
    const paths = [tempFolder({ "main.tf": LISTED, ...APPLIED })];
    const { changes } = await fixJourney({ choose, keep: () => {} }, { scenarios, paths });
    expect([changes, pages.map(({ choices }) => choices[0].label)]).toEqual([[], ["Yes: I accept the risk"]]);
  });
});

describe("new code in a module", () => {
  const added = (out, flags) => captured(() => runNew("user-data", { yes: true, out, ...flags }));

  test("needs consent where a `fileset` would find its files", async () => {
    const code = 'resource "terraform_data" "image" {\n  triggers_replace = fileset(path.module, "**")\n}\n';
    const before = { "main.tf": code, ...APPLIED };
    const folder = tempFolder(before);
    const { exitCode, said } = await added(folder);
    expect([exitCode, readTree(folder)]).toEqual([1, before]);
    expect(said).toContain("destroy or replace `terraform_data.image`");
    expect((await added(folder, ALLOWED)).exitCode).toBe(0);
  });

  test("needs consent where --force takes a resource away", async () => {
    const folder = tempFolder({ "main.tf": 'resource "terraform_data" "a" {}\n', ...APPLIED });
    await added(folder);
    const [name, text] = Object.entries(readTree(folder)).find(
      ([path, text]) => path.endsWith(".tf") && text.includes('resource "aws_'),
    );
    writeTree(folder, { [name]: `${text}resource "terraform_data" "mine" {}\n` });
    const { exitCode, said } = await added(folder, { force: true });
    expect([exitCode, said]).toEqual([1, expect.stringContaining("`terraform_data.mine`")]);
  });
});
