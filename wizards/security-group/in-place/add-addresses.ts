// Unlike a separate rule with a list, an inline one is changed address by address. So adding to it cuts nobody off.

import { blockEdit } from "../../../source/sdk/change.ts";
import type { InPlaceTarget, Rewritten } from "../../../source/sdk/in-place.ts";
import { evaluate, isNull, textOf, textsOf, type Value } from "../../../source/sdk/rules.ts";
import {
  type BlockNode,
  type Expression,
  expressionOf,
  type FileEdit,
  isIgnored,
  type SourceFile,
  wholeLines,
} from "../../../source/sdk/syntax.ts";
import { listed } from "../../../source/sdk/text.ts";
import { error, Hcl, note, type Option, type Problem, quote, warning } from "../../../source/sdk/wizard.ts";
import { networkContains, parseNetwork } from "../../shared/addresses.ts";
import { inlineBlocks } from "../../shared/group-rules/inline-rules.ts";
import { portsText, type Service, sensitiveIn } from "../../shared/group-rules/services.ts";
import { type Source, toSources } from "../sources.ts";
import { type GivenList, rootsOf } from "./given-lists.ts";

const LISTS = { 4: "cidr_blocks", 6: "ipv6_cidr_blocks" } as const;

export interface InlineRule extends Option {
  readonly block: BlockNode;
}

function valuesOf({ declaration, uses }: InPlaceTarget, block: BlockNode, name: string): Value[] {
  const expression = expressionOf(block, name);
  return expression
    ? uses.flatMap((use) => use.repetition(declaration).copies.map(({ scope }) => evaluate(expression, scope)))
    : [];
}

/** The rules that are written out, each named as in "ingress/tcp/443". */
export function rulesToAddTo(target: InPlaceTarget): InlineRule[] {
  const { block: group, file } = target.declaration;
  const rules = inlineBlocks(target.declaration).filter(({ type }) => type !== "dynamic" && !isIgnored(group, [type]));
  const named = rules.map((block) => {
    const [protocol, from, to, description] = ["protocol", "from_port", "to_port", "description"].map((name) =>
      textOf(valuesOf(target, block, name)[0]),
    );
    const ports = /^(-1|all)$/.test(protocol ?? "")
      ? "all"
      : `${protocol ?? "?"}/${from === to ? (from ?? "?") : `${from}-${to}`}`;
    return { block, value: `${block.type}/${ports}`, description, line: file.position(block.start).line };
  });
  return named.map(({ block, value, description, line }) => ({
    block,
    value: named.filter((other) => other.value === value).length > 1 ? `${value}@${line}` : value,
    label: value,
    note: description ?? `line ${line}`,
  }));
}

/** AWS refuses an address that the same ports have already. */
export function repeatedAddresses(
  target: InPlaceTarget,
  rule: InlineRule | undefined,
  items: readonly string[],
): Problem<readonly string[]>[] {
  const alike = rulesToAddTo(target).filter(({ label }) => label === rule?.label);
  const there = alike.flatMap(({ block }) =>
    Object.values(LISTS).flatMap((name) => valuesOf(target, block, name).flatMap((value) => textsOf(value) ?? [])),
  );
  const networks = there.map(parseNetwork).filter((network) => "cidr" in network);
  return toSources(items).flatMap(({ network }) => {
    if (there.includes(network.cidr)) return error(`${network.cidr} is allowed there already. Remove it.`);
    const wider = networks.find((outer) => networkContains(outer, network));
    return wider ? warning(`${network.cidr} is inside ${wider.cidr}, which the rule has already.`) : [];
  });
}

function quotedList(sources: readonly Source[]): string {
  return sources.map(({ network }) => quote(network.cidr)).join(", ");
}

function itemsAdded(file: SourceFile, list: Expression, sources: readonly Source[]): FileEdit {
  const added = quotedList(sources);
  if (list.kind !== "tuple") return file.replace(list, `flatten([${file.slice(list)}, ${added}])`);
  const [first] = list.items;
  if (!first || file.position(first.start).line === file.position(list.start).line)
    return file.insert(list.items.at(-1)?.end ?? list.start + 1, first ? `, ${added}` : added);
  const rows = sources.map(
    ({ network, label }) => `${quote(network.cidr)},${label && ` # ${label}`}\n${file.indentAt(first.start)}`,
  );
  // At the top, where no comma or comment of an older line is in the way.
  const top = list.start + (/^[^\n]*\n[ \t]*/.exec(file.slice(list))?.[0].length ?? 1);
  return file.insert(top, rows.join(""));
}

/** The sources for each of a rule's arguments that gets any. */
function byList(items: readonly string[]): (readonly [name: string, sources: Source[]])[] {
  const sources = toSources(items);
  return ([4, 6] as const)
    .map((version) => [LISTS[version], sources.filter(({ network }) => network.version === version)] as const)
    .filter(([, own]) => own.length > 0);
}

function groupUpdated(target: InPlaceTarget, edits: readonly FileEdit[], ...notes: readonly Problem[]): Rewritten {
  const { uses } = target;
  const reach = `This reaches every use of the module, in ${rootsOf(uses)}: each of those groups gets the addresses.`;
  return {
    edits,
    notes: [...(uses.length > 1 ? [warning(reach)] : []), ...notes],
  };
}

const NOBODY_CUT_OFF = note(
  "The plan shows the whole rule as removed and added. The provider sends AWS only the new addresses, so nobody is cut off.",
);

export function withAddresses(
  target: InPlaceTarget,
  { block }: InlineRule,
  items: readonly string[],
): Rewritten | string {
  const { file } = target.declaration;
  const lists = byList(items);
  if (lists.some(([name]) => valuesOf(target, block, name).some(isNull)))
    return "Its list can be null, so add the address where the list comes from.";
  const edits = lists.map(([name, own]) => {
    const list = expressionOf(block, name);
    return list
      ? itemsAdded(file, list, own)
      : blockEdit.addLines(file, block, `${name} = [${quotedList(own)}]`, "arguments");
  });
  return groupUpdated(target, edits, NOBODY_CUT_OFF);
}

export function withAddressesIn(target: InPlaceTarget, given: GivenList, items: readonly string[]): Rewritten {
  const { file, list, uses } = given;
  const unshared = note(`If git ignores ${file.name}, everyone who applies needs this edit, or their apply undoes it.`);
  const notes = [...(file.path.endsWith(".tfvars") ? [unshared] : []), NOBODY_CUT_OFF];
  return {
    ...groupUpdated({ ...target, uses }, [itemsAdded(file, list, toSources(items))], ...notes),
    roots: uses.map(({ root }) => root.module.folder),
  };
}

/** How `rulesToAddTo` would name the inbound rule for a service. */
export function ruleNameOf({ protocol, range }: Service): string {
  return `ingress/${protocol === "all" ? "all" : `${protocol}/${range ? portsText(range) : "-1"}`}`;
}

/** One more `ingress` block after `last`. */
export function withNewRule(
  target: InPlaceTarget,
  last: InlineRule,
  services: readonly Service[],
  items: readonly string[],
): Rewritten {
  const { file } = target.declaration;
  const blocks = services.map(({ protocol, range: [first, end] = protocol === "icmp" ? [-1, -1] : [0, 0] }) => {
    const lists = byList(items).map(([name, own]) => `${name} = [${quotedList(own)}]`);
    const lines = [`from_port = ${first}`, `to_port = ${end}`, `protocol = "${protocol === "all" ? "-1" : protocol}"`];
    const code = blockEdit.laidOut(new Hcl(`ingress {\n${[...lines, ...lists].join("\n")}\n}`));
    return `\n${code.replace(/^/gm, file.indentAt(last.block.start))}\n`;
  });
  const exposed = services.flatMap(sensitiveIn);
  const isOpen = exposed.length > 0 && toSources(items).some(({ network }) => network.prefix === 0);
  const notes = isOpen ? [warning(`This opens ${listed(exposed)} to every IP address.`)] : [];
  return groupUpdated(target, [file.insert(wholeLines(file.text, last.block).end, blocks.join(""))], ...notes);
}
