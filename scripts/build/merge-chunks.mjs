// esbuild makes a chunk for each set of entries that share code, and opening a file costs more than a small one saves.
import { basename } from "node:path";
import { build } from "esbuild";

/** Writing has the tightest target, so its chunks are merged. */
const WRITING = /^source\/commands\/new\.ts$|^wizards\/[^/]+\/wizard\.ts$/;
/** What is left of their chunks is merged next. */
const READING = /^source\/commands\/(preview|tour|trace)\.ts$/;
const RULES = /^wizards\/[^/]+\/rules(\/index)?\.ts$/;
/** These must not load more than they did. */
const OTHER_STARTS = /^source\/(cli|commands\/(why|check|menu))\.ts$/;

/** The pieces that an entry loads before it runs. */
function loadedBy(entry, outputs) {
  const found = new Set([entry]);
  for (const name of found)
    for (const { path, kind, external } of outputs[name].imports)
      if (kind === "import-statement" && !external) found.add(path);
  return found;
}

/** The chunks that the same starts load, by each of their names. */
function groupsIn(outputs) {
  const starts = (pattern) =>
    Object.keys(outputs).flatMap((name) => (pattern.test(outputs[name].entryPoint) ? [loadedBy(name, outputs)] : []));
  const [writing, others] = [starts(WRITING), starts(OTHER_STARTS)];
  const chunks = [...new Set(writing.flatMap((loaded) => [...loaded]))].filter((name) => !outputs[name].entryPoint);
  const usersOf = (name) => [...writing, ...others].map((loaded) => loaded.has(name)).join();
  // All rules are loaded together, so they count as one start.
  const reading = [...starts(READING), new Set(starts(RULES).flatMap((loaded) => [...loaded]))];
  const rest = [...new Set(reading.flatMap((loaded) => [...loaded]))].filter(
    (name) => !outputs[name].entryPoint && !chunks.includes(name),
  );
  const readersOf = (name) => [...reading, ...others].map((loaded) => loaded.has(name)).join();
  const grouped = (all, keyOf) => all.map((name) => [name, all.filter((other) => keyOf(other) === keyOf(name))]);
  return new Map([...grouped(chunks, usersOf), ...grouped(rest, readersOf)]);
}

/** Splits the pieces again, after each entry that uses a part of a group was made to import all of it. */
export function withMergedChunks({ metafile: { outputs }, outputFiles }, options) {
  const groups = groupsIn(outputs);
  const texts = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  for (const name of Object.keys(outputs).filter((one) => outputs[one].entryPoint)) {
    const whole = new Set([...loadedBy(name, outputs)].flatMap((chunk) => groups.get(chunk) ?? []));
    const imports = [...whole].map((chunk) => `import "./${basename(chunk)}";`);
    texts.set(basename(name), texts.get(basename(name)) + imports.join(""));
  }
  const pieces = {
    name: "pieces",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path }) =>
        texts.has(basename(path)) ? { path: basename(path), namespace: "piece" } : { path, external: true },
      );
      bundler.onLoad({ filter: /./, namespace: "piece" }, ({ path }) => ({ contents: texts.get(path) }));
    },
  };
  return build({ ...options, entryPoints: ["cli.js"], format: "esm", splitting: true, plugins: [pieces] });
}
