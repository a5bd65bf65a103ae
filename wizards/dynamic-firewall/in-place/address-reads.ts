// Where a repeated block, or a local that it uses, reads the outbound addresses of one of the module's apps.

import type { Declaration, Expression, Module, SourceFile } from "../../../source/sdk/syntax.ts";
import { allArguments, findAll, plainText, referencesIn } from "../../../source/sdk/syntax.ts";
import { repeaterOf } from "../../shared/repeater.ts";

const APP = /^azurerm_((linux|windows)_(web|function)_app|app_service|function_app)$/;
const ADDRESSES = /^(possible_)?outbound_ip_address(es|_list)$/;

export interface AddressRead {
  readonly app: Declaration;
  readonly file: SourceFile;
  /** The list as a whole, with its `split` if the attribute is text. Undefined if it is read in some other way. */
  readonly list?: { readonly node: Expression; readonly attribute: string };
  /** The local that it stands in. */
  readonly local?: string;
}

function readsIn(
  expression: Expression,
  file: SourceFile,
  module: Module,
  seen: Set<string>,
  local?: string,
): AddressRead[] {
  const readsAddresses =
    findAll(expression, (node) => node.kind === "attribute" && ADDRESSES.test(node.name)).length > 0;
  return referencesIn(expression).flatMap(({ address, ancestors }): AddressRead[] => {
    const inner =
      address.startsWith("local.") && !seen.has(address) && module.locals.get(address.slice("local.".length));
    if (inner) return readsIn(inner.argument.value, inner.file, module, seen.add(address), address);
    const app = module.declared.get(address);
    const [outer, call] = ancestors.toReversed();
    if (app?.kind !== "resource" || !APP.test(app.type) || !readsAddresses) return [];
    if (outer?.kind !== "attribute") return [{ app, file, local }];
    if (!ADDRESSES.test(outer.name)) return [];
    const isSplit = call?.kind === "call" && call.name === "split" && plainText(call.args[0]) === ",";
    const node = outer.name.endsWith("_list") ? outer : isSplit ? call : undefined;
    return [{ app, file, local, list: node && { node, attribute: outer.name } }];
  });
}

/** Empty unless the block is repeated by such addresses. */
export function addressReads({ kind, block, file }: Declaration, module: Module): AddressRead[] {
  const repeater = repeaterOf(block);
  if (kind !== "resource" || !repeater || readsIn(repeater, file, module, new Set()).length === 0) return [];
  const seen = new Set<string>();
  return allArguments(block).flatMap(({ value }) => readsIn(value, file, module, seen));
}

export function appsIn(reads: readonly AddressRead[]): Declaration[] {
  return [...new Set(reads.map(({ app }) => app))];
}
