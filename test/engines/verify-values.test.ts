import { describe, expect, test } from "vitest";
import { trapBehind } from "../../source/commands/trap-behind.ts";
import { verdictOf } from "../../source/features/verify/result.ts";
import { verify } from "../../source/features/verify/verify.ts";
import { tempFolder } from "../support/folders.ts";
import { ENGINES } from "./support/engine.ts";
import { useProductEnvironment } from "./support/product.ts";

useProductEnvironment();

const size = (value, condition = "var.size < 10") => `# The size.

variable "size" {
  type${value === undefined ? " = number" : `    = number\n  default = ${value}`}

  validation {
    condition     = ${condition}
    error_message = "Too big."
  }
}
`;
const call = (name, lines = "") => `module "${name}" {\n  source = "../child"\n${lines && `\n${lines}\n`}}\n`;
/** Any plan that reached this would fail. */
const STATE = `data "terraform_remote_state" "other" {
  backend = "local"
  config  = { path = "missing.tfstate" }
}
`;
const JSON_SIZE = { default: 50, validation: { condition: "${var.size < 10}", error_message: "Too big." } };

const FILES = {
  "child/main.tf": size(1),
  "default/main.tf": size(50),
  "tfvars/main.tf": size(1),
  "tfvars/terraform.tfvars": "size = 50\n",
  "named/main.tf": size(),
  "named/env/dev.tfvars": "size = 5\n",
  "named/env/prod.tfvars": "size = 50\n",
  "override/main.tf": size(1),
  "override/override.tf": 'variable "size" { default = 50 }\n',
  "json/main.tf.json": JSON.stringify({ variable: { size: JSON_SIZE } }),
  "through/main.tf": `variable "all" { default = { a = 1, b = 25 } }\nlocals { twice = { for key, one in var.all : key => { n = one * 2 } } }\n${call("each", "  for_each = local.twice\n  size     = each.value.n")}`,
  "sound/main.tf": `${size(50, "var.size < local.most")}locals { most = 10 }\n${STATE}${call("plain")}${call("late", "  size = data.terraform_remote_state.other.outputs.size")}`,
  "sound/a.auto.tfvars": "size = 5\n",
};

describe.each(ENGINES)("on %s", (engine) => {
  test("a value that fails a validation fails the folder, and nothing but variables is planned", async () => {
    const result = await verify(tempFolder(FILES), { trapBehind, engine });
    expect(result.steps.filter(({ name, status }) => name === "format" && status !== "passed")).toEqual([]);
    const steps = result.steps.filter(({ name }) => name === "values");
    const of = (stack) => steps.filter((step) => step.stack === stack);
    for (const stack of ["default", "tfvars", "named", "override", "json", "through"]) {
      const failed = result.steps.filter((step) => step.stack === stack && step.status === "failed");
      expect(
        failed.flatMap((step) => step.diagnostics.map(({ detail }) => detail)),
        stack,
      ).toEqual([expect.stringContaining("Too big.")]);
    }
    expect(of("default")[0].diagnostics[0]).toMatchObject({ file: "default/main.tf", line: 3 });
    expect(of("through")[0].diagnostics[0].detail).toContain("../child/main.tf:7");
    expect(of("named").map(({ status }) => status)).toEqual(["left-out", "passed", "failed"]);
    expect(of("sound")).toMatchObject([
      { status: "passed", note: expect.stringMatching(/2 variables passed.*Not checked.*`module.late.var.size`/) },
    ]);
    expect(verdictOf(result)).toBe("failed");
  });

  test("a value file that lacks a required value does not pass, and fails if another environment sets it", async () => {
    const main = 'variable "size" {}\nvariable "image" {}\n';
    const [some, all] = ['size = "s"\n', 'size  = "l"\nimage = "app:1"\n'];
    const stacks = {
      forgotten: [{ "production.tfvars": all, "staging.tfvars": some }, ["passed", "failed"]],
      empty: [{ "env/production.tfvars.json": '{"size":1,"image":1}', "env/staging.tfvars": "" }, ["passed", "failed"]],
      layered: [
        { "common.tfvars": all, "production.tfvars": all, "staging.tfvars": some },
        ["passed", "passed", "left-out"],
      ],
      topics: [{ "compute.tfvars": some, "release.tfvars": 'image = "a"\n' }, ["left-out", "left-out"]],
      example: [{ "example.tfvars": all, "staging.tfvars": some }, ["passed", "left-out"]],
      automatic: [{ "terraform.tfvars": some }, ["left-out"]],
      completed: [{ "terraform.tfvars": 'image = "a"\n', "staging.tfvars": some }, ["left-out", "passed"]],
      secret: [
        {
          "main.tf": main.replace('"image" {}', '"image" { sensitive = true }'),
          "dev.tfvars": all,
          "prod.tfvars": some,
        },
        ["passed", "left-out"],
      ],
    };
    const files = Object.entries(stacks).flatMap(([stack, [own]]) =>
      Object.entries({ "main.tf": main, ...own }).map(([name, text]) => [`${stack}/${name}`, text]),
    );
    const result = await verify(tempFolder(Object.fromEntries(files)), { trapBehind, engine });
    const of = (stack) => result.steps.filter((step) => step.name === "values" && step.stack === stack);
    for (const [stack, [, statuses]] of Object.entries(stacks))
      expect
        .soft(
          of(stack).map(({ status }) => status),
          stack,
        )
        .toEqual(statuses);
    expect(of("forgotten")[1].note).toMatch(/no value for `image`.* to staging\.tfvars/);
    expect(verdictOf(result)).toBe("failed");
  });
});
