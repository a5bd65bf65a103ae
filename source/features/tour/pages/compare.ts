// Two environments side by side, with only what differs.

import { basename } from "node:path";
import { groupedBy } from "../../../base/grouped-by.ts";
import { type Block, paragraph, spaced } from "../../../base/text/blocks.ts";
import { type Line, styled, type Tone, textWidth } from "../../../base/text/style.ts";
import { count } from "../../../base/text/words.ts";
import type { Deployment } from "../../../repository/deployments/deployment.ts";
import { namesEnvironment } from "../../../repository/deployments/environments.ts";
import { BACK, type BrowsePage } from "../../../ui/dialog.ts";
import { importanceOf, tallyInWords } from "../amounts.ts";
import {
  addressOfDifference,
  type Both,
  Comparer,
  codeOfDeployment,
  type Difference,
  type EnvironmentComparison,
  type Unmatched,
} from "../differences.ts";
import {
  sideExcerpts,
  sideText,
  twoColumns,
  uncomparedInWords,
  unmatchedLabel,
  unseenInWords,
} from "../side-by-side.ts";
import type { Tour, TourEnvironment } from "../tour.ts";
import { LONGEST } from "../values.ts";
import { shortIds } from "../wording.ts";
import { capitalised, cutText, listBlocks, placeName, titleBlock } from "./blocks.ts";
import { contentsAction, thingActions, thingBlocks } from "./contents.ts";
import { TOUR_CRUMB, type TourAction, type TourJob, type TourRow, type TourSession } from "./session.ts";

const SHARED_IN_SIGHT = 4;

/** Two values in `room` columns. Where they are too long, they lose first the start that they share. */
function sideBySide(left: string, right: string, cell: number, room: number): string {
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  const isHidden =
    shared > cell - SHARED_IN_SIGHT * 2 && shared > SHARED_IN_SIGHT && Math.max(left.length, right.length) > cell;
  const [ours = "", theirs = ""] = [left, right].map((text) =>
    isHidden ? `…${text.slice(shared - SHARED_IN_SIGHT)}` : text,
  );
  const first = cutText(ours, cell);
  return `${first}${" ".repeat(Math.max(0, cell - textWidth(first)))} │ ${cutText(theirs, room - cell - 3)}`;
}

function differenceBlocks(difference: Difference, names: Both<string>): Block[] {
  const { sides, alsoAt } = difference;
  const row = ([left = "", right = ""]: readonly string[], tone: Tone): Both<Line> => [
    [styled(left, tone)],
    [styled(right, tone)],
  ];
  return spaced(
    [
      titleBlock(addressOfDifference(difference)),
      twoColumns([
        row(names, "brand"),
        row(sideExcerpts(sides, LONGEST), "string"),
        row(
          sides.map((side) => (side ? placeName(side.setAt) : "")),
          "muted",
        ),
      ]),
    ],
    listBlocks("The same two lines also set", alsoAt),
  );
}

function differenceRows(
  session: TourSession,
  { names }: EnvironmentComparison,
  differences: readonly Difference[],
  left: TourEnvironment,
): TourRow[] {
  const ids = shortIds(left.deployments);
  const widest = differences.reduce((most, { sides }) => Math.max(most, textWidth(sideText(sides[0]))), 0);
  const inOrder = differences.toSorted((one, other) => importanceOf(one.thing) - importanceOf(other.thing));
  return [...groupedBy(inOrder, ({ thing }) => thing).values()].flat().map((difference) => {
    const { thing, name, sides, pair } = difference;
    const within = left.deployments.length > 1 ? ids.get(pair[0]) : undefined;
    return {
      group: `${capitalised(thing.noun)}: ${[within, thing.address].filter(Boolean).join(" › ") || pair[0].id}`,
      label: name,
      note: (room) =>
        sideBySide(sideText(sides[0]), sideText(sides[1]), Math.min(widest, Math.floor((room - 3) / 2)), room),
      keywords: sides.map(sideText).join(" "),
      isNoteData: true,
      detail: () => differenceBlocks(difference, names),
      actions: () => [
        session.traceAction(addressOfDifference(difference), pair),
        ...sides.flatMap((side, at) =>
          side ? session.editAction(side.setAt, at ? "r" : "e", `edit ${at ? "right" : "left"}`) : [],
        ),
      ],
    };
  });
}

function unmatchedRow(
  session: TourSession,
  names: Both<string>,
  { side, deployment, thing, isSure }: Unmatched,
): TourRow {
  const { tour } = session;
  const group = unmatchedLabel(names, side, isSure);
  if (thing)
    return {
      group,
      label: thing.address || deployment.id,
      keywords: `${thing.noun} ${deployment.id}`,
      detail: () => thingBlocks(tour, deployment, thing),
      actions: () => thingActions(session, names[side], deployment, thing),
    };
  const detail = (): Block[] => [
    titleBlock(deployment.id),
    paragraph(`${capitalised(tallyInWords(tour.overviewOf(deployment).counts))}.`),
    paragraph("No deployment on the other side has the same path or the same code.", "muted"),
  ];
  return { group, label: deployment.id, detail, actions: () => [contentsAction(session, deployment.id, [deployment])] };
}

async function showComparison(session: TourSession, chosen: Both<TourEnvironment>): Promise<void> {
  const compare = async (): Promise<{ tour: Tour; left: TourEnvironment; result: EnvironmentComparison }> => {
    const now = ({ name, deployments }: TourEnvironment): TourEnvironment => ({
      name,
      deployments: session.current(deployments),
    });
    const [tour, left] = [session.tour, now(chosen[0])];
    const comparer = new Comparer(tour, [left, now(chosen[1])]);
    await session.workThrough("Comparing them", comparer.pairs, (pair) => comparer.compare(pair));
    return { tour, left, result: comparer.result };
  };
  let latest = await compare();
  const valueRows = (isOnlyName: boolean) => (): TourRow[] => {
    const { result, left } = latest;
    return differenceRows(
      session,
      result,
      result.differences.filter((one) => one.isOnlyName === isOnlyName),
      left,
    );
  };
  const unmatchedRows = (): TourRow[] => {
    const { names, unmatched } = latest.result;
    const rank = ({ thing }: Unmatched): number => (thing ? importanceOf(thing) : -1);
    return unmatched
      .toSorted(
        (one, other) => Number(other.isSure) - Number(one.isSure) || one.side - other.side || rank(one) - rank(other),
      )
      .map((one) => unmatchedRow(session, names, one));
  };
  const note: Block = (width) => {
    const text = [...unseenInWords(latest.result), uncomparedInWords(latest.result) ?? []].flat().join(" ");
    return text ? paragraph(text, "muted")(width) : [];
  };
  const page: BrowsePage<TourJob> = {
    breadcrumbs: [TOUR_CRUMB, "Compare"],
    title: `What differs: ${chosen[0].name} │ ${chosen[1].name}`,
    body: [note],
    why: `Each row has the value of ${chosen[0].name} on the left, and that of ${chosen[1].name} on the right. "Names" has what things are called, and the values that differ only by the name of their environment.`,
    tabs: [
      {
        name: "Values",
        rows: valueRows(false),
        detailAt: "bottom",
        empty: "The resources that both have get the same known values, but for their names.",
      },
      { name: "Resources", rows: unmatchedRows, empty: "No resource that can be seen is on one side only." },
      { name: "Names", rows: valueRows(true), detailAt: "bottom", empty: "No names differ." },
    ],
  };
  await session.browse(page, async () => {
    if (latest.tour !== session.tour) latest = await compare();
  });
}

/** The other environments, or for a part of one the deployments elsewhere that are most like it. */
function counterpartsOf({ layout }: Tour, { deployments }: TourEnvironment): TourEnvironment[] {
  const [first] = deployments;
  const all = [...groupedBy(layout.deployments, ({ environment }) => environment)].map(([name, own]) => ({
    name,
    deployments: own,
  }));
  const isWhole = all.some((one) => one.name === first?.environment && one.deployments.length === deployments.length);
  const kindsOf = (one: Deployment): string[] => [codeOfDeployment(one), basename(one.folder)];
  const kinds = new Set(deployments.flatMap(kindsOf));
  const isAlike = (one: Deployment): boolean => one !== first && kindsOf(one).some((kind) => kinds.has(kind));
  if (!isWhole) return layout.deployments.filter(isAlike).map((one) => ({ name: one.id, deployments: [one] }));
  const likeness = (one: TourEnvironment): number =>
    Number(one.deployments.some(isAlike)) + Number(namesEnvironment(one.name));
  return all.filter(({ name }) => name !== first?.environment).sort((one, other) => likeness(other) - likeness(one));
}

/** None when there is nothing to compare it with. */
export function compareAction(session: TourSession, left: TourEnvironment): TourAction[] {
  const others = counterpartsOf(session.tour, left);
  const choose: TourJob = async () => {
    const right =
      others.length === 1
        ? (others[0] as TourEnvironment)
        : await session.dialog.choose({
            breadcrumbs: [TOUR_CRUMB, "Compare"],
            title: `Compare ${left.name} with what?`,
            choices: others.map((value) => ({
              value,
              label: value.name,
              note: value.deployments.length > 1 ? count(value.deployments.length, "deployment") : undefined,
            })),
          });
    if (right !== BACK) await showComparison(session, [left, right]);
  };
  return others.length > 0 ? [{ key: "c", label: "compare", value: choose }] : [];
}
