// The `moved`, `removed` and `import` blocks of a deployment.

import { groupedBy } from "../../base/grouped-by.ts";
import { expressionOf } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { copiesOf, enabledOf } from "../../repository/evaluation/repetition.ts";
import type { EngineName } from "../../repository/file-names.ts";
import { lifecycleSetting } from "../../repository/lifecycle.ts";
import { blocksOfKind, callsOf, type Declaration, type Module } from "../../repository/module.ts";
import type { Place } from "../../repository/source-file.ts";
import { evaluate } from "../../repository/values/evaluate.ts";
import { truthOf } from "../../repository/values/value.ts";
import { addressWritten, liesWithin, type ObjectAddress } from "./object-address.ts";

/** Its addresses start in its own module, and hold in every instance of that. */
interface Statement {
  /** The calls that lead to that module, without keys. */
  readonly within: ObjectAddress;
  readonly from: ObjectAddress;
  readonly to: ObjectAddress;
  readonly declaration: Declaration;
}

function statementsUnder(root: ModuleInstance, kind: "moved" | "removed"): Statement[] {
  const visit = (module: Module, within: ObjectAddress, above: readonly Module[]): Statement[] => [
    ...blocksOfKind(module, kind).map((declaration) => {
      const [from = [], to = []] = ["from", "to"].map((name) =>
        addressWritten(expressionOf(declaration.block, name), root.scope(declaration.file)),
      );
      return { within, from, to, declaration };
    }),
    ...[...module.children].flatMap(([block, child]) =>
      above.includes(child) ? [] : visit(child, [...within, { block }], [...above, child]),
    ),
  ];
  return visit(root.module, [], [root.module]).filter(({ from }) => from.length > 0);
}

function movedBy({ within, from, to }: Statement, address: ObjectAddress): ObjectAddress | undefined {
  const own = address.slice(within.length);
  const [last, lastNew] = [from.at(-1), to.at(-1)];
  if (!last || !lastNew || !liesWithin(address, within)) return undefined;
  // With no key on either side a whole block moves, and its instances keep their keys.
  const isWhole = last.key === undefined && lastNew.key === undefined;
  const matches = from.every(
    ({ block, key }, at) => own[at]?.block === block && (own[at].key === key || (isWhole && at === from.length - 1)),
  );
  const end = isWhole ? { ...lastNew, key: own[from.length - 1]?.key } : lastNew;
  return matches ? [...address.slice(0, within.length), ...to.slice(0, -1), end, ...own.slice(from.length)] : undefined;
}

function depthOf({ within, from, to }: Statement): number {
  return 2 * (within.length + from.length) + Number((from.at(-1)?.key ?? to.at(-1)?.key) !== undefined);
}

/** OpenTofu 1.11, which brought `enabled`, moves a call by itself between that and `count`. */
function switchedCalls(before: Module | undefined, after: Module, within: ObjectAddress = []): Statement[] {
  return callsOf(after).flatMap((declaration): Statement[] => {
    const block = declaration.address;
    const [old, child] = [before?.declared.get(block), after.children.get(block)];
    const hasCount = (one: Declaration | undefined): boolean => expressionOf(one?.block, "count") !== undefined;
    const [plain, counted] = [[{ block }], [{ block, key: 0 }]];
    return [
      ...(hasCount(old) && enabledOf(declaration.block) ? [{ within, from: counted, to: plain, declaration }] : []),
      ...(old && enabledOf(old.block) && hasCount(declaration)
        ? [{ within, from: plain, to: counted, declaration }]
        : []),
      ...(child && within.length < 20 ? switchedCalls(before?.children.get(block), child, [...within, ...plain]) : []),
    ];
  });
}

export interface Moved {
  readonly address: ObjectAddress;
  /** The last block that moved it. */
  readonly by?: Place;
}

export class MovedBlocks {
  private readonly byBlock: Map<string | undefined, Statement[]>;

  constructor(private readonly all: readonly Statement[]) {
    this.byBlock = groupedBy(all, ({ from }) => from.at(-1)?.block);
  }

  /** With `earlier`, the code as it was, they include the moves of calls that the engine makes by itself. */
  static under(root: ModuleInstance, earlier?: Module): MovedBlocks {
    return new MovedBlocks([
      ...statementsUnder(root, "moved"),
      ...(earlier ? switchedCalls(earlier, root.module) : []),
    ]);
  }

  /** The same moves, backwards. */
  reversed(): MovedBlocks {
    return new MovedBlocks(this.all.map((one) => ({ ...one, from: one.to, to: one.from })));
  }

  /** The end of the chain of moves that starts at an address. */
  follow(start: ObjectAddress): Moved {
    const used = new Set<Statement>();
    const next = (address: ObjectAddress): Moved | undefined => {
      // The engine first makes the move that names the least: one instance before its block, a resource before its module.
      const near = address
        .flatMap(({ block }) => this.byBlock.get(block) ?? [])
        .sort((left, right) => depthOf(right) - depthOf(left));
      for (const statement of near) {
        const to = used.has(statement) ? undefined : movedBy(statement, address);
        const { file, block: written } = statement.declaration;
        if (to && used.add(statement)) return { address: to, by: file.place(written) };
      }
      return undefined;
    };
    let reached: Moved = { address: start };
    for (let step = next(start); step; step = next(step.address)) reached = step;
    return reached;
  }

  /** Whether any of them names this resource. The engine then makes no move of its own for a new or a lost `count`. */
  names(address: ObjectAddress): boolean {
    const keyless = (one: ObjectAddress): string => one.map(({ block }) => block).join();
    return this.all.some(({ within, from, to }) =>
      [from, to].some((side) => keyless([...within, ...side]) === keyless(address)),
    );
  }
}

/** Finds the `removed` block that takes an object out of the state and leaves it in the cloud. */
export function forgettingUnder(
  root: ModuleInstance,
  engine: EngineName | undefined,
): (address: ObjectAddress) => Place | undefined {
  const keeps = ({ declaration: { block, file } }: Statement): boolean => {
    const destroy = lifecycleSetting(block, "destroy");
    return destroy ? truthOf(evaluate(destroy, root.scope(file))) === false : engine === "tofu";
  };
  const all = statementsUnder(root, "removed").filter(keeps);
  return (address) => {
    const found = all.find(({ within, from }) => liesWithin(address, [...within, ...from]))?.declaration;
    return found?.file.place(found.block);
  };
}

/** Finds the `import` block that fills an address. Only the root module may have one. */
export function importsUnder(root: ModuleInstance): (address: ObjectAddress) => Place | undefined {
  const all = blocksOfKind(root.module, "import");
  return (address) => {
    const fills = (declaration: Declaration): boolean =>
      declaration.file.slice(declaration.block).includes(address.at(-1)?.block ?? "") &&
      copiesOf(declaration, root.scope(declaration.file)).copies.some(({ scope }) => {
        const to = addressWritten(expressionOf(declaration.block, "to"), scope);
        const isMeant = ({ key }: ObjectAddress[number], at: number): boolean =>
          key === null || address[at]?.key === null || key === address[at]?.key;
        return (
          to.length === address.length && to.every((one, at) => one.block === address[at]?.block && isMeant(one, at))
        );
      });
    const found = all.find(fills);
    return found?.file.place(found.block);
  };
}
