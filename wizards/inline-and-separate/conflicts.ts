// Which separate resources add to a list that their owner also writes out.

import { evaluate, isNull, type ModuleInstance, sourcesOf, textOf } from "../../source/sdk/rules.ts";
import {
  argumentOf,
  type BlockNode,
  blocksOf,
  type Declaration,
  expressionOf,
  isIgnored,
  type Place,
} from "../../source/sdk/syntax.ts";
import { anywhereUnderRoot, withCalled } from "../shared/module-tree.ts";
import { headerOf, type LiveBlock, liveBlockOf, liveBlocks, nestedArguments, valueAt } from "../shared/settings.ts";
import { PAIRS, type Pair } from "./pairs.ts";

export interface Conflict {
  readonly pair: Pair;
  readonly owner: LiveBlock;
  readonly separate: LiveBlock;
  readonly inline: Place;
}

const SEPARATE_TYPES = new Set(PAIRS.map(({ separate }) => separate));

/** Where the owner writes the list. An empty `[]` is a list too, and a `dynamic` block that makes none is not. */
function inlinePlace({ declaration: { block, file }, scope }: LiveBlock, name: string): Place | undefined {
  if (isIgnored(block, [name])) return undefined;
  const argument = argumentOf(block, name);
  if (argument) return isNull(evaluate(argument.value, scope)) ? undefined : file.place(argument);
  const dynamic = blocksOf(block, "dynamic").filter(({ labels }) => labels[0] === name);
  const makesBlocks = (one: BlockNode): boolean =>
    nestedArguments({ ...block, arguments: [], blocks: [one] }, scope).length > 0;
  const [first] = [...blocksOf(block, name), ...dynamic.filter(makesBlocks)];
  return first && headerOf({ file, block: first });
}

/** The blocks that the link refers to, or whose fixed name it repeats. */
function ownersOf({ declaration, scope }: LiveBlock, { link, owner }: Pair): LiveBlock[] {
  const expression = expressionOf(declaration.block, link);
  if (!expression) return [];
  const referred = sourcesOf(expression, scope).filter(
    ({ declaration: one, attribute = "", links }) =>
      one?.kind === "resource" &&
      one.type === owner &&
      /^(id|name|self_link|\w+_id)$/.test(attribute) &&
      !links.some(({ address }) => /^(aws|azurerm|google)_/.test(address)),
  );
  if (referred.length > 0)
    return referred.flatMap((source) => liveBlockOf(source.scope.instance, source.declaration as Declaration) ?? []);
  const name = textOf(evaluate(expression, scope));
  const group = (live: LiveBlock): string | undefined => textOf(valueAt(live, "resource_group_name"));
  return name === undefined
    ? []
    : liveBlocks(scope.instance, "resource", (type) => type === owner).filter(
        (live) => textOf(valueAt(live, "name")) === name && group(live) === group({ declaration, scope }),
      );
}

const hasInlineList = anywhereUnderRoot(({ repeatable }) =>
  repeatable.some(({ type, block }) =>
    PAIRS.some(
      ({ owner, inline }) =>
        owner === type &&
        (argumentOf(block, inline) || block.blocks.some((one) => one.type === inline || one.labels[0] === inline)),
    ),
  ),
);

export function conflictsOf(instance: ModuleInstance): Conflict[] {
  if (!hasInlineList(instance)) return [];
  return liveBlocks(instance, "resource", (type) => SEPARATE_TYPES.has(type)).flatMap((separate) =>
    PAIRS.filter(({ separate: type, only }) => {
      if (type !== separate.declaration.type) return false;
      const value = only && valueAt(separate, only[0]);
      return !only || (value ? textOf(value) : "false") === only[1];
    }).flatMap((pair) =>
      ownersOf(separate, pair).flatMap((owner) => {
        const inline = inlinePlace(owner, pair.inline);
        return inline ? [{ pair, owner, separate, inline }] : [];
      }),
    ),
  );
}

/** All that add to one owner, anywhere under its root module. */
export function rivalsOf(owner: Declaration, use: ModuleInstance): LiveBlock[] {
  return withCalled(use.root)
    .flatMap((one) => one.kept(conflictsOf))
    .filter((conflict) => conflict.owner.declaration === owner && conflict.owner.scope.instance.prefix === use.prefix)
    .map(({ separate }) => separate);
}
