import { join } from "node:path";
import { expect, test } from "vitest";
import { callIndexOf } from "../../source/repository/callers.ts";
import { loadProject } from "../../source/repository/evaluation/project.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { encodeJson } from "../../source/repository/values/encode.ts";
import { isExact } from "../../source/repository/values/marks.ts";
import { ENGINES, workspace } from "./support/engine.ts";

const output = (name, value, more = "") => `output "${name}" {\n  value = ${value}\n  ${more}\n}\n`;
const call = (name, source, more = "") => `module "${name}" {\n  source = ${source}\n  ${more}\n}\n`;
const enabled = (condition) => `lifecycle {\n    enabled = ${condition}\n  }`;

/** The outputs as the engine has them, those that we call exact, and the root module. */
async function outputsOf(name, files) {
  const engine = await workspace(name, files);
  const planned = await engine.plan();
  await engine.apply();
  const theirs = await engine.outputs();
  const repository = new Repository(new Sources(engine.folder));
  const project = loadProject(["."], repository);
  project.visit(() => {});
  const [root] = project.uses(repository.module(repository.sources.cwd, name));
  const values = Object.keys(theirs).map((one) => [one, root.valueOf(`output.${one}`)]);
  const ours = values.filter(([, value]) => isExact(value)).map(([one, value]) => [one, JSON.parse(encodeJson(value))]);
  return { theirs, ours: Object.fromEntries(ours), root, planned, repository };
}

test("terraform converts an output to its type", async () => {
  const typed = [
    ["string", "1.50"],
    ["number", '"010"'],
    ["bool", '"true"'],
    ["set(string)", '["b", 10, "b", 9]'],
    ["list(any)", '[1, "a"]'],
    ["map(number)", '{ a = "1" }'],
    ["object({ a = optional(string, 1), b = optional(list(bool)) })", "{ c = 2 }"],
    ["any", '[1, "a"]'],
  ];
  const { ours, theirs } = await outputsOf("terraform", {
    "child/main.tf": typed.map(([type, value], n) => output(`o${n}`, value, `type = ${type}`)).join(""),
    "child/more.tf.json": JSON.stringify({ output: { json: { type: "set(number)", value: ["2", 1] } } }),
    "main.tf":
      call("child", '"./child"') +
      typed.map((_, n) => output(`o${n}`, `module.child.o${n}`)).join("") +
      output("json", "module.child.json"),
  });
  expect(Object.keys(theirs)).toHaveLength(typed.length + 1);
  expect(ours).toEqual(theirs);
});

test("tofu makes no instance of a block that is not enabled, and its value is null", async () => {
  const data = (name, condition) =>
    `resource "terraform_data" "${name}" {\n  input = "a"\n  ${enabled(condition)}\n}\n`;
  const { ours, theirs, root, planned } = await outputsOf("tofu", {
    "child/main.tf": `resource "terraform_data" "inner" {}\n${output("name", '"b"')}`,
    "main.tf": [
      'variable "on" {\n  default = false\n}\n',
      data("off", "var.on"),
      data("on", '"true"'),
      data("unseen", 'terraform.workspace == "other"'),
      call("off", '"./child"', enabled("var.on")),
      call("on", '"./child"', enabled("!var.on")),
      output("nulls", "[terraform_data.off, module.off, terraform_data.on == null, module.on == null]"),
      output("tried", '[try(terraform_data.off.input, "none"), try(module.off.name, "none")]'),
      output("read", "[terraform_data.on.input, module.on.name]"),
      output("unseen", "terraform_data.unseen == null"),
      output("unseen_input", 'try(terraform_data.unseen.input, "none")'),
    ].join(""),
  });
  const { unseen, unseen_input, ...seen } = theirs;
  expect([unseen, unseen_input]).toEqual([true, "none"]);
  expect(ours).toEqual(seen);
  const made = root.module.repeatable.filter((one) => root.repetition(one).exact && root.repetition(one).copies.length);
  expect(made.map(({ address }) => address)).toEqual(["terraform_data.on", "module.on"]);
  expect(planned).toEqual(["create module.on.terraform_data.inner", "create terraform_data.on"]);
});

test.each(ENGINES)("%s builds the source of a module from constants", async (name) => {
  const variable = (one) =>
    `variable "${one}" {\n  default = "a"\n  ${name === "terraform" ? "const = true" : ""}\n}\n`;
  const { ours, theirs, root, repository } = await outputsOf(name, {
    ".git/HEAD": "",
    "parts/a/main.tf": output("name", '"a"'),
    "parts/b/main.tf": output("name", '"b"'),
    "parts/c/main.tf": output("name", '"c"'),
    "outer/main.tf": variable("part") + call("inner", '"../parts/${var.part}"') + output("name", "module.inner.name"),
    "terraform.tfvars": 'changed = "b"\n',
    "locals.tf": 'locals {\n  parts = "./parts"\n}\n',
    "calls.tf": call("local", '"${local.parts}/c"'),
    "main.tf": [
      variable("kept") + variable("changed"),
      call("kept", 'format("%s/%s", local.parts, var.kept)'),
      call("changed", '"./parts/${var.changed}"'),
      call("same", '"./outer"'),
      call("other", '"./outer"', 'part = "b"'),
      ...["local", "kept", "changed", "same", "other"].map((one) => output(one, `module.${one}.name`)),
    ].join(""),
  });
  expect(theirs).toEqual({ local: "c", kept: "a", same: "a", changed: "b", other: "b" });
  // Where a value replaces the default, the module that the default names must not speak for the call.
  expect(ours).toEqual({ local: "c", kept: "a", same: "a" });
  expect(callIndexOf(repository).followedCallersOf(join(root.module.folder, "parts", "c"))).toEqual([
    root.module.folder,
  ]);
});
