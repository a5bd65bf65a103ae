import { expect, test } from "vitest";
import { scenarios } from "../../source/commands/scenarios.ts";
import { analyse } from "../../source/features/check/findings.ts";
import { planFixes } from "../../source/features/fix/plan-fixes.ts";
import { relativeTo } from "../../source/features/review/review.ts";
import { readTree, tempFolder, writeTree } from "./folders.ts";

/** Terraform as it is written, with `@{` for `${`, which JavaScript would take. A string is main.tf. */
export function tree(code) {
  const files = typeof code === "string" ? { "main.tf": code } : code;
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll("@{", () => "${")]));
}

export function check(code) {
  return analyse(["."], { scenarios, cwd: tempFolder(tree(code)) });
}

/** Rows of a title, code and what must be found, as "severity rule marked-code". A row with none is a look-alike. */
export function table(rows) {
  test.each(rows.map(([title, code, ...expected]) => ({ title, code, expected })))(
    "$title",
    async ({ code, expected }) => {
      const { findings, skipped } = await check(code);
      const found = findings.map(
        ({ severity, rule, place }) => `${severity} ${rule.id} ${place.file.slice(place).replace(/\s+/g, " ")}`,
      );
      expect(skipped.filter(({ reason }) => /valid.*left out/.test(reason))).toEqual([]);
      expect(found.map((text, index) => text.slice(0, expected[index]?.length))).toEqual(
        expected.map((text) => tree(text)["main.tf"]),
      );
    },
  );
}

/** Accepts every repair in a folder and writes the result. `answers` go by a question's key. */
export async function fixIn(cwd, answers = {}, state = undefined, { allowDestroy } = {}) {
  const plan = await planFixes(
    ["."],
    { answer: async ({ key }) => answers[key] },
    { scenarios, cwd, states: [state ?? []].flat(), allowDestroy },
  );
  writeTree(cwd, Object.fromEntries(relativeTo(cwd, plan.changes).map(({ path, after }) => [path, after])));
  return { ...plan, cwd, files: readTree(cwd) };
}

/** The same for new files. It also proves that a second run changes nothing. */
export async function fix(code, answers = {}, options = {}) {
  const fixed = await fixIn(tempFolder(tree(code)), answers, undefined, options);
  expect((await fixIn(fixed.cwd, answers, undefined, options)).changes).toEqual([]);
  return fixed;
}
