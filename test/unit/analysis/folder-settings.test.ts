import { expect, test } from "vitest";
import { scenarios } from "../../../source/commands/scenarios.ts";
import { teamReader } from "../../../source/commands/team.ts";
import { analyse } from "../../../source/features/check/findings.ts";
import { sarifReport } from "../../../source/features/check/report/json.ts";
import { resource } from "../../support/blocks.ts";
import { tempFolder } from "../../support/folders.ts";

const TRAP = resource("a_b.c", 'for_each = ["a"]');
const settings = (text) => `format: 1\n${text}\n`;
const pack = (argument) =>
  `format: 1\nname: ours\nversion: "1"\nrules: { own: { type: a_b, argument: ${argument}, must: be-set, message: Why. } }\n`;
const reportOn = (files, paths = ["."], traps = undefined) =>
  analyse(paths, { scenarios, readTeam: teamReader(), traps, cwd: tempFolder({ ".git/HEAD": "", ...files }) });
const found = async (...args) =>
  (await reportOn(...args)).findings.map((one) => `${one.place.file.name} ${one.severity} ${one.selected}`);

const TEAMS = {
  "tf-wizard.yaml": settings("rules: { list-for-each: advice }"),
  "main.tf": TRAP,
  "a/tf-wizard.yaml": settings("traps: [user-data]"),
  "a/deep/main.tf": TRAP,
  "a/off/tf-wizard.yaml": settings('rules: { list-for-each: "off" }'),
  "a/off/main.tf": TRAP,
  "ab/main.tf": TRAP,
  "b/tf-wizard.yaml": settings("exclude: [/old]"),
  "b/main.tf": TRAP,
  "b/old/main.tf": TRAP,
};

test("each folder goes by its nearest settings, whichever paths are named", async () => {
  const under = ["a/deep/main.tf error false", "ab/main.tf advice true", "b/main.tf error true"];
  expect(await found(TEAMS)).toEqual([...under, "main.tf advice true"]);
  expect(await found(TEAMS, ["a", "ab", "b/main.tf", "b/old"])).toEqual(under);
});

test("--traps beats the settings of every folder", async () => {
  expect(await found(TEAMS, ["a"], ["nested-iteration"])).toEqual(["a/deep/main.tf error true"]);
});

test("a rule that is off above is on where the nearest settings do not say so", async () => {
  const files = { ...TEAMS, "tf-wizard.yaml": settings('rules: { nested-iteration: "off" }') };
  expect(await found(files)).toEqual(["a/deep/main.tf error false", "b/main.tf error true"]);
});

test("an excluded folder stays out although it has settings, until it is named", async () => {
  const files = { ...TEAMS, "tf-wizard.yaml": settings("exclude: [a*/, b/]") };
  expect(await found(files)).toEqual(["main.tf error true"]);
  expect(await found(files, ["b"])).toEqual(["b/main.tf error true"]);
});

test("a pack's rule holds only under the settings that list it, also beside another with its id", async () => {
  const files = { "main.tf": resource("a_b.c") };
  for (const name of ["a", "b"]) {
    files[`${name}/tf-wizard.yaml`] = settings("packs: [p]");
    files[`${name}/p/pack.yaml`] = pack(`of_${name}`);
    files[`${name}/main.tf`] = resource("a_b.c");
  }
  const report = await reportOn(files, ["."], ["ours"]);
  expect(report.findings.map(({ place, message, selected }) => [place.file.name, message, selected])).toEqual([
    ["a/main.tf", expect.stringContaining("of_a"), true],
    ["b/main.tf", expect.stringContaining("of_b"), true],
  ]);
  const [{ tool, results }] = sarifReport(report).runs;
  expect(tool.driver.rules.filter(({ id }) => id === "own")).toHaveLength(1);
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(["own", "own"]);
});
