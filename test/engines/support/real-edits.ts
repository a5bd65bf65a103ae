import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SURROUNDINGS } from "../../support/replacement-cases.ts";
import { workspace } from "./engine.ts";

const PROVIDER = `provider "aws" {
  region                      = "us-east-1"
  s3_use_path_style           = true
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  skip_metadata_api_check     = true
  max_retries                 = 1
}
`;

/**
 * What a real plan does for each of the replacement cases, as `action`. One object of each type is applied on `moto`,
 * and its state is copied for each edit, so that one plan holds them all. `untouched` is the action without any edit.
 */
export async function planEdits(name, cases, moto) {
  const firsts = cases.filter((one, at) => cases.findIndex(({ type }) => type === one.type) === at);
  const applied =
    PROVIDER + SURROUNDINGS + firsts.map((one) => one.before.replace(`"${one.name}"`, '"untouched"')).join("");
  const engine = await workspace(name, { "main.tf": applied }, { env: moto.env });
  await engine.apply("-parallelism=50");

  const file = join(engine.folder, "terraform.tfstate");
  const state = JSON.parse(readFileSync(file, "utf8"));
  const untouched = (type) => state.resources.find((one) => one.type === type && one.name === "untouched");
  state.resources.push(...cases.map((one) => ({ ...untouched(one.type), name: one.name })));
  writeFileSync(file, JSON.stringify(state));
  writeFileSync(join(engine.folder, "edits.tf"), cases.map(({ after }) => after).join(""));

  const actions = new Map((await engine.plan("-refresh=false")).map((line) => line.split(" ").reverse()));
  const actionOf = (address) => actions.get(address) ?? "none";
  return cases.map((one) => ({
    ...one,
    action: actionOf(`${one.type}.${one.name}`),
    untouched: actionOf(`${one.type}.untouched`),
  }));
}
