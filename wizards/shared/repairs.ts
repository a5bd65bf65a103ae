import type {
  AddressUse,
  Body,
  Declaration,
  Expression,
  FileEdit,
  Module,
  SourceFile,
  TreeNode,
} from "../../source/sdk/syntax.ts";
import { allArguments, isPath, referencesIn, walk } from "../../source/sdk/syntax.ts";

export interface Use {
  readonly node: Expression;
  /** From the outside in. */
  readonly ancestors: readonly TreeNode[];
  readonly argument: string;
}

/** Where a block uses `each.key`, `each.value` or `count.index`. */
export function usesOf(body: Body, root: string, name: string): Use[] {
  const uses: Use[] = [];
  for (const argument of allArguments(body)) {
    walk(argument.value, (node, ancestors) => {
      if (node.kind === "attribute" && isPath(node, root, name))
        uses.push({ node, ancestors: [...ancestors], argument: argument.name });
    });
  }
  return uses;
}

/** Edits that put `text` wherever `usesOf` finds a use. */
export function replaceUses(file: SourceFile, body: Body, root: string, name: string, text: string): FileEdit[] {
  return usesOf(body, root, name).map(({ node }) => file.replace(node, text));
}

export interface Referrer extends AddressUse {
  readonly from: Declaration;
  readonly argument: string;
}

const referrers = new WeakMap<Module, Map<string, Referrer[]>>();

/** Every place in a module that names one of its blocks. */
export function referrersOf(module: Module, address: string): readonly Referrer[] {
  let index = referrers.get(module);
  if (!index) {
    index = new Map();
    for (const from of module.blocks) {
      for (const argument of allArguments(from.block)) {
        for (const reference of referencesIn(argument.value)) {
          if (!module.declared.has(reference.address) || reference.address.startsWith("var.")) continue;
          const found = index.get(reference.address) ?? [];
          found.push({ ...reference, from, argument: argument.name });
          index.set(reference.address, found);
        }
      }
    }
    referrers.set(module, index);
  }
  return index.get(address) ?? [];
}

/** `wanted`, or a variation of it that the block does not use as a name. */
export function freeName({ file, block }: Declaration, wanted: string): string {
  const text = file.slice(block);
  let name = wanted;
  while (new RegExp(`(?<![\\w."/-])${name}(?![\\w"-]| *=[^=>])`).test(text.replace(/#.*/g, ""))) name = `${name}_`;
  return name;
}

/** `merge([for …]...)`, laid out as `terraform fmt` would, giving one entry for each pair. */
export function pairedMap(outer: string, inner: string, entry: string, indent: string): string {
  return ["merge([", `  for ${outer} : {`, `    for ${inner} :`, `    ${entry}`, "  }", "]...)"].join(`\n${indent}`);
}

/** The code of a string that joins the code of each part with `/`. */
export function slashJoined(parts: readonly string[]): string {
  return `"${parts.map((part) => `\${${part}}`).join("/")}"`;
}

/** The `for_each` that takes the place of a count such as `var.enabled ? 1 : 0`, with `items` in place of the 1. */
export function toggledSet(
  file: SourceFile,
  { condition, yes, no }: Extract<Expression, { kind: "conditional" }>,
  items: string,
): string {
  const side = (branch: Expression): string => (branch.kind === "literal" && branch.value ? items : "[]");
  return `toset(${file.slice(condition)} ? ${side(yes)} : ${side(no)})`;
}
