import { expect, onTestFinished, test } from "vitest";
import { argumentTableOf } from "../../source/repository/schemas/arguments.ts";
import { REPLACEMENT_CASES } from "../support/replacement-cases.ts";
import { startMoto } from "./support/moto.ts";
import { planEdits } from "./support/real-edits.ts";

test("the table of aws arguments tells a replacement from an update", { timeout: 600_000 }, async () => {
  const moto = await startMoto();
  onTestFinished(moto.stop);
  const cases = REPLACEMENT_CASES.filter(({ isSlow }) => !isSlow || process.env.TF_WIZARD_RUNS);
  const edits = (await planEdits("terraform", cases, moto)).map((edit) => ({
    ...edit,
    said: argumentTableOf("resource", edit.type).at(edit.path).replaces,
  }));
  const describe = ({ type, path, action, said }) => `${type}.${path}: ${action}, and the table says ${said}`;
  // Otherwise an action would say nothing about its edit.
  expect(edits.filter(({ action, untouched }) => action === "none" || untouched === "replace").map(describe)).toEqual(
    [],
  );
  expect(edits.length).toBeGreaterThanOrEqual(120);

  const replaced = edits.filter(({ action }) => action === "replace");
  const updated = edits.filter(({ action }) => action === "update");
  const isFlagged = ({ said }) => said === "always" || said === "maybe";
  const missed = replaced.filter((edit) => !isFlagged(edit)).map(describe);
  const falseAlarms = updated.filter(isFlagged).map(describe);
  expect(missed.length / replaced.length, missed.join("\n")).toBeLessThanOrEqual(0.05);
  expect(falseAlarms.length / updated.length, falseAlarms.join("\n")).toBeLessThanOrEqual(0.05);
  expect(updated.filter(({ said }) => said === "always").map(describe)).toEqual([]);
});
