// Counting things, and saying the counts in plain words. A count that is not known exactly never reads as if it were.

import { groupedBy } from "../../base/grouped-by.ts";
import { count, number } from "../../base/text/words.ts";
import { pluralOf, UNIT_ELSEWHERE } from "../../repository/resource-types/index.ts";
import { suggestedByName } from "../../repository/resource-types/module-sources.ts";

export interface Amount {
  readonly least: number;
  /** Infinite where nothing bounds it. */
  readonly most: number;
}

export const ONE: Amount = { least: 1, most: 1 };
export const MAYBE_ONE: Amount = { least: 0, most: 1 };
export const SOME: Amount = { least: 0, most: Number.POSITIVE_INFINITY };

export interface Counted {
  readonly noun: string;
  readonly isMain: boolean;
  /** Undefined for a type that is only known by its name. */
  readonly about: string | undefined;
  readonly amount: Amount;
}

export function totalOf(things: readonly Pick<Counted, "amount">[]): Amount {
  let [least, most] = [0, 0];
  for (const { amount } of things) [least, most] = [least + amount.least, most + amount.most];
  return { least, most };
}

export function amountInWords({ least, most }: Amount, noun: string): string {
  const plural = pluralOf(noun);
  if (least === most) return count(least, noun, plural);
  if (!Number.isFinite(most)) return least > 0 ? `at least ${count(least, noun, plural)}` : `perhaps some ${plural}`;
  if (least > 0) return `${number(least)} to ${count(most, noun, plural)}`;
  return most === 1 ? `perhaps 1 ${noun}` : `up to ${count(most, noun, plural)}`;
}

/** What holds the data and runs the code tells most about a system, however few of them there are. */
const TELLING_FIRST = [
  /database( cluster)?$|DynamoDB|warehouse|search cluster/,
  /Kubernetes cluster|container service|web app|^server$|scaling group|scale set|instance group|^function/,
  /cache$|load balancer|CDN|API gateway|^bucket|storage account|queue|^VPC$|virtual network|Helm/,
];

/** Lower comes first. */
export function importanceOf({ noun, isMain, about }: Omit<Counted, "amount">): number {
  if (!isMain) return TELLING_FIRST.length + 2;
  const kind = about === undefined ? suggestedByName(/^(.+) module$/.exec(noun)?.[1] ?? "") : noun;
  if (kind === undefined) return TELLING_FIRST.length + 1;
  const rank = TELLING_FIRST.findIndex((pattern) => pattern.test(kind));
  return rank < 0 ? TELLING_FIRST.length : rank;
}

/** One entry for each noun, the most telling first. */
export function tally(things: readonly Counted[]): Counted[] {
  return [...groupedBy(things, ({ noun, isMain }) => `${isMain} ${noun}`).values()]
    .map((group) => {
      const { noun, isMain, about } = group[0] as Counted;
      return { noun, isMain, about, amount: totalOf(group) };
    })
    .sort(
      (left, right) =>
        importanceOf(left) - importanceOf(right) ||
        right.amount.least - left.amount.least ||
        (left.noun < right.noun ? -1 : 1),
    );
}

/** On a shorter line, counting the rest would take the place of naming things. */
const ROOM_FOR_THE_REST = 100;

/** Such as "1 PostgreSQL database, 3 container services and 40 other resources", within `room` letters if it can be. */
export function tallyInWords(counts: readonly Counted[], room: number = Number.POSITIVE_INFINITY): string {
  const main = counts.filter(({ isMain }) => isMain);
  const named = (main.length > 0 ? main : counts).map(({ amount, noun }) => amountInWords(amount, noun));
  const sentence = (shown: number): string => {
    const rest = counts.slice(shown);
    const hasModule = rest.some(({ noun }) => /(^| )module$/.test(noun) || noun === UNIT_ELSEWHERE);
    const noun = shown === main.length ? "supporting resource" : hasModule ? "other thing" : "other resource";
    const others = room < ROOM_FOR_THE_REST && shown < named.length ? "more" : amountInWords(totalOf(rest), noun);
    const parts = [...named.slice(0, shown), ...(rest.length > 0 ? [others] : [])];
    return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : (parts[0] ?? "no resources");
  };
  if (sentence(named.length).length > room && `${named.join(", ")} and more`.length <= room)
    return `${named.join(", ")} and more`;
  let shown = Math.min(named.length, Math.ceil(room / 5));
  while (shown > 1 && sentence(shown).length > room) shown--;
  return sentence(shown);
}
