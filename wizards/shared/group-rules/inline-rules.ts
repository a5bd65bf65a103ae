// A group's `ingress` and `egress` blocks, as one part for each kind of source that they have.

import { blockEdit } from "../../../source/sdk/change.ts";
import type { Value } from "../../../source/sdk/rules.ts";
import { evaluate, isSensitive, type ModuleInstance, membersOf, textOf, textsOf } from "../../../source/sdk/rules.ts";
import type { BlockNode, Declaration, Expression, FileEdit } from "../../../source/sdk/syntax.ts";
import {
  addressesIn,
  allArguments,
  argumentOf,
  bareName,
  blocksOf,
  expressionOf,
  findAll,
  mentions,
  parseExpression,
  SourceFile,
} from "../../../source/sdk/syntax.ts";
import { replaceUses } from "../repairs.ts";
import type { Direction } from "./hand-over.ts";
import { areKnownAtPlan } from "./known-at-plan.ts";
import { isSet } from "./rule-block.ts";
import { isKnownProtocol } from "./spelling.ts";

/** The newer resource's argument for each of the block's lists. */
const SOURCES = {
  cidr_blocks: "cidr_ipv4",
  ipv6_cidr_blocks: "cidr_ipv6",
  prefix_list_ids: "prefix_list_id",
  security_groups: "referenced_security_group_id",
} as const;

const SETTINGS = ["description", "protocol", "from_port", "to_port"] as const;
export type Setting = (typeof SETTINGS)[number];

/** What becomes one resource. All of it is code. */
export interface InlinePart {
  readonly direction: Direction;
  readonly block: BlockNode;
  readonly settings: Readonly<Partial<Record<Setting, string>>>;
  readonly argument: string;
  /** One source, or a list of them. */
  readonly source: string;
  readonly isList: boolean;
  /** Tells it from the other parts of its block. */
  readonly label?: string;
  /** For a `dynamic` block: the head of its loop, and the settings that differ from turn to turn. */
  readonly loop?: { readonly head: string; readonly varying: readonly Setting[] };
}

function directionOf({ type, labels }: BlockNode): Direction | undefined {
  const name = type === "dynamic" ? labels[0] : type;
  return name === "ingress" || name === "egress" ? name : undefined;
}

export function inlineBlocks({ kind, type, block }: Declaration): BlockNode[] {
  return kind === "resource" && type === "aws_security_group" ? block.blocks.filter(directionOf) : [];
}

/** The value of some code in a module, where it did not stand before. */
export function valueOfCode(code: string, use: ModuleInstance): Value | undefined {
  const expression = parseExpression(code);
  return expression && evaluate(expression, use.scope(new SourceFile("new.tf", "new.tf", code)));
}

/** A string says why the block cannot be converted. */
export function partsOf(group: Declaration, block: BlockNode, uses: readonly ModuleInstance[]): InlinePart[] | string {
  const { file } = group;
  const [body = block] = blocksOf(block, "content");
  const collection = expressionOf(block, "for_each");
  const iterator = bareName(expressionOf(block, "iterator")) ?? block.labels[0] ?? "";
  const [key = "", value = ""] = ["key", "rule"].map((name) => blockEdit.freeName(group, name));
  const renames = (part: string, name: string): FileEdit[] => replaceUses(file, body, iterator, part, name);
  const edits = collection ? [...renames("key", key), ...renames("value", value)] : [];
  const code = (expression: Expression): string => file.edited(expression, edits).replaceAll("\r\n", "\n");
  const varies = (expression: Expression | undefined): boolean =>
    !!collection && !!expression && mentions(expression, iterator);
  const mentioned = allArguments(body).flatMap((one) =>
    findAll(one.value, (node) => node.kind === "name" && node.name === iterator),
  );
  if (collection && mentioned.length !== edits.length)
    return `${file.where(block)} uses \`${iterator}\` as a whole. Write \`${iterator}.value\` first.`;

  const head = collection && `${renames("key", key).length > 0 ? `${key}, ` : ""}${value} in ${code(collection)}`;
  const loop = head ? { head, varying: SETTINGS.filter((name) => varies(expressionOf(body, name))) } : undefined;
  const valuesOf = (expression: Expression, use: ModuleInstance): readonly Value[] => {
    const found = valueOfCode(head ? `[for ${head} : ${code(expression)}]` : `[${code(expression)}]`, use);
    return found && found.kind === "list" ? membersOf(found) : [found ?? evaluate(expression, use.scope(file))];
  };
  const settings = Object.fromEntries(
    SETTINGS.flatMap((name) => {
      const written = expressionOf(body, name);
      return written && code(written) !== '""' ? [[name, code(written)]] : [];
    }),
  );
  const protocol = expressionOf(body, "protocol");
  if (!protocol || !uses.every((use) => valuesOf(protocol, use).every((one) => isKnownProtocol(textOf(one) ?? "tcp"))))
    return `The protocol at ${file.where(block)} has no ports, so its live rules cannot be matched.`;

  const canBeKeys = (list: Expression): boolean =>
    uses.every((use) => {
      const values = valuesOf(list, use);
      const isSecret = values.some((one) => [one, ...membersOf(one)].some(isSensitive));
      return (
        !isSecret &&
        areKnownAtPlan(
          values,
          [list, ...(collection ? [collection] : [])].filter(
            (one) => !varies(one) || addressesIn(one).some((address) => !address.startsWith(`${iterator}.`)),
          ),
          use,
        )
      );
    });
  const common = { direction: directionOf(block) as Direction, block, settings, loop };
  const parts: InlinePart[] = [];
  for (const [name, argument] of Object.entries(SOURCES)) {
    const written = argumentOf(body, name);
    if (!written || !isSet(written)) continue;
    const list = written.value;
    const items = list.kind === "tuple" && !varies(list) ? list.items : undefined;
    const isAddress = argument.startsWith("cidr");
    const label = argument === "cidr_ipv6" ? "ipv6" : undefined;
    if (items && (items.length === 1 || !isAddress || !canBeKeys(list))) {
      for (const item of items) {
        const named = items.length > 1 || !isAddress ? addressesIn(item)[0]?.split(".").at(-1) : label;
        parts.push({ ...common, argument, source: code(item), isList: false, label: named });
      }
    } else if (canBeKeys(list)) {
      const mayBeNull =
        !items && list.kind !== "tuple" && uses.some((use) => !valuesOf(list, use).every(textsOf) || varies(list));
      parts.push({
        ...common,
        argument,
        source: mayBeNull ? `coalesce(${code(list)}, [])` : code(list),
        isList: true,
        label,
      });
    } else
      return `The list at ${file.where(list)} may be sensitive, or unknown until apply, so it cannot give the new rules their keys. Write its items out first.`;
  }
  const self = argumentOf(body, "self");
  if (self && isSet(self)) {
    if (self.value.kind !== "literal")
      return `${file.where(self)} decides \`self\` by an expression. Convert this group by hand.`;
    parts.push({
      ...common,
      argument: SOURCES.security_groups,
      source: `${group.address}.id`,
      isList: false,
      label: "self",
    });
  }
  return parts;
}
