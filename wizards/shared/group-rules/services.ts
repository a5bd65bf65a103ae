import { nearest, quoted } from "../../../source/sdk/text.ts";
import { WELL_KNOWN_PORTS } from "../ports.ts";

export interface Service {
  /** Its key in `var.services`. */
  readonly name: string;
  readonly protocol: "tcp" | "udp" | "icmp" | "all";
  /** The first and last port, for TCP and UDP. */
  readonly range?: readonly [number, number];
}

const single = (name: string, protocol: "tcp" | "udp", port: number): Service => ({
  name,
  protocol,
  range: [port, port],
});

const NAMED: ReadonlyMap<string, readonly Service[]> = new Map<string, readonly Service[]>([
  ...WELL_KNOWN_PORTS.flatMap(([names, port]) =>
    names.split(" ").map((name) => [name, [single(name, "tcp", port)]] as const),
  ),
  ["dns", [single("dns-udp", "udp", 53), single("dns-tcp", "tcp", 53)]],
  ["ntp", [single("ntp", "udp", 123)]],
  ["icmp", [{ name: "icmp", protocol: "icmp" }]],
  ["all", [{ name: "all", protocol: "all" }]],
]);

export const PRESET_NAMES: readonly string[] = [...NAMED.keys()];

const FORMS = "Give a name such as `https`, or ports such as `tcp/8080` or `udp/5000-5100`.";
const PORTS = /^(?:(tcp|udp)[/ -])?(\d+)(?: ?- ?(\d+))?(?:\/(tcp|udp))?$/;

function unknownService(text: string): string {
  if (text === "ping") return "is one kind of ICMP. Give `icmp`, which allows every kind.";
  if (/^(all|-1)\b/.test(text))
    return "would open every port, whatever ports it names. Give `all` alone, or `tcp/8080`.";
  if (/^(tcp|udp)$/.test(text)) return `needs ports. Write \`${text}/8080\`, or \`${text}/0-65535\` for all of them.`;
  const meant = /\d/.test(text) ? undefined : nearest(text, PRESET_NAMES);
  return `is not a service. ${meant ? `Did you mean ${quoted(meant)}?` : FORMS}`;
}

/** What an item stands for, or why it is refused, as the rest of a sentence that starts with it. */
export function parseService(item: string): readonly Service[] | string {
  const [, name, text = ""] = /^(?:(.*?) *= *)?(.*)$/s.exec(item.toLowerCase()) ?? [];
  if (name !== undefined && !/^[a-z][a-z0-9_-]{0,39}$/.test(name))
    return "needs a name of letters, digits and hyphens before the `=`, such as `grafana=tcp/3000`.";
  const preset = NAMED.get(text);
  if (preset) return name ? preset.map((one) => ({ ...one, name: one.name.replace(text, name) })) : preset;
  const [, before, first, last = first, after] = PORTS.exec(text) ?? [];
  if (!first || (before && after)) return unknownService(text);
  const range = [Number(first), Number(last)] as const;
  if (Math.max(...range) > 65535) return "has a port above 65535. Check it for a typo.";
  if (range[0] > range[1]) return "has its ports the wrong way round. Put the lower one first.";
  const protocol = (before ?? after) === "udp" ? "udp" : "tcp";
  return [{ name: name ?? `${protocol}-${portsText(range)}`, protocol, range }];
}

/** For an item that was checked already. */
export function toServices(item: string): readonly Service[] {
  const services = parseService(item);
  if (typeof services === "string") throw new Error(`${item} ${services}`);
  return services;
}

/** A table's port or service, with the protocol or the name that stands beside it. */
export function joinCells(item: string, other: string): string {
  const word = other.toLowerCase();
  if (word === item.toLowerCase()) return item;
  if (word !== "tcp" && word !== "udp") return /^(icmp|all)$/.test(word) ? `${word}/${item}` : `${other}=${item}`;
  const services = /^\d/.test(item) ? "" : parseService(item);
  const agrees = typeof services !== "string" && services.every(({ protocol }) => protocol === word);
  return agrees ? item : `${word}/${item}`;
}

export function portsText([first, last]: readonly [number, number]): string {
  return first === last ? String(first) : `${first}-${last}`;
}

/** What makes two services one to AWS, whatever they are called: "tcp/443". It starts each rule's key. */
export function trafficOf({ protocol, range }: Service): string {
  return range ? `${protocol}/${portsText(range)}` : protocol;
}

/** The remote logins, databases and file shares that a service lets through. */
export function sensitiveIn({ protocol, range: [first, last] = [0, 65535] }: Service): string[] {
  if (protocol !== "tcp" && protocol !== "all") return [];
  return WELL_KNOWN_PORTS.flatMap(([, port, title]) => (title && first <= port && port <= last ? title : []));
}
