import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { layout } from "../../source/base/text/blocks.ts";
import { scenarios } from "../../source/commands/scenarios.ts";
import { OutputFolder } from "../../source/features/new/output-folder.ts";
import { withEntries } from "../../source/features/new/requirements.ts";
import { buildRun, problemsOf } from "../../source/features/new/run.ts";
import { afterRun } from "../../source/features/new/summary.ts";
import { findScenario } from "../../source/features/scenarios.ts";
import { readGiven } from "../../source/questions/input/given.ts";
import { tempFolder } from "../support/folders.ts";

/** What `new --yes` would write into `out`, in a git repository with these files. */
async function add(files, answers = {}, { id = "security-group", out = ".", instances } = {}) {
  const cwd = tempFolder({ ".git/HEAD": "", ...files });
  const scenario = findScenario(id, scenarios);
  const wizard = await scenario.wizard();
  const given = await readGiven(wizard, { answers }, []);
  const folder = await OutputFolder.read(join(cwd, out));
  folder.refuseTerragruntUnit();
  const run = buildRun({ scenario, wizard, folder, state: instances && { instances } }, given.answers, given.unseen);
  const said = (severity) =>
    problemsOf(run, "key")
      .flatMap((problem) => (problem.severity === severity ? problem.message : []))
      .join("\n");
  const code = Object.entries(run.output?.files ?? {}).flatMap(([path, text]) => (path.endsWith(".tf") ? text : []));
  const [errors, warnings, notes] = ["error", "warning", "note"].map(said);
  const { next } = await afterRun({ folder }, run);
  const steps = layout(next, 200).map((line) => line.map(({ text }) => text).join(""));
  return {
    ...run.output,
    steps: steps.join("\n"),
    answers: run.answers,
    folder,
    cwd,
    code: code.join(""),
    errors,
    warnings,
    notes,
  };
}

const pin = (version, more = "") =>
  `terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws", version = "${version}"${more} }\n  }\n}\n`;
const lock = (version) => `provider "registry.terraform.io/hashicorp/aws" {\n  version = "${version}"\n}\n`;
const call = (name, source, more = "") => `module "${name}" {\n  source = "${source}"\n  ${more}\n}\n`;
const output = (name, value) => `output "${name}" {\n  value = ${value}\n}\n`;
const group = (name, body = "") => `resource "aws_security_group" "${name}" {\n  ${body}\n}\n`;
const INLINE = group("open", "ingress {\n from_port = 22\n}");
const instance = (address, values) => {
  const [, prefix, block, type] = /^((?:module\.\w+\.)*)((\w+)\.\w+)/.exec(address);
  return { address, prefix, block, type, values };
};
const [DEV, OTHER] = ["sg-0a1b2c3d", "sg-0f0f0f0f"];

describe("a group with inline rules", () => {
  const child =
    INLINE +
    group("plain") +
    output("id", "aws_security_group.open.id") +
    output("ids", "{ open = aws_security_group.open.id, plain = aws_security_group.plain.id }");
  const local = { "main.tf": call("x", "./x"), "x/main.tf": child };
  const remote = { "main.tf": call("x", "team/group/aws") };
  const installed = {
    ...remote,
    ".terraform/modules/modules.json": JSON.stringify({ Modules: [{ Key: "x", Dir: ".terraform/modules/x" }] }),
    ".terraform/modules/x/main.tf": child,
  };
  const nested = {
    "main.tf": call("x", "./x", "count = 1"),
    "x/main.tf": call("y", "../y") + output("id", "module.y.id"),
    "y/main.tf": child,
  };
  const passedDown = {
    "main.tf": INLINE + call("x", "./x", "id = aws_security_group.open.id"),
    "x/main.tf": 'variable "id" {}\n',
  };

  test.each([
    ["a local module", local, "module.x.id"],
    ["a map of groups", local, 'module.x.ids["open"]'],
    ["an installed module", installed, "module.x.id"],
    ["two modules", nested, "module.x[0].id"],
    ["a caller", passedDown, "var.id", "x"],
  ])("is refused behind %s", async (_, files, ref, out) => {
    expect((await add(files, { security_group: { ref } }, { out })).errors).toMatch(
      /aws_security_group\.open` in .* has inline/,
    );
  });

  test("does not stand in the way of its neighbour", async () => {
    expect(await add(local, { security_group: { ref: "module.x.ids.plain" } })).toMatchObject({
      errors: "",
      warnings: "",
    });
  });

  test("cannot be ruled out in a module that is not installed", async () => {
    const { warnings } = await add(remote, { security_group: { ref: "module.x.id" } });
    expect(warnings).toMatch(/`module.x` is not on this machine.*terraform init/);
  });

  test("is suspected behind an id, and told by the state", async () => {
    expect((await add(local, { security_group: DEV })).warnings).toContain(
      "If this is `module.x.aws_security_group.open`",
    );
    const state = (name) => ({ instances: [instance(`module.x.aws_security_group.${name}`, { id: DEV })] });
    expect((await add(local, { security_group: DEV }, state("open"))).errors).toContain("has inline");
    expect(await add(local, { security_group: DEV }, state("plain"))).toMatchObject({ errors: "", warnings: "" });
  });
});

describe("a child module", () => {
  const under = (dev, prod = dev) => ({
    "envs/dev/main.tf": dev + call("app", "../../app"),
    "envs/prod/main.tf": prod + call("app", "../../app"),
    "app/main.tf": 'variable "a" {}\n',
  });
  const out = "app";

  test("gets no provider block, suits its callers' pins, and is applied in them", async () => {
    const { code, errors, steps } = await add(under(pin("~> 5.0"), pin("~> 6.0")), {}, { out });
    expect(errors).toBe("");
    expect(code).toContain('version = ">= 4.56"');
    expect(code).not.toMatch(/provider "aws"|region/);
    expect(steps).toMatch(/cd \S+\/envs\/dev\n.*terraform plan.*do the same in \S+\/envs\/prod\./s);
  });

  test.each([
    [pin("~> 4.0"), /dev\/main\.tf pins the aws provider to `~> 4.0`/],
    ['terraform {\n  required_version = "~> 1.0.0"\n}\n', /dev\/main\.tf pins the engine/],
  ])("is refused where a caller's pin rules the output out", async (caller, said) => {
    expect((await add(under(caller, ""), {}, { out, id: "nested-iteration" })).errors).toMatch(said);
  });

  test("names what its callers must pass, and takes no import", async () => {
    expect((await add(under(""), { group: "existing" }, { out })).warnings).toContain(
      "must now pass `allowlist_security_group_id`",
    );
    expect((await add(under(""), { live: true }, { out })).errors).toContain("Only a root module can import");
  });
});

describe("the module's own provider versions", () => {
  const id = "nested-iteration";

  test.each([
    [">= 4.0", ">= 5.100, < 7.0"],
    [">= 4.0, < 6.50", ">= 4.0, < 6.50, >= 5.100, < 7.0"],
  ])("are narrowed from %s to %s", async (theirs, both) => {
    const main = pin(theirs, ", configuration_aliases = [aws.west]");
    const { files, warnings, entries, folder } = await add({ "main.tf": main }, {}, { id });
    expect(files["sftp_override.tf"]).toContain(`= "${both}"\n      configuration_aliases = [aws.west]`);
    expect(warnings).toContain("narrows that");
    expect(withEntries(folder.files[0], entries).match(/version.*/g)).toEqual([expect.stringContaining(both)]);
  });

  test("stay when they are narrow enough", async () => {
    expect((await add({ "main.tf": pin("~> 6.40") }, {}, { id })).code).not.toContain("required_providers");
  });

  test("include the lock file's and a called module's", async () => {
    const locked = (version) => ({ "main.tf": pin(">= 4.0"), ".terraform.lock.hcl": lock(version) });
    expect((await add(locked("4.67.0"), {}, { id })).errors).toMatch(/holds the aws provider at 4.67.0.*init -upgrade/);
    expect((await add(locked("6.46.0"), {}, { id })).errors).toBe("");
    expect((await add(locked("4.67.0"))).errors).toBe("");
    const calling = { "main.tf": call("x", "./x"), "x/main.tf": pin("~> 4.0") };
    expect((await add(calling, {}, { id })).errors).toContain("x/main.tf pins the aws provider");
  });
});

describe("Terragrunt", () => {
  const unit = {
    "live/app/terragrunt.hcl": 'terraform {\n  source = "../../app"\n}\n',
    "app/main.tf": 'variable "a" {}\n',
  };

  test("a unit with code elsewhere is refused, and that code gets no provider", async () => {
    await expect(add(unit, {}, { out: "live/app" })).rejects.toThrow(/Terragrunt unit.*--out \S*\/app`/);
    const { code, steps } = await add(unit, {}, { out: "app" });
    expect(code).not.toContain('provider "aws"');
    expect(steps).toMatch(/cd \S+\/live\/app\n.*terragrunt apply/s);
  });

  test.each(['include "root" {}\n', 'terraform {\n  source = "."\n}\n'])(
    "a unit with code of its own gets no provider: %j",
    async (text) => {
      const { code, steps } = await add({ "terragrunt.hcl": text, "main.tf": 'variable "a" {}\n' });
      expect(code).not.toContain('provider "aws"');
      expect(steps).toContain("terragrunt apply");
    },
  );

  test("a source in an included file is followed, and that file's folder is refused", async () => {
    const included = {
      ...unit,
      "live/terragrunt.hcl": 'terraform {\n  source = "${get_repo_root()}//app"\n}\n',
      "live/app/terragrunt.hcl": "include {\n  path = find_in_parent_folders()\n}\n",
      "live/app/extra.tf": "",
    };
    await expect(add(included, {}, { out: "live/app" })).rejects.toThrow(/Terragrunt unit.*--out \S*\/app`/);
    await expect(add(included, {}, { out: "live" })).rejects.toThrow("settings that Terragrunt units include");
    const { steps } = await add(included, {}, { out: "app" });
    expect(steps).toMatch(/cd \S+\/live\/app\n.*terragrunt apply/s);
  });

  test("a new folder inside a unit is said to stand alone", async () => {
    expect((await add(unit, {}, { out: "live/app/new" })).warnings).toContain("terragrunt.hcl does not apply to it");
  });
});

describe("a hand-over", () => {
  const OLD = "aws_security_group_rule.https";
  const cidrs = ["10.0.0.0/24", "10.0.1.0/24"];
  const oldRule = (id) => `resource "aws_security_group_rule" "https" {\n  security_group_id = ${id}\n}\n`;
  const withOld = { "main.tf": group("app") + group("db") + oldRule("aws_security_group.app.id") };
  const oldIsGone = { "main.tf": group("app") + group("db") };
  const live = { live: true, security_group: DEV, old_rules: [OLD], cidrs };
  const instances = [
    instance("aws_security_group.app", { id: DEV }),
    instance("aws_security_group.db", { id: OTHER }),
    instance(OLD, {
      security_group_id: DEV,
      type: "ingress",
      protocol: "tcp",
      from_port: 443,
      to_port: 443,
      cidr_blocks: cidrs,
    }),
  ];
  const OWN = { security_group: { ref: "aws_security_group.app.id" }, old_rules: [OLD] };

  test.each([
    ["the old rule", withOld, live, {}],
    ["the state", oldIsGone, live, { instances }],
    ["the state, for no group", oldIsGone, { ...live, security_group: "" }, { instances }],
    ["the state, for no old rule", withOld, { ...live, old_rules: [] }, { instances }],
  ])("takes its group from %s, never from a typed id", async (_, files, answers, options) => {
    const run = await add(files, answers, options);
    expect(run).toMatchObject({ errors: "", answers: OWN });
    expect(run.code).not.toContain(DEV);
  });

  test("takes it from the call of the old rule's module", async () => {
    const files = {
      "main.tf": group("app") + call("x", "./x", "id = aws_security_group.app.id"),
      "x/main.tf": oldRule("var.id"),
    };
    const { answers } = await add(files, { ...live, old_rules: [`module.x.${OLD}`] });
    expect(answers.security_group).toEqual(OWN.security_group);
  });

  test("refuses a typed id that may be one of the module's groups, and ties any other to one workspace", async () => {
    expect((await add(oldIsGone, live)).errors).toMatch(/--state -.*security_group\.ref=/);
    expect((await add({}, live)).code).toContain(
      `terraform.workspace == local.hand_over_workspace || var.security_group_id != "${DEV}"`,
    );
  });

  test.each([
    [{ old_rules: ["aws_security_group_rule.http"] }, "does not hold `aws_security_group_rule.http`"],
    [{ security_group: OTHER }, `rule of the group ${DEV}`],
    [{ security_group: { ref: "aws_security_group.db.id" } }, "only within one group"],
    [{ direction: "egress" }, "is an ingress rule"],
    [{ cidrs: [cidrs[0]] }, "also allows `tcp/443/10.0.1.0/24`"],
    [{ live: false, old_rules: undefined, group: "existing" }, "would fail on the duplicate"],
  ])("with %j is refused by the state", async (edit, said) => {
    const answers = JSON.parse(JSON.stringify({ ...live, ...edit }));
    expect((await add(withOld, answers, { instances })).errors).toContain(said);
  });

  test("announces the plan that the state leads to", async () => {
    const { notes } = await add(withOld, { ...live, cidrs: [...cidrs, "10.0.2.0/24"] }, { instances });
    expect(notes.match(/\d to import.*?destroy/g)).toEqual(["2 to import, 1 to add, 0 to destroy"]);
  });

  test("the state is checked against all that is written", async () => {
    const run = (...more) =>
      add(withOld, {}, { instances: [...instances, ...more.map((address) => instance(address, {}))] });
    expect((await run("aws_vpc.allowlist")).errors).toContain("already holds `aws_vpc.allowlist`");
    expect((await run("aws_vpc.gone")).warnings).toContain("`aws_vpc.gone`, which the code no longer declares");
    expect((await run(..."abcd".split("").map((name) => `aws_vpc.${name}`))).errors).toContain("another root module");
  });
});
