// Whether two arguments name the same thing, also when its name is not known until apply.

import { evaluate, follow, type Origin, type Scope, textOf, type Value } from "../../source/sdk/rules.ts";
import { type Expression, referencesIn } from "../../source/sdk/syntax.ts";

/** All that is known of what a value names. Two name the same thing when they share an entry. */
export type Identity = readonly unknown[];

const firstOrigin = (origin: Origin): Origin => (origin.from ? firstOrigin(origin.from) : origin);

function identityOfValue(value: Value): Identity {
  const text = textOf(value);
  return text === undefined ? (value.kind === "unknown" ? [firstOrigin(value.origin)] : []) : [text];
}

export function identify(expression: Expression, scope: Scope): Identity {
  const value = evaluate(expression, scope);
  const { expression: node, scope: where } = follow(expression, scope);
  const code = where.file.slice(node);
  const isRepeated = referencesIn(node).some(({ address }) => /^(each|count)\./.test(address));
  // The `id` and the `name` of one object differ as text.
  const namesAnObject = node.kind === "attribute" && /^(id|name|arn|self_link|\w+_id)$/.test(node.name);
  const owner = namesAnObject && /^(data\.)?(aws|google)_/.test(code) ? evaluate(node.of, where) : undefined;
  // Text that is built around an unknown value has that value's origin, whatever else it holds.
  const isBuilt = value.kind === "unknown" && node.kind !== "attribute" && node.kind !== "index";
  return [
    ...(isBuilt ? [] : identityOfValue(value)),
    ...(isRepeated ? [] : [`${where.instance.prefix}\0${code}`]),
    ...(owner?.kind === "lazy" && !/project_id$/.test(code) ? [owner.get] : []),
  ];
}

/** Undefined when the items cannot be told apart. */
export function identifyItems(expression: Expression, scope: Scope): Identity[] | undefined {
  const { expression: node, scope: where } = follow(expression, scope);
  if (node.kind === "tuple") return node.items.map((item) => identify(item, where));
  const value = evaluate(expression, scope);
  if (value.kind === "known") return [];
  const items = value.kind === "list" ? value.items.map(identityOfValue) : undefined;
  return items?.every((item) => item.length > 0) ? items : undefined;
}

export function isSameIdentity(left: Identity | undefined, right: Identity | undefined): boolean {
  return left?.some((entry) => right?.includes(entry)) ?? false;
}
