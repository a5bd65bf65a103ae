// regex, regexall, and replace with a /pattern/. `re2js` is a port of the engines' own matcher, and never backtracks.

import type { RE2JS } from "re2js";
import { re2 } from "../../base/libraries.ts";
import { remembering } from "../../base/remembering.ts";
import type { Budget } from "../evaluation/budget.ts";
import { FAILED, known, LONGEST_TEXT, list, mapping, tuple, type Value } from "./value.ts";

const LONGEST_PATTERN = 2000;
/** A search takes at most the size of the compiled pattern times the length of the text. */
const MOST_WORK = 10_000_000;
const WORK_PER_STEP = 200;
/** Unicode's classes and cases differ between versions, though not for these characters. */
const SETTLED_CHARACTERS = /^[\0-\xff]*$/;

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, then each group. One that took no part is null. */
  readonly groups: readonly (string | null)[];
}

const compiled = remembering(500, (pattern: string): RE2JS | undefined => {
  const { RE2JS, RE2JSException } = re2();
  try {
    return pattern.length > LONGEST_PATTERN ? undefined : RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
});

function findMatches(program: RE2JS, text: string, most: number, budget: Budget): Match[] | undefined {
  const pattern = program.pattern();
  if (/\\p|\(\?[a-z-]*i/i.test(pattern) && !SETTLED_CHARACTERS.test(pattern + text)) return undefined;
  const matcher = program.matcher(text);
  const matches: Match[] = [];
  for (let at = 0, work = 0; at <= text.length && matches.length < most; ) {
    const search = program.programSize() * (text.length - at);
    work += search;
    if (work > MOST_WORK || !budget.spend(search / WORK_PER_STEP)) return undefined;
    if (!matcher.find(at)) break;
    const [start, end] = [matcher.start(), matcher.end()];
    const groups = Array.from({ length: program.groupCount() + 1 }, (_, index) => matcher.group(index));
    // Go drops an empty match that touches the one before it.
    if (start < end || start !== matches.at(-1)?.end) matches.push({ start, end, groups });
    at = start < end ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
  return matches;
}

/** Each match is a string, a tuple of its groups, or an object of its named groups. */
function matchValues(pattern: string, text: string, most: number, budget: Budget): Value[] | undefined {
  const program = compiled(pattern);
  const names = Object.entries(program?.namedGroups() ?? {});
  if (!program || (names.length > 0 && names.length !== program.groupCount())) return undefined;
  const groupValue = (group: string | null = null): Value =>
    group === null ? { ...known(null), nullOf: known("") } : known(group);
  return findMatches(program, text, most, budget)?.map(({ groups }) => {
    if (names.length > 0)
      return mapping(
        names.map(([name, index]) => [name, groupValue(groups[index])]),
        "structural",
      );
    return groups.length === 1 ? groupValue(groups[0]) : tuple(groups.slice(1).map(groupValue));
  });
}

export function regex(pattern: string, text: string, budget: Budget): Value | undefined {
  const matches = matchValues(pattern, text, 1, budget);
  return matches && (matches[0] ?? FAILED);
}

export function regexall(pattern: string, text: string, budget: Budget): Value | undefined {
  const matches = matchValues(pattern, text, Number.POSITIVE_INFINITY, budget);
  return matches && list(matches, "list", "uniform");
}

/** In `replacement`, `$1`, `${1}` and `$name` stand for groups. A name is as long as it can be, so `$1x` is no group. */
export function replaceMatches(text: string, pattern: string, replacement: string, budget: Budget): Value | undefined {
  const program = /\$.*[^\0-~]/s.test(replacement) ? undefined : compiled(pattern);
  const matches = program && findMatches(program, text, Number.POSITIVE_INFINITY, budget);
  if (!program || !matches) return undefined;
  const names = new Map(Object.entries(program.namedGroups()));
  let [result, done] = ["", 0];
  for (const { start, end, groups } of matches) {
    if (result.length + replacement.length * (end - start) > LONGEST_TEXT * 10) return undefined;
    const filled = replacement.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (_, bare?: string, braced?: string) => {
      const name = bare ?? braced;
      if (name === undefined) return "$";
      return groups[/^(0|[1-9]\d{0,7})$/.test(name) ? Number(name) : (names.get(name) ?? -1)] ?? "";
    });
    [result, done] = [result + text.slice(done, start) + filled, end];
  }
  return known(result + text.slice(done));
}
