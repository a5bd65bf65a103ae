import type { BlockNode, Body, Declaration, Expression, FileEdit, SourceFile } from "../../source/sdk/syntax.ts";
import { argumentOf, bareName, blocksOf, expressionOf, plainText } from "../../source/sdk/syntax.ts";
import { addFirstItem } from "./block-edits.ts";

export function lifecycleSetting(block: Body, name: string): Expression | undefined {
  return expressionOf(blocksOf(block, "lifecycle")[0], name);
}

/** `["boot_disk", "image"]` for `boot_disk[0].image`. Old code has it in quotes. */
function ignoredPathOf(node: Expression): string[] {
  if (node.kind === "attribute") return [...ignoredPathOf(node.of), node.name];
  if (node.kind === "index") return [...ignoredPathOf(node.of), plainText(node.key) ?? "0"];
  return bareName(node)?.split(/[.[\]"]+/) ?? [];
}

/** Whether `ignore_changes` covers the argument or map key at a path, which leaves out the positions of blocks. */
export function isIgnored(block: BlockNode, path: readonly string[]): boolean {
  const ignored = lifecycleSetting(block, "ignore_changes");
  if (ignored?.kind !== "tuple") return ignored !== undefined;
  return ignored.items
    .map((item) => ignoredPathOf(item).filter((step) => !/^\d*$/.test(step)))
    .some((steps) => steps[0] === "*" || steps.every((step, at) => step === path[at]));
}

/** Adds lines after the last thing in a block, or after its last argument. A block on one line is opened up. */
export function addLines(file: SourceFile, block: BlockNode, text: string, after: "arguments" | "all"): FileEdit {
  const outer = file.indentAt(block.start);
  const members = [...block.arguments, ...block.blocks].sort((left, right) => left.start - right.start);
  const isOneLine = !file.text.slice(block.open, block.end).includes("\n") || members.length === 0;
  const indent = isOneLine ? `${outer}  ` : file.indentAt(members[0]?.start ?? 0);
  const lines = text.replace(/^(?=.)/gm, indent);
  if (isOneLine) {
    const old = file.text.slice(block.open + 1, block.end - 1).trim();
    return file.replace({ start: block.open, end: block.end }, `{\n${old && `${indent}${old}\n`}${lines}\n${outer}}`);
  }
  const last = (after === "arguments" && block.arguments.at(-1)) || members.at(-1);
  const end = last?.end ?? block.open;
  const restOfLine = /^[^\r\n]*/.exec(file.text.slice(end, block.end - 1))?.[0] ?? "";
  return file.insert(end + restOfLine.length, `\n${lines}`);
}

/** Sets `name = value` in the block's `lifecycle`, which is added if there is none. */
export function setLifecycle({ file, block }: Declaration, name: string, value: string): FileEdit {
  const [lifecycle] = blocksOf(block, "lifecycle");
  if (!lifecycle) return addLines(file, block, `\nlifecycle {\n  ${name} = ${value}\n}`, "all");
  const old = argumentOf(lifecycle, name);
  return old ? file.replace(old.value, value) : addLines(file, lifecycle, `${name} = ${value}`, "arguments");
}

/** Adds a target such as `boot_disk[0].image` to `ignore_changes`. */
export function ignoreChanges(declaration: Declaration, target: string): FileEdit {
  const { file, block } = declaration;
  const list = lifecycleSetting(block, "ignore_changes");
  if (list?.kind !== "tuple") return setLifecycle(declaration, "ignore_changes", `[${target}]`);
  return addFirstItem(file, list, target);
}
