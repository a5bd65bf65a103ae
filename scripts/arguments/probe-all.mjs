import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "../support/tools.mjs";
import { Plugin } from "./plugin.mjs";
import { probe } from "./probe.mjs";
import { only } from "./samples.mjs";
import { nodesOf } from "./tree.mjs";

/** Probes each resource type of a pinned provider. Results are kept, so that a long run can go on where it stopped. */
export async function probeAll({ name, version, program, trees }, settings = {}, env = {}, samples = {}) {
  const folder = join(cacheFolder, "probes", `${name}-${version}`);
  mkdirSync(folder, { recursive: true });
  const fileOf = (type) => join(folder, `${type}.json`);
  const waiting = Object.keys(trees.resource).filter((type) => !existsSync(fileOf(type)));
  const work = async () => {
    const plugin = new Plugin(program, only(trees.settings, settings), env);
    await plugin.start();
    try {
      for (let type = waiting.shift(); type; type = waiting.shift()) {
        console.error(`${type}, and ${waiting.length} more`);
        await probe(plugin, type, trees.resource[type], samples[type]);
        const found = [...nodesOf(trees.resource[type])]
          .filter(([, node]) => node.replaces || node.fallback !== undefined || node.isComputed)
          .map(([path, { replaces, fallback, isComputed }]) => [path, { replaces, fallback, isComputed }]);
        writeFileSync(fileOf(type), JSON.stringify(Object.fromEntries(found)));
      }
    } finally {
      await plugin.stop();
    }
  };
  if (waiting.length > 0) await Promise.all([work(), work()]);
  for (const [type, tree] of Object.entries(trees.resource)) {
    const found = JSON.parse(readFileSync(fileOf(type), "utf8"));
    for (const [path, node] of nodesOf(tree)) Object.assign(node, Object.hasOwn(found, path) && found[path]);
  }
}
