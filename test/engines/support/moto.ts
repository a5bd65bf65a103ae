import { createServer } from "node:net";
import { addressOfMoto, MOTO_ARGUMENTS } from "../../../scripts/support/moto.mjs";
import { tool } from "./engine.ts";

export function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

/** An AWS emulator on loopback. Pass `env` to an engine, and call `stop` afterwards. */
export async function startMoto() {
  const server = tool("moto_server", MOTO_ARGUMENTS, { stdout: "ignore", all: false, buffer: false });
  const url = await addressOfMoto(server);
  return {
    url,
    env: { AWS_ENDPOINT_URL: url },
    async stop() {
      server.kill();
      await server;
    },
  };
}
