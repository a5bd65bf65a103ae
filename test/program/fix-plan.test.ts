import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectRoot, readTree, tempFolder } from "../support/folders.ts";
import { created, deleted, planJson } from "../support/plans.ts";
import { tfWizard } from "../support/program.ts";
import { inTerminal, KEYS } from "../support/terminal.ts";

function sample(name, more = {}) {
  const at = join(projectRoot, "test", "fixtures", "plans", name);
  const { "plan.json": plan, "plan.txt": text } = readTree(at);
  return { ...readTree(join(at, "after")), "plan.json": plan, "plan.txt": text, ...more };
}

async function fixed(files, args = ["--yes"], options = {}) {
  const cwd = tempFolder(files);
  const result = await tfWizard(["fix", "--plan", "plan.json", ...args], { cwd, ...options });
  return { ...result, files: readTree(cwd) };
}

const RENAME = "moved {\n  from = random_string.suffix\n  to   = random_string.bucket_suffix\n}\n";
const MOVES = ["ana", "bo"]
  .map((key, index) => `moved {\n  from = terraform_data.user[${index}]\n  to   = terraform_data.user["${key}"]\n}\n`)
  .join("\n");

test("it shows the moves, and writes them only when told to", async () => {
  const files = sample("count-to-for-each");
  const dry = await fixed(files, ["--dry-run"]);
  expect([dry.exitCode, dry.files]).toEqual([0, files]);
  expect(dry.stdout).toContain("+  from = terraform_data.user[0]");
  expect((await fixed(files, ["--accessible"], { input: "2\n" })).files).toEqual(files);
  expect((await fixed(files, ["--accessible"], { input: "1\n" })).files).toEqual({ ...files, "moved.tf": MOVES });
});

test("a generated value is moved only after a yes, which Enter alone does not give", async () => {
  const files = sample("rename");
  const unasked = await fixed(files);
  expect([unasked.exitCode, unasked.files]).toEqual([1, files]);
  expect(unasked.stderr).toContain("from = random_string.suffix");
  const cwd = tempFolder(files);
  const no = inTerminal(["fix", "--plan", "plan.json"], { cwd });
  await no.waitFor("Did you only rename this?");
  no.press(KEYS.enter);
  expect([await no.exited, readTree(cwd)]).toEqual([1, files]);
  expect((await fixed(files, ["--accessible"], { input: "1\n1\n" })).files).toEqual({ ...files, "moved.tf": RENAME });
});

describe("a plan from a pipe", () => {
  async function piped(name, ...args) {
    const { "plan.json": input, ...files } = sample(name);
    const cwd = tempFolder(files);
    const result = await tfWizard(["fix", "--plan", "-", ...args], { cwd, input });
    return { ...result, moved: readTree(cwd)["moved.tf"], said: result.stderr.replace(/\s+/g, " ") };
  }

  test("is written with --yes", async () => {
    expect(await piped("count-to-for-each", "--yes")).toMatchObject({ exitCode: 0, moved: MOVES });
  });

  test.each([[[]], [["--accessible"]]])("is only shown with %j", async (args) => {
    const { exitCode, moved, stdout, said } = await piped("count-to-for-each", ...args);
    expect([exitCode, moved]).toEqual([1, undefined]);
    expect(stdout).toContain("+  from = terraform_data.user[0]");
    expect(said).toContain("run the same command with `--yes`");
  });

  test("has its questions printed", async () => {
    const { exitCode, moved, said } = await piped("rename", "--accessible");
    expect([exitCode, moved]).toEqual([1, undefined]);
    expect(said).toMatch(/from = random_string\.suffix.*terraform show -json tfplan \| tf-wizard fix --plan -/);
  });
});

test("nothing is added to a file that HashiCorp's parser refuses", async () => {
  const files = sample("count-to-for-each", { "moved.tf": 'locals {\n  a = "\\uD800"\n}\n' });
  const result = await fixed(files);
  expect([result.exitCode, result.files]).toEqual([1, files]);
  expect(result.stderr).toContain("would not be valid HCL afterwards");
});

test("two folders are refused", async () => {
  const { exitCode, stderr } = await fixed(sample("count-to-for-each", { "a/main.tf": "" }), [".", "a", "--yes"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("one root module")]);
});

test("it adds to a moved.tf with that file's own line ends", async () => {
  const { files } = await fixed(sample("count-to-for-each", { "moved.tf": "\ufeff# Earlier moves\r\n" }));
  expect(files["moved.tf"]).toBe(`\ufeff# Earlier moves\r\n\r\n${MOVES.replaceAll("\n", "\r\n")}`);
});

test("a shift becomes for_each, and the item that left needs consent", async () => {
  const refused = await fixed(sample("count-shift"));
  expect([refused.exitCode, refused.files]).toEqual([1, sample("count-shift")]);
  const { files, stderr } = await fixed(sample("count-shift"), ["--yes", "--allow-destroy"]);
  expect(files["main.tf"]).toContain("  for_each         = toset(var.users)\n  triggers_replace = each.value\n");
  expect(stderr).toContain('destroy or replace `terraform_data.user["bo"]`');
});

const edit = (name, from, to) => sample(name, { "main.tf": sample(name)["main.tf"].replace(from, to) });

test.each([
  ["a plan of other code", sample("tainted", { "plan.json": sample("rename")["plan.json"] }), /another folder/],
  ["an edited argument", edit("rename", "= 8", "= 9"), /`length` of `random_string.bucket_suffix` is different/],
  ["an edited default", edit("count-to-for-each", '"bo"', '"cy"'), /default of `var.users`/],
  ["a plan that was already used", sample("rename", { "moved.tf": RENAME }), /older than the code/],
  ["plan text", sample("rename", { "plan.json": sample("rename")["plan.txt"] }), /is plan text/],
  ["half a plan", sample("rename", { "plan.json": sample("rename")["plan.json"].slice(0, 900) }), /cut off/],
])("%s is refused", async (_, files, message) => {
  const result = await fixed(files);
  expect(result.stderr).toMatch(message);
  expect([result.exitCode, result.files]).toEqual([2, files]);
});

/** Each new block has one argument, `input`. */
function withBlocks(changes, blocks, more = "") {
  const resources = Object.entries(blocks).map(([name, input]) => ({
    address: `a_thing.${name}`,
    expressions: { input: input.startsWith('"') ? { constant_value: JSON.parse(input) } : {} },
  }));
  const code = Object.entries(blocks).map(([name, input]) => `resource "a_thing" "${name}" {\n  input = ${input}\n}\n`);
  return {
    "main.tf": code.join("") + more,
    "plan.json": planJson(changes, { configuration: { root_module: { resources } } }),
  };
}

const [old, now] = [deleted("a_thing.a", { input: "x" }), created("a_thing.c", { input: "x" })];
const secret = (side) => ({ [`${side}_sensitive`]: { input: true } });

test.each([
  ["twins", withBlocks([old, deleted("a_thing.b", { input: "x" }), now], { c: '"x"' }), /cannot tell which is which/],
  ["other values", withBlocks([old, created("a_thing.c", { input: "y" })], { c: '"y"' }), /differ in `input`/],
  [
    "other secrets",
    withBlocks(
      [deleted("a_thing.a", { input: "x" }, secret("before")), created("a_thing.c", { input: "y" }, secret("after"))],
      { c: '"y"' },
    ),
    /differ in `input`/,
  ],
  [
    "an unknown value",
    withBlocks([old, created("a_thing.c", {}, { after_unknown: { id: true, input: true } })], { c: "uuid()" }),
    /`input` is not known until apply/,
  ],
  [
    "a second move to one address",
    withBlocks([old, now], { c: '"x"' }, "moved {\n  from = a_thing.typo\n  to = a_thing.c\n}\n"),
    /main\.tf:4 already names the new address/,
  ],
])("with %s it writes nothing, and says why", async (_, files, message) => {
  const result = await fixed(files);
  expect(result.stderr).toMatch(message);
  expect([result.exitCode, result.files]).toEqual([1, files]);
});

test("a rename with an edit is written once the person says that it is the same object", async () => {
  const files = withBlocks([old, created("a_thing.c", { input: "y" })], { c: '"y"' });
  const block = "moved {\n  from = a_thing.a\n  to   = a_thing.c\n}\n";
  const unasked = await fixed(files);
  expect(unasked.stderr).toMatch(/add this to moved\.tf:\n +moved \{\n +from = a_thing\.a/);
  const [no, yes] = [
    await fixed(files, ["--accessible"], { input: "\n" }),
    await fixed(files, ["--accessible"], { input: "1\n1\n" }),
  ];
  expect([no.exitCode, no.files]).toEqual([1, files]);
  expect([yes.exitCode, yes.files]).toEqual([0, { ...files, "moved.tf": block }]);
  const { stdout } = await tfWizard(["why", "plan.json"], { cwd: tempFolder(files) });
  expect(stdout.replace(/\s+/g, " ")).toContain("`terraform show -json tfplan | tf-wizard fix --plan -`");
  expect(stdout).toMatch(/# If it is the same object, add this to moved\.tf\n +moved \{/);
});

test("a file from Windows stays formatted after a shift is mended", async () => {
  const windows = sample("count-shift")["main.tf"].replaceAll("\n", "\r\n");
  const { files } = await fixed(sample("count-shift", { "main.tf": windows }), ["--yes", "--allow-destroy"]);
  expect(files["main.tf"]).toContain("  for_each         = toset(var.users)\r\n");
});

test("--fail-on destroy passes only a whole plan that destroys nothing", async () => {
  const status = async (input) => (await tfWizard(["why", "--fail-on", "destroy"], { input })).exitCode;
  const updates = sample("user-data-in-place")["plan.txt"];
  expect(await status(updates)).toBe(0);
  expect(await status(sample("rename")["plan.txt"])).toBe(1);
  expect(await status(updates.slice(0, updates.indexOf("Plan:")))).toBe(2);
  const stopped = updates.replace(
    /will perform the following actions:/,
    "planned the following actions, but then encountered a problem:",
  );
  expect(await status(`${stopped}\nError: Invalid count argument\n\nIt is not known.\n`)).toBe(2);
});
