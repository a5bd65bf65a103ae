import { argumentOf, type BlockNode, blocksOf } from "../../hcl/syntax/tree.ts";
import { lifecycleSetting } from "../../repository/lifecycle.ts";
import type { Declaration } from "../../repository/module.ts";
import type { FileEdit, SourceFile } from "../../repository/source-file.ts";
import { addFirstItem } from "./blocks.ts";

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
