/** The system picks the port, and only our own process can tell us which. */
export const MOTO_ARGUMENTS = ["-H", "127.0.0.1", "-p", "0"];

/** The address that a `moto_server` which we started says it listens on. */
export function addressOfMoto(server) {
  let said = "";
  return new Promise((resolve, reject) => {
    server.once("exit", () => reject(new Error(`moto did not start: ${said}`)));
    server.stderr.on("data", (chunk) => {
      if (said.length < 10_000) said += chunk;
      const [, url] = /Running on (http:\/\/127\.0\.0\.1:\d+)\s/.exec(said) ?? [];
      if (url) resolve(url);
    });
  });
}
