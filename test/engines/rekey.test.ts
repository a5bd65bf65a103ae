// New keys over applied state, by each command that gives them.

import { describe, test } from "vitest";
import { tree } from "../support/analysis.ts";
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
  test.concurrent("one shift gets one edit from fix --plan, fix --state and new --from", async ({ expect }) => {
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
      ["new", "nested-iteration", "--from", "terraform_data.user", "--out", ".", "--yes", "--allow-destroy"],
    ]) {
      const { exitCode, stderr } = await tfWizard(command, { cwd: writeTree(engine.folder, shifted), input });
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
    const call = (...queues) => `module "q" {\n  source = "./q"\n  queues = ${JSON.stringify(queues)}\n}\n`;
    const loop = (list) =>
      `resource "terraform_data" "queue" {\n  count = length(${list})\n  input = ${list}[count.index]\n}\n`;
    const run = (label, condition, more = "") =>
      `run "${label}" {\n${more}  assert {\n    condition = ${condition}\n    error_message = "wrong"\n  }\n}\n`;
    const rest = `output "primary" {\n  value = module.q.primary\n}\nvariable "own" {\n  default = ["x", "y"]\n}\n${loop("var.own")}`;
    const engine = await applied(name, {
      "main.tf": call("orders", "billing") + rest,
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
});
