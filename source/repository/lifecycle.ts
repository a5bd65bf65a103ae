import { type Body, bareName, blocksOf, type Expression, expressionOf, plainText } from "../hcl/syntax/tree.ts";

export function lifecycleSetting(block: Body, name: string): Expression | undefined {
  return expressionOf(blocksOf(block, "lifecycle")[0], name);
}

/** `["boot_disk", "0", "image"]` for `boot_disk[0].image`. Old code has it in quotes. */
function ignoredPathOf(node: Expression): string[] {
  if (node.kind === "attribute") return [...ignoredPathOf(node.of), node.name];
  if (node.kind === "index")
    return [
      ...ignoredPathOf(node.of),
      node.key.kind === "literal" ? String(node.key.value) : (plainText(node.key) ?? "0"),
    ];
  return bareName(node)?.split(/[.[\]"]+/) ?? [];
}

/** What `ignore_changes` names. The empty path stands for all. */
export function ignoredPathsOf(block: Body): string[][] {
  const ignored = lifecycleSetting(block, "ignore_changes");
  if (ignored?.kind !== "tuple") return ignored ? [[]] : [];
  return ignored.items.map((item) => ignoredPathOf(item).filter((step) => step !== "" && step !== "*"));
}

/** Whether `ignore_changes` covers the argument or map key at a path, which leaves out the positions of blocks. */
export function isIgnored(block: Body, path: readonly string[]): boolean {
  return ignoredPathsOf(block).some((steps) =>
    steps.filter((step) => !/^\d+$/.test(step)).every((step, at) => step === path[at]),
  );
}
