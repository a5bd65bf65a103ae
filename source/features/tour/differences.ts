// What differs between two environments, or two deployments.

import { basename } from "node:path";
import { groupedBy } from "../../base/grouped-by.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { Place } from "../../repository/source-file.ts";
import { instancesBelow } from "../../repository/tracing/contents.ts";
import { type Located, membersOfLocated } from "../../repository/tracing/locate.ts";
import { isExact, marksWithin, SENSITIVE } from "../../repository/values/marks.ts";
import { NOT_KNOWN, plainValue, showValue } from "../../repository/values/show.ts";
import type { DeployedThing } from "./inventory.ts";
import type { Tour, TourEnvironment } from "./tour.ts";
import { type GivenValues, givenArguments, givenInputs, inputNamesOf, isOpaque, isSurelyAbsent } from "./unseen.ts";
import { shownValue, valuesOfThing } from "./values.ts";

export type Both<T> = readonly [left: T, right: T];

export interface SideValue {
  readonly deployment: Deployment;
  readonly address: string;
  readonly text: string;
  /** Undefined unless all of it is known and none is secret. */
  readonly data: unknown;
  readonly setAt: Place;
}

export interface Difference {
  readonly pair: Both<Deployment>;
  /** That of the left side, or of the only side whose code is not here. */
  readonly thing: DeployedThing;
  /** The argument, such as `tags.Team`. */
  readonly name: string;
  /** Undefined on the side that does not set it. */
  readonly sides: Both<SideValue | undefined>;
  /** It is what a thing is called, or its values are equal but for the names of the environments in them. */
  readonly isOnlyName: boolean;
  /** The other addresses that get the same two values from the same two lines. */
  readonly alsoAt: readonly string[];
}

export interface Unmatched {
  readonly side: 0 | 1;
  readonly deployment: Deployment;
  /** Undefined when the whole deployment has no counterpart. */
  readonly thing: DeployedThing | undefined;
  /** False when the other side may have it in code or under keys that cannot be seen. */
  readonly isSure: boolean;
}

/** A unit or a module whose code is not here, so that its resources were not compared. */
export interface Unseen {
  readonly side: 0 | 1;
  readonly deployment: Deployment;
  readonly thing: DeployedThing;
}

export interface EnvironmentComparison {
  readonly names: Both<string>;
  readonly differences: readonly Difference[];
  readonly unmatched: readonly Unmatched[];
  readonly unseen: readonly Unseen[];
  /** How many values are secret or not known on both sides, and so may differ unseen. */
  readonly uncompared: number;
}

const DEEPEST = 4;
const BOTH_WAYS = [
  [0, 1],
  [1, 0],
] as const;
const NAMES_A_THING =
  /^(name|name_prefix|bucket|(cluster_)?identifier|(resource_group|function|alarm|display)_name|tags\.Name)$/;

export function addressOfDifference({ sides: [left, right] }: Difference): string {
  return (left ?? right)?.address ?? "";
}

function withoutName(text: string, { environment }: Deployment): string {
  const escaped = environment.replace(/[^\w]/g, "\\$&");
  return text.replace(new RegExp(`(?<![a-z])${escaped}(?![a-z])`, "gi"), "\0");
}

/** Pairs the items that have a key which no other has on their side. Each key is tried on those that are left. */
function paired<T>(
  sides: Both<readonly T[]>,
  keys: readonly ((item: T, side: number) => unknown)[],
): { pairs: Both<T>[]; rest: Both<T[]> } {
  const rest = [new Set(sides[0]), new Set(sides[1])] as const;
  const pairs: Both<T>[] = [];
  for (const keyOf of keys) {
    const [left, right] = rest.map((items, side) => groupedBy(items, (item) => keyOf(item, side)));
    for (const [key, [one, ...others]] of left ?? []) {
      const [other, ...more] = right?.get(key) ?? [];
      if (key === undefined || !one || !other || others.length + more.length > 0) continue;
      pairs.push([one, other]);
      rest[0].delete(one);
      rest[1].delete(other);
    }
  }
  return { pairs, rest: [[...rest[0]], [...rest[1]]] };
}

/** The folder or the address of the code that it runs, in any version. */
export function codeOfDeployment({ module, unit, folder }: Deployment): string {
  return module?.folder ?? unit?.source?.text?.replace(/\?.*/, "") ?? folder;
}

function pairedDeployments([left, right]: Both<TourEnvironment>): ReturnType<typeof paired<Deployment>> {
  const isOnlyPair = left.deployments.length === 1 && right.deployments.length === 1;
  return paired(
    [left.deployments, right.deployments],
    [(one) => isOnlyPair || withoutName(one.id, one), codeOfDeployment, ({ folder }) => basename(folder)],
  );
}

/** Compares one pair of deployments at a time, so that a screen can show how far it is. */
export class Comparer {
  readonly pairs: readonly Both<Deployment>[];
  private readonly found: Difference[] = [];
  private readonly unmatched: Unmatched[];
  private readonly unseen: Unseen[] = [];
  private uncompared = 0;

  constructor(
    private readonly tour: Tour,
    private readonly sides: Both<TourEnvironment>,
  ) {
    const { pairs, rest } = pairedDeployments(sides);
    this.pairs = pairs;
    this.unmatched = ([0, 1] as const).flatMap((side) =>
      rest[side].map((deployment) => ({ side, deployment, thing: undefined, isSure: true })),
    );
  }

  private compareValues(
    pair: Both<Deployment>,
    thing: DeployedThing,
    name: string,
    both: Both<Located | undefined>,
    depth: number,
  ): void {
    const values = both.map((one) => one?.value());
    const [left, right] = values.map((value) => (value ? showValue(value) : "null"));
    if (left === right) {
      this.uncompared += Number(values.some((value) => value && (!isExact(value) || marksWithin(value) & SENSITIVE)));
      return;
    }
    const members = both.map((one) => (one && depth < DEEPEST ? membersOfLocated(one) : []));
    // A list is compared item by item only where its items have parts, as one added item moves all the rest.
    const isPlainList = values.some(
      (value) => value?.kind === "list" && value.items.every(({ kind }) => kind !== "map"),
    );
    if (members.every((own) => own.length > 0) && !isPlainList) {
      const [ours, theirs] = members.map(
        (own, side) => new Map(own.map(([, one]) => [one.address.slice(both[side]?.address.length), one])),
      );
      const isHidden = both.some((one) => one && (shownValue(one).value.marks ?? 0) & SENSITIVE);
      this.uncompared += Number(isHidden);
      for (const step of isHidden ? [] : new Set([...(ours?.keys() ?? []), ...(theirs?.keys() ?? [])]))
        this.compareValues(pair, thing, name + step, [ours?.get(step), theirs?.get(step)], depth + 1);
      return;
    }
    const sideOf = (side: 0 | 1): SideValue | undefined => {
      const shown = both[side] && shownValue(both[side]);
      if (!shown) return undefined;
      const { address, setAt, isKnown, value } = shown;
      const text = shown.isCut ? showValue(value) : shown.text;
      return { deployment: pair[side], address, text, setAt, data: isKnown ? plainValue(value) : undefined };
    };
    const sides = [sideOf(0), sideOf(1)] as const;
    const [ours, theirs] = sides.map((one) => one && withoutName(one.text, one.deployment));
    if (sides[0]?.text === sides[1]?.text) this.uncompared++;
    else
      this.found.push({
        pair,
        thing,
        name,
        sides,
        isOnlyName: ours === theirs || (NAMES_A_THING.test(name) && !sides.includes(undefined)),
        alsoAt: [],
      });
  }

  private compareThings(pair: Both<Deployment>, things: Both<DeployedThing>): void {
    const [left, right] = ([0, 1] as const).map((side) => {
      const values = valuesOfThing(this.tour.rootOf(pair[side]), pair[side], things[side].address);
      return new Map(values.map(({ name, located }) => [name, located]));
    });
    const sources = ([0, 1] as const).map((side): SideValue => {
      const { source, place, address } = things[side];
      const text = source ? [source.address, source.version].filter(Boolean).join(" at ") : "";
      return { deployment: pair[side], address, text, data: undefined, setAt: place };
    });
    if (sources[0]?.text !== sources[1]?.text)
      this.found.push({
        pair,
        thing: things[0],
        name: "source",
        sides: [sources[0], sources[1]],
        isOnlyName: false,
        alsoAt: [],
      });
    for (const name of new Set([...(left?.keys() ?? []), ...(right?.keys() ?? [])]))
      this.compareValues(pair, things[0], name, [left?.get(name), right?.get(name)], 0);
  }

  private compareGiven(pair: Both<Deployment>, thing: DeployedThing, givenTo: (side: 0 | 1) => GivenValues): void {
    this.tour.layout.repository.sources.guarded(pair[0].folder, () => {
      const [left, right] = [givenTo(0), givenTo(1)];
      for (const name of new Set([...left.values.keys(), ...right.values.keys()])) {
        const both = [left.values.get(name), right.values.get(name)] as const;
        const isSecret = left.secrets.includes(name) || right.secrets.includes(name);
        if (isSecret || both.some((one) => one && showValue(one.value()) === NOT_KNOWN)) this.uncompared++;
        else this.compareValues(pair, thing, name, both, 0);
      }
    });
  }

  /** Where only one side has the code of a call, its arguments are compared. Returns the things that are left. */
  private compareCalls(pair: Both<Deployment>, rest: Both<readonly DeployedThing[]>): Both<DeployedThing[]> {
    const left = [new Set(rest[0]), new Set(rest[1])] as const;
    for (const [side, other] of BOTH_WAYS)
      for (const call of rest[side].filter(isOpaque)) {
        const prefix = `${withoutName(call.address, pair[side])}.`;
        const address = instancesBelow(this.tour.rootOf(pair[other]))
          .find((one) => withoutName(one.prefix, pair[other]) === prefix)
          ?.prefix.slice(0, -1);
        if (address === undefined) continue;
        left[side].delete(call);
        for (const one of rest[other]) if (one.address.startsWith(`${address}.`)) left[other].delete(one);
        this.unseen.push({ side, deployment: pair[side], thing: call });
        this.compareGiven(pair, call, (at) =>
          givenArguments(this.tour, pair[at], at === side ? call.address : address),
        );
      }
    return [[...left[0]], [...left[1]]];
  }

  compare(pair: Both<Deployment>): void {
    const { tour } = this;
    const overviews = [tour.overviewOf(pair[0]), tour.overviewOf(pair[1])] as const;
    const units = BOTH_WAYS.flatMap(([side]) =>
      overviews[side].things.flatMap((thing) => (thing.address === "" ? { side, deployment: pair[side], thing } : [])),
    );
    this.unseen.push(...units);
    if (units[0] && pair.some(({ module }) => module)) {
      const names = [...new Set(pair.flatMap(inputNamesOf))];
      this.compareGiven(pair, units[0].thing, (side) => givenInputs(tour, pair[side], names));
      return;
    }
    const { pairs, rest } = paired(
      [overviews[0].things, overviews[1].things],
      [({ address }) => address, ({ address }, side) => withoutName(address, pair[side] as Deployment)],
    );
    const left = this.compareCalls(pair, rest);
    for (const [side, other] of BOTH_WAYS)
      for (const thing of left[side]) {
        const isSure = overviews[other].isComplete && isSurelyAbsent(thing, left[other]);
        this.unmatched.push({ side, deployment: pair[side], thing, isSure });
      }
    for (const things of pairs)
      tour.layout.repository.sources.guarded(pair[0].folder, () => this.compareThings(pair, things));
  }

  /** A value that many arguments share, such as a tag, is one difference. */
  get result(): EnvironmentComparison {
    const causeOf = ({ sides, name }: Difference): string =>
      sides.map((one) => (one ? `${one.setAt.file.where(one.setAt)} ${one.text}` : name)).join("\n");
    const differences = [...groupedBy(this.found, causeOf).values()].map((group) => {
      const [first, ...others] = group.sort((left, right) => Number(right.thing.isMain) - Number(left.thing.isMain));
      return {
        ...(first as Difference),
        alsoAt: others.map(
          (one) => (one.pair === first?.pair ? "" : `${one.pair[0].id} › `) + addressOfDifference(one),
        ),
      };
    });
    const { sides, unmatched, unseen, uncompared } = this;
    return { names: [sides[0].name, sides[1].name], differences, unmatched, unseen, uncompared };
  }
}

export function comparisonOf(tour: Tour, sides: Both<TourEnvironment>): EnvironmentComparison {
  const comparer = new Comparer(tour, sides);
  for (const pair of comparer.pairs) comparer.compare(pair);
  return comparer.result;
}
