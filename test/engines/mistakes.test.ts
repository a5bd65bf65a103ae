import { describe, expect, test } from "vitest";
import { DECLARATIONS, expressions, FILES, HIDDEN } from "../support/expressions.ts";
import { tempFolder } from "../support/folders.ts";
import { MISTAKE_CASES } from "../support/mistake-cases.ts";
import { filesOf, mistakesAt } from "../support/mistakes.ts";
import { ENGINES, engineIn, workspace } from "./support/engine.ts";

async function planned(engine, text, version) {
  const folder = tempFolder(filesOf(text, version));
  const found = mistakesAt(folder);
  const { init, run } = engineIn(engine, folder);
  const plan = async () => {
    if (/module "|required_providers/.test(text)) await init();
    await run("plan", "-lock=false");
  };
  const refusal = await plan().catch(({ message }) => message.replace(/\s+/g, " "));
  return { kinds: found.map(({ kind }) => kind), stops: found.some(({ stopsPlan }) => stopsPlan), refusal };
}

describe.each(ENGINES)("%s", (engine) => {
  test.concurrent.for(MISTAKE_CASES)("%s", async ([, kind, , words, text], { expect }) => {
    // Only the test knows that nothing outside the repository passes a value.
    const stops = words !== undefined && kind !== "missing-value";
    const refusal = words && expect.stringMatching(words);
    expect(await planned(engine, text, "wrong")).toEqual({ kinds: [kind], stops, refusal });
    expect(await planned(engine, text, "right")).toEqual({ kinds: [], stops: false, refusal: undefined });
  });
});

const RUNS = Number(process.env.TF_WIZARD_RUNS ?? 1500);
const SEED = Number(process.env.TF_WIZARD_SEED ?? 5);

test.each(ENGINES)("%s fails on every generated expression that is said to fail", async (name) => {
  const codes = expressions(SEED, RUNS);
  const locals = codes.map((code, n) => `  e${n} = ${code}\n`).join("");
  const found = mistakesAt(
    tempFolder({ ...FILES, "main.tf": `${DECLARATIONS}resource "terraform_data" "a" {}\nlocals {\n${locals}}\n` }),
  );
  const accused = found
    .map(({ key, message }) => ({ code: codes[/local\.e(\d+)/.exec(key)?.[1]], message }))
    .filter(({ code }) => code);
  expect(accused.length).toBeGreaterThan(RUNS / 100);
  const rows = accused.map(({ code }) => `    can(${code}),\n`).join("");
  const output = `output "all" {\n  sensitive = true\n  value = [\n${rows}  ]\n}\n`;
  const engine = await workspace(name, { ...FILES, "main.tf": DECLARATIONS + output });
  await engine.apply(...HIDDEN);
  const { all } = await engine.outputs();
  if (process.env.TF_WIZARD_RUNS) console.log(`${name}: ${RUNS} expressions, ${accused.length} said to fail`);
  expect(accused.filter((_, n) => all[n])).toEqual([]);
});
