import fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { planChanges } from "../../source/base/write/change-set.ts";
import { recoverFolder, writeChanges } from "../../source/base/write/write.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";

const BEFORE = { "keep.tf": "keep", "change.tf": "old", "gone/remove.tf": "old" };
const WANTED = { "change.tf": "new", "gone/remove.tf": undefined, "deep/er/create.tf": "new", "last.tf": "new" };
const AFTER = { "change.tf": "new", "deep/er/create.tf": "new", "keep.tf": "keep", "last.tf": "new" };
const OPERATIONS = ["mkdirSync", "writeFileSync", "chmodSync", "renameSync", "unlinkSync", "accessSync"];

const entries = (folder) => fs.readdirSync(folder, { recursive: true }).sort();
afterEach(() => vi.restoreAllMocks());

/** Calls `hook` before each file operation that changes something, with its number. */
function beforeEachOperation(hook) {
  let number = 0;
  for (const name of OPERATIONS) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      hook(number++);
      return real(...args);
    });
  }
}

/** Runs `scene` for operation 0, 1, 2 and so on, until a write gets through without reaching it. */
async function atEachOperation(scene) {
  let target = 0;
  while (await scene(target)) target++;
  expect(target).toBeGreaterThan(15);
}

test("writes, removes and leaves nothing of its own", async () => {
  const root = tempFolder(BEFORE);
  fs.chmodSync(join(root, "change.tf"), 0o750);
  await writeChanges(planChanges(root, WANTED));
  expect(readTree(root)).toEqual(AFTER);
  expect(entries(root)).not.toContain("gone");
  expect(fs.statSync(join(root, "change.tf")).mode & 0o777).toBe(0o750);
});

test.each([
  ["an existing folder", BEFORE, "."],
  ["a new folder", {}, "new/folder"],
])("a failure of any one operation leaves %s as it was", async (_, files, inner) => {
  let target = 0;
  for (let failed = true; failed; target++) {
    const parent = tempFolder(files);
    const [listing, changeSet] = [entries(parent), planChanges(join(parent, inner), WANTED)];
    beforeEachOperation((number) => {
      if (number === target) throw Object.assign(new Error("no space"), { code: "ENOSPC" });
    });
    const failure = await writeChanges(changeSet).catch((error) => error);
    vi.restoreAllMocks();
    failed = failure !== undefined;
    if (!failed) break;
    expect(failure.message).toMatch(/the disk is full.*Nothing was changed/);
    expect([entries(parent), readTree(parent)]).toEqual([listing, files]);
  }
  expect(target).toBeGreaterThan(12);
});

test("what a kill at any moment leaves has only whole files, and the next run undoes it", async () => {
  await atEachOperation(async (target) => {
    const root = tempFolder(BEFORE);
    let left = null;
    const changeSet = planChanges(root, WANTED);
    beforeEachOperation((number) => {
      if (number === target) left = readTree(root);
    });
    await writeChanges(changeSet);
    vi.restoreAllMocks();
    if (!left) return false;
    for (const [path, text] of Object.entries(left)) {
      if (path.includes("owner-")) left[path] = `2147483646 ${hostname()}`;
      else if (path.endsWith(".tf")) expect([BEFORE[path], AFTER[path]]).toContain(text);
    }
    const copy = tempFolder(left);
    await recoverFolder(copy);
    expect(readTree(copy)).toEqual(BEFORE);
    return true;
  });
});

test("an interrupt in mid-write undoes it", async () => {
  const root = tempFolder(BEFORE);
  const others = process.listeners("SIGINT");
  const changeSet = planChanges(root, WANTED);
  beforeEachOperation(() => {
    if (fs.existsSync(join(root, "deep")))
      process.listeners("SIGINT").find((listener) => !others.includes(listener))("SIGINT");
  });
  await expect(writeChanges(changeSet)).rejects.toMatchObject({ exitCode: 130 });
  expect(readTree(root)).toEqual(BEFORE);
});

test("of two writes at once, one is made whole and the other not at all", async () => {
  const root = tempFolder(BEFORE);
  const sets = ["a", "b"].map((text) => planChanges(root, { "change.tf": text, "x.tf": text, [`${text}.tf`]: text }));
  const results = await Promise.allSettled(sets.map(writeChanges));
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  expect(readTree(root)).toEqual({ ...BEFORE, "change.tf": "a", "x.tf": "a", "a.tf": "a" });
});

test("a file that was saved after the plan is not overwritten", async () => {
  const root = tempFolder(BEFORE);
  const changeSet = planChanges(root, WANTED);
  writeTree(root, { "last.tf": "mine" });
  await expect(writeChanges(changeSet)).rejects.toThrow("changed while this run was working");
  expect(readTree(root)).toEqual({ ...BEFORE, "last.tf": "mine" });
});

test.each([
  ["changed", "change.tf"],
  ["removed", "gone/remove.tf"],
  ["created", "last.tf"],
])("a file to be %s that is saved in mid-write stays, and the rest is undone", async (_, path) => {
  const root = tempFolder(BEFORE);
  const changeSet = planChanges(root, { "first.tf": "new", ...WANTED });
  const rename = fs.renameSync;
  vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    rename(from, to);
    if (to === join(root, "first.tf")) writeTree(root, { [path]: "mine" });
  });
  await expect(writeChanges(changeSet)).rejects.toThrow(`${path} changed while this run was working`);
  expect(readTree(root)).toEqual({ ...BEFORE, [path]: "mine" });
});

test("a write that is stale from the start replaces no file, not even for a moment", async () => {
  const root = tempFolder(BEFORE);
  const changeSet = planChanges(root, WANTED);
  writeTree(root, { "last.tf": "mine" });
  const rename = vi.spyOn(fs, "renameSync");
  await expect(writeChanges(changeSet)).rejects.toThrow("last.tf changed");
  expect(rename).not.toHaveBeenCalled();
});

test("a change to a file that was only read stops the write", async () => {
  const root = tempFolder(BEFORE);
  const changeSet = { ...planChanges(root, WANTED), findStale: () => "keep.tf" };
  await expect(writeChanges(changeSet)).rejects.toThrow("keep.tf changed");
  expect(readTree(root)).toEqual(BEFORE);
});

test("a work folder that is a link is neither used nor emptied", async () => {
  const [root, outside] = [tempFolder(BEFORE), tempFolder({ "theirs.txt": "theirs" })];
  fs.symlinkSync(outside, join(root, ".tf-wizard-write"));
  await expect(writeChanges(planChanges(root, WANTED))).rejects.toThrow("symbolic link");
  expect(readTree(outside)).toEqual({ "theirs.txt": "theirs" });
});

test("files that a killed run staged do not stop the next write", async () => {
  const root = tempFolder({ ...BEFORE, ".tf-wizard-write/new-0": "left over" });
  await writeChanges(planChanges(root, WANTED));
  expect(readTree(root)).toEqual(AFTER);
});

test("when the undo fails too, the old text is kept until a later run can put it back", async () => {
  const root = tempFolder(BEFORE);
  const rename = fs.renameSync;
  vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (/old-\d+$|new-3$/.test(from)) throw Object.assign(new Error("no space"), { code: "ENOSPC" });
    rename(from, to);
  });
  await expect(writeChanges(planChanges(root, WANTED))).rejects.toThrow("The next run there will undo");
  const asKilled = () => {
    for (const name of fs.readdirSync(join(root, ".tf-wizard-write")).filter((one) => one.startsWith("owner-")))
      writeTree(root, { [`.tf-wizard-write/${name}`]: `2147483646 ${hostname()}` });
  };
  asKilled();
  await expect(recoverFolder(root)).rejects.toThrow("Cannot undo an unfinished write");
  vi.restoreAllMocks();
  asKilled();
  expect(await recoverFolder(root)).toBe(true);
  expect(readTree(root)).toEqual(BEFORE);
});

test("a run that does not get the lock leaves the files of the run that has it", async () => {
  const theirs = { ".tf-wizard-write/owner-1": `${process.pid} ${hostname()}`, ".tf-wizard-write/new-0": "staged" };
  const root = tempFolder({ ...BEFORE, ...theirs });
  await expect(writeChanges(planChanges(root, WANTED))).rejects.toThrow("Another tf-wizard run is writing here");
  expect(readTree(root)).toEqual({ ...BEFORE, ...theirs });
});

test("with nothing to write or to undo, no folder is made", async () => {
  const parent = tempFolder();
  await writeChanges({ root: join(parent, "new"), changes: [] });
  expect(await recoverFolder(join(parent, "other"))).toBe(false);
  expect(entries(parent)).toEqual([]);
});

test("a renamed folder keeps its mode, and signals are left as they were", async () => {
  const root = tempFolder(BEFORE);
  fs.chmodSync(join(root, "gone"), 0o700);
  const listeners = process.listeners("SIGINT");
  const changes = [{ path: "come/remove.tf", before: undefined, after: "old", renamedFrom: "gone/remove.tf" }];
  await writeChanges({ root, changes });
  expect(fs.statSync(join(root, "come")).mode & 0o777).toBe(0o700);
  expect(process.listeners("SIGINT")).toEqual(listeners);
});

test("a folder that exists keeps its own mode when a file is renamed into it", async () => {
  const root = tempFolder({ ...BEFORE, "private/other.tf": "" });
  fs.chmodSync(join(root, "private"), 0o700);
  const changes = [{ path: "private/remove.tf", before: undefined, after: "old", renamedFrom: "gone/remove.tf" }];
  await writeChanges({ root, changes });
  expect(fs.statSync(join(root, "private")).mode & 0o777).toBe(0o700);
});

test("a dead owner's number stays taken during the write, so that a slow run cannot take it again", async () => {
  const root = tempFolder({ ...BEFORE, ".tf-wizard-write/owner-1": `2147483646 ${hostname()}` });
  const changeSet = planChanges(root, WANTED);
  let owners = [];
  const findStale = () => {
    owners = entries(join(root, ".tf-wizard-write"));
  };
  await writeChanges({ ...changeSet, findStale });
  expect(owners).toEqual(["owner-1", "owner-2"]);
  expect(readTree(root)).toEqual(AFTER);
});

test.each([
  ["../out.tf", "outside"],
  ["/etc/out.tf", "outside"],
  ["C:/out.tf", "outside"],
  [".git/config", "outside"],
  ["link/out.tf", "symbolic link"],
  ["dangling.tf", "symbolic link"],
  ["keep.tf/out.tf", "a file where a folder should be"],
  ["gone", "not a file"],
])("refuses %s", (path, cause) => {
  const [root, outside] = [tempFolder(BEFORE), tempFolder()];
  fs.symlinkSync(outside, join(root, "link"));
  fs.symlinkSync(join(outside, "new.tf"), join(root, "dangling.tf"));
  expect(() => planChanges(root, { [path]: "x" })).toThrow(cause);
});

test("a journal that names a path outside the folder is not followed", async () => {
  const journal = JSON.stringify({ format: 1, files: [{ path: "../victim", after: "x" }], folders: [] });
  const parent = tempFolder({ victim: "x", "root/.tf-wizard-write/journal.json": journal });
  await expect(recoverFolder(join(parent, "root"))).rejects.toThrow("is damaged");
  expect(readTree(parent).victim).toBe("x");
});
