// A state may not have seen the `moved` blocks that the code has already. New moves start where those end.

import { type ExistingCopies, instancesOf, type ModulePlace } from "../../repository/evaluation/existing.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import { blocksOfKind, type Declaration, type Module, moduleTree } from "../../repository/module.ts";
import type { State, StateInstance } from "../../repository/state.ts";
import { parseObjectAddress, printObjectAddress } from "../predict/object-address.ts";
import { MovedBlocks } from "../predict/statements.ts";

function afterMoves({ instances }: State, root: Module, project: Project): readonly StateInstance[] {
  if (moduleTree(root).every((module) => blocksOfKind(module, "moved").length === 0)) return instances;
  const moves = MovedBlocks.under(project.opened(root));
  const occupied = new Set(instances.map(({ address }) => address));
  return instances.map((instance) => {
    const { address: steps, by } = moves.follow(parseObjectAddress(instance.address));
    const [address, last] = [printObjectAddress(steps), steps.at(-1)];
    // The engine moves nothing onto an object that exists.
    if (!by || !last || occupied.has(address)) return instance;
    const prefix = steps.length > 1 ? `${printObjectAddress(steps.slice(0, -1))}.` : "";
    return { ...instance, address, prefix, block: last.block, key: last.key ?? undefined };
  });
}

const known = new WeakMap<Module, Map<State, readonly StateInstance[]>>();

/** What the known states hold of a block, once the engine has made the moves that are written. */
export function instancesAfterMoves(
  declaration: Declaration,
  at: ModuleInstance | ModulePlace,
  project: Project,
): ExistingCopies[] {
  return instancesOf(declaration, at, project, (state, root) => {
    const own = known.get(root) ?? new Map<State, readonly StateInstance[]>();
    const instances = own.get(state) ?? afterMoves(state, root, project);
    known.set(root, own.set(state, instances));
    return instances;
  });
}
