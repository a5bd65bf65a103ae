// Apart from settings.ts, which loads the evaluator, as wizards use it too.

import { type Body, type Expression, expressionOf } from "../../source/sdk/syntax.ts";

/** The expression of its `for_each` or its `count`. */
export function repeaterOf(block: Body): Expression | undefined {
  return expressionOf(block, "for_each") ?? expressionOf(block, "count");
}
