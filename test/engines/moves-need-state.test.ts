// What was applied differs from what the code shows, in the ways that teams really have.

import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { tree } from "../support/analysis.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { inTerminal } from "../support/terminal.ts";
import { ENGINES, engineIn, tool, toolEnvironment } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

const loop = (list) =>
  `resource "terraform_data" "queue" {\n  count = length(${list})\n  triggers_replace = ${list}[count.index]\n  input = { name = ${list}[count.index] }\n}\n`;
const withDefault = (...names) =>
  `variable "queues" {\n  type = list(string)\n  default = ${JSON.stringify(names)}\n}\n${loop("var.queues")}`;
const MAIN = withDefault("orders", "billing", "emails");
const FIX = ["fix", "--yes", "--traps", "all"];
const moved = (...names) => names.map((name) => `move terraform_data.queue["${name}"]`);
const ORDERS_GO = ['delete terraform_data.queue["orders"]', ...moved("billing", "emails")];
const OTHERS = '["cy","di"]';

describe.each(ENGINES)("%s", (name) => {
  test.concurrent.for([
    [
      "a change that is not applied yet",
      { "main.tf": MAIN },
      { edit: { "main.tf": withDefault("billing", "emails") } },
    ],
    [
      "an edited data file",
      {
        "main.tf": `${loop("local.q")}locals {\n  q = yamldecode(file("@{path.module}/q.yaml"))\n}\n`,
        "q.yaml": "[orders, billing, emails]",
      },
      { edit: { "q.yaml": "[billing, emails]" } },
    ],
    [
      "an ignored value file",
      { "main.tf": MAIN, ".gitignore": "*.tfvars" },
      { edit: { "terraform.tfvars": 'queues = ["billing", "emails"]' } },
    ],
    [
      "a value file of any name",
      { "main.tf": MAIN, "env/prod.hcl": `queues = ${OTHERS}` },
      { args: ["-var-file=env/prod.hcl"], plan: moved("cy", "di") },
    ],
    ["a -var that leaves no sign", { "main.tf": MAIN }, { args: [`-var=queues=${OTHERS}`], plan: moved("cy", "di") }],
    ["TF_VAR_ in a script", { "main.tf": MAIN }, { env: { TF_VAR_queues: OTHERS }, plan: moved("cy", "di") }],
    [
      "another workspace",
      { "main.tf": MAIN },
      { env: { TF_WORKSPACE: "prod", TF_VAR_queues: OTHERS }, plan: moved("cy", "di") },
    ],
  ])("the local state settles %s", async ([, files, { edit = {}, args = [], env, plan = ORDERS_GO }], { expect }) => {
    const cwd = tempFolder(tree(files));
    const engine = engineIn(name, cwd, { env });
    await engine.apply(...args);
    // An item has gone, or the values in sight would take it away.
    expect((await tfWizard(FIX, { cwd: writeTree(cwd, edit) })).stderr).toContain("--allow-destroy");
    const { exitCode, stderr } = await tfWizard([...FIX, "--allow-destroy"], { cwd });
    expect(exitCode, stderr).toBe(0);
    expect(await engine.plan(...args)).toEqual(plan);
  });

  test("a file that two root modules share through links is left", async () => {
    const cwd = tempFolder({ "shared/q.tf": MAIN, "dev/main.tf": "", "prod/terraform.tfvars": `queues = ${OTHERS}` });
    for (const root of ["dev", "prod"]) {
      symlinkSync("../shared/q.tf", join(cwd, root, "q.tf"));
      await engineIn(name, join(cwd, root)).apply();
    }
    expect((await tfWizard(FIX, { cwd })).stderr).toContain("shared through links");
    expect(await engineIn(name, join(cwd, "prod")).plan()).toEqual([]);
  });

  test("with a backend, nothing is written until the states come from a pipe or a yes on screen", async () => {
    const moto = await startMoto();
    onTestFinished(() => moto.stop());
    expect((await fetch(`${moto.url}/states`, { method: "PUT" })).ok).toBe(true);
    const backend = `terraform {\n  backend "s3" {\n    bucket = "states"\n    key = "app"\n    region = "us-east-1"\n    use_path_style = true\n  }\n}\n`;
    const cwd = tempFolder({ "main.tf": MAIN, "backend.tf": backend });
    const env = { ...moto.env, AWS_ENDPOINT_URL_S3: moto.url };
    const main = engineIn(name, cwd, { env });
    await main.run("init");
    await main.apply('-var=queues=["cy"]');
    const untouched = () => expect(readTree(cwd)["main.tf"]).toBe(MAIN);

    const tools = { ...toolEnvironment(), ...env };
    const unattended = await tfWizard([...FIX, "--engine", name], { cwd, env: tools });
    expect(unattended.stderr).toContain("terraform show -json | tf-wizard fix --state -");
    untouched();

    const input = await main.run("show", "-json");
    expect((await tfWizard([...FIX, "--state", "-", "--allow-destroy"], { cwd, input })).exitCode).toBe(0);
    expect(await main.plan('-var=queues=["cy"]')).toEqual(moved("cy"));

    // Nothing on this machine shows the second workspace.
    writeTree(cwd, { "main.tf": MAIN });
    expect((await tool(name, ["workspace", "new", "prod"], { cwd, env })).exitCode).toBe(0);
    await main.apply(`-var=queues=${OTHERS}`);
    await tool(name, ["workspace", "select", "default"], { cwd, env });
    const refused = inTerminal(["fix", "--engine", name], { cwd, env: tools });
    await refused.waitFor("May tf-wizard read the state?");
    refused.press("\r");
    await refused.waitFor(/Some findings were not repaired|Nothing was changed/);
    untouched();

    const terminal = inTerminal(["fix", "--engine", name], { cwd, env: tools });
    await terminal.waitFor("May tf-wizard read the state?");
    terminal.press("y");
    await terminal.waitFor("come from 2 states");
    terminal.press("y");
    expect(await terminal.exited).toBe(0);
    const prod = engineIn(name, cwd, { env: { ...env, TF_WORKSPACE: "prod" } });
    expect(await prod.plan(`-var=queues=${OTHERS}`)).toEqual(moved("cy", "di"));
    expect(await main.plan('-var=queues=["cy"]')).toEqual(moved("cy"));
    expect(["state.json", "terraform.tfstate"].filter((file) => existsSync(join(cwd, file)))).toEqual([]);
  });
});
