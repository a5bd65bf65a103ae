import type { Detection, GraphNode, ModuleInstance } from "../../../source/sdk/rules.ts";
import { argumentOf, blocksOf, type Module, type Place } from "../../../source/sdk/syntax.ts";
import { launchScriptOf, mayBeGate } from "./machine.ts";
import { nameOf, relatedAt, resourceNodesOf, scopeOf, typeOfNode } from "./nodes.ts";
import { answersFor, ungatedRoutes } from "./routes.ts";

const TRAFFIC =
  /^(aws_(a?lb_target_group_attachment|elb(_attachment)?|eip(_association)?|route53_record)|cloudflare_(dns_)?record|google_(dns_record_set|compute_(instance_group|target_pool))|azurerm_dns_a_record|digitalocean_(loadbalancer|record|(floating|reserved)_ip_assignment)|hcloud_(load_balancer_target|floating_ip_assignment))$/;

function createsFirst(module: Module, seen: Set<Module> = new Set()): boolean {
  seen.add(module);
  if (module.files.some(({ source: { text } }) => text.includes("create_before_destroy"))) return true;
  return [...module.children.values()].some((child) => !seen.has(child) && createsFirst(child, seen));
}

const anyCreatesFirst = (root: ModuleInstance): boolean => createsFirst(root.module);

function createBeforeDestroy({ declaration: { block, file } }: GraphNode): Place | undefined {
  const [lifecycle] = blocksOf(block, "lifecycle");
  const argument = lifecycle && argumentOf(lifecycle, "create_before_destroy");
  return argument && file.slice(argument.value).includes("true") ? file.place(argument) : undefined;
}

/** A balanced group that is named after its launch settings, so that each change to them replaces it. */
function* groupCutOver(node: GraphNode): Iterable<Detection> {
  const { block, file } = node.declaration;
  const has = (...names: string[]): boolean => names.some((name) => argumentOf(block, name));
  const name = argumentOf(block, "name") ?? argumentOf(block, "name_prefix");
  const waits =
    has("min_elb_capacity", "wait_for_elb_capacity") || file.slice(block).includes("initial_lifecycle_hook");
  const place = createBeforeDestroy(node);
  if (
    !place ||
    waits ||
    !has("target_group_arns", "load_balancers") ||
    !name ||
    !file.slice(name).includes("aws_launch_")
  )
    return;
  const script = scopeOf(node) && !mayBeGate(node) ? launchScriptOf(node) : undefined;
  if (script === undefined) return;
  yield {
    severity: "warning",
    place,
    message: `When ${nameOf(node)} is replaced, the old group is destroyed as soon as the new machines are running, before their boot script has finished.`,
    remedy: () => "Set `min_elb_capacity`, so that Terraform waits for the load balancer's health check.",
    answers: answersFor(script),
  };
}

export function* cutOvers(instance: ModuleInstance): Iterable<Detection> {
  if (!instance.root.kept(anyCreatesFirst)) return;
  for (const node of instance.kept(resourceNodesOf)) {
    if (typeOfNode(node) === "aws_autoscaling_group") yield* groupCutOver(node);
    if (!TRAFFIC.test(typeOfNode(node)) || !scopeOf(node)) continue;
    for (const { machine, script } of ungatedRoutes(node)) {
      const place = createBeforeDestroy(machine);
      if (!place) continue;
      yield {
        severity: "warning",
        place,
        message: `When ${nameOf(machine)} is replaced, traffic moves and the old machine is destroyed as soon as the new one is running, before its boot script has finished.`,
        related: [relatedAt(node, `${nameOf(node)} sends it traffic`)],
        remedy: () =>
          "Move the traffic only after a step that waits for the boot script, or use a scaling group that waits for health checks.",
        answers: answersFor(script),
      };
    }
  }
}
