import { parseNetwork } from "../shared/addresses.ts";
import { WELL_KNOWN_PORTS } from "../shared/ports.ts";

export type Direction = "inbound" | "outbound";

export type TrafficRule = {
  readonly protocol: string;
  readonly from_port: number;
  readonly to_port: number;
  readonly cidr: string;
};

export const ANYWHERE = "0.0.0.0/0";
const RULE = /^(?:(tcp|udp)[ /:]+)?(\d+)(?: ?- ?(\d+))?(?:\/(tcp|udp))?(?: +(?:(from|to) +)?(\S+))?$/i;
const PREPOSITIONS = { inbound: "from", outbound: "to" } as const;
export const REPLY_PORTS = { from_port: 1024, to_port: 65_535 } as const;
/** Replies take a rule's number plus this, and an ACL's numbers end at 32,766. */
export const REPLY_OFFSET = 16_000;
const NUMBERS = 15_000;

/** `ssh from 10.0.0.0/8` is `22 from 10.0.0.0/8`. */
function withPortNumber(text: string): string {
  const port = (word: string): number | undefined =>
    WELL_KNOWN_PORTS.find(([names]) => names.split(" ").includes(word.toLowerCase()))?.[1];
  return text.replace(/^[a-z]+(?= |$)/i, (word) => String(port(word) ?? word));
}

/** A rule such as `udp/53 to 10.0.0.2`, or why it is refused, as the rest of a sentence that starts with it. */
export function parseRule(text: string, direction: Direction): TrafficRule | string {
  const preposition = PREPOSITIONS[direction];
  const [, before, first, last = first, after, word, address = ANYWHERE] = RULE.exec(withPortNumber(text)) ?? [];
  if (first === undefined || (before && after))
    return `is not a rule. Write it like \`443\`, \`8000-8100\` or \`udp/53 ${preposition} 10.0.0.0/8\`.`;
  if (word && word.toLowerCase() !== preposition) return `is an ${direction} rule, so write \`${preposition}\`.`;
  const [from_port, to_port] = [Number(first), Number(last)];
  if (from_port < 1 || to_port > 65_535) return "has a port outside 1 to 65535. Check it for a typo.";
  if (from_port > to_port) return "has its ports backwards. Put the lower one first.";
  const network = parseNetwork(address);
  if (network.fault !== undefined) return `has an address that ${network.fault}`;
  if (network.version === 6) return "has an IPv6 address, and these subnets use IPv4. Give an IPv4 address.";
  if (network.host)
    return `is not the first address of its range. Write \`${network.cidr}\` for the whole range, or \`${network.host}\` for one address.`;
  return { protocol: (before ?? after ?? "tcp").toLowerCase(), from_port, to_port, cidr: network.cidr };
}

export function rulesOf(items: readonly string[], direction: Direction): TrafficRule[] {
  return items.map((item) => parseRule(item, direction)).filter((rule) => typeof rule !== "string");
}

export function covering(rules: readonly TrafficRule[], port: number): TrafficRule[] {
  return rules.filter((rule) => rule.protocol === "tcp" && rule.from_port <= port && port <= rule.to_port);
}

/** Numbered by port, not by position: a renumbered rule is deleted and added again, which drops its traffic. */
export function numbered(rules: readonly TrafficRule[]): Map<number, TrafficRule> {
  const byNumber = new Map<number, TrafficRule>();
  for (const rule of rules) {
    let number = rule.from_port % NUMBERS || NUMBERS;
    while (byNumber.has(number)) number++;
    byNumber.set(number, rule);
  }
  return new Map([...byNumber].sort(([left], [right]) => left - right));
}
