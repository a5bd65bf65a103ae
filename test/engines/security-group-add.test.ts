import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { block, resource } from "../support/blocks.ts";
import { tempFolder } from "../support/folders.ts";
import { announcedPlan, changeInPlace } from "../support/in-place.ts";
import { tfWizard } from "../support/program.ts";
import { twoEnvironments } from "../support/two-environments.ts";
import { ec2In } from "./support/ec2.ts";
import { ENGINES, engineIn, workspace } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

const REGIONS = { terraform: "us-east-1", tofu: "us-west-2" };
const rule = (port, list) =>
  block("ingress", `from_port = ${port}`, `to_port = ${port}`, 'protocol = "tcp"', `cidr_blocks = ${list}`);
const code = (region) =>
  block("terraform", block("required_providers", 'aws = { source = "hashicorp/aws" }')) +
  block('provider "aws"', `region = "${region}"`) +
  block("locals", 'office = toset(["10.1.0.0/24"])') +
  resource(
    "aws_security_group.web",
    'name = "web"',
    rule(22, "local.office"),
    rule(443, '[\n# Office\n"10.2.0.0/24" # last\n]'),
  );

let moto: Awaited<ReturnType<typeof startMoto>>;
beforeAll(async () => {
  moto = await startMoto();
});
afterAll(() => moto?.stop());

test.concurrent.each(ENGINES)(
  "%s adds addresses to inline rules, and every older rule stays the same object",
  async (name) => {
    const engine = await workspace(name, { "main.tf": code(REGIONS[name]) }, { env: moto.env });
    const ruleIds = async () => (await ec2In(moto, REGIONS[name]).call("DescribeSecurityGroupRules")).match(/sgr-\w+/g);
    const add = (answers) => changeInPlace("security-group", engine.folder, "aws_security_group.web", { answers });
    await engine.apply();
    const before = await ruleIds();
    await expect(add({ rule: "ingress/tcp/22", cidrs: ["10.1.0.0/24"] })).rejects.toThrow("allowed there already");
    await add({ rule: "ingress/tcp/22", cidrs: ["192.0.2.7", "2001:db8::/48"] });
    for (const service of ["postgresql", "icmp"]) await add({ rule: "new", service, cidrs: ["192.0.2.9"] });
    const change = await add({ rule: "ingress/tcp/443", cidrs: ["192.0.2.8 # Ann"] });
    expect(await engine.plan()).toEqual(announcedPlan(change));
    await engine.apply();
    const after = await ruleIds();
    expect([after.length - before.length, before.filter((id) => !after.includes(id))]).toEqual([5, []]);
  },
);

test.concurrent.each(ENGINES)("%s lets an address into one environment, and leaves the other alone", async (name) => {
  const root = tempFolder(twoEnvironments(name === "tofu" ? "eu-west-2" : "eu-west-1"));
  const [dev, prod] = ["dev", "prod"].map((one) => engineIn(name, join(root, "envs", one), { env: moto.env }));
  for (const engine of [dev, prod]) await engine.init().then(() => engine.apply());
  const answers = ["list=envs/dev/terraform.tfvars:1", "cidrs=192.0.2.7"].flatMap((one) => ["--set", one]);
  const from = ["--out", "modules/web", "--from", "aws_security_group.web"];
  const { stdout, stderr } = await tfWizard(["new", "security-group", ...from, ...answers, "--yes"], { cwd: root });
  expect(stdout, stderr).toMatch(/Wrote 1 file in envs\/dev[\s\S]*1 to change[\s\S]*cd envs\/dev/);
  expect(stdout + stderr).not.toContain("prod");
  expect([await dev.plan(), await prod.plan()]).toEqual([["update module.web.aws_security_group.web"], []]);
});
