import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const PATH = /\$\{path\.(?:module|root)\}\/([^"\s]+)|^\s*source\s*=\s*"(\.\.?\/[^"]*)"/gm;

/** Every path in the code under `top`, as the engine follows it, from `top`. One that leads nowhere starts with "missing". */
export function pathsWrittenIn(top) {
  const files = readdirSync(top, { recursive: true }).filter((name) => /\.(tf|pkr\.hcl|tftest\.hcl)$/.test(name));
  const found = files.flatMap((name) => {
    const folder = realpathSync(dirname(join(top, name))).replace(/\/tests$/, "");
    return Array.from(readFileSync(join(top, name), "utf8").matchAll(PATH), ([, file, source]) => {
      const target = join(folder, file ?? source);
      return `${existsSync(target) ? "" : "missing "}${relative(top, target) || "."}`;
    });
  });
  return [...new Set(found)].sort();
}

/** A module's folder and the folder that calls it, in each position that one can have to the other. */
export const POSITIONS = [
  ["below the caller", "modules/queue", "."],
  ["directly below it", "queue", "."],
  ["below a folder with the run's name", "queue/v2", "."],
  ["where a wizard has a module of its own", "modules/server", "."],
  ["below a caller that is not here", "envs/prod/modules/queue", "envs/prod"],
  ["beside it", "queue", "live"],
  ["in another branch", "modules/queue", "envs/prod"],
  ["above it", "queue", "queue/example"],
  ["far above it", ".", "examples/simple"],
  ["in a folder with spaces and dots", "..my modules/queue", "."],
];
