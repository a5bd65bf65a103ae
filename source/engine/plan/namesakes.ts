import type { Json } from "../../base/json.ts";
import type { ResourceChange } from "./model.ts";
import type { PairingDoubt } from "./pairing.ts";
import { uniquePairs } from "./unique-pairs.ts";
import { agreesWithPlanned, isBlankValue, isPlanObject } from "./values.ts";

const NAMING = ["name", "bucket", "identifier", "cluster_identifier", "function_name", "filename"];

/** The name that the object has outside Terraform, or nothing. */
function ownName(values: Json): string {
  return NAMING.map((name) => values[name]).find((value) => typeof value === "string") ?? "";
}

/** An instance has no name but its tag. */
export function nameOrTag(values: Json): string {
  const { tags } = values;
  return ownName(values) || (isPlanObject(tags) && typeof tags.Name === "string" ? tags.Name : "");
}

function namesakes(
  olds: readonly ResourceChange[],
  news: readonly ResourceChange[],
  nameOf: (values: Json) => string,
): [ResourceChange, ResourceChange][] {
  return uniquePairs(
    { olds, news },
    (one) => `${one.type} ${nameOf(one.action === "delete" ? one.before : one.after)}`,
  );
}

/**
 * Providers fill in nested blocks that the code leaves out, and plan none for a new object. Where the two have the same
 * name, those blocks are not compared. Gives each old object as it is to be compared, with its original.
 */
export function withoutDefaultBlocks(
  olds: readonly ResourceChange[],
  news: readonly ResourceChange[],
): Map<ResourceChange, ResourceChange> {
  const successors = new Map(namesakes(olds, news, nameOrTag));
  return new Map(
    olds.map((old) => {
      const after = nameOrTag(old.before) && successors.get(old)?.after;
      if (!after) return [old, old];
      const isDefault = ([name, value]: [string, unknown]): boolean =>
        Array.isArray(value) && value.length === 1 && isPlanObject(value[0]) && isBlankValue(after[name]);
      return [
        { ...old, before: Object.fromEntries(Object.entries(old.before).filter((entry) => !isDefault(entry))) },
        old,
      ];
    }),
  );
}

/** Objects that look like a rename together with an edit. */
export function nearMisses(olds: readonly ResourceChange[], news: readonly ResourceChange[]): PairingDoubt[] {
  return namesakes(olds, news, ownName).map(([from, to]) => {
    const names = Object.keys({ ...from.before, ...to.after });
    const attributes = names.filter((name) => !agreesWithPlanned(from.before[name], to.after[name]));
    return { kind: "differs", from: [from], to: [to], attributes };
  });
}
