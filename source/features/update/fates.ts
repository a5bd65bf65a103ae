import { withoutKeys } from "../../hcl/instance-address.ts";
import type { Move } from "../../questions/wizard.ts";
import { keylessPrefix } from "../../repository/evaluation/repetition.ts";
import type { Written } from "../../repository/tracing/definitions.ts";
import { leadingSteps, movedOnce } from "./instance-paths.ts";
import type { Inventory, InventoryBlock } from "./inventory.ts";
import type { Routes } from "./routes.ts";
/** What becomes of the instances of one use. Addresses are whole, as a plan shows them, but for `moves`. */
export interface Fates {
  readonly moves: Move[];
  /** They go because the person removed them. */
  readonly removed: string[];
  /** They go although nobody asked for that. */
  readonly lost: string[];
  /** They are in the state, but the values in sight never made them. */
  readonly strays: string[];
  /** The values in sight made them and still do, but the state lacks them. */
  readonly missing: string[];
  /** Blocks that may lose instances, with the expression that cannot be worked out. */
  readonly atRisk: Map<string, Written>;
  /** Blocks whose keys only Terraform knows, and for which the person changed what goes in. */
  readonly unforeseen: Set<string>;
  /** The blocks whose keys may change. */
  readonly touched: string[];
}

export interface Inventories {
  readonly before: Inventory;
  readonly after: Inventory;
  /** What stands before the addresses of the updated folder, for each of its instances. */
  readonly prefixes: readonly string[];
}

function touchedBlocks({ before, after }: Inventories): [string, InventoryBlock][] {
  return [...before.blocks].filter(([name, block]) => after.blocks.get(name)?.keyCode !== block.keyCode);
}

/** `applied` holds the addresses in the state. Without it, the old code is taken to have been applied. */
export function fatesOf(comparison: Inventories, routes: Routes, applied?: readonly string[]): Fates {
  const { after, prefixes } = comparison;
  const fates: Fates = {
    moves: [],
    removed: [],
    lost: [],
    strays: [],
    missing: [],
    atRisk: new Map(),
    unforeseen: new Set(),
    touched: [],
  };
  const inState = new Map<string, Set<string>>();
  for (const address of applied ?? []) {
    const name = withoutKeys(address);
    inState.set(name, (inState.get(name) ?? new Set<string>()).add(address));
  }
  const split = (address: string, starts: readonly string[]): readonly [prefix: string, own: string | undefined] => {
    const prefix = starts.find((start) => address.startsWith(start));
    return prefix === undefined ? ["", undefined] : [prefix, address.slice(prefix.length)];
  };
  const keylessPrefixes = [...new Set(prefixes.map(keylessPrefix))];

  const judgeInstance = (address: string, block: InventoryBlock, exists: boolean): void => {
    const name = withoutKeys(address);
    const [keyless] = split(name, keylessPrefixes);
    const prefix = leadingSteps(address, keyless);
    const own = keylessPrefixes.includes(keyless) ? address.slice(prefix.length) : undefined;
    const { addresses, unknown } = block.instances;
    const relocated = own && routes.relocate?.(own);
    const stays = relocated && after.blocks.get(name)?.instances.addresses.has(address);
    const to = own && !stays ? (relocated ?? movedOnce(own, routes.blockMoves)) : undefined;
    const target = to ? prefix + to : address;
    const hasPlace = after.declares(withoutKeys(target));
    const later = after.blocks.get(withoutKeys(target))?.instances;
    const isRemoved = own !== undefined && routes.isRemoved(own);
    const isStray = !unknown && !addresses.has(address);
    const isKept = later?.addresses.has(target);
    // A stray may well be kept by the values that made it, so it needs its move too.
    if (own && relocated && to && hasPlace && (isKept || later?.unknown || isStray || applied))
      fates.moves.push({ from: own, to });
    if (isKept && !exists) fates.missing.push(target);
    if (isKept || !exists) return;
    if (later?.unknown) {
      if (!unknown || !routes.keepsInputs) fates.atRisk.set(name, later.unknown);
      else if (isRemoved) fates.removed.push(address);
      else if (!relocated) fates.unforeseen.add(name);
    } else if (isStray && hasPlace) fates.strays.push(address);
    else (isRemoved || (hasPlace && routes.keepsShape) ? fates.removed : fates.lost).push(address);
  };

  const judgeUnlisted = (name: string, unknown: Written): void => {
    const [prefix, own] = split(name, keylessPrefixes);
    const target = own ? prefix + (movedOnce(own, routes.blockMoves) ?? own) : name;
    if (!after.declares(target) && !routes.relocate)
      (own && routes.isRemoved(own) ? fates.removed : fates.lost).push(name);
    else if (after.blocks.get(target)?.instances.unknown && routes.keepsInputs) fates.unforeseen.add(name);
    else fates.atRisk.set(name, unknown);
  };

  for (const [name, block] of touchedBlocks(comparison)) {
    const [, own] = split(name, keylessPrefixes);
    if (own && routes.isReleased(own)) continue;
    fates.touched.push(name);
    const { addresses, unknown } = block.instances;
    // A state does not list a module call, only what is in it.
    const real =
      applied && block.declaration.kind === "resource" ? (inState.get(name) ?? new Set<string>()) : undefined;
    for (const address of new Set([...addresses, ...(real ?? [])]))
      judgeInstance(address, block, real?.has(address) ?? true);
    if (unknown && !real) judgeUnlisted(name, unknown);
  }
  return fates;
}
