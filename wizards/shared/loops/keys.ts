import {
  attributeOf,
  indexOf,
  known,
  membersOf,
  type Scope,
  textOf,
  typeOf,
  unknownIn,
  type Value,
} from "../../../source/sdk/rules.ts";
import { type Expression, mentions, plainText, unwrapped } from "../../../source/sdk/syntax.ts";
import { isIdentifier } from "../../../source/sdk/wizard.ts";
import { slashJoined } from "../repairs.ts";
import type { KeyPart } from "./key-change.ts";
import { collectionBehind, nestedLoops } from "./repeated.ts";

/** An attribute's name or a position in a pair. None at all means the item itself. */
export type Field = string | number;

const NAMING = /(^|_)(name|key|id)$/;

export function keyValues(item: Value, fields: readonly Field[]): Value[] {
  if (fields.length === 0) return [item];
  return fields.map((field) => (typeof field === "number" ? indexOf(item, known(field)) : attributeOf(item, field)));
}

function keyTexts(item: Value, fields: readonly Field[]): (string | undefined)[] {
  return keyValues(item, fields).map(textOf);
}

/** Where a block reaches each part of the key, given the code of one item. */
export function keyPartsIn(holders: readonly string[], fields: readonly Field[]): KeyPart[] {
  return fields.length === 0 ? [{ holders, fields }] : fields.map((field) => ({ holders, fields: [field] }));
}

/** The key of each item, if all are known and no two are alike. */
export function keysOf(items: readonly Value[], fields: readonly Field[]): string[] | undefined {
  const parts = items.map((item) => keyTexts(item, fields));
  const keys = parts.map((each) => each.join("/"));
  return parts.flat().includes(undefined) || new Set(keys).size < keys.length ? undefined : keys;
}

export function keyCode(item: string, fields: readonly Field[]): string {
  const parts = fields.map((field) => (typeof field === "number" ? `${item}[${field}]` : `${item}.${field}`));
  return parts.length > 1 ? slashJoined(parts) : (parts[0] ?? item);
}

/** One field for each loop that built the items, so that the keys stay apart whatever is added later. */
function fieldsByLoop(expression: Expression, scope: Scope, usable: (field: string) => boolean): Field[] | undefined {
  const loops = nestedLoops(collectionBehind(expression, scope).expression);
  const last = loops.at(-1);
  const object = last && unwrapped(last.value);
  if (loops.length < 2 || object?.kind !== "object") return undefined;
  const fields = loops.map(({ keyName, valueName }) => {
    const candidates = object.entries
      .map(({ key, value }) => ({ name: plainText(key) ?? "", value }))
      .filter(({ name, value }) => usable(name) && (mentions(value, valueName) || mentions(value, keyName)));
    const bare = candidates.find(({ value }) => value.kind === "name" && value.name === valueName);
    const named = candidates.find(({ value }) => value.kind === "attribute" && NAMING.test(value.name));
    const keyed = candidates.find(({ value }) => value.kind === "name");
    return (bare ?? named ?? keyed ?? candidates[0])?.name;
  });
  return fields.every((field) => field !== undefined) ? [...new Set(fields)] : undefined;
}

/** The fields that name an item, in every one of these lists. Undefined when none can be told. */
export function namingFields(lists: readonly Value[], expression: Expression, scope: Scope): Field[] | undefined {
  const all = lists.flatMap(membersOf);
  const [sample] = all;
  if (!sample || !lists.every((list) => list.kind === "list")) return undefined;
  const usable = (field: Field): boolean =>
    (typeof field === "number" || isIdentifier(field)) && all.every((item) => keyTexts(item, [field])[0] !== undefined);
  const names = sample.kind === "map" ? [...sample.entries.keys()].filter(usable) : [];
  const candidates: (Field[] | undefined)[] =
    sample.kind === "known"
      ? [[]]
      : sample.kind === "list"
        ? [sample.items.map((_, index) => index)]
        : isSimple(expression, scope)
          ? [
              ...names.filter((name) => /^(name|key|id)$/.test(name)).map((name) => [name]),
              names.length <= 3 && names.length > 0 ? names : undefined,
            ]
          : [fieldsByLoop(expression, scope, usable)];
  return candidates.find((fields) => fields && lists.every((list) => keysOf(membersOf(list), fields)));
}

/** For a list whose values are not known: the fields that its code shows to name an item. */
export function fieldsInCode(lists: readonly Value[], expression: Expression, scope: Scope): Field[] | undefined {
  const isKnownAtPlan = (field: Field): boolean =>
    lists
      .flatMap(membersOf)
      .flatMap((item) => keyValues(item, [field]))
      .every((part) => !unknownIn(part) && part.kind !== "failed" && (typeOf(part) ?? "scalar") === "scalar");
  const source = collectionBehind(expression, scope).expression;
  if (source.kind !== "call" || source.name !== "setproduct")
    return fieldsByLoop(expression, scope, (field) => isIdentifier(field) && isKnownAtPlan(field));
  const positions = [...source.args.keys()];
  return !source.expands && positions.every(isKnownAtPlan) ? positions : undefined;
}

function isSimple(expression: Expression, scope: Scope): boolean {
  return nestedLoops(collectionBehind(expression, scope).expression).length < 2;
}
