import { note, type Problem, warning } from "../../base/problem.ts";
import { listedAsCode } from "../../base/text/words.ts";
import type { Fates } from "./fates.ts";
/** What is said about the next apply. */
export interface Statements {
  /** What will be destroyed although the person did not remove it. */
  readonly destroys: readonly string[];
  readonly notes: readonly Problem[];
}

export interface Wording {
  /** Which apply is meant, such as " with prod.tfvars". */
  readonly label: string;
  readonly removalVerb: string;
  /** The address that the plan will show, once the moves are made. */
  readonly asPlanned: (address: string) => string;
  readonly dropsVariables: boolean;
}

const MOST_LISTED = 30;

export function namedAddresses(addresses: Iterable<string>): string {
  return listedAsCode(addresses, "and", MOST_LISTED);
}

const OTHER_VALUES =
  "The state was not made from the values in this folder. Either a change is not applied yet, or the values come from elsewhere and your new answers may have no effect.";

function aboutRemovals(
  { removed, strays, missing }: Fates,
  { label, removalVerb, asPlanned }: Wording,
): string | undefined {
  const going = namedAddresses([...strays, ...removed].map(asPlanned));
  if (strays.length + missing.length > 0) {
    const acts = [going && `${removalVerb} ${going}`, missing.length > 0 && `creates ${namedAddresses(missing)}`];
    return `${OTHER_VALUES} An apply${label} with only this folder's values ${acts.filter(Boolean).join(", and ")}.`;
  }
  return removed.length > 0 ? `The next apply${label} ${removalVerb} what you removed: ${going}.` : undefined;
}

export function statementsOf(fates: Fates, wording: Wording): Statements {
  const { label, asPlanned, dropsVariables } = wording;
  const named = (addresses: readonly string[]): string => namedAddresses(addresses.map(asPlanned));
  const removals = aboutRemovals(fates, wording);
  const destroys = [
    fates.lost.length > 0 &&
      `${named(fates.lost)}, which the new code has no place for${label && ` when you apply${label}`}.`,
    fates.strays.length > 0 &&
      dropsVariables &&
      `Perhaps ${named(fates.strays)}. The values that made them were not found, and the new code has other variables.`,
  ];
  const notes = [
    removals !== undefined && warning(removals),
    fates.unforeseen.size > 0 &&
      note(
        `Only Terraform can work out the instances of ${namedAddresses(fates.unforeseen)}. Read the plan for any that it destroys.`,
      ),
  ];
  return { destroys: destroys.filter((one) => one !== false), notes: notes.filter((one) => one !== false) };
}
