import { type Json, objectAt } from "../../base/json.ts";
import { type AddressUse, referencesIn } from "../../hcl/addresses.ts";
import { withoutKeys } from "../../hcl/instance-address.ts";
import { type Expression, expressionOf, isPath } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { keylessPrefix } from "../../repository/evaluation/repetition.ts";
import { type Declaration, localAt, type Module } from "../../repository/module.ts";
import type { Place } from "../../repository/source-file.ts";
import type { Link } from "../../repository/tracing/definitions.ts";
import { dependenciesOf, type UsedName } from "../../repository/tracing/dependencies.ts";
import { traced } from "../../repository/tracing/tracer.ts";

/** A resource or a data source that a value is made from. */
export interface TracedUse {
  /** Without keys, from the root module. */
  readonly block: string;
  readonly attribute: string | undefined;
  /** Whether each instance uses the instance that has its own key. */
  readonly byOwnKey: boolean;
}

/** Where the value of an argument comes from. */
export interface ValueTrace {
  readonly uses: TracedUse[];
  /** Calls such as `timestamp()`, whose result differs in every run. */
  readonly unstable: { readonly name: string; readonly place: Place }[];
  /** The variables and locals at the far end, which are made from nothing else. */
  readonly origins: { readonly address: string; readonly place: Place }[];
  /** False when part of the way could not be followed. */
  whole: boolean;
}

/** A module on disk, with the call that leads to it. */
export interface CalledModule {
  readonly module: Module;
  /** Such as `module.app.`, without keys. */
  readonly prefix: string;
  readonly caller?: { readonly from: CalledModule; readonly call: Declaration };
  readonly child: (name: string) => CalledModule | undefined;
}

const UNSTABLE = new Set(["timestamp", "plantimestamp", "uuid", "bcrypt"]);

export function emptyTrace(): ValueTrace {
  return { uses: [], unstable: [], origins: [], whole: true };
}

/** `a.b[each.key]` and `a.b[count.index]`. */
function isByOwnKey({ node, ancestors }: AddressUse): boolean {
  const outer = ancestors.at(-1);
  return (
    outer?.kind === "index" &&
    outer.of === node &&
    (isPath(outer.key, "each", "key") || isPath(outer.key, "count", "index"))
  );
}

/** A change to another block is a cause of its own, so what lies behind that block does not count here. */
function isDirect({ links }: { readonly links: readonly Link[] }): boolean {
  return links.every(({ address }) => /^($|(var|local|output)\.)/.test(address));
}

/** Follows expressions of a block through locals, variables and the outputs of modules. */
export function traceInSource(
  expressions: readonly Expression[],
  owner: Declaration,
  instance: ModuleInstance,
): ValueTrace {
  const trace = emptyTrace();
  const scope = instance.scope(owner.file);
  const origins = new Map<string, Place>();
  const ownKeyed = new Set([
    expressionOf(owner.block, "for_each"),
    ...expressions
      .flatMap(referencesIn)
      .filter(isByOwnKey)
      .map(({ node }) => node),
  ]);
  for (const expression of expressions) {
    const { sources, endings } = traced(expression, scope, [], true);
    for (const { node, scope: where, declaration, attribute } of sources.filter(isDirect)) {
      if (node.kind === "call" && UNSTABLE.has(node.name))
        trace.unstable.push({ name: node.name, place: where.file.place(node) });
      if (declaration?.kind === "module") trace.whole = false;
      else if (declaration?.type) {
        const block = keylessPrefix(where.instance.prefix) + declaration.address;
        trace.uses.push({ block, attribute, byOwnKey: ownKeyed.has(node) });
      } else if (declaration && !where.instance.inputs)
        origins.set(declaration.address, declaration.file.place(declaration.block));
    }
    for (const { kind, place, links } of endings.filter(isDirect)) {
      const link = links.find(({ address }) => address !== "");
      if (link && kind === "literal") origins.set(link.address, origins.has(link.address) ? link.place : place);
    }
    const isMissing = ({ instance: at, address }: UsedName): boolean =>
      address.startsWith("local.") && !localAt(at.module, address);
    if (dependenciesOf(expression, scope, "modules").names.some(isMissing)) trace.whole = false;
  }
  trace.origins.push(...[...origins].map(([address, place]) => ({ address, place })));
  return trace;
}

function referencesUnder(expression: unknown): string[] {
  if (typeof expression !== "object" || expression === null || "constant_value" in expression) return [];
  const { references } = objectAt(expression);
  return Array.isArray(references) ? references.map(String) : Object.values(expression).flatMap(referencesUnder);
}

function configuredModule(root: Json, calls: readonly string[]): Json {
  return objectAt(root, ...calls.flatMap((name) => ["module_calls", name, "module"]));
}

/** The same from a plan's own `configuration`, which leaves out locals and functions. */
export function traceInPlan(expression: unknown, resource: Json, root: Json, start: readonly string[]): ValueTrace {
  const trace = emptyTrace();
  const queue = new Map<unknown, readonly string[]>([[expression, start]]);
  for (const [current, calls] of queue) {
    const references = referencesUnder(current).map(withoutKeys);
    const prefix = calls.map((name) => `module.${name}.`).join("");
    for (const reference of new Set(references)) {
      // Each reference is followed by its own shorter forms.
      if (references.some((other) => other.startsWith(`${reference}.`))) continue;
      const parts = reference.split(".");
      const [first = "", name = "", member] = parts;
      if (first === "local") trace.whole = false;
      else if (first === "each" && name === "value") {
        if (current === expression) queue.set(resource.for_each_expression, calls);
        else trace.whole = false;
      } else if (first === "var" && calls.length > 0) {
        const outer = calls.slice(0, -1);
        const call = objectAt(configuredModule(root, outer), "module_calls", calls.at(-1) ?? "");
        queue.set(objectAt(call, "expressions")[name], outer);
      } else if (first === "module") {
        for (const [key, output] of Object.entries(objectAt(configuredModule(root, [...calls, name]), "outputs")))
          if ((member ?? key) === key) queue.set(objectAt(output).expression, [...calls, name]);
      } else if (!["var", "each", "count", "path", "terraform", "self"].includes(first)) {
        const size = first === "data" ? 3 : 2;
        trace.uses.push({ block: prefix + parts.slice(0, size).join("."), attribute: parts[size], byOwnKey: false });
      }
    }
  }
  return trace;
}
