// What `update` expects of each instance. `lost` and `atRisk` are what stop it from writing.

import { expect, test } from "vitest";
import { fatesOf } from "../../source/features/update/fates.ts";
import { inventoryOf } from "../../source/features/update/inventory.ts";
import { ModuleInstance } from "../../source/repository/evaluation/instance.ts";
import { Repository } from "../../source/repository/repository.ts";
import { tempFolder } from "../support/folders.ts";

function inventory(keys) {
  const repository = new Repository();
  const block = keys ? `resource "a_b" "c" {\n  for_each = toset(${keys})\n}\n` : "";
  const module = repository.module(
    tempFolder({ "main.tf": `variable "x" {}\nvariable "y" {}\n${block}` }),
    "terraform",
  );
  return inventoryOf(new ModuleInstance(module, { sources: repository.sources, inputs: () => undefined }));
}

const SAME = {
  blockMoves: new Map(),
  isReleased: () => false,
  isRemoved: () => false,
  keepsShape: true,
  keepsInputs: true,
};
const [OTHER_SHAPE, OTHER_INPUTS] = [{ keepsShape: false }, { keepsInputs: false, keepsShape: false }];
const [A, B] = ['a_b.c["a"]', 'a_b.c["b"]'];

test.each([
  ["an item that was taken off its list", '["a", "b"]', '["a"]', {}, undefined, { removed: [B] }],
  ["an item that another approach drops", '["a", "b"]', '["a"]', OTHER_SHAPE, undefined, { lost: [B] }],
  ["a block that goes unasked", '["a"]', undefined, {}, undefined, { lost: [A] }],
  ["a block that goes, whose keys are not known", "var.x", undefined, {}, undefined, { lost: ["a_b.c"] }],
  ["known keys that become unknown", '["a"]', "var.x", {}, undefined, { atRisk: ["a_b.c"] }],
  ["unknown keys that become known", "var.x", '["a"]', {}, undefined, { atRisk: ["a_b.c"] }],
  ["unknown keys from another input", "var.x", "var.y", OTHER_INPUTS, undefined, { atRisk: ["a_b.c"] }],
  ["the same, with a state", "var.x", "var.y", OTHER_INPUTS, [A], { atRisk: ["a_b.c"] }],
  ["unknown keys from the same input", "var.x", "sort(var.x)", {}, [A], { unforeseen: ["a_b.c"] }],
  ["an instance that other values made", '["a"]', '["a", "c"]', {}, [A, B], { strays: [B] }],
])("%s", (_, before, after, routes, applied, expected) => {
  const comparison = { before: inventory(before), after: inventory(after), prefixes: [""] };
  const { removed, lost, strays, atRisk, unforeseen } = fatesOf(comparison, { ...SAME, ...routes }, applied);
  const found = { removed, lost, strays, atRisk: [...atRisk.keys()], unforeseen: [...unforeseen] };
  expect(Object.fromEntries(Object.entries(found).filter(([, list]) => list.length > 0))).toEqual(expected);
});
