// Strings with `${…}` and `%{…}`, in the code and in template files.

import { remembering } from "../../base/remembering.ts";
import { parseTemplate } from "../../hcl/syntax/file.ts";
import { TooDeep } from "../../hcl/syntax/scanner.ts";
import type { Part, Template } from "../../hcl/syntax/tree.ts";
import { childrenOf, findAll, type TreeNode } from "../../hcl/syntax/walk.ts";
import type { SourceFile } from "../source-file.ts";
import { bind, evaluate, type Scope } from "./evaluate.ts";
import { firstUnknown } from "./inspect.ts";
import { turnsOf } from "./loops.ts";
import { computedFrom, joinedFrom, SENSITIVE, withMarks } from "./marks.ts";
import { symbolic, symbolicText, termOf } from "./terms.ts";
import { derived, isSequence, known, LONGEST_TEXT, SCALAR, textOf, truthOf, type Value } from "./value.ts";

function textOrScalar(value: Value): Value {
  return value.kind === "known" || termOf(value) ? value : computedFrom(SCALAR, [value]);
}

function renderIf(part: Part & { kind: "if" }, scope: Scope): Value {
  const condition = evaluate(part.condition, scope);
  const [truth, yes, no] = [truthOf(condition), render(part.yes, scope), render(part.no, scope)];
  const undecided = scope.operands ? symbolic("conditional", [condition, yes, no]) : SCALAR;
  const taken = truth === undefined ? undecided : textOrScalar(truth ? yes : no);
  // The branch that is not taken can make the text sensitive too.
  return withMarks(computedFrom(taken, [condition]), ((yes.marks ?? 0) | (no.marks ?? 0)) & SENSITIVE);
}

function renderFor(part: Part & { kind: "repeat" }, scope: Scope): Value {
  const collection = evaluate(part.collection, scope);
  const isListed = collection.kind === "list" || collection.kind === "map";
  if (!isListed && !scope.operands) return computedFrom(SCALAR, [collection]);
  const turns = turnsOf(part, scope, collection);
  if (!scope.instance.budget.spend(turns.length)) return computedFrom(SCALAR, [collection]);
  const texts = turns.map((turn) => textOrScalar(render(part.body, turn)));
  return isListed ? computedFrom(joinedText(texts, scope), [collection]) : symbolic("for", [collection, ...texts]);
}

function joinedText(values: readonly Value[], { operands }: Scope): Value {
  let text = "";
  let whole = true;
  for (const value of values) {
    const piece = textOf(value);
    // Text that we cannot see is still a prefix to Terraform.
    if (whole) text += piece ?? (value.kind === "unknown" ? "" : "\0");
    whole &&= piece !== undefined && text.length < LONGEST_TEXT;
  }
  if (operands && !whole) return symbolicText(values);
  const unknown = firstUnknown(values);
  return joinedFrom(unknown ? { ...derived(unknown), prefix: text } : whole ? known(text) : SCALAR, values);
}

function partValue(part: Part, scope: Scope): Value {
  if (part.kind === "text") return known(part.value);
  if (part.kind === "interpolation") return evaluate(part.expression, scope);
  if (part.kind === "broken") return scope.operands ? symbolic("broken", [known(scope.file.slice(part))]) : SCALAR;
  return part.kind === "if" ? renderIf(part, scope) : renderFor(part, scope);
}

export function render(parts: readonly Part[], scope: Scope): Value {
  const values: Value[] = [];
  for (const part of parts) {
    const value = partValue(part, scope);
    if (value.kind === "failed") return value;
    if (isSequence(value) && part.kind === "interpolation") {
      const [place, detail] = [scope.file.place(part.expression), scope.file.slice(part.expression)];
      return computedFrom({ kind: "failed", fault: { kind: "list-as-text", place, detail } }, [value]);
    }
    values.push(value);
  }
  return joinedText(values, scope);
}

/** The names that it uses and that no loop of its own gives. */
export function freeNames(node: TreeNode): string[] {
  if (node.kind === "name") return [node.name];
  if (node.kind !== "for" && node.kind !== "repeat") return childrenOf(node).flatMap(freeNames);
  return childrenOf(node).flatMap((child) =>
    freeNames(child).filter((name) => child === node.collection || (name !== node.keyName && name !== node.valueName)),
  );
}

/** Only OpenTofu lets one template load another. */
const isLeftOut = (node: TreeNode): boolean =>
  node.kind === "broken" || (node.kind === "call" && /^template(file|string)$/.test(node.name));

const parsedTemplate = remembering(500, (text: string): { template: Template; needs: string[] } | undefined => {
  try {
    const template = parseTemplate(text);
    if (!("kind" in template) || findAll(template, isLeftOut).length > 0) return undefined;
    return { template, needs: [...new Set(freeNames(template))] };
  } catch (error) {
    if (error instanceof TooDeep || error instanceof RangeError) return undefined;
    throw error;
  }
});

/** What `templatefile` gives. The template sees only `variables`, and must find every name there, used or not. */
export function renderTemplate(file: SourceFile, variables: Value, { instance, attempt }: Scope): Value {
  const parsed = file.text.length < LONGEST_TEXT ? parsedTemplate(file.text) : undefined;
  if (!parsed || variables.kind !== "map") return SCALAR;
  const entries = [...variables.entries];
  const areNames = entries.every(([name]) => /^[A-Za-z_][\w-]*$/.test(name));
  if (!areNames || !parsed.needs.every((name) => variables.entries.has(name))) return SCALAR;
  const scope = entries.reduce<Scope>((outer, [name, value]) => bind(outer, name, value), { instance, file, attempt });
  const result = evaluate(parsed.template, scope);
  instance.budget.spendOnText(file.text);
  // The engines differ on a template that is one `${…}` and gives no string.
  const isText = result.kind === "known" ? typeof result.value === "string" : termOf(result) !== undefined;
  return isText ? result : computedFrom(SCALAR, [result]);
}
