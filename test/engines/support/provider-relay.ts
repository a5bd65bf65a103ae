// An engine command spends most of its time starting a cloud provider and reading the schemas of its thousands of types.
// This relay stands between the two, on a unix socket. It hands over the schemas of the types that the folder names,
// and passes every other call to the real provider.

import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { connect as connectHttp2, createServer } from "node:http2";
import { connect } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { execa } from "execa";
import { afterAll } from "vitest";
import { tempFolder } from "../../support/folders.ts";
import { narrowedSchema, wordsIn } from "./provider-schema.ts";

const PROVIDERS = ["aws", "azurerm", "google"];
const SERVICE = "/tfplugin5.Provider/";
const GRPC = { "content-type": "application/grpc" };
const [OK, UNIMPLEMENTED, INTERNAL] = ["0", "12", "13"];
/** What an engine tells a provider that it starts. The cookie is the same for all, and no secret. */
const HANDSHAKE = {
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_PROTOCOL_VERSIONS: "5",
};

function startProvider(prefix, name, { cwd, env }) {
  const versions = join(prefix, "plugins/registry.terraform.io/hashicorp", name);
  const program = readdirSync(versions, { recursive: true }).find((path) => path.includes("terraform-provider-"));
  const running = execa(join(versions, program), {
    cwd,
    env: { ...env, ...HANDSHAKE, PLUGIN_UNIX_SOCKET_DIR: tempFolder() },
    extendEnv: false,
    reject: false,
    buffer: false,
    stderr: "ignore",
  });
  // Only our own process can tell us its socket.
  const session = Promise.race([once(running.stdout, "data"), running.then(({ message }) => [message])]).then(
    ([said]) => {
      const socket = /^1\|5\|unix\|([^|]+)\|grpc\|/.exec(said)?.[1];
      if (!socket) throw new Error(`The ${name} provider did not start: ${said}`);
      // A lost connection also fails each call, which is where it is reported.
      return connectHttp2("http://localhost", { createConnection: () => connect(socket) }).on("error", () => {});
    },
  );
  return {
    async call(path, message) {
      const request = (await session).request({ ...GRPC, ":method": "POST", ":path": path, te: "trailers" });
      const trailers = { "grpc-status": INTERNAL, "grpc-message": `The ${name} provider gave no answer.` };
      const note = ({ "grpc-status": status, "grpc-message": text = "" }) =>
        status && Object.assign(trailers, { "grpc-status": status, "grpc-message": text });
      request.on("response", note).on("trailers", note).end(message);
      return { body: await buffer(request), trailers };
    },
    stop() {
      running.kill();
      return running;
    },
  };
}

/** Providers that are never configured, and so can only validate. A test file's commands share them. */
const unconfigured = new Map();
afterAll(() => Promise.all([...unconfigured.values()].map((provider) => provider.stop())));

function sharedProvider(prefix, name, env) {
  const key = JSON.stringify([prefix, name, { ...env, HOME: undefined }]);
  if (!unconfigured.has(key)) unconfigured.set(key, startProvider(prefix, name, { cwd: tempFolder(), env }));
  return unconfigured.get(key);
}

/** Asked for once, and kept with the installation, which is made anew when a version changes. */
async function wholeSchema(prefix, name, env) {
  const path = join(prefix, `${name}.schema`);
  if (!existsSync(path)) {
    const { body, trailers } = await sharedProvider(prefix, name, env).call(`${SERVICE}GetSchema`, Buffer.alloc(5));
    if (trailers["grpc-status"] !== OK) throw new Error(trailers["grpc-message"]);
    writeFileSync(`${path}.${process.pid}`, body);
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path);
}

function reply(stream, { body, trailers }) {
  if (stream.destroyed) return;
  stream.respond(GRPC, { waitForTrailers: true });
  stream.on("wantTrailers", () => stream.sendTrailers(trailers)).end(body);
}

/** An engine connects once for each provider that it would have started. */
function serve(session, prefix, name, command, configured) {
  let own: ReturnType<typeof startProvider> | undefined;
  async function answer(path, stream) {
    // The other services carry a provider's logs, and tell it to end.
    if (!path.startsWith(SERVICE)) return { trailers: { "grpc-status": UNIMPLEMENTED } };
    const message = await buffer(stream.iterator({ destroyOnReturn: false }));
    if (path === `${SERVICE}GetSchema`) {
      const body = narrowedSchema(await wholeSchema(prefix, name, command.env), wordsIn(command.cwd));
      return { body, trailers: { "grpc-status": OK } };
    }
    if (path === `${SERVICE}Configure` && !own) {
      own = startProvider(prefix, name, command);
      configured.push(own);
    }
    return (own ?? sharedProvider(prefix, name, command.env)).call(path, message);
  }
  session.on("stream", async (stream, { ":path": path }) => {
    // An engine that ends just drops its connections.
    stream.on("error", () => {});
    const failure = (error) => ({ trailers: { "grpc-status": INTERNAL, "grpc-message": encodeURI(error.message) } });
    reply(stream, await answer(path, stream).catch(failure));
  });
}

/**
 * Relays for one command, which has the given folder and whole environment. A provider that it configures is a new
 * process in that folder and with that environment, as if the engine had started it. Add `env`, and `stop` afterwards.
 */
export function relayProviders(prefix, command) {
  const sockets = tempFolder();
  const configured = [];
  const servers = PROVIDERS.map((name) =>
    createServer()
      .on("session", (session) => serve(session, prefix, name, command, configured))
      .listen(join(sockets, name)),
  );
  const reattach = PROVIDERS.map((name) => [
    `hashicorp/${name}`,
    // `Test` keeps the engine from ending the process.
    {
      Protocol: "grpc",
      ProtocolVersion: 5,
      Pid: process.pid,
      Test: true,
      Addr: { Network: "unix", String: join(sockets, name) },
    },
  ]);
  return {
    env: { TF_REATTACH_PROVIDERS: JSON.stringify(Object.fromEntries(reattach)) },
    stop() {
      for (const server of servers) server.close();
      for (const provider of configured) provider.stop();
    },
  };
}
