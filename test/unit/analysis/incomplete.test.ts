import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scenarios } from "../../../source/commands/scenarios.ts";
import { teamReader } from "../../../source/commands/team.ts";
import { analyse } from "../../../source/features/check/findings.ts";
import { tree } from "../../support/analysis.ts";
import { block, resource, variable } from "../../support/blocks.ts";
import { tempFolder } from "../../support/folders.ts";

const GIT = { ".git/HEAD": "" };
const BROKEN = "locals {\n  a = = 1\n}\n";
const SUBMODULE = { ".gitmodules": '[submodule "shared"]\n\tpath = shared\n\turl = ../shared\n' };
const call = (source, ...more) => block('module "m"', `source = "${source}"`, ...more);
const uses = (expression, ...more) => resource("terraform_data.t", ...more, `input = ${expression}`);
const load = (path) => `templatefile("${path}", {})`;
const GONE = load("@{path.module}/gone.tftpl");
const settings = (text) => ({ "tf-wizard.yaml": `format: 1\n${text}\n` });
const many = (times, make) => Array.from({ length: times }, (_, index) => make(index)).join("\n");

async function reportOn(files, { paths = ["."], links = {}, ...options } = {}) {
  const cwd = tempFolder(tree({ "ok.tf": "locals {}\n", ...files }));
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(cwd, link));
  return analyse(paths, { scenarios, readTeam: teamReader(), cwd, ...options });
}

/** Rows of a title, files, and a part of the one thing that must be listed. */
function listedAs(kind, rows) {
  test.each(rows.map(([title, files, text, options]) => ({ title, files, text, options })))(
    "$title",
    async ({ files, text, options }) => {
      const { skipped } = await reportOn(files, options);
      expect(skipped.map((one) => [one.kind, `${one.file}: ${one.reason}`])).toEqual(
        kind ? [[kind, expect.stringContaining(text)]] : [],
      );
    },
  );
}

describe("a failure", () => {
  const heredoc = "locals {\n  script = <<E\n#!/bin/sh\necho @{A:-b}\nE\n}\n";
  listedAs("failure", [
    ["broken syntax", { "x.tf": BROKEN }, "x.tf: Line 2 is not valid"],
    ["a slip inside a string", { "x.tf": uses('"a-@{var.}"') }, "Line 2 is not valid"],
    ["shell syntax in a value file", { "terraform.tfvars": 'a = "@{A:-b}"\n' }, "terraform.tfvars: Line 1"],
    ["shell syntax, with its rule off", { "x.tf": heredoc, ...settings('rules: { user-data: "off" }') }, "Line 4"],
    ["a broken value file", { "envs/prod.tfvars": "a = = 1\n" }, "prod.tfvars: Line 1"],
    ["a placeholder in values that are always loaded", { "terraform.tfvars": "a = {{ a }}\n" }, "Line 1 is not valid"],
    ["a binary file", { "x.tf": "\0GITCRYPT\0" }, "binary"],
    ["a file past 5 MB", { "x.tf": "#".repeat(5 * 1024 * 1024 + 1) }, "5 MB"],
    ["deep nesting", { "x.tf": `locals {\n  a = ${"[".repeat(1000)}\n}\n` }, "200 levels"],
    [
      "a long chain of values",
      {
        "x.tf":
          block(
            "locals",
            many(2000, (n) => `l${n} = local.l${n + 1}`),
          ) + uses("1", "count = local.l0"),
      },
      "too deeply chained",
    ],
    ["a link to nothing", {}, "x.tf: It cannot be read", { links: { "x.tf": "gone.txt" } }],
    ["a module that calls itself", { "x.tf": call("./") }, "cycle"],
    ["a missing module", { ...GIT, "x.tf": call("./gone") }, "module.m, gone, cannot be read: it does not exist"],
    ["a missing module that is switched off", { "x.tf": call("./gone", "count = 0") }, "does not exist"],
    ["a module with no code", { "x.tf": call("./m"), "m/README.md": "" }, "holds no Terraform file"],
    ["a module that a submodule lacks", { ...SUBMODULE, "shared/a": "", "x.tf": call("./shared/m") }, "does not exist"],
    [
      "a missing module beside ignored code that is checked",
      { ...GIT, ".gitignore": "env/\n", "env/a/main.tf": call("../gone") },
      "does not exist",
      { paths: ["env"] },
    ],
    ["a broken module that is called", { "a/x.tf": call("../m"), "m/x.tf": BROKEN }, "m/x.tf", { paths: ["a"] }],
    ["a missing template", { ...GIT, "x.tf": uses(GONE) }, "x.tf: The template gone.tftpl on line 2 does not exist"],
    ["one by a relative path", { "x.tf": uses(load("gone.tftpl")) }, "does not exist"],
    ["one in a module that nothing calls", { "modules/m/x.tf": uses(GONE) }, "does not exist"],
    ["one that may be switched on", { "x.tf": variable("on") + uses(`var.on ? ${GONE} : ""`) }, "does not exist"],
    [
      "one that a caller names",
      { "x.tf": call("./m", 'path = "gone"'), "m/x.tf": variable("path") + uses("templatefile(var.path, {})") },
      "m/x.tf: The template gone",
    ],
    ["a broken template", { "x.tf": uses(load("t")), t: "%{ if true }" }, "t: Line 1 is not valid"],
    ["a binary template", { "x.tf": uses(load("t")), t: "\0" }, "t: It is binary"],
    ["a missing pack", settings("packs: [gone]"), "tf-wizard.yaml: The pack gone was left out"],
    ["the same where all but the code is excluded", settings('packs: [gone]\nexclude: ["*", "!*.tf"]'), "pack gone"],
    [
      "a broken rule in a pack",
      { ...settings("packs: [p]"), "p/pack.yaml": 'format: 1\nname: p\nversion: "1"\nrules: { r: { type: a } }\n' },
      "A part of the pack p",
    ],
    ["broken settings further down", { "a/x.tf": "", "a/tf-wizard.yaml": "format: 1\ntrap: all\n" }, "were not used"],
  ]);
});

describe("only a note", () => {
  const ignoring = (pattern) => ({ ...GIT, ".gitignore": `${pattern}\n` });
  listedAs("remote", [["a module from a registry", { "x.tf": call("a/b/c") }, "not a local module"]]);
  listedAs("note", [
    ["a module in a submodule", { ...SUBMODULE, "x.tf": call("./shared/m") }, "git submodule update"],
    ["a module that is a submodule", { ...SUBMODULE, "x.tf": call("./shared") }, "git submodule update"],
    ["a template in a submodule", { ...SUBMODULE, "x.tf": uses(load("shared/t")) }, "git submodule update"],
    ["a link into a submodule", SUBMODULE, "git submodule update", { links: { "x.tf": "shared/x.tf" } }],
    [
      "a module behind such a link",
      { ...SUBMODULE, "x.tf": call("./lib/m") },
      "git submodule update",
      { links: { lib: "shared/modules" } },
    ],
    ["a module that init installs", { "x.tf": call("./.terraform/modules/a/b") }, "not installed"],
    ["a module that is downloaded", { ...ignoring("vendor/"), "x.tf": call("./vendor/m") }, "git ignores it"],
    [
      "a module whose code is generated",
      { ...ignoring("*.tf.json"), "x.tf": call("./m"), "m/a": "" },
      "git ignores it",
    ],
    ["a module in the next repository", { ...GIT, "x.tf": call("../no-such-clone/m") }, "outside this git repository"],
    ["a template that a script generates", { ...ignoring("gone.*"), "x.tf": uses(GONE) }, "git ignores it"],
    [
      "a template that a resource writes",
      { "x.tf": resource("local_file.f", 'filename = "gone.tftpl"') + uses(GONE) },
      "a resource writes it",
    ],
    [
      "a template behind fileexists",
      { "x.tf": block("locals", 'has = fileexists("gone.tftpl")') + uses(`local.has ? ${GONE} : ""`) },
      "first tests",
    ],
    [
      "the same in the count of a call",
      { "x.tf": call("./m", 'count = fileexists("m/gone.tftpl") ? 1 : 0'), "m/x.tf": uses(GONE) },
      "first tests",
    ],
    ["a default for a path", { "x.tf": variable("t", 'default = "yours"') + uses(load("@{var.t}")) }, "default"],
    ["a path from the working folder", { "x.tf": uses(load("@{path.cwd}/t")) }, "in which Terraform is run"],
    ["a path from an unseen root", { "modules/m/x.tf": uses(load("@{path.root}/t")) }, "starts from a root module"],
    [
      "the same where the only call is off",
      { "x.tf": call("./m", "count = 0"), "m/x.tf": uses(load("t")) },
      "starts from a root module",
    ],
    ["a path that is not known", { "x.tf": variable("t") + uses(load("@{var.t}")) }, "cannot be worked out"],
    ["a binary file that is sent as it is", { "x.tf": uses('file("a.bin")'), "a.bin": "\0" }, "binary"],
    [
      "large data",
      { "x.tf": uses("1", 'for_each = jsondecode(file("a.json"))'), "a.json": " ".repeat(200_000) },
      "100 KB",
    ],
    ["a Jinja pattern for values", { "template.tfvars": "a = {\n{% for b in c %}\n}\n" }, "Line 2 has a placeholder"],
    ["example values to fill in", { "example.tfvars": "a = <your id>\n" }, "placeholder"],
    ["values under git-crypt", { "secret.auto.tfvars": "\0GITCRYPT\0abc" }, "encrypted"],
    ["values under SOPS", { "prod.enc.tfvars": '{\n\t"data": "ENC[AES256_GCM,data:abc]"\n}\n' }, "encrypted"],
    ["a module with many instances", { "x.tf": call("./m", "count = 100"), "m/x.tf": "" }, "first 64"],
    ["a link out of the folder", { "a/x.tf": "", "b/x.tf": "" }, "link", { paths: ["a"], links: { "a/b": "../b" } }],
    ["a broken caller", { ...GIT, "a/x.tf": call("../m") + BROKEN, "m/x.tf": "" }, "a/x.tf", { paths: ["m"] }],
    [
      "a caller's broken values",
      { ...GIT, "a/x.tf": call("../m"), "a/envs/b.tfvars": "= 1", "m/x.tf": "" },
      "b.tfvars",
      { paths: ["m"] },
    ],
    [
      "a broken file in an installed module",
      {
        "x.tf": call("a/b/c"),
        ".terraform/modules/modules.json": '{"Modules":[{"Key":"m","Source":"a/b/c","Dir":".terraform/modules/m"}]}',
        ".terraform/modules/m/x.tf": BROKEN,
      },
      ".terraform/modules/m/x.tf",
    ],
    ["the templates of a Terragrunt unit", { "terragrunt.hcl": "inputs = {\n  a = <<E\nb\nE\n}\n" }, "Terragrunt"],
  ]);
});

describe("nothing to list", () => {
  listedAs(undefined, [
    ["a template behind a false condition", { "x.tf": uses(`false ? ${GONE} : ""`) }],
    ["a template in a block with no instance", { "x.tf": uses(GONE, "count = 0") }],
    ["a template within try", { "x.tf": uses(`try(${GONE}, "")`) }],
    ["shell syntax that is a finding", { "x.tf": "locals {\n  script = <<E\necho @{HOME} @{A:-b}\nE\n}\n" }],
    ["an excluded file", { ...settings("exclude: [x.tf]"), "x.tf": BROKEN }],
    ["what excluded code lacks", { ...settings("exclude: [old/]"), "old/x.tf": call("../gone") + uses(load("../t")) }],
    ["an excluded path that is missing", { ...settings('exclude: ["built/**"]'), "x.tf": call("./built") }],
    ["excluded settings", { ...settings("exclude: [old/]"), "old/x.tf": "", "old/tf-wizard.yaml": "a: [" }],
  ]);
});

describe("a rule that stops", () => {
  const rule = "{ type: a_b, argument: name, must: match, pattern: '^(a+)+$', message: Why. }";
  const slow = (more = "") => ({
    ...settings(`packs: [p]\n${more}`),
    "p/pack.yaml": `format: 1\nname: p\nversion: "1"\nrules: { r: ${rule} }\n`,
    "m/x.tf": resource("a_b.slow", `name = "${"a".repeat(60)}!"`) + resource("a_b.wrong", 'name = "b"'),
  });
  listedAs("failure", [["fails the check", slow(), "did not check `a_b.slow`"]]);
  listedAs("note", [["is a note if its trap was not selected", slow(), "too long", { traps: ["user-data"] }]]);
  listedAs(undefined, [["is left out with its folder", slow('exclude: ["m/**"]')]]);

  test("still reports what it could test", async () => {
    expect((await reportOn(slow())).findings).toMatchObject([{ message: expect.stringContaining("a_b.wrong") }]);
  });
});
