import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scenarios } from "../../../source/commands/scenarios.ts";
import { analyse } from "../../../source/features/check/findings.ts";
import { check, tree } from "../../support/analysis.ts";
import { tempFolder } from "../../support/folders.ts";

const TRAP = 'resource "a_b" "c" {\n  for_each = ["a"]\n}\n';
const filesOf = ({ findings }) => findings.map(({ place }) => place.file.name);
const lines = (times, make) => Array.from({ length: times }, (_, index) => make(index)).join("\n");

describe("walking", () => {
  test("honours .gitignore at every level and never enters .terraform", async () => {
    const ignoring = { ".gitignore": "build/\n*.gen.tf\n", "a/.gitignore": "!kept.gen.tf\n" };
    const paths = ["main.tf", "build/main.tf", "b/x.gen.tf", "a/kept.gen.tf", ".terraform/modules/m/main.tf"];
    expect(filesOf(await check({ ...ignoring, ...Object.fromEntries(paths.map((path) => [path, TRAP])) }))).toEqual([
      "a/kept.gen.tf",
      "main.tf",
    ]);
  });

  test("honours the repository's .gitignore from a folder inside it", async () => {
    const cwd = tempFolder({
      ".git/HEAD": "",
      ".gitignore": "old/\n",
      "infra/main.tf": TRAP,
      "infra/old/main.tf": TRAP,
    });
    expect(filesOf(await analyse(["infra"], { scenarios, cwd }))).toEqual(["infra/main.tf"]);
  });

  test("reads the whole module for one file, and reports only on that file", async () => {
    const cwd = tempFolder({
      "a.tf": 'resource "a_b" "a" {\n  for_each = local.l\n}\n',
      "b.tf": `locals {\n  l = ["a"]\n}\n${TRAP}`,
    });
    expect(filesOf(await analyse(["a.tf"], { scenarios, cwd }))).toEqual(["a.tf"]);
  });

  test("ends on links that loop", async () => {
    const cwd = tempFolder({ "main.tf": TRAP });
    mkdirSync(join(cwd, "inner"));
    symlinkSync(cwd, join(cwd, "inner", "up"));
    symlinkSync("self.tf", join(cwd, "self.tf"));
    const report = await analyse(["."], { scenarios, cwd });
    expect([filesOf(report), report.skipped.map(({ file }) => file)]).toEqual([["main.tf"], ["self.tf"]]);
  });
});

test.each([
  ["a binary file", { "x.tf": "\0\u0001" }, "binary"],
  ["a file past 5 MB", { "x.tf": "#".repeat(5 * 1024 * 1024 + 1) }, "5 MB"],
  ["deep brackets", { "x.tf": `locals {\n  a = ${"[".repeat(100_000)}\n}\n` }, "200 levels"],
  ["deep strings", { "x.tf": `locals {\n  a = ${'"@{'.repeat(100_000)}\n}\n` }, "200 levels"],
  ["an endless sum", { "x.tf": `locals {\n  a = 1${"+1".repeat(100_000)}\n}\n` }, "200 levels"],
  ["a syntax error", { "x.tf": "locals {\n  a = = 1\n}\n" }, "Line 2 is not valid"],
  ["broken JSON", { "x.tf.json": "{\n,}" }, "Line 2 is not valid JSON"],
  ["an argument given twice", { "x.tf": "locals {\n  a = 1\n  a = 2\n}\n" }, "Attribute redefined"],
  ["a remote module", { "x.tf": 'module "m" {\n  source = "a/b/c"\n}\n' }, "not a local module"],
  ["a missing template", { "x.tf": 'locals {\n  a = templatefile("gone", {})\n}\n' }, "does not exist"],
  [
    "a module cycle",
    { "a/main.tf": 'module "b" {\n  source = "../b"\n}\n', "b/main.tf": 'module "a" {\n  source = "../a"\n}\n' },
    "cycle",
  ],
  [
    "a chain of 5,000 locals",
    {
      "x.tf": `locals {\n${lines(5000, (n) => `l${n} = local.l${n + 1}`)}\n}\nresource "a_b" "d" {\n  count = local.l0\n}\n`,
    },
    "too deeply chained",
  ],
  [
    "loops over a thousand million items",
    {
      "x.tf":
        'resource "a_b" "d" {\n  count = length([for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]])\n}\n',
    },
    "too large",
  ],
  [
    "modules that double at every level",
    Object.fromEntries(
      Array.from({ length: 30 }, (_, n) => [
        `m${n}/main.tf`,
        lines(2, (k) => `module "k${k}" {\n  source = "../m${n + 1}"\n}`),
      ]),
    ),
    "Only the first",
  ],
])("lists %s and goes on", async (_, files, reason) => {
  const report = await check({ "main.tf": TRAP, ...files });
  expect(filesOf(report)).toEqual(["main.tf"]);
  expect(report.skipped.map((skipped) => skipped.reason).join("\n")).toContain(reason);
});

test.each([
  ["lists", (n) => `[local.l${n}, local.l${n}]`, "length(distinct(flatten(local.l60)))"],
  ["joined lists", (n) => `concat(local.l${n}, local.l${n})`, "length(local.l60)"],
  ["strings", (n) => `["@{local.l${n}[0]}@{local.l${n}[0]}"]`, "length(local.l60[0])"],
  ["a cycle", () => "local.l60", "local.l60"],
])("ends on %s that double sixty times", async (_, next, size) => {
  const locals = `locals {\nl0 = ["a"]\n${lines(60, (n) => `l${n + 1} = ${next(n)}`)}\n}\nresource "a_b" "d" {\n  count = ${size}\n}\n`;
  expect(filesOf(await check({ "main.tf": TRAP, "x.tf": locals }))).toEqual(["main.tf"]);
});

test("ends on a script that is one line of megabytes", { timeout: 30_000 }, async () => {
  const script = `#!/bin/sh\\n${"read ".repeat(300_000)}${"a".repeat(1_000_000)} $$HOME`;
  const provisioner = `provisioner "remote-exec" {\n    inline = ["${"for ".repeat(100_000)}"]\n  }`;
  const { findings } = await check(`resource "aws_instance" "i" {\n  user_data = "${script}"\n  ${provisioner}\n}\n`);
  expect(findings.map(({ rule }) => rule.id)).toContain("double-dollar");
});

test("reports on the blocks around a syntax error", async () => {
  expect(filesOf(await check(`locals {\n  a = (\n}\n${TRAP}`))).toEqual(["main.tf"]);
});

describe("an ignore comment", () => {
  test.each([
    ["above the block", `# tf-wizard:ignore list-for-each it is a demo\n${TRAP}`, 0],
    ["on the line, by scenario", TRAP.replace('["a"]', '["a"] // tf-wizard:ignore nested-iteration -- a demo'), 0],
    ["above a heredoc", "locals {\n  # tf-wizard:ignore user-data a demo\n  a = <<E\n#!/bin/sh\n@{1}\nE\n}\n", 0],
    ["among others", `# tf-wizard:ignore shared-rule, list-for-each it is a demo\n${TRAP}`, 0],
    ["with a second name for a reason", `# tf-wizard:ignore list-for-each, shared-rule\n${TRAP}`, 1],
    ["for another rule", `# tf-wizard:ignore shared-rule it is a demo\n${TRAP}`, 1],
    ["above another block", `# tf-wizard:ignore list-for-each it is a demo\nlocals {}\n${TRAP}`, 1],
  ])("%s", async (_, code, left) => {
    const { findings, ignored } = await check(tree(code));
    expect([findings.length, ignored]).toEqual([left, 1 - left]);
  });

  test("needs a reason", async () => {
    expect((await check(`# tf-wizard:ignore list-for-each\n${TRAP}`)).findings[0].message).toContain("needs a reason");
  });
});
