// Terragrunt repositories in the layouts that teams use, the same for the same seed. Every source and backend is
// local, and every dependency has `skip_outputs`, so the real Terragrunt reaches nothing when it renders them.

import { block } from "./blocks.ts";
import { chance } from "./chance.ts";

/** What `get_env` finds. UNSET never is. */
export const ENVIRONMENT = { STAGE: "blue", EMPTY: "" };
/** It stands in for each dependency's output, and must never be taken for one. */
export const MOCK_OUTPUT = "mock-output";

const NAMES = ["name", "size", "tags", "zones", "extra", "limits"];
const LITERALS = ['"a"', '""', '"x y"', '"$${kept}"', "0", "7", "2.5", "true", "false", "null"];
const EVERYWHERE = [
  "get_terragrunt_dir()",
  "get_original_terragrunt_dir()",
  "get_repo_root()",
  "get_path_from_repo_root()",
  "get_path_to_repo_root()",
  "basename(dirname(get_terragrunt_dir()))",
  'abspath("${get_terragrunt_dir()}/../x/")',
  'find_in_parent_folders("modules", "none")',
  'find_in_parent_folders("env.hcl", "none")',
  'find_in_parent_folders("absent.hcl", 5)',
  'get_env("STAGE")',
  'get_env("STAGE", "green")',
  'get_env("EMPTY", "unused")',
  'get_env("UNSET", 3)',
  'get_env("UNSET", "no") == "no" ? "off" : "on"',
  'try(file("note.txt"), "no note")',
  'fileexists("note.txt")',
  'fileexists("${get_terragrunt_dir()}/note.txt")',
  'templatefile("${get_repo_root()}/shared.tpl", { a = basename(get_terragrunt_dir()) })',
  'try(values.size, "no values")',
  'try(feature.big.value, "no feature")',
  'try(read_terragrunt_config("absent.hcl"), "no config")',
  'read_terragrunt_config("absent.hcl", { locals = { a = 1 } }).locals.a',
  'jsondecode(read_tfvars_file("${get_repo_root()}/shared.tfvars"))',
  'jsondecode(read_tfvars_file("${get_repo_root()}/shared.tfvars.json")).owner',
  'run_cmd("--terragrunt-quiet", "echo", "printed")',
  "get_platform()",
];
/** Terragrunt refuses it in a local. */
const NO_SUCH_NAME = 'try(inputs.name, var.name, path.module, "no such name")';
const LISTS = [
  'yamldecode(file("${get_repo_root()}/shared.yaml")).zones',
  'toset(["b", "a"])',
  "get_terraform_commands_that_need_vars()",
  "get_terraform_commands_that_need_locking()",
  "get_terraform_commands_that_need_input()",
  "get_terraform_commands_that_need_parallelism()",
];
const paths = (label = "") =>
  ["path_relative_to_include", "path_relative_from_include", "get_parent_terragrunt_dir"].map(
    (name) => `${name}(${label && `"${label}"`})`,
  );

export function terragruntRepository(seed) {
  const { pick, odds, some, shuffled } = chance(seed);
  const value = (own, depth = 0) => {
    if (depth < 2 && odds(0.3)) return object(["a", "b", "c"], own, depth + 1);
    return pick(pick([LITERALS, EVERYWHERE, own, own]));
  };
  const list = (own, depth) => (odds(0.3) ? pick(LISTS) : `[${some(0, 2, () => value(own, depth)).join(", ")}]`);
  // A deep merge refuses to add a list to anything else, so lists mostly keep to their own names.
  const member = (name, own, depth) => (odds(/^(zones|c)$/.test(name) ? 0.95 : 0.01) ? list : value)(own, depth);
  const entries = (names, own, depth) =>
    names.flatMap((name) => (odds(0.65) ? `${name} = ${member(name, own, depth)}` : []));
  const object = (names, own, depth) => `{ ${entries(names, own, depth).join(", ")} }`;
  const locals = (own, ...more) => block("locals", `one = ${value(own)}`, `two = ${value(["local.one"])}`, ...more);
  const LOCALS = ["local.one", "local.two"];
  const inputs = (own, maps = []) => {
    const parts = shuffled([object(NAMES, own), ...maps.filter(() => odds(0.5)), object(NAMES, own)]);
    return `inputs = ${odds(0.5) ? object(NAMES, own) : `merge(${parts.join(", ")})`}\n`;
  };
  const dependency = (name, path, ...more) =>
    block(
      `dependency "${name}"`,
      `config_path = ${path}`,
      "skip_outputs = true",
      `mock_outputs = { id = "${MOCK_OUTPUT}" }`,
      ...more,
    );
  const state = (key) => {
    const settings = ['backend = "local"', `config = { path = "\${${key}}/state" }`];
    return odds(0.7) ? block("remote_state", ...settings) : `remote_state = {\n${settings.join("\n")}\n}\n`;
  };
  const maybe = (share, text) => (odds(share) ? text : "");

  const rootName = pick(["root.hcl", "terragrunt.hcl"]);
  const findRoot = `find_in_parent_folders(${rootName === "root.hcl" || odds(0.5) ? `"${rootName}"` : ""})`;
  const READ_ENV = 'env = read_terragrunt_config(find_in_parent_folders("env.hcl"))';
  const FROM_ENV = ["local.env.locals.one", "local.env.locals.stage", "local.env.inputs", "local.env.locals.account"];
  const files = {
    "modules/app/main.tf": "",
    "modules/db/main.tf": "",
    "shared.tfvars": 'owner = "a <b>"\nports = [80, 443]\n',
    "shared.tfvars.json": '{ "owner": "${team}" }',
    "shared.tpl": "in ${upper(a)}",
    "shared.yaml": "zones: [a, b]\n",
    "live/note.txt": "beside the root",
    "live/base/terragrunt.hcl": block("terraform", 'source = "../../modules/db"'),
    "live/account.hcl": locals(paths()),
    [`live/${rootName}`]:
      locals(paths(), READ_ENV) +
      maybe(0.5, block('feature "big"', 'default = "root"')) +
      maybe(0.8, state(pick(paths()))) +
      maybe(0.3, block("terraform", 'source = "${get_parent_terragrunt_dir()}/../modules//db"')) +
      maybe(0.3, block("dependencies", 'paths = ["${get_parent_terragrunt_dir()}/base"]')) +
      inputs([...paths(), ...LOCALS, ...FROM_ENV], ["local.env.locals", "local.env.inputs"]),
    "common/app.hcl":
      locals(paths(), 'base = "${get_repo_root()}/modules"') +
      maybe(0.6, block("terraform", 'source = "${local.base}//app"')) +
      maybe(0.3, state('"common"')) +
      maybe(0.5, dependency("base", '"${get_repo_root()}/live/base"')) +
      inputs([...paths(), ...LOCALS, NO_SUCH_NAME]),
  };
  const units = [];
  for (const stage of ["dev", "prod"]) {
    const account = 'account = read_terragrunt_config("../account.hcl").locals';
    files[`live/${stage}/env.hcl`] = locals(paths(), `stage = "${stage}"`, account) + inputs(LOCALS);
    for (const name of ["db", "web", "eu/jobs"]) {
      const folder = `live/${stage}/${name}`;
      const up = "../".repeat(folder.split("/").length);
      const isBare = odds(0.3);
      const wanted = [["root", findRoot], ...(isBare || odds(0.3) ? [] : [["app", `"${up}common/app.hcl"`]])];
      const includes = shuffled(wanted).map(([label, path]) =>
        block(
          isBare ? "include" : `include "${label}"`,
          `path = ${path}`,
          "expose = true",
          pick(["", ...["shallow", "deep", "deep", "no_merge"].map((how) => `merge_strategy = "${how}"`)]),
        ),
      );
      const exposed = wanted.flatMap(([label]) =>
        ["locals.one", "locals.two", "inputs"].map((path) => `include.${isBare ? "" : `${label}.`}${path}`),
      );
      const own = [...exposed, ...wanted.flatMap(([label]) => paths(isBare ? "" : label))];
      const needsDb = name !== "db" && odds(0.7);
      const dbPath = pick([`"${up}live/${stage}/db"`, '"${dirname(find_in_parent_folders("env.hcl"))}/db/"']);
      const source = pick([
        `"${up}modules//app"`,
        `"${up}modules/db"`,
        '"${find_in_parent_folders("modules")}//db"',
        'find_in_parent_folders("modules/app")',
        '"${get_path_to_repo_root()}//modules/${get_env("UNSET", "app")}"',
      ]);
      units.push(folder);
      if (odds(0.3)) files[`${folder}/note.txt`] = "beside the unit";
      if (odds(0.4)) files[`${folder}/terragrunt.values.hcl`] = "size = { cpu = 2 }\n";
      if (odds(0.15)) {
        const root = { path: `\${${findRoot}}`, expose: true };
        files[`${folder}/terragrunt.hcl.json`] = JSON.stringify({
          include: { root },
          terraform: { source: `\${${source}}` },
          locals: { one: `\${${pick(EVERYWHERE)}}` },
          dependencies: { paths: [`${up}live/base`] },
          inputs: { name: "${local.one}", size: 3, tags: { a: "${include.root.locals.one}" } },
        });
        continue;
      }
      files[`${folder}/terragrunt.hcl`] =
        includes.join("") +
        locals(own, READ_ENV) +
        maybe(includes.join("").includes("deep") ? 0 : 0.5, block('feature "big"', "default = true")) +
        maybe(0.6, block("terraform", `source = ${source}`)) +
        maybe(0.2, state("get_path_from_repo_root()")) +
        (needsDb ? dependency("db", dbPath) : maybe(0.3, dependency("off", '"../none"', "enabled = false"))) +
        maybe(0.2, block("dependencies", `paths = ["${up}live/base"]`)) +
        maybe(
          0.9,
          inputs(
            [...own, ...LOCALS, ...FROM_ENV, ...(needsDb ? ["dependency.db.outputs.id"] : [])],
            ["local.env.inputs"],
          ),
        );
    }
  }
  return { files, units };
}
