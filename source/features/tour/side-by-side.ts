// How a comparison reads, on screen and in print.

import { type Block, heading, paragraph, spaced } from "../../base/text/blocks.ts";
import { type Line, pad, styled, textWidth, wrap } from "../../base/text/style.ts";
import { count, listed } from "../../base/text/words.ts";
import { tally, tallyInWords } from "./amounts.ts";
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

/** For each side, the things and the whole deployments that the other side lacks. */
export function unmatchedSides({
  names,
  unmatched,
}: EnvironmentComparison): { name: string; things: DeployedThing[]; ids: string[] }[] {
  return names.map((name, side) => {
    const own = unmatched.filter((one) => one.side === side);
    const ids = own.flatMap(({ thing, deployment }) => (thing ? [] : deployment.id));
    return { name, things: own.flatMap(({ thing }) => thing ?? []), ids };
  });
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
  const { names, differences, unmatched } = comparison;
  const values = differences.filter(({ isOnlyName }) => !isOnlyName);
  const cells = ([left, right]: Difference["sides"]): Both<Line> => [
    [styled(sideText(left), "string")],
    [styled(sideText(right), "string")],
  ];
  const only = unmatchedSides(comparison).flatMap(({ name, things, ids }) =>
    [things.length > 0 && tallyInWords(tally(things), 200), listed(ids)].flatMap((part) =>
      part ? paragraph(`Only in ${name}: ${part}.`) : [],
    ),
  );
  const notes = [namesLeftOut(comparison), uncomparedInWords(comparison)];
  return spaced(
    heading(`What differs: ${names[0]} │ ${names[1]}`),
    values.flatMap((one): Block[] => [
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
    differences.length + unmatched.length === 0 ? paragraph("No difference was found.") : [],
    notes.flatMap((note) => (note ? paragraph(note, "muted") : [])),
  );
}
