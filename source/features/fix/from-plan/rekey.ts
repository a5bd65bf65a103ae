import { groupedBy } from "../../../base/grouped-by.ts";
import { keyAnswer, keyQuestion } from "../../../change/rekey/key-question.ts";
import type { RepairQuestion } from "../../../change/repair.ts";
import type { AddressMove } from "../../../engine/plan/moves.ts";
import type { PlanSecrets } from "../../../engine/plan/secrets.ts";
import { type AddressUse, referencesInBody } from "../../../hcl/addresses.ts";
import { quote } from "../../../hcl/escape.ts";
import { keySuffix } from "../../../hcl/instance-address.ts";
import {
  allArguments,
  argumentOf,
  contains,
  dottedPath,
  type Expression,
  expressionOf,
  isPath,
  type Span,
} from "../../../hcl/syntax/tree.ts";
import { walkBody } from "../../../hcl/syntax/walk.ts";
import type { ModuleInstance } from "../../../repository/evaluation/instance.ts";
import { type ItemField, ItemNames, keyCode, keysOf, keyValues } from "../../../repository/keys/item-names.ts";
import type { Declaration } from "../../../repository/module.ts";
import type { FileEdit } from "../../../repository/source-file.ts";
import { evaluate } from "../../../repository/values/evaluate.ts";
import { textOf } from "../../../repository/values/value.ts";
import type { ShiftedBlock } from "./shifted-blocks.ts";
/** A shifted block, with the code that declares it. */
export interface RekeyTarget extends ShiftedBlock {
  readonly declaration: Declaration;
  readonly instance: ModuleInstance;
}

/** An edit after which the old addresses are no longer declared, so that `moved` blocks may name them. */
export interface Rekeying {
  readonly edits: readonly FileEdit[];
  readonly moves: readonly AddressMove[];
  readonly notes: readonly string[];
}

interface Keyed {
  /** The list, as it is written. */
  readonly list: string;
  /** What names an item. None in a list of strings. */
  readonly fields: readonly ItemField[];
  readonly keys: readonly string[];
  /** Each `list[count.index]`. */
  readonly items: readonly Expression[];
  /** Each `other[count.index]`, where the other block is counted over the same list. */
  readonly neighbours: readonly { readonly address: string; readonly key: Expression }[];
}

/** The answer to a question about keys. Undefined when there is none. */
export type KeyAnswers = (question: RepairQuestion) => string | undefined;

function countedList({ block }: Declaration): Expression | undefined {
  const count = expressionOf(block, "count");
  const [list] = count?.kind === "call" && count.name === "length" ? count.args : [];
  return list && dottedPath(list) && list;
}

function keyedBy(
  target: RekeyTarget,
  targets: readonly RekeyTarget[],
  secrets: PlanSecrets,
  answer: KeyAnswers,
): Keyed | undefined {
  const { declaration, instance, positions, planned } = target;
  const { block, file } = declaration;
  const list = countedList(declaration);
  if (!list) return undefined;
  const isInStep = (of: Expression): boolean =>
    targets.some((other) => {
      const counted =
        other.instance === instance && other.declaration.address === file.slice(of) && countedList(other.declaration);
      return counted && other.declaration.file.slice(counted) === file.slice(list);
    });
  const neighbours: Keyed["neighbours"][number][] = [];
  const items: Expression[] = [];
  let isOnlyUse = true;
  walkBody(block, (node, ancestors) => {
    if (node.kind !== "attribute" || !isPath(node, "count", "index")) return;
    const outer = ancestors.at(-1);
    const of = outer?.kind === "index" ? outer.of : outer?.kind === "call" && outer.name === "element" && outer.args[0];
    if (of && file.slice(of) === file.slice(list)) items.push(outer as Expression);
    else if (of && outer?.kind === "index" && isInStep(of)) neighbours.push({ address: file.slice(of), key: node });
    else isOnlyUse = false;
  });
  const value = evaluate(list, instance.scope(file));
  if (!isOnlyUse || value.kind !== "list" || value.type === "set") return undefined;
  const isUsable = (fields: readonly ItemField[]): boolean => {
    const parts = value.items.map((item) => keyValues(item, fields).map((part) => textOf(part) ?? ""));
    // The list is read from the code, so the plan must confirm which item is where.
    const isConfirmed = (key: string): boolean =>
      parts[Number(key.slice(1, -1))]?.every((text) => planned.get(key)?.includes(text)) === true;
    const fitsInSet =
      fields.length > 0 || value.items.every((item) => item.kind === "known" && typeof item.value === "string");
    return fitsInSet && !parts.flat().some((text) => secrets.areIn(text)) && [...positions.values()].every(isConfirmed);
  };
  const { plain, offered } = new ItemNames(declaration, list, [value], instance.scope(file), []).choice();
  const chosen = (): readonly ItemField[] | undefined => {
    const open = offered.filter(isUsable);
    const given = open.length > 0 ? answer(keyQuestion(target.address, open)) : undefined;
    return open.find((one) => keyAnswer(one) === given);
  };
  const fields = plain && isUsable(plain) ? plain : chosen();
  const keys = fields && keysOf(value.items, fields);
  return keys && { list: file.slice(list), fields, keys, items, neighbours };
}

/** Every use of the block in its module. `moved` and `removed` blocks speak of the past, and stay as they are. */
function usesOf({ declaration, instance }: RekeyTarget): { use: AddressUse; user: Declaration }[] {
  return instance.module.blocks
    .filter(({ kind }) => kind !== "moved" && kind !== "removed")
    .flatMap((user) =>
      referencesInBody(user.block).flatMap((use) => (use.address === declaration.address ? { use, user } : [])),
    );
}

function isInArgument({ block }: Declaration, name: string, node: Span): boolean {
  return allArguments(block).some((argument) => argument.name === name && contains(argument, node));
}

/** Undefined when a use of the block would no longer mean the same. */
function forEachEdits(target: RekeyTarget, keyed: Keyed, switched: ReadonlySet<Declaration>): FileEdit[] | undefined {
  const { file, block } = target.declaration;
  const { list, fields } = keyed;
  const keyOf = (item: string): string => keyCode(item, fields);
  const repeat = fields.length > 0 ? `{ for item in ${list} : ${keyOf("item")} => item }` : `toset(${list})`;
  const edits = [
    file.replace(argumentOf(block, "count") ?? block, `for_each = ${repeat}`),
    ...keyed.items.map((item) => file.replace(item, "each.value")),
    ...keyed.neighbours.map(({ key }) => file.replace(key, "each.key")),
  ];
  for (const { use, user } of usesOf(target)) {
    const { node, address } = use;
    const outer = use.ancestors.at(-1);
    const isMeta = isInArgument(user, "depends_on", node) || isInArgument(user, "replace_triggered_by", node);
    if (outer?.kind === "index" && switched.has(user) && isPath(outer.key, "count", "index")) continue;
    if (outer?.kind === "index" && outer.of === node && !isMeta) {
      edits.push(user.file.replace(outer.key, keyOf(`${list}[${user.file.slice(outer.key)}]`)));
    } else if (outer?.kind === "splat" && outer.of === node) {
      const rest = user.file.slice({ start: node.end, end: outer.end }).replace(/^(\[\*\]|\.\*)/, "");
      edits.push(user.file.replace(outer, `[for item in ${list} : ${address}[${keyOf("item")}]${rest}]`));
    } else if (isMeta ? outer?.kind !== "tuple" : !(outer?.kind === "call" && outer.name === "length"))
      return undefined;
  }
  return edits;
}

function toForEach(target: RekeyTarget, keyed: Keyed, switched: ReadonlySet<Declaration>): Rekeying | undefined {
  const { address, positions } = target;
  const edits = forEachEdits(target, keyed, switched);
  const moves = [...positions].map(([from, to]) => ({
    from: address + from,
    to: address + keySuffix(keyed.keys[Number(to.slice(1, -1))]),
  }));
  return (
    edits && {
      edits,
      moves,
      notes: [
        `\`${address}\` gets \`for_each\` in place of \`count\`, so its items are known by name and cannot shift again.`,
      ],
    }
  );
}

function toNewName(target: RekeyTarget): Rekeying {
  const { address, positions, declaration, instance } = target;
  const { file, block } = declaration;
  const mentioned = (name: string): boolean => instance.module.files.some(({ source }) => source.text.includes(name));
  let version = 2;
  while (mentioned(`${declaration.name}_${version}`)) version++;
  const [name, renamed] = [`${declaration.name}_${version}`, `${address}_${version}`];
  return {
    edits: [
      file.replace(block.lastLabel ?? block, quote(name)),
      ...usesOf(target).map(({ use, user }) => user.file.replace(use.name, name)),
    ],
    moves: [...positions].map(([from, to]) => ({ from: address + from, to: renamed + to })),
    notes: [
      `\`${address}\` is renamed to \`${renamed}\`, because nothing is known to name its items, or \`for_each\` would change what the code means. Its items can shift again until you give them names with \`for_each\`.`,
    ],
  };
}

function overlap(edits: readonly FileEdit[]): boolean {
  return [...groupedBy(edits, ({ file }) => file).values()].some((own) =>
    own
      .toSorted((left, right) => left.start - right.start)
      .some((edit, index, all) => edit.start < (all[index - 1]?.end ?? 0)),
  );
}

/** Gives shifted blocks new addresses: by name where the code allows it, or else under a new label. */
export function rekeyBlocks(targets: readonly RekeyTarget[], secrets: PlanSecrets, answer: KeyAnswers): Rekeying[] {
  const keyed = new Map(
    targets.flatMap((target) => {
      const own = keyedBy(target, targets, secrets, answer);
      return own ? [[target, own] as const] : [];
    }),
  );
  // A block that is indexed by another's position can switch only together with it.
  for (;;) {
    const switched = new Set([...keyed.keys()].map(({ declaration }) => declaration));
    const chosen = new Map([...keyed].map(([target, own]) => [target, toForEach(target, own, switched)]));
    const stuck = [...keyed].filter(
      ([target, { neighbours }]) =>
        !chosen.get(target) ||
        neighbours.some(({ address }) => !switched.has(target.instance.module.declared.get(address) as Declaration)),
    );
    for (const [target] of stuck) keyed.delete(target);
    if (stuck.length > 0) continue;
    const all = targets.map((target) => chosen.get(target) ?? toNewName(target));
    return overlap(all.flatMap(({ edits }) => edits)) ? targets.map(toNewName) : all;
  }
}
