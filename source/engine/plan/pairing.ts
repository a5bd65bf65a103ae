import { groupedBy } from "../../base/grouped-by.ts";
import type { PlanCode } from "./code.ts";
import { type EnginePlan, keysInAddress, type ResourceChange } from "./model.ts";
import { nearMisses, withoutDefaultBlocks } from "./namesakes.ts";
import { uniquePairs } from "./unique-pairs.ts";
import { candidateFinder, type ExpectedValues, UnknownValues } from "./unknown-values.ts";
import { agreesWithPlanned, holdsUnknown, isPlanObject, valueSignature } from "./values.ts";
/** One object under two addresses. */
export interface AddressPair {
  readonly from: ResourceChange;
  readonly to: ResourceChange;
  /** False when the code that sets an unknown value was not at hand, so that only the known values agree. */
  readonly proven: boolean;
}

/** Old objects that may be among the new ones. */
export interface PairingDoubt {
  readonly kind: "ambiguous" | "unknown-value" | "no-values" | "differs";
  readonly from: readonly ResourceChange[];
  readonly to: readonly ResourceChange[];
  readonly attributes: readonly string[];
}

export interface Pairing {
  readonly pairs: readonly AddressPair[];
  readonly doubts: readonly PairingDoubt[];
}

/** The most old objects that one new one is compared with one by one. It keeps the work in step with the plan. */
const MOST_COMPARED = 300;
const MOST_ROUNDS = 100;

function unknownShape(value: unknown): string {
  if (!holdsUnknown(value)) return "";
  if (!isPlanObject(value)) return "?";
  const members = Object.keys(value).sort();
  return `{${members.flatMap((key) => (holdsUnknown(value[key]) ? `${key}${unknownShape(value[key])}` : []))}}`;
}

interface Bucket {
  readonly olds: readonly ResourceChange[];
  readonly news: readonly ResourceChange[];
}

/** The old and new objects of one type whose known values are equal. */
function bucketsOf(olds: readonly ResourceChange[], news: readonly ResourceChange[]): Bucket[] {
  const oldsByType = groupedBy(olds, ({ type }) => type);
  const comparable = news.filter(({ type }) => oldsByType.has(type));
  return [...groupedBy(comparable, ({ type, after }) => type + unknownShape(after)).values()].flatMap((alike) => {
    const [{ type, after: mask }] = alike as [ResourceChange];
    const existing = groupedBy(oldsByType.get(type) ?? [], ({ before }) => valueSignature(before, mask));
    return [...groupedBy(alike, ({ after }) => valueSignature(after, mask))].flatMap(([signature, group]) => {
      const same = existing.get(signature);
      return same ? { olds: same, news: group } : [];
    });
  });
}

/** Among objects with equal values, only a name or a key that stayed tells which is which. */
function settle(bucket: Bucket, onlyByName: boolean): [ResourceChange, ResourceChange][] {
  const keys = ({ address }: ResourceChange): string => keysInAddress(address).join("");
  const isOneBlock = (side: readonly ResourceChange[]): boolean => side.every(({ block }) => block === side[0]?.block);
  if (!onlyByName && bucket.olds.length === 1 && bucket.news.length === 1) return uniquePairs(bucket, () => "");
  if (!onlyByName && isOneBlock(bucket.olds) && isOneBlock(bucket.news)) return uniquePairs(bucket, keys);
  const sameModule = uniquePairs(bucket, (one) => one.block + keys(one));
  return sameModule.length > 0 ? sameModule : uniquePairs(bucket, (one) => one.local + keys(one));
}

/** Finds the objects that a plan destroys under one address and creates under another. */
export function pairAddresses(plan: EnginePlan, code: PlanCode, taken: ReadonlySet<ResourceChange>): Pairing {
  if (plan.form === "events") return { pairs: [], doubts: [] };
  const free = plan.changes.filter((change) => !taken.has(change) && !change.deposed);
  const deleted = free.filter(({ action, reason }) => action === "delete" && reason !== undefined);
  const gone = new Set(plan.drift.filter(({ action }) => action === "delete").map(({ address }) => address));
  const news = free.filter(({ action, address }) => action === "create" && !gone.has(address));
  const originals = withoutDefaultBlocks(deleted, news);
  const olds = [...originals.keys()];
  const original = (old: ResourceChange): ResourceChange => originals.get(old) ?? old;
  const buckets = bucketsOf(olds, news);
  const pairs = new Map<ResourceChange, AddressPair>();
  const used = new Set<ResourceChange>();
  const expectations = new UnknownValues(plan, code, pairs);
  let doubts: PairingDoubt[] = [];
  for (let round = 0, known = -1; known < pairs.size && round < MOST_ROUNDS; round++) {
    known = pairs.size;
    doubts = [];
    const classes = buckets.flatMap((bucket) => {
      const waiting = bucket.news.filter((one) => !pairs.has(one));
      const left = bucket.olds.filter((one) => !used.has(one));
      if (waiting.length === 0 || left.length === 0) return [];
      const narrow = candidateFinder(left, MOST_COMPARED);
      const expected = new Map(waiting.map((one) => [one, expectations.of(one)]));
      const sameness = (one: ResourceChange): string => expected.get(one)?.key + valueSignature(one.after);
      return [...groupedBy(waiting, sameness).values()].flatMap((group) => {
        const [first] = group as [ResourceChange];
        const expectation = expected.get(first) as ExpectedValues;
        const fitting = narrow(expectation).filter(({ before }) => agreesWithPlanned(before, first.after));
        if (fitting.length === 0) return [];
        if (expectation.open.length === 0) return { olds: fitting, news: group, expectation };
        doubts.push({ kind: "unknown-value", from: fitting, to: group, attributes: expectation.open });
        return [];
      });
    });
    const claims = groupedBy(
      classes.flatMap((one) => one.olds),
      (old) => old,
    );
    for (const { expectation, ...group } of classes) {
      const isContested = group.olds.some((old) => (claims.get(old)?.length ?? 0) > 1);
      const isEmpty =
        expectation.values.length === 0 && valueSignature(group.news[0]?.after, group.news[0]?.after) === "";
      for (const [from, to] of settle(group, isContested || isEmpty)) {
        if (used.has(from) || !agreesWithPlanned(from.before, to.after)) continue;
        used.add(from);
        pairs.set(to, { from: original(from), to, proven: expectation.proven && plan.form === "json" });
      }
      doubts.push({ kind: isEmpty ? "no-values" : "ambiguous", from: group.olds, to: group.news, attributes: [] });
    }
  }
  const open = doubts
    .map((doubt) => ({
      ...doubt,
      from: doubt.from.filter((one) => !used.has(one)),
      to: doubt.to.filter((one) => !pairs.has(one)),
    }))
    .filter(({ from, to }) => from.length > 0 && to.length > 0);
  const doubted = new Set(open.flatMap(({ from, to }) => [...from, ...to]));
  const isLeft = (one: ResourceChange): boolean => !used.has(one) && !pairs.has(one) && !doubted.has(one);
  const all = [...open, ...nearMisses(olds.filter(isLeft), news.filter(isLeft))];
  return { pairs: [...pairs.values()], doubts: all.map((doubt) => ({ ...doubt, from: doubt.from.map(original) })) };
}
