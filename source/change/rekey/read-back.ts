// Reads the parts of a new key out of the attributes that an instance has in the state.

import {
  type Body,
  bareName,
  blocksOf,
  dottedPath,
  type Expression,
  expressionOf,
  type For,
  plainText,
  type Template,
  unwrapped,
} from "../../hcl/syntax/tree.ts";
import type { ItemField } from "../../repository/keys/item-names.ts";
import { lifecycleSetting } from "../../repository/lifecycle.ts";
import type { Declaration, Module } from "../../repository/module.ts";
import type { SourceFile } from "../../repository/source-file.ts";
import type { StateInstance } from "../../repository/state.ts";
import { evaluate, type Scope } from "../../repository/values/evaluate.ts";
import { isExact } from "../../repository/values/marks.ts";
import { textOf, type Value } from "../../repository/values/value.ts";
import type { KeyPart } from "./key-change.ts";

/** An expression of the block, and the value that it had at the last apply. */
export interface Applied {
  readonly expression: Expression;
  readonly value: unknown;
}

const LONGEST_SPLIT = 300;
const MOST_HOLES = 4;

function member(value: unknown, field: ItemField): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, field)
    ? Reflect.get(value, field)
    : undefined;
}

function scalarText(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "boolean" || Number.isSafeInteger(value)
    ? String(value)
    : undefined;
}

/** What each `${…}` gave, if the text can be split in only one way. */
function split({ parts }: Template, text: unknown): Applied[] {
  const holes = parts.flatMap((part) => (part.kind === "interpolation" ? part.expression : []));
  const isPlain = parts.every(({ kind }) => kind === "text" || kind === "interpolation");
  if (typeof text !== "string" || text.length > LONGEST_SPLIT || holes.length > MOST_HOLES || !isPlain) return [];
  const [longest, shortest] = ["(.*)", "(.*?)"].map((hole) => {
    const pattern = parts.map((part) =>
      part.kind === "text" ? part.value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") : hole,
    );
    return new RegExp(`^${pattern.join("")}$`, "s").exec(text)?.slice(1);
  });
  if (!longest || JSON.stringify(longest) !== JSON.stringify(shortest)) return [];
  return holes.map((expression, index) => ({ expression, value: longest[index] }));
}

/** The expression, and each part of it whose own value shows in the whole. A provider may reorder a list. */
function within(written: Expression, value: unknown, keepsOrder: boolean): Applied[] {
  if (value === undefined) return [];
  const expression = unwrapped(written);
  const parts: Applied[] =
    expression.kind === "template"
      ? split(expression, value)
      : expression.kind === "object"
        ? expression.entries.map((entry) => ({
            expression: entry.value,
            value: member(value, plainText(entry.key) ?? ""),
          }))
        : expression.kind === "tuple" && (keepsOrder || expression.items.length === 1)
          ? expression.items.map((item, index) => ({ expression: item, value: member(value, index) }))
          : [];
  return [{ expression, value }, ...parts.flatMap((part) => within(part.expression, part.value, keepsOrder))];
}

function appliedIn(body: Body, values: unknown, keepsOrder: boolean): Applied[] {
  // What is ignored may be left over from another item that had this position.
  const ignored = lifecycleSetting(body, "ignore_changes");
  const names =
    ignored?.kind === "tuple" ? ignored.items.map((item) => pathOf(item).root).map((root) => bareName(root)) : [];
  if (ignored && ignored.kind !== "tuple") return [];
  const counts = (name: string): boolean =>
    !names.includes(name) && !/^(count|for_each|provider|depends_on)$/.test(name);
  const alone = body.blocks.filter(
    ({ type }) => counts(type) && blocksOf(body, type).length === 1 && !member(member(values, type), 1),
  );
  return [
    ...body.arguments.flatMap(({ name, value }) =>
      counts(name) ? within(value, member(values, name), keepsOrder) : [],
    ),
    ...alone.flatMap((block) => appliedIn(block, member(member(values, block.type), 0), keepsOrder)),
  ];
}

/** What the state shows of a block's expressions. `instances` is the one resource, or all in one copy of a module. */
export function appliedValues(
  { block, kind, address, type }: Declaration,
  module: Module,
  instances: readonly StateInstance[],
): Applied[] {
  if (kind !== "module") return instances.flatMap(({ values }) => appliedIn(block, values, type === "terraform_data"));
  const child = module.children.get(address);
  return instances.flatMap((instance) => {
    const inner = child?.declared.get(instance.block);
    return (inner && child ? appliedValues(inner, child, [instance]) : []).flatMap(({ expression, value }) => {
      const [root, name = "", ...rest] = dottedPath(expression) ?? [];
      const passed = root === "var" && rest.length === 0 ? expressionOf(block, name) : undefined;
      return passed ? within(passed, value, false) : [];
    });
  });
}

/** `a.b[0]` is the root `a` with the fields "b" and 0. It stops early at a node for which `isRoot` holds. */
export function pathOf(
  written: Expression,
  isRoot: (node: Expression) => boolean = () => false,
): { root: Expression; fields: ItemField[] } {
  const node = unwrapped(written);
  const index =
    node.kind === "index" && node.key.kind === "literal" && typeof node.key.value === "number"
      ? node.key.value
      : undefined;
  const field =
    node.kind === "attribute" ? node.name : node.kind === "index" ? (index ?? plainText(node.key)) : undefined;
  if (field === undefined || !("of" in node) || isRoot(node)) return { root: node, fields: [] };
  const { root, fields } = pathOf(node.of, isRoot);
  return { root, fields: [...fields, field] };
}

/** The fields that lead from an expression to a key part. Undefined if it does not hold that part. */
export function wayTo({ holders, fields }: KeyPart, expression: Expression, file: SourceFile): ItemField[] | undefined {
  const path = pathOf(expression, (node) => holders.includes(file.slice(node)));
  const leadsThere =
    holders.includes(file.slice(path.root)) && path.fields.every((field, index) => field === fields[index]);
  return leadsThere ? fields.slice(path.fields.length) : undefined;
}

/** Where `each.value` holds a field of one of the loop's names, if the loop hands it on as it is. */
export function partOfValue(
  { value }: For,
  name: string,
  fields: readonly ItemField[],
  file: SourceFile,
): KeyPart | undefined {
  const node = unwrapped(value);
  const members =
    node.kind === "object"
      ? node.entries.map((entry) => [[plainText(entry.key) ?? ""], entry.value] as const)
      : [[[], node] as const];
  for (const [outer, expression] of members) {
    const way = wayTo({ holders: [name], fields }, expression, file);
    if (way) return { holders: ["each.value"], fields: [...outer, ...way] };
  }
  return undefined;
}

/** `aws_vpc.main[KEY].id` shows KEY, where just one instance of that block has this id. */
export function throughReferences(applied: readonly Applied[], siblings: readonly StateInstance[]): Applied[] {
  return applied.flatMap((one) => {
    const { expression, value } = one;
    if (expression.kind !== "attribute" || expression.of.kind !== "index" || typeof value !== "string") return one;
    const address = dottedPath(expression.of.of)?.join(".");
    const [only, other] = siblings.filter(
      ({ block, values }) => block === address && values[expression.name] === value,
    );
    return only && !other && typeof only.key === "string"
      ? [one, { expression: expression.of.key, value: only.key }]
      : one;
  });
}

/** Each value that the state shows for a key part. */
export function valuesOfPart(applied: readonly Applied[], part: KeyPart | undefined, file: SourceFile): unknown[] {
  return applied
    .map(({ expression, value }) => (part && wayTo(part, expression, file))?.reduce(member, value))
    .filter((value) => scalarText(value) !== undefined);
}

/** The text of a key part, if the state shows it and shows nothing else for it. */
export function partIn(applied: readonly Applied[], part: KeyPart | undefined, file: SourceFile): string | undefined {
  const shown = valuesOfPart(applied, part, file).map(String);
  return new Set(shown).size === 1 ? shown[0] : undefined;
}

/** The applied scalars that the code gives exactly for one copy of the block, each with whether the two are equal. */
export function compared(applied: readonly Applied[], scope: Scope): { expression: Expression; isEqual: boolean }[] {
  return applied.flatMap(({ expression, value }) => {
    const text = scalarText(value);
    const ours: Value | undefined = text === undefined ? undefined : evaluate(expression, scope);
    return ours?.kind === "known" && isExact(ours) ? { expression, isEqual: textOf(ours) === text } : [];
  });
}
