// A child module is judged as its callers use it.

import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test, vi } from "vitest";
import { trapBehind } from "../../source/commands/trap-behind.ts";
import { verdictOf } from "../../source/features/verify/result.ts";
import { verify } from "../../source/features/verify/verify.ts";
import { readTree, tempFolder } from "../support/folders.ts";
import { ENGINES, toolEnvironment } from "./support/engine.ts";
import { useProductEnvironment } from "./support/product.ts";

useProductEnvironment();

const GIT = { ".git/HEAD": "" };
const BACKEND = 'terraform {\n  backend "local" {}\n}\n';
const call = (...lines) => `module "app" {\n  source = "../app"\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const pin = (name, version, more = "") =>
  `terraform {\n  required_providers {\n    ${name} = { source = "hashicorp/${name}", version = "${version}"${more} }\n  }\n}\n`;
const checked = (name, condition, ...lines) =>
  `variable "${name}" {\n${lines.map((line) => `  ${line}\n\n`).join("")}  validation {\n    condition     = ${condition}\n    error_message = "Bad \${var.${name}}."\n  }\n}\n`;
const MIRROR = "registry.terraform.io/hashicorp";

/** A mirror that offers one small provider as two versions, so that the choice between them shows. */
function useTwoVersions() {
  const [mirror, real] = [tempFolder(), join(inject("aws5"), "plugins", MIRROR, "null", "3.3.0")];
  for (const host of ["registry.terraform.io", "registry.opentofu.org"])
    for (const version of ["3.3.0", "4.0.0"])
      for (const platform of readdirSync(real)) {
        const folder = join(mirror, host, "hashicorp/null", version, platform);
        mkdirSync(folder, { recursive: true });
        // The newer one is broken, and fails whatever run chooses it.
        const program = join(folder, `terraform-provider-null_v${version}`);
        if (version === "3.3.0") symlinkSync(join(real, platform, readdirSync(join(real, platform))[0]), program);
        else writeFileSync(program, "#!/bin/sh\nexit 1\n", { mode: 0o755 });
      }
  writeFileSync(join(mirror, "rc"), `provider_installation {\n  filesystem_mirror {\n    path = "${mirror}"\n  }\n}\n`);
  vi.stubEnv("TF_CLI_CONFIG_FILE", join(mirror, "rc"));
  return () => vi.stubEnv("TF_CLI_CONFIG_FILE", toolEnvironment({ installed: true }).TF_CLI_CONFIG_FILE);
}

describe.each(ENGINES)("on %s", (engine) => {
  async function ofChild(files, path = "app") {
    const root = tempFolder({ ...GIT, ...files });
    const before = readTree(root);
    const result = await verify(join(root, path), { trapBehind, engine });
    expect(readTree(root)).toEqual(before);
    return { ...result, of: (name) => result.steps.filter((step) => step.name === name) };
  }

  test("it gets the versions that its callers pin or lock, and not the newest", async ({ onTestFinished }) => {
    onTestFinished(useTwoVersions());
    const app = { "app/main.tf": 'resource "null_resource" "a" {}\n' };
    expect(verdictOf(await ofChild(app))).not.toBe("passed");
    const result = await ofChild({
      ...app,
      "dev/main.tf": `${BACKEND + pin("null", "~> 3.0") + call()}module "other" {\n  source = "../other"\n}\n`,
      "other/main.tf": pin("aws", "1.0.0"),
      "prod/main.tf": BACKEND + call(),
      "prod/.terraform.lock.hcl": `provider "${MIRROR}/null" {\n  version = "3.3.0"\n}\n`,
      "live/terragrunt.hcl": `terraform {\n  source = "../app"\n}\ngenerate "v" {\n  path = "v.tf"\n  if_exists = "skip"\n  contents = <<E\n${pin("null", "~> 3.0")}E\n}\n`,
    });
    expect(result.of("init").map(({ note }) => note)).toEqual([
      "With the provider versions of dev and live: null `~> 3.0`.",
      "With the provider versions and the lock file of prod: null `3.3.0`.",
    ]);
    expect(result.of("validate")).toMatchObject([{ status: "passed", diagnostics: [] }, { status: "passed" }]);
  });

  test("a caller's pin that it rules out fails, and providers from the caller are no obstacle", async () => {
    const result = await ofChild({
      "app/main.tf": `${pin("random", ">= 3.2", ", configuration_aliases = [random.b]")}resource "random_pet" "a" {\n  provider = random.b\n}\n`,
      "dev/main.tf": BACKEND + call(),
      "old/main.tf": BACKEND + pin("random", "< 3.0") + call(),
    });
    expect(result.of("validate").map(({ status }) => status)).toEqual(["passed", "not-run"]);
    expect(result.of("init")[1]).toMatchObject({ status: "failed", note: expect.stringContaining("of old:") });
  });

  test("each deployment's values are judged, and only those that are known", async () => {
    vi.stubEnv("TF_VAR_zone", "wrong");
    const root = (...lines) => `${BACKEND}variable "n" {}\nresource "terraform_data" "late" {}\n${call(...lines)}`;
    const result = await ofChild({
      "app/main.tf":
        checked("size", "var.size < 10", "type = number") +
        checked("zone", 'var.zone != "wrong"', 'default = "a"') +
        checked("key", 'var.key != ""', 'default = "k"'),
      "infra/main.tf": root("size = var.n * 2"),
      "infra/dev.tfvars": "n = 2\n",
      "infra/prod.tfvars": "n = 20\n",
      "late/main.tf": root("size = 1", "key = terraform_data.late.id"),
      "maybe/main.tf": root("count = var.n", "size = 50"),
      "secret/main.tf": `${root("size = var.pin")}variable "pin" {\n  default = 987654\n  sensitive = true\n}\n`,
      "vars/prod.tfvars": "size = 77\n",
      "short/main.tf": root("colour = 1"),
      "unit/terragrunt.hcl": 'terraform {\n  source = "../app"\n}\ninputs = {\n  size = 30\n}\n',
    }).finally(() => vi.stubEnv("TF_VAR_zone", undefined));
    const from = (id) => result.of("values").find(({ note }) => note.split(/, \d|\. |, the/)[0].includes(id));
    expect(from("infra:dev")).toMatchObject({
      status: "passed",
      note: "With the values of infra:dev (module.app), 3 variables passed validation.",
    });
    for (const [id, file, size] of [
      ["infra:prod", "../infra/main.tf", 40],
      ["unit", "../unit/terragrunt.hcl", 30],
    ])
      expect(from(id)).toMatchObject({
        status: "failed",
        diagnostics: [{ detail: expect.stringContaining(`Bad ${size}.`), file: expect.toBeOneOf([file, "main.tf"]) }],
      });
    expect(from("late").note).toMatch(/2 variables passed.*Not checked.*`var.key`/);
    for (const id of ["maybe", "secret"]) expect(from(id).note).toMatch(/Not checked.*`var.size`/);
    expect(from("short")).toMatchObject({
      status: "failed",
      note: expect.stringMatching(/not pass `size`.*passes `colour`/),
    });
    expect(JSON.stringify(result.steps)).not.toMatch(/987654|Bad 77/);
  });

  test("a root is judged with what its script passes, and with a file outside its folder", async () => {
    const result = await ofChild(
      {
        "infra/main.tf":
          BACKEND +
          checked("size", "var.size < 10", "type = number") +
          checked("token", 'var.token != ""', 'default = ""'),
        "vars/dev.tfvars": "size = 50\n",
        "vars/prod.tfvars": "size = 50\n",
        Makefile: [
          "dev:\n\tcd infra && terraform plan -var-file=../vars/dev.tfvars -var size=5 -var token=$$TOKEN\n",
          "prod:\n\tcd infra && terraform plan -var-file=../vars/prod.tfvars -var token=$$TOKEN\n",
        ].join(""),
      },
      "infra",
    );
    const [, dev, prod] = result.of("values");
    expect(dev).toMatchObject({
      status: "passed",
      note: expect.stringMatching(/passed for dev, 1 variable.*`var.token`/),
    });
    expect(prod).toMatchObject({ status: "failed", note: expect.stringContaining("../vars/prod.tfvars") });
  });
});
