// What the engines cannot show: limits, and what must not be called exact. They judge the values in test/engines.

import { join } from "node:path";
import { expect, test } from "vitest";
import { defaultInstance } from "../../source/repository/evaluation/instance.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { isExact, isSensitive } from "../../source/repository/values/marks.ts";
import { tempFolder } from "../support/folders.ts";

function exactOf(code, { files = {}, locals = "", skims = false } = {}) {
  const main = `variable "open" {}\nlocals {\n  it = ${code}\n${locals}}\n`;
  const top = tempFolder({ "outside.txt": "a", "repo/.git/HEAD": "", "repo/main.tf": main, ...files });
  const sources = new Sources(join(top, "repo"));
  sources.skims = skims;
  const value = defaultInstance(new Repository(sources).module(sources.cwd, "terraform"), sources).valueOf("local.it");
  return isExact(value) ? { exact: value.value, hidden: isSensitive(value) } : undefined;
}

const files = {
  "repo/a.tftpl": "Hello ${a}",
  "repo/big.json": JSON.stringify({ rows: Array(50_000).fill("row") }),
};

test.each([
  ['templatefile("a.tftpl", { a = "Ann" })', "Hello Ann"],
  ['filebase64("a.tftpl")', "SGVsbG8gJHthfQ=="],
  ['length(jsondecode(file("big.json")).rows)', 50_000],
])("%s is worked out, but not by one who skims", (code, exact) => {
  expect(exactOf(code, { files })).toEqual({ exact, hidden: false });
  expect(exactOf(code, { files, skims: true })).toBeUndefined();
});

const CALLS = [
  "jsonencode({ a = [X] })",
  "yamlencode([X])",
  'format("%v", [X])',
  'templatefile("a.tftpl", { a = X })',
  '"%{ for a in [X] }${a}%{ endfor }"',
  '"%{ if X == "b" }a%{ endif }"',
  'replace(X, "/a/", "b")',
  'regex(".", X)',
  "base64encode(X)",
  "sha256(X)",
  "substr(X, 0, 1)",
];

test.each(CALLS)("%s keeps the marks of X", (code) => {
  const withX = (given) => exactOf(code.replace("X", given), { files });
  expect(withX('"a"')).toMatchObject({ hidden: false });
  expect(withX('sensitive("a")')).toMatchObject({ hidden: true });
  for (const inexact of ["var.open", "timestamp()", "path.module", 'upper("ß")'])
    expect(withX(inexact)).toBeUndefined();
});

test.each([
  ["a file outside the repository", 'file("../outside.txt")'],
  ["whether a file outside it is there", 'fileexists("../outside.txt")'],
  ["a file that may be put there later", 'fileexists("gone")'],
  ["the home folder", 'pathexpand("~/a")'],
  ["what older engines escape otherwise", 'jsonencode("\\u0008")'],
  ["a path that Windows reads otherwise", 'basename("a\\\\b")'],
])("%s is not exact", (_, code) => {
  expect(exactOf(code)).toBeUndefined();
});

test("a pattern that would backtrack without end is matched", () => {
  expect(exactOf(`can(regex("^(a+)+$", "${"a".repeat(5000)}!"))`)).toMatchObject({ exact: false });
});

test.each([
  "jsonencode(local.v40)",
  "yamlencode(local.v40)",
  'format("%v", local.v40)',
  'regexall("a*b|a", local.long)',
  `"${"%{ for n in range(1000) }".repeat(4)}${"%{ endfor }".repeat(4)}"`,
])("%s is given up in time", { timeout: 20_000 }, (code) => {
  const doubled = Array.from({ length: 40 }, (_, n) => `  v${n + 1} = [local.v${n}, local.v${n}]\n`);
  const locals = `  v0 = "a"\n${doubled.join("")}  long = "${"a".repeat(50_000)}"\n`;
  expect(exactOf(code, { locals })).toBeUndefined();
});
