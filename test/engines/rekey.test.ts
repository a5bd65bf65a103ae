// New keys over applied state, by each command that gives them.

import { describe, test } from "vitest";
import { tree } from "../support/analysis.ts";
import { block, call, resource, variable } from "../support/blocks.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { ENGINES, engineIn } from "./support/engine.ts";

const FIX = ["fix", "--yes", "--traps", "all"];
const code = (folder) => Object.entries(readTree(folder)).filter(([path]) => /\.(tf|hcl)$/.test(path));

async function applied(name, files, ...args) {
  const engine = engineIn(name, tempFolder(tree(files)));
  await engine.init();
  await engine.apply(...args);
  return engine;
}

describe.each(ENGINES)("%s", (name) => {
  test.concurrent("one shift gets one edit, and needs one consent, from fix --plan, fix --state and new --from", async ({
    expect,
  }) => {
    const main = (...users) => `locals {
  users = [${users.map((user) => `{ user_name = "${user}" }`).join(", ")}]
}

resource "terraform_data" "user" {
  count            = length(local.users)
  input            = local.users[count.index].user_name
  triggers_replace = local.users[count.index].user_name
}

output "first" {
  value = terraform_data.user[0].input
}
`;
    const engine = await applied(name, main("ann", "bob", "cy"));
    const shifted = { "main.tf": main("bob", "cy") };
    writeTree(engine.folder, shifted);
    await engine.run("plan", "-out=tfplan");
    const input = await engine.run("show", "-json", "tfplan");
    const results = [];
    for (const command of [
      ["fix", "--plan", "-", "--yes"],
      [...FIX, "--state", "-"],
      ["new", "nested-iteration", "--from", "terraform_data.user", "--out", ".", "--yes"],
    ]) {
      const cwd = writeTree(engine.folder, shifted);
      const refused = await tfWizard(command, { cwd, input });
      expect([refused.exitCode, code(cwd)]).toEqual([1, Object.entries(shifted)]);
      expect(refused.stderr).toContain('would destroy or replace `terraform_data.user["ann"]`. If you accept that');
      const { exitCode, stderr } = await tfWizard([...command, "--allow-destroy"], { cwd, input });
      expect(exitCode, stderr).toBe(0);
      results.push(code(engine.folder));
    }
    expect(results.slice(1)).toEqual([results[0], results[0]]);
    expect(await engine.plan()).toEqual([
      'delete terraform_data.user["ann"]',
      'move terraform_data.user["bob"]',
      'move terraform_data.user["cy"]',
    ]);
  });

  test.concurrent("a reference by position follows the list, in the module and its tests", async ({ expect }) => {
    const calling = (...queues) => `module "q" {\n  source = "./q"\n  queues = ${JSON.stringify(queues)}\n}\n`;
    const loop = (list) =>
      `resource "terraform_data" "queue" {\n  count = length(${list})\n  input = ${list}[count.index]\n}\n`;
    const run = (label, condition, more = "") =>
      `run "${label}" {\n${more}  assert {\n    condition = ${condition}\n    error_message = "wrong"\n  }\n}\n`;
    const rest = `output "primary" {\n  value = module.q.primary\n}\nvariable "own" {\n  default = ["x", "y"]\n}\n${loop("var.own")}`;
    const engine = await applied(name, {
      "main.tf": calling("orders", "billing") + rest,
      "q/main.tf": `variable "queues" {}\n${loop("var.queues")}output "primary" {\n  value = terraform_data.queue[0].input\n}\n`,
      "tests/q.tftest.hcl":
        run("first", 'terraform_data.queue[0].input == "x"') +
        run("others", 'join("", terraform_data.queue[*].input) == "ba"', '  variables {\n    own = ["b", "a"]\n  }\n'),
    });
    expect((await tfWizard(FIX, { cwd: engine.folder })).exitCode).toBe(0);
    expect((await engine.plan()).map((line) => line.split(" ")[0])).toEqual(Array(4).fill("move"));
    expect(await engine.run("test")).toContain("2 passed, 0 failed");
    writeTree(engine.folder, { "main.tf": readTree(engine.folder)["main.tf"].replace('"orders",', "") });
    await engine.apply();
    expect(await engine.outputs()).toEqual({ primary: "billing" });
  });

  const counted = (label, count, item) => resource(`terraform_data.${label}`, `count = ${count}`, `input = ${item}`);
  const overList = (label, list = "local.names") => counted(label, `length(${list})`, `${list}[count.index]`);
  const NAMES = block("locals", 'names = ["b", "a"]');
  const actions = async (engine, ...args) => (await engine.plan(...args)).map((line) => line.split(" ")[0]);

  test.concurrent("a count with a switch or in a local gets keys, and still switches off", async ({ expect }) => {
    const OBJECTS = "list(object({ name = string }))";
    const output = (label) => block(`output "${label}"`, `value = terraform_data.${label}[*].input`);
    const blocks = {
      texts: ["var.on ? length(local.names) : 0", "local.names[count.index]"],
      reversed: ["!var.on ? 0 : local.size", "local.names[count.index]"],
      typed: ["var.users != null ? length(var.users) : 0", "var.users[count.index].name"],
      mixed: ["local.wanted", "local.mixed[count.index]"],
      first: ["local.shared", "local.names[count.index]"],
      second: ["local.shared", "local.names[count.index]"],
    };
    const engine = await applied(
      name,
      NAMES +
        variable("on", "type = bool", "default = true") +
        variable("users", `type = ${OBJECTS}`, 'default = [{ name = "d" }, { name = "c" }]') +
        block(
          "locals",
          "size = length(local.names)",
          'mixed = [{ name = "f", port = 1 }, { name = "e", port = "x", tags = [] }]',
          "wanted = var.on ? length(local.mixed) : 0",
        ) +
        block("locals", "shared = length(local.names)") +
        Object.entries(blocks)
          .map(([label, code]) => counted(label, ...code) + output(label))
          .join(""),
    );
    const outputs = await engine.outputs();
    const { exitCode, stderr } = await tfWizard(FIX, { cwd: engine.folder });
    expect(exitCode, stderr).toBe(0);
    expect(readTree(engine.folder)["main.tf"]).not.toMatch(/count|size|wanted|shared/);
    expect(await actions(engine)).toEqual(Array(12).fill("move"));
    await engine.apply();
    expect(await engine.outputs()).toEqual(outputs);
    await engine.apply("-var=on=false", "-var=users=null");
    expect(await engine.outputs()).toEqual({ ...outputs, texts: [], reversed: [], typed: [], mixed: [] });
  });

  test.concurrent("a list whose values are not in sight gets keys from the state, or has no state", async ({
    expect,
  }) => {
    const main =
      variable("names", "type = list(string)") +
      variable("users", "type = list(object({ name = string, size = number }))") +
      overList("plain", "var.names") +
      counted("user", "length(var.users)", "var.users[count.index]");
    const values = ['-var=names=["b","a"]', '-var=users=[{name="d",size=1},{name="c",size=2}]'];
    const engine = await applied(name, main, ...values);
    const unapplied = engineIn(name, tempFolder({ "main.tf": main }));
    expect((await tfWizard([...FIX, "--allow-destroy"], { cwd: engine.folder })).exitCode).toBe(0);
    expect((await tfWizard(FIX, { cwd: unapplied.folder })).exitCode).toBe(0);
    const addresses = ['plain["a"]', 'plain["b"]', 'user["c"]', 'user["d"]'].map((one) => `terraform_data.${one}`);
    expect(await engine.plan(...values)).toEqual(addresses.map((one) => `move ${one}`));
    expect(await unapplied.plan(...values)).toEqual(addresses.map((one) => `create ${one}`));
  });

  test.concurrent("new moves follow on from older ones that are not applied yet", async ({ expect }) => {
    const moved = (from, to) => block("moved", `from = ${from}`, `to = ${to}`);
    const single = (label, input) => resource(`terraform_data.${label}`, `input = "${input}"`);
    const inner = { "one/main.tf": variable("name") + resource("terraform_data.it", "input = var.name") };
    const engine = await applied(name, {
      ...inner,
      "old/main.tf": NAMES + overList("inside"),
      "main.tf":
        NAMES +
        overList("before") +
        single("grown", "b") +
        single("joined", "a") +
        overList("outside") +
        call("old") +
        single("x", "b") +
        single("y", "a"),
    });
    writeTree(engine.folder, {
      "old/main.tf": "",
      "renamed/main.tf": NAMES + overList("inside"),
      "host/main.tf": NAMES + overList("guest"),
      "main.tf":
        NAMES +
        overList("after") +
        moved("terraform_data.before", "terraform_data.after") +
        overList("grown") +
        moved("terraform_data.grown", "terraform_data.grown[0]") +
        moved("terraform_data.joined", "terraform_data.grown[1]") +
        call("host") +
        moved("terraform_data.outside", "module.host.terraform_data.guest") +
        call("renamed") +
        moved("module.old", "module.renamed") +
        call("one", "count = length(local.names)", "name = local.names[count.index]") +
        moved("terraform_data.x", "module.one[0].terraform_data.it") +
        moved("terraform_data.y", "module.one[1].terraform_data.it"),
    });
    await engine.init();
    const { exitCode, stderr } = await tfWizard(FIX, { cwd: engine.folder });
    expect(exitCode, stderr).toBe(0);
    const plan = await engine.plan();
    expect(plan.filter((line) => /^move .*\["[ab]"\]/.test(line))).toEqual(plan);
    expect(plan).toHaveLength(10);
  });

  test.concurrent("a block that an earlier repair made gets keys and no moves", async ({ expect }) => {
    const main =
      block('provider "google"', 'project = "example"', 'access_token = "none"') +
      variable("roles", 'default = ["roles/viewer", "roles/browser"]') +
      resource(
        "google_project_iam_binding.app",
        "count = length(var.roles)",
        'project = "example"',
        "role = var.roles[count.index]",
        'members = ["user:ann@example.com"]',
      );
    const engine = engineIn(name, tempFolder({ "main.tf": main }));
    const { stderr } = await tfWizard(FIX, { cwd: engine.folder });
    expect(readTree(engine.folder)["main.tf"] + stderr).not.toMatch(/^moved|never applied|last apply/m);
    expect(await engine.plan()).toEqual(
      ["browser", "viewer"].map((role) => `create google_project_iam_member.app["roles/${role}"]`),
    );
  });

  test.concurrent("a renamed call is one move, and a question where only settings show a secret in it", async ({
    expect,
  }) => {
    const calls = (named, nameless) =>
      block(`module "${named}"`, 'source = "./named"', 'for_each = toset(["a", "b"])', "name = each.key") +
      block(`module "${nameless}"`, 'source = "./nameless"') +
      resource("terraform_data.reader", `triggers_replace = module.${named}["a"].id`);
    const SECRET = resource("random_id.secret", "byte_length = 8");
    const engine = await applied(name, {
      "main.tf": calls("app", "alice"),
      "named/main.tf":
        variable("name") +
        resource("terraform_data.it", "input = var.name") +
        block('output "id"', "value = terraform_data.it.id"),
      "nameless/main.tf": SECRET + resource("terraform_data.it", 'input = "the same in all"'),
    });
    writeTree(engine.folder, { "main.tf": calls("shop", "bob") });
    await engine.init();
    await engine.run("plan", "-out=tfplan");
    writeTree(engine.folder, { "plan.json": await engine.run("show", "-json", "tfplan") });
    const fix = (flag, input) => tfWizard(["fix", "--plan", "plan.json", flag], { cwd: engine.folder, input });
    const move = (from, to) => `moved {\n  from = module.${from}\n  to   = module.${to}\n}\n`;
    expect([(await fix("--yes")).exitCode, readTree(engine.folder)["moved.tf"]]).toEqual([1, move("app", "shop")]);
    writeTree(engine.folder, { "moved.tf": "" });
    expect((await fix("--accessible", "1\n1\n")).exitCode).toBe(0);
    expect(readTree(engine.folder)["moved.tf"].match(/moved/g)).toHaveLength(2);
    expect(await actions(engine)).toEqual(Array(4).fill("move"));
  });
});
