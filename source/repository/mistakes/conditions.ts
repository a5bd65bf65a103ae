// The author's own rules: `validation` and `precondition` blocks.

import { type BlockNode, blocksOf, expressionOf, plainText } from "../../hcl/syntax/tree.ts";
import type { Declaration } from "../module.ts";
import type { SourceFile } from "../source-file.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { isSensitive } from "../values/marks.ts";
import { textOf } from "../values/value.ts";
import { isSure, sureTruthOf } from "./certainty.ts";
import { type Mistake, mistake } from "./mistake.ts";

/** A rule's `error_message` on one line. It stays as it is written where its values are not known or may be secret. */
export function errorMessageOf(rule: BlockNode, scope: Scope, showsValues: boolean = true): string {
  const written = expressionOf(rule, "error_message");
  if (!written) return "";
  const value = evaluate(written, scope);
  const text = showsValues && isSure(value) && !isSensitive(value) ? textOf(value) : undefined;
  return (text ?? plainText(written) ?? scope.file.slice(written).replace(/^"|"$/g, "")).replace(/\s+/g, " ").trim();
}

/** What the author says of a rule that certainly fails, as a sentence. Undefined for any other rule. */
export function complaintOf(rule: BlockNode, scope: Scope): string | undefined {
  const condition = expressionOf(rule, "condition");
  if (!condition || sureTruthOf(evaluate(condition, scope)) !== false) return undefined;
  // Only a deployment's values have their secrets marked.
  return errorMessageOf(rule, scope, !scope.instance.open).replace(/(?<![.!?])$/, ".");
}

/** What tells a rule from the others of its block, wherever it stands. */
export function ruleName(rule: BlockNode, file: SourceFile): string {
  return file.slice(expressionOf(rule, "condition") ?? rule).replace(/\s+/g, "");
}

export function preconditionMistakes({ address, block, file }: Declaration, scope: Scope): Mistake[] {
  return [block, ...blocksOf(block, "lifecycle")]
    .flatMap((body) => blocksOf(body, "precondition"))
    .flatMap((rule) => {
      const complaint = complaintOf(rule, scope);
      const message = `A precondition of \`${address}\` is not met: ${complaint}`;
      return complaint ? mistake("validation", file.header(rule), `${address} ${ruleName(rule, file)}`, message) : [];
    });
}
