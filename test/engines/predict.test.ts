// Holds the prediction of random edits to real plans over applied state. TF_WIZARD_RUNS is the number of edits of each
// repository, and with it every layout is run.

import { appendFileSync, realpathSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { afterAll, describe, expect, inject, test } from "vitest";
import { impactOf } from "../../source/change/impact.ts";
import { reachedInRepository } from "../../source/change/predict/reached.ts";
import { pickedBy } from "../../source/hcl/address.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { isExact, isSensitive } from "../../source/repository/values/marks.ts";
import { plainValue } from "../../source/repository/values/show.ts";
import { chance } from "../support/chance.ts";
import { tempFolder, writeTree } from "../support/folders.ts";
import { randomEdit, wiringFiles } from "../support/seeded-edits.ts";
import { LAYOUT_NAMES, seededLayout, withLinks } from "../support/seeded-layouts.ts";
import { ENGINES, tool } from "./support/engine.ts";

const SEED = Number(process.env.TF_WIZARD_SEED ?? 1);
const RUNS = Number(process.env.TF_WIZARD_RUNS ?? 6);
const LAYOUTS = process.env.TF_WIZARD_RUNS ? [...LAYOUT_NAMES, "terragrunt"] : ["folders", "makefile", "terragrunt"];

/** A unit for each environment, with the values of the layout `folders` as its inputs. */
function asUnits({ files, deployments }) {
  const code = Object.entries(files).flatMap(([path, text]) => {
    if (!path.startsWith("envs/")) return [[path, text]];
    const [, name, own] = /^envs\/([^/]+)\/(.*)/.exec(path);
    if (own.endsWith(".tfvars"))
      return [
        [
          `live/${name}/terragrunt.hcl`,
          `include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n\ninputs = {\n${text}}\n`,
        ],
      ];
    return name === deployments[0].environment && own !== "backend.tf" ? [[`stacks/app/${own}`, text]] : [];
  });
  const root = `terraform {\n  source = "../..//stacks/app"\n}\n\nremote_state {\n  backend  = "local"\n  generate = { path = "backend.tf", if_exists = "overwrite" }\n  config   = { path = "\${get_terragrunt_dir()}/own.tfstate" }\n}\n`;
  return {
    files: { ...Object.fromEntries(code), "live/root.hcl": root },
    links: {},
    deployments: deployments.map((one) => ({ ...one, root: `live/${one.environment}`, isUnit: true })),
  };
}

function seededRepository(name, seed) {
  const seeded = name === "terragrunt" ? asUnits(seededLayout("folders", seed)) : seededLayout(name, seed);
  const roots = Object.keys(seeded.files).flatMap((path) =>
    path.endsWith("/variables.tf") ? posix.dirname(path) : [],
  );
  const wiring = roots.map((root) => wiringFiles(chance(seed), root));
  const linked = Object.entries(seeded.links).flatMap(([path, target]) =>
    path.endsWith("main.tf") ? [[path, target].map((one) => one.replace("main.tf", "wiring.tf"))] : [],
  );
  return {
    ...seeded,
    files: Object.assign({}, seeded.files, ...wiring),
    links: { ...seeded.links, ...Object.fromEntries(linked) },
  };
}

/** Each deployment keeps its own `init`, so none is repeated. */
function runnerFor(engine, top, truth) {
  const env = { ...truth.planEnv, TF_DATA_DIR: tempFolder() };
  const terragrunt = inject("terragrunt");
  const unit = ["run", "--tf-path", engine, "--tf-forward-stdout", "--log-disable", "--"];
  const run = (args, own = env) =>
    tool(...(truth.isUnit ? [terragrunt, [...unit, ...args]] : [engine, args]), {
      cwd: join(top, truth.root),
      env: own,
    });
  const saved = join(tempFolder(), "plan.out");
  return {
    init: () => run(truth.init, { TF_DATA_DIR: env.TF_DATA_DIR }),
    async apply() {
      const { failed, all } = await run(["apply", "-auto-approve", "-no-color", ...truth.plan.slice(1)]);
      expect(failed, all).toBe(false);
    },
    /** Its rows, or the error. */
    async plan() {
      const attempt = () => run([...truth.plan, "-no-color", "-detailed-exitcode", "-lock=false", `-out=${saved}`]);
      let planned = await attempt();
      if (/Module (not installed|source has changed)/.test(planned.all)) planned = await run(["get"]).then(attempt);
      if (planned.exitCode === 1) return planned.all;
      if (planned.exitCode === 0) return [];
      return JSON.parse((await run(["show", "-json", saved])).stdout).resource_changes.flatMap(realRow);
    },
  };
}

function realRow({ address, previous_address: from, mode, change }) {
  const [first, second] = change.actions;
  const action = second ? "replace" : first === "no-op" ? from && "move" : first;
  return mode === "managed" && action ? { address, from, action, change } : [];
}

const covers = ({ address }, real) =>
  new RegExp(`^${address.replace(/[.[\]?*+$()|\\]/g, "\\$&").replaceAll("\\[\\?\\]", "(\\[[^\\]]*\\])?")}$`).test(
    real.address,
  );
const destroys = ({ action }) => action === "delete" || action === "replace";
const lineOf = ({ action, address, from }) => `${action} ${address}${from ? ` from ${from}` : ""}`;

/** What is said of a value must be what the plan has there. JSON text is followed into. */
function falseValues(row, { change }) {
  const at = (value, path) =>
    path.reduce((outer, step) => (typeof outer === "string" ? JSON.parse(outer) : outer)?.[pickedBy(step)], value) ??
    null;
  return row.arguments.flatMap((argument) =>
    ["before", "after"].flatMap((side) => {
      const [said, isUnknown] = [argument[side], at(change.after_unknown, argument.path.slice(0, 1)) === true];
      if (!isExact(said) || isSensitive(said) || !change[side] || (side === "after" && isUnknown)) return [];
      const real = at(change[side], argument.path);
      return expect.objectContaining({ real }).asymmetricMatch({ real: plainValue(said) })
        ? []
        : [`${row.address} ${side} ${JSON.stringify([plainValue(said), real])}`];
    }),
  );
}

function verdictOn(rows, problems, real) {
  if (typeof real === "string")
    return {
      isBroken: true,
      isCaught: problems.length > 0,
      error: /Error: .*/.exec(real)?.[0],
      faults: [],
      isExact: true,
      rows: 0,
    };
  const stops = problems.filter(({ stopsPlan, message }) => stopsPlan && !message.includes(" may "));
  const same = (row) => real.find((one) => lineOf(one) === lineOf(row));
  const faults = [
    ...real.flatMap((one) => (rows.some((row) => covers(row, one)) ? [] : `missed: ${lineOf(one)}`)),
    ...real.flatMap((one) =>
      !destroys(one) || rows.some((row) => covers(row, one) && destroys(row)) ? [] : `missed loss: ${lineOf(one)}`,
    ),
    ...rows.flatMap((row) => (row.isCertain && !same(row) ? `false: ${lineOf(row)}` : [])),
    ...stops.map(({ message }) => `false problem: ${message}`),
    ...rows.flatMap((row) => (same(row) && row.isCertain ? falseValues(row, same(row)) : [])),
  ];
  const isLike = (row, one) => covers(row, one) && row.action === one.action;
  const extra = rows.filter((row) => !real.some((one) => isLike(row, one)));
  return {
    faults,
    rows: real.length,
    extra: extra.map(lineOf),
    isExact: extra.length === 0 && real.every((one) => rows.some((row) => isLike(row, one))),
  };
}

function impactIn(top, edits) {
  const before = new Repository(new Sources(top));
  const after = before.with(new Map(Object.entries(edits).map(([path, text]) => [join(top, path), text])));
  return impactOf(reachedInRepository(before, after, top), before, after);
}

function write(top, files) {
  for (const [path, text] of Object.entries(files))
    if (text === undefined) rmSync(join(top, path), { force: true });
    else writeTree(top, { [path]: text });
}

const planned = [];

afterAll(() => {
  expect(planned.filter(({ isExact }) => isExact).length).toBeGreaterThanOrEqual(planned.length * 0.9);
});

describe.each(ENGINES)("%s", (engine) => {
  test.each(LAYOUTS)("plans what is predicted in the layout %s", { timeout: 60_000 + RUNS * 30_000 }, async (name) => {
    const seed = SEED * 1000 + LAYOUTS.indexOf(name) * 2 + ENGINES.indexOf(engine);
    const seeded = seededRepository(name, seed);
    if (engine === "tofu") seeded.files[".opentofu-version"] = "1.11.5\n";
    const [ours, theirs] = [0, 1].map(() => realpathSync(withLinks(tempFolder(seeded.files), seeded)));
    const random = chance(seed);
    const truths = seeded.deployments.slice(0, 2);
    const runners = truths.map((truth) => runnerFor(engine, theirs, truth));
    for (const runner of runners) await runner.init();
    for (const runner of runners) await runner.apply();

    const results = [];
    while (results.filter(({ isBroken }) => !isBroken).length < RUNS) {
      const { edits, kinds } = randomEdit(seeded.files, random);
      const { predictions, problems } = impactIn(ours, edits);
      write(theirs, edits);
      const truth = random.pick(truths);
      const isIt = ({ deployment }) =>
        deployment.environment === truth.environment &&
        `${deployment.varFiles}` === `${truth.varFiles.map((path) => join(ours, path))}`;
      const real = await runners[truths.indexOf(truth)].plan();
      const result = {
        engine,
        name,
        turn: results.length,
        kinds,
        ...verdictOn(predictions.find(isIt)?.changes ?? [], problems.filter(isIt), real),
      };
      write(theirs, Object.fromEntries(Object.keys(edits).map((path) => [path, seeded.files[path]])));
      results.push(result);
      const isOdd = result.faults.length > 0 || !result.isExact || (result.isBroken && !result.isCaught);
      const before = Object.fromEntries(Object.keys(edits).map((path) => [path, seeded.files[path]]));
      if (process.env.TF_WIZARD_REPORT)
        appendFileSync(
          process.env.TF_WIZARD_REPORT,
          `${JSON.stringify({ ...result, ...(isOdd && { edits, before }) })}\n`,
        );
    }
    planned.push(...results.filter(({ isBroken }) => !isBroken));
    expect(results.filter(({ faults }) => faults.length > 0)).toEqual([]);
    expect(results.reduce((sum, { rows }) => sum + rows, 0)).toBeGreaterThan(0);
  });
});
