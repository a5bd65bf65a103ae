// The one reader and printer of `moved` blocks.

import { keySuffix } from "./instance-address.ts";
import { type BlockNode, bareName, type Expression, expressionOf, plainText } from "./syntax/tree.ts";

/** What a `moved` block says. */
export interface AddressMove {
  readonly from: string;
  readonly to: string;
}

function addressText(expression: Expression | undefined): string {
  if (expression?.kind === "attribute") return `${addressText(expression.of)}.${expression.name}`;
  if (expression?.kind === "index") {
    const { key } = expression;
    return (
      addressText(expression.of) +
      keySuffix(key.kind === "literal" && typeof key.value === "number" ? key.value : plainText(key))
    );
  }
  return bareName(expression) ?? "";
}

/** Its addresses in one spelling, however their keys are escaped. */
export function moveOfBlock(moved: BlockNode): AddressMove {
  return { from: addressText(expressionOf(moved, "from")), to: addressText(expressionOf(moved, "to")) };
}

export function movedBlocksText(moves: readonly AddressMove[]): string {
  return moves.map(({ from, to }) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`).join("\n");
}
