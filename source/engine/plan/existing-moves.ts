import { withoutKeys } from "../../hcl/instance-address.ts";
import { type AddressMove, moveOfBlock } from "../../hcl/moved.ts";
import { blocksOfKind } from "../../repository/module.ts";
import type { PlanCode } from "./code.ts";
import type { EnginePlan } from "./model.ts";

interface WrittenMove extends AddressMove {
  readonly where: string;
}

/** `module.a`, `module.a["x"]`, and so on down to the address itself. */
function addressAndOuter(address: string): string[] {
  return [...address.matchAll(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]|[^.[]+/g)].map((part) =>
    address.slice(0, part.index + part[0].length),
  );
}

/** The `moved` blocks that the code has already, and what the engine would refuse beside them. */
export class ExistingMoves {
  private readonly byFrom = new Map<string, WrittenMove>();
  private readonly byTo = new Map<string, WrittenMove>();
  private readonly declared = new Set<string>();
  private readonly occupied = new Set<string>();

  constructor(
    private readonly plan: EnginePlan,
    code: PlanCode,
  ) {
    for (const { action, prefix, local } of plan.changes) {
      if (action !== "delete") this.declared.add(prefix + local);
      if (action !== "create") this.occupied.add(prefix + local);
    }
    const prefixes = new Set(plan.changes.map(({ prefix }) => prefix));
    const outer = [...prefixes].flatMap((prefix) =>
      addressAndOuter(prefix).flatMap((one) =>
        prefix.startsWith(`${one}.`) && one !== "module" && !one.endsWith(".module") ? `${one}.` : [],
      ),
    );
    for (const prefix of new Set(["", ...outer])) {
      const module = code.moduleOf(withoutKeys(prefix))?.module;
      for (const { block, file } of module ? blocksOfKind(module, "moved") : []) {
        const { from, to } = moveOfBlock(block);
        const move = { from: prefix + from, to: prefix + to, where: file.where(block) };
        this.byFrom.set(move.from, move);
        this.byTo.set(move.to, move);
      }
    }
  }

  /** Whether the code already makes this move, so that the plan is older than the code. */
  has({ from, to }: AddressMove): boolean {
    return addressAndOuter(from).some((outer) => {
      const written = this.byFrom.get(outer);
      return written && written.to + from.slice(outer.length) === to;
    });
  }

  /** A block that moves this address away. One with a key on either side moves a single instance. */
  leaving(address: string): WrittenMove | undefined {
    const moves = addressAndOuter(address).flatMap((outer) => this.byFrom.get(outer) ?? []);
    return moves.find(({ from, to }) => !(to.endsWith("]") && address.startsWith(`${from}[`)));
  }

  /** Why the engine would refuse or ignore the move, as the end of a sentence. */
  obstacleTo({ from, to }: AddressMove): string | undefined {
    const written = this.byTo.get(to) ?? this.leaving(to);
    if (written)
      return `the \`moved\` block at ${written.where} already names the new address. Correct that block, or delete it`;
    if (from.endsWith("]") || to.endsWith("]")) return undefined;
    if (this.declared.has(from)) return "the old block is still in the code, and Terraform refuses a move from it";
    return this.occupied.has(to) ? "the state has other objects under the new name" : undefined;
  }

  /** The engine moves `a.b` to `a.b[0]` and back by itself, but only while no `moved` block names `a.b`. */
  implied(moves: readonly AddressMove[]): AddressMove[] {
    const named = new Set(moves.flatMap(({ from, to }) => [...addressAndOuter(from), ...addressAndOuter(to)]));
    return this.plan.changes.flatMap(({ address, movedFrom, prefix, local }) => {
      const isImplied = movedFrom === `${address}[0]` || address === `${movedFrom}[0]`;
      return movedFrom && isImplied && named.has(prefix + local) && !this.byFrom.has(movedFrom)
        ? { from: movedFrom, to: address }
        : [];
    });
  }
}
