// Moves that are taken from the instances that really exist.

import { keySuffix } from "../../hcl/instance-address.ts";
import type { Expression } from "../../hcl/syntax/tree.ts";
import { type TreeNode, walk } from "../../hcl/syntax/walk.ts";
import type { ExistingCopies } from "../../repository/evaluation/existing.ts";
import { textOf } from "../../repository/values/value.ts";
import { type Entry, type KeyChange, type KeyPart, type Moves, newKeyOf, type OldKey } from "./key-change.ts";
import { type Applied, appliedValues, compared, partIn, throughReferences, valuesOfPart, wayTo } from "./read-back.ts";

const MOST_COMPARISONS = 250_000;

/** An instance in the state. */
interface Existing {
  readonly old: OldKey | undefined;
  readonly applied: readonly Applied[];
  /** The parts of its new key, as far as its attributes show them. */
  readonly parts: readonly (string | undefined)[];
}

/** Whether two different texts always come out different, which `lower()` does not promise. */
function keepsApart(node: TreeNode): boolean {
  return node.kind === "call"
    ? /^(sha\d+|md5|base64(encode|sha\d+)|(json|yaml|url)encode|tostring)$/.test(node.name)
    : /^(template|interpolation|tuple|object|parentheses)$/.test(node.kind);
}

/** Whether an instance in the state can be the one that the code describes. */
function fits({ repeated, parts, hadNames }: KeyChange, existing: Existing, entry: Entry, mayVary: boolean): boolean {
  const { file } = repeated.declaration;
  if (existing.parts.some((part, index) => part !== undefined && part !== textOf(entry.parts[index]))) return false;
  if (!entry.scope) return false;
  // An argument that uses no item does not tell which item this is, and may have been edited since.
  const telling = compared(
    existing.applied.filter(({ expression }) => /\b(count|each)\./.test(file.slice(expression))),
    entry.scope,
  );
  // Where the applied list may be one that is not in sight, "alice" does not show that its item was not "Alice".
  const isShown = (part: KeyPart | undefined): boolean => {
    let isFound = false;
    for (const { expression } of telling)
      walk(expression, (node, around) => {
        const isPart =
          part && ("of" in node || node.kind === "call") && wayTo(part, node as Expression, file)?.length === 0;
        if (isPart && (!mayVary || around.every(keepsApart))) isFound = true;
      });
    return isFound;
  };
  // An old key such as "north-ann" shows its parts itself, where they cannot be split in another way.
  const words = hadNames && existing.old === entry.old ? String(existing.old).split(/[^\p{L}\p{N}]+/u) : [];
  const isProven = (part: KeyPart | undefined, index: number): boolean =>
    existing.parts[index] !== undefined || isShown(part) || words.includes(textOf(entry.parts[index]) ?? "/");
  // A position proves nothing, so the state must show each part of the key.
  return telling.every(({ isEqual }) => isEqual) && parts.every(isProven);
}

/** What a state shows of one block. */
export interface StateMoves {
  readonly moves: Moves;
  /** The instances whose items have left the list, and whose names the state does not show. */
  readonly gone: readonly OldKey[];
}

/** The new key of each instance, where the state settles it. */
function newKeys(
  change: KeyChange,
  found: readonly Existing[],
  readings: readonly (readonly Entry[])[],
  mayVary: boolean,
): (string | undefined)[] {
  for (const entries of readings) {
    const made = new Map(
      entries.filter(({ old, isShadowed }) => old !== undefined && !isShadowed).map((entry) => [entry.old, entry]),
    );
    const own = found.flatMap((one) =>
      [made.get(one.old)].filter((entry): entry is Entry => entry !== undefined && fits(change, one, entry, mayVary)),
    );
    // Every instance fits the item at its own key, so nothing has shifted since the last apply.
    if (own.length === found.length && own.length === made.size) return own.map(newKeyOf);
  }
  const entries = found.length * readings.flat().length > MOST_COMPARISONS ? [] : readings.flat();
  return found.map((one) => {
    if (!one.parts.includes(undefined)) return one.parts.join("/");
    const candidates = entries.filter(
      (entry) => (!change.hadNames || entry.old === one.old) && fits(change, one, entry, mayVary),
    );
    const [key, other] = new Set(candidates.map(newKeyOf));
    return other === undefined ? key : undefined;
  });
}

/**
 * The moves of what exists. `readings` are what the values in sight would give, and `mayVary` says that a plan can be
 * given others. A string is why the state does not settle them.
 */
export function movesInState(
  change: KeyChange,
  { prefix, copies, siblings }: ExistingCopies,
  readings: readonly (readonly Entry[])[],
  mayVary: boolean,
): StateMoves | string {
  const { declaration, scope } = change.repeated;
  const found = [...copies].map(([old, instances]): Existing => {
    const applied = throughReferences(appliedValues(declaration, scope.instance.module, instances), siblings);
    return { old, applied, parts: change.parts.map((part) => partIn(applied, part, declaration.file)) };
  });
  const isMixed = (part: KeyPart | undefined): boolean =>
    new Set(found.flatMap(({ applied }) => valuesOfPart(applied, part, declaration.file).map((one) => typeof one)))
      .size > 1;
  if (change.unifiesParts && change.parts.some(isMixed))
    return "Its lists may mix strings with other values, which `setproduct` would change.";
  const keys = newKeys(change, found, readings, mayVary);
  // Where each item has its instance and no other values are possible, the rest have left the list.
  const taken = new Set(keys);
  const areAllFound =
    !mayVary && !change.hadNames && readings.length > 0 && readings.flat().every((entry) => taken.has(newKeyOf(entry)));
  const [moves, gone]: [[OldKey, string][], OldKey[]] = [[], []];
  for (const [index, { old }] of found.entries()) {
    const key = keys[index];
    if (old === undefined || (key === undefined && !areAllFound))
      return `The state does not show which item \`${prefix}${declaration.address}${keySuffix(old)}\` was made from.`;
    if (key === undefined) gone.push(old);
    else moves.push([old, key]);
  }
  // The engine lists [10] before [2], and of two repeats the first is kept.
  moves.sort(([left], [right]) => String(left).localeCompare(String(right), "en", { numeric: true }));
  return { moves, gone };
}
