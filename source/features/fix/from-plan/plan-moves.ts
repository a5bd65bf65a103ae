import { join } from "node:path";
import { InputError } from "../../../base/errors.ts";
import { shownPath } from "../../../base/files/paths.ts";
import { groupedBy } from "../../../base/grouped-by.ts";
import { count } from "../../../base/text/words.ts";
import type { Change } from "../../../base/write/change-set.ts";
import type { RepairQuestion } from "../../../change/repair.ts";
import { pairWithCalls } from "../../../engine/plan/call-renames.ts";
import { PlanCode } from "../../../engine/plan/code.ts";
import { ExistingMoves } from "../../../engine/plan/existing-moves.ts";
import { destroysObject } from "../../../engine/plan/model.ts";
import { MOVES_FILE, type MoveHome, placeMoves } from "../../../engine/plan/move-homes.ts";
import { doubtSentence, moveInDoubt, moveOfPair, movesForPairs, WRONG_MOVE } from "../../../engine/plan/moves.ts";
import type { PairingDoubt } from "../../../engine/plan/pairing.ts";
import { findShiftedBlocks, positionUnder, stateMoveCommands } from "../../../engine/plan/positions.ts";
import { PlanQuoter } from "../../../engine/plan/quoting.ts";
import { findIndexShifts } from "../../../engine/plan/shifts.ts";
import { withoutKeys } from "../../../hcl/instance-address.ts";
import { type AddressMove, movedBlocksText } from "../../../hcl/moved.ts";
import { plannedRoot } from "../../../repository/evaluation/planned-root.ts";
import { Repository } from "../../../repository/repository.ts";
import { withMovesFiles } from "../../moves-files.ts";
import { changesKeys, keyedMovesForAll } from "./other-plans.ts";
import { newPlanAdvice, type PlanFile } from "./plan-file.ts";
import { type KeyAnswers, mendShifts } from "./shifts.ts";
import { refuseStalePlan } from "./stale-plan.ts";

/** Something that the plan destroys and that is not mended here. */
export interface UnmovedObjects {
  readonly reason: string;
  /** Commands or code to copy. */
  readonly lines?: readonly string[];
}

/** Moves that the plan suggests and does not prove. */
export interface DoubtfulMoves {
  /** The old address that they are asked about by. */
  readonly subject: string;
  readonly title: string;
  readonly reason: string;
  readonly moves: readonly AddressMove[];
}

/** What the person has said so far. */
export interface MoveAnswers {
  /** The new address of each old object that is the same one. */
  readonly confirmed: ReadonlyMap<string, string>;
  readonly keys: KeyAnswers;
}

export interface MovePlan {
  /** With absolute paths. */
  readonly changes: readonly Change[];
  readonly moves: readonly AddressMove[];
  readonly notes: readonly string[];
  readonly left: readonly UnmovedObjects[];
  /** Those of `left` that the person can settle with a yes. */
  readonly doubtful: readonly DoubtfulMoves[];
  /** Every question about keys, whether or not it has an answer. */
  readonly keyQuestions: readonly RepairQuestion[];
  /** Other root modules that need moves of their own. */
  readonly uncovered: readonly string[];
  /** The addresses that the plan destroys for other reasons, as code. */
  readonly stillDestroyed: readonly string[];
}

const BY_HAND = "Only where an old object and a new one are the same, write a `moved` block by hand.";
const BEFORE_STATE_MOVES =
  "Save a copy with `terraform state pull` first, and let nobody apply the old code afterwards.";

/** The edits that let the objects of a plan keep their place, for the root module in `folder`. */
export function planMovesFor(
  files: readonly [PlanFile, ...PlanFile[]],
  folder: string,
  { confirmed, keys }: MoveAnswers,
): MovePlan {
  const [{ plan, variables }] = files;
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
  const { calls, inCalls, pairs, doubts } = pairWithCalls(plan, code, existing, inShifts, confirmed);
  if (
    [...pairs.map(moveOfPair), ...doubts.flatMap((doubt) => moveInDoubt(doubt) ?? [])].some((move) =>
      existing.has(move),
    )
  )
    throw new InputError(
      `The code already has \`moved\` blocks for this plan, so the plan is older than the code. Nothing was changed. ${newPlanAdvice()}`,
    );
  const { code: show, address: unlessSecret } = new PlanQuoter(plan.secrets);
  const handled = new Set([...inCalls, ...doubts.flatMap(({ from }) => from.map(({ address }) => address))]);

  const obstacleTo = (move: AddressMove): string | undefined => {
    const written = existing.leaving(move.from);
    if (written)
      return `the \`moved\` block at ${written.where} already names the old address. Correct that block, or make a new plan`;
    return unlessSecret(move.from + move.to) === move.from + move.to
      ? existing.obstacleTo(move)
      : "a key holds a sensitive value";
  };
  const [left, doubtful]: [UnmovedObjects[], DoubtfulMoves[]] = [[], []];
  const reasonOf = (doubt: PairingDoubt): string =>
    doubtSentence(doubt, show) + (doubt.gap ? ` ${WRONG_MOVE[doubt.gap]}` : "");
  const ask = (asked: AddressMove, reason: string, objects: readonly AddressMove[]): void => {
    const [{ module, moves }] = placeMoves([asked], code, repository).homes as [MoveHome];
    doubtful.push({ subject: asked.from, title: "Did you only rename this?", reason, moves: objects });
    left.push({
      reason: `${reason} If they are the same object, add this to ${shownPath(join(module.folder, MOVES_FILE))}:`,
      lines: movedBlocksText(moves).trimEnd().split("\n"),
    });
  };
  const renamedCalls = calls.flatMap(({ from, to, objects, proven }) => {
    const obstacle = obstacleTo({ from, to });
    const alike = `${show(from)} (old) may be ${show(to)} (new), as all that is in them has the same settings.`;
    if (obstacle) left.push({ reason: `${alike} No move is offered, because ${obstacle}.` });
    else if (!proven) ask({ from, to }, `${alike} ${WRONG_MOVE.unnamed}`, objects);
    return proven && !obstacle ? { from, to } : [];
  });
  const askable = doubts.flatMap((doubt) => {
    const move = moveInDoubt(doubt);
    const obstacle = move && obstacleTo(move);
    if (move && !obstacle) return { ...move, doubt };
    left.push({ reason: `${reasonOf(doubt)} ${obstacle ? `No move is offered, because ${obstacle}.` : BY_HAND}` });
    return [];
  });
  // The instances of a block that is renamed as a whole are one question.
  const byAddress = groupedBy(askable, ({ from }) => from);
  const byBlock = groupedBy(
    askable,
    ({
      doubt: {
        from: [old],
      },
    }) => `${old?.prefix}${old?.local}`,
  );
  for (const asked of movesForPairs(askable, plan)) {
    const own = (byAddress.get(asked.from) ?? byBlock.get(asked.from)) as typeof askable;
    const [{ doubt }] = own as [(typeof askable)[number]];
    const others = own.length > 1 ? ` This also moves ${count(own.length - 1, "other instance")} of that block.` : "";
    ask(asked, reasonOf(doubt) + others, own);
  }
  const safe = pairs.flatMap((pair) => {
    const move = moveOfPair(pair);
    const obstacle = pair.proven
      ? obstacleTo(move)
      : "part of the code behind its unknown values cannot be read. Run `terraform init` first";
    handled.add(move.from);
    if (obstacle) left.push({ reason: `${show(move.from)} seems to be ${show(move.to)}, but ${obstacle}.` });
    return obstacle ? [] : move;
  });
  const whole = movesForPairs(safe, plan);
  const all = whole.some(obstacleTo) ? safe : whole;
  const keyed = keyedMovesForAll(all.filter(changesKeys), files, root.module, repository);
  if (typeof keyed === "string") left.push({ reason: keyed });
  const renames = [
    ...renamedCalls,
    ...all.filter((move) => !changesKeys(move)),
    ...(typeof keyed === "string" ? [] : keyed),
  ];

  const blocks = [...new Set(shifted.map(({ address }) => withoutKeys(address)))];
  const mended = mendShifts(blocks, files, root.module.folder, keys);
  const keyedBlocks: AddressMove[] = [];
  for (const block of shifted) {
    const { address, gap, obstacle } = block;
    const why = mended.declined.get(withoutKeys(address));
    const lines = stateMoveCommands(block).map(unlessSecret);
    if (why === undefined) keyedBlocks.push({ from: address, to: address });
    else if (obstacle) left.push({ reason: `The items of ${show(address)} changed places, but ${obstacle}. ${why}` });
    else if (gap)
      left.push({
        reason: `The items of ${show(address)} may have changed places, but only their settings say so. ${WRONG_MOVE[gap]} ${why} If they did change places, these commands move the objects in the state. ${BEFORE_STATE_MOVES}`,
        lines,
      });
    else
      left.push({
        reason: `The items of ${show(address)} changed places, and \`moved\` blocks can fix that only together with new keys. ${why} For now, these commands move the objects in the state. ${BEFORE_STATE_MOVES}`,
        lines,
      });
  }
  const { homes, uncovered } = placeMoves(
    [...existing.implied([...renames, ...keyedBlocks]), ...renames],
    code,
    repository,
  );
  return {
    changes: withMovesFiles(mended.changes, homes),
    moves: [...homes.flatMap((home) => home.moves), ...mended.moves],
    doubtful,
    keyQuestions: mended.questions,
    uncovered,
    notes: mended.notes,
    left,
    stillDestroyed: plan.changes
      .filter((one) => destroysObject(one) && !handled.has(one.address) && !inShifts.has(one))
      .map(({ address }) => show(address)),
  };
}
