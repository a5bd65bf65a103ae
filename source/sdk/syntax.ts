// Terraform as it is written. See docs/sdk.md.

export { type AddressUse, addressesIn, referencesIn } from "../hcl/addresses.ts";
export { applyEdits, wholeLines } from "../hcl/edits.ts";
export { parseExpression, parseTemplate } from "../hcl/syntax/file.ts";
export {
  type Argument,
  allArguments,
  argumentOf,
  type BlockNode,
  type Body,
  type Broken,
  bareName,
  blocksOf,
  type Call,
  contains,
  dottedPath,
  type Expression,
  expressionOf,
  type For,
  type Interpolation,
  type Loop,
  type Name,
  namesIn,
  type Part,
  plainText,
  type Span,
  type Template,
  unwrapped,
} from "../hcl/syntax/tree.ts";
export { childrenOf, findAll, isLoopName, loopsAround, mentions, type TreeNode, walk } from "../hcl/syntax/walk.ts";
export { satisfiable } from "../hcl/versions.ts";
export { isIgnored, lifecycleSetting } from "../repository/lifecycle.ts";
export { blocksInEffect, type Declaration, isLibrary, type Module } from "../repository/module.ts";
export { enginePinsOf } from "../repository/pins.ts";
export { type FileEdit, type Place, SourceFile } from "../repository/source-file.ts";
