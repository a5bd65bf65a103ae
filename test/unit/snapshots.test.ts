import { rmSync } from "node:fs";
import { describe, expect, inject, test } from "vitest";
import { scenarios } from "../../source/commands/scenarios.ts";
import { fixedChoices } from "../../source/questions/schema.ts";
import { readTree, writeTree } from "../support/folders.ts";
import { attempt, generate, snapshotCases } from "../support/generate.ts";

for (const { id, title, answers, output } of snapshotCases) {
  test(`${title} gives its snapshot`, async () => {
    const files = await generate(id, answers);
    if (inject("refresh")) {
      rmSync(output, { recursive: true, force: true });
      writeTree(output, files);
    }
    expect(files["README.md"] ?? "").not.toMatch(/^#.*\\n/m);
    expect(files, "Run `npm run snapshots` if the change is meant").toEqual(readTree(output));
  });
}

describe.each(scenarios.filter(({ wizard }) => wizard).map(({ id }) => id))("%s", (id) => {
  test("has a snapshot for every approach, target and database", async () => {
    const runs = await Promise.all(snapshotCases.filter((one) => one.id === id).map((one) => attempt(id, one.answers)));
    const { wizard } = runs[0];
    for (const question of wizard.questions.filter(({ key }) => ["approach", "target", "database"].includes(key))) {
      expect(new Set(runs.map((run) => run.answers[question.key]))).toEqual(new Set(fixedChoices(question, wizard)));
    }
  });

  test("defaults to its first approach, and every approach works with no other answer", async () => {
    const { wizard, answers } = await attempt(id);
    expect(answers.approach).toBe(wizard.approaches[0].id);
    for (const approach of wizard.approaches) {
      const paths = Object.keys(await generate(id, { approach: approach.id }));
      expect(paths).toEqual(expect.arrayContaining(["README.md", ".gitignore"]));
      for (const ending of ["versions.tf", "variables.tf", "main.tf", "outputs.tf", ".tftest.hcl"]) {
        expect(
          paths.some((path) => path.endsWith(ending)),
          `${approach.id} has ${ending}`,
        ).toBe(true);
      }
    }
  });
});
