import {
  bareName,
  type Declaration,
  expressionOf,
  lifecycleSetting,
  parseExpression,
  plainText,
} from "../../source/sdk/syntax.ts";
import { type Host, isReference, quote, type Reference } from "../../source/sdk/wizard.ts";
import type { Direction } from "../shared/group-rules/hand-over.ts";
import { groupsBehind, groupsMeant, spelling, topFrame } from "./groups-behind.ts";

export function hasInlineRules({ block }: Declaration, direction: Direction): boolean {
  const ignored = lifecycleSetting(block, "ignore_changes");
  const names = (ignored?.kind === "tuple" ? ignored.items : [ignored]).map(bareName);
  if (names.includes("all") || names.includes(direction)) return false;
  const written = expressionOf(block, direction);
  // An empty list counts too: it tells Terraform to remove every rule.
  if (written) return written.kind !== "literal";
  return block.blocks.some(({ type, labels }) => (type === "dynamic" ? labels[0] : type) === direction);
}

function resourcesOn(group: string | Reference, type: string, host: Host): Declaration[] {
  const meant = groupsMeant(group, host).groups.map(({ address }) => address);
  const written = isReference(group) ? spelling(parseExpression(group.ref), host) : quote(group);
  return host.declarations.filter((one) => {
    if (one.kind !== "resource" || one.type !== type) return false;
    const id = expressionOf(one.block, "security_group_id");
    return (
      (id && spelling(id, host) === written) ||
      groupsBehind(id, topFrame(host)).groups.some(({ address }) => address && meant.includes(address))
    );
  });
}

/** The resource that revokes every rule of the group but those it lists. */
export function exclusiveRulesOn(group: string | Reference, host: Host): Declaration | undefined {
  return resourcesOn(group, "aws_vpc_security_group_rules_exclusive", host)[0];
}

/** The addresses of the module's rules that hold a list of networks for this group. */
export function listRulesOn(group: string | Reference, direction: Direction, host: Host): string[] {
  return resourcesOn(group, "aws_security_group_rule", host)
    .filter(({ block }) => plainText(expressionOf(block, "type")) === direction)
    .filter(({ block }) =>
      block.arguments.some(({ name, value }) => /cidr_blocks$/.test(name) && value.kind !== "literal"),
    )
    .map(({ address }) => address);
}
