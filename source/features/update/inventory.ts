import { textAt } from "../../hcl/edits.ts";
import { expressionOf, plainText } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { enabledOf, keylessPrefix, suffixOf } from "../../repository/evaluation/repetition.ts";
import { blocksOfKind, type Declaration, type Module } from "../../repository/module.ts";
import { instancesBelow } from "../../repository/tracing/contents.ts";
import type { Written } from "../../repository/tracing/definitions.ts";
import { dependenciesOf } from "../../repository/tracing/dependencies.ts";
import { leadingBlock, respelled } from "./instance-paths.ts";

/** A `count` or a `for_each`, where it is written. */
type Repeater = Written;

/** A resource, or a call of a module that cannot be read, with every module instance that it stands in. */
export class InventoryBlock {
  readonly owners: ModuleInstance[] = [];
  private listed: { readonly addresses: ReadonlySet<string>; readonly unknown?: Repeater } | undefined;
  private code: string | undefined;

  constructor(readonly declaration: Declaration) {}

  private repeatersIn(
    owner: ModuleInstance | undefined,
    declaration: Declaration = this.declaration,
  ): (Repeater & { readonly exact: () => boolean })[] {
    if (!owner) return [];
    const { block } = declaration;
    const expression = expressionOf(block, "for_each") ?? expressionOf(block, "count") ?? enabledOf(block);
    const exact = (): boolean => owner.repetition(declaration).exact;
    const outer = owner.caller ? this.repeatersIn(owner.caller.instance, owner.caller.call) : [];
    return expression ? [...outer, { expression, scope: owner.scope(declaration.file), exact }] : outer;
  }

  /** Its own `count` or `for_each`, and those of the calls above it. */
  get repeaters(): Repeater[] {
    return this.repeatersIn(this.owners[0]);
  }

  /** All the code that decides its keys. While that stays, so do the keys, whatever the values are. */
  get keyCode(): string {
    this.code ??= this.repeaters
      .flatMap(({ expression, scope }) => dependenciesOf(expression, scope).code)
      .map(({ expression, scope }) => scope.file.slice(expression).replace(/\r?\n\s*/g, "\n"))
      .join("\0");
    return this.code;
  }

  /** The addresses that are known. With `unknown`, there may be any others. */
  get instances(): NonNullable<InventoryBlock["listed"]> {
    if (this.listed) return this.listed;
    const addresses = new Set<string>();
    let unknown: Repeater | undefined;
    for (const owner of this.owners) {
      const inexact = this.repeatersIn(owner).find(({ exact }) => !exact());
      unknown ??= inexact;
      const start = owner.prefix + this.declaration.address;
      if (!inexact)
        for (const copy of owner.repetition(this.declaration).copies) addresses.add(respelled(start + suffixOf(copy)));
    }
    this.listed = { addresses, unknown };
    return this.listed;
  }
}

/** What a root module would manage. */
export interface Inventory {
  /** By address without keys. */
  readonly blocks: ReadonlyMap<string, InventoryBlock>;
  /** Whether the code has such a block, even if it makes no instance. */
  readonly declares: (block: string) => boolean;
  /** Its `moved` blocks, which a state may not have seen yet. */
  readonly moves: () => ReadonlyMap<string, string>;
}

function declares(module: Module | undefined, block: string): boolean {
  const head = leadingBlock(block) ?? block;
  if (head === block || module?.declared.has(block)) return module?.declared.has(block) ?? false;
  return declares(module?.children.get(head), block.slice(head.length + 1));
}

function movesIn({ module, prefix }: ModuleInstance): [string, string][] {
  return blocksOfKind(module, "moved").map(({ block, file }) => {
    const address = (name: string): string => {
      const written = expressionOf(block, name);
      return respelled(prefix + (plainText(written) ?? textAt(file.text, written)));
    };
    return [address("from"), address("to")];
  });
}

export function inventoryOf(root: ModuleInstance): Inventory {
  const blocks = new Map<string, InventoryBlock>();
  const instances = instancesBelow(root);
  for (const instance of instances) {
    const start = keylessPrefix(instance.prefix);
    for (const declaration of instance.module.repeatable) {
      const { kind, address } = declaration;
      if (kind !== "resource" && (kind !== "module" || instance.module.children.get(address)?.complete)) continue;
      const block = blocks.get(start + address) ?? new InventoryBlock(declaration);
      blocks.set(start + address, block);
      block.owners.push(instance);
    }
  }
  return {
    blocks,
    declares: (block) => declares(root.module, block),
    moves: () => new Map(instances.flatMap(movesIn)),
  };
}
