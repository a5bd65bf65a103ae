import type { Expression } from "../../hcl/syntax/tree.ts";
import type { Declaration } from "../../repository/module.ts";
import { usesOf } from "../../repository/tracing/references.ts";

/** `list[…count.index…]` or `element(list, …count.index…)`. */
export interface ListPick {
  readonly node: Expression;
  readonly list: Expression;
  readonly index: Expression;
}

interface Picks {
  readonly picks: readonly ListPick[];
  readonly onlyPicks: boolean;
}

const known = new WeakMap<object, Picks>();

/** How a block uses `count.index`, and whether it does so in any other way than to pick from a list. */
export function picksIn({ block }: Declaration): Picks {
  const earlier = known.get(block);
  if (earlier) return earlier;
  const found = usesOf(block, "count", "index").map(({ node, ancestors }): ListPick | undefined => {
    for (const outer of ancestors.toReversed()) {
      if (outer.kind === "index" && outer.key.start <= node.start)
        return { node: outer, list: outer.of, index: outer.key };
      const [list, index] = outer.kind === "call" && outer.name === "element" ? outer.args : [];
      if (outer.kind === "call" && list && index && index.start <= node.start) return { node: outer, list, index };
    }
    return undefined;
  });
  const picks = new Map(found.filter((pick) => pick !== undefined).map((pick) => [pick.node, pick]));
  const result = { picks: [...picks.values()], onlyPicks: !found.includes(undefined) };
  known.set(block, result);
  return result;
}

/** What `length(…)` measures. */
export function measured(expression: Expression): Expression | undefined {
  return expression.kind === "call" && expression.name === "length" ? expression.args[0] : undefined;
}
