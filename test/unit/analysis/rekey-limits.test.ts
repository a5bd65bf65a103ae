// Where new keys stop. test/engines/rekey.test.ts has what they do.

import { expect, test } from "vitest";
import { fix, fixIn, tree } from "../../support/analysis.ts";
import { block, call, resource, variable } from "../../support/blocks.ts";
import { tempFolder } from "../../support/folders.ts";

const NAMES = block("locals", 'names = ["b", "a"]');
const loop = (list = "local.names", item = `${list}[count.index]`, count = `length(${list})`) =>
  resource("terraform_data.u", `count = ${count}`, `input = ${item}`);
const moved = (from, to) => block("moved", `from = ${from}`, `to = ${to}`);
const state = (...inputs) => ({
  instances: inputs.map((input, key) => ({
    ...{ address: `terraform_data.u[${key}]`, prefix: "", block: "terraform_data.u", type: "terraform_data" },
    ...{ key, values: { input } },
  })),
});
const withStates = (code, ...states) => fixIn(tempFolder(tree(code)), {}, states);
const UPPER = NAMES + loop("local.names", "upper(local.names[count.index])");
const UNSEEN = variable("names", "type = list(string)") + loop("var.names");

test("an instance that shows no name is destroyed only where every item has another", async () => {
  const { left, cwd } = await withStates(UPPER, state("X", "B", "A"));
  expect(left[0].reason).toContain("would destroy or replace `terraform_data.u[0]`");
  const { files } = await fixIn(cwd, {}, state("X", "B", "A"), { allowDestroy: true });
  expect(files["main.tf"].match(/from = .*/g)).toEqual(["from = terraform_data.u[1]", "from = terraform_data.u[2]"]);
});

test.each([
  ["does not show which item", UPPER, [state("X", "B")]],
  ["different `moved` blocks", UPPER, [state("X", "B", "A"), state("B", "A", "X")]],
  [
    "does not show which item",
    variable("names", 'default = ["b", "a"]') + loop("var.names", "upper(var.names[count.index])"),
    [state("X", "B", "A")],
  ],
  ["not in the code", variable("names") + loop("var.names"), [state("b", "a")]],
  [
    "not in the code",
    variable("names", "type = list(string)") + loop("var.names", "upper(var.names[count.index])"),
    [state("B")],
  ],
  ["looks like a secret", UNSEEN, [state(`ghp_${"a1B2".repeat(9)}`)]],
  [
    "not simply the length",
    {
      "main.tf": NAMES + call("m", "names = local.names", "n = length(local.names)"),
      "m/main.tf": variable("names") + variable("n") + loop("var.names", undefined, "var.n").replace("input", "name"),
    },
    [],
  ],
  ["relies", NAMES + loop() + moved("terraform_data.u[2]", "terraform_data.other"), []],
  ["relies", NAMES + loop() + moved("terraform_data.other", 'terraform_data.u["a"]'), []],
  [
    "relies",
    {
      "main.tf": call("m") + moved("module.m.terraform_data.u[2]", "terraform_data.other"),
      "m/main.tf": NAMES + loop(),
    },
    [],
  ],
  [
    "relies",
    NAMES + loop() + resource("terraform_data.v", block("lifecycle", "replace_triggered_by = [terraform_data.u[0]]")),
    [],
  ],
])("nothing changes: %s (%#)", async (reason, code, states) => {
  const { changes, left } = await withStates(code, ...states);
  expect([changes, left.map((one) => one.reason)]).toEqual([[], [expect.stringContaining(reason)]]);
});

test("a test that takes only an address is named", async () => {
  const tests = block('run "a"', "expect_failures = [terraform_data.u[0]]");
  const { notes, files } = await fix({ "main.tf": NAMES + loop(), "tests/a.tftest.hcl": tests });
  expect([files["tests/a.tftest.hcl"], notes.join()]).toEqual([tests, expect.stringContaining("tests/a.tftest.hcl:2")]);
});

test("a local that other code uses stays", async () => {
  const code = NAMES + block("locals", "n = length(local.names)") + loop(undefined, undefined, "local.n");
  const { files } = await fix(code + block('output "n"', "value = local.n"));
  expect(files["main.tf"]).toMatch(/n = length\(local.names\).*for_each/s);
});
