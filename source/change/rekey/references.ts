// What else names a block whose keys change.

import { parseAddress, type Step } from "../../hcl/address.ts";
import { type AddressUse, referencesIn } from "../../hcl/addresses.ts";
import { keySuffix, withoutKeys } from "../../hcl/instance-address.ts";
import { moveOfBlock } from "../../hcl/moved.ts";
import { argumentOf, type BlockNode, type Expression, isPath, plainText } from "../../hcl/syntax/tree.ts";
import { doubtAboutCallers } from "../../repository/evaluation/evidence.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import type { FileEdit, SourceFile } from "../../repository/source-file.ts";
import { type Referrer, referrersInTests, referrersOf } from "../../repository/tracing/references.ts";
import type { KeyChange, Moves } from "./key-change.ts";
import type { KnownMoves } from "./known-moves.ts";

interface ReferenceEdits {
  readonly edits: readonly FileEdit[];
  readonly notes: readonly string[];
}

/**
 * Whether new moves can follow on from an older `moved` block that names the block at `path`. The engine refuses a move
 * from a key that is declared again, and two moves to one key.
 */
function canFollow(moved: BlockNode, path: string, moves: Moves, isOwn: boolean): boolean {
  const { from, to } = moveOfBlock(moved);
  const names = (address: string): boolean => `${withoutKeys(address)}.`.startsWith(`${path}.`);
  const keyIn = (address: string): Step | undefined => {
    const steps = parseAddress(address) ?? [];
    const last = steps.filter(({ kind }) => kind === "name")[path.split(".").length - 1];
    return last && steps[steps.indexOf(last) + 1];
  };
  const isName = (step: Step | undefined): boolean => step?.kind === "key" && typeof step.key === "string";
  const [source, target] = [keyIn(from), keyIn(to)];
  if (names(from) && (!isOwn || !names(to) || withoutKeys(from) !== path || isName(source))) return false;
  return !names(to) || !moves.some(([old, key]) => old !== key && target?.kind === "key" && target.key === key);
}

/** A `moved`, `import` or `removed` block of a caller that relies on the block's keys. */
function namedAbove({ caller }: ModuleInstance, path: string, moves: Moves): string | undefined {
  if (!caller) return undefined;
  const full = `${caller.call.address}.${path}`;
  const found = caller.instance.module.blocks.find(
    ({ kind, block, file }) =>
      /^(moved|import|removed)$/.test(kind) &&
      block.arguments.some(({ value }) =>
        `${file.slice(value).replace(/\[[^\]]*\]|"/g, "")}.`.startsWith(`${full}.`),
      ) &&
      (kind !== "moved" || file.isJson || !canFollow(block, full, moves, false)),
  );
  return found ? found.file.where(found.block) : namedAbove(caller.instance, full, moves);
}

/** Whether only people read the module's outputs, as far as can be seen. */
function hasNoReaders(uses: readonly ModuleInstance[], project: Project): boolean {
  const readsState = project.modules.some(({ blocks }) =>
    blocks.some(({ type }) => /^(terraform_remote_state|tfe_outputs)$/.test(type)),
  );
  return !readsState && uses.every((use) => !use.caller && !doubtAboutCallers(use, project));
}

/** The `KEY` of `a[KEY]`. */
function keyOf({ node, ancestors }: AddressUse): Expression | undefined {
  const outer = ancestors.at(-1);
  return outer?.kind === "index" && outer.of === node ? outer.key : undefined;
}

/** For `a["old"]`, the edit that makes it `a["new"]`. */
function withNewKey(use: AddressUse, file: SourceFile, moves: Moves): FileEdit | undefined {
  const [key, outer] = [keyOf(use), use.ancestors.at(-1)];
  const written = key?.kind === "literal" ? String(key.value) : plainText(key);
  const moved = moves.find(([old]) => String(old) === written)?.[1];
  return outer && moved !== undefined ? file.replace(outer, use.address + keySuffix(moved)) : undefined;
}

/** Arguments that take addresses, and no other code. */
const ONLY_ADDRESSES = /^(depends_on|replace_triggered_by)$/;
const ONLY_ADDRESSES_IN_TESTS = /^(expect_failures|target|replace)$/;

function takesAnyCode({ from, argument }: Referrer): boolean {
  return !/^(moved|import|removed)$/.test(from.kind) && !ONLY_ADDRESSES.test(argument);
}

/** Whether it means the same under any keys. */
function needsNoKeys(use: AddressUse, isOnlyAddress: boolean): boolean {
  const outer = use.ancestors.at(-1);
  return isOnlyAddress ? !keyOf(use) : outer?.kind === "call" && outer.name === "length";
}

/**
 * `a[i]` and `element(a[*].b, count.index)` look their key up in the list, so that they follow it when it changes. Any
 * other use gets the instances in its order.
 */
function keptByPosition(
  use: AddressUse,
  file: SourceFile,
  { byPosition, asBefore }: KeyChange,
  within?: BlockNode,
): FileEdit | undefined {
  const { node, ancestors } = use;
  const whole = asBefore === undefined ? undefined : file.replace(node, asBefore);
  if (!byPosition) return whole;
  const { count, keyAt } = byPosition;
  const key = keyOf(use);
  if (key && referencesIn(key).every(({ address }) => address !== use.address))
    return file.replace(key, keyAt(file.slice(key)));
  const [outer, next] = ancestors.toReversed();
  const own = within && argumentOf(within, "count");
  const index = outer?.kind === "splat" && next?.kind === "call" && next.name === "element" ? next.args[1] : undefined;
  // With the same count, `element` never wraps round.
  if (!outer || !next || !index || !isPath(index, "count", "index") || !own || file.slice(own.value) !== count)
    return whole;
  const rest = file.slice({ start: node.end, end: outer.end }).replace(/^(\[\*\]|\.\*)/, "");
  return file.replace(next, `${file.slice(node)}[${keyAt("count.index")}]${rest}`);
}

/** A test that fails destroys nothing, so one that cannot be mended is only named. */
function mendTests(change: KeyChange, moves: Moves, { repository }: Project): ReferenceEdits {
  const { declaration, scope } = change.repeated;
  const [edits, notes]: [FileEdit[], string[]] = [[], []];
  for (const use of referrersInTests(scope.instance.module, declaration.address, repository)) {
    const { file, node, argument } = use;
    const isOnlyAddress = ONLY_ADDRESSES_IN_TESTS.test(argument);
    if (needsNoKeys(use, isOnlyAddress)) continue;
    // A test may give other values, so only a key that was a name is the same there.
    const byName = change.hadNames ? withNewKey(use, file, moves) : undefined;
    const edit = file.isJson ? undefined : (byName ?? (isOnlyAddress ? undefined : keptByPosition(use, file, change)));
    if (edit) edits.push(edit);
    else
      notes.push(
        `The test at ${file.where(node)} may rely on the old keys of \`${declaration.address}\`. Run \`terraform test\`, and correct it if it fails.`,
      );
  }
  return { edits, notes };
}

/** Edits that leave every reference with the value that it has now. A string says which one cannot keep it. */
export function keepReferences(
  change: KeyChange,
  { moves, hasShifted }: KnownMoves,
  project: Project,
): ReferenceEdits | string {
  const { repeated, byPosition, hadNames } = change;
  const { address, block } = repeated.declaration;
  const { module } = repeated.scope.instance;
  const uses = project.uses(module);
  const relies = (where: string): string => `${where} relies on its current keys or order, so change the two together.`;
  const above = uses.map((use) => namedAbove(use, address, moves)).find(Boolean);
  if (above) return relies(above);
  const edits: FileEdit[] = [];
  const notes: string[] = [];
  for (const referrer of referrersOf(module, address)) {
    const { node, from, argument } = referrer;
    if (from.kind === "moved" && !from.file.isJson && canFollow(from.block, address, moves, true)) continue;
    if (needsNoKeys(referrer, ONLY_ADDRESSES.test(argument))) continue;
    const outer = referrer.ancestors.at(-1);
    const key = keyOf(referrer);
    const isList =
      outer?.kind === "splat" ||
      (outer?.kind === "for" && !outer.keyName) ||
      (outer?.kind === "call" && outer.name === "values");
    // A position means whichever item is there. Only an import is about one object, and `depends_on` ignores the key.
    const namesOneObject = hadNames || from.kind === "import" || argument === "depends_on";
    const byName =
      namesOneObject && from.kind !== "moved" && !hasShifted ? withNewKey(referrer, from.file, moves) : undefined;
    const followsList =
      takesAnyCode(referrer) &&
      (byPosition || from.kind === "output" || key?.kind === "literal" || plainText(key) !== undefined);
    const edit = byName ?? (followsList ? keptByPosition(referrer, from.file, change, from.block) : undefined);
    if (edit && hasShifted && from.kind !== "output")
      notes.push(
        `${from.file.where(node)} reads \`${address}\` by position, and the list has changed since the last apply. The plan may change what is made from it, unless that gets new keys too.`,
      );
    if (edit) edits.push(edit);
    else if (from.kind === "output" && (isList || !outer) && hasNoReaders(uses, project)) {
      if (argumentOf(block, "count")) edits.push(from.file.replace(node, `values(${address})`));
      notes.push(`\`${from.address}\` now gives the instances of \`${address}\` in the order of their new keys.`);
    } else return relies(from.file.where(node));
  }
  const inTests = mendTests(change, moves, project);
  return { edits: [...edits, ...inTests.edits], notes: [...notes, ...inTests.notes] };
}
