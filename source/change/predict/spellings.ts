// Two ways to write a value, which its provider may take for the same. No schema says where it does.

import { fingerprintOf } from "../../repository/values/terms.ts";
import { isNull, type Mapping, textOf, type Value } from "../../repository/values/value.ts";

const PROTOCOLS: ReadonlyMap<string, string> = new Map([
  ["-1", "all"],
  ["1", "icmp"],
  ["6", "tcp"],
  ["17", "udp"],
  ["58", "icmpv6"],
]);

/** The same for texts that differ only in case, in a final dot, or in how they name a protocol or an Azure location. */
export function plainSpelling(text: string, argument: string): string {
  const plain = text.toLowerCase().replace(/\.$/, "");
  if (argument.endsWith("protocol")) return PROTOCOLS.get(plain) ?? plain;
  return argument.endsWith("location") ? plain.replaceAll(" ", "") : plain;
}

/** Whether a member of a policy or of a container's definition says only what holds without it. */
function isImplied(name: string, plain: string, { entries }: Mapping): boolean {
  if (name === "essential") return plain === '"true"';
  if (name === "protocol") return plain === '"tcp"';
  if (name === "hostPort" && plain === JSON.stringify(textOf(entries.get("containerPort")))) return true;
  return /^(""|"0"|"false"|\[\]|\{\})$/.test(plain);
}

/** The same for documents that differ only in order, in types, in lists of one item, or in what is implied. */
export function plainDocument(value: Value): string {
  if (value.kind === "list") {
    const items = value.items.map(plainDocument).sort();
    return items.length === 1 ? items.join() : `[${items.join()}]`;
  }
  if (value.kind !== "map") return JSON.stringify(textOf(value)) ?? fingerprintOf(value);
  const members = [...value.entries].flatMap(([name, member]) => {
    const plain = plainDocument(member);
    return isNull(member) || isImplied(name, plain, value) ? [] : `${JSON.stringify(name)}:${plain}`;
  });
  return `{${members.sort().join()}}`;
}
