// How a comparison reads, on screen and in print.

import { type Block, heading, paragraph, spaced } from "../../base/text/blocks.ts";
import { type Line, pad, styled, textWidth, wrap } from "../../base/text/style.ts";
import { count, listed } from "../../base/text/words.ts";
import { keylessPrefix } from "../../repository/evaluation/repetition.ts";
import { importanceOf, tally, tallyInWords } from "./amounts.ts";
import {
  addressOfDifference,
  type Both,
  type Difference,
  type EnvironmentComparison,
  type SideValue,
} from "./differences.ts";
import type { DeployedThing } from "./inventory.ts";

export const NOT_SET: string = "(not set)";

export function sideText(side: SideValue | undefined): string {
  return side?.text ?? NOT_SET;
}

const SHORT = 72;

/** Both values in about `room` letters each. Of longer ones, that is the stretch around their first difference. */
export function sideExcerpts(sides: Difference["sides"], room: number = SHORT): Both<string> {
  const [left, right] = [[...sideText(sides[0])], [...sideText(sides[1])]];
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  const start = Math.max(left.length, right.length) > room ? Math.max(0, shared - Math.floor(room / 3)) : 0;
  const excerpt = (letters: readonly string[]): string =>
    `${start > 0 ? "…" : ""}${letters.slice(start, start + room).join("")}${letters.length > start + room ? "…" : ""}`;
  return [excerpt(left), excerpt(right)];
}

/** Those that are more than a name. Short ones come first, and among them those of what matters most. */
export function differencesInOrder({ differences }: EnvironmentComparison): Difference[] {
  const isLong = ({ sides }: Difference): number => Number(sides.some((side) => sideText(side).length > SHORT));
  return differences
    .filter(({ isOnlyName }) => !isOnlyName)
    .sort((left, right) => isLong(left) - isLong(right) || importanceOf(left.thing) - importanceOf(right.thing));
}

/** Rows of two cells, each of which wraps within its column. */
export function twoColumns(rows: readonly Both<Line>[], indent: number = 0): Block {
  return (width) => {
    const sizeOf = (line: Line): number => textWidth(line.map(({ text }) => text).join(""));
    const room = width - indent - 3;
    const column = Math.min(Math.floor(room / 2), Math.max(...rows.map(([left]) => sizeOf(left))));
    return rows.flatMap(([left, right]) => {
      const [ours, theirs] = [wrap(left, column), wrap(right, room - column)];
      return Array.from({ length: Math.max(ours.length, theirs.length) }, (_, at) => [
        styled(" ".repeat(indent)),
        ...pad(
          (ours[at] ?? []).map((piece, index, all) =>
            index === all.length - 1 ? { ...piece, text: piece.text.trimEnd() } : piece,
          ),
          column,
        ),
        styled(" │ ", "muted"),
        ...(theirs[at] ?? []),
      ]);
    });
  };
}

/** What stands before the things of one side that have no counterpart. */
export function unmatchedLabel(names: Both<string>, side: number, isSure: boolean): string {
  return isSure
    ? `Only in ${names[side]}`
    : `In ${names[side]}, and perhaps in a part of ${names[1 - side]} that cannot be seen`;
}

/** For each side, the things and the whole deployments that have no counterpart. */
export function unmatchedSides(
  { unmatched }: EnvironmentComparison,
  names: Both<string>,
): { label: string; things: DeployedThing[]; ids: string[] }[] {
  return [true, false].flatMap((isSure) =>
    names.map((_, side) => {
      const own = unmatched.filter((one) => one.side === side && one.isSure === isSure);
      const ids = own.flatMap(({ thing, deployment }) => (thing ? [] : deployment.id));
      return { label: unmatchedLabel(names, side, isSure), things: own.flatMap(({ thing }) => thing ?? []), ids };
    }),
  );
}

/** For each side with code that is not here, what was therefore not compared. `shown` formats a name. */
export function unseenInWords(
  { names, unseen }: EnvironmentComparison,
  shown: (name: string) => string = String,
): string[] {
  return names.flatMap((name, side) => {
    const own = unseen.filter((one) => one.side === side);
    if (own.length === 0) return [];
    const units = own.flatMap(({ thing, deployment }) => (thing.address ? [] : deployment.id));
    const calls = own.flatMap(({ thing }) => (thing.address ? keylessPrefix(thing.address) : []));
    const what = [
      ...(units.length > 2 ? [count(units.length, "unit")] : units.map(shown)),
      ...[...new Set(calls)].map(shown),
    ];
    return `The resources of ${listed(what, "and", 4)} were not compared, because in ${shown(name)} their code is not here. Only the inputs were.`;
  });
}

export function nothingFound({ differences, unmatched, unseen }: EnvironmentComparison): string | undefined {
  if (differences.length + unmatched.length > 0) return undefined;
  return unseen.length > 0 ? "No difference was found in what could be compared." : "No difference was found.";
}

export function namesLeftOut({ differences }: EnvironmentComparison): string | undefined {
  const amount = differences.filter(({ isOnlyName }) => isOnlyName).length;
  return amount > 0 ? `${count(amount, "name differs", "names differ")} too.` : undefined;
}

export function uncomparedInWords({ uncompared }: EnvironmentComparison): string | undefined {
  return uncompared > 0
    ? `${count(uncompared, "value is", "values are")} secret or not known, and so not compared.`
    : undefined;
}

export function comparisonBlocks(comparison: EnvironmentComparison): Block[] {
  const { names } = comparison;
  const cells = (sides: Difference["sides"]): Both<Line> => {
    const [left, right] = sideExcerpts(sides);
    return [[styled(left, "string")], [styled(right, "string")]];
  };
  const only = unmatchedSides(comparison, names).flatMap(({ label, things, ids }) =>
    [things.length > 0 && tallyInWords(tally(things), 200), listed(ids)].flatMap((part) =>
      part ? paragraph(`${label}: ${part}.`) : [],
    ),
  );
  const nothing = nothingFound(comparison);
  const notes = [namesLeftOut(comparison), uncomparedInWords(comparison)];
  return spaced(
    heading(`What differs: ${names[0]} │ ${names[1]}`),
    unseenInWords(comparison).map((note) => paragraph(note)),
    differencesInOrder(comparison).flatMap((one): Block[] => [
      (width) =>
        wrap(
          [
            styled(addressOfDifference(one)),
            styled(one.alsoAt.length > 0 ? ` and ${one.alsoAt.length} more` : "", "muted"),
          ],
          width,
        ),
      twoColumns([cells(one.sides)], 2),
    ]),
    only,
    nothing ? paragraph(nothing) : [],
    notes.flatMap((note) => (note ? paragraph(note, "muted") : [])),
  );
}
