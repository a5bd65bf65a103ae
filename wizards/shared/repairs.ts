import { usesOf } from "../../source/sdk/rules.ts";
import type { Body, Expression, FileEdit, SourceFile } from "../../source/sdk/syntax.ts";

/** Edits that put `text` wherever `usesOf` finds a use. */
export function replaceUses(file: SourceFile, body: Body, root: string, name: string, text: string): FileEdit[] {
  return usesOf(body, root, name).map(({ node }) => file.replace(node, text));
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
