import {
  allKnown,
  concat,
  filtering,
  flatten,
  type Implementation,
  isAmong,
  isList,
  joinedShape,
  merge,
  setproduct,
  uniformMembers,
  withUniformMembers,
} from "./combining.ts";
import { collectionOf, elementOf, mostOf, oneOf, unknownIn, withoutRepeats } from "./inspect.ts";
import { exactIf, guessed } from "./marks.ts";
import { attributeOf, indexOf, listOrSet } from "./operators.ts";
import { toSet } from "./sets.ts";
import { SINGLE_CHARACTERS } from "./text-functions.ts";
import { needNoConversion, retyped, typedMembersOf } from "./unify.ts";
import {
  byBytes,
  derived,
  FAILED,
  isNull,
  known,
  list,
  mapping,
  membersOf,
  NULL,
  numberOf,
  OPAQUE,
  SCALAR,
  sortedEntries,
  textOf,
  textsOf,
  typeOf,
  type Value,
} from "./value.ts";

function length(value: Value): Value {
  if (value.kind === "map") return known(value.entries.size);
  if (value.kind === "known") {
    const text = textOf(value);
    return text === undefined ? FAILED : exactIf(SINGLE_CHARACTERS.test(text), known([...text].length));
  }
  const unknown = typeOf(value) === "set" && mostOf(value) !== 1 ? unknownIn(value) : undefined;
  // Unknown members of a set may turn out equal, but Terraform does know that there is at least one.
  if (unknown) return { ...derived(unknown), positive: true };
  return isList(value) && (value.type !== "set" || allKnown(value.items)) ? known(value.items.length) : SCALAR;
}

function toList(value: Value): Value {
  const size = length(value);
  if (size.kind === "unknown") return derived(size);
  return isList(value)
    ? withUniformMembers(value, (items) => list(items, "list", "uniform"))
    : isNull(value)
      ? value
      : joinedShape("list", [value]);
}

function range(args: readonly Value[]): Value {
  const numbers = args.map(numberOf);
  const [from, to, step = 1] = numbers.length === 1 ? [0, numbers[0]] : numbers;
  if (from === undefined || to === undefined || numbers.includes(undefined)) return collectionOf("list", SCALAR);
  const size = Math.ceil((to - from) / step);
  if (!(size >= 0 && size <= 1024)) return collectionOf("list", SCALAR);
  const items = Array.from({ length: size }, (_, index) => known(from + index * step));
  return exactIf((to - from) * step >= 0 && Math.abs(step) < Number.MAX_SAFE_INTEGER, list(items, "list", "uniform"));
}

export const COLLECTION_FUNCTIONS: Readonly<Record<string, Implementation>> = {
  concat,
  merge,
  setproduct,
  range,
  length: ([value = OPAQUE]) => length(value),
  flatten: ([value = OPAQUE]) => flatten(value),
  tolist: ([value = OPAQUE]) => toList(value),
  toset: ([value = OPAQUE]) =>
    isList(value) ? withUniformMembers(value, toSet) : isNull(value) ? value : joinedShape("set", [value]),
  tomap: ([value = OPAQUE]) => {
    if (value.kind !== "map") return collectionOf("map", elementOf(value));
    const { values, isSure } = uniformMembers(value);
    return exactIf(
      isSure,
      mapping(
        [...value.entries.keys()].map((key, index) => [key, values[index] ?? OPAQUE]),
        "uniform",
      ),
    );
  },
  keys: ([value = OPAQUE]) =>
    value.kind === "map" ? list(sortedEntries(value).map(([key]) => known(key))) : collectionOf("list", SCALAR),
  values: ([value = OPAQUE]) =>
    value.kind === "map" ? list(sortedEntries(value).map(([, item]) => item)) : collectionOf("list", elementOf(value)),
  distinct: filtering("list", ([items = []]) => withoutRepeats(items)),
  compact: (args) => {
    const kept = filtering("list", ([items = []]) => items.flatMap((item) => textOf(item) || []).map(known))(args);
    return exactIf(
      args.flatMap(membersOf).every((item) => item.kind === "known"),
      kept,
    );
  },
  setunion: filtering("set", (lists) => lists.flat()),
  setsubtract: filtering("set", ([items = [], other = []]) => {
    const isOther = isAmong(other);
    return items.filter((item) => !isOther(item));
  }),
  setintersection: filtering("set", ([items = [], ...others]) =>
    others.reduce<Value[]>((kept, other) => kept.filter(isAmong(other)), [...items]),
  ),
  sort: ([value = OPAQUE]) => {
    const texts = textsOf(value);
    return texts ? list(texts.sort(byBytes).map(known), "list", "uniform") : guessed(toList(value));
  },
  reverse: ([value = OPAQUE]) => (isList(value) ? list(value.items.toReversed()) : joinedShape("list", [value])),
  slice: ([value = OPAQUE, from, to]) => {
    const [start, end] = [numberOf(from), numberOf(to)];
    if (start === undefined || end === undefined) return collectionOf("list", elementOf(value));
    if (!isList(value)) return collectionOf("list", elementOf(value), end - start);
    return exactIf(start >= 0 && start <= end && end <= value.items.length, list(value.items.slice(start, end)));
  },
  element: ([value = OPAQUE, index = OPAQUE]) => {
    const position = numberOf(index);
    if (!isList(value) || position === undefined) return elementOf(value);
    return exactIf(position >= 0, value.items.at(position % value.items.length) ?? FAILED);
  },
  one: ([value = OPAQUE]) =>
    isList(value) ? exactIf(value.items.length < 2, value.items[0] ?? retyped(NULL)) : OPAQUE,
  lookup: ([value = OPAQUE, key = OPAQUE, fallback]) => {
    const name = textOf(key);
    if (!fallback) return indexOf(value, key);
    if (name === undefined || value.kind === "opaque") return oneOf([elementOf(value), fallback]);
    const found = attributeOf(value, name);
    if (value.kind !== "map") return found;
    // A map converts the default to the type of its members, and an object does not.
    const isObject = value.form === "structural";
    const isSure = isObject || needNoConversion([fallback, ...typedMembersOf(value)]);
    return exactIf(
      isSure,
      found.kind === "failed" ? listOrSet(isObject ? fallback : retyped(fallback), OPAQUE) : found,
    );
  },
  zipmap: ([keys = OPAQUE, values = OPAQUE]) => {
    const unknown = unknownIn(keys);
    const names = textsOf(keys);
    if (unknown) return derived(unknown);
    if (!names) return collectionOf("map", elementOf(values));
    const isSure = names.length === mostOf(values);
    return exactIf(isSure, mapping(names.map((name, index) => [name, indexOf(values, known(index))])));
  },
  coalescelist: (args) => {
    const first = args.find((each) => mostOf(each) !== 0) ?? FAILED;
    return first.kind === "opaque" ? oneOf(args) : first;
  },
};
