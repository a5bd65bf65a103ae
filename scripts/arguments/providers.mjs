// The pinned providers: where they are installed, and their schemas.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { GUARD, installTools } from "../support/tools.mjs";
import { treesOf } from "./tree.mjs";

/** `name` as it is installed under `prefix`: its version, its program and its trees. */
export function pinnedProvider(prefix, name) {
  const folder = join(prefix, "plugins/registry.terraform.io/hashicorp", name);
  const [version] = readdirSync(folder);
  const program = readdirSync(folder, { recursive: true, withFileTypes: true }).find((entry) => entry.isFile());
  const configuration = `terraform {\n  required_providers {\n    ${name} = { source = "hashicorp/${name}" }\n  }\n}\n`;
  return { name, version, program: join(program.parentPath, program.name), trees: readTrees(prefix, configuration) };
}

/** `terraform_data` and `terraform_remote_state`, which are part of the engine. */
export function builtInTrees() {
  return readTrees(installTools(), 'resource "terraform_data" "one" {}\n');
}

function readTrees(prefix, configuration) {
  const cwd = mkdtempSync(join(tmpdir(), "tf-wizard-arguments-"));
  try {
    writeFileSync(join(cwd, "main.tf"), configuration);
    const env = { ...GUARD, HOME: cwd, TF_CLI_CONFIG_FILE: join(prefix, "direct.tfrc") };
    const terraform = join(installTools(), "bin/terraform");
    const { stdout } = execaSync(terraform, ["providers", "schema", "-json"], { cwd, env, extendEnv: false });
    return treesOf(Object.values(JSON.parse(stdout).provider_schemas)[0]);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
