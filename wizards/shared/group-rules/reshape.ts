import { blockEdit } from "../../../source/sdk/change.ts";
import { enabledOf, isToggle, usesOf } from "../../../source/sdk/rules.ts";
import type { Argument, Declaration, Expression, FileEdit } from "../../../source/sdk/syntax.ts";
import { argumentOf, contains } from "../../../source/sdk/syntax.ts";
import { pairedMap, replaceUses, slashJoined, toggledSet } from "../repairs.ts";
import { addressLists } from "./rule-block.ts";

/** The rule's block with one instance for each address. */
export interface Reshaped {
  readonly edits: readonly FileEdit[];
  /** The new `for_each`, and the address within it as code that uses `each`. */
  readonly forEach: string;
  readonly address: string;
  /** An expression of the old block, as the new one writes it. */
  readonly rewritten: (expression: Expression) => string;
}

function joinedLists(texts: readonly string[]): string {
  return texts.length > 1 ? `concat(${texts.join(", ")})` : (texts[0] ?? "[]");
}

function oneAddress(lists: readonly Argument[], { name }: Argument, address: string): string {
  if (lists.length === 1) return `[${address}]`;
  return `strcontains(${address}, ":") ? ${name === "cidr_blocks" ? `null : [${address}]` : `[${address}] : null`}`;
}

/** `list` for `{ for position, item in list : … => item }`, which only gives its items keys. */
function keyedList(expression: Expression): Expression | undefined {
  if (expression.kind !== "for" || !expression.key || expression.groups || expression.condition) return undefined;
  return expression.value.kind === "name" && expression.value.name === expression.valueName
    ? expression.collection
    : undefined;
}

/** `keyParts` start the new keys, in place of the old key. */
export function reshape(
  declaration: Declaration,
  mayBeNull: boolean,
  keyParts?: readonly Expression[],
): Reshaped | string {
  const { block, file } = declaration;
  const lists = addressLists(block);
  const [forEach, count, first] = [argumentOf(block, "for_each"), argumentOf(block, "count"), block.arguments[0]];
  if (!first || (count && (forEach || !isToggle(block))))
    return "The rule is repeated by position, so its instances have no names to build keys from.";
  if (enabledOf(block)) return "The rule has `enabled`, which OpenTofu does not allow beside `for_each`.";
  const indent = file.indentAt(first.start);
  const listText = (edits: readonly FileEdit[]): string =>
    joinedLists(
      lists.map(({ value }) => file.edited(value, edits)).map((text) => (mayBeNull ? `coalesce(${text}, [])` : text)),
    );
  const finish = (expression: string, address: string, renames: readonly FileEdit[], head: FileEdit): Reshaped => ({
    forEach: expression,
    address,
    rewritten: (written) => file.edited(written, renames),
    edits: [
      head,
      ...renames.filter((edit) => !lists.some((list) => contains(list, edit))),
      ...lists.map((list) => file.replace(list.value, oneAddress(lists, list, address))),
    ],
  });

  if (forEach) {
    const [key = "", rule = "", cidr = ""] = ["key", "rule", "cidr"].map((name) =>
      blockEdit.freeName(declaration, name),
    );
    const renamed = (keyText: string, valueText: string): FileEdit[] => [
      ...replaceUses(file, block, "each", "key", keyText),
      ...replaceUses(file, block, "each", "value", valueText),
    ];
    const inLoop = renamed(key, rule);
    const parts = [...(keyParts?.map((part) => file.edited(part, inLoop)) ?? [key]), cidr];
    const newKey = parts.length > 1 ? slashJoined(parts) : cidr;
    const needsKey = !keyParts || usesOf(block, "each", "key").length > 0;
    const expression = pairedMap(
      needsKey
        ? `${key}, ${rule} in ${file.slice(forEach.value)}`
        : `${rule} in ${file.slice(keyedList(forEach.value) ?? forEach.value)}`,
      `${cidr} in toset(${listText(inLoop)})`,
      `${newKey} => { ${needsKey ? `key = ${key}, ` : ""}rule = ${rule}, cidr = ${cidr} }`,
      indent,
    );
    const renames = renamed("each.value.key", "each.value.rule");
    return finish(expression, "each.value.cidr", renames, file.replace(forEach.value, expression));
  }
  const renames = replaceUses(file, block, "count", "index", "0");
  if (count?.value.kind === "conditional") {
    const expression = toggledSet(file, count.value, listText(renames));
    return finish(expression, "each.value", renames, file.replace(count, `for_each = ${expression}`));
  }
  const expression = `toset(${listText([])})`;
  const top = file.text.indexOf("\n", block.open) + 1;
  if (top === 0 || top > first.start || file.text.slice(block.open, top).includes("/*"))
    return "Put each argument of the rule on a line of its own first.";
  return finish(expression, "each.value", [], file.insert(top, `${indent}for_each = ${expression}\n\n`));
}
