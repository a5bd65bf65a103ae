// Instances that go by their position in a list get their items' names as keys.

import { type Expression, unwrapped } from "../../hcl/syntax/tree.ts";
import { dependsOnInputs } from "../../repository/evaluation/evidence.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import { type ItemField, ItemNames, keyCode, keysOf, keyValues } from "../../repository/keys/item-names.ts";
import { follow } from "../../repository/tracing/definitions.ts";
import { evaluate, type Scope } from "../../repository/values/evaluate.ts";
import { isExact, isGuessed } from "../../repository/values/marks.ts";
import { membersOf, type Value } from "../../repository/values/value.ts";
import { freeName } from "../edits/blocks.ts";
import type { Repair } from "../repair.ts";
import { measured, picksIn } from "./indexing.ts";
import type { Entry, KeyChange, OldKey } from "./key-change.ts";

import { fieldsInCode, keyChoice, keyPartsIn, repairByChoice } from "./keys.ts";

import { changeKeys } from "./moves.ts";
import type { Repeated } from "./repeated.ts";

export const KEY_BY_NAME_CURE =
  "Use each instance's names as its key instead, and move the existing ones with `moved` blocks.";

/** What a rule knows of the instances that one list makes. */
export interface ListKeys {
  readonly list: Expression;
  /** The present key and scope of each item. */
  readonly copiesIn: (use: ModuleInstance) => readonly { old: OldKey | undefined; scope: Scope | undefined }[];
  readonly codeFor: (fields: readonly ItemField[]) => Pick<KeyChange, "edits" | "parts" | "asBefore" | "byPosition">;
}

/** The repair that keys each instance by the fields that name its item. */
export function keyByName(
  repeated: Repeated,
  { list, copiesIn, codeFor }: ListKeys,
  project: Project,
): Repair | string {
  const { declaration, scope } = repeated;
  const itemsIn = (use: ModuleInstance): Value => evaluate(list, use.scope(declaration.file));
  const uses = project.uses(scope.instance.module);
  const isListed = (use: ModuleInstance): boolean => itemsIn(use).kind === "list";
  // Without its value file, a root module may give no list. Its items are then like those that the file gives.
  const lacksFile = (use: ModuleInstance): boolean =>
    !isListed(use) &&
    !use.root.valueFile &&
    dependsOnInputs(list, use.scope(declaration.file)) &&
    uses.some((other) => other.root.module === use.root.module && other.prefix === use.prefix && isListed(other));
  const lists = uses.filter((use) => !lacksFile(use)).map(itemsIn);
  const names = new ItemNames(declaration, list, lists, scope, uses);
  const entriesIn = (use: ModuleInstance, fields: readonly ItemField[]): Entry[] | string | undefined => {
    const [items, copies] = [itemsIn(use), copiesIn(use)];
    const parts = membersOf(items).map((item) => keyValues(item, fields));
    if (items.kind !== "list" || isGuessed(items) || !parts.flat().every(isExact)) return undefined;
    if (!keysOf(items.items, fields)) return "Two of its items have the same names.";
    const isWhole = copies.length === parts.length && copies.every(({ old }) => old !== undefined);
    return isWhole ? copies.map((copy, index) => ({ ...copy, parts: parts[index] ?? [] })) : undefined;
  };
  const repairWith = (fields: readonly ItemField[]): Repair | string =>
    names.objectionTo(fields) ??
    changeKeys(
      { repeated, collections: [list], entriesIn: (use) => entriesIn(use, fields), ...codeFor(fields) },
      project,
    );
  const { plain, offered } = keyChoice(names, lists, list, scope);
  const areExact = lists.every(isExact);
  const choice = { plain: plain ?? (areExact ? undefined : fieldsInCode(lists, list, scope)), offered };
  const repair =
    repairByChoice(declaration.address, choice, repairWith) ??
    (areExact
      ? names.whyNoKey()
      : "Its items are not in the code, and an id that only an apply gives cannot be a key. Give it a map from names to items.");
  return typeof repair === "string" ? `${KEY_BY_NAME_CURE} ${repair}` : repair;
}

/** The list whose length a `count` is, and whether a condition can make it none. */
export function countedList({
  argument,
  scope,
}: Repeated): { list: Expression; scope: Scope; isPlain: boolean } | undefined {
  const counted = follow(argument.value, scope);
  const size = counted.expression.kind === "conditional" ? unwrapped(counted.expression.yes) : counted.expression;
  const list = measured(size);
  return list && { list, scope: counted.scope, isPlain: size === unwrapped(argument.value) };
}

/** `for_each` in place of a `count` over one list. */
export function countToForEach(repeated: Repeated, project: Project): Repair | string {
  const { declaration, argument } = repeated;
  const { address, file } = declaration;
  const counted = countedList(repeated);
  if (!counted?.isPlain) return `${KEY_BY_NAME_CURE} Its \`count\` is not simply the length of one list.`;
  const { list } = counted;
  const code = file.slice(list);
  const { picks, onlyPicks } = picksIn(declaration);
  const own = picks.filter((pick) => file.slice(pick.list) === code);
  const other = picks.find((pick) => !own.includes(pick));
  if (other)
    return `${KEY_BY_NAME_CURE} It also picks from \`${file.slice(other.list).slice(0, 60)}\` by position: key that by name first, or join the two lists.`;
  if (!onlyPicks || picks.some(({ index }) => index.kind !== "attribute"))
    return `${KEY_BY_NAME_CURE} It uses \`count.index\` as a number, which new keys would change.`;
  const indexable = /^(conditional|splat)$/.test(list.kind) ? `(${code})` : code;
  const item = freeName(declaration, "item");
  const isText = (fields: readonly ItemField[]): boolean =>
    fields.length === 0 &&
    project.uses(repeated.scope.instance.module).every((use) => {
      const items = evaluate(list, use.scope(file));
      return items.kind === "list" && items.items.every((one) => one.kind === "known" && typeof one.value === "string");
    });
  const keys: ListKeys = {
    list,
    copiesIn: (use) =>
      use.repetition(declaration).copies.map((copy) => ({ old: copy.key ?? undefined, scope: copy.scope })),
    codeFor: (fields) => ({
      edits: [
        file.replace(
          argument,
          `for_each = ${isText(fields) ? `toset(${code})` : `{ for ${item} in ${code} : ${keyCode(item, fields)} => ${item} }`}`,
        ),
        ...picks.map((pick) => file.replace(pick.node, "each.value")),
      ],
      parts: keyPartsIn(
        own.map(({ node }) => file.slice(node)),
        fields,
      ),
      byPosition: { count: file.slice(argument.value), keyAt: (index) => keyCode(`${indexable}[${index}]`, fields) },
      asBefore: `[for ${item} in ${code} : ${address}[${keyCode(item, fields)}]]`,
    }),
  };
  return keyByName(repeated, keys, project);
}
