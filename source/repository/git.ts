// The one place that runs git.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { locatePrograms } from "../base/files/locate-program.ts";
import { LIMITS } from "../base/limits.ts";

interface GitOptions {
  readonly input?: string;
  /** Settings that beat the repository's own. */
  readonly config?: Readonly<Record<string, string>>;
  /** In milliseconds. */
  readonly timeout?: number;
}

/**
 * What a command prints, or undefined if git is absent or fails. A repository's config can name programs, so its file
 * monitor and every way to fetch are off. Use only commands that run no filter, hook or diff driver.
 */
export function runGit(
  folder: string,
  args: readonly string[],
  { input, config = {}, timeout = 30_000 }: GitOptions = {},
): Buffer | undefined {
  const [git] = locatePrograms("git");
  if (!git) return undefined;
  // A git hook sets these for its own repository, which need not be the one at `folder`.
  const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...env } = process.env;
  // Unlike `-c`, these take any name. They come after those that the environment already has.
  const first = Number(env.GIT_CONFIG_COUNT ?? 0);
  const settings = Object.entries(config).flatMap(([key, value], at) => [
    [`GIT_CONFIG_KEY_${first + at}`, key],
    [`GIT_CONFIG_VALUE_${first + at}`, value],
    ["GIT_CONFIG_COUNT", String(first + at + 1)],
  ]);
  // It is slow to load, and most runs never come here.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status, stdout } = spawnSync(git, ["-C", folder, "-c", "core.fsmonitor=", ...args], {
    env: { ...env, GIT_ALLOW_PROTOCOL: "none", GIT_OPTIONAL_LOCKS: "0", ...Object.fromEntries(settings) },
    input,
    stdio: [input === undefined ? "ignore" : "pipe", "pipe", "ignore"],
    maxBuffer: LIMITS.engineOutputBytes,
    timeout,
  });
  return status === 0 ? stdout : undefined;
}

export interface TrackedFile {
  /** From the repository's top, with forward slashes. */
  readonly path: string;
  /** A symbolic link or a submodule, either of which may stand for a folder. */
  readonly mayBeFolder: boolean;
  /** A sparse checkout has left it out. */
  readonly isLeftOut: boolean;
}

/** The files in the index of the repository whose top is `root`. Undefined if git cannot say. */
export function trackedFilesIn(root: string): TrackedFile[] | undefined {
  const own = join(root, ".git");
  if (statSync(own).isDirectory() && !existsSync(join(own, "index"))) return [];
  // Each entry is such as "H 100644 <hash> 0\tmain.tf".
  return runGit(root, ["ls-files", "-z", "-t", "--stage"])
    ?.toString()
    .split("\0")
    .slice(0, -1)
    .map((entry) => ({
      path: entry.slice(entry.indexOf("\t") + 1),
      mayBeFolder: !entry.startsWith("100", 2),
      isLeftOut: entry.startsWith("S"),
    }));
}
