import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { execaSync } from "execa";

const PACKAGES = [
  "terraform=1.15.5",
  "opentofu=1.11.5",
  "tflint=0.62.1",
  "shellcheck=0.11.0",
  "packer=1.15.1",
  "powershell=7.6.6",
  "trivy=0.70.0",
  "moto=5.1.22",
  "terraform-provider-aws=6.46.0",
  "terraform-provider-azurerm=4.74.0",
  "terraform-provider-google=7.33.0",
  "terraform-provider-cloudinit=2.4.0",
  "terraform-provider-null=3.3.0",
  "terraform-provider-random=3.9.0",
];
const PROGRAMS = [
  "terraform",
  "tofu",
  "tflint",
  "shellcheck",
  "packer",
  "pwsh",
  "trivy",
  "moto_server",
  "python3",
  "terragrunt",
];

export const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "tf-wizard-tests");

function onPath(program) {
  return (process.env.PATH ?? "").split(":").some((folder) => existsSync(join(folder, program)));
}

/** The prefix that holds `packages`, installed once. `prepare` runs before it counts as complete. */
export function condaPrefix(name, packages, prepare = () => {}) {
  const prefix = join(cacheFolder, name);
  const done = join(prefix, `.complete-${packages.join("_").replaceAll("terraform-provider-", "")}`);
  if (existsSync(done)) return prefix;
  const installer = ["micromamba", "mamba", "conda"].find(onPath);
  if (!installer) throw new Error(`Install micromamba, which fetches these from conda-forge: ${packages.join(" ")}`);
  rmSync(prefix, { recursive: true, force: true });
  execaSync(installer, ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages], {
    stdio: "inherit",
  });
  prepare(prefix);
  writeFileSync(done, "");
  return prefix;
}

function configureProviders(prefix) {
  const mirror = join(prefix, "plugins");
  const terraformTree = join(mirror, "registry.terraform.io");
  const overrides = [];
  for (const entry of readdirSync(terraformTree, { recursive: true, withFileTypes: true }).filter((one) =>
    one.isFile(),
  )) {
    const path = relative(terraformTree, join(entry.parentPath, entry.name));
    // OpenTofu looks under its own registry's name, and does not follow a symbolic link there.
    const twin = join(mirror, "registry.opentofu.org", path);
    mkdirSync(dirname(twin), { recursive: true });
    linkSync(join(terraformTree, path), twin);
    overrides.push(`    "${path.split("/").slice(0, 2).join("/")}" = "${entry.parentPath}"`);
  }
  const mirrorBlock = `  filesystem_mirror {\n    path = "${mirror}"\n  }\n`;
  writeFileSync(join(prefix, "mirror.tfrc"), `provider_installation {\n${mirrorBlock}}\n`);
  writeFileSync(
    join(prefix, "direct.tfrc"),
    `provider_installation {\n  dev_overrides {\n${overrides.join("\n")}\n  }\n${mirrorBlock}}\n`,
  );
}

export function installTools() {
  return condaPrefix("tools", PACKAGES, configureProviders);
}

/** The providers of a team that is still on aws 5. */
function installOlderProviders() {
  const others = PACKAGES.filter((one) => /^terraform-provider-(cloudinit|null|random)=/.test(one));
  return condaPrefix("aws-5", ["terraform-provider-aws=5.100.0", ...others], configureProviders);
}

/** The program itself. Its package brings a Terraform, which is the one above. */
export function installTerragrunt() {
  return join(condaPrefix("terragrunt", ["terragrunt=1.0.6", PACKAGES[0]]), "bin", "terragrunt");
}

/** With TF_WIZARD_TOOLS=path the programs are those on PATH, and providers come as that machine is set up. */
export default function setup(project) {
  const ownTools = process.env.TF_WIZARD_TOOLS === "path";
  const missing = ownTools ? PROGRAMS.filter((program) => !onPath(program)) : [];
  if (missing.length > 0)
    throw new Error(`Not on PATH: ${missing.join(", ")}. Install them, or unset TF_WIZARD_TOOLS.`);
  project.provide("tools", ownTools ? "" : installTools());
  project.provide("terragrunt", ownTools ? "terragrunt" : installTerragrunt());
  project.provide("aws5", installOlderProviders());
}
