import { referencesIn } from "../../hcl/addresses.ts";
import { isPath } from "../../hcl/syntax/tree.ts";

// What else names a block whose keys change.

import { keySuffix } from "../../hcl/instance-address.ts";
import { argumentOf, plainText } from "../../hcl/syntax/tree.ts";
import { doubtAboutCallers } from "../../repository/evaluation/evidence.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import type { FileEdit } from "../../repository/source-file.ts";
import { type Referrer, referrersOf } from "../../repository/tracing/references.ts";
import type { KeyChange } from "./key-change.ts";
import type { KnownMoves } from "./known-moves.ts";

interface ReferenceEdits {
  readonly edits: readonly FileEdit[];
  readonly notes: readonly string[];
}

/** A `moved`, `import` or `removed` block of a caller that names the block. */
function namedAbove({ caller }: ModuleInstance, path: string): string | undefined {
  if (!caller) return undefined;
  const full = `${caller.call.address}.${path}`;
  const found = caller.instance.module.blocks.find(
    ({ kind, block, file }) =>
      /^(moved|import|removed)$/.test(kind) &&
      block.arguments.some(({ value }) => `${file.slice(value).replace(/\[[^\]]*\]|"/g, "")}.`.startsWith(`${full}.`)),
  );
  return found ? found.file.where(found.block) : namedAbove(caller.instance, full);
}

/** Whether only people read the module's outputs, as far as can be seen. */
function hasNoReaders(uses: readonly ModuleInstance[], project: Project): boolean {
  const readsState = project.modules.some(({ blocks }) =>
    blocks.some(({ type }) => /^(terraform_remote_state|tfe_outputs)$/.test(type)),
  );
  return !readsState && uses.every((use) => !use.caller && !doubtAboutCallers(use, project));
}

function literalKey({ node, ancestors }: Referrer): string | undefined {
  const outer = ancestors.at(-1);
  if (outer?.kind !== "index" || outer.of !== node) return undefined;
  return outer.key.kind === "literal" ? String(outer.key.value) : plainText(outer.key);
}

/** Some arguments and blocks take only an address. */
function takesAnyCode({ from, argument }: Referrer): boolean {
  return !/^(moved|import|removed)$/.test(from.kind) && !/^(depends_on|replace_triggered_by)$/.test(argument);
}

/** `a[i]` and `element(a[*].b, count.index)` look their key up in the list. Any other use gets the instances in its order. */
function keptByPosition(
  { node, ancestors, from: { file, block } }: Referrer,
  { count, keyAt }: NonNullable<KeyChange["byPosition"]>,
  asBefore: string,
): FileEdit[] {
  const [outer, next] = ancestors.toReversed();
  if (
    outer?.kind === "index" &&
    outer.of === node &&
    referencesIn(outer.key).every(({ address }) => address !== file.slice(node))
  )
    return [file.replace(outer.key, keyAt(file.slice(outer.key)))];
  const own = argumentOf(block, "count");
  const index = outer?.kind === "splat" && next?.kind === "call" && next.name === "element" ? next.args[1] : undefined;
  // With the same count, `element` never wraps round.
  if (!outer || !next || !index || !isPath(index, "count", "index") || !own || file.slice(own.value) !== count)
    return [file.replace(node, asBefore)];
  const rest = file.slice({ start: node.end, end: outer.end }).replace(/^(\[\*\]|\.\*)/, "");
  return [file.replace(next, `${file.slice(node)}[${keyAt("count.index")}]${rest}`)];
}

/** Edits that leave every reference with the value that it has now. A string says which one cannot keep it. */
export function keepReferences(
  { repeated, asBefore, byPosition }: KeyChange,
  { moves, hasShifted }: KnownMoves,
  project: Project,
): ReferenceEdits | string {
  const { address, block } = repeated.declaration;
  const { module } = repeated.scope.instance;
  const uses = project.uses(module);
  const relies = (where: string): string => `${where} relies on its current keys or order, so change the two together.`;
  const above = uses.map((use) => namedAbove(use, address)).find(Boolean);
  if (above) return relies(above);
  const edits: FileEdit[] = [];
  const notes: string[] = [];
  for (const referrer of referrersOf(module, address)) {
    const { node, from, argument } = referrer;
    const outer = referrer.ancestors.at(-1);
    const isIndexed = outer?.kind === "index" && outer.of === node;
    const moved = moves.find(([old]) => String(old) === literalKey(referrer))?.[1];
    const isWhole = /^(depends_on|replace_triggered_by)$/.test(argument)
      ? !isIndexed
      : outer?.kind === "call" && outer.name === "length";
    const isList =
      outer?.kind === "splat" ||
      (outer?.kind === "for" && !outer.keyName) ||
      (outer?.kind === "call" && outer.name === "values");
    if (isWhole) continue;
    if (outer && moved !== undefined && from.kind !== "moved" && !hasShifted)
      edits.push(from.file.replace(outer, address + keySuffix(moved)));
    else if (byPosition && asBefore && !hasShifted && takesAnyCode(referrer))
      edits.push(...keptByPosition(referrer, byPosition, asBefore));
    else if (from.kind !== "output" || isIndexed) return relies(from.file.where(node));
    else if (asBefore) edits.push(from.file.replace(node, asBefore));
    else if ((isList || !outer) && hasNoReaders(uses, project)) {
      if (argumentOf(block, "count")) edits.push(from.file.replace(node, `values(${address})`));
      notes.push(`\`${from.address}\` now gives the instances of \`${address}\` in the order of their new keys.`);
    } else return relies(from.file.where(node));
  }
  return { edits, notes };
}
