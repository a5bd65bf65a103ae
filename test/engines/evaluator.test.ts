import { expect, test } from "vitest";
import { loadProject } from "../../source/repository/evaluation/project.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { FILE_FUNCTION_NAMES } from "../../source/repository/values/file-functions.ts";
import { isExact, isGuessed, isSensitive, marksWithin, SENSITIVE } from "../../source/repository/values/marks.ts";
import { COMPUTED_FUNCTIONS } from "../../source/repository/values/signatures.ts";
import { sortedEntries } from "../../source/repository/values/value.ts";
import { DECLARATIONS, expressions, FILES, HIDDEN } from "../support/expressions.ts";
import { tempFolder } from "../support/folders.ts";
import { ENGINES, workspace } from "./support/engine.ts";

const RUNS = Number(process.env.TF_WIZARD_RUNS ?? 5000);
const SEED = Number(process.env.TF_WIZARD_SEED ?? 11);
const BATCH = 2500;

function ourValues(codes) {
  const locals = codes.map((code, n) => `  e${n} = ${code}\n`).join("");
  const cwd = tempFolder({ ...FILES, "main.tf": `${DECLARATIONS}locals {\n${locals}}\n` });
  const project = loadProject(["."], new Repository(new Sources(cwd)));
  project.visit(() => {});
  expect(project.modules[0].complete).toBe(true);
  const [root] = project.uses(project.modules[0]);
  return codes.map((_, n) => root.valueOf(`local.e${n}`));
}

/** For each, "error" or the value as JSON, whether it is sensitive, and whether any part of it is. */
async function engineValues(name, codes) {
  const report =
    "{ json = nonsensitive(sensitive(jsonencode(v))), whole = issensitive(v), part = issensitive(jsonencode(v)) }";
  const rows = codes.map((code) => `    try([for v in [${code}] : ${report}][0], "error"),\n`).join("");
  const engine = await workspace(name, {
    ...FILES,
    "main.tf": `${DECLARATIONS}output "all" {\n  sensitive = true\n  value = [\n${rows}  ]\n}\n`,
  });
  await engine.apply(...HIDDEN);
  return (await engine.outputs()).all;
}

/** Numbers stay as text, as `JSON.parse` would round them just as we might. */
const parse = (json) =>
  JSON.parse(json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.]*/g, (token) => (token[0] === '"' ? token : `{"#":"${token}"}`)));

/** The engine normalises the JSON too, and so joins the `n` of `\n` with an accent that follows. */
const withWholeEscapes = (json) => json.replace(/\\\\|\\(u\w{3})?[^ -~]/g, (joined) => joined.normalize("NFD"));

/** Whether all that we claim to know of a value is so. */
function agrees(ours, theirs) {
  if (isGuessed(ours)) return true;
  if (ours.kind === "known")
    return typeof ours.value === "number" ? String(ours.value) === theirs?.["#"] : ours.value === theirs;
  if (ours.kind === "list")
    return (
      Array.isArray(theirs) &&
      ours.items.length === theirs.length &&
      ours.items.every((item, n) => agrees(item, theirs[n]))
    );
  if (ours.kind !== "map") return ours.kind !== "failed";
  const entries = sortedEntries(ours);
  return (
    entries.length === Object.keys(theirs ?? 0).length &&
    entries.every(([key, member]) => key in theirs && agrees(member, theirs[key]))
  );
}

function isWrong(ours, theirs) {
  // Outside `try`, an error in a part that we could not see stops the plan, and then nothing was applied.
  if (theirs === "error") return false;
  const leaks = (theirs.whole && !isSensitive(ours)) || (theirs.part && !(marksWithin(ours) & SENSITIVE));
  return !agrees(ours, parse(withWholeEscapes(theirs.json))) || (isExact(ours) && leaks);
}

test.each(ENGINES)(
  "%s agrees with every value that the evaluator calls exact",
  { timeout: 3_600_000 },
  async (name) => {
    const [wrong, exact] = [[], []];
    for (let done = 0; done < RUNS; done += BATCH) {
      const made = expressions(SEED + done / BATCH, Math.min(BATCH, RUNS - done));
      // Under `try`, an error that we missed or made up shows as a wrong value.
      const codes = made.flatMap((code) => [code, `try(${code}, "caught")`]);
      const [ours, theirs] = [ourValues(codes), await engineValues(name, codes)];
      for (const [n, code] of codes.entries()) {
        if (isWrong(ours[n], theirs[n]))
          wrong.push(`${code}\n   ${JSON.stringify(theirs[n])}\n   ${JSON.stringify(ours[n])}`);
        if (n % 2 === 0 && isExact(ours[n])) exact.push(code);
      }
    }
    if (process.env.TF_WIZARD_RUNS)
      console.log(`${name}: ${RUNS} expressions, ${exact.length} exact, ${wrong.length} wrong`);
    expect(
      wrong
        .sort((a, b) => a.length - b.length)
        .slice(0, 40)
        .join("\n"),
    ).toBe("");
    // Calling everything unknown would pass the above.
    expect(exact.length / RUNS).toBeGreaterThan(0.4);
    const untried = [...COMPUTED_FUNCTIONS, ...FILE_FUNCTION_NAMES].filter(
      (one) => !exact.some((code) => new RegExp(`\\b${one}\\(`).test(code)),
    );
    expect(untried.filter((one) => one !== "abspath")).toEqual([]);
  },
);

test.each(ENGINES)("%s strips the same space around every short text of a heredoc", async (name) => {
  const longer = (texts) => texts.flatMap((text) => ["$", "%", " ", "a", "\n", "\r\n"].map((next) => text + next));
  const texts = [1, 2, 3, 4].flatMap((length) => Array.from({ length }).reduce(longer, [""]));
  const codes = texts
    .filter((text) => !text.endsWith("$"))
    .flatMap((text) => [`(<<END\n\${"x" ~}${text}\${~ "y"}\nEND\n)`, `(<<-END\n  ${text}\${~ "y"}\n  END\n)`]);
  const [ours, theirs] = [ourValues(codes), await engineValues(name, codes)];
  expect(codes.filter((_, n) => !isExact(ours[n]) || ours[n].value !== JSON.parse(theirs[n].json))).toEqual([]);
});

test.each(ENGINES)("%s refuses some empty collections for the type of their members", async (name) => {
  const calls = [
    "compact(X)",
    "sort(X)",
    'join("", X)',
    "alltrue(X)",
    "anytrue(X)",
    "zipmap(X, [])",
    "transpose({ a = X })",
  ];
  const codes = calls.map((call) => `try(${call.replace("X", 'csvdecode("a")')}, "caught")`);
  const [ours, theirs] = [ourValues(codes), await engineValues(name, codes)];
  expect(theirs[0].json).toBe('"caught"');
  expect(codes.filter((_, n) => isWrong(ours[n], theirs[n]))).toEqual([]);
});
