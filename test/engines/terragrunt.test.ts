import { join, resolve } from "node:path";
import { expect, inject, test } from "vitest";
import { loadProject } from "../../source/repository/evaluation/project.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { unitAt } from "../../source/repository/terragrunt/unit.ts";
import { isExact, isGuessed } from "../../source/repository/values/marks.ts";
import { block, variable } from "../support/blocks.ts";
import { tempFolder } from "../support/folders.ts";
import { ENVIRONMENT, MOCK_OUTPUT, terragruntRepository } from "../support/terragrunt-repositories.ts";
import { ENGINES, tool } from "./support/engine.ts";

const RUNS = Number(process.env.TF_WIZARD_RUNS ?? 8);
const SEED = Number(process.env.TF_WIZARD_SEED ?? 1);

const attempt = (cwd, args, env) =>
  tool(inject("terragrunt"), args, { cwd, env: { TG_NON_INTERACTIVE: "true", TG_NO_COLOR: "true", ...env } });

async function terragrunt(cwd, args) {
  const result = await attempt(cwd, args);
  expect(result.exitCode, result.all).toBe(0);
  return result.stdout;
}

async function repositoryWith(files) {
  const root = tempFolder(files);
  await tool("git", ["init", "-q"], { cwd: root });
  return { root, repository: new Repository(new Sources(root)) };
}

/** `theirs`, with every part that we claim to know replaced by what we claim. */
function claimed(ours, theirs) {
  if (isGuessed(ours) || /^(unknown|opaque|lazy)$/.test(ours.kind)) return theirs;
  if (ours.kind === "list") return ours.items.map((item, index) => claimed(item, theirs?.[index]));
  if (ours.kind !== "map") return ours.kind === "known" ? ours.value : "(an error)";
  return Object.fromEntries([...ours.entries].map(([key, member]) => [key, claimed(member, theirs?.[key])]));
}

test("units agree with terragrunt render", { timeout: 60_000 + RUNS * 30_000 }, async () => {
  const count = { units: 0, refused: 0, inputs: 0, exact: 0, mocked: 0 };
  for (let seed = SEED; seed < SEED + RUNS; seed++) {
    const { files, units } = terragruntRepository(seed);
    const { root, repository } = await repositoryWith(files);
    expect(unitAt(join(root, "live"), repository, ENVIRONMENT)).toBeUndefined();
    for (const name of units) {
      const [folder, where] = [join(root, name), `seed ${seed}, ${name}`];
      const rendered = await attempt(folder, ["render", "--json"], ENVIRONMENT);
      const unit = unitAt(folder, repository, ENVIRONMENT);
      if (rendered.failed) {
        // The one error that a layout may have: a deep merge of a list into something else.
        expect(rendered.all, where).toContain("cannot append two slices");
        count.refused++;
        continue;
      }
      const real = JSON.parse(rendered.stdout);
      const source = real.terraform?.source ?? undefined;
      expect.soft([unit.source?.text, unit.moduleFolder], where).toEqual([source, resolve(folder, source ?? ".")]);

      const blocks = Object.values(real.dependency ?? {}).filter(({ enabled }) => enabled !== false);
      const paths = [...blocks.map(({ config_path }) => config_path), ...(real.dependencies?.paths ?? [])];
      const ours = new Set(unit.dependencies.map((one) => one.folder));
      expect.soft(ours, where).toEqual(new Set(paths.map((path) => resolve(folder, path))));

      const { backend } = unit;
      const state = real.remote_state ? [real.remote_state.backend, real.remote_state.config] : undefined;
      expect.soft(backend && [backend.type, claimed(backend.config)], where).toEqual(state);

      const inputs = real.inputs ?? {};
      expect.soft(unit.inputNames(), where).toEqual(Object.keys(inputs).sort());
      expect.soft(unit.input("not_given"), where).toBeUndefined();
      for (const [input, theirs] of Object.entries(inputs)) {
        const value = unit.input(input).value();
        const isMocked = JSON.stringify(theirs).includes(MOCK_OUTPUT);
        expect.soft(claimed(value, theirs), `${where}, ${input}`).toEqual(theirs);
        expect.soft(isMocked && isExact(value), `${where}, ${input}`).toBe(false);
        count.inputs++;
        count.exact += Number(isExact(value));
        count.mocked += Number(isMocked);
      }
      count.units++;
    }
  }
  console.info(count);
  expect(count.refused).toBeLessThan(count.units / 3);
  expect(count.mocked).toBeGreaterThan(0);
  expect(count.exact / count.inputs).toBeGreaterThan(0.65);
});

/** Each variable's type, and its input. */
const PASSED = {
  untyped_list: ["", '["a", "<b>"]'],
  untyped_map: ["", "{ b = 1, a = true }"],
  untyped_number: ["", "3"],
  untyped_null: ["", "null"],
  any_list: ["any", 'toset(["b", "a"])'],
  any_digits: ["any", '"5"'],
  text_from_map: ["string", "{ a = [1] }"],
  text_template: ["string", '"$${a}"'],
  number_from_text: ["number", '"08"'],
  list_from_text: ["list(string)", '"[\\"a\\", 1]"'],
  typed_null: ["list(string)", "null"],
  by_null: ["string", "null"],
  by_file_over_null: ["string", "null"],
  ...Object.fromEntries(
    ["input", "environment", "automatic", "replaced", "required", "optional", "flag", "flag_then_file"].map((name) => [
      `by_${name}`,
      ["string", '"input"'],
    ]),
  ),
};

test.each(ENGINES)("%s gets the variables that we work out for a unit", async (engine) => {
  const names = Object.keys(PASSED);
  const sets = (from, ...variables) => variables.map((name) => `by_${name} = "${from}"\n`).join("");
  const { root, repository } = await repositoryWith({
    "module/main.tf":
      Object.entries(PASSED)
        .map(([name, [type]]) => variable(name, type && `type = ${type}`, `default = ${type ? "null" : '"default"'}`))
        .join("") + block('output "all"', `value = { ${names.map((name) => `${name} = var.${name}`).join(", ")} }`),
    "module/a.auto.tfvars": sets("module", "automatic", "required", "file_over_null"),
    "module/terraform.tfvars": sets("module", "null"),
    "module/b.auto.tfvars": sets("module", "replaced"),
    "unit/b.auto.tfvars": "",
    "required.tfvars": sets("required", "required", "optional", "flag_then_file"),
    "unit/optional.tfvars": sets("optional", "optional", "flag"),
    "root.hcl": block(
      "terraform",
      block(
        'extra_arguments "files"',
        "commands = get_terraform_commands_that_need_vars()",
        'arguments = ["-var", "by_flag_then_file=flag"]',
        'required_var_files = ["${get_parent_terragrunt_dir()}/required.tfvars"]',
        'optional_var_files = ["${get_terragrunt_dir()}/optional.tfvars", "${get_terragrunt_dir()}/absent.tfvars"]',
        'env_vars = { TF_VAR_by_environment = "environment", TF_VAR_by_automatic = "environment" }',
      ),
    ),
    "unit/terragrunt.hcl":
      block('include "root"', 'path = find_in_parent_folders("root.hcl")') +
      block(
        "terraform",
        'source = "../module"',
        block('extra_arguments "flags"', 'commands = ["plan", "apply"]', 'arguments = ["-var=by_flag=a=b"]'),
      ) +
      `terraform_binary = "${engine}"\ninputs = {\n${names.map((name) => `${name} = ${PASSED[name][1]}\n`).join("")}}\n`,
  });
  const folder = join(root, "unit");
  await terragrunt(folder, ["apply", "-auto-approve"]);
  const real = JSON.parse(await terragrunt(folder, ["output", "-json"])).all.value;

  const project = loadProject(["unit"], repository, undefined, true);
  project.visit(() => {});
  const use = project.uses(project.modules[0]).at(-1);
  const ours = names.map((name) => [name, claimed(use.valueOf(`var.${name}`), "(not worked out)")]);
  expect(Object.fromEntries(ours)).toEqual(real);
  expect(unitAt(folder, repository).engine).toBe(engine);
});
