// Which fields make the key of an item. `ItemNames` judges a field; a list of combinations adds what its loops show.

import { isIdentifier } from "../../hcl/escape.ts";
import { type Expression, type For, plainText, unwrapped } from "../../hcl/syntax/tree.ts";
import { type ItemField, type ItemNames, type KeyChoice, keyValues } from "../../repository/keys/item-names.ts";
import { canHoldNames, isNameField } from "../../repository/keys/words.ts";
import type { Scope } from "../../repository/values/evaluate.ts";
import { unknownIn } from "../../repository/values/inspect.ts";
import { membersOf, typeOf, type Value } from "../../repository/values/value.ts";
import type { Repair } from "../repair.ts";
import type { KeyPart } from "./key-change.ts";
import { keyAnswer, keyQuestion } from "./key-question.ts";
import { collectionBehind, isCombination, nestedLoops } from "./repeated.ts";

interface Member {
  readonly name: string;
  readonly value: Expression;
}

/** Where a block reaches each part of the key, given the code of one item. */
export function keyPartsIn(holders: readonly string[], fields: readonly ItemField[]): KeyPart[] {
  return fields.length === 0 ? [{ holders, fields }] : fields.map((field) => ({ holders, fields: [field] }));
}

function productFactors(expression: Expression, scope: Scope): readonly Expression[] | undefined {
  const source = collectionBehind(expression, scope).expression;
  return source.kind === "call" && source.name === "setproduct" && !source.expands ? source.args : undefined;
}

/** The member that holds an item of `list` itself, or else that item's name. */
function memberFor(
  members: readonly Member[],
  list: Expression,
  isItem: (node: Expression) => boolean,
): string | undefined {
  const bare = canHoldNames(list) ? members.find(({ value }) => isItem(value)) : undefined;
  const named = members.find(({ value }) => value.kind === "attribute" && isNameField(value.name) && isItem(value.of));
  return (bare ?? named)?.name;
}

function fieldsOfLoop(
  { keyName, valueName, collection }: For,
  members: readonly Member[],
  scope: Scope,
  isText: (field: string) => boolean,
): (string | undefined)[] {
  const isName = (node: Expression, name: string | undefined): boolean => node.kind === "name" && node.name === name;
  const factors = productFactors(collection, scope);
  if (factors)
    return factors.map((factor, at) =>
      memberFor(
        members,
        factor,
        (node) =>
          node.kind === "index" && isName(node.of, valueName) && node.key.kind === "literal" && node.key.value === at,
      ),
    );
  // The key of a loop over a list is a position, which is a number.
  const keyed = members.find(({ name, value }) => isName(value, keyName) && isText(name));
  return [memberFor(members, collection, (node) => isName(node, valueName)) ?? keyed?.name];
}

/**
 * For a list of combinations: one field for each list that went into it, so that the keys stay apart whatever is added
 * later. The code shows these even where the values are not known.
 */
export function fieldsInCode(lists: readonly Value[], expression: Expression, scope: Scope): ItemField[] | undefined {
  const valuesOf = (field: ItemField): Value[] => lists.flatMap(membersOf).flatMap((item) => keyValues(item, [field]));
  const isKnownAtPlan = (field: ItemField): boolean =>
    valuesOf(field).every(
      (part) => !unknownIn(part) && part.kind !== "failed" && (typeOf(part) ?? "scalar") === "scalar",
    );
  const isText = (field: ItemField): boolean =>
    valuesOf(field).every((part) => part.kind !== "known" || typeof part.value === "string");
  const factors = productFactors(expression, scope);
  if (factors)
    return factors.every((one, at) => canHoldNames(one) && isKnownAtPlan(at)) ? [...factors.keys()] : undefined;
  const source = collectionBehind(expression, scope);
  const loops = nestedLoops(source.expression);
  const last = loops.at(-1);
  const object = last && unwrapped(last.value);
  if (object?.kind !== "object") return undefined;
  const members = object.entries
    .map(({ key, value }) => ({ name: plainText(key) ?? "", value: unwrapped(value) }))
    .filter(({ name }) => isIdentifier(name) && isKnownAtPlan(name));
  const fields = loops.flatMap((loop) => fieldsOfLoop(loop, members, source.scope, isText));
  return fields.length > 1 && fields.every((field) => field !== undefined) ? [...new Set(fields)] : undefined;
}

/** What names an item, in every one of these lists. */
export function keyChoice(names: ItemNames, lists: readonly Value[], expression: Expression, scope: Scope): KeyChoice {
  const inCode = fieldsInCode(lists, expression, scope);
  const areListed = lists.every((list) => list.kind === "list") && lists.flatMap(membersOf).length > 0;
  if (inCode && areListed && names.canKey(inCode)) return { plain: inCode, offered: [inCode] };
  const choice = names.choice();
  // One field can tell today's combinations apart by chance.
  const isOneName = (choice.plain?.length ?? 0) === 1 && isCombination(expression, scope);
  return isOneName ? { offered: choice.offered } : choice;
}

/** The repair with the fields that plainly name an item, or one that asks for them. Undefined when there are none. */
export function repairByChoice(
  address: string,
  { plain, offered }: KeyChoice,
  repairWith: (fields: readonly ItemField[]) => Repair | string,
): Repair | string | undefined {
  if (plain) return repairWith(plain);
  const tried = offered.map((fields) => ({ fields, repair: repairWith(fields) }));
  const open = tried.flatMap(({ fields, repair }) =>
    typeof repair === "string" || repair.questions?.length ? [] : { fields, repair },
  );
  const [first] = open;
  if (!first) return tried.map(({ repair }) => repair).find((repair) => typeof repair === "string");
  const question = keyQuestion(
    address,
    open.map(({ fields }) => fields),
  );
  return {
    title: first.repair.title,
    questions: [question],
    patch: ([answer]) => open.find(({ fields }) => keyAnswer(fields) === answer)?.repair.patch([]) ?? question.why,
  };
}
