import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROVIDERS, SURROUNDINGS } from "../../support/replacement-cases.ts";
import { workspace } from "./engine.ts";

/**
 * What a real plan does for each of the replacement cases, as `action`. Each original is applied on `moto`,
 * and its state is copied for each edit, so that one plan holds them all. `untouched` is the action without any edit.
 */
export async function planEdits(name, cases, moto) {
  const applied = SURROUNDINGS + [...new Set(cases.map(({ original }) => original.text))].join("");
  const engine = await workspace(name, { "providers.tf": PROVIDERS.before, "main.tf": applied }, { env: moto.env });
  await engine.apply("-parallelism=50");

  const file = join(engine.folder, "terraform.tfstate");
  const state = JSON.parse(readFileSync(file, "utf8"));
  const stored = ({ type, original }) => state.resources.find((one) => one.type === type && one.name === original.name);
  state.resources.push(...cases.map((one) => ({ ...stored(one), name: one.name })));
  writeFileSync(file, JSON.stringify(state));
  writeFileSync(join(engine.folder, "providers.tf"), PROVIDERS.after);
  writeFileSync(join(engine.folder, "edits.tf"), cases.map(({ after }) => after).join(""));

  const actions = new Map((await engine.plan("-refresh=false")).map((line) => line.split(" ").reverse()));
  const actionOf = (address) => actions.get(address) ?? "none";
  return cases.map((one) => ({
    ...one,
    action: actionOf(`${one.type}.${one.name}`),
    untouched: actionOf(`${one.type}.${one.original.name}`),
  }));
}
