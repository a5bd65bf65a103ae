import { type Argument, allArguments, argumentOf, type Expression, plainText } from "../../hcl/syntax/tree.ts";
import type { Declaration } from "../module.ts";
import type { Place } from "../source-file.ts";
import { dependenciesOf } from "../tracing/dependencies.ts";
import type { Scope } from "../values/evaluate.ts";
import type { ModuleInstance } from "./instance.ts";

/** A resource, a data source or a call of a module that we cannot see into. */
export interface GraphNode {
  readonly instance: ModuleInstance;
  readonly declaration: Declaration;
}

const noNodes = (): Map<Declaration, GraphNode> => new Map();

/** The same object each time, so that nodes can be compared. */
export function nodeOf(instance: ModuleInstance, declaration: Declaration): GraphNode {
  const known = instance.kept(noNodes);
  const node = known.get(declaration) ?? { instance, declaration };
  known.set(declaration, node);
  return node;
}

/** The block at an address, or all that are in the module there. */
export function resourcesIn(instance: ModuleInstance, address: string): GraphNode[] {
  const declaration = instance.module.declared.get(address);
  if (!declaration || declaration.block.type === "variable" || !instance.budget.spend(1)) return [];
  if (!instance.module.children.has(address)) return [nodeOf(instance, declaration)];
  const child = instance.firstChild(declaration);
  return child?.module.repeatable.flatMap((inner) => resourcesIn(child, inner.address)) ?? [];
}

/** The blocks that an expression refers to, through locals, variables and outputs. */
function reached(expression: Expression, scope: Scope): GraphNode[] {
  return dependenciesOf(expression, scope, "modules").names.flatMap(({ instance, address, output }) =>
    address.startsWith("output.") || (output && instance.module.children.has(address))
      ? []
      : resourcesIn(instance, address),
  );
}

export interface Edge {
  readonly to: GraphNode;
  /** The argument that makes it. */
  readonly place: Place;
  /** `depends_on`, a reference, or a reference in the configuration of its provider. */
  readonly by: "order" | "reference" | "provider";
}

const edges = new WeakMap<GraphNode, Edge[]>();

/** What Terraform finishes before it starts on this block. Those from `depends_on` come first. */
export function edgesFrom(node: GraphNode): Edge[] {
  const known = edges.get(node);
  if (known) return known;
  const along = (instance: ModuleInstance, { file, block }: Declaration, argument: Argument): Edge[] => {
    const by = argument.name === "depends_on" ? "order" : block.type === "provider" ? "provider" : "reference";
    // Old code names its dependencies in strings, which Terraform still accepts.
    const quoted = by === "order" && argument.value.kind === "tuple" ? argument.value.items.map(plainText) : [];
    return [
      ...reached(argument.value, instance.scope(file)),
      ...quoted.flatMap((text) => resourcesIn(instance, text ?? "")),
    ]
      .filter((to) => to !== node)
      .map((to) => ({ to, place: file.place(argument), by }));
  };
  const { instance, declaration } = node;
  const found = allArguments(declaration.block).flatMap((argument) => along(instance, declaration, argument));
  const provider = instance.root.module.declared.get(`provider.${declaration.block.labels[0]?.split("_")[0]}`);
  if (provider)
    found.push(...allArguments(provider.block).flatMap((argument) => along(instance.root, provider, argument)));
  for (let { caller } = instance; caller; caller = caller.instance.caller) {
    const argument = argumentOf(caller.call.block, "depends_on");
    if (argument) found.push(...along(caller.instance, caller.call, argument));
  }
  edges.set(
    node,
    found.sort((left, right) => Number(right.by === "order") - Number(left.by === "order")),
  );
  return found;
}

/** All that it depends on, however indirectly, and itself. */
export function upstreamOf(node: GraphNode): Set<GraphNode> {
  const found = new Set([node]);
  for (const each of found) {
    if (node.instance.budget.spend(1)) for (const { to } of edgesFrom(each)) found.add(to);
  }
  return found;
}
