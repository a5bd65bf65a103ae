import { join } from "node:path";
import { PlanCode } from "../../source/engine/plan/code.ts";
import { parseResourceAddress } from "../../source/engine/plan/model.ts";
import { planFromJson } from "../../source/engine/plan/read-json.ts";
import { readPlanFiles } from "../../source/features/fix/from-plan/plan-file.ts";
import { planMovesFor } from "../../source/features/fix/from-plan/plan-moves.ts";
import { addressesIn } from "../../source/hcl/addresses.ts";
import { Repository } from "../../source/repository/repository.ts";
import { tree } from "./analysis.ts";
import { tempFolder } from "./folders.ts";
import { deleted, planJson, replaced } from "./plans.ts";

/** The `configuration` of a plan, with the references of each argument. */
function configurationOf(module) {
  const described = ({ block }) => {
    const entries = block.arguments.map(({ name, value }) => [name, { references: addressesIn(value) }]);
    const { count, for_each, source, depends_on, ...expressions } = Object.fromEntries(entries);
    return { expressions, count_expression: count, for_each_expression: for_each };
  };
  const calls = module.repeatable.filter(({ kind }) => kind === "module");
  const inner = ({ address }) => module.children.has(address) && configurationOf(module.children.get(address));
  return {
    resources: module.repeatable
      .filter(({ kind }) => kind === "resource")
      .map((one) => ({ address: one.address, ...described(one) })),
    module_calls: Object.fromEntries(calls.map((one) => [one.name, { ...described(one), module: inner(one) }])),
  };
}

/** The `prior_state` of a plan with these changes. */
function stateBefore(changes) {
  const child_modules = changes.flatMap(({ address, change: { before } }) => {
    const { prefix, local, type, suffix } = parseResourceAddress(address);
    const resource = { address, mode: "managed", type, name: local.split(".")[1], values: before };
    const index = suffix ? JSON.parse(suffix)[0] : undefined;
    return before ? { address: prefix.slice(0, -1), resources: [{ ...resource, index }] } : [];
  });
  return { values: { root_module: { child_modules } } };
}

/** The code, and a plan.json that was made from it and holds these changes. */
export function withPlan(code, changes, rest = {}) {
  const files = tree(code);
  const { root } = new PlanCode(planFromJson({ format_version: "1.2" }), new Repository(), tempFolder(files));
  const root_module = { ...configurationOf(root.module), ...rest.root_module };
  return {
    ...files,
    "plan.json": planJson(changes, { configuration: { root_module }, prior_state: stateBefore(changes), ...rest }),
  };
}

/** What `fix --plan` works out. `confirmed` has the new address by the old one, and `key` answers what names an item. */
export function movesIn(files, { confirmed = {}, key } = {}) {
  const folder = tempFolder(files);
  const answers = { confirmed: new Map(Object.entries(confirmed)), keys: () => key };
  const plan = planMovesFor(readPlanFiles([join(folder, "plan.json")]), folder, answers);
  return {
    ...plan,
    moved: plan.moves.map(({ from, to }) => `${from} > ${to}`),
    reasons: plan.left.map(({ reason }) => reason).join("\n"),
    written: plan.changes.map(({ after }) => after).join("\n"),
  };
}

/** The first of three items leaves the list. */
export function shift(address, valuesOf, [first, second, third] = ["ann", "bo", "cy"]) {
  const at = (index) => (address.includes("[]") ? address.replace("[]", `[${index}]`) : `${address}[${index}]`);
  return [
    replaced(at(0), valuesOf(first), valuesOf(second), []),
    replaced(at(1), valuesOf(second), valuesOf(third), []),
    deleted(at(2), valuesOf(third), { action_reason: "delete_because_count_index" }),
  ];
}
