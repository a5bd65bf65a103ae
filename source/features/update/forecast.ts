import { groupedBy } from "../../base/grouped-by.ts";
import { note, type Problem, warning } from "../../base/problem.ts";
import { listed } from "../../base/text/words.ts";
import { withoutKeys } from "../../hcl/instance-address.ts";
import type { Move } from "../../questions/wizard.ts";
import { doubtAboutCallers, doubtAboutModule, isStateKnown } from "../../repository/evaluation/evidence.ts";
import { placesOfModule } from "../../repository/evaluation/existing.ts";
import { keylessPrefix } from "../../repository/evaluation/repetition.ts";
import type { MissingStates } from "../../repository/evaluation/root-states.ts";
import { isTerragruntUnit } from "../../repository/local-states.ts";
import { backendOf } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { State } from "../../repository/state.ts";
import { dependenciesOf } from "../../repository/tracing/dependencies.ts";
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
  readonly doubts: readonly string[];
  /** The states that would settle some of them. */
  readonly missing: MissingStates | undefined;
}

export interface ForecastInput {
  readonly used: UsedFolder;
  readonly later: Repository;
  readonly routes: Routes;
  readonly dropsVariables: boolean;
  readonly removalVerb: string;
}

/** One use of the folder, before and after the update. */
interface UseComparison extends Inventories {
  readonly use: FolderUse;
  /** The addresses in this use's state, if that is known. */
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

function assumption({ use, before }: UseComparison, { touched }: Fates): Problem {
  const repeaters = touched.flatMap((name) => before.blocks.get(name)?.repeaters ?? []);
  const sources = repeaters
    .flatMap(({ expression, scope }) => dependenciesOf(expression, scope).names)
    .filter(
      ({ instance, address }) => address.startsWith("var.") && (!instance.caller || use.instances.includes(instance)),
    )
    .map(({ instance, address }) => instance.inputs?.(address.slice("var.".length))?.place.file.name)
    .map((file) => (file ? `the values in ${file}` : "the variables' defaults"));
  const values = listed([...new Set(sources)]) || "the values in the code";
  return note(`This assumes that the last apply used ${values}. If it did not, give the state with \`--state\`.`);
}

/** Whether what exists decides if the update keeps it. The move of a whole block holds whatever its keys are. */
function needsState(
  { use, before }: UseComparison,
  fates: Fates,
  { used, routes, dropsVariables }: ForecastInput,
): boolean {
  const { module } = use.root;
  const hasUnseenValues =
    /^(cloud|remote)$/.test(backendOf(module) ?? "") || isTerragruntUnit(module.folder, used.project.repository);
  const reshapes = routes.relocate !== undefined || !routes.keepsShape || (dropsVariables && hasUnseenValues);
  return fates.atRisk.size > 0 || (reshapes && fates.touched.some((name) => before.blocks.get(name)?.repeaters.length));
}

function statementsFor(
  one: UseComparison,
  fates: Fates,
  moves: ReadonlyMap<string, string>,
  { used, routes, dropsVariables, removalVerb }: ForecastInput,
): Statements {
  const { use, applied, prefixes } = one;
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
    dropsVariables,
  });
  // A state tells what exists now, but never what the new code makes.
  const unknowable = [...fates.atRisk.keys()];
  const perhaps = `Perhaps ${namedAddresses(unknowable)}, as only Terraform can work out the new instances.`;
  const assumes = !applied && fates.moves.length + fates.removed.length > 0;
  return {
    destroys: [...destroys, ...(unknowable.length > 0 ? [perhaps] : [])],
    notes: [...notes, ...(assumes ? [assumption(one, fates)] : [])],
  };
}

function distinctBy<T>(items: readonly T[], key: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [key(item), item])).values()];
}

/** Compares the instances before and after, for each known state, and else for each use of the folder that is in sight. */
export function forecast(input: ForecastInput): Forecast {
  const { used, later, routes } = input;
  const { project } = used;
  const fromCode = used.uses.map(
    (use): UseComparison => ({
      use,
      before: inventoryOf(use.root),
      after: inventoryOf(rootIn(later, use, used)),
      prefixes: use.instances.map(({ prefix }) => prefix),
    }),
  );
  const fromStates = [...groupedBy(fromCode, ({ use }) => use.root.module)].flatMap(([root, own]) =>
    project.states.of(root).states.flatMap((state) => closestUse(own, state) ?? []),
  );
  const judged = [...fromStates, ...fromCode].map((one) => ({ one, fates: fatesOf(one, routes, one.applied) }));
  // A move of an instance that a state lacks does nothing there, so all uses can share one list.
  const moves = new Map(judged.flatMap(({ fates }) => fates.moves.map(({ from, to }) => [from, to] as const)));

  const [module] = project.repository.modulesAt(used.path);
  const isNeeded = module !== undefined && judged.some(({ one, fates }) => needsState(one, fates, input));
  const missing = isNeeded
    ? project.states.missingFor(placesOfModule(module, project).map(({ root }) => root))
    : undefined;
  const unseen = isNeeded
    ? [doubtAboutModule(module, project), ...project.uses(module).map((use) => doubtAboutCallers(use, project, true))]
    : [];
  const doubts = [...new Set([...unseen, missing?.text])].filter((text) => text !== undefined);

  const speaks = ({ use: { root }, applied }: UseComparison): boolean =>
    applied !== undefined ||
    (isStateKnown(root, project)
      ? !fromStates.some(({ use }) => use.root.module === root.module)
      : doubts.length === 0);
  const parts = judged.flatMap(({ one, fates }) => (speaks(one) ? statementsFor(one, fates, moves, input) : []));
  const { problem } = project.states;
  return {
    moves: [...moves].map(([from, to]) => ({ from, to })),
    destroys: [...new Set(parts.flatMap(({ destroys }) => destroys))],
    doubts,
    missing,
    notes: distinctBy(
      [...(problem ? [warning(`${problem} It was not used.`)] : []), ...parts.flatMap(({ notes }) => notes)],
      ({ message }) => message,
    ),
  };
}
