import { groupedBy } from "../../base/grouped-by.ts";
import type { Json } from "../../base/json.ts";
import { type IdentityGap, identityGap } from "./identity.ts";
import type { AttributePath, EnginePlan, ResourceChange } from "./model.ts";
import { nameOrTag } from "./namesakes.ts";
import type { AddressPair } from "./pairing.ts";
import { holdsUnknown, valueAtPath, valueDifferences, valueSignature } from "./values.ts";
/** The instances of one block, whose items have changed places. */
export interface IndexShift {
  readonly block: string;
  /** Every change that comes from it. */
  readonly changes: readonly ResourceChange[];
  /** The items that stay, each from its old index to its new one. */
  readonly pairs: readonly AddressPair[];
  /** The old objects that no new index describes. */
  readonly dropped: readonly ResourceChange[];
  /** Whether two of the items cannot be told apart. */
  readonly ambiguous: boolean;
  /** Set when only their settings say that the items changed places. */
  readonly gap: IdentityGap | undefined;
  /** An attribute that tells the items apart. */
  readonly path: AttributePath;
}

const POSITION = /\[(\d+|"\d+")\]/g;

function shiftIn(changes: readonly ResourceChange[], form: EnginePlan["form"]): IndexShift | undefined {
  const edited = changes.filter(({ action }) => action === "update" || action === "replace");
  if (edited.length === 0 || changes.length < 2) return undefined;
  const olds = changes.filter(({ action }) => action !== "create");
  const news = changes.filter(({ action }) => action !== "delete");
  // An update keeps the id and the like of the old object at its index, so only what changes can be compared.
  const differing = edited.flatMap(({ before, after }) => valueDifferences(before, after));
  const isTelling = (path: AttributePath): boolean =>
    news.every(({ after }) => !holdsUnknown(valueAtPath(after, path))) &&
    (form === "json" || olds.every(({ before }) => valueAtPath(before, path) !== undefined));
  const paths = [...new Map(differing.map(({ path }) => [path.join("\0"), path])).values()].filter(isTelling);
  const [path] = paths;
  if (!path) return undefined;
  const signature = (values: Json): string => paths.map((one) => valueSignature(valueAtPath(values, one))).join("\0");
  const existing = groupedBy(olds, ({ before }) => signature(before));
  const wanted = groupedBy(news, ({ after }) => signature(after));
  const pairs: AddressPair[] = [];
  let ambiguous = false;
  for (const [key, [to, rival]] of wanted) {
    const [from, twin] = existing.get(key) ?? [];
    if (from && (twin || rival)) ambiguous = true;
    else if (from && to && from !== to) pairs.push({ from, to, proven: form === "json" });
  }
  // Values that merely follow each other, such as sizes 1, 2 becoming 2, 3, are no shift.
  const changesLength = edited.length < changes.length;
  const replaces = pairs.some(({ to }) => to.action === "replace");
  if (pairs.length === 0 || !(changesLength || replaces || pairs.length === changes.length)) return undefined;
  const dropped = olds.filter(({ before }) => !wanted.has(signature(before)));
  const named = groupedBy(olds, ({ before }) => nameOrTag(before));
  const gap = pairs
    .map(({ from, to }) => identityGap(from, to, { sharesName: named.get(nameOrTag(from.before))?.length !== 1 }))
    .find(Boolean);
  return { block: changes[0]?.block ?? "", changes, pairs, dropped, ambiguous, gap, path };
}

/** Finds where an item was added to, removed from or moved within a list that instances are counted over. */
export function findIndexShifts({ changes, form }: EnginePlan): IndexShift[] {
  const counted = changes.filter(
    ({ address, action, deposed, reason }) =>
      ["create", "update", "replace", "delete"].includes(action) &&
      !deposed &&
      reason !== "delete_because_wrong_repetition" &&
      address.search(POSITION) !== -1,
  );
  const families = groupedBy(counted, ({ address }) => address.replace(POSITION, "[]"));
  return [...families.values()].flatMap((family) => shiftIn(family, form) ?? []);
}
