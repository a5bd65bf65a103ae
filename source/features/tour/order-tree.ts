import { groupedBy } from "../../base/grouped-by.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { Tour } from "./tour.ts";
import { type Branch, treeBranches } from "./tree.ts";

export function isLinked({ order }: Tour, deployment: Deployment): boolean {
  return order.before(deployment).length + order.after(deployment).length > 0;
}

/** Those of `deployments` that need another or are needed. Each stands under the last of them that it needs. */
export function orderTree(tour: Tour, deployments: readonly Deployment[]): Branch<Deployment>[] {
  const { order } = tour;
  const step = (one: Deployment): number => order.stepOf(one) ?? Number.MAX_SAFE_INTEGER;
  const linked = new Set(
    deployments.filter((one) => isLinked(tour, one)).sort((left, right) => step(left) - step(right)),
  );
  const parentOf = (one: Deployment): Deployment | undefined =>
    order
      .before(one)
      .filter((first) => linked.has(first) && step(first) < step(one))
      .sort((left, right) => step(right) - step(left))[0];
  const children = groupedBy(linked, parentOf);
  return treeBranches(children.get(undefined) ?? [], (one) => children.get(one) ?? []);
}

/** The deployments of each step. Undefined where some need each other, and so have no order. */
export function stepsOf({ order }: Tour, deployments: readonly Deployment[]): Deployment[][] | undefined {
  const steps = groupedBy(deployments, (one) => order.stepOf(one));
  if (steps.has(undefined)) return undefined;
  return [...steps].sort(([left = 0], [right = 0]) => left - right).map(([, own]) => own);
}
