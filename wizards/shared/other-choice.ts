import type { ValueSource } from "../../source/sdk/rules.ts";

/** Whether a caller or a condition can choose another value. `ignore_changes` would hide that choice too. */
export function canBeChosenOtherwise({ isOnlyChoice, links }: ValueSource): boolean {
  return !isOnlyChoice || links.some(({ address }) => address.startsWith("var."));
}
