import { KEY_PATTERN, keySuffix, withoutKeys } from "../../hcl/instance-address.ts";
import { parseExpression } from "../../hcl/syntax/file.ts";
import { plainText } from "../../hcl/syntax/tree.ts";
import type { InstancePath } from "../../questions/wizard.ts";

const STEP = new RegExp(String.raw`${KEY_PATTERN}|\.?[^.[\s]+`, "g");

function keyIn(step: string): string | number {
  const written = step.slice(1, -1);
  if (!written.startsWith('"')) return Number(written);
  return (/[\\$%]/.test(written) ? (plainText(parseExpression(written)) ?? "") : written.slice(1, -1)).normalize();
}

/** One spelling for an address, whoever escaped its keys. */
export function respelled(address: string): string {
  return address.replace(STEP, (step) => (step.startsWith("[") ? keySuffix(keyIn(step)) : step));
}

export function instancePathOf(address: string): InstancePath {
  const keys = (address.match(STEP) ?? []).filter((step) => step.startsWith("["));
  return { block: withoutKeys(address), keys: keys.map((step) => String(keyIn(step))) };
}

/** Where one of `moves` takes an address, by naming it or something that holds it. */
export function movedOnce(address: string, moves: ReadonlyMap<string, string>): string | undefined {
  if (moves.size === 0) return undefined;
  for (const { index, 0: step } of [...address.matchAll(STEP)].toReversed()) {
    const to = moves.get(address.slice(0, index + step.length));
    if (to !== undefined) return to + address.slice(index + step.length);
  }
  return undefined;
}

/** The end of a chain of moves. The bound is for a circle, which the engine refuses. */
export function movedToEnd(address: string, moves: ReadonlyMap<string, string>): string {
  let reached = address;
  for (let steps = 100, next = movedOnce(reached, moves); next && steps > 0; steps--, next = movedOnce(reached, moves))
    reached = next;
  return reached;
}

/** The start of `address` that is `prefix` with its keys, such as `module.app["a"].` for `module.app.`. */
export function leadingSteps(address: string, prefix: string): string {
  if (prefix === "") return "";
  const names = [...address.matchAll(STEP)].filter(([step]) => !step.startsWith("["));
  return address.slice(0, (names[prefix.split(".").length - 1]?.index ?? -1) + 1);
}

/** The resource or module call that an address starts with. */
export function leadingBlock(address: string): string | undefined {
  return /^[\w-]+\.[\w-]+/.exec(address)?.[0];
}

/** Whether `address` is the block `outer`, or an instance of it or within it. */
export function isWithinAddress(address: string, outer: string): boolean {
  return address.startsWith(outer) && /^($|[[.])/.test(address.slice(outer.length));
}
