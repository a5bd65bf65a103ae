// Whether a value with terms is "(known after apply)" in the plan.

import { termOf } from "./terms.ts";
import { membersOf, type Value, type ValueTerm } from "./value.ts";

export type Awaited = NonNullable<ValueTerm["awaits"]>;

/** One unknown part makes the whole result unknown. Any other operation may pass over a part, as `lookup` does. */
const NEEDS_ALL =
  /^(text|instance|format|formatlist|join|(json|yaml|url)encode|templatefile|base64\w+|sha\d+|md5|lower|upper|replace|split|substr|trim\w*|cidr\w+|to(string|number|list|set)|sort|distinct|compact|concat|flatten|merge|[-+*/%])$/;

const found = new WeakMap<object, Awaited | false>();

export function surestOf(all: readonly (Awaited | undefined)[]): Awaited | undefined {
  return all.find((one) => one?.isSure) ?? all.find(Boolean);
}

function awaitedByTerm({ awaits, operation, parts }: ValueTerm): Awaited | undefined {
  const inParts = surestOf(parts.map(awaitedBy));
  const [first] = parts;
  const ofFirst = first?.kind === "opaque" && !/^(&&|\|\||==|!=)$/.test(operation) ? awaitedBy(first) : undefined;
  return surestOf([awaits, ofFirst, inParts && (NEEDS_ALL.test(operation) ? inParts : { ...inParts, isSure: false })]);
}

/** What the value, or any part of it, waits for. */
export function awaitedBy(value: Value): Awaited | undefined {
  if (value.kind === "known") return undefined;
  const term = termOf(value);
  const key = term ?? value;
  if (!found.has(key))
    found.set(key, false).set(key, (term ? awaitedByTerm(term) : surestOf(membersOf(value).map(awaitedBy))) ?? false);
  return found.get(key) || undefined;
}
