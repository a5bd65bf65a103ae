import { join } from "node:path";
import { execa } from "execa";
import { GUARD, installTools } from "../support/tools.mjs";

/** An AWS emulator on loopback, for the few calls that the provider makes while it plans. */
export async function startMoto() {
  const options = { env: GUARD, extendEnv: false, stdout: "ignore", buffer: false, reject: false };
  const server = execa(join(installTools(), "bin/moto_server"), ["-H", "127.0.0.1", "-p", "0"], options);
  // The system picks the port, and only our own process can tell us which.
  const url = await new Promise((resolve, reject) => {
    server.stderr.on("data", (chunk) => {
      const address = /Running on (http:\/\/127\.0\.0\.1:\d+)\s/.exec(chunk)?.[1];
      if (address) resolve(address);
    });
    server.on("exit", () => reject(new Error("moto did not start.")));
  });
  return { url, stop: () => server.kill() };
}
