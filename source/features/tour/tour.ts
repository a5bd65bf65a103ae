// All that a tour shows, for the screens and for each format.

import { groupedBy } from "../../base/grouped-by.ts";
import { remembering } from "../../base/remembering.ts";
import { listed } from "../../base/text/words.ts";
import { commandsOf } from "../../repository/deployments/commands.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { Layout } from "../../repository/deployments/layout.ts";
import { rootInstanceOf } from "../../repository/deployments/root-instance.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { Order } from "../../repository/facts/order.ts";
import { type Regions, regionsOf } from "../../repository/facts/regions.ts";
import { type StateLocation, stateLocationOf } from "../../repository/facts/state-location.ts";
import { moduleTree } from "../../repository/module.ts";
import type { Skipped } from "../../repository/sources.ts";
import { type Counted, SOME, tally } from "./amounts.ts";
import { type DeployedThing, thingsIn } from "./inventory.ts";
import { modulesOfTour, type TourModule } from "./modules.ts";

export interface Overview {
  readonly things: readonly DeployedThing[];
  readonly counts: readonly Counted[];
  /** False when some of its code could not be read or followed, so that it may create more of anything. */
  readonly isComplete: boolean;
}

export interface Whereabouts {
  readonly regions: Regions;
  readonly state: StateLocation;
}

export interface TourEnvironment {
  readonly name: string;
  readonly deployments: readonly Deployment[];
}

const NOWHERE: Whereabouts = {
  regions: { names: [], main: [], areAllKnown: false },
  state: { type: "unknown", parts: [], workspace: undefined, path: undefined },
};
const UNCOUNTED: Counted = { noun: "unread resource", isMain: false, about: undefined, amount: SOME };

/** In the order in which a change passes through them. */
const STAGES = [
  /dev(el|elop|elopment)?|sandbox|sbx/,
  /test(ing)?|qa|integration|review|preview|demo|perf|non-?prod/,
  /stag(e|ing)|stg|uat|pre-?prod(uction)?/,
  /prod(uction)?|prd|live/,
].map(({ source }) => new RegExp(`(^|[-_.])(${source})\\d*($|[-_.])`, "i"));

/** Plain stages come first, and "shop-staging" stands before "shop-prod". */
function sortKeyOf(name: string): string {
  const at = STAGES.findIndex((stage) => stage.test(name));
  return `${name.replace(STAGES[at] ?? /^/, "").toLowerCase()}\0${at}${name}`;
}

export class Tour {
  readonly order: Order;
  readonly environments: readonly TourEnvironment[];
  /** Only the latest few are kept, as each holds all its values. */
  readonly rootOf: (deployment: Deployment) => ModuleInstance;
  private readonly overviews = new Map<Deployment, Overview>();
  private readonly whereabouts = new Map<Deployment, Whereabouts>();
  private foundModules: readonly TourModule[] | undefined;

  constructor(
    readonly layout: Layout,
    readonly deployments: readonly Deployment[],
  ) {
    this.order = new Order(layout);
    this.rootOf = remembering(4, (deployment) => rootInstanceOf(deployment, layout.repository));
    this.environments = [...groupedBy(deployments, ({ environment }) => environment)]
      .map(([name, own]) => ({ name, deployments: own, key: sortKeyOf(name) }))
      .sort((left, right) => (left.key < right.key ? -1 : 1));
  }

  get modules(): readonly TourModule[] {
    this.foundModules ??= modulesOfTour(this);
    return this.foundModules;
  }

  /** What could not be read so far. */
  get unread(): Skipped[] {
    return this.layout.repository.sources.skipped.filter(({ kind }) => kind === "failure");
  }

  get isNarrowed(): boolean {
    return this.deployments.length < this.layout.deployments.length;
  }

  overviewOf(deployment: Deployment): Overview {
    let overview = this.overviews.get(deployment);
    if (overview) return overview;
    const { module, folder } = deployment;
    const found = this.layout.repository.sources.guarded(folder, () => thingsIn(deployment, this.rootOf(deployment)));
    const isComplete = found !== undefined && (!module || moduleTree(module).every(({ complete }) => complete));
    const [things, counts] = [found ?? [], tally(found ?? [])];
    const open = (one: Counted): Counted => ({ ...one, amount: { ...one.amount, most: SOME.most } });
    overview = { things, isComplete, counts: isComplete ? counts : [...counts.map(open), UNCOUNTED] };
    this.overviews.set(deployment, overview);
    return overview;
  }

  whereaboutsOf(deployment: Deployment): Whereabouts {
    const find = (): Whereabouts => {
      const root = this.rootOf(deployment);
      return { regions: regionsOf(deployment, root), state: stateLocationOf(deployment, root) };
    };
    const found =
      this.whereabouts.get(deployment) ?? this.layout.repository.sources.guarded(deployment.folder, find) ?? NOWHERE;
    this.whereabouts.set(deployment, found);
    return found;
  }

  /** Works out all that is shown about a deployment, so that it takes no time later. */
  survey(deployment: Deployment): void {
    this.overviewOf(deployment);
    this.whereaboutsOf(deployment);
    this.order.needsOf(deployment);
  }

  isSurveyed(deployment: Deployment): boolean {
    return this.overviews.has(deployment) && this.whereabouts.has(deployment);
  }

  countsOf(deployments: readonly Deployment[]): Counted[] {
    return tally(deployments.flatMap((one) => this.overviewOf(one).counts));
  }

  regionsIn(deployments: readonly Deployment[]): Regions {
    const all = deployments.map((one) => this.whereaboutsOf(one).regions);
    const byUse = groupedBy(
      all.flatMap((one) => one.main),
      (name) => name,
    );
    const main = [...byUse].sort(([, left], [, right]) => right.length - left.length).map(([name]) => name);
    const names = [...new Set([...main, ...all.flatMap((one) => one.names)])];
    return { names, main, areAllKnown: all.every((one) => one.areAllKnown) };
  }

  /** What its commands lack, and what was guessed or could not be seen, in whole sentences. */
  doubtsAbout(deployment: Deployment): string[] {
    const { unit, guesses, notes } = deployment;
    const { things, isComplete } = this.overviewOf(deployment);
    const { state } = this.whereaboutsOf(deployment);
    const generated = (unit?.generated() ?? []).filter(({ source }) => /^\s*(resource|module)\s+"/m.test(source.text));
    return [
      ...commandsOf(deployment, this.layout).needs,
      ...notes,
      !isComplete && "Some of its code could not be read, so it may create more than is shown.",
      ...guesses,
      ...(unit?.doubts ?? []),
      generated.length > 0 &&
        `Terragrunt generates more resources in ${listed(generated.map(({ name }) => name))}. They are not counted.`,
      state.type === "remote" && "Its remote workspace may set variables. Those cannot be seen from here.",
      things.some(({ amount }) => amount.least !== amount.most) &&
        "Some numbers are not exact, because a `count` or `for_each` needs a value that is not in the code.",
      things.some(({ type }) => type === undefined) &&
        "A module whose code is not here counts as one thing. It may create many resources.",
    ].filter((doubt) => typeof doubt === "string");
  }
}
