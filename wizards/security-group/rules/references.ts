import { type Referrer, referrersOf } from "../../../source/sdk/rules.ts";
import { argumentOf, type Declaration, type FileEdit, type Module } from "../../../source/sdk/syntax.ts";

/** What differs between the new instances. Every other attribute is the same in all of them. */
const OWN = /^(id|security_group_rule_id)$/;
const LISTS = /^(ipv6_)?cidr_blocks$/;

interface RewrittenReference {
  readonly edit: FileEdit;
  readonly note?: string;
}

function rewriteReference(referrer: Referrer, { block }: Declaration, address: string): RewrittenReference | undefined {
  const { node, from, argument } = referrer;
  const [first, second] = referrer.ancestors.toReversed();
  if (from.block.type === "moved" || from.block.type === "import" || from.block.type === "removed") return undefined;
  const indexed = first?.kind === "index" && first.of === node;
  const [whole, next] = indexed ? [first, second] : [node, first];
  const attribute = next?.kind === "attribute" ? next : undefined;
  if (argument === "depends_on" || argument === "replace_triggered_by")
    return { edit: from.file.replace(attribute ?? whole, address) };
  const keyed = argumentOf(block, "for_each") !== undefined;
  const grows = `${referrer.from.file.where(referrer.node)} now gets one value for each address.`;
  if (keyed) {
    const loops =
      (first?.kind === "for" && first.collection === node && !first.keyName) ||
      (first?.kind === "call" && first.name === "values");
    const exported = from.block.type === "output" && !indexed && !attribute;
    return loops || exported ? { edit: from.file.replace(node, address), note: grows } : undefined;
  }
  if (first?.kind === "splat" && first.of === node) {
    // `one(rule[*].id)` would fail on several.
    if (second?.kind === "call" && second.name === "one") return undefined;
    return { edit: from.file.replace(node, `values(${address})`), note: grows };
  }
  if (!attribute)
    return from.block.type === "output" ? { edit: from.file.replace(whole, address), note: grows } : undefined;
  const all = `values(${address})[*].${attribute.name}`;
  const edit = (text: string): FileEdit => from.file.replace(attribute, text);
  if (LISTS.test(attribute.name)) return { edit: edit(`compact(flatten(${all}))`) };
  if (!OWN.test(attribute.name)) return { edit: edit(`values(${address})[0].${attribute.name}`) };
  if (from.block.type === "output" && referrer.ancestors.at(0) === attribute) return { edit: edit(all), note: grows };
  return {
    edit: edit(`join(",", ${all})`),
    note: `${referrer.from.file.where(referrer.node)} now gets every rule's id, joined with commas.`,
  };
}

/** Points every reference to the old rule at `address`. A string names one that only its author can mend. */
export function rewriteReferences(
  declaration: Declaration,
  module: Module,
  address: string,
): { edits: FileEdit[]; notes: string[] } | string {
  const edits: FileEdit[] = [];
  const notes: string[] = [];
  for (const referrer of referrersOf(module, declaration.address)) {
    const mended = rewriteReference(referrer, declaration, address);
    if (!mended)
      return `${referrer.from.file.where(referrer.node)} refers to the rule in a way that cannot work once there is one rule for each address.`;
    if (referrer.from.file.slice(mended.edit) !== mended.edit.text) edits.push(mended.edit);
    if (mended.note) notes.push(mended.note);
  }
  return { edits, notes };
}
