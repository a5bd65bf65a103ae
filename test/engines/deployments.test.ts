// Holds the deployments, their printed commands and their traced values to real plans.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commandsOf } from "../../source/repository/deployments/commands.ts";
import { rootInstanceOf } from "../../source/repository/deployments/root-instance.ts";
import { blocksBelow } from "../../source/repository/tracing/contents.ts";
import { locatedSettings, membersOfLocated } from "../../source/repository/tracing/locate.ts";
import { traceOf } from "../../source/repository/tracing/origin.ts";
import { layoutAt, layoutWith } from "../support/deployments.ts";
import { tempFolder, writeTree } from "../support/folders.ts";
import { LAYOUT_NAMES, seededLayout, withLinks } from "../support/seeded-layouts.ts";
import { ENGINES, tool } from "./support/engine.ts";

const SEED = Number(process.env.TF_WIZARD_SEED ?? 1);

async function run(program, args, options) {
  const { failed, all, stdout } = await tool(program, args, options);
  expect(failed, all).toBe(false);
  return stdout;
}

/** Every planned value that is no list or map, by its address. */
async function planned(engine, cwd) {
  const plan = JSON.parse(await run(engine, ["show", "-json", "plan.out"], { cwd }));
  const leaves = (address, value) =>
    value !== null && typeof value === "object"
      ? Object.entries(value).flatMap(([key, inner]) =>
          leaves(address + (Array.isArray(value) ? `[${key}]` : `.${key}`), inner),
        )
      : [[address, value]];
  const values = plan.resource_changes.flatMap(({ address, change }) => leaves(address, change.after));
  return { addresses: plan.resource_changes.map(({ address }) => address).sort(), values: new Map(values) };
}

/** The printed commands, typed into a shell in the deployment's folder. */
async function planAsPrinted(engine, deployment, layout) {
  const { init, plan, folder } = commandsOf({ ...deployment, engine }, layout);
  await run("sh", ["-c", `${init} && ${plan} -out=plan.out`], { cwd: folder });
  return planned(engine, folder);
}

async function planAsTheTeamDoes(engine, top, { root, init, plan, planEnv }) {
  const cwd = join(top, root);
  await run(engine, init, { cwd });
  await run(engine, [...plan, "-out=plan.out"], { cwd, env: planEnv });
  return planned(engine, cwd);
}

function traced(deployment, { repository }) {
  const blocks = blocksBelow(rootInstanceOf(deployment, repository)).filter(
    ({ declaration }) => declaration.kind === "resource",
  );
  const leaves = (located) => {
    const members = membersOfLocated(located);
    return members.length > 0 ? members.flatMap(([, member]) => leaves(member)) : [traceOf(located)];
  };
  const values = blocks.flatMap(locatedSettings).flatMap(leaves);
  return {
    addresses: blocks.map(({ address }) => address).sort(),
    values: values.filter(({ address }) => /\.(input|triggers_replace)\b/.test(address)),
  };
}

/** Gives each of these values another literal, on the line at which it is said to be set. */
function withLiteralsEdited(values, layout, files) {
  const [edited, expected] = [{}, new Map()];
  for (const { address, value, setAt } of values) {
    const [path, line] = [layout.pathOf(setAt.file.path), setAt.file.position(setAt.start).line - 1];
    const next = typeof value.value === "number" ? value.value + 5000 : value.value.replace("-", "-new-");
    const lines = (edited[path] ?? files[path]).split("\n");
    lines[line] = lines[line].replace(new RegExp(`\\b${value.value}\\b`), next);
    edited[path] = lines.join("\n");
    expected.set(address, next);
  }
  return { edited, expected };
}

describe.each(ENGINES)("%s", (engine) => {
  test.each(LAYOUT_NAMES)("plans the layout %s as printed, with the values that were traced", async (name) => {
    const seeded = seededLayout(name, SEED * 100 + LAYOUT_NAMES.indexOf(name) * 2 + ENGINES.indexOf(engine));
    const [ours, theirs] = [0, 1].map(() => withLinks(tempFolder(seeded.files), seeded));
    const layout = layoutAt(ours);
    expect(layout.deployments).toHaveLength(seeded.deployments.length);
    for (const truth of seeded.deployments) {
      const deployment = layout.deployments.find(
        ({ environment, varFiles }) =>
          environment === truth.environment && `${varFiles.map((path) => layout.pathOf(path))}` === `${truth.varFiles}`,
      );
      const real = await planAsTheTeamDoes(engine, theirs, truth);
      expect(await planAsPrinted(engine, deployment, layout)).toEqual(real);

      const { addresses, values } = traced(deployment, layout);
      expect(addresses).toEqual(real.addresses);
      const known = values.filter(({ isKnown, value }) => isKnown && value.kind === "known");
      // Nothing in these repositories is hidden from a reader, so all that the plan knows is known.
      const byAddress = (entries) => Object.fromEntries(entries.filter(([, value]) => value !== null));
      expect(byAddress(known.map(({ address, value }) => [address, value.value]))).toEqual(byAddress([...real.values]));

      // The generator's literals are each written once: numbers above 100, and words that end in a number.
      const literals = known.filter(({ value }) => value.value > 100 || /^\w+-\w+-\d+$/.test(value.value));
      expect(literals.length).toBeGreaterThan(10);
      const { edited, expected } = withLiteralsEdited(literals, layout, seeded.files);
      writeTree(theirs, edited);
      const after = await planAsTheTeamDoes(engine, theirs, truth);
      expect(new Map([...expected.keys()].map((address) => [address, after.values.get(address)]))).toEqual(expected);
      writeTree(theirs, seeded.files);
    }
  });

  test("the printed commands keep each state apart, also before a workspace exists and after another was selected", async () => {
    const code = 'resource "terraform_data" "it" {\n  input = { red = 1, blue = 2 }[terraform.workspace]\n}\n';
    const layout = layoutWith({
      "a/main.tf": `terraform {\n  backend "local" {}\n}\n${code}`,
      "b/main.tf": 'terraform {\n  backend "local" {}\n}\nresource "terraform_data" "it" {}\n',
      "b/dev.tfbackend": 'path = "dev.tfstate"\n',
      "b/prod.tfbackend": 'path = "prod.tfstate"\n',
    });
    expect(layout.deployments.map(({ id }) => id).sort()).toEqual(["a:blue", "a:red", "b:dev", "b:prod"]);
    const each = async (verb, flags) => {
      const outputs = [];
      for (const deployment of layout.deployments) {
        const commands = commandsOf(deployment, layout, engine);
        outputs.push(
          await run("sh", ["-c", `${commands.init} && ${commands[verb]} -no-color ${flags}`], { cwd: commands.folder }),
        );
      }
      return outputs;
    };
    for (const output of await each("apply", "-auto-approve"))
      expect(output).toContain("1 added, 0 changed, 0 destroyed");
    await run(engine, ["workspace", "select", "red"], { cwd: join(layout.top, "a") });
    for (const output of await each("plan", "")) expect(output).toContain("No changes.");
  });
});
