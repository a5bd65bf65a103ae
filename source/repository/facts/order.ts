// Which deployments must be applied before which: from Terragrunt's dependencies, and from states that the code reads.

import { groupedBy } from "../../base/grouped-by.ts";
import { expressionOf } from "../../hcl/syntax/tree.ts";
import type { Deployment } from "../deployments/deployment.ts";
import type { Layout } from "../deployments/layout.ts";
import { rootInstanceOf } from "../deployments/root-instance.ts";
import { withoutUnknownKeys } from "../evaluation/repetition.ts";
import { type Declaration, moduleTree } from "../module.ts";
import type { Place } from "../source-file.ts";
import { type BlockCopy, copiesOfBlock, instancesBelow } from "../tracing/contents.ts";
import { evaluate } from "../values/evaluate.ts";
import { known, mapping, NULL, type Value } from "../values/value.ts";
import { locationFrom, type StateLocation, shownText, stateLocationOf } from "./state-location.ts";

/** Something that a deployment reads or waits for. */
export interface Need {
  /** Undefined when no deployment of this repository is known to be it. */
  readonly on: Deployment | undefined;
  /** The block that says so, such as `data.terraform_remote_state.network` or `dependency.vpc`. */
  readonly through: string;
  readonly place: Place;
  /** False when only a part of the state's location could be compared, or the block may not be in use. */
  readonly isCertain: boolean;
}

function readsState({ kind, type }: Declaration): boolean {
  return kind === "data" && (type === "terraform_remote_state" || type === "tfe_outputs");
}

function locationReadBy({ declaration: { type, block }, scope }: BlockCopy, folder: string): StateLocation {
  const given = (name: string, fallback: Value = NULL): Value => {
    const expression = expressionOf(block, name);
    return expression ? evaluate(expression, scope) : fallback;
  };
  if (type === "tfe_outputs") {
    const workspaces = mapping([["name", given("workspace")]]);
    const config = mapping(Object.entries({ organization: given("organization"), workspaces }));
    return locationFrom("remote", config, "default", folder);
  }
  const workspace = shownText(given("workspace", known("default")));
  return locationFrom(shownText(given("backend")) ?? "unknown", given("config"), workspace, folder);
}

function mayBeSame(left: StateLocation, right: StateLocation): boolean {
  const [ours, theirs] = [left, right].map(({ parts, workspace }) => [...parts, workspace]);
  return (ours ?? []).every((part, at) => part === undefined || (theirs?.[at] ?? part) === part);
}

export class Order {
  private readonly needs = new Map<Deployment, readonly Need[]>();
  private owners: Map<string, (readonly [Deployment, StateLocation])[]> | undefined;
  private byFolder: Map<string, Deployment[]> | undefined;
  private waiting: Map<Deployment, Deployment[]> | undefined;
  private steps: Map<Deployment, number> | undefined;

  constructor(private readonly layout: Layout) {}

  /** By the whole path of their state, and by its last part alone. */
  private ownersOf(type: string, key: string | undefined): readonly (readonly [Deployment, StateLocation])[] {
    if (!this.owners) {
      const { deployments, repository } = this.layout;
      const entries = deployments.flatMap((one) => {
        const location = stateLocationOf(one, rootInstanceOf(one, repository));
        const keys = [...new Set([location.path, location.parts.at(-1)])].filter(Boolean);
        return keys.map((own) => ({ key: `${location.type} ${own}`, owner: [one, location] as const }));
      });
      const groups = [...groupedBy(entries, (entry) => entry.key)];
      this.owners = new Map(groups.map(([own, group]) => [own, group.map(({ owner }) => owner)]));
    }
    return (key && this.owners.get(`${type} ${key}`)) || [];
  }

  /** Where several may own a state, only one of the reader's environment is taken, and never for certain. */
  private ownerOf(read: StateLocation, reader: Deployment): Pick<Need, "on" | "isCertain"> {
    const same = this.ownersOf(read.type, read.path).filter(([, { path }]) => path === read.path);
    const alike = (): typeof same =>
      this.ownersOf(read.type, read.parts.at(-1)).filter(([, one]) => !(one.path && read.path) && mayBeSame(one, read));
    const all = (same.length > 0 ? same : alike()).map(([one]) => one);
    const near = all.length > 1 ? all.filter(({ environment }) => environment === reader.environment) : all;
    return { on: near.length === 1 ? near[0] : undefined, isCertain: same.length === 1 };
  }

  private statesReadBy(reader: Deployment): Need[] {
    if (!reader.module || !moduleTree(reader.module).some(({ repeatable }) => repeatable.some(readsState))) return [];
    return instancesBelow(rootInstanceOf(reader, this.layout.repository))
      .flatMap((instance) =>
        instance.module.repeatable.filter(readsState).flatMap((one) => copiesOfBlock(one, instance)),
      )
      .map((copy) => {
        const { address, file, block } = copy.declaration;
        const { on, isCertain } = this.ownerOf(locationReadBy(copy, reader.folder), reader);
        return {
          on,
          through: address,
          place: file.header(block),
          isCertain: isCertain && withoutUnknownKeys(copy.address) === copy.address,
        };
      });
  }

  private unitsNamedBy({ unit, environment }: Deployment): Need[] {
    this.byFolder ??= groupedBy(this.layout.deployments, ({ folder }) => folder);
    return (unit?.dependencies ?? []).map(({ name, folder, place }) => {
      const all = this.byFolder?.get(folder) ?? [];
      const on = all.length === 1 ? all[0] : all.find((one) => one.environment === environment);
      return { on, through: name === undefined ? "dependencies" : `dependency.${name}`, place, isCertain: true };
    });
  }

  /** Reading its own state gives no order, and is left out. */
  needsOf(deployment: Deployment): readonly Need[] {
    let needs = this.needs.get(deployment);
    if (!needs) {
      const find = (): Need[] => [...this.unitsNamedBy(deployment), ...this.statesReadBy(deployment)];
      needs = (this.layout.repository.sources.guarded(deployment.folder, find) ?? []).filter(
        ({ on }) => on !== deployment,
      );
      this.needs.set(deployment, needs);
    }
    return needs;
  }

  /** The deployments that it needs directly. */
  before(deployment: Deployment): Deployment[] {
    return [...new Set(this.needsOf(deployment).flatMap(({ on }) => on ?? []))];
  }

  /** The deployments that need it directly. */
  after(deployment: Deployment): readonly Deployment[] {
    if (!this.waiting) {
      this.waiting = new Map(this.layout.deployments.map((one) => [one, []]));
      for (const one of this.layout.deployments)
        for (const first of this.before(one)) this.waiting.get(first)?.push(one);
    }
    return this.waiting.get(deployment) ?? [];
  }

  /** From 1. All that it needs has a lower step. Undefined where deployments need each other, and after those. */
  stepOf(deployment: Deployment): number | undefined {
    if (!this.steps) {
      const unmet = new Map(this.layout.deployments.map((one) => [one, this.before(one).length]));
      this.steps = new Map([...unmet].flatMap(([one, amount]) => (amount === 0 ? [[one, 1]] : [])));
      for (const [done, step] of this.steps)
        for (const next of this.after(done)) {
          unmet.set(next, (unmet.get(next) ?? 0) - 1);
          if (unmet.get(next) === 0) this.steps.set(next, step + 1);
        }
    }
    return this.steps.get(deployment);
  }
}
