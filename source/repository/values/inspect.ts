import { LIMITS } from "../../base/limits.ts";
import { GUESSED, isSensitive, SENSITIVE, withMarks } from "./marks.ts";
import {
  derived,
  list,
  mapping,
  membersOf,
  OPAQUE,
  type Opaque,
  type Origin,
  sortedEntries,
  typeOf,
  type Unknown,
  type Value,
} from "./value.ts";

const LONGEST_IDENTITY = 20_000;

/** The unknown value that it is or holds, a sure one if there is any. */
export function unknownIn(value: Value): Unknown | undefined {
  if (value.kind === "unknown") return value;
  if (value.kind === "opaque") return value.element && unknownIn(value.element);
  if (value.kind !== "list" && value.kind !== "map") return undefined;
  value.unknown ??= firstUnknown(membersOf(value)) ?? false;
  return value.unknown || undefined;
}

export function firstUnknown(values: readonly Value[]): Unknown | undefined {
  let guess: Unknown | undefined;
  for (const value of values) {
    const found = unknownIn(value);
    if (found?.sure) return found;
    guess ??= found;
  }
  return guess;
}

/** Text that two wholly known values share only when they are equal. Undefined for any other value. */
export function identityOf(value: Value): string | undefined {
  if (value.kind === "known") return JSON.stringify(value.value);
  if (value.kind !== "list" && value.kind !== "map") return undefined;
  if (value.identity === undefined) {
    const members: [string, Value][] =
      value.kind === "map" ? sortedEntries(value) : value.items.map((item) => ["", item]);
    let text: string | undefined = value.kind;
    for (const [key, member] of members) {
      const inner = identityOf(member);
      text =
        inner === undefined || text.length > LONGEST_IDENTITY ? undefined : `${text}(${JSON.stringify(key)}${inner})`;
      if (text === undefined) break;
    }
    value.identity = text ?? false;
  }
  return value.identity || undefined;
}

export function withoutRepeats(items: readonly Value[]): Value[] {
  return [...new Map(items.map((item, index) => [identityOf(item) ?? index, item])).values()];
}

export function mostOf(value: Value): number | undefined {
  if (value.kind === "known") return value.value === null ? 0 : undefined;
  return value.kind === "list" ? value.items.length : value.kind === "opaque" ? value.most : undefined;
}

/** What can be said of a value that is one of these, when we cannot tell which. */
export function oneOf(values: readonly Value[], depth: number = 0): Value {
  const common = sharedBy(values, depth);
  const sensitive = values.some(isSensitive) ? SENSITIVE : 0;
  return withMarks(common, common.kind === "opaque" || common.kind === "unknown" ? sensitive : sensitive | GUESSED);
}

function sharedBy(values: readonly Value[], depth: number): Value {
  const [first] = values;
  if (!first || depth > 4) return OPAQUE;
  if (values.every((value) => value === first)) return first;
  if (values.every((value) => value.kind === "unknown")) {
    const all = { sure: values.every(({ sure }) => sure), notNull: values.some(({ notNull }) => notNull) };
    return { ...derived(first as Unknown), ...all };
  }
  if (first.kind === "known" && values.every((value) => value.kind === "known" && value.value === first.value))
    return first;
  if (values.every((value) => value.kind === "lazy"))
    return { kind: "lazy", get: (name) => oneOf(values.slice(0, 8).map((value) => value.get(name))) };
  if (first.kind === "map" && values.every((value) => value.kind === "map")) {
    const keys = [...first.entries.keys()];
    if (values.every(({ entries }) => entries.size === keys.length && keys.every((key) => entries.has(key)))) {
      const field = (key: string): Value[] => values.map(({ entries }) => entries.get(key) ?? OPAQUE);
      return { kind: "map", entries: new Map(keys.map((key) => [key, oneOf(field(key), depth + 1)])) };
    }
  }
  const type = values.every((value) => typeOf(value) === typeOf(first)) ? typeOf(first) : undefined;
  const mosts = values.map(mostOf);
  const most = mosts.every((one) => one !== undefined) ? mosts.reduce((a, b) => Math.max(a, b)) : undefined;
  const present = values.filter((value) => mostOf(value) !== 0);
  const elements = present.slice(0, 20).map((value) => elementOf(value, depth + 1));
  return { kind: "opaque", type, most, element: type && type !== "scalar" ? oneOf(elements, depth + 1) : undefined };
}

export function elementOf(value: Value, depth: number = 0): Value {
  return oneOf(membersOf(value), depth);
}

export function collectionOf(type: Opaque["type"], element: Value, most?: number): Opaque {
  return { kind: "opaque", type, element, most };
}

/** Adds a link to the chain of the unknown values that are in it, a few levels down. */
export function passedThrough(value: Value, link: Omit<Origin, "from">, depth: number = 0): Value {
  if (value.kind === "unknown") return { ...value, origin: { ...link, from: value.origin } };
  if (depth > 1 || !unknownIn(value) || membersOf(value).length > LIMITS.items / 100) return value;
  const inner = (member: Value): Value => passedThrough(member, link, depth + 1);
  if (value.kind === "list") return withMarks(list(value.items.map(inner), value.type, value.form), value.marks ?? 0);
  if (value.kind === "map") {
    const entries = [...value.entries].map(([key, member]) => [key, inner(member)] as const);
    return withMarks({ ...mapping(entries, value.form), written: value.written }, value.marks ?? 0);
  }
  return value.kind === "opaque" && value.element ? { ...value, element: inner(value.element) } : value;
}
