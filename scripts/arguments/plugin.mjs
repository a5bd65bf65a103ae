// Asks a provider what the engine would ask it, over version 5 of the plugin protocol. A plan takes milliseconds that way.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:http2";
import { createConnection } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { GUARD } from "../support/tools.mjs";
import { fieldsOf, message, pack, unpack } from "./wire.mjs";

/** The protocol's public constant, by which a provider knows that it was started as a plugin. */
const HANDSHAKE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

const dynamicValue = (value) => message({ 1: pack(value) });

/** Names only, without indexes and keys. */
function pathOf(bytes = Buffer.alloc(0)) {
  return (fieldsOf(bytes)[1] ?? []).flatMap((step) => fieldsOf(step)[1] ?? []).join(".");
}

function errorsOf(diagnostics = []) {
  const errors = diagnostics.map(fieldsOf).filter((fields) => fields[1]?.[0] === 1);
  return errors.map((fields) => ({ text: `${fields[2]} ${fields[3] ?? ""}`, path: pathOf(fields[4]?.[0]) }));
}

/** A provider under the engine tests' guard. Invented values can crash it, and it is then started again. */
export class Plugin {
  constructor(program, settings, env = {}) {
    Object.assign(this, { program, settings, env });
  }

  async start() {
    this.home = mkdtempSync(join(tmpdir(), "tf-wizard-plugin-"));
    const own = {
      HOME: this.home,
      TMPDIR: this.home,
      GOGC: "400",
      GOMAXPROCS: "1",
      TF_LOG_SDK: "off",
      TF_LOG_PROVIDER_AWS: "off",
    };
    const env = { ...GUARD, ...this.env, ...own, TF_PLUGIN_MAGIC_COOKIE: HANDSHAKE, PLUGIN_PROTOCOL_VERSIONS: "5" };
    this.process = execa(this.program, { cwd: this.home, env, extendEnv: false, stderr: "ignore", reject: false });
    const [greeting] = await once(this.process.stdout, "data");
    const socket = String(greeting).split("|")[3];
    this.session = connect("http://localhost", { createConnection: () => createConnection(socket) });
    this.session.on("error", () => {});
    const errors = errorsOf((await this.send("Configure", { 1: "1.15.5", 2: dynamicValue(this.settings) }))[1]);
    if (errors.length > 0) throw new Error(`The provider refused its settings: ${errors[0].text}`);
  }

  async stop() {
    this.session.destroy();
    this.process.kill("SIGKILL");
    await this.process;
    rmSync(this.home, { recursive: true, force: true });
  }

  async send(method, fields) {
    const body = message(fields);
    const frame = Buffer.alloc(5);
    frame.writeUInt32BE(body.length, 1);
    const headers = { ":method": "POST", ":path": `/tfplugin5.Provider/${method}`, "content-type": "application/grpc" };
    const request = this.session.request(headers, { signal: AbortSignal.timeout(60_000) });
    const answer = Buffer.concat(await request.end(Buffer.concat([frame, body])).toArray());
    if (answer.length === 0) throw new Error(`No answer to ${method}`);
    return fieldsOf(answer.subarray(5));
  }

  /** Undefined when the provider crashed. */
  async ask(method, fields) {
    try {
      return await this.send(method, fields);
    } catch {
      await this.stop();
      await this.start();
    }
  }

  async validate(type, configuration) {
    const answer = await this.ask("ValidateResourceTypeConfig", { 1: type, 2: dynamicValue(configuration) });
    return errorsOf(answer?.[1]);
  }

  async plan(type, prior, proposed, configuration) {
    const values = { 2: dynamicValue(prior), 3: dynamicValue(proposed), 4: dynamicValue(configuration) };
    const answer = await this.ask("PlanResourceChange", { 1: type, ...values });
    if (!answer) return { error: { text: "The provider crashed." }, hasCrashed: true };
    const [error] = errorsOf(answer[4]);
    if (error) return { error };
    const planned = unpack(fieldsOf(answer[1][0])[1][0]);
    return { planned, replacing: (answer[2] ?? []).map(pathOf), isOlderSdk: answer[5]?.[0] === 1 };
  }
}
