import { groupedBy } from "../../base/grouped-by.ts";
import { listAt } from "../../base/json.ts";
import { argumentOf } from "../../hcl/syntax/tree.ts";
import { blocksOfKind } from "../../repository/module.ts";
import type { PlanCode } from "./code.ts";
import { changesKey, type IdentityGap, identityGap, idsOf, mayGenerateValue } from "./identity.ts";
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
  readonly kind: "alike" | "ambiguous" | "unknown-value" | "no-values" | "differs";
  readonly from: readonly ResourceChange[];
  readonly to: readonly ResourceChange[];
  readonly attributes: readonly string[];
  /** Why equal settings would not be enough. */
  readonly gap?: IdentityGap;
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

function hasProvisioner({ block }: ResourceChange, code: PlanCode): boolean {
  return code.argumentNames(block)?.includes("provisioner") || listAt(code.planned.get(block)?.provisioners).length > 0;
}

/** Two who leave and two who join are no more a rename than one of each. */
function gapIn({ gap, from, to }: PairingDoubt): IdentityGap | undefined {
  const [old, now] = [from[0], to[0]] as [ResourceChange, ResourceChange];
  if (gap) return gap;
  if (from.every((one) => changesKey(one, now)) && to.every((one) => changesKey(old, one))) return "changed-key";
  return mayGenerateValue(old.type) ? "generated" : undefined;
}

function keyChange(from: ResourceChange, to: ResourceChange): string {
  return `${keysInAddress(from.address)} ${keysInAddress(to.address)} `;
}

/**
 * Finds the objects that a plan destroys under one address and creates under another. `confirmed` has the new address
 * of each old one that the person says is the same object.
 */
export function pairAddresses(
  plan: EnginePlan,
  code: PlanCode,
  taken: ReadonlySet<ResourceChange>,
  confirmed: ReadonlyMap<string, string> = new Map(),
): Pairing {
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
  const movedIds = new Set<string>();
  const pair = (from: ResourceChange, to: ResourceChange, proven: boolean): void => {
    used.add(from);
    pairs.set(to, { from: original(from), to, proven });
    for (const id of idsOf(from)) movedIds.add(keyChange(from, to) + id);
  };
  const newAt = new Map(news.map((one) => [one.address, one]));
  for (const from of olds) {
    const to = newAt.get(confirmed.get(from.address) ?? "");
    if (to) pair(from, to, true);
  }
  const providerPerKey = blocksOfKind(code.root.module, "provider").some(({ block }) => argumentOf(block, "for_each"));
  let doubts: PairingDoubt[] = [];
  /** One old and one new object each, which only their settings join. */
  let lookAlikes: PairingDoubt[] = [];
  for (let round = 0, known = -1; known < pairs.size && round < MOST_ROUNDS; round++) {
    known = pairs.size;
    [doubts, lookAlikes] = [[], []];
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
        const gap = identityGap(from, to, {
          linked: expectation.values.map(({ attribute }) => attribute),
          keyChanged: changesKey(from, to),
          movesAlong: (text) => movedIds.has(keyChange(from, to) + text),
          providerPerKey,
          hasProvisioner: from.block !== to.block && hasProvisioner(to, code),
        });
        if (gap) lookAlikes.push({ kind: "alike", gap, from: [from], to: [to], attributes: [] });
        else pair(from, to, expectation.proven && plan.form === "json");
      }
      doubts.push({ kind: isEmpty ? "no-values" : "ambiguous", from: group.olds, to: group.news, attributes: [] });
    }
  }
  const spoken = new Set([...used, ...pairs.keys()]);
  const unspoken = (doubt: PairingDoubt): PairingDoubt[] => {
    const [from, to] = [doubt.from.filter((one) => !spoken.has(one)), doubt.to.filter((one) => !spoken.has(one))];
    return from.length > 0 && to.length > 0 ? [{ ...doubt, from, to }] : [];
  };
  const speakFor = (some: PairingDoubt[]): PairingDoubt[] => {
    for (const { from, to } of some) for (const one of [...from, ...to]) spoken.add(one);
    return some;
  };
  const open = [...lookAlikes.flatMap((one) => speakFor(unspoken(one))), ...speakFor(doubts.flatMap(unspoken))];
  const isLeft = (one: ResourceChange): boolean => !spoken.has(one);
  const all = [...open, ...nearMisses(olds.filter(isLeft), news.filter(isLeft))];
  return {
    pairs: [...pairs.values()],
    doubts: all.map((doubt) => ({ ...doubt, gap: gapIn(doubt), from: doubt.from.map(original) })),
  };
}
