// Instances that go by their position in a list get their items' names as keys.

import type { Expression } from "../../hcl/syntax/tree.ts";
import { dependsOnInputs } from "../../repository/evaluation/evidence.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import { type ItemField, ItemNames, keysOf, keyValues } from "../../repository/keys/item-names.ts";
import { evaluate, type Scope } from "../../repository/values/evaluate.ts";
import { isExact, isGuessed } from "../../repository/values/marks.ts";
import { membersOf, type Value } from "../../repository/values/value.ts";
import type { Repair } from "../repair.ts";
import type { Entry, KeyChange, KeyPart, OldKey } from "./key-change.ts";
import { fieldsInCode, keyChoice, repairByChoice } from "./keys.ts";
import { changeKeys } from "./moves.ts";
import type { Repeated } from "./repeated.ts";
import { unseenItems } from "./unseen-items.ts";

export const KEY_BY_NAME_CURE =
  "Use each instance's names as its key instead, and move the existing ones with `moved` blocks.";

/** What a rule knows of the instances that one list makes. */
export interface ListKeys {
  readonly list: Expression;
  /** What can switch all instances off. */
  readonly condition?: Expression;
  /** The present key and scope of each item. */
  readonly copiesIn: (use: ModuleInstance) => readonly { old: OldKey | undefined; scope: Scope | undefined }[];
  readonly codeFor: (
    fields: readonly ItemField[],
  ) => Pick<KeyChange, "edits" | "reads" | "parts" | "asBefore" | "byPosition">;
}

/** The repair that keys each instance by the fields that name its item. */
export function keyByName(
  repeated: Repeated,
  { list, condition, copiesIn, codeFor }: ListKeys,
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
  const isOff = (use: ModuleInstance): boolean => {
    const { exact, value, copies } = use.repetition(declaration);
    return condition !== undefined && exact && isExact(value) && copies.length === 0;
  };
  const listsIn = (use: ModuleInstance): Value[] => {
    const partOf = (fields: readonly ItemField[]): KeyPart | undefined => codeFor(fields).parts[0];
    return (isListed(use) ? undefined : unseenItems(declaration, list, use, partOf, project)) ?? [itemsIn(use)];
  };
  // Where it is switched off, the list may be null.
  const lists = uses.filter((use) => !lacksFile(use) && (isListed(use) || !isOff(use))).flatMap(listsIn);
  const names = new ItemNames(declaration, list, lists, scope, uses);
  const entriesIn = (use: ModuleInstance, fields: readonly ItemField[]): Entry[] | string | undefined => {
    if (isOff(use)) return [];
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
      {
        repeated,
        collections: [list, ...(condition ? [condition] : [])],
        entriesIn: (use) => entriesIn(use, fields),
        ...codeFor(fields),
      },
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
