import { expect, test } from "vitest";
import { planFixes } from "../../../source/features/fix/plan-fixes.ts";
import { tempFolder } from "../../support/folders.ts";

const CODE = "locals {\n  a = 1\n  b = 2\n}\n";

/** A rule that marks a local while it has its first value. `patch` gets a way to find any local's value. */
const repairing = (name, first, patch) => ({
  id: `mend-${name}-${first}`,
  check: ({ module }) => {
    const at = (local) => module.locals.get(local).file.place(module.locals.get(local).argument.value);
    const text = (local) => at(local).file.slice(at(local));
    const set = (local, value) => ({ ...at(local), text: value });
    const remedy = () => ({ title: "Mend it", patch: () => patch({ at, text, set, folder: module.folder, module }) });
    return text(name) === first ? [{ severity: "error", place: at(name), message: "m", remedy }] : [];
  },
});

async function repaired(...rules) {
  const scenarios = [{ id: "team", rules: async () => rules }];
  const decider = { answer: async () => undefined, accept: async () => true };
  const { changes, left } = await planFixes(["."], decider, { scenarios, cwd: tempFolder({ "main.tf": CODE }) });
  expect(left).toEqual([]);
  return changes.map(({ after }) => after.replace(/\s+/g, " ").trim());
}

test("a repair waits for one that changes what it was worked out from", async () => {
  const first = repairing("a", "1", ({ set }) => ({ edits: [set("a", "10")] }));
  const copies = repairing("b", "2", ({ at, text, set }) => ({ edits: [set("b", text("a"))], reads: [at("a")] }));
  expect(await repaired(first, copies)).toEqual(["locals { a = 10 b = 10 }"]);
});

test("a repair waits for one that was worked out from what it changes", async () => {
  const copying = (to, first, from, more) =>
    repairing(to, first, ({ at, text, set }) => ({
      edits: [set(to, `${text(from)}0`)],
      reads: more ? [at(from)] : [],
    }));
  expect(await repaired(copying("a", "1", "b", true), copying("b", "2", "a", false))).toEqual([
    "locals { a = 20 b = 200 }",
  ]);
});

test("two repairs of the same text are made one after the other", async () => {
  const first = repairing("a", "1", ({ set }) => ({ edits: [set("a", "10")] }));
  const second = repairing("b", "2", ({ text, set }) => ({ edits: [set("a", `${text("a")} + 5`), set("b", "20")] }));
  expect(await repaired(first, second)).toEqual(["locals { a = 10 + 5 b = 20 }"]);
});

test("two repairs that would create the same file do not overwrite each other", async () => {
  const adding = (name, first) =>
    repairing(name, first, ({ set, folder, module }) => ({
      edits: [set(name, "0")],
      files: { [`${folder}/new-${module.files.length}.tf`]: `# ${name}\n` },
    }));
  expect(await repaired(adding("a", "1"), adding("b", "2"))).toEqual(expect.arrayContaining(["# a", "# b"]));
});
