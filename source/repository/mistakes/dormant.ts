// The engine never reads the content of a `dynamic` block that has no item, nor a provider that nothing uses.

import { type BlockNode, type Body, bareName, contains, expressionOf } from "../../hcl/syntax/tree.ts";
import { type Declaration, type Module, moduleTree } from "../module.ts";
import type { Place } from "../source-file.ts";
import { dormantUntil, type Mistake } from "./mistake.ts";

/** The innermost `content` block around a place. */
function contentAround(body: Body, place: Place, isDynamic: boolean = false): BlockNode | undefined {
  const inner = body.blocks.find((block) => contains(block, place));
  return inner && (contentAround(inner, place, inner.type === "dynamic") ?? (isDynamic ? inner : undefined));
}

function isUsed({ address, name }: Declaration, module: Module): boolean {
  const isDefault = address === `provider.${name}`;
  return (isDefault ? moduleTree(module) : [module]).some(({ repeatable }) =>
    repeatable.some(
      ({ type, block }) => `provider.${bareName(expressionOf(block, "provider")) ?? type.split("_", 1)[0]}` === address,
    ),
  );
}

/** A mistake in such a block still waits to stop a later plan. `written` has the `content` blocks that the plan has. */
export function withDormancy(found: Mistake, module: Module, written: ReadonlySet<BlockNode>): Mistake {
  const { kind, place, stopsPlan } = found;
  if (!stopsPlan || /^(syntax|duplicate|cycle)$/.test(kind)) return found;
  const holder = module.blocks.find(({ file, block }) => file === place.file && contains(block, place));
  const content = holder && contentAround(holder.block, place);
  const until =
    content && !written.has(content)
      ? "this `dynamic` block has an item"
      : holder?.kind === "provider" && !isUsed(holder, module) && "something uses this provider";
  return until ? dormantUntil(found, until) : found;
}
