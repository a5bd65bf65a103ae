// Bundles the program into dist/, or into the folder given as the first argument.
import { chmodSync, cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { toCommonJs } from "./build/common-js.mjs";
import { bundledLicences } from "./build/licences.mjs";
import { withMergedChunks } from "./build/merge-chunks.mjs";
import { dependencyPatches } from "./build/patches.mjs";
import { esbuildTextImports } from "./build/text-imports.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const outdir = process.argv[2] ? resolve(process.argv[2]) : join(root, "dist");

/** Libraries that source/base/libraries.ts requires on first use. A file of their own keeps them unparsed until then. */
const ON_DEMAND = {
  yaml: "yaml",
  ignore: "ignore",
  "string-width": "width",
  "csv-parse/sync": "csv",
  "jsonc-parser": "json",
  re2js: "re2",
  unbash: "shell",
  "@exodus/bytes/encoding-lite.js": "encodings",
};
/** The providers' tables, which are copied as they are and read on first use. */
const schemas = join(root, "source", "repository", "schemas");
const onDemand = {
  name: "on-demand",
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, kind }) =>
      kind === "require-call" && ON_DEMAND[path] ? { path: `./${ON_DEMAND[path]}.js`, external: true } : undefined,
    );
    bundler.onResolve({ filter: /^\.\/[\w/]+\.json$/ }, ({ path, resolveDir }) =>
      resolveDir === schemas ? { path: `./schemas/${path.slice(2)}`, external: true } : undefined,
    );
  },
};

const common = {
  absWorkingDir: root,
  outdir,
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
  platform: "node",
  target: "node20",
  legalComments: "none",
  logLevel: "warning",
};
const program = await build({
  ...common,
  entryPoints: ["source/cli.ts"],
  format: "esm",
  splitting: true,
  chunkNames: "[name]-[hash]",
  // It loads its WebAssembly from beside its own files, so it stays an ordinary dependency.
  external: ["@cdktf/hcl2json"],
  define: { "process.env.NODE_ENV": '"production"', "import.meta.url": "undefined" },
  plugins: [esbuildTextImports, onDemand, dependencyPatches],
});
const libraries = await build({
  ...common,
  entryPoints: Object.entries(ON_DEMAND).map(([name, out]) => ({ in: name, out })),
  format: "cjs",
  // jsonc-parser's other build requires its parts in a way that cannot be bundled.
  mainFields: ["module", "main"],
});

if (!process.argv[2]) rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir, { recursive: true });
for (const { path, text } of (await withMergedChunks(program, common)).outputFiles)
  writeFileSync(path, await toCommonJs(text, common));
for (const { path, text } of libraries.outputFiles) writeFileSync(path, text);
cpSync(schemas, join(outdir, "schemas"), { recursive: true, filter: (path) => !path.endsWith(".ts") });
writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
const inputs = Object.keys({ ...program.metafile.inputs, ...libraries.metafile.inputs });
writeFileSync(join(outdir, "LICENSES.txt"), bundledLicences(root, inputs));
chmodSync(join(outdir, "cli.js"), 0o755);
