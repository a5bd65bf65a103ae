import { join } from "node:path";
import { execa } from "execa";
import { inject } from "vitest";
import { GUARD } from "../../../scripts/support/tools.mjs";
import { tempFolder } from "../../support/folders.ts";
import { relayProviders } from "./provider-relay.ts";

export const ENGINES = ["terraform", "tofu"];

/**
 * The whole environment of a tool: no credentials of the person's, no metadata look-up, and AWS on a closed
 * loopback port unless a test names its moto.
 *
 * Every engine command checksums the providers that `init` installed, which takes longer than its real work with
 * the 1.3 GB AWS provider. So they are used in place, unless `installed` asks for a real `init`.
 * `aws5` takes aws 5.100 in place of 6.
 */
export function toolEnvironment({ installed = false, aws5 = false } = {}) {
  const prefix = inject("tools");
  const providers = aws5 ? inject("aws5") : prefix;
  const configuration = providers
    ? join(providers, installed ? "mirror.tfrc" : "direct.tfrc")
    : process.env.TF_CLI_CONFIG_FILE;
  return {
    PATH: prefix ? `${join(prefix, "bin")}:${process.env.PATH}` : process.env.PATH,
    HOME: tempFolder(),
    LANG: "C.UTF-8",
    TF_CLI_CONFIG_FILE: configuration,
    TF_IN_AUTOMATION: "1",
    TF_INPUT: "0",
    // Providers spend much of their start collecting garbage.
    GOGC: "400",
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
    ...GUARD,
  };
}

/** Runs any of the tools. It never throws on an exit code; `all` holds both outputs. */
export function tool(program, args, { cwd, env = {}, installed, aws5, ...options } = {}) {
  return execa(program, args, {
    cwd,
    env: { ...toolEnvironment({ installed, aws5 }), ...env },
    extendEnv: false,
    reject: false,
    all: true,
    ...options,
  });
}

/** The same as `tool`, for an engine whose cloud providers come through the relay. */
function relayedTool(engine, args, { cwd, env, aws5 }) {
  const whole = { ...toolEnvironment({ aws5 }), ...env };
  const relay = relayProviders(inject(aws5 ? "aws5" : "tools"), { cwd, env: whole });
  const running = tool(engine, args, { cwd, env: { ...whole, ...relay.env } });
  running.then(relay.stop);
  return running;
}

/**
 * One engine in one folder. `env` is added to every command, such as `moto.env`.
 * With `relayed: false` the engine starts its providers itself, and knows the types that the folder does not name.
 */
export function engineIn(engine, cwd, { env = {}, installed = false, aws5 = false, relayed = true } = {}) {
  const attempt = (command, ...args) => {
    // `providers schema` is asked for every type.
    const start = relayed && !installed && inject("tools") && command !== "providers" ? relayedTool : tool;
    return start(engine, [command, "-no-color", ...args], { cwd, env, installed, aws5 });
  };
  const run = async (...args) => {
    const result = await attempt(...args);
    if (result.failed)
      throw new Error(
        `${engine} ${args.join(" ")} failed:\n${(result.all || result.message).replace(/^\{"@level":"info".*\n/gm, "")}`,
      );
    return result.stdout;
  };
  return {
    folder: cwd,
    attempt,
    /** Returns standard output, and throws with all the output when the command fails. */
    run,
    init: () => run(installed || !inject("tools") ? "init" : "get"),
    apply: (...args) => run("apply", "-auto-approve", ...args),
    outputs: async () =>
      Object.fromEntries(
        Object.entries(JSON.parse(await run("output", "-json"))).map(([name, { value }]) => [name, value]),
      ),
    /** What a plan would do, as sorted lines such as `create aws_vpc.main`. An unchanged folder gives none. */
    async plan(...args) {
      const events = (await run("plan", "-json", ...args)).split("\n").filter((line) => line.startsWith("{"));
      return events
        .map((line) => JSON.parse(line))
        .filter((event) => event.type === "planned_change" && event.change.action !== "read")
        .map(({ change }) => `${change.action} ${change.resource.addr}`)
        .sort();
    },
  };
}

/** `files` in a temporary folder, ready for commands. */
export async function workspace(engine, files, options) {
  const ready = engineIn(engine, tempFolder(files), options);
  await ready.init();
  return ready;
}
