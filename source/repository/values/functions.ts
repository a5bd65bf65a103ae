import { COLLECTION_FUNCTIONS } from "./collection-functions.ts";
import type { Implementation } from "./combining.ts";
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
import { LONGEST_TEXT, TEXT_FUNCTIONS } from "./text-functions.ts";
import { chosenAmong } from "./unify.ts";
import {
  derived,
  FAILED,
  isNull,
  isSequence,
  known,
  list,
  OPAQUE,
  SCALAR,
  textOf,
  textsOf,
  type Value,
} from "./value.ts";

const GIVES_SCALAR =
  /^(base64|sha\d|md5|file(base64|sha|md5|exists)|cidr(host|subnet|netmask)$|(json|yaml|url)encode|trim|substr|title|join|index|sum|basename|dirname|indent|formatdate|abs|signum|parseint)/;
const GIVES_LIST = /^(split|cidrsubnets|regexall|chunklist|matchkeys|formatlist|csvdecode)$/;

function formatlist([pattern, ...args]: readonly Value[]): Value {
  const lists = args.filter((each) => each.kind !== "known" && (isSequence(each) || each.kind === "opaque"));
  const [first] = lists;
  if (first?.kind !== "list") {
    const unknown = firstUnknown(args);
    return collectionOf("list", unknown ? derived(unknown) : SCALAR, first && mostOf(first));
  }
  const rows = first.items.map((_, index) => {
    const row = args.map((each) => (each.kind === "list" ? (each.items[index] ?? OPAQUE) : each));
    return callFunction("format", [pattern ?? OPAQUE, ...row]);
  });
  return exactIf(
    rows.length > 0 && rows.every(isExact) && lists.every((each) => mostOf(each) === rows.length),
    list(rows),
  );
}

const OTHERS: Readonly<Record<string, Implementation>> = {
  formatlist,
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

/** A function of its arguments alone. `try`, `can` and those that read files are the evaluator's. */
export function callFunction(name: string, args: readonly Value[]): Value {
  const failed = args.find((each) => each.kind === "failed");
  if (failed) return failed;
  const [first = OPAQUE] = args;
  if (name === "sensitive") return exactIf(args.length === 1, withMarks(first, SENSITIVE));
  if (name === "nonsensitive") return exactIf(args.length === 1, withoutMarks(first, SENSITIVE));
  if (name === "ephemeralasnull") return guessed(first);
  const result = exactIf(fitsSignature(name, args), resultOf(name, args));
  if (name === "abspath" || name === "format") return joinedFrom(result, args);
  if (name === "floor" || name === "ceil") return computedFrom(result, [withoutMarks(first, ROUNDED)]);
  const within = KEEPS_MEMBERS.test(name) ? 0 : args.reduce((marks, each) => marks | marksWithin(each), 0);
  return withMarks(computedFrom(result, args), inherited(within));
}

function resultOf(name: string, args: readonly Value[]): Value {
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
  const implementation = ownEntry(COLLECTION_FUNCTIONS, name) ?? ownEntry(OTHERS, name);
  if (implementation) return implementation(args);
  const ofText = ownEntry(TEXT_FUNCTIONS, name);
  const texts = textsOf(list(args));
  const result =
    texts && texts.reduce((sum, text) => sum + text.length, 0) < LONGEST_TEXT ? ofText?.(...texts) : undefined;
  if (result !== undefined) return result;
  if (GIVES_LIST.test(name)) return collectionOf("list", name === "split" ? SCALAR : OPAQUE);
  if (name === "fileset") return collectionOf("set", SCALAR);
  const inner = /encode$/.test(name) ? firstUnknown(args) : undefined;
  if (inner) return { ...derived(inner), prefix: name === "jsonencode" ? "{" : undefined };
  return GIVES_SCALAR.test(name) || (ofText && !name.endsWith("decode")) ? SCALAR : OPAQUE;
}
