import { join } from "node:path";
import { ConflictError, InputError } from "../../base/errors.ts";
import { type Files, readWithin } from "../../base/files/paths.ts";
import { error } from "../../base/problem.ts";
import { quoted } from "../../base/text/words.ts";
import type { Change, ChangeSet } from "../../base/write/change-set.ts";
import { askHashicorpParser, problemText } from "../../hcl/hashicorp-parser.ts";
import type { Answers } from "../../questions/answer.ts";
import { resolve } from "../../questions/resolve.ts";
import type { Move, Transition } from "../../questions/wizard.ts";
import { withoutApplies } from "../../repository/deployments/applies.ts";
import { movesPath, type RunRecord, recordPath, recordText } from "../../repository/record.ts";
import type { State } from "../../repository/state.ts";
import { rootAddresses } from "../new/fit-into-module.ts";
import { type Run, type RunSetup, recordOf } from "../new/run.ts";
import { danglingInMerged } from "./fit.ts";
import { afterChanges, readUses, type UsedFolder } from "./folder-uses.ts";
import { type Forecast, forecast } from "./forecast.ts";
import { isWithinAddress, leadingBlock } from "./instance-paths.ts";
import { leavingVariables } from "./leaving-variables.ts";
import type { Conflict, Side } from "./merge.ts";
import { type FileMerge, isHclFile, type MergedFiles, mergeFiles } from "./merge-files.ts";
import { withMoves } from "./moves.ts";
import type { RelocatedBlock } from "./relocated.ts";
import { costsOfChanges } from "./replacements.ts";
import { routesOf } from "./routes.ts";
import { renamedBy, type StateEffects, stateEffects } from "./state-effects.ts";
import { answersInEffect, findOverridden, mixesValues } from "./variables.ts";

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
  readonly run: Run;
  readonly used: UsedFolder;
  readonly transition: Transition;
  readonly effects: StateEffects;
}

/** An update that is ready to be written. Any of `destroys` or `doubts` needs an explicit yes. */
export interface FinishedUpdate extends Omit<Forecast, "moves"> {
  readonly changeSet: ChangeSet;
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
    targets.has(address) || returned.some((block) => isWithinAddress(address, block));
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

function recordChanges({ setup, record }: Update, run: Run, theirs: readonly string[]): Change[] {
  const whole = recordOf(setup.scenario, run);
  const text = recordText({
    ...whole,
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

export function planUpdate(update: Update, run: Run, states: readonly State[] = []): UpdatePlan {
  const { setup, record, recorded } = update;
  const { folder, wizard, updating } = setup;
  if (run.name !== updating && folder.runNames.includes(run.name))
    throw new InputError(`name: There is another set of answers called ${quoted(run.name)} here. Choose another name.`);
  const [used, files, renames] = [readUses(folder.root, states), run.output?.files ?? {}, renamedBy(record, run)];
  const overridden = findOverridden(used, record.files, files, renames);
  const context = { ...run.context, state: states.length === 1 ? states[0] : undefined };
  const before = resolve(wizard, recorded, run.context);
  const inEffect = answersInEffect(setup, before.answers, run, overridden);
  const transition = (before.valid ? wizard.transition?.(before.answers, inEffect, context) : undefined) ?? {};
  const known = stateEffects(setup, record, run, transition, overridden);
  const effects = { ...known, destroys: [...known.destroys, ...costsOfChanges(before.answers, run)] };
  const merged = mergeFiles(update, run);
  const isMixed = effects.released.length > 0 && mixesValues(used, record.files, files, renames, overridden);
  const problems = [...effects.notes, ...merged.problems, ...(isMixed ? [error(HAND_OVER_ALONE)] : [])];
  const errors = problems.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new InputError(...errors.map(({ message }) => message));
  return { ...merged, problems, update, run, used, transition, effects };
}

/** HCL that came out of a merge must pass the real parser. */
async function mergedChanges(
  root: string,
  merges: readonly FileMerge[],
  choose: (conflict: Conflict) => Side,
): Promise<Change[]> {
  const changes: Change[] = [];
  for (const { path, before, renamedFrom, generated, merge } of merges) {
    const after = merge.text(choose) || before;
    const fault =
      after && after !== before && after !== generated && isHclFile(path)
        ? (await askHashicorpParser(after)).problem
        : undefined;
    if (fault) {
      throw new ConflictError(
        `Your edits and the new answers do not make valid HCL together, at line ${fault.line} of the merged ${join(root, path)}: ${problemText(fault)} Nothing was written. Undo your edit there, update, and make it again.`,
      );
    }
    changes.push({ path, before, after, renamedFrom });
  }
  return changes;
}

/** The changes and what they do to applied state, which can be told only once every conflict has a side. */
export async function finishUpdate(plan: UpdatePlan, choose: (conflict: Conflict) => Side): Promise<FinishedUpdate> {
  const { update, run, used, transition, effects } = plan;
  const { root, findStale } = update.setup.folder;
  const code = [...(await mergedChanges(root, plan.merges, choose)), ...plan.removals];
  const later = afterChanges(used, code);
  const module = later.module(used.path, "terraform");
  const leaving = leavingVariables(used, update.record.files, renamedBy(update.record, run), module);
  const routes = routesOf(update, run, transition, effects, leaving.losesValue);
  const removalVerb = transition.removalVerb ?? "destroys";
  const next = forecast({ used, later, routes, dropsVariables: leaving.any, removalVerb });
  const split = new Set(next.moves.map(({ from }) => leadingBlock(from)));
  const moves = [...next.moves, ...effects.blockMoves.filter(({ from }) => !split.has(from))];
  const dangling = danglingInMerged(code, update.record.files, run.output?.files ?? {}, module);
  const changes = [
    ...code,
    ...stateFiles(update, run, effects.handOver, moves),
    ...recordChanges(update, run, plan.theirs),
  ];
  return {
    changeSet: { root, findStale, changes: changes.filter(({ before, after }) => before !== after) },
    destroys: [...effects.destroys, ...leaving.destroys, ...next.destroys].map((text) => withoutApplies(text, root)),
    doubts: next.doubts,
    missing: next.missing,
    notes: [...plan.problems, ...dangling, ...leaving.notes, ...next.notes].map((one) => ({
      ...one,
      message: withoutApplies(one.message, root),
    })),
  };
}
