import { join } from "node:path";
import { expect, test } from "vitest";
import { readTree, tempFolder } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";

const RESUME = "Resume your draft";
const NESTED = ["new", "nested-iteration"];
const THEIRS = 'resource "terraform_data" "theirs" {}\n';
const REPOSITORY = { ".git/HEAD": "", "prod/main.tf": THEIRS, "test/main.tf": THEIRS };

/** One person's computer. A run ends when its lines do, and leaves a draft unless it has written. */
function computer(state = {}) {
  const env = { XDG_STATE_HOME: tempFolder(state) };
  const run = async (cwd, args, ...lines) =>
    (await tfWizard([...args, "--accessible"], { cwd, env, input: lines.map((line) => `${line}\n`).join("") })).stdout;
  return {
    run,
    begin: (cwd, server, ...flags) => run(cwd, [...NESTED, "--set", `servers=${server}`, ...flags], "", ""),
    finish: (cwd, ...flags) => run(cwd, [...NESTED, ...flags], "", ">", "", ""),
    drafts: () => Object.values(readTree(env.XDG_STATE_HOME)).map((text) => JSON.parse(text).answers.servers?.[0]),
  };
}

const serversIn = (folder) =>
  Object.entries(readTree(folder)).flatMap(([path, text]) =>
    path.includes(".tf-wizard/") ? JSON.parse(text).answers.servers : [],
  );

test("a draft for a new folder is offered only where it was begun, and outlives a run elsewhere", async () => {
  const [{ run, begin, finish, drafts }, one, two] = [computer(), tempFolder(), tempFolder()];
  await begin(one, "first");
  for (const args of [[], NESTED]) expect(await run(two, args)).not.toContain(RESUME);
  await begin(two, "second");
  await finish(two);
  expect([serversIn(two), drafts()]).toEqual([["second"], ["first"]]);
  expect(await run(one, [])).toContain(RESUME);
  await finish(one);
  expect([serversIn(one), drafts()]).toEqual([["first"], []]);
});

test("each module of a repository has its own draft", async () => {
  const [{ run, begin, finish, drafts }, top] = [computer(), tempFolder(REPOSITORY)];
  await begin(top, "live", "--out", "prod");
  for (const args of [["new"], NESTED]) expect(await run(top, [...args, "--out", "test"])).not.toContain(RESUME);
  await begin(top, "trial", "--out", "test");
  expect(await run(top, NESTED)).toMatch(/Resume your draft \(for test\)\n.*Resume your draft \(for prod\)/);
  expect(await run(top, [])).toContain(`${RESUME} (nested-iteration in test)`);
  await finish(join(top, "prod"), "--out", ".");
  expect([serversIn(join(top, "prod")), drafts()]).toEqual([["live"], ["trial"]]);
});

test("a draft for a module is not offered for another module at the same relative path", async () => {
  const files = { "modules/queue/main.tf": 'variable "a" {}\nvariable "b" {}\n' };
  const [{ run }, one, two] = [computer(), tempFolder(files), tempFolder(files)];
  const args = ["new", "./modules/queue", "--out", tempFolder()];
  await run(one, args, "first");
  expect(await run(two, args)).not.toContain(RESUME);
  expect(await run(one, args)).toContain(RESUME);
});

test("a draft that does not say where it was begun writes only to its folder, and is kept until then", async () => {
  const top = tempFolder(REPOSITORY);
  const draft = {
    format: 1,
    scenario: "nested-iteration",
    out: join(top, "prod"),
    at: "users",
    answers: { servers: ["old"] },
  };
  const { run, begin, finish, drafts } = computer({ "tf-wizard/drafts/nested-iteration.json": JSON.stringify(draft) });
  expect(await run(top, [...NESTED, "--out", "test"])).not.toContain(RESUME);
  await begin(top, "trial", "--out", "test");
  await finish(top, "--out", "prod");
  expect([serversIn(join(top, "prod")), drafts()]).toEqual([["old"], ["trial"]]);
});

test("starting again takes the place of the draft that was offered for the same folder", async () => {
  const draft = { format: 1, scenario: "nested-iteration", answers: { servers: ["old"] } };
  const { run, drafts } = computer({ "tf-wizard/drafts/nested-iteration.json": JSON.stringify(draft) });
  await run(tempFolder(), NESTED, "2", "");
  expect(drafts()).toEqual([undefined]);
});
