import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { seededRefactors } from "../support/refactors.ts";
import { ENGINES, engineIn, toolEnvironment, workspace } from "./support/engine.ts";

const RUNS = Number(process.env.TF_WIZARD_RUNS ?? 1);

async function savePlan(engine, ...args) {
  await engine.run("plan", "-out=tfplan", ...args);
  const shown = await engine.run("show", "-json", "tfplan");
  writeTree(engine.folder, { "plan.json": shown });
  return JSON.parse(shown.slice(shown.search(/^\{/m)));
}

async function refactored(name, before, after) {
  const engine = await workspace(name, before);
  await engine.apply();
  writeTree(engine.folder, after);
  await engine.init();
  return { engine, plan: await savePlan(engine) };
}

const fix = ({ folder }, ...flags) => tfWizard(["fix", "--plan", "plan.json", "--yes", ...flags], { cwd: folder });
const doing = (plan, action) => plan.resource_changes.filter(({ change }) => change.actions.includes(action));

describe.each(ENGINES)("%s", (name) => {
  const seeds = Array.from({ length: RUNS }, (_, run) => run * 2 + ENGINES.indexOf(name));

  test.each(seeds)("after fix --plan, only the items that left their list are destroyed: seed %i", async (seed) => {
    const { before, after, gone, dependents } = seededRefactors(seed);
    const { engine, plan } = await refactored(name, before, after);
    expect(doing(plan, "delete").length).toBeGreaterThan(25);

    const { stderr, exitCode } = await fix(engine, "--allow-destroy");
    expect(exitCode, stderr).toBe(0);
    await engine.init();
    const fixed = await savePlan(engine);
    const destroyed = doing(fixed, "delete").map(({ change }) => change.before.triggers_replace ?? change.before.input);
    expect(destroyed.filter((value) => gone.includes(value)).sort()).toEqual(gone.sort());
    expect(destroyed).toHaveLength(gone.length + dependents);
    expect(doing(fixed, "update")).toEqual([]);
    const outputs = ({ output_changes }) => Object.values(output_changes).map(({ after }) => after);
    expect(outputs(fixed)).toEqual(outputs(plan));
  });

  test("moves to new keys need a plan of each workspace, and the plans must agree", async () => {
    const code = (repeat, item) =>
      `variable "users" {}\nresource "terraform_data" "u" {\n  ${repeat}\n  input = ${item}\n}\n`.replace(
        "{}",
        "{\n  type = list(string)\n}",
      );
    const outcome = async (prodUsers) => {
      const cwd = tempFolder({ "main.tf": code("count = length(var.users)", "var.users[count.index]") });
      const engines = Object.entries({ default: '["ann"]', prod: prodUsers }).map(([TF_WORKSPACE, TF_VAR_users]) =>
        engineIn(name, cwd, { env: { TF_WORKSPACE, TF_VAR_users } }),
      );
      for (const engine of engines) await engine.apply();
      writeTree(cwd, { "main.tf": code("for_each = toset(var.users)", "each.key") });
      const plans = [];
      for (const engine of engines) plans.push(JSON.stringify(await savePlan(engine)));
      const fixWith = (...given) => tfWizard(["fix", "--plan", "-", "--yes"], { cwd, input: given.join("\n") });
      for (const alone of [await fixWith(plans[0]), await fixWith(plans[0], plans[0])])
        expect([alone.exitCode, alone.stderr]).toEqual([1, expect.stringContaining("you gave 1 plan")]);
      return { ...(await fixWith(...plans)), moved: readTree(cwd)["moved.tf"], prod: engines[1] };
    };
    const agreeing = await outcome('["ann","bob"]');
    expect(await agreeing.prod.plan()).toEqual(['move terraform_data.u["ann"]', 'move terraform_data.u["bob"]']);
    expect(await outcome('["bob","ann"]')).toMatchObject({
      exitCode: 1,
      moved: undefined,
      stderr: expect.stringContaining("different"),
    });
  });

  test("why follows only the entry of a merge that is read", async () => {
    const code = (release) =>
      `locals {\n  settings = merge({ built = timestamp() }, { release = terraform_data.release.id })\n}\nresource "terraform_data" "release" {\n  triggers_replace = "${release}"\n}\nresource "terraform_data" "app" {\n  triggers_replace = local.settings.release\n}\n`;
    const { engine } = await refactored(name, { "main.tf": code("v1") }, { "main.tf": code("v2") });
    const { stdout } = await tfWizard(["why", "plan.json", "--format", "json"], { cwd: engine.folder });
    expect(JSON.parse(stdout).explanations.map(({ cause }) => cause)).not.toContain("unstable-value");
    expect(stdout).toContain("terraform_data.app");
  });

  test("a rename in a shared module is mended for every caller, and a move by key names the others", async () => {
    const call = 'module "app" {\n  source = "../../modules/app"\n}\n';
    const code = (first, loop, item) =>
      `resource "terraform_data" "${first}" {\n  input = "kept"\n}\nresource "terraform_data" "user" {\n  ${loop}\n  input = ${item}\n}\n`;
    const root = tempFolder({
      ".git/HEAD": "",
      "envs/dev/main.tf": call,
      "envs/prod/main.tf": call,
      "modules/app/main.tf": code("old", "count = 1", '"ann"'),
    });
    const [dev, prod] = ["dev", "prod"].map((one) => engineIn(name, join(root, "envs", one)));
    for (const engine of [dev, prod]) await engine.init().then(() => engine.apply());
    writeTree(root, { "modules/app/main.tf": code("new", 'for_each = toset(["ann"])', "each.key") });
    await savePlan(dev);
    const why = await tfWizard(["why", "plan.json"], { cwd: dev.folder });
    expect(why.stdout).toContain("# Add this to ../../modules/app/moved.tf");
    expect((await fix(dev)).stderr.replace(/\s+/g, " ")).toContain("also used by ../prod");
    expect(doing(await savePlan(dev), "delete")).toEqual([]);
    expect(doing(await savePlan(prod), "delete").map(({ address }) => address)).toEqual([
      "module.app.terraform_data.user[0]",
    ]);
    await fix(prod);
    expect(doing(await savePlan(prod), "delete")).toEqual([]);
  });

  test("a shift that new keys cannot express is mended by the printed commands", async () => {
    const main = `variable "users" {}
resource "terraform_data" "user" {
  count            = min(9, length(var.users))
  triggers_replace = var.users[count.index]
}
`;
    const { engine } = await refactored(
      name,
      { "main.tf": main, "terraform.tfvars": 'users = ["ana", "bo", "cy"]\n' },
      { "terraform.tfvars": 'users = ["cy", "ana"]\n' },
    );
    const files = readTree(engine.folder);
    const { stderr, exitCode } = await fix(engine);
    expect([exitCode, readTree(engine.folder)]).toEqual([1, files]);
    const commands = stderr.match(/terraform state mv .*/g).map((line) => line.replace("terraform", name));
    await execa("sh", ["-ec", commands.join("\n")], { cwd: engine.folder, env: toolEnvironment(), extendEnv: false });
    const changed = (await savePlan(engine)).resource_changes.filter(({ change }) => change.actions[0] !== "no-op");
    expect(changed.map(({ change }) => [change.actions, change.before.triggers_replace])).toEqual([[["delete"], "bo"]]);
  });
});
