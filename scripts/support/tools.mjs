// Installs the pinned engines, providers and other tools that the engine tests and the table scripts run.
import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { execaSync } from "execa";

export const PACKAGES = [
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

export const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "tf-wizard-tests");

export function onPath(program) {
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
export function installOlderProviders() {
  const others = PACKAGES.filter((one) => /^terraform-provider-(cloudinit|null|random)=/.test(one));
  return condaPrefix("aws-5", ["terraform-provider-aws=5.100.0", ...others], configureProviders);
}

/** HashiCorp's small providers, of which only the tables of arguments need all. */
export function installSmallProviders() {
  const shared = PACKAGES.filter((one) => /^terraform-provider-(cloudinit|null|random)=/.test(one));
  const more = ["tls=4.3.0", "local=2.9.0", "time=0.14.0", "archive=2.8.0", "external=2.4.0", "http=3.6.0"];
  const packages = [...shared, ...more.map((one) => `terraform-provider-${one}`)];
  return condaPrefix("small-providers", packages, configureProviders);
}

/** No credentials of the person's, no metadata look-up, and every request on a closed loopback port. */
export const GUARD = {
  CHECKPOINT_DISABLE: "1",
  AWS_ENDPOINT_URL: "http://127.0.0.1:9",
  // An old provider ignores AWS_ENDPOINT_URL, so every request to another host ends at that closed port too.
  HTTPS_PROXY: "http://127.0.0.1:9",
  HTTP_PROXY: "http://127.0.0.1:9",
  NO_PROXY: "127.0.0.1,localhost",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_ACCESS_KEY_ID: "testing",
  AWS_SECRET_ACCESS_KEY: "testing",
  ARM_USE_MSI: "false",
  ARM_USE_CLI: "false",
  GCE_METADATA_HOST: "127.0.0.1:9",
};
