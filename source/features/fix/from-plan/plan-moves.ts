import { join } from "node:path";
import { InputError } from "../../../base/errors.ts";
import { shownPath } from "../../../base/files/paths.ts";
import { listed } from "../../../base/text/words.ts";
import type { Change } from "../../../base/write/change-set.ts";
import { PlanCode } from "../../../engine/plan/code.ts";
import { destroysObject } from "../../../engine/plan/model.ts";
import { MOVES_FILE, type MoveHome, placeMoves } from "../../../engine/plan/move-homes.ts";
import {
  type AddressMove,
  doubtSentence,
  movedBlocksText,
  moveInDoubt,
  moveOfPair,
  movesForPairs,
} from "../../../engine/plan/moves.ts";
import { pairAddresses } from "../../../engine/plan/pairing.ts";
import { PlanQuoter } from "../../../engine/plan/quoting.ts";
import { findIndexShifts } from "../../../engine/plan/shifts.ts";
import { Repository } from "../../../repository/repository.ts";
import type { FileEdit } from "../../../repository/source-file.ts";
import { changesOf } from "../../patches.ts";
import { ExistingMoves } from "./existing-moves.ts";
import { MAKE_PLAN_FILE, type PlanFile } from "./plan-file.ts";
import { rekeyBlocks } from "./rekey.ts";
import { plannedRoot, rekeyTargetOf } from "./rekey-target.ts";
import { findShiftedBlocks, positionUnder, stateMoveCommands } from "./shifted-blocks.ts";
import { refuseStalePlan } from "./stale-plan.ts";
/** Something that the plan destroys and that is not mended here. */
export interface UnmovedObjects {
  readonly reason: string;
  /** Commands or code to copy. */
  readonly lines?: readonly string[];
}

/** A move that the plan suggests and does not prove. */
export interface DoubtfulMove extends AddressMove {
  readonly reason: string;
}

export interface MovePlan {
  /** With absolute paths. */
  readonly changes: readonly Change[];
  readonly moves: readonly AddressMove[];
  readonly notes: readonly string[];
  readonly left: readonly UnmovedObjects[];
  /** Those of `left` that the person can settle with a yes. */
  readonly doubtful: readonly DoubtfulMove[];
  /** Other root modules that need moves of their own. */
  readonly uncovered: readonly string[];
  /** The addresses that the plan destroys for other reasons, as code. */
  readonly stillDestroyed: readonly string[];
}

const BY_HAND = "If they are the same object, write the `moved` block by hand.";

function changesFor(homes: readonly MoveHome[], edits: readonly FileEdit[]): Change[] {
  const appended: FileEdit[] = [];
  const created: Change[] = [];
  for (const { module, moves } of homes) {
    const existing = module.files.find(({ name }) => name === MOVES_FILE || name === "moved.tofu")?.source;
    const text = movedBlocksText(moves);
    const gap = !existing?.text.trim() ? "" : existing.text.endsWith("\n") ? "\n" : "\n\n";
    if (existing) appended.push(existing.insert(existing.text.length, gap + text));
    else created.push({ path: join(module.folder, MOVES_FILE), before: undefined, after: text });
  }
  return homes.length === 0 ? [] : [...changesOf({ edits: [...edits, ...appended] }), ...created];
}

/**
 * The edits that let the objects of a plan keep their place, for the root module in `folder`.
 * `confirmed` has the old addresses of the doubtful moves that the person said yes to.
 */
export function planMovesFor(
  { plan, variables }: PlanFile,
  folder: string,
  confirmed: ReadonlySet<string> = new Set(),
): MovePlan {
  const repository = new Repository();
  const code = new PlanCode(plan, repository, folder);
  const root = plannedRoot(code.root.module, repository, variables);
  refuseStalePlan(plan, code, root);
  const existing = new ExistingMoves(plan, code);
  const shifts = findIndexShifts(plan);
  const shifted = findShiftedBlocks(shifts, plan, code);
  const inShifts = new Set([
    ...shifts.flatMap(({ changes }) => changes),
    ...plan.changes.filter(({ address }) => shifted.some((block) => positionUnder(block.address, address))),
  ]);
  const { pairs, doubts } = pairAddresses(plan, code, inShifts);
  if (pairs.some((pair) => existing.has(moveOfPair(pair))))
    throw new InputError(
      `The code already has \`moved\` blocks for this plan, so the plan is older than the code. Nothing was changed. ${MAKE_PLAN_FILE}`,
    );
  const { code: show, address: unlessSecret } = new PlanQuoter(plan.secrets);
  const handled = new Set(doubts.flatMap(({ from }) => from.map(({ address }) => address)));

  const obstacleTo = (move: AddressMove): string | undefined => {
    const written = existing.leaving(move.from);
    if (written)
      return `the \`moved\` block at ${written.where} already names the old address. Correct that block, or make a new plan`;
    return unlessSecret(move.from + move.to) === move.from + move.to
      ? existing.obstacleTo(move)
      : "a key holds a sensitive value";
  };
  const [left, doubtful, agreed]: [UnmovedObjects[], DoubtfulMove[], AddressMove[]] = [[], [], []];
  for (const doubt of doubts) {
    const [reason, move] = [doubtSentence(doubt, show), moveInDoubt(doubt)];
    if (!move || obstacleTo(move)) {
      const advice =
        doubt.kind === "ambiguous" ? "Find out which is which, and write the `moved` blocks by hand." : BY_HAND;
      left.push({ reason: `${reason} ${advice}` });
    } else if (confirmed.has(move.from)) agreed.push(move);
    else {
      const [{ module, moves }] = placeMoves(movesForPairs([move], plan), code, repository).homes as [MoveHome];
      doubtful.push({ ...move, reason });
      left.push({
        reason: `${reason} If they are the same object, add this to ${shownPath(join(module.folder, MOVES_FILE))}:`,
        lines: movedBlocksText(moves).trimEnd().split("\n"),
      });
    }
  }
  const proven = pairs.flatMap((pair) => {
    const move = moveOfPair(pair);
    const obstacle = pair.proven
      ? obstacleTo(move)
      : "part of the code behind its unknown values cannot be read. Run `terraform init` first";
    handled.add(move.from);
    if (obstacle) left.push({ reason: `${show(move.from)} seems to be ${show(move.to)}, but ${obstacle}.` });
    return obstacle ? [] : move;
  });
  const safe = [...proven, ...agreed];
  const whole = movesForPairs(safe, plan);
  const renames = whole.some(obstacleTo) ? safe : whole;

  const targets = shifted.flatMap((block) => {
    const lead = `The items of ${show(block.address)} changed places`;
    const target = block.obstacle ? undefined : rekeyTargetOf(block, root, repository);
    if (typeof target === "object") return target;
    left.push(
      target
        ? {
            reason: `${lead}. \`moved\` blocks cannot fix that without an edit to the block, and that is not safe here, because ${target}. These commands move the objects in the state instead. Save a copy with \`terraform state pull\` first, and let nobody apply the old code afterwards.`,
            lines: stateMoveCommands(block).map(unlessSecret),
          }
        : { reason: `${lead}, but ${block.obstacle}.` },
    );
    return [];
  });
  const rekeyed = rekeyBlocks(targets, plan.secrets);
  const wanted = [...renames, ...rekeyed.flatMap(({ moves }) => moves)];
  const moves = [...existing.implied(wanted), ...wanted];
  const dropped = targets.flatMap(({ address, dropped: keys }) => keys.map((key) => show(address + key)));
  const { homes, uncovered } = placeMoves(moves, code, repository);
  return {
    changes: changesFor(
      homes,
      rekeyed.flatMap(({ edits }) => edits),
    ),
    moves: homes.flatMap((home) => home.moves),
    doubtful,
    uncovered,
    notes: [
      ...rekeyed.flatMap(({ notes }) => notes),
      ...(dropped.length > 0 ? [`The next plan destroys ${listed(dropped)}, which you took out of the list.`] : []),
    ],
    left,
    stillDestroyed: plan.changes
      .filter((one) => destroysObject(one) && !handled.has(one.address) && !inShifts.has(one))
      .map(({ address }) => show(address)),
  };
}
