import type { Edge, GraphNode } from "../../../source/sdk/rules.ts";
import { edgesFrom, upstreamOf } from "../../../source/sdk/rules.ts";
import type { Answers } from "../../../source/sdk/wizard.ts";
import { bootScriptOf, mayBeGate } from "./machine.ts";
import { isSleep } from "./needs.ts";
import { typeOfNode } from "./nodes.ts";

/** Blocks that hand on an order or an address without waiting for anything. */
export const RELAY =
  /^(time_sleep|null_resource|terraform_data|local_(sensitive_)?file|aws_eip(_association)?|aws_route53_record|aws_ec2_instance_state|data\.(aws_instance|azurerm_public_ip))$/;

interface Route {
  readonly machine: GraphNode;
  readonly script: string;
  /** The first step, from the block that needs the machine. */
  readonly edge: Edge;
  readonly sleep?: GraphNode;
}

const scripts = new WeakMap<GraphNode, string | undefined>();

export function scriptOn(node: GraphNode): string | undefined {
  if (!scripts.has(node)) scripts.set(node, bootScriptOf(node));
  return scripts.get(node);
}

/** The booting machines that a block comes after, with no gate between. */
export function ungatedRoutes(node: GraphNode): Route[] {
  const seen = new Set([node]);
  const steps: { to: GraphNode; edge: Edge; sleep?: GraphNode }[] = edgesFrom(node).map((edge) => ({
    to: edge.to,
    edge,
  }));
  const routes: Route[] = [];
  for (const { to, edge, sleep } of steps) {
    if (seen.has(to)) continue;
    seen.add(to);
    const script = scriptOn(to);
    if (script !== undefined)
      routes.push({ machine: to, script, edge, sleep: sleep ?? (isSleep(to) ? to : undefined) });
    else if (RELAY.test(typeOfNode(to)))
      for (const next of edgesFrom(to))
        steps.push({ to: next.to, edge, sleep: sleep ?? (isSleep(to) ? to : undefined) });
  }
  const gates = routes.length > 0 ? [...upstreamOf(node)].filter(mayBeGate) : [];
  return routes.filter(({ machine }) => !gates.some((gate) => upstreamOf(gate).has(machine)));
}

export function answersFor(script: string): () => Answers {
  return (): Answers => (script.startsWith("#") ? { script } : {});
}
