// Whether `security_groups` holds the ids of groups or their names.

import { evaluate, isNull, membersOf, mostOf, sourcesOf, textOf } from "../../source/sdk/rules.ts";
import type { Expression } from "../../source/sdk/syntax.ts";
import { type LiveBlock, valueAt } from "../shared/settings.ts";

export type Holds = "nothing" | "ids" | "names" | "unknown";

export function hasSubnet(machine: LiveBlock): boolean {
  const subnet = valueAt(machine, "subnet_id");
  return subnet !== undefined && !isNull(subnet) && textOf(subnet) !== "";
}

export function whatItHolds(groups: Expression, machine: LiveBlock): Holds {
  const value = evaluate(groups, machine.scope);
  if (mostOf(value) === 0) return "nothing";
  const texts = membersOf(value).flatMap((member) => textOf(member) ?? []);
  const attributes = sourcesOf(groups, machine.scope).flatMap(({ declaration, attribute }) =>
    /^aws_(default_)?security_groups?$/.test(declaration?.type ?? "") ? (attribute ?? []) : [],
  );
  // A group's name may not start with "sg-".
  if (texts.some((text) => !text.startsWith("sg-")) || attributes.includes("name")) return "names";
  // With a subnet, AWS launches the machine only if they are ids.
  return texts.length > 0 || attributes.some((name) => /^ids?$/.test(name)) || hasSubnet(machine) ? "ids" : "unknown";
}
