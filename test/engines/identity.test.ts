import { describe, expect, onTestFinished, test } from "vitest";
import { tree } from "../support/analysis.ts";
import { block, call, resource, variable } from "../support/blocks.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { ENGINES, workspace } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

/** Applies one version of the code, and gives the plan of the next as `show -json` prints it. */
async function edited(name, before, after, options) {
  const engine = await workspace(name, tree(before), options);
  await engine.apply();
  writeTree(engine.folder, tree(after));
  await engine.init();
  await engine.run("plan", "-out=tfplan");
  const plan = await engine.run("show", "-json", "tfplan");
  const run = async (args, input = plan) => {
    const result = await tfWizard(args, { cwd: engine.folder, input });
    return { ...result, said: `${result.stdout} ${result.stderr}`.replace(/\s+/g, " ") };
  };
  const answering = (...keys) =>
    run(["fix", "--plan", `${tempFolder({ "plan.json": plan })}/plan.json`, "--accessible"], `${keys.join("\n")}\n`);
  return { engine, run, answering };
}

const PIPED = ["fix", "--plan", "-", "--yes"];
const [YES, ENTER] = ["1", ""];
const losses = async (engine) => (await engine.plan()).filter((line) => !line.startsWith("move"));

describe.each(ENGINES)("%s", (name) => {
  test("a joiner gets nothing of a leaver's, and a new password is not an old one", async () => {
    const code = (who, password) => ({
      "main.tf":
        block("locals", `users = toset(["${who}", "carol"])`) +
        resource("random_password.login", "for_each = local.users", "length = 20") +
        call("desk", "for_each = local.users") +
        resource(`random_password.${password}`, "length = 24"),
      "desk/main.tf":
        resource("random_id.badge", "byte_length = 8") + resource("terraform_data.pc", 'input = "laptop"'),
    });
    const { engine, run, answering } = await edited(name, code("alice", "ftp"), code("bob", "database"));
    const files = readTree(engine.folder);
    const { exitCode, said } = await run(PIPED);
    expect(exitCode).toBe(1);
    expect(said.match(/ moved \{/g)).toHaveLength(4);
    expect((await answering(ENTER, ENTER, ENTER, ENTER)).exitCode).toBe(1);
    expect(readTree(engine.folder)).toEqual(files);
    const why = await run(["why"]);
    expect(why.said).toContain("A wrong move would give the new item the old one's object");
    expect(why.said).not.toMatch(/# Add this|looks like a rename/);
  });

  test("one yes keeps a renamed password, and what was made from it", async () => {
    const code = (label) =>
      resource(`random_password.${label}`, 'for_each = toset(["a", "b"])', "length = 20") +
      resource(
        `terraform_data.${label}`,
        'for_each = toset(["a", "b"])',
        `input = [each.key, random_password.${label}[each.key].id]`,
      );
    const { engine, answering } = await edited(name, code("old"), code("new"));
    const { exitCode, said } = await answering(YES, YES);
    expect(exitCode, said).toBe(0);
    expect(await losses(engine)).toEqual([]);
  });

  test("a shift keeps each generated value with the item that it shows", async () => {
    const code = (users) =>
      block("locals", `users = ${JSON.stringify(users)}`) +
      resource(
        "random_password.login",
        "count = length(local.users)",
        "length = 20",
        "keepers = { user = local.users[count.index] }",
      );
    const { engine, run } = await edited(name, code(["ann", "bo", "cy"]), code(["bo", "cy"]));
    expect((await run([...PIPED, "--allow-destroy"])).exitCode).toBe(0);
    expect(await losses(engine)).toEqual(['delete random_password.login["ann"]']);
  });

  const accounts = (field, people) => ({
    "main.tf":
      variable("accounts") +
      resource(
        "terraform_data.user",
        "count = length(var.accounts)",
        `triggers_replace = var.accounts[count.index].${field}`,
        "input = [sensitive(var.accounts[count.index].word), var.accounts[count.index].size]",
      ),
    "terraform.tfvars": `accounts = [${people.map((who) => `{ word = "example-pw-${who}", size = "big-${who}", ${field} = "${who}" }`)}]\n`,
  });

  test.each([
    ["fix", ["fix", "--yes", "--traps", "all"]],
    ["new --from", ["new", "nested-iteration", "--from", "terraform_data.user", "--yes"]],
  ])("%s keys by a name, asks when there is none, and never shows a password", async (_, args) => {
    for (const field of ["username", "owner"]) {
      const engine = await workspace(name, accounts(field, ["app", "bi"]));
      await engine.apply();
      const run = (...more) => tfWizard([...args, ...more], { cwd: engine.folder, all: true });
      let { all } = await run();
      if (field === "owner") {
        expect(readTree(engine.folder)["main.tf"]).not.toContain("for_each");
        expect(all.replace(/\s+/g, " ")).toMatch(/--set key_field\S*=owner/);
        expect((await run("--set", "key_field=word")).exitCode).toBe(2);
        all += (await run("--set", "key_field=owner")).all;
      }
      expect(all + readTree(engine.folder)["main.tf"]).not.toMatch(/example-pw|big-/);
      expect(await engine.plan()).toEqual(['move terraform_data.user["app"]', 'move terraform_data.user["bi"]']);
    }
  });

  test("fix --plan takes the key from --set", async () => {
    const { engine, run } = await edited(name, accounts("owner", ["app", "bi", "ci"]), accounts("owner", ["bi", "ci"]));
    expect((await run(["fix", "--plan", "-", "--dry-run"])).said).toContain(
      "--set key_field.terraform_data.user=owner",
    );
    const { exitCode, said } = await run([...PIPED, "--set", "key_field=owner", "--allow-destroy"]);
    expect(exitCode, said).toBe(0);
    expect(said).not.toContain("example-pw");
    expect(await engine.plan()).toEqual([
      'delete terraform_data.user["app"]',
      'move terraform_data.user["bi"]',
      'move terraform_data.user["ci"]',
    ]);
  });
});

describe("on moto", () => {
  test("renames by a name or an owner are written, and keys and nameless objects are left", async () => {
    const moto = await startMoto();
    onTestFinished(moto.stop);
    const code = (as) =>
      block('provider "aws"', 'region = "us-east-1"', "skip_metadata_api_check = true") +
      resource(`aws_sns_topic.${as}`, 'name = "orders"') +
      resource(`aws_iam_group.${as}`, 'name = "staff"') +
      resource(`aws_iam_group_membership.${as}`, 'name = "staff"', `group = aws_iam_group.${as}.name`, "users = []") +
      resource(`aws_vpc.${as}`, 'cidr_block = "10.0.0.0/16"', 'tags = { Name = "shop" }') +
      resource(`aws_subnet.${as}`, `vpc_id = aws_vpc.${as}.id`, 'cidr_block = "10.0.1.0/24"') +
      resource(`aws_internet_gateway.${as}`, `vpc_id = aws_vpc.${as}.id`) +
      resource(`aws_security_group.${as}`, 'name = "web"', `vpc_id = aws_vpc.${as}.id`) +
      resource(
        `aws_vpc_security_group_egress_rule.${as}`,
        `security_group_id = aws_security_group.${as}.id`,
        'cidr_ipv4 = "10.0.0.0/8"',
        'ip_protocol = "-1"',
      ) +
      resource(`aws_secretsmanager_secret.${as}`, 'name = "shop/db"') +
      resource(`aws_cloudwatch_log_group.${as}`, 'name = "/shop/web"') +
      resource("aws_iam_user.team", `for_each = { ${as} = "ann" }`, "name = each.value") +
      resource("aws_iam_access_key.team", "for_each = aws_iam_user.team", "user = each.value.name") +
      resource(`aws_kms_key.${as}`, "deletion_window_in_days = 7") +
      resource(`aws_eip.${as}`, 'domain = "vpc"') +
      block(`module "${as}"`, 'source = "./robot"');
    // The user's name shows that the call is the same, so its key moves with it.
    const robot =
      resource("aws_iam_user.it", 'name = "robot"') + resource("aws_iam_access_key.it", "user = aws_iam_user.it.name");
    const before = { "main.tf": code("old"), "robot/main.tf": robot };
    const { engine, run } = await edited("terraform", before, code("new"), { env: moto.env });
    const { exitCode, said } = await run(PIPED);
    expect(exitCode).toBe(1);
    expect(
      (await engine.plan()).filter((line) => line.startsWith("delete")),
      said,
    ).toEqual(["delete aws_eip.old", 'delete aws_iam_access_key.team["old"]', "delete aws_kms_key.old"]);
  });
});
