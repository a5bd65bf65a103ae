import { join } from "node:path";
import { expect, test } from "vitest";
import { readStates } from "../../source/repository/state.ts";
import { tempFolder } from "../support/folders.ts";

const readAll = (contents) => readStates(join(tempFolder({ "s.json": contents }), "s.json"));
const read = (contents) => readAll(contents)[0];
const user = {
  address: 'module.m["a"].aws_iam_user.u[0]',
  ...{ mode: "managed", type: "aws_iam_user", name: "u", index: 0 },
  values: { name: "ann", password: "hunter2", keys: [{ id: "k", secret: "hunter2" }] },
  sensitive_values: { password: true, keys: [{ secret: true }] },
};
const values = {
  root_module: { child_modules: [{ address: 'module.m["a"]', resources: [user, { ...user, mode: "data" }] }] },
};
const step = (value) => ({ type: "get_attr", value });
const first = { type: "index", value: { value: 0, type: "number" } };
const instance = {
  index_key: 0,
  attributes: user.values,
  sensitive_attributes: [[step("password")], [step("keys"), first, step("secret")]],
};
const resource = { module: 'module.m["a"]', mode: "managed", type: "aws_iam_user", name: "u" };
const stored = {
  version: 4,
  lineage: "x",
  resources: [
    { ...resource, instances: [instance, { ...instance, deposed: "00000001" }] },
    { ...resource, mode: "data", instances: [instance] },
  ],
};

test("several states in one input are all read", () => {
  const one = JSON.stringify({ format_version: "1.0", values });
  expect(readAll(`A warning about the CLI configuration\n${one}\n${one}\n`)).toHaveLength(2);
  expect(() => readAll(`${one}\n${one.slice(0, 40)}`)).toThrow("cut off");
});

test.each([
  ["a state", JSON.stringify({ format_version: "1.0", values })],
  ["a plan", JSON.stringify({ format_version: "1.2", planned_values: {}, prior_state: { values } })],
  ["the engine's own file", JSON.stringify(stored, null, 2)],
  ["a PowerShell redirect", Buffer.from(`\ufeff${JSON.stringify({ format_version: "1.0", values })}\r\n`, "utf16le")],
])("%s gives its instances, without their secrets", (_, contents) => {
  const { instances } = read(contents);
  expect(instances).toMatchObject([
    { prefix: 'module.m["a"].', block: "aws_iam_user.u", key: 0, values: { name: "ann" } },
  ]);
  expect(JSON.stringify(instances)).not.toContain("hunter2");
});

test.each([
  ["", "is empty"],
  ['{"password": hunter2', "is not JSON, or is cut off. Give"],
  ['{"version": 3, "lineage": "x"}', "unknown format"],
  ['{"lineage": "x", "encrypted_data": "y"}', "is encrypted"],
  ['{"format_version": "2.0"}', "reads only format 1"],
  ["{}", "is not a state"],
])("%j is refused", (contents, cause) => {
  expect(() => read(contents)).toThrow(cause);
});
