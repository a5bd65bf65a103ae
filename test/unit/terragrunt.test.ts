// What `terragrunt render` cannot judge: origins, marks, places and doubts. test/engines/terragrunt.test.ts holds the values.

import { existsSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { callIndexOf } from "../../source/repository/callers.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { unitAt } from "../../source/repository/terragrunt/unit.ts";
import { inputsFor } from "../../source/repository/terragrunt/variables.ts";
import { evaluate } from "../../source/repository/values/evaluate.ts";
import { DEFAULTED, isExact, isSensitive } from "../../source/repository/values/marks.ts";
import { check } from "../support/analysis.ts";
import { block, resource, variable } from "../support/blocks.ts";
import { tempFolder } from "../support/folders.ts";

function read(files, env) {
  const root = tempFolder({ ".git/HEAD": "", ...files });
  const repository = new Repository(new Sources(root));
  const at = (folder) => unitAt(join(root, folder), repository, env);
  return { root, repository, at, short: (path) => relative(root, path) };
}

const unitWith = (text, others = {}, env = undefined) => read({ "app/terragrunt.hcl": text, ...others }, env).at("app");
const inputOf = (code, others, env) => unitWith(`inputs = { a = ${code} }\n`, others, env).input("a").value();
const firstOrigin = ({ origin }) => (origin.from ? firstOrigin({ origin: origin.from }) : origin);
const where = (place) => place.file.where(place);
const codeOf = ({ expression, scope }) => `${scope.file.name} ${scope.file.slice(expression)}`;
const include = (path, ...lines) => block('include "root"', `path = ${path}`, ...lines);
const ROOT = include('"../root.hcl"');
const source = (code) => block("terraform", `source = ${code}`);
const generate = (path, text, ...lines) =>
  `generate "${path}" {\n  path = "${path}"\n  ${lines.join("\n")}\n  contents = <<-EOF\n${text}\nEOF\n}\n`;

describe("what is known only when Terragrunt runs", () => {
  test.each([
    ["get_aws_account_id()", "asks AWS"],
    ["get_aws_caller_identity_arn()", "asks AWS"],
    ['upper(get_env("STAGE"))', "environment variable STAGE"],
    ["get_terraform_command()", "command that Terragrunt is run with"],
    ["values.size", "terragrunt stack generate"],
    ['find_in_parent_folders("no-such-file.hcl")', "stop here with an error"],
    ['read_terragrunt_config("${get_env("STAGE")}.hcl").locals', "environment variable STAGE"],
  ])("%s says why", (code, why) => {
    const value = inputOf(code);
    expect(value).toMatchObject({ kind: "unknown", sure: false });
    expect([firstOrigin(value).text, firstOrigin(value).place.file.name]).toEqual([
      expect.stringContaining(why),
      "app/terragrunt.hcl",
    ]);
  });

  test("a command is not run", () => {
    const made = join(tempFolder(), "made");
    expect(inputOf(`run_cmd("touch", "${made}")`).origin.text).toContain("tf-wizard never does");
    expect(existsSync(made)).toBe(false);
  });

  test("a decrypted file is sensitive", () => {
    const value = inputOf('yamldecode(sops_decrypt_file("s.yaml")).password', { "app/s.yaml": "password: plain" });
    expect([value.kind, isSensitive(value)]).toEqual(["unknown", true]);
  });

  test("an output leads to its dependency, and is never the mock", () => {
    const root = block('dependency "vpc"', 'config_path = "../vpc"', 'mock_outputs = { id = "mock" }');
    const unit = unitWith(`${ROOT}inputs = { a = dependency.vpc.outputs.id }\n`, { "root.hcl": `\n${root}` });
    const { origin } = unit.input("a").value();
    expect([origin.text, where(origin.place)]).toEqual([expect.stringContaining("`vpc`"), "root.hcl:2"]);
  });
});

describe("get_env", () => {
  test("does not read the environment of this process", () => {
    vi.stubEnv("STAGE", "ours");
    onTestFinished(() => vi.unstubAllEnvs());
    expect(inputOf('get_env("STAGE", "dev")').value).toBe("dev");
    expect(inputOf('get_env("STAGE")').kind).toBe("unknown");
  });

  test.each([
    'get_env("STAGE", "dev")',
    '"app-${upper(get_env("STAGE", "dev"))}"',
    'get_env("STAGE", "dev") == "dev" ? 1 : 3',
    'try({ prod = 3 }[get_env("STAGE", "dev")], 1)',
    'read_terragrunt_config("${get_env("STAGE", "dev")}.hcl").locals.size',
  ])("%s is exact, and marked as resting on a default", (code) => {
    const others = { "app/dev.hcl": block("locals", "size = 1") };
    const value = inputOf(code, others);
    expect([isExact(value), value.marks]).toEqual([true, DEFAULTED]);
    expect(inputOf(code, others, { STAGE: "dev" }).marks ?? 0).toBe(0);
  });

  test("so is all that comes from an include that it chooses, and a feature", () => {
    const text = `${include('"../${get_env("STAGE", "dev")}.hcl"')}${block('feature "f"', "default = 2")}`;
    const unit = unitWith(`${text}inputs = { b = feature.f.value }\n`, { "dev.hcl": "inputs = { a = 1 }\n" });
    expect(["a", "b"].map((name) => unit.input(name).value().marks)).toEqual([DEFAULTED, DEFAULTED]);
  });
});

test.each(['fileexists("../x.hcl")', 'try(file("../x.hcl"), 1)', 'read_terragrunt_config("../x.hcl", 1)'])(
  "%s rests on a default only if git ignores the file that is not there",
  (code) => {
    const values = [inputOf(code), inputOf(code, { ".gitignore": "x.hcl\n" })];
    expect(values.map((value) => [isExact(value), value.marks ?? 0])).toEqual([
      [true, 0],
      [true, DEFAULTED],
    ]);
  },
);

test.each(["${get_repo_root()}", "${local.b}", "${values.b}"])("a template cannot use %s", (text) => {
  const others = { "app/t.tpl": `a ${text}`, "app/terragrunt.values.hcl": "b = 1\n" };
  const unit = unitWith(`${block("locals", "b = 1")}inputs = { a = templatefile("t.tpl", {}) }\n`, others);
  expect(isExact(unit.input("a").value())).toBe(false);
});

describe("the way to a value's line", () => {
  const files = {
    "root.hcl": `${block("locals", 'team = "a"')}inputs = {\n  size = 1\n  tags = { a = 1 }\n  own = 2\n}\n`,
    "env.hcl": block("locals", 'stage = "dev"', 'secret = run_cmd("x")'),
    "app/v.tfvars": "cpu = 2\n",
    "app/terragrunt.values.hcl": "memory = 4\n",
  };
  const unit = () =>
    unitWith(
      include('"../root.hcl"', "expose = true", 'merge_strategy = "deep"') +
        block("locals", 'env = read_terragrunt_config("../env.hcl")') +
        "inputs = merge(local.env.locals, {\n  size = 3\n  tags = { b = 2 }\n" +
        '  maps = [include.root, local.env, jsondecode(read_tfvars_file("v.tfvars")), values]\n})\n',
      files,
    );

  test("an input has its entry, and each `inputs` that holds it", () => {
    const described = (name) => {
      const { place, written, within } = unit().input(name);
      return [where(place), written && codeOf(written), within.map(({ scope }) => scope.file.name)];
    };
    const own = "app/terragrunt.hcl";
    expect(described("size")).toEqual([`${own}:10`, `${own} 3`, [own, "root.hcl"]]);
    expect(described("own")).toEqual(["root.hcl:7", "root.hcl 2", ["root.hcl"]]);
    expect(described("stage")).toEqual([`${own}:9`, undefined, [own]]);
    expect(described("tags")).toEqual([`${own}:11`, undefined, [own, "root.hcl"]]);
  });

  test("a map that stands for a file has the code of its keys", () => {
    const { expression, scope } = unit().input("maps").written;
    const [root, env, tfvars, values] = evaluate(expression, scope).items;
    expect(codeOf(root.written.get("inputs"))).toMatch(/^root\.hcl \{\n {2}size/);
    expect(codeOf(root.entries.get("locals").written.get("team"))).toBe('root.hcl "a"');
    expect(codeOf(env.entries.get("locals").written.get("stage"))).toBe('env.hcl "dev"');
    expect(codeOf(tfvars.written.get("cpu"))).toBe("app/v.tfvars 2");
    expect(codeOf(values.written.get("memory"))).toBe("app/terragrunt.values.hcl 4");
  });

  test("its files are all that it reads, also when another unit read them first", () => {
    const text = 'inputs = read_terragrunt_config("../env.hcl").locals\n';
    const { at } = read({
      "a/terragrunt.hcl": text,
      "b/terragrunt.hcl": text,
      "env.hcl": block("locals", 'note = file("note.txt")'),
      "note.txt": "",
    });
    for (const name of ["a", "b"])
      expect(at(name).files.map((file) => file.name)).toEqual([`${name}/terragrunt.hcl`, "env.hcl", "note.txt"]);
  });
});

describe("what cannot be followed", () => {
  test("a part of the inputs hides only what it could beat", () => {
    const unit = unitWith(`${ROOT}inputs = merge({ a = 1 }, jsondecode(run_cmd("x")), { b = 2 })\n`, {
      "root.hcl": "inputs = { c = 3 }\n",
    });
    const kinds = ["a", "b", "c", "other"].map((name) => unit.input(name).value().kind);
    expect(kinds).toEqual(["unknown", "known", "unknown", "unknown"]);
  });

  test.each([
    ["is not there", ROOT, {}, "root.hcl could not be read"],
    ["has no known path", include('get_env("ROOT")'), {}, "path of this `include`"],
    ["is not valid", ROOT, { "root.hcl": "inputs = {\n" }, "root.hcl is not valid HCL"],
    ["has a new strategy", include('"../root.hcl"', 'merge_strategy = "x"'), { "root.hcl": "" }, "`merge_strategy`"],
  ])("an include that %s may give any input and the source", (_, text, others, doubt) => {
    const unit = unitWith(`${text}inputs = { a = 1 }\n`, others);
    expect([unit.input("a").value().value, unit.input("b").value().kind]).toEqual([1, "unknown"]);
    expect([unit.source.text, unit.moduleFolder]).toEqual([undefined, undefined]);
    expect(unit.doubts).toEqual([expect.stringContaining(doubt)]);
  });

  test("a later include that is not there may replace the source and backend of an earlier one", () => {
    const root = source('"../module"') + block("remote_state", 'backend = "s3"');
    const unit = unitWith(ROOT + block('include "more"', 'path = "absent.hcl"'), { "root.hcl": root });
    expect([unit.source.text, unit.backend]).toEqual([undefined, undefined]);
  });

  test("a file that a stack lays over the unit may change anything", () => {
    const unit = unitWith("inputs = { a = 1 }\n", { "app/terragrunt.autoinclude.hcl": "inputs = { a = 2 }\n" });
    expect(unit.input("a").value().kind).toBe("unknown");
  });

  test("files that read each other end", () => {
    const reads = (name) => block("locals", `a = read_terragrunt_config("${name}.hcl").locals.a`);
    const others = { "app/x.hcl": reads("y"), "app/y.hcl": reads("x") };
    expect(firstOrigin(inputOf('read_terragrunt_config("x.hcl").locals.a', others)).text).toContain("cycle");
  });

  const extra = (...lines) => block("terraform", block('extra_arguments "a"', 'commands = ["plan"]', ...lines));
  test.each([
    [false, extra('required_var_files = ["secrets.tfvars"]')],
    [false, extra('optional_var_files = ["${get_env("STAGE")}.tfvars"]')],
    [false, extra('arguments = [get_env("FLAG")]')],
    [false, extra('arguments = ["-var", "a=${get_env("A")}"]')],
    [false, extra('env_vars = { TF_CLI_ARGS_plan = "-var a=2" }')],
    [false, generate("x.auto.tfvars", "a = 2")],
    [true, generate("x.auto.tfvars", "b = 2")],
    [true, extra('arguments = ["-lock-timeout=${get_env("WAIT")}", "-var", "b=${get_env("B")}"]')],
    [true, extra('optional_var_files = ["absent.tfvars"]')],
    [true, extra('required_var_files = ["secrets.tfvars"]').replace("plan", "destroy")],
  ])("a variable is exact: %s, with %j", (expected, text) => {
    const { at, repository } = read({ "terragrunt.hcl": `${text}inputs = { a = 1 }\n`, "main.tf": variable("a") });
    const unit = at(".");
    const input = inputsFor(unit, repository.module(unit.folder, "terraform"), repository.sources)("a");
    expect(isExact(input.value())).toBe(expected);
  });
});

describe("generated files", () => {
  const provider = 'provider "aws" {\n  region = "${local.region}"\n  ids = [${local.id}]\n  role = "a/${local.id}"\n}';
  const locals = block("locals", 'region = "eu-west-1"', "id = get_aws_account_id()");

  test("have a hole for each unknown or sensitive part", () => {
    const secret = generate("secret.tf", 'locals {\n  a = "${sensitive("hidden")}"\n}');
    const others = generate("off.tf", "locals {}", "disable = true") + generate("notes.md", "text");
    const files = unitWith(locals + generate("provider.tf", provider) + secret + others).generated();
    expect(files.map(({ name, source }) => [name, source.parse().valid])).toEqual([
      ["provider.tf", true],
      ["secret.tf", true],
    ]);
    expect(files[0].source.text).toContain(
      '"eu-west-1"\n  ids = [terragrunt_unknown_1]\n  role = "a/${terragrunt_unknown_2}"',
    );
    expect(files[1].source.text).not.toContain("hidden");
  });

  test("give the backend, whose unknown parts keep their origin", () => {
    const backend = (more) =>
      unitWith(locals + generate("b.tf", `terraform {\n backend "s3" {\n region = "\${local.region}"\n${more}\n }\n}`))
        .backend;
    const { type, config } = backend(' bucket = "state-${local.id}"');
    expect([type, config.entries.get("region").value]).toEqual(["s3", "eu-west-1"]);
    expect(firstOrigin(config.entries.get("bucket")).text).toContain("asks AWS");
    expect([backend(""), backend('${get_env("MORE")}')].map((one) => isExact(one.config))).toEqual([true, false]);
  });

  test("can be taken from another file, with the backend", () => {
    const common = locals + generate("p.tf", "# ${local.region}") + block("remote_state", 'backend = "gcs"');
    const taken = (name) => `${name} = read_terragrunt_config("../common.hcl").${name}\n`;
    const unit = unitWith(taken("generate") + taken("remote_state"), { "common.hcl": common });
    expect([unit.generated()[0].source.text, unit.backend.type]).toEqual(["# eu-west-1\n", "gcs"]);
  });
});

test.each([
  ["", false],
  ["skip = true\n", true],
  [block("exclude", "if = true", 'actions = ["all"]'), true],
  [block("exclude", "if = true", 'actions = ["destroy"]'), false],
  [block("exclude", 'if = get_env("OFF")', 'actions = ["plan"]'), false],
])("a unit that includes %j is skipped: %s", (text, expected) => {
  expect(unitWith(ROOT, { "root.hcl": text }).isSkipped).toBe(expected);
});

test("a file that others only include is no unit, wherever they are", () => {
  const { at } = read({
    "live/terragrunt.hcl": "",
    "live/variables.tf": variable("a"),
    "own/inner/terragrunt.hcl": include("find_in_parent_folders()"),
    "live/app/terragrunt.hcl": include("find_in_parent_folders()"),
    "live/app/inner/terragrunt.hcl": source('"../m"'),
    "common/terragrunt.hcl": source('"../m"'),
    "own/terragrunt.hcl": "",
    "own/main.tf": resource("terraform_data.a"),
    "db/terragrunt.hcl":
      include('"../common/terragrunt.hcl"') + block('include "own"', 'path = "../own/terragrunt.hcl"'),
  });
  const units = ["live", "live/app", "live/app/inner", "common", "own", "db", "."].filter(at);
  expect(units).toEqual(["live/app", "live/app/inner", "own", "db"]);
});

const BY_STAGE = 'get_env("STAGE") == "prod" ? "git::https://example.com/r.git//other?ref=${get_env("V")}" : "../m//a"';

describe("the callers of a module", () => {
  const callers = (files, prepare = () => {}) => {
    const { root, repository, short } = read({ "m/a/main.tf": "", "m/b/main.tf": "", ...files });
    prepare(root);
    const index = callIndexOf(repository);
    return ["m/a", "m/b"].map((name) => [...new Set(index.callsTo(join(root, name)).map(({ path }) => short(path)))]);
  };
  const UNIT = ["app/terragrunt.hcl"];

  test.each([
    ['find_in_parent_folders("m/a")', [UNIT, []]],
    ['"${get_repo_root()}//m/${lower("A")}"', [UNIT, []]],
    ['"git::https://example.com/r.git//m/b?ref=v1"', [[], UNIT]],
    ['"tfr:///acme/a/aws"', [[], []]],
    [BY_STAGE, [UNIT, []]],
    ['"${get_env("BASE")}//m/b"', [[], UNIT]],
    ['"../m/${get_env("NAME", "a")}"', [UNIT, UNIT]],
    ['run_cmd("x")', [UNIT, UNIT]],
  ])("a unit that includes the source %s", (code, expected) => {
    expect(callers({ "app/terragrunt.hcl": ROOT, "root.hcl": source(code) })).toEqual(expected);
  });

  test("a file that no unit is seen to include may still call it", () => {
    expect(callers({ "app/prod.hcl": source('"../m/a"') })).toEqual([["app/prod.hcl"], []]);
  });

  test("a unit whose file is a link calls it from its own folder", () => {
    const link = (root) => symlinkSync("../shared/unit.hcl", join(root, UNIT[0]));
    expect(callers({ "shared/unit.hcl": source('"../m/a"'), "app/a.txt": "" }, link)).toEqual([UNIT, []]);
  });
});

describe("check", () => {
  const module = {
    "m/a/main.tf": variable("items", "type = any") + resource("terraform_data.d", "for_each = var.items"),
  };
  const rules = async (root, inputs) => {
    const files = { ...module, "root.hcl": root, "app/terragrunt.hcl": `${ROOT}${inputs}\n`, ".git/HEAD": "" };
    return (await check({ ...files, "app/v.tfvars": 'items = ["a"]\n' })).findings.map(({ rule }) => rule.id);
  };
  const LOCAL = source('"${get_repo_root()}/m//a"');

  test("follows a source and inputs from an included file", async () => {
    expect(await rules(`${LOCAL}inputs = { items = ["a"] }\n`, "")).toEqual(["list-for-each"]);
    expect(await rules(`${LOCAL}inputs = { items = ["a"] }\n`, "inputs = { items = { a = 1 } }")).toEqual([]);
  });

  test("follows the local side of a condition", async () => {
    expect(await rules(source(BY_STAGE), 'inputs = { items = ["a"] }')).toEqual(["list-for-each"]);
  });

  test("notes what hides a unit's values, and not what it has no use for", async () => {
    const notes = async (text) =>
      (await check({ ...module, "app/terragrunt.hcl": source('"../m/a"') + text })).skipped.map(({ reason }) => reason);
    expect(await notes(include('get_env("ROOT")'))).toEqual([
      expect.stringMatching(/^Line 4: The path of this `include`/),
    ]);
    expect(await notes(block('dependency "a"', 'config_path = get_env("A")'))).toEqual([]);
  });

  test("lets a value file beat the inputs", async () => {
    const files = block('extra_arguments "v"', 'commands = ["plan"]', 'arguments = ["-var-file=v.tfvars"]');
    expect(await rules(LOCAL, `${block("terraform", files)}inputs = { items = { a = 1 } }`)).toEqual(["list-for-each"]);
  });

  test.each(["dependency.vpc.outputs.ids", '{ (run_cmd("x")) = 1 }', "{ (uuid()) = 1 }"])(
    "does not take %s for unknown until apply",
    async (code) => {
      const dependency = block('dependency "vpc"', 'config_path = "../vpc"');
      expect(await rules(LOCAL + dependency, `inputs = { items = ${code} }`)).toEqual([]);
    },
  );
});
