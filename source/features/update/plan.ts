import { join } from "node:path";
import { ConflictError, InputError } from "../../base/errors.ts";
import { type Files, readWithin } from "../../base/files/paths.ts";
import { error, note, type Problem, warning } from "../../base/problem.ts";
import { listed, quoted } from "../../base/text/words.ts";
import type { Change } from "../../base/write/change-set.ts";
import { liesWithin, parseObjectAddress } from "../../change/predict/object-address.ts";
import type { Answers } from "../../questions/answer.ts";
import { resolve } from "../../questions/resolve.ts";
import type { Move, Transition } from "../../questions/wizard.ts";
import { withoutApplies } from "../../repository/deployments/applies.ts";
import { movesPath, type RunRecord, recordPath, recordText } from "../../repository/record.ts";
import type { State } from "../../repository/state.ts";
import { rootAddresses } from "../new/fit-into-module.ts";
import { type Run, type RunSetup, recordOf } from "../new/run.ts";
import type { Review } from "../review/review.ts";
import { readUses, type UsedFolder } from "./folder-uses.ts";
import { stacksOf } from "./generated-code.ts";
import { instanceMoves } from "./instance-moves.ts";
import type { Conflict, Side } from "./merge.ts";
import { type MergedFiles, mergeFiles } from "./merge-files.ts";
import { withMoves } from "./moves.ts";
import type { OlderText } from "./newer-text.ts";
import type { RelocatedBlock } from "./relocated.ts";
import { otherValuesWarnings, reviewUpdate } from "./review.ts";
import { renamedBy, type StateEffects, stateEffects } from "./state-effects.ts";
import { answersInEffect, findOverridden, leavingVariables, lostValues, mixesValues } from "./variables.ts";

/** A recorded run that is being changed. */
export interface Update {
  readonly setup: RunSetup & { readonly updating: string };
  readonly record: RunRecord;
  /** The record's answers, in their questions' types. */
  readonly recorded: Answers;
  readonly relocated: readonly RelocatedBlock[];
}

export interface UpdatePlan extends MergedFiles {
  readonly update: Update;
  /** With the text that is to be written. */
  readonly run: Run;
  readonly keepsOlderText: boolean;
  readonly used: UsedFolder;
  readonly transition: Transition;
  readonly effects: StateEffects;
}

export interface FinishedUpdate {
  readonly review: Review;
  readonly notes: readonly Problem[];
}

function stateFiles(
  { setup: { folder, updating }, record }: Update,
  run: Run,
  handOver: Files,
  moves: readonly Move[],
): Change[] {
  const wanted = new Map<string, string | undefined>(Object.entries(handOver));
  for (const [path, text] of wanted) {
    if ((readWithin(folder.root, path) ?? text) === text) continue;
    throw new ConflictError(
      `${join(folder.root, path)} is still there from an earlier update. Apply it and delete it, then update again.`,
    );
  }
  const old = rootAddresses(record.files);
  const returned = rootAddresses(run.output?.files ?? {}).filter((address) => !old.includes(address));
  const targets = new Set(moves.map(({ to }) => to));
  const inUse = (address: string): boolean =>
    targets.has(address) || returned.some((block) => liesWithin(parseObjectAddress(address), [{ block }]));
  const existing = readWithin(folder.root, movesPath(updating));
  if (run.name !== updating) wanted.set(movesPath(updating), undefined);
  wanted.set(movesPath(run.name), withMoves(existing, moves, inUse));
  return [...wanted].map(([path, after]) => ({
    path,
    before: readWithin(folder.root, path),
    after,
    renamedFrom: existing !== undefined && path === movesPath(run.name) ? movesPath(updating) : undefined,
  }));
}

function recordChanges({ update: { setup, record }, run, theirs, keepsOlderText }: UpdatePlan): Change[] {
  const whole = recordOf(setup.scenario, run);
  const text = recordText({
    ...whole,
    pack: keepsOlderText ? record.pack : whole.pack,
    files: Object.fromEntries(Object.entries(whole.files).filter(([path]) => !theirs.includes(path))),
  });
  if (text === recordText(record)) return [];
  const [from, to] = [recordPath(setup.updating), recordPath(run.name)];
  const before = readWithin(setup.folder.root, from);
  return from === to
    ? [{ path: to, before, after: text }]
    : [
        { path: from, before, after: undefined },
        { path: to, before: undefined, after: text, renamedFrom: from },
      ];
}

const HAND_OVER_ALONE =
  "The values in use here differ from your saved answers, so existing resources cannot be moved to the new code together with another change. Change only the approach, apply, and then update again.";

export function readUpdatedFolder({ setup, record }: Update, states: readonly State[]): UsedFolder {
  return readUses(setup.folder.root, states, stacksOf(record.files));
}

/** `older` is written in place of the text that the answers give today. */
export function planUpdate(update: Update, today: Run, older?: OlderText, states: readonly State[] = []): UpdatePlan {
  const { setup, record, recorded } = update;
  const { folder, wizard, updating } = setup;
  if (today.name !== updating && folder.runNames.includes(today.name))
    throw new InputError(
      `name: There is another set of answers called ${quoted(today.name)} here. Choose another name.`,
    );
  const run = { ...today, output: today.output && { ...today.output, ...older } };
  const [used, files, renames] = [readUpdatedFolder(update, states), run.output?.files ?? {}, renamedBy(record, run)];
  const overridden = findOverridden(used, record.files, files, renames);
  const context = { ...run.context, state: states.length === 1 ? states[0] : undefined };
  const before = resolve(wizard, recorded, run.context);
  const inEffect = answersInEffect(setup, before.answers, today, overridden);
  const transition = (before.valid ? wizard.transition?.(before.answers, inEffect, context) : undefined) ?? {};
  const effects = stateEffects(setup, record, run, transition, overridden);
  const merged = mergeFiles(update, run);
  const isMixed = effects.released.length > 0 && mixesValues(used, record.files, files, renames, overridden);
  const renewed = older?.renewed.length
    ? [note(`You also get the newer text of ${listed(older.renewed)}, which no plan reads.`)]
    : [];
  const problems = [...effects.notes, ...merged.problems, ...renewed, ...(isMixed ? [error(HAND_OVER_ALONE)] : [])];
  const errors = problems.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new InputError(...errors.map(({ message }) => message));
  return { ...merged, problems, update, run, keepsOlderText: older !== undefined, used, transition, effects };
}

/** The edits and their review. The moves can be told only once every conflict has a side. */
export async function finishUpdate(plan: UpdatePlan, choose: (conflict: Conflict) => Side): Promise<FinishedUpdate> {
  const { update, run, used, effects } = plan;
  const inFolder = (path: string): string => join(used.path, path);
  const merged = plan.merges.map(({ path, before, renamedFrom, merge }) => ({
    ...{ path, before, renamedFrom },
    after: merge.text(choose) || before,
  }));
  const code = [...merged, ...plan.removals];
  const later = used.project.repository.with(new Map(code.map(({ path, after }) => [inFolder(path), after])));
  const single = instanceMoves(plan, later);
  const split = new Set(single.map(({ from }) => parseObjectAddress(from)[0]?.block));
  const moves = [...single, ...effects.blockMoves.filter(({ from }) => !split.has(from))];
  const changes = [...code, ...stateFiles(update, run, effects.handOver, moves), ...recordChanges(plan)]
    .filter(({ before, after }) => before !== after)
    .map((one) => ({ ...one, path: inFolder(one.path), renamedFrom: one.renamedFrom && inFolder(one.renamedFrom) }));
  const leaving = leavingVariables(update.record.files, later.module(used.path, "terraform"));
  const review = await reviewUpdate(plan, changes, leaving);
  const notes = [
    ...plan.problems,
    ...lostValues(used, leaving, renamedBy(update.record, run)).flatMap(({ text, isRenamed }) =>
      isRenamed ? [] : warning(text),
    ),
    ...otherValuesWarnings(review, used),
  ];
  return { review, notes: notes.map((one) => ({ ...one, message: withoutApplies(one.message, used.path) })) };
}
