import { note, type Problem, warning } from "../../base/problem.ts";
import { listed } from "../../base/text/words.ts";
import { withoutKeys } from "../../hcl/instance-address.ts";
import type { Move } from "../../questions/wizard.ts";
import {
  type Doubt,
  doubtAboutCallers,
  doubtAboutInputs,
  doubtAboutModule,
  whyNotExact,
} from "../../repository/evaluation/evidence.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import { keylessPrefix } from "../../repository/evaluation/repetition.ts";
import { traceOf } from "../../repository/evaluation/trace.ts";
import type { Repository } from "../../repository/repository.ts";
import type { State } from "../../repository/state.ts";
import { type Fates, fatesOf, type Inventories } from "./fates.ts";
import { type FolderUse, rootIn, type UsedFolder, useLabel } from "./folder-uses.ts";
import { movedOnce, movedToEnd, respelled } from "./instance-paths.ts";
import { inventoryOf } from "./inventory.ts";
import type { Routes } from "./routes.ts";
import { namedAddresses, type Statements, statementsOf } from "./statements.ts";
/** What the next apply will do about an update, as far as there is evidence. */
export interface Forecast extends Statements {
  /** Those of single instances. */
  readonly moves: readonly Move[];
  /** Why more may be destroyed than can be told. */
  readonly doubts: readonly Doubt[];
}

export interface ForecastInput {
  readonly used: UsedFolder;
  readonly later: Repository;
  readonly routes: Routes;
  readonly states: readonly State[];
  readonly dropsVariables: boolean;
  readonly removalVerb: string;
}

/** One use of the folder, before and after the update. */
interface UseComparison extends Inventories {
  readonly use: FolderUse;
  /** The addresses in this use's state, if it was given. */
  readonly applied?: readonly string[];
}

/** The use that a state is most like. Undefined when it holds nothing of the folder, as the state of another root does. */
function closestUse(comparisons: readonly UseComparison[], { instances }: State): UseComparison | undefined {
  const scored = comparisons.flatMap((one) => {
    const moves = one.before.moves();
    const applied = instances.map(({ address }) => movedToEnd(respelled(address), moves));
    const isOurs = (name: string): boolean =>
      one.before.declares(name) && one.prefixes.some((prefix) => name.startsWith(keylessPrefix(prefix)));
    if (!applied.some((address) => isOurs(withoutKeys(address)))) return [];
    const expected = new Set([...one.before.blocks.values()].flatMap((block) => [...block.instances.addresses]));
    const shared = applied.filter((address) => expected.has(address)).length;
    return { found: { ...one, applied }, distance: expected.size + applied.length - 2 * shared };
  });
  return scored.sort((left, right) => left.distance - right.distance)[0]?.found;
}

/** The signs that the blocks which may change got other values than those in sight. */
function signsOfOtherValues({ use, before }: UseComparison, { touched }: Fates, project: Project): Doubt[] {
  const { blocks } = use.root === use.plainRoot ? before : inventoryOf(use.plainRoot);
  const repeaters = touched.flatMap((name) => blocks.get(name)?.repeaters ?? []);
  return [
    ...repeaters.map(({ expression, scope }) => doubtAboutInputs(expression, scope, project)),
    ...(repeaters.length > 0 ? use.instances.slice(0, 1).map(({ module }) => doubtAboutModule(module, project)) : []),
  ].filter((doubt) => doubt !== undefined);
}

function assumption({ use, before }: UseComparison, { touched }: Fates): Problem {
  const repeaters = touched.flatMap((name) => before.blocks.get(name)?.repeaters ?? []);
  const sources = repeaters
    .flatMap(({ expression, scope }) => traceOf(expression, scope).names)
    .filter(
      ({ instance, address }) => address.startsWith("var.") && (!instance.caller || use.instances.includes(instance)),
    )
    .map(({ instance, address }) => instance.inputs?.(address.slice("var.".length))?.place.file.name)
    .map((file) => (file ? `the values in ${file}` : "the variables' defaults"));
  const values = listed([...new Set(sources)]) || "the values in the code";
  return note(`This assumes that the last apply used ${values}. If it did not, give the state with \`--state\`.`);
}

/** `stateCount` says how many states were given for this use's root module. */
function forecastOne(
  one: UseComparison,
  fates: Fates,
  stateCount: number,
  moves: ReadonlyMap<string, string>,
  { used, routes, dropsVariables, removalVerb }: ForecastInput,
): Omit<Forecast, "moves"> {
  const { project } = used;
  const { use, applied, prefixes } = one;
  const signs = signsOfOtherValues(one, fates, project);
  const reshapes = dropsVariables || !routes.keepsShape;
  const workspaces = project.nearby.workspacesOf(use.root.module.folder).length;
  const hasEveryState =
    workspaces > 1 &&
    stateCount >= workspaces &&
    !use.instances.some((instance) => doubtAboutCallers(instance, project));
  const unsettled = signs.filter(({ beyondOneState }) =>
    applied ? beyondOneState && reshapes && !hasEveryState : reshapes || fates.removed.length + fates.lost.length > 0,
  );
  // A state would tell what exists now, but never what the new code makes.
  const isListed = (name: string): boolean => applied !== undefined || !one.before.blocks.get(name)?.instances.unknown;
  const unlisted = [...fates.atRisk].filter(([name]) => !isListed(name));
  const unknowable = [...fates.atRisk.keys()].filter(isListed);
  const doubts = [
    ...unsettled,
    ...unlisted.map(([, { expression, scope }]) => whyNotExact(expression, scope, project)),
  ];
  if (unsettled.length > 0 && !applied) return { doubts, destroys: [], notes: [] };

  const allMoves = new Map(
    prefixes.flatMap((prefix) =>
      [...routes.blockMoves, ...moves].map(([from, to]) => [prefix + from, prefix + to] as const),
    ),
  );
  const asPlanned = (address: string): string => movedOnce(address, allMoves) ?? address;
  const { destroys, notes } = statementsOf(fates, {
    label: useLabel(use, used),
    removalVerb,
    asPlanned,
    doubt: signs[0],
    dropsVariables,
  });
  const perhaps = [
    unknowable.length > 0 && `Perhaps ${namedAddresses(unknowable)}, as only Terraform can work out the new instances.`,
    unlisted.length > 0 &&
      `Perhaps ${namedAddresses(unlisted.map(([name]) => name))}, as the instances that exist are not known.`,
  ].filter((text) => text !== false);
  const assumes = !applied && fates.moves.length + fates.removed.length > 0;
  return {
    doubts,
    destroys: [...destroys, ...perhaps],
    notes: [...notes, ...(assumes ? [assumption(one, fates)] : [])],
  };
}

function distinctBy<T>(items: readonly T[], key: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [key(item), item])).values()];
}

const FOREIGN_STATE =
  "A state that you gave holds nothing from this folder, so it was not used. Check its root module and its workspace.";

/** Compares the instances before and after, for each state that was given and each use of the folder that is in sight. */
export function forecast(input: ForecastInput): Forecast {
  const { used, later, routes, states } = input;
  const fromCode = used.uses.map(
    (use): UseComparison => ({
      use,
      before: inventoryOf(use.root),
      after: inventoryOf(rootIn(later, use, used)),
      prefixes: use.instances.map(({ prefix }) => prefix),
    }),
  );
  const fromStates = states.flatMap((state) => closestUse(fromCode, state) ?? []);
  const judged = [...fromStates, ...fromCode].map((one) => ({ one, fates: fatesOf(one, routes, one.applied) }));
  // A move of an instance that a state lacks does nothing there, so all uses can share one list.
  const moves = new Map(judged.flatMap(({ fates }) => fates.moves.map(({ from, to }) => [from, to] as const)));
  const parts = judged.flatMap(({ one, fates }) => {
    const { module, valueFile } = one.use.root;
    const known = fromStates.filter(({ use }) => use.root.module.folder === module.folder);
    // Once a root's state is known, its other value files may still serve other states. Its bare defaults do not.
    const isSuperseded = !one.applied && known.some(({ use }) => !valueFile || use.root.valueFile === valueFile);
    return isSuperseded ? [] : forecastOne(one, fates, known.length, moves, input);
  });
  const unused = fromStates.length < states.length ? [warning(FOREIGN_STATE)] : [];
  return {
    moves: [...moves].map(([from, to]) => ({ from, to })),
    destroys: [...new Set(parts.flatMap(({ destroys }) => destroys))],
    doubts: distinctBy(
      parts.flatMap(({ doubts }) => doubts),
      ({ text }) => text,
    ),
    notes: distinctBy([...unused, ...parts.flatMap(({ notes }) => notes)], ({ message }) => message),
  };
}
