import { relative } from "node:path";
import { expect, test } from "vitest";
import { relativeWithSlashes } from "../../source/base/files/paths.ts";

test("the short way to a relative path agrees with Node's", () => {
  const starts = ["", ".", "/", "/a", "/a/", "/a/b", "/a/..", "a", "/ab"];
  const ends = ["", "/", "/c", "/c/", "/c/d", "//c", "/./c", "/../c", "/c/..", "/..c", "/.c/d", "c"];
  for (const from of starts)
    for (const to of starts.flatMap((start) => ends.map((end) => start + end)))
      expect(relativeWithSlashes(from, to), `${from} to ${to}`).toBe(relative(from, to));
});
