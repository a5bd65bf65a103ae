// The verbs of `format`. Undefined is a result that we do not work out, or an error.

import { encodeJson } from "./encode.ts";
import { isExact } from "./marks.ts";
import { numberFromText } from "./numbers.ts";
import { SINGLE_CHARACTERS } from "./text-functions.ts";
import { known, LONGEST_TEXT, textOf, truthOf, type Value } from "./value.ts";

const VERB = /%(?:%|([-+ #0]*)([1-9]\d{0,2})?(?:\.(\d\d?))?(?:\[([1-9]\d?)\])?([a-zA-Z]))?/g;
const RADIXES: Readonly<Record<string, number>> = { b: 2, o: 8, d: 10, x: 16, X: 16 };

interface Verb {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly letter: string;
}

function padded(text: string | undefined, { flags, width }: Verb): string | undefined {
  if (text === undefined || width === 0) return text;
  if (!SINGLE_CHARACTERS.test(text)) return undefined;
  return text[flags.includes("-") ? "padEnd" : "padStart"](width, flags.includes("0") ? "0" : " ");
}

const withLongExponent = (text: string): string => text.replace(/(?<=e[-+])\d$/, "0$&");

/** What `%v` and `%g` give: 1234567 is `1.234567e+06`. */
function shortest(number: number): string {
  const size = Math.abs(number);
  return size >= 1e6 || (size > 0 && size < 1e-4) ? withLongExponent(number.toExponential()) : String(number);
}

/** The digits of a number that is not negative. */
function digitsOf(size: number, { letter, precision }: Verb): string | undefined {
  const radix = RADIXES[letter];
  if (radix)
    return Number.isInteger(size) && precision !== 0 ? size.toString(radix).padStart(precision ?? 0, "0") : undefined;
  if (/g/i.test(letter)) return precision === undefined ? shortest(size) : undefined;
  if (!/[eEf]/.test(letter)) return undefined;
  const places = precision ?? 6;
  const [, whole, fraction = "", exponent = ""] =
    /^(\d+)\.?(\d*)(e.*)?$/.exec(letter === "f" ? String(size) : size.toExponential()) ?? [];
  if (fraction.length <= places)
    return withLongExponent(`${whole}${places > 0 ? "." : ""}${fraction.padEnd(places, "0")}${exponent}`);
  // Which way a half is rounded rests on bits that we do not keep.
  if (fraction.slice(places) === "5") return undefined;
  return letter === "f" ? size.toFixed(places) : withLongExponent(size.toExponential(places));
}

function formatNumber(text: string, verb: Verb): string | undefined {
  const { flags, width, letter, precision } = verb;
  const number = numberFromText(text);
  if (number.kind !== "known" || !isExact(number) || flags.includes("#")) return undefined;
  const digits = digitsOf(Math.abs(Number(number.value)), verb);
  if (digits === undefined || (flags.includes("0") && (flags.includes("-") || (RADIXES[letter] && precision))))
    return undefined;
  const sign = Number(number.value) < 0 ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  const cased = /[A-Z]/.test(letter) ? digits.toUpperCase() : digits;
  return padded(sign + (flags.includes("0") ? cased.padStart(width - sign.length, "0") : cased), verb);
}

function formatOne(value: Value, verb: Verb): string | undefined {
  const { letter, flags, precision } = verb;
  const text = textOf(value);
  if (letter === "v") {
    const scalar = value.kind === "known" && !flags.includes("#") ? value.value : undefined;
    if (typeof scalar === "string") return padded(scalar, verb);
    if (typeof scalar === "number") return padded(shortest(scalar), verb);
    return value.kind === "known" || isExact(value) ? padded(encodeJson(value), verb) : undefined;
  }
  if (text === undefined) return undefined;
  if (letter === "t") return truthOf(value)?.toString();
  if (letter !== "s" && letter !== "q") return formatNumber(text, verb);
  if (precision && !SINGLE_CHARACTERS.test(text)) return undefined;
  const cut = precision ? text.slice(0, precision) : text;
  return padded(letter === "q" ? encodeJson(known(cut)) : cut, verb);
}

export function formatText(pattern: string, values: readonly Value[]): string | undefined {
  let [text, done, next, highest] = ["", 0, 0, 0];
  for (const match of pattern.matchAll(VERB)) {
    const [whole, flags = "", width = "0", precision, position, letter] = match;
    let part = whole === "%%" ? "%" : undefined;
    if (letter) {
      next = position ? Number(position) : next + 1;
      highest = Math.max(highest, next);
      const value = values[next - 1];
      const verb = { flags, width: Number(width), precision: precision ? Number(precision) : undefined, letter };
      part = value && formatOne(value, verb);
    }
    if (part === undefined || text.length + part.length > LONGEST_TEXT) return undefined;
    [text, done] = [text + pattern.slice(done, match.index) + part, match.index + whole.length];
  }
  return highest === values.length ? text + pattern.slice(done) : undefined;
}
