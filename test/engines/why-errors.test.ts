import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { VARIANTS, withoutColour } from "../support/error-variants.ts";
import { tempFolder } from "../support/folders.ts";
import { explained } from "../support/plans.ts";
import { tfWizard } from "../support/program.ts";
import { essence, explanationsOf, kindsThatFit } from "../support/why.ts";
import { ENGINES, tool } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";
import { provoke, startSurroundings } from "./support/provoke.ts";
import { REFUSED_BY_PROVIDER, refusedByCloud } from "./support/provoked-aws-errors.ts";
import { PROVOKED } from "./support/provoked-errors.ts";

const running = {};
beforeAll(async () => {
  [running.surroundings, running.moto] = await Promise.all([startSurroundings(), startMoto()]);
});
afterAll(async () => {
  running.surroundings?.stop();
  await running.moto?.stop();
});

describe.concurrent.each(ENGINES)("%s", (engine) => {
  test.each(PROVOKED)("$cause is named (case %#)", async (one) => {
    const { folder, printed } = await provoke(engine, one, running.surroundings);
    const explanations = await explanationsOf(printed, folder);
    const { scenario } = one;
    expect(explanations, printed).toMatchObject([
      { cause: one[engine] ?? one.cause, scenario },
      ...one.planCauses.map((cause) => ({ cause })),
    ]);
    // JSON hides the values in a correction, so the words are looked for where they are shown whole.
    const { text } = await explained(printed, folder);
    for (const words of one.says) expect(text).toContain(words);
    expect(kindsThatFit(printed, folder).filter((kinds) => kinds.length > 1)).toEqual([]);
    for (const name of ["no boxes", "wrapped at 47", "GitHub"]) {
      const varied = await explanationsOf(VARIANTS[name](withoutColour(printed)), folder);
      expect(essence(varied), name).toEqual(essence(explanations));
    }
  });

  test.each([
    ["the AWS provider", REFUSED_BY_PROVIDER, ["validate"]],
    ["AWS, as moto plays it", refusedByCloud(engine), ["apply", "-auto-approve"]],
  ])("each refusal by %s is named", async (_, main, args) => {
    const cwd = tempFolder({ "main.tf": main });
    const { all } = await tool(engine, args, { cwd, env: running.moto.env });
    const wanted = [...main.matchAll(/^(data )?(?:resource )?"(\w+)" "(\w+-[\w-]+)"/gm)].map(
      ([, data = "", type, cause]) => `${data.replace(" ", ".")}${type}.${cause}: ${cause}`,
    );
    const named = (await explanationsOf(all, cwd)).map(({ addresses, cause }) => `${addresses}: ${cause}`);
    expect([...new Set(named)].sort(), all).toEqual(wanted.sort());
  });

  test("text, a -json stream and validate -json give one answer through the program", async () => {
    const cwd = tempFolder({
      "main.tf": 'variable "region" {\n  default = 1\n}\noutput "a" {\n  value = var.regoin\n}\n',
    });
    const answers = [];
    for (const args of [["plan"], ["plan", "-no-color"], ["plan", "-json"], ["validate", "-json"]]) {
      const { all } = await tool(engine, args, { cwd });
      answers.push(JSON.parse((await tfWizard(["why", "--format", "json"], { cwd, input: all })).stdout));
    }
    expect(answers[0].explanations).toMatchObject([{ cause: "undeclared-variable", file: "main.tf", line: 5 }]);
    expect(answers).toEqual(answers.map(() => answers[0]));
  });

  test("a saved plan is refused with the command that converts it", async () => {
    const cwd = tempFolder({ "main.tf": 'resource "terraform_data" "a" {}\n' });
    await tool(engine, ["plan", "-out=my plan"], { cwd });
    const { exitCode, stderr } = await tfWizard(["why", "my plan"], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("show -json 'my plan' | tf-wizard why")]);
  });
});
