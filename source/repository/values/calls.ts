import { resolve } from "node:path";
import type { Call, Expression } from "../../hcl/syntax/tree.ts";
import { evaluate, type Scope } from "./evaluate.ts";
import { callFileFunction, editsAt } from "./file-functions.ts";
import { filesMatching } from "./fileset.ts";
import { callFunction } from "./functions.ts";
import { identityOf, oneOf, unknownIn } from "./inspect.ts";
import { computedFrom, DEFAULTED, exactIf, guessed, inherited, LASTING, marksWithin, withMarks } from "./marks.ts";
import { symbolic } from "./terms.ts";
import { derived, FAILED, known, list, membersOf, OPAQUE, SCALAR, textOf, type Value } from "./value.ts";

const WANTS_SCALARS = /^(compact|sort|join|anytrue|alltrue|zipmap|transpose)$/;

/** An empty collection may be one of objects, which such a function refuses. */
function hasUnseenType(value: Value): boolean {
  if (value.kind !== "list" && value.kind !== "map") return false;
  const members = membersOf(value);
  return members.length === 0 ? value.form !== "structural" : value.kind === "map" && members.some(hasUnseenType);
}

function attempt(args: readonly Expression[], outer: Scope): Value {
  const scope = { ...outer, attempt: { mayFail: false } };
  const candidates: Value[] = [];
  let lasting = 0;
  for (const argument of args) {
    const value = evaluate(argument, scope);
    lasting |= marksWithin(value) & LASTING;
    if (value.kind === "failed") continue;
    // `try` gives up on a value with anything unknown in it, even one whose keys are known.
    const unknown = value.kind === "opaque" ? undefined : unknownIn(value);
    if (candidates.length === 0 && unknown) return derived(unknown, false);
    candidates.push(value);
    if (identityOf(value) !== undefined || (value.kind !== "opaque" && candidates.length === 1)) break;
  }
  const [only = FAILED] = candidates;
  return withMarks(exactIf(!scope.attempt.mayFail, candidates.length > 1 ? oneOf(candidates) : only), lasting);
}

/** The same where terms are kept. An unknown value that cannot have failed is the result, as `aws_vpc.main[0].id` is. */
function attemptWithTerms({ name, args }: Call, outer: Scope): Value {
  const candidates: Value[] = [];
  let mayFail = true;
  for (const argument of args) {
    if (!mayFail) break;
    const scope = { ...outer, attempt: { mayFail: false } };
    const value = evaluate(argument, scope);
    if (value.kind === "failed") continue;
    candidates.push(value);
    mayFail = scope.attempt.mayFail;
  }
  const [first] = candidates;
  const lasting = (outer.operands ?? []).reduce((marks, each) => marks | marksWithin(each), 0) & LASTING;
  if (name === "can") return withMarks(first && mayFail ? SCALAR : known(first !== undefined), lasting);
  if (first && mayFail && outer.attempt) outer.attempt.mayFail = true;
  return withMarks(candidates.length > 1 ? symbolic("try", candidates) : (first ?? FAILED), lasting & DEFAULTED);
}

export function evaluateCall(node: Call, scope: Scope): Value {
  const { name } = node;
  if (scope.operands && (name === "try" || name === "can")) return attemptWithTerms(node, scope);
  if (name === "try") return exactIf(!node.expands, attempt(node.args, scope));
  if (name === "can") {
    const value = attempt(node.args, scope);
    if (value.kind === "unknown") return derived(value);
    const result = value.kind === "failed" ? known(false) : identityOf(value) === undefined ? SCALAR : known(true);
    return withMarks(exactIf(node.args.length === 1, result), inherited(value.marks));
  }
  if (name === "timestamp" || name === "uuid" || name === "bcrypt") {
    const origin = { place: scope.file.place(node), text: `\`${name}()\` gets its value only during apply` };
    return { kind: "unknown", origin, sure: true, notNull: true };
  }
  const args = node.args.map((argument) => evaluate(argument, scope));
  const last = node.expands ? args.pop() : undefined;
  if (last?.kind === "unknown") return derived(last);
  if (last?.kind === "failed") return last;
  if (last && last.kind !== "list")
    return computedFrom<Value>(name === "merge" ? { kind: "opaque", type: "map" } : OPAQUE, [last]);
  if (scope.operands && /^(file|templatefile)/.test(name)) scope.operands.push(editsAt(args[0] ?? OPAQUE, scope));
  const further = last
    ? undefined
    : (scope.instance.functions?.(name, args, scope.file.place(node)) ?? callFileFunction(node, args, scope));
  if (further) return further;
  const { root, sources, budget } = scope.instance;
  const [folder, glob] = name === "fileset" ? args.map(textOf) : [];
  const names = folder && glob ? filesMatching(resolve(root.module.folder, folder), glob, sources) : undefined;
  // Other files may have been there at the last apply, so no move may rest on these.
  if (names && (names.length > 0 || sources.keepsTerms))
    return guessed(
      list(
        names.map((one) => known(one)),
        "set",
      ),
    );
  if (scope.attempt && WANTS_SCALARS.test(name) && args.some(hasUnseenType)) scope.attempt.mayFail = true;
  const result = callFunction(name, last ? [...args, ...last.items] : args, budget);
  budget.spend(result.kind === "list" ? result.items.length : result.kind === "map" ? result.entries.size : 0);
  budget.spendOnText(textOf(result));
  return last ? computedFrom(result, [last]) : result;
}
