import { basename, isAbsolute } from "node:path";
import { CommandError } from "../base/errors.ts";
import { isProgram, locatePrograms } from "../base/files/locate-program.ts";
import { quoted } from "../base/text/words.ts";
import type { EngineName } from "../repository/file-names.ts";
import { engineEnvironment } from "./environment.ts";
import { type Invocation, runProcess } from "./process.ts";
import { managerBehind } from "./shims.ts";

export interface Engine {
  readonly name: EngineName;
  readonly path: string;
  readonly version: string;
  /** Such as "OpenTofu 1.11.5". */
  readonly title: string;
}

export const INSTALL_ADVICE: string =
  "Install Terraform (https://developer.hashicorp.com/terraform/install) or OpenTofu (https://opentofu.org/docs/intro/install/), or give its path with `--engine`.";

const VERSION_SECONDS = 20;

/** The path of the engine that was asked for, or else of each one on PATH. Never empty. */
export function enginePaths(wanted: string | undefined): string[] {
  const paths = (wanted === undefined ? ["terraform", "tofu"] : [wanted]).flatMap(
    (name) => locatePrograms(name)[0] ?? [],
  );
  if (paths.length > 0) return paths;
  if (wanted === undefined) throw new CommandError(`Neither \`terraform\` nor \`tofu\` is on PATH. ${INSTALL_ADVICE}`);
  const where = /[\\/]/.test(wanted) ? "is not a program that can be run" : "is not on PATH";
  throw new CommandError(`The engine ${quoted(wanted)} ${where}. ${INSTALL_ADVICE}`);
}

interface VersionRequest {
  /** The person's own folder, by which version managers choose. `version` changes nothing there. */
  readonly cwd: string;
  readonly signal: AbortSignal;
  readonly seconds?: number;
}

/** The engine that mise or asdf chooses in the folder, if `path` is a shim of theirs and it names one. */
async function behindShim(path: string, how: Invocation): Promise<string | undefined> {
  const [manager] = [managerBehind(path) ?? []].flat().flatMap(locatePrograms);
  if (!manager) return undefined;
  const ended = await runProcess(manager, ["which", basename(path).replace(/\.(exe|cmd|bat)$/i, "")], how);
  const named = ended.stdout.trim();
  return ended.exitCode === 0 && isAbsolute(named) && isProgram(named) ? named : undefined;
}

async function identify(given: string, { cwd, signal, seconds = VERSION_SECONDS }: VersionRequest): Promise<Engine> {
  const how = { cwd, signal, seconds, env: engineEnvironment() };
  const path = (await behindShim(given, how)) ?? given;
  const ended = await runProcess(path, ["version"], how);
  const [, product, version] = /^(Terraform|OpenTofu) v(\d+\.\d+\.\d+\S*)/m.exec(ended.stdout) ?? [];
  if (version && ended.exitCode === 0) {
    // A shim that works, yet has no version of its own here, has passed the call on along PATH.
    const next = managerBehind(path) && locatePrograms(basename(path)).find((other) => !managerBehind(other));
    if (next) return identify(next, { cwd, signal, seconds });
    return { name: product === "OpenTofu" ? "tofu" : "terraform", path, version, title: `${product} ${version}` };
  }
  const said = ended.all.trim().split("\n").slice(0, 3).join(" ").slice(0, 400);
  const cause =
    ended.trouble ?? `named neither Terraform nor OpenTofu${said ? `, but said ${JSON.stringify(said)}` : ""}`;
  throw new CommandError(`\`${path} version\` ${cause}. Repair it, or choose another with \`--engine\`.`);
}

/** The first of `paths` that works and has no `objection` to it. If there is none, the first one's fault is thrown. */
export async function chooseEngine(
  paths: readonly string[],
  request: VersionRequest,
  objection: (engine: Engine) => string | undefined | Promise<string | undefined>,
): Promise<Engine> {
  let firstFault: CommandError | undefined;
  for (const path of paths) {
    try {
      const engine = await identify(path, request);
      const reason = await objection(engine);
      if (reason === undefined) return engine;
      firstFault ??= new CommandError(reason);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      firstFault ??= error;
    }
  }
  throw firstFault;
}
