// Folders that `new` wrote are given other values and edits, applied, updated and planned.
// TF_WIZARD_RUNS sets how many there are for each engine, and TF_WIZARD_SEED which.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { isDestructive } from "../../source/change/predict/model.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { newIn, updateIn } from "../support/in-process.ts";
import { ENGINES, engineIn } from "./support/engine.ts";

/** The predictions of the last update in each folder. */
const shown = vi.hoisted(() => new Map());

vi.mock("../../source/features/update/review.ts", async (original) => {
  const real = await original();
  const reviewUpdate = async (plan, ...rest) => {
    const review = await real.reviewUpdate(plan, ...rest);
    shown.set(plan.used.path, review.impact.predictions);
    return review;
  };
  return { ...real, reviewUpdate };
});

const RUNS = Number(process.env.TF_WIZARD_RUNS ?? 8);
const SEED = Number(process.env.TF_WIZARD_SEED ?? 1);

const approach = fc.constantFrom("flatten", "setproduct", "module", "block-per-user");
const servers = fc.shuffledSubarray(["north", "a-b", "10", "x${y}"], { minLength: 1, maxLength: 3 });
const users = fc.shuffledSubarray(["ann", "b-c", "東京"], { minLength: 1, maxLength: 2 });
const sometimes = (arbitrary) => fc.option(arbitrary, { freq: 2, nil: undefined });
const SOURCES = [
  "none",
  "tfvars",
  "json",
  "named",
  "environment",
  "override",
  "caller",
  "script",
  "flag",
  "workspaces",
];
const step = fc.record({
  approach: fc.option(approach, { freq: 5, nil: undefined }),
  servers: sometimes(servers),
  users: sometimes(users),
  name: fc.constantFrom(undefined, undefined, undefined, "other"),
});
const story = fc.record({
  first: fc.record({ approach, servers, users }),
  shared: fc.boolean(),
  source: fc.constantFrom(...SOURCES),
  values: fc.record({ servers, users: sometimes(users) }),
  edits: fc.subarray(["item", "moved block", "own in module", "own in root"]),
  steps: fc.array(step, { minLength: 1, maxLength: 2 }),
  withState: fc.boolean(),
});

const literal = (items) => JSON.stringify(items).replaceAll("${", () => "$${");
const assignments = (values) => Object.entries(values).map(([name, items]) => `${name} = ${literal(items)}`);
const setFlags = (answers) => Object.entries(answers).flatMap(([key, value]) => (value ? `${key}=${value}` : []));

/** Sets variables in one of the ways that people do. Gives what each workspace's engine commands need. */
function give(source, values, top, folder) {
  const lines = `${assignments(values).join("\n")}\n`;
  const flags = assignments(values).map((line) => `-var=${line.replace(" = ", "=")}`);
  const files = {
    tfvars: { "terraform.tfvars": lines },
    json: { "ours.auto.tfvars.json": JSON.stringify(values) },
    named: { "envs/prod.tfvars": lines },
    workspaces: { "envs/prod.tfvars": lines },
    script: { Makefile: `apply:\n\tterraform apply ${flags.join(" ")}\n` },
    override: {
      "override.tf": Object.entries(values)
        .map(([name, items]) => `variable "${name}" {\n  default = ${literal(items)}\n}\n`)
        .join(""),
    },
  };
  writeTree(folder, files[source] ?? {});
  if (source === "caller") writeTree(top, { "live/main.tf": `module "app" {\nsource = "../app"\n${lines}}\n` });
  const environment = Object.entries(values).map(([name, items]) => [`TF_VAR_${name}`, literal(items)]);
  const named = ["-var-file=envs/prod.tfvars"];
  if (source === "workspaces")
    return [
      { env: {}, args: [] },
      { env: { TF_WORKSPACE: "prod" }, args: named },
    ];
  const args = { named, script: flags, flag: flags }[source] ?? [];
  return [{ env: source === "environment" ? Object.fromEntries(environment) : {}, args }];
}

function editByHand(folder, edits, shared) {
  const [variables, child] = shared
    ? ["pairs-variables.tf", "pairs/modules/server"]
    : ["variables.tf", "modules/server"];
  let text = readFileSync(join(folder, variables), "utf8");
  if (edits.includes("item")) text = text.replace(/default *= \[\s*/, (start) => `${start}"by-hand",\n    `);
  if (edits.includes("moved block")) {
    const [block] = text.match(/^variable [\s\S]*?^}\n/m);
    text = text.replace(block, "");
    writeTree(folder, { "inputs.tf": block });
  }
  writeTree(folder, { [variables]: text });
  if (edits.includes("own in module") && existsSync(join(folder, child)))
    writeTree(folder, { [`${child}/mine.tf`]: 'resource "terraform_data" "mine" {}\n' });
  if (edits.includes("own in root"))
    writeTree(folder, {
      "mine.tf": `resource "terraform_data" "mine" {\n  for_each = var.${shared ? "pairs_" : ""}servers\n}\n`,
    });
}

const rowOf = ({ action, address, from }) => `${action} ${from ?? address} > ${address}`;

async function planned(ready, args) {
  const events = (await ready.run("plan", "-json", ...args)).split("\n").filter((line) => line.startsWith("{"));
  return events
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === "planned_change")
    .map(({ change }) => ({
      action: change.action,
      address: change.resource.addr,
      from: change.previous_resource?.addr,
    }));
}

/** The changes that were predicted with the values that a workspace gets. */
function changesFor({ env, args }, predictions) {
  const hasFile = args.some((one) => one.startsWith("-var-file"));
  const withFile = predictions.filter(({ previous }) => previous.varFiles.length > 0 === hasFile);
  const withEnvironment = withFile.filter(({ deployment }) =>
    Object.keys(env).some((name) => deployment.env.has(name)),
  );
  return (withEnvironment.length > 0 ? withEnvironment : withFile).flatMap(({ changes }) => changes);
}

async function play(engine, { first, shared, source, values, edits, steps, withState }) {
  const top = tempFolder({ ".git/HEAD": "", ...(shared ? { "app/theirs.tf": "locals {}\n" } : {}) });
  const folder = join(top, "app");
  const written = await newIn(folder, "nested-iteration", ["target=generic", ...setFlags(first)]);
  expect(written.exitCode, written.said).toBe(0);
  editByHand(folder, edits, shared);
  const code = () =>
    Object.entries(readTree(folder))
      .flatMap(([path, text]) => (/^(?!override)[^/]+\.tf$/.test(path) ? text : []))
      .join("");
  const stillDeclared = (entries) => entries.filter(([name, items]) => items && code().includes(`variable "${name}"`));
  let given = stillDeclared(Object.entries(values).map(([name, items]) => [shared ? `pairs_${name}` : name, items]));
  let workspaces = give(source, Object.fromEntries(given), top, folder);
  const inRoot = async ({ env }) => {
    const ready = engineIn(engine, source === "caller" ? join(top, "live") : folder, { env });
    if (source === "caller" || code().includes('\nmodule "')) await ready.run("get");
    return ready;
  };
  // Nothing in the folder shows a `-var`, so only the state can.
  const state =
    withState || source === "flag" ? workspaces.map((_, index) => join(top, `state-${index}.json`)) : undefined;
  for (const [index, workspace] of workspaces.entries()) {
    const ready = await inRoot(workspace);
    await ready.apply(...workspace.args);
    if (state) writeTree(top, { [`state-${index}.json`]: await ready.run("show", "-json") });
  }

  const updates = [];
  for (const answers of steps) {
    const [before, options] = [readTree(folder), { state, env: workspaces[0].env }];
    let result = await updateIn(folder, setFlags(answers), options);
    const predictions = shown.get(realpathSync(folder));
    const isAgreed = result.exitCode !== 0;
    if (isAgreed) {
      expect([result.exitCode, readTree(folder)], result.said).toEqual([1, before]);
      const keepsAll = !answers.servers && !answers.users && !answers.name && !edits.includes("own in module");
      const keepsVariables = ![first, ...steps].some(({ approach }) => approach === "block-per-user");
      // The shell may change what a script passes unquoted, so its keys are not known.
      expect(keepsAll && keepsVariables && source !== "script", result.said).toBe(false);
      // The yes is given only to a list of addresses, which the plan can then be held to.
      if (predictions?.some(({ doubts }) => doubts.length > 0) || /stop with an error/.test(result.said)) break;
      result = await updateIn(folder, setFlags(answers), { ...options, allowDestroy: true });
      if (result.exitCode !== 0) break;
    }
    updates.push({ said: result.said, isAgreed, changes: workspaces.map((one) => changesFor(one, predictions)) });
    given = stillDeclared(given);
    workspaces = give(source, Object.fromEntries(given), top, folder);
  }
  if (updates.length === 0) return "declined";

  const said = updates.map((one) => one.said).join("\n");
  for (const [at, workspace] of workspaces.entries()) {
    const real = await planned(await inRoot(workspace), workspace.args);
    const agreed = updates.flatMap(({ isAgreed, changes }) => (isAgreed ? changes[at].filter(isDestructive) : []));
    const stored = ({ from, address }) => from ?? address;
    expect(agreed.map(stored), said).toEqual(expect.arrayContaining(real.filter(isDestructive).map(stored)));
    // The prediction starts from the state, so the last one has all of the plan. It cannot see a `-var`.
    const last = updates.at(-1).changes[at];
    if (source === "flag" && given.length > 0) continue;
    const isForeseen = (change) =>
      last.some((one) =>
        one.isCertain || source !== "script"
          ? rowOf(one) === rowOf(change)
          : [stored(change), change.address.replace(/\["[^"]*"\]/g, "[?]")].includes(stored(one)),
      );
    expect(
      real.filter((change) => !isForeseen(change)),
      said,
    ).toEqual([]);
    expect(real.map(rowOf), said).toEqual(expect.arrayContaining(last.filter(({ isCertain }) => isCertain).map(rowOf)));
  }
  return "updated";
}

describe.each(ENGINES)("on %s, the plan is the one that update predicted", (engine) => {
  const counts = { updated: 0, declined: 0 };
  const stories = fc.sample(story, { numRuns: RUNS, seed: SEED * 2 + ENGINES.indexOf(engine), unbiased: true });

  test.concurrent.each(stories.map((one) => [JSON.stringify(one), one]))("%s", async (_, one) => {
    const outcome = await play(engine, one);
    counts[outcome]++;
  });

  afterAll(() => {
    if (process.env.TF_WIZARD_RUNS) console.log(engine, counts);
    expect(counts.updated).toBeGreaterThan(counts.declined);
  });
});
