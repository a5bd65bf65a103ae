// Which blocks of a plan shifted, and from which position to which.

import { groupedBy } from "../../base/grouped-by.ts";
import { shellWord } from "../../base/text/words.ts";
import type { PlanCode } from "./code.ts";
import { type IdentityGap, mayGenerateValue } from "./identity.ts";
import { type EnginePlan, keysInAddress, type ResourceChange } from "./model.ts";
import type { AddressPair } from "./pairing.ts";
import type { IndexShift } from "./shifts.ts";
import { agreesWithPlanned, textsInValue, valueSignature } from "./values.ts";

/** A resource or a module call whose instances changed places. */
export interface ShiftedBlock {
  /** Such as `module.app["a"].aws_iam_user.team`, without its own key. */
  readonly address: string;
  /** The old position of each instance that stays, with its new one. Those that keep their place are there too. */
  readonly positions: ReadonlyMap<string, string>;
  /** The old positions whose objects go. */
  readonly dropped: readonly string[];
  /** Why `positions` cannot be trusted, as the end of a sentence. */
  readonly obstacle?: string;
  /** Set while only their settings say that its items changed places. */
  readonly gap?: IdentityGap;
}

/** The part of two addresses before the one key in which they differ, and that key of each. */
function splitAtShift({ from, to }: AddressPair): { owner: string; from: string; to: string } | undefined {
  const [old, now] = [keysInAddress(from.address), keysInAddress(to.address)];
  const [at, second] = old.flatMap((key, index) => (key === now[index] ? [] : index));
  if (at === undefined || second !== undefined) return undefined;
  let offset = 0;
  for (const key of old.slice(0, at)) offset = from.address.indexOf(key, offset) + key.length;
  const owner = from.address.slice(0, from.address.indexOf(old[at] ?? "", offset));
  return { owner, from: old[at] ?? "", to: now[at] ?? "" };
}

export function positionUnder(owner: string, address: string): string | undefined {
  return address.startsWith(`${owner}[`) ? keysInAddress(address.slice(owner.length))[0] : undefined;
}

function obstacleIn({ ambiguous, dropped, pairs, changes }: IndexShift, code: PlanCode): string | undefined {
  if (ambiguous) return "two of its items have the same values, so the plan cannot tell which is which";
  const added = changes.filter(({ action }) => action !== "delete").length - pairs.length;
  if (dropped.length > 0 && added > 0)
    return "one item left the list while another is new, and the plan cannot tell that from one item that was edited. Make one of those edits at a time";
  for (const { from, to } of pairs) {
    const name = code.argumentNames(to.block)?.find((one) => !agreesWithPlanned(from.before[one], to.after[one]));
    if (name) return `\`${name}\` would still change after the move. It may be made from \`count.index\``;
  }
  return undefined;
}

function blockFrom(address: string, shifts: readonly IndexShift[], plan: EnginePlan, code: PlanCode): ShiftedBlock {
  const steps = shifts.flatMap(({ pairs }) => pairs.map(splitAtShift));
  const positions = new Map(steps.flatMap((step) => (step ? [[step.from, step.to] as const] : [])));
  const agrees = steps.every((step) => step?.owner === address && positions.get(step.from) === step.to);
  const dropped = [
    ...new Set(shifts.flatMap((shift) => shift.dropped.flatMap((one) => positionUnder(address, one.address) ?? []))),
  ];
  const taken = new Set(positions.values());
  const isConsistent = agrees && taken.size === positions.size && !dropped.some((key) => positions.has(key));
  const gone = new Set(dropped);
  for (const { action, address: instance } of plan.changes) {
    const key = positionUnder(address, instance);
    if (!key || action === "create" || positions.has(key) || gone.has(key)) continue;
    if (taken.has(key)) gone.add(key);
    else positions.set(key, key);
  }
  const obstacle =
    shifts.map((shift) => obstacleIn(shift, code)).find(Boolean) ??
    (isConsistent && gone.size === dropped.length ? undefined : "its instances do not all move in the same way");
  // One resource with a name shows which instance of a module is which, for all that is in it.
  const shown = new Set(shifts.flatMap(({ gap, pairs }) => (gap ? [] : pairs.map((pair) => splitAtShift(pair)?.from))));
  const gap = steps.every((step) => shown.has(step?.from)) ? undefined : shifts.find((shift) => shift.gap)?.gap;
  return { address, positions, dropped, obstacle, gap };
}

/** A block that is counted in step with a shifted one shows only unknown values, but its old ones prove the link. */
function companionsOf(
  leader: ShiftedBlock,
  blocks: ReadonlyMap<string, readonly ResourceChange[]>,
  code: PlanCode,
): string[] {
  const leaders = new Map(blocks.get(leader.address)?.map((change) => [change.suffix, change]));
  const [sample] = leaders.values();
  const existing = (changes: readonly ResourceChange[]): ResourceChange[] =>
    changes.filter(({ action }) => action !== "create");
  const actions = (changes: readonly ResourceChange[]): string =>
    changes
      .map(({ suffix, action }) => suffix + (action === "create" || action === "delete" ? action : ""))
      .sort()
      .join();
  if (!sample || leader.obstacle) return [];
  return [...blocks].flatMap(([address, changes]) => {
    const [{ block, prefix }] = changes as [ResourceChange];
    if (
      prefix !== sample.prefix ||
      changes.length !== leaders.size ||
      actions(changes) !== actions([...leaders.values()])
    )
      return [];
    const byPosition = new Map(changes.map((change) => [change.suffix, change]));
    const names = code.argumentNames(block) ?? [];
    const isLinked = names.some((name) =>
      code.trace(block, name)?.uses.some(({ block: used, byOwnKey, attribute = "id" }) => {
        const holdsLeader = ({ before, suffix }: ResourceChange): boolean =>
          textsInValue(leaders.get(suffix)?.before[attribute]).some(
            (text) => text !== "" && valueSignature(before[name]).includes(text),
          );
        return used === sample.block && byOwnKey && existing(changes).every(holdsLeader);
      }),
    );
    const agrees = ([from, to]: [string, string]): boolean =>
      from === to ||
      names.every((name) => agreesWithPlanned(byPosition.get(from)?.before[name], byPosition.get(to)?.after[name]));
    return isLinked && [...leader.positions].every(agrees) ? address : [];
  });
}

export function findShiftedBlocks(shifts: readonly IndexShift[], plan: EnginePlan, code: PlanCode): ShiftedBlock[] {
  const found = new Map<string, ShiftedBlock>();
  const add = (block: ShiftedBlock): unknown => found.set(block.address, block);
  const byOwner = groupedBy(shifts, ({ pairs: [pair], block }) => (pair && splitAtShift(pair)?.owner) ?? block);
  for (const [address, group] of byOwner) add(blockFrom(address, group, plan, code));
  const blocks = groupedBy(
    plan.changes.filter(({ suffix, local }) => suffix && !local.startsWith("data.")),
    ({ prefix, local }) => prefix + local,
  );
  for (const leader of found.values())
    for (const address of companionsOf(leader, blocks, code)) {
      const generates = mayGenerateValue(blocks.get(address)?.[0]?.type ?? "");
      if (!found.has(address)) add({ ...leader, address, gap: generates ? "generated" : leader.gap });
    }
  return [...found.values()];
}

/** What the engine allows between positions that are still declared. Spare positions hold what is in the way. */
export function stateMoveCommands({ address, positions, dropped }: ShiftedBlock): string[] {
  const moving = [...positions].filter(([from, to]) => from !== to);
  const keys = [...positions.keys(), ...positions.values(), ...dropped];
  let next = keys.reduce((most, key) => Math.max(most, Number(key.replace(/\D/g, ""))), 0) + 1000;
  const spare = (like: string): string => like.replace(/\d+/, String(next++));
  const steps: [string, string][] = dropped.map((key) => [key, spare(key)]);
  const waiting = new Map(moving);
  while (waiting.size > 0) {
    const free = [...waiting].filter(([, to]) => !waiting.has(to));
    const [[from, to]] = (free.length > 0 ? free : [...waiting]) as [[string, string]];
    const target = free.length > 0 ? to : spare(from);
    steps.push([from, target]);
    waiting.delete(from);
    if (target !== to) waiting.set(target, to);
  }
  return steps.map((step) => `terraform state mv ${step.map((key) => shellWord(address + key)).join(" ")}`);
}
