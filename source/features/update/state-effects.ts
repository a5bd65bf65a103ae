import type { Files } from "../../base/files/paths.ts";
import { type Problem, warning } from "../../base/problem.ts";
import { listed } from "../../base/text/words.ts";
import { liesWithin, parseObjectAddress } from "../../change/predict/object-address.ts";
import { holdsState } from "../../hcl/addresses.ts";
import { argumentText } from "../../hcl/edits.ts";
import { formatHcl } from "../../hcl/format.ts";
import { type Renames, renameInExpression, renameInFile, renameInProse } from "../../hcl/rename.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { blocksOf } from "../../hcl/syntax/tree.ts";
import type { Move, Transition } from "../../questions/wizard.ts";
import type { Placement, RunRecord } from "../../repository/record.ts";
import { chooseNames, rootAddresses } from "../new/fit-into-module.ts";
import { placedPath } from "../new/fitted-paths.ts";
import type { Run, RunSetup } from "../new/run.ts";
import { fitProblems } from "./fit.ts";
import { type Overridden, overriddenWarning } from "./variables.ts";

/** What the answers alone say about applied state, in the module's own addresses. */
export interface StateEffects {
  readonly blockMoves: readonly Move[];
  /** The blocks that the hand-over takes out of the state. */
  readonly released: readonly string[];
  /** Files for one apply, which are the person's once written. */
  readonly handOver: Files;
  /** What is lost although no plan shows it yet. */
  readonly destroys: readonly string[];
  readonly notes: readonly Problem[];
}

export function placedNames(placement: Placement | undefined): Renames {
  return new Map(Object.entries(placement?.names ?? {}));
}

/** The module's new address for each of its old ones that a new run name changes. */
export function renamedBy(before: RunRecord, run: Run): Renames {
  const after = placedNames(run.output?.placement);
  const pairs = [...placedNames(before.placement)].map(([own, old]) => [old, after.get(own) ?? old] as const);
  return new Map(pairs.filter(([old, now]) => old !== now));
}

export function stateEffects(
  setup: RunSetup,
  before: RunRecord,
  run: Run,
  transition: Transition,
  overridden: readonly Overridden[],
): StateEffects {
  const files = run.output?.files ?? {};
  const { host } = run.context;
  const earlier = placedNames(before.placement);
  const renames = renamedBy(before, run);
  const ownNames = host ? chooseNames(rootAddresses(transition.files ?? {}), { host, name: run.name }) : [];
  const later = new Map([...ownNames, ...placedNames(run.output?.placement)]);
  const inProse = (text: string): string =>
    Object.keys(transition.files ?? {}).reduce(
      (prose, path) => (host ? prose.replaceAll(path, placedPath(path, run.name) ?? path) : prose),
      renameInProse(text, later),
    );

  const handOver = Object.fromEntries(
    Object.entries(transition.files ?? {}).map(([path, text]) =>
      host
        ? [placedPath(path, run.name) ?? path, formatHcl(renameInFile(text, later, inProse, earlier))]
        : [path, text],
    ),
  );
  const declared = (transition.moves ?? []).map(({ from, to }) => ({
    from: renameInExpression(from, earlier),
    to: renameInExpression(to, later),
  }));
  const released = Object.values(handOver).flatMap((text) =>
    blocksOf(treeOf(text), "removed").map((block) => argumentText(text, block, "from")),
  );
  const leaving = [...declared.map(({ from }) => from), ...released].map(parseObjectAddress);
  const renamed = [...renames].flatMap(([from, to]) =>
    holdsState(from) && !leaving.some((address) => liesWithin(address, [{ block: from }])) ? { from, to } : [],
  );

  const notes = (transition.notes ?? []).map((problem) => ({ ...problem, message: inProse(problem.message) }));
  const variables = [...renames].flatMap(([from, to]) =>
    from.startsWith("var.") ? `\`${from}\` is now \`${to}\`` : [],
  );
  return {
    blockMoves: [...declared, ...renamed],
    released,
    handOver,
    destroys: (transition.destroys ?? []).map(inProse),
    notes: [
      ...fitProblems(setup.folder, before, files),
      ...overridden.map(overriddenWarning),
      ...notes,
      ...(variables.length > 0 ? [warning(`Rename these wherever you set them: ${listed(variables)}.`)] : []),
    ],
  };
}
