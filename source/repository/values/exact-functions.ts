// Functions that are worked out only from exact arguments that fit their signature, so that they never give a guess.

import { posix } from "node:path";
import type { Budget } from "../evaluation/budget.ts";
import { BYTE_FUNCTIONS, base64decode, urlencode, uuidv5 } from "./bytes.ts";
import { cidrhost, cidrnetmask, cidrsubnet, cidrsubnets } from "./cidr.ts";
import { isList, uniformMembers } from "./combining.ts";
import { fromCsv } from "./decode.ts";
import { encodeJson, encodeYaml } from "./encode.ts";
import { isExact } from "./marks.ts";
import { arithmetic, writtenNumber } from "./numbers.ts";
import { regex, regexall, replaceMatches } from "./patterns.ts";
import { SIMPLE_CASE, SINGLE_CHARACTERS } from "./text-functions.ts";
import {
  FAILED,
  known,
  LONGEST_TEXT,
  list,
  mapping,
  membersOf,
  OPAQUE,
  sortedEntries,
  textOf,
  textsOf,
  type Value,
} from "./value.ts";

/** Undefined is a result that we do not work out. */
type Result = Value | string | undefined;
type ExactFunction = (args: readonly Value[], budget: Budget) => Result;

function ofTexts(compute: (texts: string[], budget: Budget) => Result): ExactFunction {
  return (args, budget) => {
    const texts = textsOf(list(args));
    return texts?.every(({ length }) => length < LONGEST_TEXT) ? compute(texts, budget) : undefined;
  };
}

/** For a text and then whole numbers, which may be written as strings. */
function ofTextAndNumbers(compute: (text: string, ...numbers: number[]) => Result): ExactFunction {
  return ofTexts(([text = "", ...rest]) =>
    rest.every((one) => /^(0|-?[1-9]\d{0,14})$/.test(one)) ? compute(text, ...rest.map(Number)) : undefined,
  );
}

function substr(text: string, offset: number, length: number): Result {
  // From the end, the engines take a length of 0 to mean all that is left.
  if (!SINGLE_CHARACTERS.test(text) || (offset < 0 && length === 0)) return undefined;
  const rest = text.slice(offset);
  return length < 0 ? rest : rest.slice(0, length);
}

function trim(text: string, cut: string): string {
  const [characters, unwanted] = [[...text], new Set(cut)];
  const isKept = (character: string): boolean => !unwanted.has(character);
  return characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join("");
}

function parseint(text: string, base: number): Result {
  if (base < 2 || base > 36 || text.length > 40) return undefined;
  const digits = /^[-+]?([\da-z]+)$/i.exec(text)?.[1];
  if (!digits || [...digits].some((digit) => Number.parseInt(digit, 36) >= base)) return FAILED;
  return writtenNumber(Number.parseInt(text, base) || 0, 0);
}

/** On Windows the engines read and write a path in another way. */
const ofPath = (compute: (path: string) => Result): ExactFunction =>
  ofTexts(([path = ""]) => (/[\\:]|^\/\//.test(path) ? undefined : compute(path)));

function dirname(path: string): Result {
  const folder = posix.normalize(path.slice(0, path.lastIndexOf("/") + 1));
  return folder.replace(/(?<=.)\/$/s, "");
}

/** Its members in the one type that a list gives them. */
function asList(value: Value): readonly Value[] | undefined {
  const members = isList(value) ? uniformMembers(value) : undefined;
  return members?.isSure ? members.values : undefined;
}

function chunklist([value = OPAQUE, size]: readonly Value[]): Result {
  const [items, written] = [asList(value), Number(textOf(size))];
  if (!items || written < 0) return undefined;
  const step = written || items.length;
  const chunk = (_: unknown, index: number): Value =>
    list(items.slice(index * step, (index + 1) * step), "list", "uniform");
  return list(Array.from({ length: Math.ceil(items.length / step) }, chunk), "list", "uniform");
}

function transpose([value = OPAQUE]: readonly Value[]): Result {
  const groups = new Map<string, Value[]>();
  for (const [key, member] of value.kind === "map" ? sortedEntries(value) : []) {
    const texts = textsOf(member);
    if (!texts) return undefined;
    for (const text of texts) groups.set(text, [...(groups.get(text) ?? []), known(key)]);
  }
  return mapping(
    [...groups].map(([text, keys]) => [text, list(keys, "list", "uniform")]),
    "uniform",
  );
}

function matchkeys([values = OPAQUE, keys = OPAQUE, wanted = OPAQUE]: readonly Value[]): Result {
  const isString = (one: Value): boolean => one.kind === "known" && typeof one.value === "string";
  const [items, names, sought] = [asList(values), textsOf(keys), new Set(textsOf(wanted))];
  const areStrings = [keys, wanted].map(membersOf).every((all) => all.length > 0 && all.every(isString));
  if (!items || !areStrings || names?.length !== items.length) return undefined;
  return list(
    items.filter((_, index) => sought.has(names[index] ?? "")),
    "list",
    "uniform",
  );
}

function index([value = OPAQUE, wanted]: readonly Value[]): Result {
  if (wanted?.kind !== "known") return undefined;
  const position = membersOf(value).findIndex((item) => item.kind === "known" && item.value === wanted.value);
  return position < 0 ? FAILED : known(position);
}

function sum([value = OPAQUE]: readonly Value[]): Result {
  const items = membersOf(value);
  const add = (total: Value, item: Value): Value => (isExact(total) ? arithmetic("+", total, item) : total);
  return items.length > 0 ? items.reduce(add, known(0)) : undefined;
}

export const EXACT_FUNCTIONS: Readonly<Record<string, ExactFunction>> = {
  jsonencode: ([value = OPAQUE]) => encodeJson(value),
  yamlencode: ([value = OPAQUE]) => encodeYaml(value),
  csvdecode: ([text]) => fromCsv(textOf(text) ?? ""),

  ...Object.fromEntries(
    Object.entries(BYTE_FUNCTIONS).map(([name, compute]) => [
      name,
      ofTexts(([text = ""]) => compute(Buffer.from(text))),
    ]),
  ),
  base64decode: ofTexts(([text = ""]) => base64decode(text)),
  urlencode: ofTexts(([text = ""]) => urlencode(text)),
  uuidv5: ofTexts(([namespace = "", name = ""]) => uuidv5(namespace, name)),

  cidrhost: ofTextAndNumbers(cidrhost),
  cidrnetmask: ofTextAndNumbers(cidrnetmask),
  cidrsubnet: ofTextAndNumbers(cidrsubnet),
  cidrsubnets: ofTextAndNumbers((text, ...newBits) => cidrsubnets(text, newBits)),

  regex: ofTexts(([pattern = "", text = ""], budget) => regex(pattern, text, budget)),
  regexall: ofTexts(([pattern = "", text = ""], budget) => regexall(pattern, text, budget)),
  // One with plain text to replace is among the text functions.
  replace: ofTexts(([text = "", old = "", fresh = ""], budget) =>
    /^(\/.*\/)?$/s.test(old)
      ? replaceMatches(text, old.slice(1, -1), old ? fresh : fresh.replaceAll("$", "$$$$"), budget)
      : undefined,
  ),

  substr: ofTextAndNumbers(substr),
  trim: ofTexts(([text = "", cut = ""]) => trim(text, cut)),
  title: ofTexts(([text = ""]) =>
    SIMPLE_CASE.test(text) ? text.replace(/(?<![\w\u00c0-\u00fe])./gs, (first) => first.toUpperCase()) : undefined,
  ),
  strrev: ofTexts(([text = ""]) => (SINGLE_CHARACTERS.test(text) ? [...text].reverse().join("") : undefined)),
  indent: ofTexts(([spaces = "", text = ""]) =>
    /^\d\d?$/.test(spaces) ? text.replaceAll("\n", `\n${" ".repeat(Number(spaces))}`) : undefined,
  ),
  basename: ofPath((path) => posix.basename(path) || (path ? "/" : ".")),
  dirname: ofPath(dirname),

  parseint: ofTextAndNumbers(parseint),
  abs: ofTexts(([number]) => known(Math.abs(Number(number)))),
  signum: ofTexts(([number]) => known(Math.sign(Number(number)))),
  pow: ofTexts(([base = "", power = ""]) =>
    /^\d\d?$/.test(power) ? writtenNumber(Number(BigInt(base) ** BigInt(power)), 0) : undefined,
  ),

  chunklist,
  index,
  matchkeys,
  sum,
  transpose,
};
