// Rewrites one of the tables in source/repository/schemas/arguments/. docs/testing.md says how to run it.
import { writeFileSync } from "node:fs";
import { markByHand } from "./arguments/aws-by-hand.mjs";
import { AWS_SAMPLES } from "./arguments/aws-samples.mjs";
import { markAzurerm } from "./arguments/azurerm.mjs";
import { markGoogle } from "./arguments/google.mjs";
import { startMoto } from "./arguments/moto.mjs";
import { probeAll } from "./arguments/probe-all.mjs";
import { builtInTrees, pinnedProvider } from "./arguments/providers.mjs";
import { addOlder, compact } from "./arguments/tree.mjs";
import { installOlderProviders, installSmallProviders, installTools } from "./support/tools.mjs";

const SMALL = ["archive", "cloudinit", "external", "http", "local", "null", "random", "time", "tls"];

async function aws() {
  const current = pinnedProvider(installTools(), "aws");
  const older = pinnedProvider(installOlderProviders(), "aws");
  const moto = await startMoto();
  try {
    const settings = { region: "us-east-1", max_retries: 1, s3_use_path_style: true, skip_metadata_api_check: "true" };
    await probeAll(current, settings, { AWS_ENDPOINT_URL: moto.url }, AWS_SAMPLES);
  } finally {
    moto.stop();
  }
  markByHand(current.trees.resource);
  for (const mode of ["resource", "data"]) {
    for (const [type, tree] of Object.entries(older.trees[mode])) {
      if (current.trees[mode][type]) addOlder(current.trees[mode][type], tree);
      else current.trees[mode][type] = tree;
    }
  }
  return compact(current.trees, [
    `aws ${current.version}: its schema and its plans`,
    `aws ${older.version}: its schema`,
  ]);
}

async function small() {
  const trees = builtInTrees();
  trees.resource.terraform_data.input.replaces = "never";
  trees.resource.terraform_data.triggers_replace.replaces = "always";
  const about = [];
  for (const name of SMALL) {
    const provider = pinnedProvider(installSmallProviders(), name);
    await probeAll(provider);
    for (const mode of ["resource", "data"]) Object.assign(trees[mode], provider.trees[mode]);
    about.push(`${name} ${provider.version}: its schema and its plans`);
  }
  return compact(trees, about);
}

function fromSource(name, mark) {
  if (!checkout) throw new Error(`Also give the path of a checkout of hashicorp/terraform-provider-${name}.`);
  const provider = pinnedProvider(installTools(), name);
  mark(provider, checkout);
  return compact(provider.trees, [`${name} ${provider.version}: its schema, and the marks in its source`]);
}

const TABLES = {
  aws,
  small,
  azurerm: () => fromSource("azurerm", markAzurerm),
  google: () => fromSource("google", markGoogle),
};
const [table, checkout] = process.argv.slice(2);
if (!TABLES[table]) throw new Error(`Name one table: ${Object.keys(TABLES).join(", ")}.`);
const file = new URL(`../source/repository/schemas/arguments/${table}.json`, import.meta.url);
writeFileSync(file, `${JSON.stringify(await TABLES[table](), null, 2)}\n`);
