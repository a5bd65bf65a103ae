// One part of an inline rule as a resource of its own, and what that takes over.

import { blockEdit } from "../../../source/sdk/change.ts";
import type { Declaration } from "../../../source/sdk/syntax.ts";
import { Hcl, hcl, quote, when } from "../../../source/sdk/wizard.ts";
import type { InlinePart, Setting } from "./inline-rules.ts";
import { protocolOf } from "./rule-block.ts";
import { PRESET_NAMES, toServices } from "./services.ts";
import { joined, literalIn, spelled } from "./spelling.ts";

export interface SeparateRule {
  readonly code: Hcl;
  /** Undefined where it has one instance. */
  readonly forEach: string | undefined;
  /** As `Taker` has them. */
  readonly rules: Hcl;
}

function trafficName({ settings: { protocol = "", from_port = "", to_port = "" }, direction }: InlinePart): string {
  const [named, from, to] = [protocol, from_port, to_port].map(literalIn);
  const known = named && protocolOf(named);
  if (known === "-1" || known?.startsWith("icmp")) return known === "-1" ? "all" : known;
  if (!known || !from) return direction;
  const isIt = (name: string): boolean =>
    toServices(name).every(({ protocol, range }) => protocol === known && `${range}` === `${from},${to}`);
  return PRESET_NAMES.find(isIt) ?? `${known}_${from}`;
}

/** Such as `web_https` or `web_postgresql_app`. */
export function wantedName({ name }: Declaration, part: InlinePart): string {
  const words = [/^(this|main|default)$/.test(name) ? "" : name, trafficName(part), part.label ?? ""];
  return words.filter(Boolean).join("_");
}

/** The `for_each` of a part of a `dynamic` block. A key is what makes a rule unique to AWS. */
function loopOf(group: Declaration, { settings, source, isList, loop }: InlinePart): string {
  const item = blockEdit.freeName(group, "source");
  const varying = loop?.varying ?? [];
  const fields = [...varying.map((name) => `${name} = ${settings[name]}`), ...(isList ? [`source = ${item}`] : [])];
  const naming = varying.filter(
    (name) => name !== "description" && !(name === "to_port" && settings.to_port === settings.from_port),
  );
  const parts = [...naming.map((name) => settings[name] ?? ""), ...(isList ? [item] : [])];
  const entry = `${parts.length > 0 ? joined(parts, "/") : '"rule"'} => ${fields.length > 0 ? `{\n${fields.join("\n")}\n}` : "{}"}`;
  return isList
    ? `merge([for ${loop?.head} : {\nfor ${item} in toset(${source}) : ${entry}\n}]...)`
    : `merge([for ${loop?.head} : {\n${entry.replace(" => ", " = ")}\n}]...)`;
}

export function separateRule(group: Declaration, part: InlinePart, address: string): SeparateRule {
  const { direction, settings, argument, source, isList, loop } = part;
  const forEach = loop ? loopOf(group, part) : isList ? `toset(${source})` : undefined;
  const id = `${group.address}.id`;
  const within = (value: string): Record<Setting | "source", string> => {
    const setting = (name: Setting): string =>
      loop?.varying.includes(name) ? `${value}.${name}` : (settings[name] ?? "");
    return {
      description: setting("description"),
      protocol: setting("protocol"),
      from_port: setting("from_port"),
      to_port: setting("to_port"),
      source: isList ? (loop ? `${value}.source` : value) : source,
    };
  };

  const own = within("each.value");
  const known = literalIn(own.protocol);
  const isAll = known !== undefined && protocolOf(known) === "-1";
  // AWS drops the ports of a rule for every protocol, and each plan would show a change.
  const port = (code: string): Hcl =>
    new Hcl(known ? code : `contains(["-1", "all"], lower(${own.protocol})) ? null : ${code}`);
  const [type, name] = address.split(".");
  const code = hcl`
    resource ${type} ${name} {
      ${when(forEach, hcl`for_each = ${new Hcl(forEach ?? "")}`)}

      security_group_id = ${new Hcl(id)}
      ${when(own.description, hcl`description = ${new Hcl(own.description)}`)}
      ${new Hcl(argument)} = ${new Hcl(own.source)}
      ip_protocol = ${new Hcl(known ? quote(protocolOf(known)) : own.protocol)}
      ${when(!isAll, hcl`from_port = ${port(own.from_port)}`)}
      ${when(!isAll, hcl`to_port = ${port(own.to_port)}`)}
    }
  `;
  const [key = "", entry = ""] = ["key", "entry"].map((one) => blockEdit.freeName(group, one));
  const taken = within(entry);
  const rule = spelled({ ...taken, group: id, direction: quote(direction), from: taken.from_port, to: taken.to_port });
  const body = forEach ? `for ${key}, ${entry} in ${forEach} : ${key} => ${rule}` : `only = ${rule}`;
  return { code, forEach, rules: new Hcl(body.includes("\n") ? `{\n${body}\n}` : `{ ${body} }`) };
}
