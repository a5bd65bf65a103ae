// Which files of a folder an engine loads.

export type EngineName = "terraform" | "tofu";

export const TEST_FILE: RegExp = /\.(tf|tofu)test\.(hcl|json)$/;

/** Whether either engine would load it. Both pass over hidden files, and neither passes over `#old.tf`. */
export function isConfiguration(name: string): boolean {
  return /^[^./][^/]*\.(tf|tofu)(\.json)?$/.test(name);
}

export function isOnlyForOpenTofu(name: string): boolean {
  return /\.tofu(\.json)?$/.test(name);
}

export function isOverride(name: string): boolean {
  return /(^|_)override\.(tf|tofu)(\.json)?$/.test(name);
}

/** Terraform ignores x.tofu. OpenTofu loads it in place of x.tf. */
export function loadedBy(engine: EngineName, names: readonly string[]): string[] {
  return names
    .filter(isConfiguration)
    .filter((name) =>
      isOnlyForOpenTofu(name)
        ? engine === "tofu"
        : engine === "terraform" || !names.includes(name.replace(/\.tf(\.json)?$/, ".tofu$1")),
    );
}

export function isTerragruntFile(name: string): boolean {
  return name === "terragrunt.hcl" || name === "terragrunt.hcl.json";
}

export function isValueFile(name: string): boolean {
  return /\.tfvars(\.json)?$/.test(name);
}

/** Of sorted `names`, the value files that are loaded without `-var-file`. A later one wins. */
export function automaticValueFiles(names: readonly string[]): string[] {
  return [
    ...names.filter((name) => /^terraform\.tfvars(\.json)?$/.test(name)),
    ...names.filter((name) => /\.auto\.tfvars(\.json)?$/.test(name)),
  ];
}
