import { expect, test } from "vitest";
import { writeTree } from "../support/folders.ts";
import { explained } from "../support/plans.ts";
import { ENGINES, tool, workspace } from "./support/engine.ts";

const data = (name, body) => `resource "terraform_data" "${name}" {\n${body}\n}\n`;

const configuration = (edited) =>
  [
    `variable "password" {\n  sensitive = true\n  default = "${edited ? "new" : "old"}-hunter2"\n}\n`,
    `locals {\n  zone = "${edited ? "b" : "a"}"\n  users = ${edited ? '["ana", "cy"]' : '["ana", "bo", "cy"]'}\n}\n`,
    data("network", "triggers_replace = { zone = local.zone }"),
    'module "app" {\n  source = "./app"\n  network = terraform_data.network.id\n}\n',
    data("secret", "triggers_replace = var.password\ninput = var.password"),
    data("release", `input = ${edited ? 2 : 1}`),
    data("restart", "lifecycle {\n  replace_triggered_by = [terraform_data.release]\n}"),
    data("token", "triggers_replace = uuid()"),
    data("user", "count = length(local.users)\ninput = { name = local.users[count.index], team = 1 }"),
    data(
      edited ? "after" : "before",
      'input = { script = "a\\n  b\\n", list = [1, { deep = true }], json = jsonencode({ a = [1] }) }',
    ),
    data("asked", ""),
    edited ? "" : data("gone", 'input = "gone"'),
  ].join("\n");

const CAUSES = {
  "terraform_data.network": "forced-replacement",
  "module.app.terraform_data.server": "knock-on",
  "terraform_data.secret": "forced-replacement",
  "terraform_data.restart": "triggered",
  "terraform_data.token": "unstable-value",
  "terraform_data.user[1]": "count-shift",
  "terraform_data.user[2]": "count-shift",
  "terraform_data.before": "rename",
  "terraform_data.after": "rename",
  "terraform_data.asked": null,
  "terraform_data.gone": "removed-from-code",
};

test.each(ENGINES)("%s: each change of a real plan gets its cause, in every form", async (name) => {
  const app = `variable "network" {}\n${data("server", "triggers_replace = [var.network]")}`;
  const engine = await workspace(name, { "main.tf": configuration(false), "app/main.tf": app });
  await engine.apply();
  writeTree(engine.folder, { "main.tf": configuration(true) });
  const asked = "-replace=terraform_data.asked";
  const events = await engine.run("plan", "-json", "-out=tfplan", asked);
  const json = await engine.run("show", "-json", "tfplan");
  const narrow = await tool(name, ["plan", asked], { cwd: engine.folder, env: { COLUMNS: "40" } });
  const causesIn = async (input) => {
    const report = await explained(input, engine.folder);
    expect(report.readWhole).toBe(true);
    expect(report.text + report.markdown).not.toContain("hunter2");
    return Object.fromEntries(
      report.explanations.flatMap(({ addresses, cause }) => addresses.map((one) => [one, cause])),
    );
  };
  expect(await causesIn(json)).toEqual(CAUSES);
  expect(await causesIn(narrow.all)).toEqual(CAUSES);
  expect(await causesIn(events)).toMatchObject({
    "terraform_data.network": "forced-replacement",
    "terraform_data.restart": "triggered",
    "terraform_data.asked": null,
    "terraform_data.gone": "removed-from-code",
  });
});
