import type { Budget } from "../evaluation/budget.ts";
import { COLLECTION_FUNCTIONS } from "./collection-functions.ts";
import type { Implementation } from "./combining.ts";
import { fromJson, fromYaml } from "./decode.ts";
import { EXACT_FUNCTIONS } from "./exact-functions.ts";
import { formatText } from "./format.ts";
import { collectionOf, firstUnknown, identityOf, mostOf, oneOf } from "./inspect.ts";
import {
  computedFrom,
  exactIf,
  guessed,
  inherited,
  isExact,
  joinedFrom,
  marksWithin,
  ROUNDED,
  SENSITIVE,
  withMarks,
  withoutMarks,
} from "./marks.ts";
import { equals, listOrSet, logical } from "./operators.ts";
import { fitsSignature } from "./signatures.ts";
import { TEXT_FUNCTIONS } from "./text-functions.ts";
import { chosenAmong } from "./unify.ts";
import {
  derived,
  FAILED,
  isNull,
  isSequence,
  known,
  LONGEST_TEXT,
  list,
  OPAQUE,
  SCALAR,
  textOf,
  textsOf,
  type Value,
} from "./value.ts";

const GIVES_SCALAR =
  /^(base64|sha\d|md5|file(base64|sha|md5|exists)|cidr(host|subnet|netmask)$|(json|yaml|url)encode|trim|substr|title|join|index|sum|basename|dirname|indent|format$|formatdate|strrev|uuidv5|pow|abs|signum|parseint)/;
const GIVES_LIST = /^(split|cidrsubnets|regexall|chunklist|matchkeys|formatlist|csvdecode)$/;

function format([pattern, ...args]: readonly Value[]): Value {
  const written = textOf(pattern);
  const text = written === undefined ? undefined : formatText(written, args);
  return text === undefined ? SCALAR : known(text);
}

function decoding(decode: (text: string) => Value): Implementation {
  return ([value]) => {
    const text = textOf(value);
    return text === undefined ? OPAQUE : decode(text);
  };
}

function formatlist([pattern = OPAQUE, ...args]: readonly Value[], budget: Budget): Value {
  const lists = args.filter((each) => each.kind !== "known" && (isSequence(each) || each.kind === "opaque"));
  // Without any list there is one row.
  const [first = args.every(isExact) ? list([pattern]) : undefined] = lists;
  if (first?.kind !== "list") {
    const unknown = firstUnknown(args);
    return collectionOf("list", unknown ? derived(unknown) : SCALAR, first && mostOf(first));
  }
  const rows = first.items.map((_, index) => {
    const row = args.map((each) => (each.kind === "list" ? (each.items[index] ?? OPAQUE) : each));
    return callFunction("format", [pattern, ...row], budget);
  });
  return exactIf(rows.every(isExact) && lists.every((each) => mostOf(each) === rows.length), list(rows));
}

const OTHERS: Readonly<Record<string, (args: readonly Value[], budget: Budget) => Value>> = {
  format,
  formatlist,
  jsondecode: decoding(fromJson),
  yamldecode: decoding(fromYaml),
  join: ([separator, items = OPAQUE]) => {
    const [glue, texts, unknown] = [textOf(separator), textsOf(items), firstUnknown([items])];
    if (unknown) return items.kind === "list" ? derived(unknown) : { ...derived(unknown), sure: false };
    const size = texts?.reduce((sum, text) => sum + text.length + (glue?.length ?? 0), 0) ?? 0;
    return glue !== undefined && texts && size < LONGEST_TEXT ? known(texts.join(glue)) : SCALAR;
  },
  contains: ([items = OPAQUE, wanted = OPAQUE]) =>
    items.kind === "list"
      ? logical(
          items.items.map((item) => equals(item, wanted)),
          true,
        )
      : SCALAR,
  anytrue: ([items]) => (items?.kind === "list" ? logical(items.items, true) : SCALAR),
  alltrue: ([items]) => (items?.kind === "list" ? logical(items.items, false) : SCALAR),
};

function coalesce(args: readonly Value[]): Value {
  const rest = args.filter((each) => !isNull(each) && identityOf(each) !== '""');
  const [first = FAILED] = rest;
  if (first.kind === "unknown") return derived(first);
  return first.kind === "opaque"
    ? oneOf(rest)
    : exactIf(args.every(isExact), listOrSet(chosenAmong(first, args), oneOf(args)));
}

const isUnknown = (value: Value): boolean => value.kind === "unknown";

function ownEntry<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** These move their arguments' members about without reading them, so each member keeps its own marks. */
const KEEPS_MEMBERS = /^(flatten|concat|merge|length|keys|values|element|slice|reverse|setproduct|lookup)$/;

const KEEPS_PATHS = /^(abspath|pathexpand|format)$/;

/** A function of its arguments alone. `try`, `can` and those that read files are the evaluator's. */
export function callFunction(name: string, args: readonly Value[], budget: Budget): Value {
  const failed = args.find((each) => each.kind === "failed");
  if (failed) return failed;
  const [first = OPAQUE] = args;
  if (name === "sensitive") return exactIf(args.length === 1, withMarks(first, SENSITIVE));
  if (name === "nonsensitive") return exactIf(args.length === 1, withoutMarks(first, SENSITIVE));
  if (name === "ephemeralasnull") return guessed(first);
  const fits = fitsSignature(name, args);
  const result = (fits ? exactResultOf(name, args, budget) : undefined) ?? exactIf(fits, resultOf(name, args, budget));
  if (KEEPS_PATHS.test(name) && args.every(({ kind }) => kind !== "list" && kind !== "map"))
    return joinedFrom(result, args);
  if (name === "floor" || name === "ceil") return computedFrom(result, [withoutMarks(first, ROUNDED)]);
  const within = KEEPS_MEMBERS.test(name) ? 0 : args.reduce((marks, each) => marks | marksWithin(each), 0);
  return withMarks(computedFrom(result, args), inherited(within));
}

function exactResultOf(name: string, args: readonly Value[], budget: Budget): Value | undefined {
  const compute = ownEntry(EXACT_FUNCTIONS, name);
  const result = compute && args.every(isExact) ? compute(args, budget) : undefined;
  return typeof result === "string" ? known(result) : result;
}

function resultOf(name: string, args: readonly Value[], budget: Budget): Value {
  if (name === "coalesce") return coalesce(args);
  if (name === "issensitive") return SCALAR;
  // An unknown default matters only if the key is missing.
  const decisive = name === "lookup" ? args.slice(0, 2) : name === "coalescelist" ? args.slice(0, 1) : args;
  const unknown = decisive.some(isUnknown) ? firstUnknown(decisive.filter(isUnknown)) : undefined;
  if (unknown && !(name === "formatlist" && args.some(isSequence))) {
    const result = derived(
      unknown,
      !/^(lookup|element|one|try|(json|yaml)decode|to[a-z]+)$/.test(name) || unknown.notNull === true,
    );
    if (name === "startswith" && unknown.prefix) return SCALAR;
    if (name === "length") return { ...result, positive: Boolean(unknown.prefix) };
    return name === "format" ? { ...result, prefix: textOf(args[0])?.split("%")[0] } : result;
  }
  const implementation = ownEntry(OTHERS, name) ?? ownEntry(COLLECTION_FUNCTIONS, name);
  if (implementation) return implementation(args, budget);
  const ofText = ownEntry(TEXT_FUNCTIONS, name);
  const texts = textsOf(list(args));
  const result =
    texts && texts.reduce((sum, text) => sum + text.length, 0) < LONGEST_TEXT ? ofText?.(...texts) : undefined;
  if (result !== undefined) return result;
  if (GIVES_LIST.test(name)) return collectionOf("list", name === "split" ? SCALAR : OPAQUE);
  if (name === "fileset") return collectionOf("set", SCALAR);
  const inner = /encode$/.test(name) ? firstUnknown(args) : undefined;
  if (inner) return { ...derived(inner), prefix: name === "jsonencode" ? "{" : undefined };
  return GIVES_SCALAR.test(name) || ofText ? SCALAR : OPAQUE;
}
