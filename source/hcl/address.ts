// An address as a list of steps, so that no code has to cut up its text.

import { isIdentifier, quote } from "./escape.ts";
import { parseExpression } from "./syntax/file.ts";
import { plainText } from "./syntax/tree.ts";

/** `.name`, or `[0]` and `["key"]`. */
export type Step =
  { readonly kind: "name"; readonly name: string } | { readonly kind: "key"; readonly key: string | number };

/** Such as `module.app["a"].aws_instance.web[0].tags.Name`. */
export type Address = readonly Step[];

export function nameStep(name: string): Step {
  return isIdentifier(name) ? { kind: "name", name } : { kind: "key", key: name };
}

export function keyStep(key: string | number): Step {
  return { kind: "key", key };
}

/** What a step picks from a map, an object or a list. */
export function pickedBy(step: Step): string {
  return step.kind === "name" ? step.name : String(step.key);
}

/** A shell takes the quotes off `["web"]`, so a key without them is read too. `[*]` and `[?]` mean every key. */
const STEP = /\.?([\p{L}\p{N}_-]+)|\[(?:(\d+)|("(?:[^"\\]|\\.)*")|[*?]|'([^']*)'|([^\]"]+))\]/uy;

/** Undefined for text that is no address. */
export function parseAddress(text: string): Address | undefined {
  const steps: Step[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < text.length; ) {
    const isFirst = STEP.lastIndex === 0;
    const [whole, name, position, quoted, single, bare] = STEP.exec(text) ?? [];
    if (whole === undefined || (isFirst ? name !== whole : name === whole)) return undefined;
    const key = quoted ? plainText(parseExpression(quoted)) : (single ?? bare);
    if (position ?? /^\d+$/.test(name ?? "")) steps.push(keyStep(Number(position ?? name)));
    else if (name) steps.push({ kind: "name", name });
    else if (key !== undefined) steps.push(keyStep(key));
    else if (quoted) return undefined;
  }
  return steps.length > 0 ? steps : undefined;
}

/** The steps as they follow another address: `.tags["a b"]`. */
export function printSteps(steps: Address): string {
  const print = (step: Step): string =>
    step.kind === "name" ? `.${step.name}` : `[${typeof step.key === "string" ? quote(step.key) : step.key}]`;
  return steps.map(print).join("");
}

export function printAddress(address: Address): string {
  return printSteps(address).replace(/^\./, "");
}
