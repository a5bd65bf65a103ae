import { expect, onTestFinished, test } from "vitest";
import { tableVersionsOf } from "../../source/repository/schemas/arguments.ts";
import { tempFolder } from "../support/folders.ts";
import { predictionsFor } from "../support/predictions.ts";
import { PROVIDERS, REPLACEMENT_CASES, SURROUNDINGS } from "../support/replacement-cases.ts";
import { startMoto } from "./support/moto.ts";
import { planEdits } from "./support/real-edits.ts";

const LOCK = `provider "registry.terraform.io/hashicorp/aws" {\n  version = "${tableVersionsOf("aws")[0]}"\n}\n`;

function predictedChangeOf({ type, name, before, after }) {
  const folder = tempFolder({
    ".terraform.lock.hcl": LOCK,
    "providers.tf": PROVIDERS.before,
    "main.tf": SURROUNDINGS,
    "edits.tf": before,
  });
  const [{ changes }] = predictionsFor(folder, { "providers.tf": PROVIDERS.after, "edits.tf": after });
  return changes.find(({ address }) => address === `${type}.${name}`) ?? { action: "none", isCertain: true };
}

/** The quick objects, less every third of the plain ones. */
function sampleOf(cases) {
  const quick = cases.filter(({ isSlow }) => !isSlow);
  const plain = [...new Set(quick.map(({ original }) => original))].filter(({ name }) => name === "plain");
  return quick.filter(({ original }) => plain.indexOf(original) % 3 !== 1);
}

test("the prediction of an edit of an aws resource is what its real plan does", { timeout: 600_000 }, async () => {
  const moto = await startMoto();
  onTestFinished(moto.stop);
  const cases = process.env.TF_WIZARD_RUNS ? REPLACEMENT_CASES : sampleOf(REPLACEMENT_CASES);
  const edits = (await planEdits("terraform", cases, moto)).map((edit) => ({ ...edit, said: predictedChangeOf(edit) }));
  const describe = ({ type, name, path, action, said }) =>
    `${type}.${name}, ${path}: ${action}, and we say ${said.action}${said.isCertain ? "" : "?"}`;
  const where = (holds, among = edits) => among.filter(holds).map(describe);
  // Otherwise an action would say nothing about its edit.
  expect(where(({ untouched, path }) => untouched !== "none" && path !== "default_tags")).toEqual([]);
  expect(edits.length).toBeGreaterThanOrEqual(120);

  const [replaced, updated] = ["replace", "update"].map((wanted) => edits.filter(({ action }) => action === wanted));
  const missed = where(({ said }) => said.action !== "replace", replaced);
  const falseAlarms = where(({ said }) => said.action === "replace", updated);
  expect.soft(missed.length / replaced.length, missed.join("\n")).toBeLessThanOrEqual(0.05);
  expect.soft(falseAlarms.length / updated.length, falseAlarms.join("\n")).toBeLessThanOrEqual(0.05);
  // This takes in a real change of which nothing is said.
  expect(where(({ action, said }) => said.isCertain && said.action !== action)).toEqual([]);
});
