// Offers of `moved` blocks. Each is made only if the prediction with its blocks added shows that they work everywhere.

import { groupedBy } from "../../base/grouped-by.ts";
import { codeSpan } from "../../base/text/words.ts";
import type { Change } from "../../base/write/change-set.ts";
import { type Impact, impactOf } from "../../change/impact.ts";
import { isDestructive, type PredictedChange } from "../../change/predict/model.ts";
import { reachedInRepository } from "../../change/predict/reached.ts";
import { type AddressMove, movedBlocksText } from "../../hcl/moved.ts";
import { withoutUnknownKeys } from "../../repository/evaluation/repetition.ts";
import { isInstalled } from "../../repository/installed.ts";
import { withMovesFiles } from "../moves-files.ts";
import type { EditPreview } from "./preview.ts";
import { mayHoldRename, type Rename, renamesIn } from "./renames.ts";

/** Each costs a prediction. The others are offered once these are written. */
const MOST_TRIED = 12;

export interface MoveOffer {
  readonly moves: readonly AddressMove[];
  /** False when only the person can know that the objects are the same. */
  readonly isProven: boolean;
  readonly reason: string;
  /** The blocks that each file gets, by its absolute path. */
  readonly files: readonly { readonly path: string; readonly text: string }[];
  readonly changes: readonly Change[];
  /** That of the edit with these blocks. */
  readonly impact: Impact;
}

function rowsOf({ predictions }: Impact): (PredictedChange & { readonly deployment: string })[] {
  return predictions.flatMap(({ deployment, changes }) =>
    changes.map((one) => ({ ...one, deployment: deployment.id })),
  );
}

/** The blocks move the objects that they are for and no other, keep them all, and bring no loss and no problem. */
function worksAsMeant(renames: readonly Rename[], without: Impact, withMoves: Impact): boolean {
  const key = (deployment: string, ...addresses: string[]): string =>
    [deployment, ...addresses.map(withoutUnknownKeys)].join("\0");
  const [olds, nows] = [rowsOf(without), rowsOf(withMoves)];
  const movesIn = (rows: typeof olds): string[] =>
    rows.flatMap((one) => (one.from ? key(one.deployment, one.from, one.address) : []));
  const lossesIn = (rows: typeof olds): string[] =>
    rows.filter(isDestructive).map((one) => key(one.deployment, one.from ?? one.address));
  const meant = renames.flatMap(({ deployment, objects }) => objects.map((one) => ({ ...one, deployment })));
  const allowed = new Set([...movesIn(olds), ...meant.map(({ deployment, from, to }) => key(deployment, from, to))]);
  const kept = new Set(meant.map(({ deployment, from }) => key(deployment, from)));
  const lostAnyway = new Set(lossesIn(olds).filter((one) => !kept.has(one)));
  const problems = new Set(without.problems.map((one) => one.deployment.id + one.key));
  return (
    movesIn(nows).every((one) => allowed.has(one)) &&
    lossesIn(nows).every((one) => lostAnyway.has(one)) &&
    withMoves.problems.every((one) => problems.has(one.deployment.id + one.key))
  );
}

function reasonFor([first, second]: readonly AddressMove[], doubt: string | undefined): string {
  const what = first && !second ? `${codeSpan(first.from)} to ${codeSpan(first.to)}` : "some blocks";
  if (doubt) return `Did you only rename ${what}? Only then add a \`moved\` block. ${doubt}`;
  return `You renamed ${what}. With ${second ? "`moved` blocks" : "a `moved` block"}, Terraform keeps what it would otherwise destroy.`;
}

function offerOf(renames: readonly Rename[], { before, layout, impact: without }: EditPreview): MoveOffer[] {
  const homes = [...groupedBy(renames, ({ module }) => module.folder).values()].flatMap((own) => {
    const moves = new Map(own.map(({ move }) => [`${move.from} ${move.to}`, move]));
    return own[0] ? { module: own[0].module, moves: [...moves.values()] } : [];
  });
  const clashes = (moves: readonly AddressMove[]): boolean =>
    (["from", "to"] as const).some((side) => new Set(moves.map((move) => move[side])).size < moves.length);
  if (homes.length === 0 || homes.some(({ module, moves }) => clashes(moves) || isInstalled(`${module.folder}/`)))
    return [];
  const changes = withMovesFiles([], homes);
  const after = layout.repository.with(new Map(changes.map(({ path, after }) => [path, after])));
  const impact = impactOf(reachedInRepository(before, after, layout.top), before, after);
  if (!worksAsMeant(renames, without, impact)) return [];
  const moves = homes.flatMap((home) => home.moves);
  const doubt = renames.find((one) => one.doubt)?.doubt;
  const files = changes.map(({ path }, at) => ({ path, text: movedBlocksText(homes[at]?.moves ?? []) }));
  return [{ moves, isProven: !doubt, reason: reasonFor(moves, doubt), files, changes, impact }];
}

/** All proven moves are one offer. Each of the others is a question of its own. */
export function moveOffersFor(preview: EditPreview): MoveOffer[] {
  const renames = preview.impact.predictions.filter(mayHoldRename).flatMap((one) => renamesIn(one, preview.layout));
  // The same rename in a module that several deployments call is one matter, wherever its blocks go.
  const matters = [...groupedBy(renames, ({ move }) => `${move.from} ${move.to}`).values()];
  const isProven = (matter: readonly Rename[]): boolean => matter.every(({ doubt }) => !doubt);
  const proven = matters.filter(isProven);
  const together = proven.length > 1 ? offerOf(proven.flat(), preview) : [];
  const single = [...(together.length > 0 ? [] : proven), ...matters.filter((one) => !isProven(one))];
  return [...together, ...single.slice(0, MOST_TRIED).flatMap((matter) => offerOf(matter, preview))];
}
