import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { TEAM_FILES, workingIn } from "../support/team-module.ts";
import { ENGINES, engineIn } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

const ADDITIONS = [
  ["nested-iteration", "approach=module", "servers.ref=var.users"],
  ["user-data", "approach=header", "script=@boot.sh", "terraform_values=GROUP", "subnet_id.ref=aws_subnet.this[0].id"],
  ["security-group", "security_group.ref=aws_security_group.web.id", "cidrs.ref=var.office_cidrs"],
  ["ordering", "vpc_id.ref=aws_vpc.this.id", "subnet_id.ref=aws_subnet.this[1].id"],
  ["dynamic-firewall", "approach=two-pass"],
];

describe.concurrent.each(ENGINES)("on %s", (engine) => {
  let moto: Awaited<ReturnType<typeof startMoto>>;
  beforeAll(async () => {
    moto = await startMoto();
  });
  afterAll(() => moto.stop());

  test("the team's module validates after each of the five scenarios is added", async () => {
    const folder = workingIn({ ...TEAM_FILES, "boot.sh": '#!/bin/sh\ngroupadd "${GROUP}"\n' });
    const terraform = engineIn(engine, folder.cwd);
    for (const addition of ADDITIONS) {
      await folder.add(...addition);
      await terraform.init();
      await terraform.run("validate");
    }
    const ours = Object.keys(folder.files()).filter((path) => path.endsWith(".tf") && !(path in TEAM_FILES));
    await terraform.run("fmt", "-check", "-diff", ...ours);
    expect(folder.files()).toMatchObject(TEAM_FILES);
  });

  test("after an edit, fmt and an update, the plan holds only the update", async () => {
    const folder = workingIn();
    const terraform = engineIn(engine, folder.cwd);
    await folder.add("nested-iteration", "target=generic");
    folder.edit("main.tf", "input = each.key", 'input = each.key\ntriggers_replace = "mine"');
    folder.edit("variables.tf", '"upload",', '"upload",\n"by-hand",');
    await terraform.run("fmt");
    await terraform.apply();
    await folder.update("servers=north,south,east", "users=upload", "--allow-destroy");
    expect(await terraform.plan()).toEqual([
      'create terraform_data.server["east"]',
      'create terraform_data.user["east/by-hand"]',
      'create terraform_data.user["east/upload"]',
      'delete terraform_data.user["north/download"]',
      'delete terraform_data.user["south/download"]',
    ]);
    await terraform.run("fmt", "-check");
  });

  test.each([
    ["alone", {}],
    ["in a module", { "theirs.tf": 'resource "terraform_data" "user" {}\n' }],
  ])("switching approaches and names %s destroys nothing, applied in between or not", async (_, files) => {
    const folder = workingIn(files);
    const terraform = engineIn(engine, folder.cwd);
    await folder.add("nested-iteration", "target=generic", "users=ann,b.b");
    await terraform.apply();
    const steps = [
      ["approach=module"],
      ["approach=block-per-user"],
      ["approach=setproduct"],
      ["name=other"],
      ["approach=module", "name=pairs"],
      ["approach=flatten"],
      ["approach=block-per-user"],
    ];
    for (const [index, step] of steps.entries()) {
      await folder.update(...step);
      await terraform.init();
      expect(
        (await terraform.plan()).filter((change) => !change.startsWith("move")),
        step.join(),
      ).toEqual([]);
      if (index % 3 === 0) await terraform.apply();
    }
  });

  test("on moto, a live rule takes one more address and another approach, and the edit stays", async () => {
    const folder = workingIn(TEAM_FILES);
    const terraform = engineIn(engine, folder.cwd, { env: moto.env });
    await folder.add("security-group", "security_group.ref=aws_security_group.web.id", "cidrs=192.0.2.0/24");
    folder.edit(
      "allowlist.tf",
      /^resource "aws_vpc_security_group_ingress_rule".*\n/m,
      'resource "aws_vpc_security_group_ingress_rule" "allowlist" {\n  # Ours.\n',
    );
    await terraform.init();
    await terraform.apply();
    await folder.update("cidrs=192.0.2.0/24,198.51.100.7");
    expect(await terraform.plan()).toEqual([
      expect.stringMatching(/^create aws_vpc_security_group_ingress_rule\.allowlist\[.*198\.51\.100\.7\/32/),
    ]);
    expect(folder.files()["allowlist.tf"]).toContain("# Ours.");

    folder.edit("allowlist.tf", "  # Ours.\n", "");
    await folder.update("approach=for-each");
    expect((await terraform.plan()).map((change) => change.split(" ")[0])).toEqual([
      "create",
      "import",
      expect.stringMatching(/remove|forget/),
    ]);
  });
});
