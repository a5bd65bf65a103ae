import { InputError } from "../../../base/errors.ts";
import { shownPath } from "../../../base/files/paths.ts";
import { groupedBy } from "../../../base/grouped-by.ts";
import { type Json, listAt, objectAt } from "../../../base/json.ts";
import { ownCommand } from "../../../base/text/own-command.ts";
import type { PlanCode } from "../../../engine/plan/code.ts";
import type { EnginePlan } from "../../../engine/plan/model.ts";
import type { CalledModule } from "../../../engine/plan/trace.ts";
import { textsInValue, valueSignature } from "../../../engine/plan/values.ts";
import { addressesIn } from "../../../hcl/addresses.ts";
import { withoutKeys } from "../../../hcl/instance-address.ts";
import { type Expression, expressionOf, plainText } from "../../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../../repository/evaluation/instance.ts";
import { suffixOf } from "../../../repository/evaluation/repetition.ts";
import type { Declaration } from "../../../repository/module.ts";
import { isExact } from "../../../repository/values/marks.ts";
import { newPlanAdvice } from "./plan-file.ts";

const NOT_ARGUMENTS = new Set(["count", "for_each", "depends_on", "provider", "providers", "source", "version"]);

/** The JSON form of a value that is written out in full, or else undefined. */
function constantOf(expression: Expression): unknown {
  if (expression.kind === "literal") return expression.value;
  if (expression.kind === "template")
    return expression.form === "quoted" ? plainText(expression)?.normalize() : undefined;
  if (expression.kind === "tuple") {
    const items = expression.items.map(constantOf);
    return items.includes(undefined) ? undefined : items;
  }
  if (expression.kind !== "object") return undefined;
  const entries = expression.entries.map(({ key, value }) => [plainText(key), constantOf(value)]);
  return entries.flat().includes(undefined) ? undefined : Object.fromEntries(entries);
}

function sameExpression(written: Expression | undefined, planned: unknown): boolean {
  if (!written) return planned === undefined;
  // The plan leaves out what has neither a reference nor a constant value, such as `toset(["a"])`.
  if (planned === undefined) return constantOf(written) === undefined && addressesIn(written).length === 0;
  const { constant_value: was, references } = objectAt(planned);
  const constant = constantOf(written);
  if (constant !== undefined && was !== undefined) return valueSignature(constant) === valueSignature(was);
  const used = listAt(references).map((reference) => withoutKeys(String(reference)));
  if (constant !== undefined) return used.length === 0;
  // Blocks that are written as an argument are listed in another shape.
  if (Array.isArray(planned)) return true;
  return addressesIn(written).every((address) =>
    used.some((one) => `${one}.`.replace(/^resource\./, "").startsWith(`${address}.`)),
  );
}

function editedArgument({ block, file }: Declaration, planned: Json): string | undefined {
  const expressions = objectAt(planned, "expressions");
  const repeats = ["count", "for_each"].find(
    (name) => !sameExpression(expressionOf(block, name), planned[`${name}_expression`]),
  );
  // In JSON syntax, only the provider knows which members are arguments.
  if (repeats || file.isJson) return repeats;
  const written = block.arguments.map(({ name }) => name).filter((name) => !NOT_ARGUMENTS.has(name));
  const nested = new Set(block.blocks.flatMap(({ type, labels }) => [type, ...labels]));
  return [...written, ...Object.keys(expressions).filter((name) => !nested.has(name) && !NOT_ARGUMENTS.has(name))].find(
    (name) => !sameExpression(expressionOf(block, name), expressions[name]),
  );
}

function firstDifference({ module, prefix, child }: CalledModule, planned: Json): string | undefined {
  const blocks = new Map([
    ...listAt(planned.resources).map((one): [string, Json] => [String(objectAt(one).address), objectAt(one)]),
    ...Object.entries(objectAt(planned, "module_calls")).map(([name, call]): [string, Json] => [
      `module.${name}`,
      objectAt(call),
    ]),
  ]);
  const extra = module.repeatable.find(
    ({ kind, address }) => (kind === "resource" || kind === "module") && !blocks.has(address),
  );
  if (extra) return `the code has \`${prefix}${extra.address}\`, and the plan does not`;
  for (const [address, block] of blocks) {
    const declaration = module.declared.get(address);
    // A data source may be inside a `check` block.
    if (!declaration && !address.startsWith("data."))
      return `the plan has \`${prefix}${address}\`, and the code does not`;
    const edited = declaration && editedArgument(declaration, block);
    if (edited) return `\`${edited}\` of \`${prefix}${address}\` is different in the code`;
    const called = declaration?.kind === "module" && child(declaration.name);
    const inner = called && firstDifference(called, objectAt(block, "module"));
    if (inner) return inner;
  }
  for (const [name, variable] of Object.entries(objectAt(planned, "variables"))) {
    const written = expressionOf(module.declared.get(`var.${name}`)?.block, "default");
    const [now, was] = [written && constantOf(written), objectAt(variable).default];
    // The plan has the default as its type converts it: sorted for a set, and with optional members filled in.
    const known = new Set(textsInValue(was));
    const isEdited =
      textsInValue(now).some((text) => !known.has(text)) ||
      (Array.isArray(now) && new Set(now).size < listAt(was).length);
    if (now !== undefined && was !== undefined && isEdited)
      return `the default of \`var.${name}\` is different in the code`;
  }
  return undefined;
}

/** Locals are not in a plan, but the instances that they give are. */
function otherInstances(plan: EnginePlan, root: ModuleInstance): string | undefined {
  const planned = groupedBy(
    plan.changes.filter(({ action }) => action !== "delete" && action !== "forget"),
    ({ block }) => block,
  );
  const edited = root.module.repeatable.find((declaration) => {
    if (declaration.kind !== "resource") return false;
    const { exact, value, copies } = root.repetition(declaration);
    const suffixes = new Set(planned.get(declaration.address)?.map(({ suffix }) => suffix));
    const isPlain = (suffix: string): boolean => /^[ -~]*$/.test(suffix) && !suffix.includes("\\");
    return (
      exact &&
      isExact(value) &&
      (copies.length !== suffixes.size || copies.map(suffixOf).some((one) => isPlain(one) && !suffixes.has(one)))
    );
  });
  return edited && `\`${edited.address}\` has other instances in the code`;
}

/** Moves from a plan of other code would pair the wrong objects. */
export function refuseStalePlan(plan: EnginePlan, code: PlanCode, root: ModuleInstance): void {
  const { module } = code.root;
  const folder = shownPath(module.folder);
  if (module.files.length === 0)
    throw new InputError(
      `There is no configuration in ${folder === "." ? "this folder" : folder}. Name the folder in which the plan was made, as in \`terraform -chdir=envs/dev show -json tfplan | ${ownCommand("fix --plan - envs/dev")}\`.`,
    );
  if (!module.complete)
    throw new InputError(`Not all of the code in ${folder} can be read. \`${ownCommand("check")}\` shows where.`);
  const destroysAll = plan.changes.some(({ action, reason, deposed }) => action === "delete" && !reason && !deposed);
  const difference =
    firstDifference(code.root, plan.configuration ?? {}) ??
    (plan.partial || destroysAll ? undefined : otherInstances(plan, root));
  if (difference)
    throw new InputError(
      `The plan is from another folder, or the code was edited after it was made: ${difference}. Nothing was changed. Make a new plan in ${folder === "." ? "this folder" : folder}. ${newPlanAdvice()}`,
    );
}
