import { cpSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { bin, dependencies, engines, license, name, type, version } from "../../package.json";
import { CommandError } from "../base/errors.ts";
import { realPath } from "../base/files/paths.ts";
import { thisLaunch } from "../base/text/launch.ts";

/** Makes a package of the program that is running, in an empty folder, and returns its path. */
export async function packSelf(folder: string, signal: AbortSignal): Promise<string> {
  cpSync(dirname(realPath(thisLaunch().script)), join(folder, "dist"), { recursive: true });
  // Without the scripts, which would build it again.
  const manifest = { name, version, license, type, bin, engines, dependencies };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
  const { failed, all, shortMessage } = await execa("npm", ["pack", "--offline", "--no-update-notifier", "--silent"], {
    cwd: folder,
    cancelSignal: signal,
    reject: false,
    all: true,
  });
  if (failed)
    throw new CommandError(
      `\`npm pack\` failed, so nothing was written. Check that npm is on your PATH. ${all || shortMessage}`,
    );
  return join(folder, `${name}-${version}.tgz`);
}
