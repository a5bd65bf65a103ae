import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { scenarios } from "../../source/commands/scenarios.ts";
import { analyse } from "../../source/features/check/findings.ts";
import { fixIn, tree } from "../support/analysis.ts";
import { projectRoot, readTree, tempFolder, writeTree } from "../support/folders.ts";
import { FAILING, SHIFTING } from "../support/loops.ts";
import { tfWizard } from "../support/program.ts";
import { REPETITIONS, UNKNOWN_BASE } from "../support/unknown-values.ts";
import { ENGINES, tool, workspace } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

/** Each configuration as a module of its own, so that one command judges them all. */
function asModules(codes) {
  return tree({
    "main.tf": codes.map((_, n) => `module "m${n}" {\n  source = "./m${n}"\n}\n`).join(""),
    ...Object.fromEntries(codes.map((code, n) => [`m${n}/main.tf`, code])),
  });
}

/** Where a plan fails, as file:line. */
async function failures(engine) {
  const events = (await engine.attempt("plan", "-json")).stdout.split("\n").map((line) => JSON.parse(line));
  const ranges = events.filter((event) => event["@level"] === "error").map((event) => event.diagnostic.range);
  return [...new Set(ranges.map((range) => `${range.filename}:${range.start.line}`))].sort();
}

async function errorsFound(cwd) {
  const errors = (await analyse(["."], { scenarios, cwd })).findings.filter(({ severity }) => severity === "error");
  return errors.map(({ place: { file, start } }) => `${file.name}:${file.position(start).line}`).sort();
}

const SCRIPT = `#!/bin/bash
names=(api web)
file=/srv/app.tar.gz
greet() { echo "hello @{1}"; }
greet "@{names[1]}"
echo "@{#names[@]} @{file##*/} @{file%%.*} @{LEVEL:-@{names[0]}} $$file @{release}"
printf '%s\\n' '%{http_code}'
`;

describe.each(ENGINES)("%s", (name) => {
  test("fails on exactly the repetitions that check calls errors", async () => {
    const blocks = REPETITIONS.map(([repetition], n) => `resource "terraform_data" "r${n}" {\n  ${repetition}\n}\n`);
    const engine = await workspace(name, tree(UNKNOWN_BASE + blocks.join("")));
    const failed = await failures(engine);
    expect(failed).toHaveLength(REPETITIONS.filter(([, fails]) => fails).length);
    expect(await errorsFound(engine.folder)).toEqual(failed);
  });

  test("fails on each wrong loop, and plans every pair after fix", async () => {
    for (const { code, instances } of FAILING) {
      const engine = await workspace(name, tree(code));
      expect(await errorsFound(engine.folder)).toEqual(await failures(engine));
      await fixIn(engine.folder);
      expect(await engine.plan()).toHaveLength(instances);
    }
  });

  test("only moves applied instances after fix, and adds the one that was lost", async () => {
    const engine = await workspace(name, asModules(SHIFTING.map(({ code }) => code)));
    await engine.apply();
    const { repaired, left } = await fixIn(engine.folder);
    expect([left, repaired.length]).toEqual([[], SHIFTING.length]);
    const plan = await engine.plan();
    expect(plan).toHaveLength(SHIFTING.reduce((sum, { instances }) => sum + instances, 0));
    expect(plan.filter((change) => !change.startsWith("move "))).toEqual([
      'create module.m3.terraform_data.subject["east/ann"]',
    ]);
  });

  test("renders a repaired script as its author meant", async () => {
    const indented = SCRIPT.replace("@{release}", "@{local.release}").replace(/^(?=.)/gm, "    ");
    const engine = await workspace(name, {});
    writeTree(
      engine.folder,
      tree({
        "boot.sh": SCRIPT,
        "main.tf": `locals {\n  release = "1.4"\n}\nresource "terraform_data" "inline" {\n  input = {\n    user_data = <<EOT\n${indented}EOT\n  }\n}
output "inline" {\n  value = terraform_data.inline.input.user_data\n}
output "template" {\n  value = templatefile("@{path.module}/boot.sh", { release = local.release })\n}\n`,
      }),
    );
    expect((await engine.attempt("validate")).failed).toBe(true);
    expect((await fixIn(engine.folder)).left).toEqual([]);
    await engine.run("validate");
    await engine.apply();
    const meant = tree(SCRIPT.replace("@{release}", "1.4").replace("$$file", () => "$file"))["main.tf"];
    const outputs = await engine.outputs();
    expect(outputs).toEqual({ inline: meant, template: meant });
    expect((await tool("bash", [], { input: outputs.inline })).stdout).toBe(
      "hello web\n2 app.tar.gz /srv/app api /srv/app.tar.gz 1.4\n%{http_code}",
    );
  });
});

test("fix --verify has the engine judge the repair", async () => {
  const cwd = tempFolder(readTree(join(projectRoot, "test/fixtures/traps/user-data-template-var")));
  const { stdout: engine } = await tool("sh", ["-c", "command -v terraform"]);
  const { exitCode, stdout, stderr } = await tfWizard(["fix", "--yes", "--verify", "--engine", engine], { cwd });
  expect([exitCode, stdout + stderr]).toEqual([0, expect.stringContaining("validate")]);
});

const PROVIDER = 'terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws" }\n  }\n}\n';
const rule = (name, group, body) =>
  `resource "aws_security_group_rule" "${name}" {\n  security_group_id = ${group}\n  ${body.join("\n  ")}\n}\n`;
const tcp = (port) => ['type = "ingress"', 'protocol = "tcp"', `from_port = ${port}`, `to_port = ${port}`];
const GROUP = "aws_security_group.main.id";
const LIVE = {
  "versions.tf": `${PROVIDER}provider "aws" {\n  region = "us-east-1"\n}\n`,
  "main.tf": [
    'resource "aws_security_group" "main" {\n  name_prefix = "fix"\n}\n',
    'variable "offices" {\n  default = ["192.0.2.0/24", "198.51.100.0/24"]\n}\n',
    rule("https", GROUP, [...tcp(443), "cidr_blocks = var.offices", 'ipv6_cidr_blocks = ["2001:db8::/48"]']),
    rule("vpn", GROUP, [...tcp(443), 'cidr_blocks = ["203.0.113.0/24"]']),
    rule("service", GROUP, [
      "for_each = { db = { port = 5432, from = var.offices } }",
      ...tcp("each.value.port"),
      "cidr_blocks = each.value.from",
    ]),
    `module "ssh" {\n  source = "./ssh"\n  group = ${GROUP}\n  from = var.offices\n}\n`,
    `output "group" {\n  value = ${GROUP}\n}\noutput "port" {\n  value = aws_security_group_rule.https.to_port\n}\n`,
  ].join("\n"),
  "ssh/main.tf": `${PROVIDER}variable "group" {}\nvariable "from" {}\n${rule("this", "var.group", ["count = length(var.from) > 0 ? 1 : 0", ...tcp(22), "cidr_blocks = var.from"])}`,
};

describe("on moto", () => {
  let moto: Awaited<ReturnType<typeof startMoto>>;
  beforeAll(async () => {
    moto = await startMoto();
  });
  afterAll(() => moto?.stop());

  test.each(ENGINES)("%s destroys no live rule after fix, and then adds an address by itself", async (name) => {
    const engine = await workspace(name, LIVE, { env: moto.env });
    await engine.apply();
    const { group } = await engine.outputs();
    const fixed = await tfWizard(["fix", "--yes", "--set", `group_id=${group}`], { cwd: engine.folder });
    expect(fixed.exitCode, fixed.stderr).toBe(0);
    const actions = (await engine.plan("-out=plan")).map((change) => change.split(" ")[0].replace("forget", "remove"));
    expect(actions).toEqual([...Array(7).fill("import"), ...Array(3).fill("remove")]);
    await engine.apply("plan");

    const files = Object.keys(readTree(engine.folder)).filter((path) => path.startsWith("hand-over"));
    const main = readFileSync(join(engine.folder, "main.tf"), "utf8").replace(
      '["2001:db8::/48"]',
      '["2001:db8:1::/48", "2001:db8::/48"]',
    );
    writeTree(engine.folder, { ...Object.fromEntries(files.map((path) => [path, ""])), "main.tf": main });
    expect(await engine.plan()).toEqual(['create aws_security_group_rule.https_by_cidr["2001:db8:1::/48"]']);
  });
});
