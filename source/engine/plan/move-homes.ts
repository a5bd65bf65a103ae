// A rename in a shared module happens for every caller, so its `moved` block belongs in that module.

import { groupedBy } from "../../base/grouped-by.ts";
import { KEY_PATTERN, withoutKeys } from "../../hcl/instance-address.ts";
import type { AddressMove } from "../../hcl/moved.ts";
import { callIndexOf, withCallers } from "../../repository/callers.ts";
import { isInstalled } from "../../repository/installed.ts";
import { type Module, moduleTree } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { PlanCode } from "./code.ts";

export const MOVES_FILE = "moved.tf";

/** The moves that one module's file gets, with the addresses as that module writes them. */
export interface MoveHome {
  readonly module: Module;
  readonly moves: readonly AddressMove[];
}

export interface PlacedMoves {
  readonly homes: readonly MoveHome[];
  /** Other root modules that use the moved code, and that these moves do not cover. */
  readonly uncovered: readonly string[];
}

interface InnerMove extends AddressMove {
  readonly whole: AddressMove;
  /** The innermost module that holds both addresses. */
  readonly module: Module;
}

const CALL = new RegExp(String.raw`module\.[^.[]+(?:${KEY_PATTERN})?\.`, "gy");

/** The module calls that both addresses start with, such as `module.app.`. */
function sharedCalls({ from, to }: AddressMove): string {
  const ends = [...from.matchAll(CALL)].map((call) => call.index + call[0].length);
  return from.slice(0, ends.findLast((end) => to.startsWith(from.slice(0, end))) ?? 0);
}

/** For when the code is not at hand. `call` is empty for a move that belongs in the root module. */
export function withinItsModule(whole: AddressMove): AddressMove & { readonly call: string } {
  const prefix = sharedCalls(whole);
  const [from, to] = [whole.from.slice(prefix.length), whole.to.slice(prefix.length)];
  return `${from}${to}`.includes("[") ? { ...whole, call: "" } : { from, to, call: withoutKeys(prefix).slice(0, -1) };
}

function innerMove(whole: AddressMove, code: PlanCode): InnerMove {
  const prefix = sharedCalls(whole);
  const module = code.moduleOf(withoutKeys(prefix))?.module;
  return module
    ? { whole, module, from: whole.from.slice(prefix.length), to: whole.to.slice(prefix.length) }
    : { whole, module: code.root.module, ...whole };
}

/** A move with a key rests on one caller's values, so it stays in the root module. */
export function placeMoves(moves: readonly AddressMove[], code: PlanCode, repository: Repository): PlacedMoves {
  const root = code.root.module;
  const planned = new Set(moduleTree(root).map(({ folder }) => folder));
  const [inRoot, homes, uncovered]: [AddressMove[], MoveHome[], Set<string>] = [[], [], new Set()];
  const { callersOf } = callIndexOf(repository);
  const inner = moves.map((move) => innerMove(move, code));
  for (const [module, own] of groupedBy(inner, (move) => move.module)) {
    const isOurs = module !== root && !isInstalled(`${module.folder}/`);
    const others = isOurs ? withCallers(module.folder, callersOf).filter((folder) => !planned.has(folder)) : [];
    const contested = new Set(
      (["from", "to"] as const).flatMap((side) =>
        [...groupedBy(own, (move) => withoutKeys(move[side])).values()]
          .filter((group) => group.some(({ from, to }) => from !== group[0]?.from || to !== group[0]?.to))
          .flat(),
      ),
    );
    const holdsForAll = (move: InnerMove): boolean =>
      others.length > 0 && !contested.has(move) && !`${move.from}${move.to}`.includes("[");
    const shared = new Map(own.filter(holdsForAll).map(({ from, to }) => [from, { from, to }]));
    const left = own.filter((move) => !holdsForAll(move));
    if (shared.size > 0) homes.push({ module, moves: [...shared.values()] });
    for (const { whole } of left) inRoot.push(whole);
    for (const folder of left.length > 0 ? others : []) if (callersOf(folder).length === 0) uncovered.add(folder);
  }
  return {
    homes: [...(inRoot.length > 0 ? [{ module: root, moves: inRoot }] : []), ...homes],
    uncovered: [...uncovered],
  };
}
