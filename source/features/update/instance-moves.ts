// The `moved` blocks for instances whose keys change. Addresses are relative to the updated folder.

import { absenceOf } from "../../change/predict/absence.ts";
import { managedCopiesUnder, storedByOldAddress } from "../../change/predict/existing.ts";
import {
  hasUnknownKey,
  liesWithin,
  type ObjectAddress,
  parseObjectAddress,
  printObjectAddress,
} from "../../change/predict/object-address.ts";
import { MovedBlocks } from "../../change/predict/statements.ts";
import type { Renames } from "../../hcl/rename.ts";
import type { Move } from "../../questions/wizard.ts";
import type { Module } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import { rootIn } from "./folder-uses.ts";
import type { UpdatePlan } from "./plan.ts";
import { placedNames } from "./state-effects.ts";

/** How many calls of an address lead to the folder. Undefined for an object that is not within it. */
function depthOf(address: ObjectAddress, module: Module | undefined, folder: string, depth = 0): number | undefined {
  if (!module || module.folder === folder) return module && depth;
  return depthOf(address, module.children.get(address[depth]?.block ?? ""), folder, depth + 1);
}

function renamed([first, ...rest]: ObjectAddress, names: Renames): ObjectAddress | undefined {
  const block = names.get(first?.block ?? "");
  return block === undefined ? undefined : [{ ...first, block }, ...rest];
}

/** A scenario speaks of the stand-alone output. This asks it in the module's own names. */
function relocator({
  update,
  run,
  transition,
  effects,
}: UpdatePlan): (own: ObjectAddress) => ObjectAddress | undefined {
  const { placement } = update.record;
  const standAlone = new Map([...placedNames(placement)].map(([own, placed]) => [placed, own]));
  const [later, released] = [placedNames(run.output?.placement), effects.released.map(parseObjectAddress)];
  return (own) => {
    const alone = placement ? renamed(own, standAlone) : own;
    if (!alone || hasUnknownKey(own) || released.some((block) => liesWithin(own, block))) return undefined;
    const keys = alone.flatMap(({ key }) => (key === undefined ? [] : String(key)));
    const text = transition.relocate?.({ block: alone.map(({ block }) => block).join("."), keys });
    const to = text === undefined ? undefined : parseObjectAddress(text.normalize());
    return to && (renamed(to, later) ?? to);
  };
}

/** For what each use of the folder makes, and what its states hold. A move of what a state lacks does nothing there. */
export function instanceMoves(plan: UpdatePlan, later: Repository): Move[] {
  if (!plan.transition.relocate) return [];
  const { used } = plan;
  const relocate = relocator(plan);
  const moves = new Map<string, string>();
  for (const use of used.uses) {
    const { root } = use;
    const after = rootIn(later, use, used);
    const add = (address: ObjectAddress, isStored: boolean): void => {
      const depth = depthOf(address, root.module, used.path);
      const to = depth === undefined ? undefined : relocate(address.slice(depth));
      // The engine refuses to move what the code still has, as where the person kept their own lines.
      if (!to || !absenceOf(address, after)) return;
      const absence = absenceOf([...address.slice(0, depth), ...to], after);
      // Values that are not in sight may have made what a state holds, and may keep it.
      if (!absence || (absence.repetition && (isStored || !absence.repetition.exact)))
        moves.set(printObjectAddress(address.slice(depth)), printObjectAddress(to));
    };
    for (const { address } of managedCopiesUnder(root)) add(address, false);
    const earlier = MovedBlocks.under(root);
    for (const state of used.project.states.of(root.module).states)
      for (const address of storedByOldAddress(state, earlier).keys()) add(parseObjectAddress(address), true);
  }
  return [...moves].map(([from, to]) => ({ from, to }));
}
