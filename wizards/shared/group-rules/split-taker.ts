// What a rule that was split takes over, as code for its own module.

import { blockEdit } from "../../../source/sdk/change.ts";
import { follow, type ModuleInstance, type Scope, textOf, textsOf } from "../../../source/sdk/rules.ts";
import { type Declaration, dottedPath, type Expression, expressionOf } from "../../../source/sdk/syntax.ts";
import { Hcl } from "../../../source/sdk/wizard.ts";
import type { Taker } from "./hand-over.ts";
import type { Reshaped } from "./reshape.ts";
import { argumentValue } from "./rule-block.ts";
import { spelled } from "./spelling.ts";

function isGroupResource(expression: Expression): boolean {
  return /^aws_security_group\.[\w-]+\.id$/.test(dottedPath(expression)?.join(".") ?? "");
}

function rulesCode(declaration: Declaration, { forEach, address, rewritten }: Reshaped): string {
  const [id, entry] = ["key", address === "each.value" ? "cidr" : "entry"].map((name) =>
    blockEdit.freeName(declaration, name),
  );
  const code = (text: string): string => text.replace(/\beach\.value\b/g, `${entry}`);
  const setting = (name: string): string => {
    const value = expressionOf(declaration.block, name);
    return value ? code(rewritten(value)) : "0";
  };
  const written = expressionOf(declaration.block, "security_group_id");
  // An id from a parameter store is marked sensitive, which `for_each` refuses.
  const group =
    written && isGroupResource(written)
      ? setting("security_group_id")
      : `nonsensitive(${setting("security_group_id")})`;
  const [direction, protocol, from, to] = [
    setting("type"),
    setting("protocol"),
    setting("from_port"),
    setting("to_port"),
  ];
  const rule = spelled({ group, direction, protocol, from, to, source: code(address) });
  const loop = `for ${id}, ${entry} in ${forEach} : ${id} => ${rule}`.replaceAll("\r\n", "\n");
  return loop.includes("\n") ? `{\n${loop}\n}` : `{ ${loop} }`;
}

/** As code for the root module. */
export function nameOfGroup(address: string, root: ModuleInstance): Hcl | undefined {
  const isNamed = !root.caller && expressionOf(root.module.declared.get(address)?.block, "name");
  return isNamed ? new Hcl(`${address}.name`) : undefined;
}

function groupName(declaration: Declaration, instance: ModuleInstance): Hcl | undefined {
  const written = expressionOf(declaration.block, "security_group_id");
  const origin = written && follow(written, instance.scope(declaration.file));
  if (!origin || !isGroupResource(origin.expression)) return undefined;
  return nameOfGroup(dottedPath(origin.expression)?.slice(0, 2).join(".") ?? "", origin.scope.instance);
}

/** The addresses of the module's other rules that may be on the same ports, which are no forgotten ones. */
function othersAddresses(own: Declaration, instance: ModuleInstance): string[] {
  const scopesOf = (rule: Declaration): Scope[] => instance.repetition(rule).copies.map(({ scope }) => scope);
  const portOf = (rule: Declaration, scope: Scope): string | undefined => textOf(argumentValue(rule, "to_port", scope));
  const ports = scopesOf(own).map((scope) => portOf(own, scope));
  const rules = instance.module.repeatable.filter(
    (other) => other.address !== own.address && /security_group(_\w+)?_rule$/.test(other.type),
  );
  const values = rules.flatMap((other) =>
    scopesOf(other)
      .filter((scope) => ports.some((port) => !port || port === (portOf(other, scope) ?? port)))
      .flatMap((scope) =>
        ["cidr_blocks", "ipv6_cidr_blocks", "cidr_ipv4", "cidr_ipv6"].map((name) => argumentValue(other, name, scope)),
      ),
  );
  return [...new Set(values.flatMap((value) => textsOf(value) ?? textOf(value) ?? []))].sort();
}

export function splitTaker(declaration: Declaration, use: ModuleInstance, reshaped: Reshaped, name: string): Taker {
  return {
    key: name,
    to: `aws_security_group_rule.${name}`,
    rules: new Hcl(rulesCode(declaration, reshaped)),
    groupName: groupName(declaration, use),
    leave: othersAddresses(declaration, use),
  };
}
