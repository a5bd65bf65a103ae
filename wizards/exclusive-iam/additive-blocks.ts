// The blocks that take the place of an exclusive one. Each is a copy of it, so that comments and settings stay.

import { blockEdit } from "../../source/sdk/change.ts";
import {
  dependenciesOf,
  dependsOnInputs,
  doubtAboutCallers,
  enabledOf,
  evaluate,
  isNull,
  isSensitive,
  isSequence,
  isToggle,
  membersOf,
  type Project,
  type Scope,
  sourcesOf,
  textOf,
  textsOf,
  unknownIn,
} from "../../source/sdk/rules.ts";
import type { Argument, Declaration, Expression, FileEdit, Module } from "../../source/sdk/syntax.ts";
import {
  argumentOf,
  blocksOf,
  contains,
  expressionOf,
  plainText,
  referencesIn,
  walk,
} from "../../source/sdk/syntax.ts";
import { pairedMap, replaceUses, slashJoined, toggledSet } from "../shared/repairs.ts";
import { repeaterOf } from "../shared/repeater.ts";
import { headerOf } from "../shared/settings.ts";

export interface AdditiveBlock {
  readonly address: string;
  readonly text: string;
  /** Whether it has the same instances as the old block. */
  readonly keepsKeys: boolean;
}

/** How one new block differs from the old. */
interface Shape {
  readonly member: string;
  readonly edits: readonly FileEdit[];
}

const LISTS = /^(roles|users|groups|members)$/;

function scopesOf(declaration: Declaration, module: Module, project: Project): Scope[] {
  return project.uses(module).flatMap((use) => {
    const { copies } = use.repetition(declaration);
    return copies.length > 0 ? copies.map(({ scope }) => scope) : use.scope(declaration.file);
  });
}

/** Whether the items can be keys in every use, also in a new environment: known during the plan, and not secret. */
function canBeKeys(list: Expression, scope: Scope, project: Project): boolean {
  const value = evaluate(list, scope);
  if ([value, ...membersOf(value)].some(isSensitive) || unknownIn(value)) return false;
  const sources = sourcesOf(list, scope).flatMap(({ declaration, scope: where }) =>
    declaration ? { declaration, where } : [],
  );
  const hasOtherCallers = sources.some(
    ({ declaration, where }) => declaration.kind === "variable" && doubtAboutCallers(where.instance, project),
  );
  if (hasOtherCallers) return false;
  if (isNull(value) || textsOf(value)) return true;
  // Only a root module's own variables are sure to be known. `sourcesOf` does not see a module that is not on disk.
  const usesModule = dependenciesOf(list, scope).names.some(({ address }) => address.startsWith("module."));
  return !usesModule && sources.every(({ declaration }) => declaration.kind === "variable");
}

function mayBeNull(list: Expression, scope: Scope): boolean {
  const hasNullDefault = sourcesOf(list, scope).some(({ declaration }) => {
    const fallback = declaration?.kind === "variable" ? expressionOf(declaration.block, "default") : undefined;
    return fallback?.kind === "literal" && fallback.value === null;
  });
  return hasNullDefault || isNull(evaluate(list, scope));
}

/** Whether an entry is `""` or null with the values in sight, or with a default. AWS's old resource skips those. */
function holdsBlank(list: Expression, scope: Scope): boolean {
  const defaults = sourcesOf(list, scope).flatMap(({ declaration, scope: where }) => {
    const fallback = declaration?.kind === "variable" ? expressionOf(declaration.block, "default") : undefined;
    return declaration && fallback ? evaluate(fallback, where.instance.scope(declaration.file)) : [];
  });
  let hasBlankText = false;
  walk(list, (node) => {
    hasBlankText ||= node.kind === "template" && plainText(node) === "";
  });
  const values = [...membersOf(evaluate(list, scope)), ...defaults, ...defaults.flatMap(membersOf)];
  return hasBlankText || values.some((value) => isNull(value) || textOf(value) === "");
}

/** OpenTofu refuses `enabled` beside `for_each`, so its condition goes into the list. */
function withoutEnabled({ file, block }: Declaration): FileEdit[] {
  return blocksOf(block, "lifecycle").flatMap((lifecycle) => {
    const enabled = argumentOf(lifecycle, "enabled");
    const isAlone = lifecycle.arguments.length + lifecycle.blocks.length === 1;
    return enabled ? blockEdit.removeAll(file, [isAlone ? lifecycle : enabled]) : [];
  });
}

/** One instance for each item of the list. Undefined under a `count` that is more than a switch. */
function repeated(
  declaration: Declaration,
  list: Argument,
  items: (edits: readonly FileEdit[]) => string,
): Shape | undefined {
  const { block, file } = declaration;
  const [forEach, count, first = list] = [
    argumentOf(block, "for_each"),
    argumentOf(block, "count"),
    block.arguments[0],
  ];
  const indent = file.indentAt(first.start);
  const renamed = (root: string, name: string, text: string): FileEdit[] => replaceUses(file, block, root, name, text);
  if (forEach) {
    const [key = "", value = "", member = ""] = ["key", "value", list.name.slice(0, -1)].map((name) =>
      blockEdit.freeName(declaration, name),
    );
    const inner = `${member} in toset(${items([...renamed("each", "key", key), ...renamed("each", "value", value)])})`;
    const entry = `${slashJoined([key, member])} => { key = ${key}, value = ${value}, member = ${member} }`;
    const pairs = pairedMap(`${key}, ${value} in ${file.slice(forEach.value)}`, inner, entry, indent);
    const renames = [...renamed("each", "key", "each.value.key"), ...renamed("each", "value", "each.value.value")];
    return { member: "each.value.member", edits: [file.replace(forEach.value, pairs), ...renames] };
  }
  if (!count) {
    const head = /^.*/.exec(file.text.slice(block.open + 1))?.[0] ?? "";
    const enabled = enabledOf(block);
    const condition = enabled && (enabled.kind === "conditional" ? `(${file.slice(enabled)})` : file.slice(enabled));
    const all = condition ? `${condition} ? ${items([])} : []` : items([]);
    const added = file.insert(block.open + 1 + head.length, `\n${indent}for_each = toset(${all})\n`);
    return { member: "each.value", edits: [added, ...withoutEnabled(declaration)] };
  }
  if (!isToggle(block) || count.value.kind !== "conditional") return undefined;
  const renames = renamed("count", "index", "0");
  const switched = file.replace(count, `for_each = ${toggledSet(file, count.value, items(renames))}`);
  return { member: "each.value", edits: [switched, ...renames] };
}

function shapesOf(
  declaration: Declaration,
  list: Argument,
  scopes: readonly Scope[],
  project: Project,
): Shape[] | string {
  const { block, file, type } = declaration;
  const { value } = list;
  const areKeys = (some: Expression): boolean => scopes.every((scope) => canBeKeys(some, scope, project));
  const skipsBlanks = type.startsWith("aws_");
  const hasBlank = (some: Expression): boolean => skipsBlanks && scopes.some((scope) => holdsBlank(some, scope));
  if (value.kind === "tuple") {
    if (value.items.some((item) => scopes.some((scope) => isSequence(evaluate(item, scope)))))
      return `An entry of \`${list.name}\` is itself a list.`;
    if (value.items.length < 2 || repeaterOf(block) || !areKeys(value)) {
      const shapes = value.items.map((item): Shape | undefined => {
        const alone = { ...value, items: [item] };
        if (!hasBlank(alone)) return { member: file.slice(item), edits: [] };
        const unlessBlank = (edits: readonly FileEdit[]): string => `compact([${file.edited(item, edits)}])`;
        return areKeys(alone) ? repeated(declaration, list, unlessBlank) : undefined;
      });
      return shapes.every((shape) => shape !== undefined)
        ? shapes
        : `An entry of \`${list.name}\` may be empty. The old resource skips such an entry, and the new one would fail.`;
    }
  }
  if (!areKeys(value))
    return `The entries of \`${list.name}\` may be secret or unknown until apply, so \`for_each\` needs names that you choose.`;
  const isNullable = scopes.some((scope) => mayBeNull(value, scope));
  // Values that are not in sight may hold an empty name too.
  const mayHaveBlank = hasBlank(value) || (skipsBlanks && scopes.some((scope) => dependsOnInputs(value, scope)));
  const shape = repeated(declaration, list, (edits) => {
    const items = isNullable ? `coalesce(${file.edited(value, edits)}, [])` : file.edited(value, edits);
    return mayHaveBlank ? `compact(${items})` : items;
  });
  return shape ? [shape] : "It is repeated by position, so its instances have no names to build keys from.";
}

/** An argument goes with its line, unless a comment shares that. */
function withoutArgument({ file }: Declaration, { start, end }: Argument): FileEdit {
  const lineEnd = /^[ \t]*\r?\n/.exec(file.text.slice(end))?.[0].length;
  return file.replace(
    lineEnd ? { start: start - file.indentAt(start).length, end: end + lineEnd } : { start, end },
    "",
  );
}

/** A string says why there are none. */
export function additiveBlocks(declaration: Declaration, module: Module, project: Project): AdditiveBlock[] | string {
  const { block, file, type, name } = declaration;
  const isGoogle = type.startsWith("google_");
  const lists = block.arguments.filter((one) => LISTS.test(one.name));
  const scopes = scopesOf(declaration, module, project);
  if (file.position(block.open).line === file.position(block.end).line) return "Its block is written on one line.";
  const made: AdditiveBlock[] = [];
  for (const list of lists.filter(({ value }) => value.kind !== "literal")) {
    const shapes = shapesOf(declaration, list, scopes, project);
    if (typeof shapes === "string") return shapes;
    const argument = list.name.slice(0, -1);
    const newType = isGoogle ? type.replace(/binding$/, "member") : `aws_iam_${argument}_policy_attachment`;
    const dropped = block.arguments.filter(
      (one) => one !== list && (lists.includes(one) || (!isGoogle && one.name === "name")),
    );
    for (const [index, { member, edits }] of shapes.entries()) {
      const item = shapes.length > 1 && list.value.kind === "tuple" ? list.value.items[index] : undefined;
      const about = referencesIn(item)[0]?.address.split(".").at(-1) ?? index + 1;
      let newName = item ? `${name}_${about}` : name;
      const isTaken = (address: string): boolean =>
        module.declared.has(address) || made.some((one) => one.address === address);
      while (isTaken(`${newType}.${newName}`)) newName += "_2";
      const text = file.edited(block, [
        file.replace(headerOf(declaration), `resource "${newType}" "${newName}" `),
        ...edits.filter((edit) => ![list, ...dropped].some((one) => contains(one, edit))),
        ...dropped.map((one) => withoutArgument(declaration, one)),
        file.replace(list, `${argument} = ${member}`),
      ]);
      // A line that went may have stood alone between two empty ones.
      const tidy = text.replace(/^(.*\{\r?\n)(\r?\n)+/, "$1").replace(/(\r?\n)+(\r?\n\})$/, "$2");
      made.push({ address: `${newType}.${newName}`, text: tidy, keepsKeys: edits.length === 0 });
    }
  }
  return made.length > 0 ? made : "Its list is empty.";
}
