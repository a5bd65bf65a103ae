import { groupedBy } from "../../../base/grouped-by.ts";
import { count, listed } from "../../../base/text/words.ts";
import type { EnginePlan, ResourceChange } from "../../../engine/plan/model.ts";
import type { PlanQuoter } from "../../../engine/plan/quoting.ts";
import { UNTIL_APPLY, type ValueDifference, valueDifferences } from "../../../engine/plan/values.ts";
import { withoutKeys } from "../../../hcl/instance-address.ts";
import type { NamedChange } from "../explanation.ts";

const [MOST_INSTANCES, MOST_ARGUMENTS] = [5, 20];

interface Deed {
  readonly action: NamedChange["action"];
  readonly address: string;
  readonly movedFrom?: string;
  /** By argument. */
  readonly differences?: ReadonlyMap<string, readonly ValueDifference[]>;
}

function differencesIn({ before, after }: ResourceChange): Deed["differences"] {
  const byArgument = groupedBy(valueDifferences(before, after), ({ path }) => String(path[0]));
  if (byArgument.has("tags")) byArgument.delete("tags_all");
  return byArgument;
}

/** What can act on something that exists comes first. */
function deedsOf({ changes, invocations }: EnginePlan): Deed[] {
  const those = (action: Deed["action"], test: (change: ResourceChange) => unknown): Deed[] =>
    changes.filter(test).map((change) => ({
      action,
      address: change.address,
      movedFrom: action === "move" ? change.movedFrom : undefined,
      differences: action === "update" ? differencesIn(change) : undefined,
    }));
  return [
    ...invocations.map((address): Deed => ({ action: "invoke", address })),
    ...those("update", ({ action }) => action === "update"),
    ...those("create", ({ action, alsoCreates }) => action === "create" || alsoCreates),
    ...those("import", ({ imported }) => imported),
    ...those("move", ({ movedFrom }) => movedFrom),
  ];
}

export function namedChanges(plan: EnginePlan, quote: PlanQuoter): NamedChange[] {
  return deedsOf(plan).map(({ action, address, differences }) => ({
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

/** A line for each thing that the plan does besides destroying. Many instances that fare alike share one. */
export function changeLines(plan: EnginePlan, quote: PlanQuoter): string[] {
  const withArguments = (start: string, names: readonly string[]): string =>
    names.length > 0 ? `${start}: ${listed(names, "and", MOST_ARGUMENTS)}` : start;
  const alike = groupedBy(deedsOf(plan), ({ action, address, differences }) =>
    [action, withoutKeys(address), ...(differences?.keys() ?? [])].join(" "),
  );
  return [...alike.values()].flatMap((deeds) => {
    const [first] = deeds;
    if (first && deeds.length > MOST_INSTANCES)
      return withArguments(
        `${first.action} ${count(deeds.length, "instance")} of ${quote.code(withoutKeys(first.address))}`,
        [...(first.differences?.keys() ?? [])].map((name) => quote.path([name])),
      );
    return deeds.map(({ action, address, movedFrom, differences = [] }) =>
      withArguments(
        `${action} ${movedFrom ? `${quote.code(movedFrom)} to ` : ""}${quote.code(address)}`,
        [...differences].map(([name, own]) => argumentWords(name, own, quote)),
      ),
    );
  });
}
