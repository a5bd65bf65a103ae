// What comes after an instance, and whether it can be made to wait for a gate.

import { blockEdit } from "../../../source/sdk/change.ts";
import { addressesBehind, type GraphNode, nodeOf, upstreamOf } from "../../../source/sdk/rules.ts";
import type { Declaration, Expression, FileEdit, Module } from "../../../source/sdk/syntax.ts";
import { addressesIn, allArguments, expressionOf, plainText } from "../../../source/sdk/syntax.ts";
import { needOf } from "../rules/needs.ts";
import { ungatedRoutes } from "../rules/routes.ts";

export interface Waiter {
  readonly node: GraphNode;
  /** What it can do if it does not wait, where that is known. */
  readonly harm: string | undefined;
  /** Whether it should wait, as far as the code shows. */
  readonly isLikely: boolean;
}

/** The boot script or the login may need these, and would then wait for ever. */
const SERVES_THE_BOOT =
  /^aws_(eip(_association)?|volume_attachment|ebs_volume|network_interface.*|(vpc_)?security_group.*|iam_.*|route)$/;

function orderedAfter({ block }: Declaration, address: string): Expression[] {
  const order = expressionOf(block, "depends_on");
  const items = order?.kind === "tuple" ? order.items : [];
  return items.filter((item) => (plainText(item) ?? addressesIn(item)[0]) === address);
}

/** `depends_on` puts off a module's data sources, and is refused where a module has its own provider. */
function takesOrder(module: Module | undefined, depth: number = 0): boolean {
  if (!module?.complete || depth > 20) return false;
  return module.blocks.every(({ kind, address }) =>
    kind === "module" ? takesOrder(module.children.get(address), depth + 1) : kind !== "data" && kind !== "provider",
  );
}

/** A data source is read only at apply while something that it waits for changes, even at a distance in these cases. */
function wouldDeferRead(waiter: GraphNode): boolean {
  const { instance } = waiter;
  return instance.module.repeatable.some((other) => {
    const reads =
      other.kind === "data" || (other.kind === "module" && !takesOrder(instance.module.children.get(other.address)));
    const order = addressesIn(expressionOf(other.block, "depends_on"));
    const isTransitive =
      order.some((address) => address.startsWith("module.")) ||
      (other.kind === "data" && other.block.blocks.some(({ type }) => type === "lifecycle"));
    return reads && isTransitive && upstreamOf(nodeOf(instance, other)).has(waiter);
  });
}

export interface Followers {
  readonly waiters: readonly Waiter[];
  /** Addresses that are ordered after the machine, and would have their values put off until the apply by a gate. */
  readonly leftOut: readonly string[];
}

export function followersOf(machine: GraphNode, script: string): Followers {
  const { instance, declaration } = machine;
  const waiters: Waiter[] = [];
  const leftOut: string[] = [];
  for (const other of instance.module.repeatable.filter((one) => one !== declaration)) {
    const node = nodeOf(instance, other);
    const isOrdered = orderedAfter(other, declaration.address).length > 0;
    const route = ungatedRoutes(node).find((one) => one.machine === machine);
    const isPassed =
      other.kind === "module" &&
      allArguments(other.block).some(({ value }) => addressesBehind(value, instance).includes(declaration.address));
    if ((!route && !isPassed) || SERVES_THE_BOOT.test(other.type)) continue;
    const need = needOf(node, script);
    const isLikely = isOrdered || (!!need && (!need.onlyIfOrdered || route?.edge.by !== "reference"));
    const canWait = other.kind === "resource" || takesOrder(instance.module.children.get(other.address));
    if (canWait && !wouldDeferRead(node)) waiters.push({ node, harm: need?.harm, isLikely });
    else if (isLikely) leftOut.push(other.address);
  }
  return { waiters, leftOut };
}

function waitFor(waiter: Declaration, machine: string, gate: string): FileEdit[] {
  const { file, block } = waiter;
  const [first, ...others] = orderedAfter(waiter, machine);
  if (first && others.length === 0) return [file.replace(first, gate)];
  const order = expressionOf(block, "depends_on");
  if (order?.kind !== "tuple") return [blockEdit.addLines(file, block, `\ndepends_on = [${gate}]`, "all")];
  return [blockEdit.addFirstItem(file, order, gate)];
}

/** One that comes after another of the chosen ones waits already. */
export function waitingEdits(chosen: readonly GraphNode[], machine: string, gate: string): FileEdit[] {
  const isCovered = (node: GraphNode): boolean =>
    orderedAfter(node.declaration, machine).length === 0 &&
    chosen.some((other) => other !== node && upstreamOf(node).has(other));
  return chosen.flatMap((node) => (isCovered(node) ? [] : waitFor(node.declaration, machine, gate)));
}
