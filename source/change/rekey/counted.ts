// `for_each` in place of a `count` over one list.

import { contains, dottedPath, type Expression, expressionOf, unwrapped } from "../../hcl/syntax/tree.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import { type ItemField, keyCode } from "../../repository/keys/item-names.ts";
import { localAt, type Module } from "../../repository/module.ts";
import type { FileEdit, Place, SourceFile } from "../../repository/source-file.ts";
import { follow } from "../../repository/tracing/definitions.ts";
import { placesInTests } from "../../repository/tracing/references.ts";
import { evaluate, type Scope } from "../../repository/values/evaluate.ts";
import { freeName, removeAll } from "../edits/blocks.ts";
import type { Repair } from "../repair.ts";
import { KEY_BY_NAME_CURE, keyByName, type ListKeys } from "./by-name.ts";
import { measured, picksIn } from "./indexing.ts";
import { keyPartsIn } from "./keys.ts";
import type { Repeated } from "./repeated.ts";

const isZero = (expression: Expression): boolean => {
  const node = unwrapped(expression);
  return node.kind === "literal" && node.value === 0;
};

/** The list whose length a `count` is, wherever that is written and whatever else it can be. */
export function countedList({ argument, scope }: Repeated): { list: Expression; scope: Scope } | undefined {
  const whole = follow(argument.value, scope);
  const { expression: node } = whole;
  const size = node.kind === "conditional" ? follow(isZero(node.yes) ? node.no : node.yes, whole.scope) : whole;
  const list = measured(size.expression);
  return list && { list, scope: size.scope };
}

interface Code {
  readonly node: Expression;
  readonly file: SourceFile;
}

/** A `count` that is the length of one list, or else 0. */
interface Count {
  readonly list: Code;
  readonly toggle?: Code & { readonly isOn: boolean };
  /** The locals that it is written through. */
  readonly locals: readonly string[];
}

/** Only locals are followed: another caller may give a variable another value. */
function readCount({ argument, declaration, scope }: Repeated): Count | undefined {
  const locals: string[] = [];
  const pastLocals = ({ node, file }: Code): Code => {
    const address = dottedPath(unwrapped(node))?.join(".") ?? "";
    const local = locals.includes(address) ? undefined : localAt(scope.instance.module, address);
    if (!local || local.file.isJson) return { node: unwrapped(node), file };
    locals.push(address);
    return pastLocals({ node: local.argument.value, file: local.file });
  };
  const whole = pastLocals({ node: argument.value, file: declaration.file });
  const { node, file } = whole;
  if (node.kind === "conditional" && isZero(node.yes) === isZero(node.no)) return undefined;
  const toggle = node.kind === "conditional" ? { node: node.condition, file, isOn: isZero(node.no) } : undefined;
  const size = node.kind === "conditional" ? pastLocals({ node: toggle?.isOn ? node.yes : node.no, file }) : whole;
  const list = measured(size.node);
  return list && { list: { node: list, file: size.file }, toggle, locals };
}

/** Where a module's code may name a local, which a search of the text never misses. */
function mentionsOf(address: string, { files }: Module): Place[] {
  const name = new RegExp(`(?<![\\w-])${address.replace(".", "\\s*(?:\\.\\s*|\\[\\W*)")}(?![\\w-])`, "g");
  return files.flatMap(({ source }) =>
    [...source.text.matchAll(name)].map(({ index, 0: text }) =>
      source.place({ start: index, end: index + text.length }),
    ),
  );
}

/** Removes the local that only this `count` used. Several counts that use one are changed one after the other. */
function withoutSpareLocal(
  [address]: readonly string[],
  { scope }: Repeated,
  { repository }: Project,
): { edits: FileEdit[]; reads: Place[] } {
  const { module } = scope.instance;
  const local = address === undefined ? undefined : localAt(module, address);
  if (address === undefined || !local) return { edits: [], reads: [] };
  const { file, argument } = local;
  const mentions = mentionsOf(address, module);
  const [holder, overridden] = module.blocks.filter(
    ({ kind, block }) => kind === "locals" && expressionOf(block, argument.name),
  );
  const isSpare = mentions.length === 1 && !overridden && placesInTests(module, address, repository).length === 0;
  const isAlone = holder?.block.arguments.length === 1 && contains(holder.block, argument);
  return {
    edits: isSpare ? removeAll(file, [isAlone ? holder.block : argument]) : [],
    reads: [file.place(argument), ...mentions],
  };
}

/** Whether all items have one type. A conditional converts those of any other list, or refuses them. */
function hasOneType({ node }: Code, module: Module): boolean {
  const variable = module.declared.get(dottedPath(node)?.join(".") ?? "");
  const type = variable?.kind === "variable" ? expressionOf(variable.block, "type") : undefined;
  return type?.kind === "call" && type.name === "list";
}

export function countToForEach(repeated: Repeated, project: Project): Repair | string {
  const { declaration, argument } = repeated;
  const { address, file } = declaration;
  const { module } = repeated.scope.instance;
  const count = readCount(repeated);
  if (!count) return `${KEY_BY_NAME_CURE} Its \`count\` is not simply the length of one list.`;
  const { toggle } = count;
  const code = count.list.file.slice(count.list.node);
  const { picks, onlyPicks } = picksIn(declaration);
  const own = picks.filter((pick) => file.slice(pick.list) === code);
  const other = picks.find((pick) => !own.includes(pick));
  if (other)
    return `${KEY_BY_NAME_CURE} It also picks from \`${file.slice(other.list).slice(0, 60)}\` by position: key that by name first, or join the two lists.`;
  const list = own[0]?.list;
  if (!list || !onlyPicks || picks.some(({ index }) => index.kind !== "attribute"))
    return `${KEY_BY_NAME_CURE} It uses \`count.index\` as a number, which new keys would change.`;
  const indexable = /^(conditional|splat)$/.test(list.kind) ? `(${code})` : code;
  const [item = "", position = ""] = ["item", "position"].map((name) => freeName(declaration, name));
  const isText = (fields: readonly ItemField[]): boolean =>
    fields.length === 0 &&
    project.uses(module).every((use) => {
      const items = evaluate(list, use.scope(file));
      return items.kind === "list" && items.items.every((one) => one.kind === "known" && typeof one.value === "string");
    });
  // While it is switched off, the list may be null or fail, so nothing may read it then.
  const switched = (on: string, off: string): string => {
    const sides = toggle?.isOn ? [on, off] : [off, on];
    return toggle ? `${toggle.file.slice(toggle.node)} ? ${sides.join(" : ")}` : on;
  };
  const byPosition = `${position} in range(${switched(`length(${code})`, "0")})`;
  const itemAt = `${indexable}[${position}]`;
  const forEach = (fields: readonly ItemField[]): string => {
    if (isText(fields)) return switched(`toset(${code})`, "toset([])");
    return !toggle || hasOneType(count.list, module)
      ? switched(`{ for ${item} in ${code} : ${keyCode(item, fields)} => ${item} }`, "{}")
      : `{ for ${byPosition} : ${keyCode(itemAt, fields)} => ${itemAt} }`;
  };
  const spare = withoutSpareLocal(count.locals, repeated, project);
  const keys: ListKeys = {
    list,
    condition: toggle && argument.value,
    copiesIn: (use) =>
      use.repetition(declaration).copies.map((copy) => ({ old: copy.key ?? undefined, scope: copy.scope })),
    codeFor: (fields) => ({
      edits: [
        file.replace(argument, `for_each = ${forEach(fields)}`),
        ...picks.map((pick) => file.replace(pick.node, "each.value")),
        ...spare.edits,
      ],
      reads: spare.reads,
      parts: keyPartsIn(
        own.map(({ node }) => file.slice(node)),
        fields,
      ),
      byPosition: { count: file.slice(argument.value), keyAt: (index) => keyCode(`${indexable}[${index}]`, fields) },
      asBefore: toggle
        ? `[for ${byPosition} : ${address}[${keyCode(itemAt, fields)}]]`
        : `[for ${item} in ${code} : ${address}[${keyCode(item, fields)}]]`,
    }),
  };
  return keyByName(repeated, keys, project);
}
