import { exactIf, guessed, RESPELLED, withMarks } from "./marks.ts";
import { numberFromText } from "./numbers.ts";
import { known, LONGEST_TEXT, list, type Value } from "./value.ts";

/** Each is one character to the engine as well, whatever stands beside it. */
export const SINGLE_CHARACTERS: RegExp = /^[\t\n -\u02ff\u4e00-\u9fa5]*$/;
/** Go and JavaScript change the case of these alike. */
export const SIMPLE_CASE: RegExp = /^[\t\n -~\u00c0-\u00de\u00e0-\u00fe]*$/;
/** The two that only one of them takes for white space. */
const ODD_SPACE = /[\u0085\ufeff]/;

function whole(value: number): Value {
  return known(value === 0 ? 0 : value);
}

/** Functions of known scalars. Undefined is a result that we do not work out. */
export const TEXT_FUNCTIONS: Readonly<Record<string, (...texts: string[]) => Value | undefined>> = {
  lower: (text = "") => exactIf(SIMPLE_CASE.test(text), known(text.toLowerCase())),
  upper: (text = "") => exactIf(SIMPLE_CASE.test(text), known(text.toUpperCase())),
  trimspace: (text = "") => exactIf(!ODD_SPACE.test(text), known(text.trim())),
  chomp: (text = "") => known(text.replace(/(?<![\r\n])[\r\n]+$/, "")),
  trimprefix: (text = "", prefix = "") => known(text.startsWith(prefix) ? text.slice(prefix.length) : text),
  trimsuffix: (text = "", suffix = "") => known(suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text),
  startswith: (text = "", prefix = "") => known(text.startsWith(prefix)),
  endswith: (text = "", suffix = "") => known(text.endsWith(suffix)),
  strcontains: (text = "", part = "") => known(text.includes(part)),
  replace: (text = "", old = "", fresh = "") =>
    /^(\/.*\/)?$/s.test(old) || text.length * fresh.length > LONGEST_TEXT
      ? undefined
      : known(text.split(old).join(fresh)),
  split: (separator = "", text = "") =>
    list((separator ? text.split(separator) : [...text]).map(known), "list", "uniform"),
  pathexpand: (path = "") => (path.startsWith("~") ? undefined : known(path)),
  abspath: (path = "") => (/^([A-Za-z]:)?[/\\]/.test(path) ? withMarks(known(path), RESPELLED) : undefined),
  tostring: (text = "") => known(text),
  tonumber: (text = "") => numberFromText(text),
  tobool: (text = "") => (/^(true|false)$/.test(text) ? known(text === "true") : guessed(known(false))),
  floor: (text = "") => whole(Math.floor(Number(text))),
  ceil: (text = "") => whole(Math.ceil(Number(text))),
  min: (...texts) => known(Math.min(...texts.map(Number))),
  max: (...texts) => known(Math.max(...texts.map(Number))),
};
