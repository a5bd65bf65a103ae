import { type ArgumentFacts, argumentTableOf } from "../../source/sdk/rules.ts";
import type { Declaration } from "../../source/sdk/syntax.ts";

/** Whether changing an argument replaces a resource. Undefined for a module, and for a provider without a table. */
export function replacesOnChange({ kind, type }: Declaration, path: string): ArgumentFacts["replaces"] {
  return kind === "resource" ? argumentTableOf("resource", type)?.at(path)?.replaces : undefined;
}

const OWN_NAMES =
  /^(name|name_prefix|bucket|identifier|cluster_identifier|account_id|domain|dataset_id|table_id|secret_id|repository_id)$/;

/** Whether an argument holds the name that a block is known by. A `…_name` that changes in place is that of something else. */
export function isNameArgument(declaration: Declaration, argument: string): boolean {
  if (OWN_NAMES.test(argument)) return true;
  return /(?<!^display|^friendly|^sku)_name$/.test(argument) && replacesOnChange(declaration, argument) !== "never";
}
