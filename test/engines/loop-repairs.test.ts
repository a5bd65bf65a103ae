import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { scenarios } from "../../source/commands/scenarios.ts";
import { planFixes } from "../../source/features/fix/plan-fixes.ts";
import { relativeTo } from "../../source/features/review/review.ts";
import { withoutKeys } from "../../source/hcl/instance-address.ts";
import { readStates } from "../../source/repository/state.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { loopRepositories } from "../support/loop-repositories.ts";
import { ENGINES, engineIn } from "./support/engine.ts";

// One engine command judges a batch: each root is called as a module, with the values that its files and flags give.
// `fix` sees each repository alone, in a folder of its own, with only its own part of the state.

const RUNS = Number(process.env.TF_WIZARD_RUNS ?? 25);
const SEED = Number(process.env.TF_WIZARD_SEED ?? 0);
const BATCH = 25;

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

function batchFiles(repositories, usersOf) {
  const calls = repositories.flatMap((one, n) =>
    one
      .roots(usersOf(one))
      .map(
        ({ folder, values }, root) =>
          `module "r${n}_${root}" {\nsource = "./r${n}/${folder}"\n${values}}\noutput "r${n}_${root}" {\nvalue = module.r${n}_${root}\nsensitive = true\n}\n`,
      ),
  );
  return Object.assign(
    { "main.tf": calls.join("") },
    ...repositories.map((one, n) => under(`r${n}`, one.files(usersOf(one)))),
  );
}

/** What `show -json` would print in the root that is called as `call`. */
function ownState(shown, call) {
  const root = shown.values.root_module.child_modules.find(({ address }) => address === call);
  const module = JSON.parse(JSON.stringify({ ...root, address: undefined }).replaceAll(`${call}.`, ""));
  return JSON.stringify({ ...shown, values: { root_module: module } });
}

/** The same for the engine's own file. */
function ownStateFile(batch, call) {
  const stored = JSON.parse(readFileSync(join(batch, "terraform.tfstate"), "utf8"));
  const resources = stored.resources
    .filter(({ module }) => `${module}.`.startsWith(`${call}.`))
    .map((resource) => ({ ...resource, module: resource.module.slice(call.length + 1) || undefined }));
  return JSON.stringify({ ...stored, resources }, null, 2);
}

async function fixAlone(batch, shown, one, n) {
  const cwd = tempFolder(readTree(join(batch, `r${n}`)));
  const states = one.roots(one.users).flatMap(({ folder }, root) => {
    const path = join(cwd, folder, one.hasBackend ? `state${root}.json` : "terraform.tfstate");
    const call = `module.r${n}_${root}`;
    writeFileSync(path, one.hasBackend ? ownState(shown, call) : ownStateFile(batch, call));
    return one.hasBackend && one.withState ? readStates(path) : [];
  });
  const plan = await planFixes(
    one.paths,
    { answer: async () => undefined },
    { scenarios, cwd, states, allowDestroy: true },
  );
  writeTree(
    join(batch, `r${n}`),
    Object.fromEntries(relativeTo(cwd, plan.changes).map(({ path, after }) => [path, after])),
  );
  return plan;
}

/** The changes of a plan that were not predicted. */
function surprises(planned, { edited, roots, users }, n, { notes, review, report }) {
  const said = notes.join("\n");
  const own = planned.resource_changes.filter(({ address }) => address.startsWith(`module.r${n}_`));
  const triggers = (side, root) =>
    own
      .filter(({ address }) => address.startsWith(root))
      .map(({ change }) => JSON.stringify(change[side]?.triggers_replace));
  const resources = own.filter(({ address, change: { actions, before, after } }) => {
    const [, root] = /^(module\.\w+\.)/.exec(address);
    if (!["create", "delete"].includes(actions.join())) return actions.join() !== "no-op";
    // Whatever was said, nothing may be destroyed only to be made again under another key.
    if (triggers(before ? "after" : "before", root).includes(JSON.stringify((before ?? after).triggers_replace)))
      return true;
    const folder = join(report.cwd, roots(users)[/_(\d+)\.$/.exec(root)[1]].folder);
    const real = address.slice(root.length);
    const isPredicted = review.impact.predictions
      .flatMap(({ deployment, changes }) => (deployment.folder === folder ? changes : []))
      .some(
        (one) =>
          one.action === actions.join() &&
          (one.address.includes("[?]")
            ? withoutKeys(one.address.replaceAll("[?]", "")) === withoutKeys(real)
            : one.address === real),
      );
    return !isPredicted && !(edited && said.includes("or the plan destroys them"));
  });
  const outputs = Object.entries(planned.output_changes).filter(
    ([name, { actions }]) => name.startsWith(`r${n}_`) && actions.join() !== "no-op",
  );
  return [
    ...resources.map(({ address, change }) => `${change.actions} ${address}`),
    ...(said.includes("in the order of their new keys") ? [] : outputs.map(([name]) => `output ${name}`)),
  ];
}

test.concurrent.for(ENGINES)(
  "after fix, %s plans only what was announced",
  { timeout: 3_600_000 },
  async (name, { expect }) => {
    const counts = { "repaired from a local state": 0, "repaired from a given state": 0, declined: 0, "no finding": 0 };
    const wrong = [];
    const judge = async (done) => {
      const seed = 1000 * SEED + 100 * ENGINES.indexOf(name) + done / BATCH;
      const repositories = loopRepositories(seed, Math.min(BATCH, RUNS - done));
      const engine = engineIn(name, tempFolder(batchFiles(repositories, ({ users }) => users)));
      await engine.init();
      await engine.apply();
      const shown = JSON.parse(await engine.run("show", "-json"));
      writeTree(
        engine.folder,
        batchFiles(repositories, ({ users, edited }) => edited ?? users),
      );
      await engine.run("fmt", "-recursive");
      const fixes = [];
      for (const [n, one] of repositories.entries()) fixes.push(await fixAlone(engine.folder, shown, one, n));
      await engine.run("fmt", "-recursive", "-check", "-diff");
      await engine.run("plan", "-out=plan", "-refresh=false");
      const planned = JSON.parse(await engine.run("show", "-json", "plan"));
      for (const [n, { changes, left, notes, report }] of fixes.entries()) {
        expect(report.failedRules).toEqual([]);
        const { hasBackend, withState } = repositories[n];
        if (hasBackend && !withState) expect(changes).toEqual([]);
        const repair = `repaired from a ${hasBackend ? "given" : "local"} state`;
        counts[changes.length > 0 ? repair : left.length > 0 ? "declined" : "no finding"]++;
        const found = changes.length > 0 ? surprises(planned, repositories[n], n, fixes[n]) : [];
        if (found.length > 0)
          wrong.push(
            [`seed ${seed}, repository ${n}`, ...found, ...notes, ...changes.map(({ after }) => after)].join("\n"),
          );
      }
    };
    const starts = Array.from({ length: Math.ceil(RUNS / BATCH) }, (_, index) => index * BATCH);
    const lane = async () => {
      while (starts.length > 0) await judge(starts.shift());
    };
    await Promise.all([lane(), lane(), lane()]);
    if (process.env.TF_WIZARD_RUNS) console.log(name, { ...counts, wrong: wrong.length });
    expect(wrong.join("\n\n")).toBe("");
    // Declining everything would pass the above.
    expect(
      Math.min(counts["repaired from a local state"], counts["repaired from a given state"]),
    ).toBeGreaterThanOrEqual(RUNS / 25);
  },
);
