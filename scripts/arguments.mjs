// Rewrites one of the tables in source/repository/schemas/arguments/. docs/testing.md says how to run it.
import { writeFileSync } from "node:fs";
import { builtInTrees, pinnedProvider } from "./arguments/providers.mjs";
import { addOlder, compact } from "./arguments/tree.mjs";
import { installOlderProviders, installSmallProviders, installTools } from "./support/tools.mjs";

const SMALL = ["archive", "cloudinit", "external", "http", "local", "null", "random", "time", "tls"];

async function aws() {
  const current = pinnedProvider(installTools(), "aws");
  const older = pinnedProvider(installOlderProviders(), "aws");
  for (const mode of ["resource", "data"]) {
    for (const [type, tree] of Object.entries(older.trees[mode])) {
      if (current.trees[mode][type]) addOlder(current.trees[mode][type], tree);
      else current.trees[mode][type] = tree;
    }
  }
  return compact(current.trees, [`aws ${current.version}`, `aws ${older.version}`]);
}

async function small() {
  const trees = builtInTrees();
  const about = [];
  for (const name of SMALL) {
    const provider = pinnedProvider(installSmallProviders(), name);
    for (const mode of ["resource", "data"]) Object.assign(trees[mode], provider.trees[mode]);
    about.push(`${name} ${provider.version}`);
  }
  return compact(trees, about);
}

function fromSource(name) {
  const provider = pinnedProvider(installTools(), name);
  return compact(provider.trees, [`${name} ${provider.version}`]);
}

const TABLES = { aws, small, azurerm: () => fromSource("azurerm"), google: () => fromSource("google") };
const [table] = process.argv.slice(2);
if (!TABLES[table]) throw new Error(`Name one table: ${Object.keys(TABLES).join(", ")}.`);
const file = new URL(`../source/repository/schemas/arguments/${table}.json`, import.meta.url);
writeFileSync(file, `${JSON.stringify(await TABLES[table](), null, 2)}\n`);
