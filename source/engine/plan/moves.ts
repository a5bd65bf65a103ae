import { groupedBy } from "../../base/grouped-by.ts";
import { listed } from "../../base/text/words.ts";
import type { AddressMove } from "../../hcl/moved.ts";
import type { IdentityGap } from "./identity.ts";
import { type EnginePlan, parseResourceAddress, type ResourceChange } from "./model.ts";
import type { AddressPair, PairingDoubt } from "./pairing.ts";

/** As few moves as say the same: one for a whole block when all of its instances keep their keys. */
export function movesForPairs(pairs: readonly AddressMove[], plan: EnginePlan): AddressMove[] {
  const blockOf = (address: string): string => address.slice(0, address.length - suffixOfAddress(address).length);
  const existing = groupedBy(
    plan.changes.filter(({ action, deposed }) => action !== "create" && !deposed),
    ({ prefix, local }) => prefix + local,
  );
  const declared = new Set(
    plan.changes.flatMap(({ action, prefix, local }) => (action === "delete" ? [] : prefix + local)),
  );
  const sources = groupedBy(pairs, ({ to }) => blockOf(to));
  return [...groupedBy(pairs, ({ from }) => blockOf(from))].flatMap(([from, group]) => {
    const to = blockOf(group[0]?.to ?? "");
    const isWhole =
      plan.form === "json" &&
      existing.get(from)?.length === group.length &&
      sources.get(to)?.length === group.length &&
      !existing.has(to) &&
      !declared.has(from) &&
      group.every((pair) => pair.to === to + suffixOfAddress(pair.from));
    return isWhole ? { from, to } : group;
  });
}

function suffixOfAddress(address: string): string {
  return parseResourceAddress(address)?.suffix ?? "";
}

export function moveOfPair({ from, to }: AddressPair): AddressMove {
  return { from: from.address, to: to.address };
}

/** The one move that a doubt is about, if it names one old object and one new one. */
export function moveInDoubt({ from: [from, second], to: [to, other] }: PairingDoubt): AddressMove | undefined {
  return from && to && !second && !other ? { from: from.address, to: to.address } : undefined;
}

/** Why equal settings prove nothing here, and what a wrong move would do. */
export const WRONG_MOVE: Readonly<Record<IdentityGap, string>> = {
  "changed-key":
    "Another `for_each` key usually means another item, as when one person leaves and another joins. A wrong move would give the new item the old one's object, with its passwords, keys and data.",
  generated:
    "This type makes its own value, such as a password or a key, so equal settings prove nothing. A wrong move would keep the old value working, and use it for the new purpose.",
  unnamed:
    "No name or id shows that an old object and a new one are the same. A wrong move would keep the old object, with all that it holds, in place of a new one.",
};

/** Why the plan does not prove that the old objects are the new ones. `show` words one address. */
export function doubtSentence({ kind, from, to, attributes }: PairingDoubt, show: (text: string) => string): string {
  const names = (changes: readonly ResourceChange[]): string =>
    listed(
      changes.map(({ address }, index) => (index < 4 ? show(address) : "")),
      "and",
      4,
    );
  const [olds, news, values] = [names(from), names(to), listed(attributes.map(show), "and", 4)];
  return {
    alike: `${olds} (old) may be ${news} (new), as they have the same settings.`,
    ambiguous: `${olds} (old) and ${news} (new) all have the same known values, so the plan cannot tell which is which.`,
    "no-values": `${olds} (old) may be ${news} (new), but the plan knows no value of the new one to compare.`,
    "unknown-value": `${olds} (old) may be ${news} (new), but the new value of ${values} is not known until apply.`,
    differs: `${olds} (old) may be ${news} (new), but they differ in ${values || "a value"}.`,
  }[kind];
}
