// The moves of a block, from the states that it reaches. Never from a guess.

import { listed } from "../../base/text/words.ts";
import { keySuffix, withoutKeys } from "../../hcl/instance-address.ts";
import { assumedValues, dependsOnInputs, doubtAboutReach } from "../../repository/evaluation/evidence.ts";
import { type ModulePlace, placesOfModule } from "../../repository/evaluation/existing.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import type { Declaration, Module } from "../../repository/module.ts";
import { Repository } from "../../repository/repository.ts";
import { Sources } from "../../repository/sources.ts";
import { referrersOf } from "../../repository/tracing/references.ts";
import { evaluate } from "../../repository/values/evaluate.ts";
import { isExact, isSensitive } from "../../repository/values/marks.ts";
import { textOf } from "../../repository/values/value.ts";
import { instancesAfterMoves } from "./after-moves.ts";
import { type Entry, type KeyChange, type Moves, newKeyOf, type OldKey } from "./key-change.ts";
import { movesInState, type StateMoves } from "./state-moves.ts";

/** They hold for every use of the module, as `moved` blocks cannot differ by caller. */
export interface KnownMoves extends StateMoves {
  /** The state has instances in other positions than the code. */
  readonly hasShifted: boolean;
  readonly notes: readonly string[];
}

export const HIDDEN_KEYS: string =
  "Its keys would be made from a sensitive value, which Terraform refuses in `for_each`.";

/** One list of moves that serves all of these, if there is one. */
function merged(sets: readonly Moves[]): Moves | undefined {
  const all = new Map(sets.flat());
  const firstOlds = sets.map((moves) => new Map(moves.toReversed().map(([old, key]) => [key, old])));
  const sources = new Map(firstOlds.flatMap((firsts) => [...firsts]));
  const agree =
    sets.flat().every(([old, key]) => all.get(old) === key) &&
    firstOlds.every((firsts) => [...firsts].every(([key, old]) => sources.get(key) === old));
  return agree ? [...all] : undefined;
}

interface CodeReading {
  readonly use: ModuleInstance;
  readonly entries: readonly Entry[];
  readonly moves: Moves;
  /** Every key that the block has afterwards. */
  readonly keys: readonly string[];
}

function readCode(
  { repeated, entriesIn, collections }: KeyChange,
  use: ModuleInstance,
): CodeReading | string | undefined {
  const scope = use.scope(repeated.declaration.file);
  const entries = entriesIn(use);
  if (typeof entries === "string") return entries;
  const parts = entries?.flatMap((entry) => entry.parts) ?? [];
  if ([...collections.map((each) => evaluate(each, scope)), ...parts].some(isSensitive)) return HIDDEN_KEYS;
  if (!entries || !parts.every((part) => isExact(part) && textOf(part) !== undefined)) return undefined;
  const moves = entries.flatMap(
    (entry): Moves => (entry.old === undefined || entry.isShadowed ? [] : [[entry.old, newKeyOf(entry)]]),
  );
  return { use, entries, moves, keys: [...new Set(entries.map(newKeyOf))] };
}

/** It is never cut short, as it may tell what is destroyed. */
export function everyInstance(address: string, keys: readonly OldKey[]): string {
  const names = keys.map((key) => `\`${address}${keySuffix(key)}\``);
  return listed(names, "and", names.length);
}

/** Says which values the plan to expect rests on, where they differ from what exists. */
function differences(
  change: KeyChange,
  prefix: string,
  readings: readonly CodeReading[],
  existing: StateMoves,
  isPlanned: boolean,
): string[] {
  const { declaration, argument } = change.repeated;
  const address = prefix + declaration.address;
  const moved = new Set(existing.moves.map(([, key]) => key));
  const shared = ({ keys }: CodeReading): number => keys.filter((key) => moved.has(key)).length;
  const distance = (one: CodeReading): number => one.keys.length + moved.size - 2 * shared(one);
  // Of several value files, the state belongs to the one that it is most like.
  const ranked = readings.toSorted((left, right) => distance(left) - distance(right));
  const [closest] = ranked;
  if (!closest) return [];
  const against = (reading: CodeReading): string[] => {
    const sources = isPlanned ? [] : assumedValues(argument.value, reading.use.scope(declaration.file));
    if (sources.length === 0 || (distance(reading) === 0 && existing.gone.length === 0)) return [];
    if (shared(reading) === 0)
      return [
        `The instances of \`${address}\` were not made from ${listed(sources)}. Plan with the same values as the last apply, or the plan destroys them.`,
      ];
    return [
      `The instances of \`${address}\` differ from ${listed(sources)}. Check that the plan uses the values that you mean.`,
    ];
  };
  // The defaults may fit by chance, where the real plan names a value file.
  const withFile = ranked.find((one) => one.use.root.valueFile && shared(one) > 0) ?? closest;
  return [...new Set([closest, withFile])].flatMap(against);
}

/** One for each state and copy of the module that holds the block. */
function readStates(
  change: KeyChange,
  place: ModulePlace,
  all: readonly CodeReading[],
  project: Project,
): KnownMoves[] | string {
  const { declaration, argument } = change.repeated;
  const { address, file } = declaration;
  const uses = project
    .uses(change.repeated.scope.instance.module)
    .filter(({ root, prefix }) => root.module.folder === place.root.folder && withoutKeys(prefix) === place.prefix);
  const existing = instancesAfterMoves(declaration, place, project);
  const takesInputs = uses.some((one) => dependsOnInputs(argument.value, one.scope(file)));
  const found: KnownMoves[] = [];
  for (const copies of existing) {
    const inSight = all.filter((one) => uses.includes(one.use) && one.use.prefix === copies.prefix);
    // A plan says which values go with its state.
    const planned = inSight.find(({ use }) => use.root === project.plannedRoots.get(copies.state));
    const [readings, mayVary] = planned ? [[planned], false] : [inSight, takesInputs];
    const entries = readings.map((one) => one.entries);
    const shown = movesInState(change, copies, entries, mayVary);
    if (typeof shown === "string") return shown;
    const { moves } = shown;
    const isFixed = readings.length > 0 && !mayVary;
    if (isFixed && !readings.some(({ keys }) => moves.some(([, key]) => keys.includes(key))))
      return `No instance of \`${address}\` in the state fits an item in the code. Check that it is this root module's state.`;
    const isInOrder = readings.some((one) => merged([moves, one.moves]));
    if (!isInOrder && new Set(moves.map(([, key]) => key)).size < moves.length)
      return `Two instances of \`${address}\` in the state would get the same key, so one would be destroyed.`;
    const hasShifted = readings.length > 0 && !isInOrder;
    found.push({
      ...shown,
      hasShifted,
      notes: differences(change, copies.prefix, readings, shown, planned !== undefined),
    });
  }
  return found;
}

/** Whether an earlier repair of this run made the block, and nothing brings objects to it. */
function isUnwritten({ address, file }: Declaration, module: Module, { sources }: Project): boolean {
  if (!sources.overlay.has(file.path)) return false;
  const onDisk = new Repository(new Sources(sources.cwd)).modulesAt(module.folder);
  const isFilled = referrersOf(module, address).some(({ from }) => from.kind === "moved" || from.kind === "import");
  return !isFilled && !onDisk.some(({ declared }) => declared.has(address));
}

const DIFFERENT_MOVES =
  "The states that use this code would need different `moved` blocks, and one module can hold only one set.";

/** A string says what could not be known, and how to supply it. */
export function knownMoves(change: KeyChange, project: Project): KnownMoves | string {
  const { declaration, scope } = change.repeated;
  const { module } = scope.instance;
  const uses = project.uses(module);
  const read = uses.map((use) => readCode(change, use));
  const refusal =
    doubtAboutReach(declaration, module, project) ??
    read.find((one) => typeof one === "string") ??
    project.states.problem;
  if (refusal) return refusal;
  const readings = read.filter((one) => typeof one === "object");
  const fromCode = merged(readings.map(({ moves }) => moves));
  // A data source is read anew by every plan, so only what refers to it needs its keys.
  if (declaration.kind === "data") return { moves: fromCode ?? [], gone: [], hasShifted: false, notes: [] };

  const places = placesOfModule(module, project);
  const exists = places.some((place) => instancesAfterMoves(declaration, place, project).length > 0);
  if (!exists && isUnwritten(declaration, module, project))
    return { moves: [], gone: [], hasShifted: false, notes: [] };
  const missing = project.states.missingFor(places.map(({ root }) => root));
  if (missing)
    return `Its instances must be moved to their new keys, and only the state shows which is which. ${missing.text} ${missing.remedy("fix")}`;
  const states = new Set(places.flatMap(({ root }) => project.states.of(root).states)).size;
  if (states === 0) {
    const note = `No state and no backend were found, so \`${declaration.address}\` counts as never applied. If its state is on another machine, undo this change and run \`fix\` there.`;
    return { moves: fromCode ?? [], gone: [], hasShifted: false, notes: [note] };
  }

  const found: KnownMoves[] = [];
  for (const place of places) {
    const own = readStates(change, place, readings, project);
    if (typeof own === "string") return own;
    found.push(...own);
  }
  const moves = merged(found.map((one) => one.moves));
  const gone = [...new Set(found.flatMap((one) => one.gone))];
  if (!moves || moves.some(([old]) => gone.includes(old))) return DIFFERENT_MOVES;
  const source = `The moves of \`${declaration.address}\` come from ${states > 1 ? `${states} states` : "the state"}. Read the plan before you apply.`;
  return {
    moves,
    gone,
    hasShifted: found.some((one) => one.hasShifted),
    notes: [...new Set([source, ...found.flatMap((one) => one.notes)])],
  };
}
