import { groupedBy } from "../../../base/grouped-by.ts";
import { count, listed } from "../../../base/text/words.ts";
import type { EnginePlan, ResourceChange } from "../../../engine/plan/model.ts";
import type { PlanQuoter } from "../../../engine/plan/quoting.ts";
import { UNTIL_APPLY, type ValueDifference, valueDifferences } from "../../../engine/plan/values.ts";
import { withoutKeys } from "../../../hcl/instance-address.ts";
import type { NamedChange } from "../explanation.ts";

const [MOST_LINES, MOST_INSTANCES, MOST_ARGUMENTS] = [100, 5, 20];

export interface ChangeLines {
  readonly lines: readonly string[];
  /** With those that are left out. */
  readonly total: number;
}

type Line = readonly [ListedChange, ...ListedChange[]];

export interface ListedChange {
  readonly action: NamedChange["action"];
  readonly address: string;
  readonly movedFrom?: string;
  /** By argument. */
  readonly differences?: ReadonlyMap<string, readonly ValueDifference[]>;
}

function differencesIn({ before, after }: ResourceChange): ListedChange["differences"] {
  const byArgument = groupedBy(valueDifferences(before, after), ({ path }) => String(path[0]));
  if (byArgument.has("tags")) byArgument.delete("tags_all");
  return byArgument;
}

/** What can act on something that exists comes first. */
export function listedChanges({ changes, invocations }: EnginePlan): ListedChange[] {
  const those = (action: ListedChange["action"], test: (change: ResourceChange) => unknown): ListedChange[] =>
    changes.filter(test).map((change) => ({
      action,
      address: change.address,
      movedFrom: action === "move" ? change.movedFrom : undefined,
      differences: action === "update" ? differencesIn(change) : undefined,
    }));
  return [
    ...invocations.map((address): ListedChange => ({ action: "invoke", address })),
    ...those("update", ({ action }) => action === "update"),
    ...those("create", ({ action, alsoCreates }) => action === "create" || alsoCreates),
    ...those("import", ({ imported }) => imported),
    ...those("move", ({ movedFrom }) => movedFrom),
  ];
}

export function namedChanges(changes: readonly ListedChange[], quote: PlanQuoter): NamedChange[] {
  return changes.map(({ action, address, differences }) => ({
    action,
    address: quote.address(address),
    arguments: [...(differences?.keys() ?? [])],
  }));
}

/** Such as "`size` (from `1` to `2`)". */
function argumentWords(name: string, [first, second]: readonly ValueDifference[], quote: PlanQuoter): string {
  if (!first || second) return quote.path([name]);
  const [before, after] = [first.before, first.after].map((value) => quote.value(value, first.path));
  const values =
    first.after === UNTIL_APPLY ? "not known until apply" : before && after && `from ${before} to ${after}`;
  return quote.path(first.path) + (values ? ` (${values})` : "");
}

function lineOf([{ action, address, movedFrom, differences = new Map() }, ...alike]: Line, quote: PlanQuoter): string {
  const subject =
    alike.length > 0
      ? `${count(alike.length + 1, "instance")} of ${quote.code(withoutKeys(address))}`
      : `${movedFrom ? `${quote.code(movedFrom)} to ` : ""}${quote.code(address)}`;
  const names = [...differences].map(([name, own]) => argumentWords(name, alike.length > 0 ? [] : own, quote));
  return `${action} ${subject}${names.length > 0 ? `: ${listed(names, "and", MOST_ARGUMENTS)}` : ""}`;
}

/** A line for each thing that the plan does besides destroying. Many instances that fare alike share one. */
export function changeLines(changes: readonly ListedChange[], quote: PlanQuoter): ChangeLines {
  const groups = groupedBy(changes, ({ action, address, differences }) =>
    [action, withoutKeys(address), ...(differences?.keys() ?? [])].join(" "),
  );
  const all = [...groups.values()].flatMap(([first, ...rest]): Line[] => {
    if (!first) return [];
    return rest.length >= MOST_INSTANCES ? [[first, ...rest]] : [first, ...rest].map((one) => [one]);
  });
  return { lines: all.slice(0, MOST_LINES).map((line) => lineOf(line, quote)), total: all.length };
}
