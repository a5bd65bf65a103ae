import { groupedBy } from "../../base/grouped-by.ts";
import type { ResourceChange } from "./model.ts";

/** The old and the new object of each key that only those two have. */
export function uniquePairs(
  { olds, news }: { readonly olds: readonly ResourceChange[]; readonly news: readonly ResourceChange[] },
  keyOf: (one: ResourceChange) => string,
): [ResourceChange, ResourceChange][] {
  const existing = groupedBy(olds, keyOf);
  return [...groupedBy(news, keyOf)].flatMap(([key, [to, rival]]) => {
    const [from, twin] = existing.get(key) ?? [];
    return from && to && !twin && !rival ? [[from, to] as [ResourceChange, ResourceChange]] : [];
  });
}
