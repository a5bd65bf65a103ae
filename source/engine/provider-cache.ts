import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { findHomeFolder, homeFolder } from "../base/files/home-folder.ts";
import type { EngineName } from "../repository/file-names.ts";
import type { ProcessResult } from "./process.ts";

/** host/namespace/type/version/platform */
const PACKAGE_DEPTH = 5;

function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "tf-wizard", "providers");
  if (process.platform === "win32" && LOCALAPPDATA) return join(LOCALAPPDATA, "tf-wizard", "providers");
  return join(homeFolder(), process.platform === "darwin" ? "Library/Caches" : ".cache", "tf-wizard", "providers");
}

function configurationFiles(engine: EngineName): string[] {
  const { TF_CLI_CONFIG_FILE, TERRAFORM_CONFIG, APPDATA, XDG_CONFIG_HOME } = process.env;
  const named = TF_CLI_CONFIG_FILE || TERRAFORM_CONFIG;
  if (named) return [named];
  const files = (engine === "tofu" ? ["tofu", "terraform"] : ["terraform"]).map((name) =>
    process.platform === "win32" && APPDATA ? join(APPDATA, `${name}.rc`) : join(findHomeFolder() ?? "/", `.${name}rc`),
  );
  return engine === "tofu" && XDG_CONFIG_HOME ? [...files, join(XDG_CONFIG_HOME, "opentofu", "tofurc")] : files;
}

function hasOwnCache(engine: EngineName): boolean {
  const namesCache = (file: string): boolean => {
    try {
      return /^\s*"?plugin_cache_dir"?\s*[=:]/m.test(readFileSync(file, "utf8"));
    } catch {
      return false;
    }
  };
  return Boolean(process.env.TF_PLUGIN_CACHE_DIR) || configurationFiles(engine).some(namesCache);
}

function packages(folder: string, depth: number = PACKAGE_DEPTH): string[] {
  if (depth === 0) return [folder];
  const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return entries.flatMap((entry) => packages(join(folder, entry.name), depth - 1));
}

function openCache(): { readonly folder: string; readonly before: ReadonlySet<string> } | undefined {
  try {
    const folder = cacheFolder();
    mkdirSync(folder, { recursive: true });
    return { folder, before: new Set(packages(folder)) };
  } catch {
    // Without a cache, init is only slower.
    return undefined;
  }
}

/** Runs `init` for `stack` with the person's provider cache, or with ours if they have none. */
export async function withProviderCache(
  engine: EngineName,
  stack: string,
  init: (env: NodeJS.ProcessEnv) => Promise<ProcessResult>,
): Promise<ProcessResult> {
  // With no lock file to check a cached provider against, the engine downloads it again unless it is told this.
  const unlocked = !existsSync(join(stack, ".terraform.lock.hcl"));
  const env = unlocked ? { TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE: "true" } : {};
  const cache = hasOwnCache(engine) ? undefined : openCache();
  if (!cache) return init(env);
  let ended: ProcessResult | undefined;
  try {
    ended = await init({ ...env, TF_PLUGIN_CACHE_DIR: cache.folder });
    return ended;
  } finally {
    // A provider that was cut off while it was being unpacked would be taken for whole from then on.
    const doubtful = ended?.exitCode === 0 ? [] : packages(cache.folder).filter((one) => !cache.before.has(one));
    for (const folder of doubtful) rmSync(folder, { recursive: true, force: true });
  }
}
