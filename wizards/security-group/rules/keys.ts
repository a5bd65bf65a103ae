// A rule that is keyed by its place in a list is replaced whenever an earlier one comes or goes, however it is split.

import { rekey } from "../../../source/sdk/change.ts";
import {
  dependenciesOf,
  evaluate,
  isToggle,
  type ModuleInstance,
  type Scope,
  textOf,
  turnsOf,
  typeOf,
  unknownIn,
  usesOf,
} from "../../../source/sdk/rules.ts";
import {
  type Declaration,
  dottedPath,
  type Expression,
  expressionOf,
  loopsAround,
  mentions,
  type TreeNode,
  unwrapped,
  walk,
} from "../../../source/sdk/syntax.ts";

const MOST_TURNS = 20;
const GIVES_POSITIONS = /^(range|index)$/;

function scopesAt(node: TreeNode, ancestors: readonly TreeNode[], scope: Scope): Scope[] {
  return loopsAround(node, ancestors).reduce(
    (scopes, loop) => scopes.flatMap((outer) => turnsOf(loop, outer)).slice(0, MOST_TURNS),
    [scope],
  );
}

/** Whether a position in a list goes into a value, through any local, variable or module output. */
export function usesPositions(expression: Expression, scope: Scope): boolean {
  let found = false;
  for (const written of dependenciesOf(expression, scope).code) {
    walk(written.expression, (node, ancestors) => {
      if (node.kind === "call") found ||= GIVES_POSITIONS.test(node.name);
      if (node.kind !== "for" || !node.keyName) return;
      if (![node.key, node.value].some((part) => part && mentions(part, node.keyName))) return;
      found ||= scopesAt(node, ancestors, written.scope).some(
        (inner) => !/^(map|set)$/.test(typeOf(evaluate(node.collection, inner)) ?? ""),
      );
    });
  }
  return found;
}

/** What picks the group: `each.value.service` in `var.ids[each.value.service]`. An id may be unknown until apply. */
function selectorsIn(expression: Expression): Expression[] {
  if (!mentions(expression, "each")) return [];
  const inner = unwrapped(expression);
  if (inner.kind === "attribute" && !dottedPath(inner)) return selectorsIn(inner.of);
  const [from, key] =
    inner.kind === "index" ? [inner.of, inner.key] : inner.kind === "call" && inner.name === "lookup" ? inner.args : [];
  return from && key && !mentions(from, "each") ? [key] : [inner];
}

/**
 * What tells the instances of a rule apart to AWS, apart from the address. Undefined when the group has no name that
 * is known during the plan and stays the same.
 */
export function namingParts(declaration: Declaration, uses: readonly ModuleInstance[]): Expression[] | undefined {
  const { block, file } = declaration;
  const scopes = uses.flatMap((use) => use.repetition(declaration).copies.map(({ scope }) => scope));
  const group = expressionOf(block, "security_group_id");
  const selectors = group ? selectorsIn(group) : [];
  const isStableName = (selector: Expression): boolean =>
    !/\beach\.key\b/.test(file.slice(selector)) &&
    scopes.every((scope) => /\D/.test(textOf(evaluate(selector, scope)) ?? ""));
  const settings = ["type", "protocol", "from_port", "to_port"]
    .flatMap((name) => expressionOf(block, name) ?? [])
    .filter((value) => mentions(value, "each"));
  const isPlanned = (setting: Expression): boolean => !scopes.some((scope) => unknownIn(evaluate(setting, scope)));
  const forEach = expressionOf(block, "for_each");
  const secrets =
    forEach &&
    new rekey.ItemSecrets(
      forEach,
      uses.map((use) => use.scope(file)),
    );
  const isSecret = (part: Expression): boolean =>
    scopes.some((scope) => secrets?.ofValue(evaluate(part, scope)) === "whole");
  if (!selectors.every(isStableName) || !settings.every(isPlanned) || [...selectors, ...settings].some(isSecret))
    return undefined;
  return [...new Map([...selectors, ...settings].map((part) => [file.slice(part), unwrapped(part)])).values()];
}

/** The nearest call above a use of a module whose copies go by position. */
export function positionalCall({ caller }: ModuleInstance): Declaration | undefined {
  if (!caller) return undefined;
  const { call, instance } = caller;
  const forEach = expressionOf(call.block, "for_each");
  const isPositional = forEach
    ? usesPositions(forEach, instance.scope(call.file))
    : !isToggle(call.block) &&
      usesOf(call.block, "count", "index").some(({ ancestors }) => /^(index|call)$/.test(ancestors.at(-1)?.kind ?? ""));
  return isPositional ? call : positionalCall(instance);
}
