// A value as it is shown to a person: what it is, the lines that it comes through, and the one to edit.

import { pickedBy } from "../../hcl/address.ts";
import { expressionOf } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { saysSensitive } from "../keys/value-uses.ts";
import type { Place } from "../source-file.ts";
import { unknownIn } from "../values/inspect.ts";
import { DEFAULTED, isExact, isSensitive, marksWithin, RESPELLED, SENSITIVE, withMarks } from "../values/marks.ts";
import { list, mapping, membersOf, type Origin, type Value } from "../values/value.ts";
import type { Link } from "./definitions.ts";
import { type Located, membersOfLocated } from "./locate.ts";
import { namesSecret } from "./secrets.ts";
import { type Ending, endingsOf } from "./tracer.ts";

export interface TracedValue {
  readonly address: string;
  /** What is marked as sensitive in it must not be shown. */
  readonly value: Value;
  /** All of it is known, and none of it is hidden. */
  readonly isKnown: boolean;
  readonly hasSecret: boolean;
  /** The line that a person edits to change it. */
  readonly setAt: Place;
  /** One place for each line, from the argument that was asked about to `setAt`. */
  readonly chain: readonly Place[];
  /** Where it is computed: the values that it is computed from. */
  readonly parts: readonly Ending[];
  /** Why it is not known, or may be another, in whole sentences. */
  readonly reasons: readonly string[];
  /** The variables of the root module that it comes through. */
  readonly rootVariables: readonly string[];
}

function firstOrigin(origin: Origin): Origin {
  return origin.from ? firstOrigin(origin.from) : origin;
}

/** The links, from the start, that all of these endings share. */
function sharedLinks(endings: readonly Ending[]): Link[] {
  const [first = [], ...others] = endings.map(({ links }) => links.toReversed());
  const isShared = ({ place }: Link, at: number): boolean =>
    others.every((links) => links[at]?.place.file === place.file && links[at].place.start === place.start);
  const parting = first.findIndex((link, at) => !isShared(link, at));
  return parting < 0 ? first : first.slice(0, parting);
}

export function lineOf(place: Place): number {
  const { file, start } = place.file.onDisk(place);
  return file.position(start).line;
}

export function isSameLine(left: Place, right: Place): boolean {
  return left.file.onDisk(left).file.path === right.file.onDisk(right).file.path && lineOf(left) === lineOf(right);
}

/** What is not known about the `count` and `for_each` of the module calls around a value. */
function reasonsAround({ caller }: ModuleInstance): string[] {
  if (!caller) return [];
  const { instance, call, copy } = caller;
  const repeater = copy.key === null && (expressionOf(call.block, "for_each") ?? expressionOf(call.block, "count"));
  const endings = repeater ? endingsOf(repeater, instance.scope(call.file)) : [];
  return [...endings.flatMap(({ reason }) => reason ?? []), ...reasonsAround(instance)];
}

function reasonsFor(value: Value, endings: readonly Ending[], setAt: Place, instance: ModuleInstance): string[] {
  const mayDiffer =
    marksWithin(value) & DEFAULTED ? ["This is a default, which an environment variable may replace"] : [];
  if (isExact(value)) return mayDiffer;
  const unknown = unknownIn(value);
  const reasons = [...new Set(endings.flatMap(({ reason }) => reason ?? []))];
  if (reasons.length > 0) return reasons;
  if (unknown) return [firstOrigin(unknown.origin).text];
  const [around] = reasonsAround(instance);
  if (around) return [around];
  if (marksWithin(value) & RESPELLED)
    return ["It is a path that starts at the module's folder, which differs between machines"];
  const where = setAt.file.where(setAt);
  return [
    value.kind === "failed"
      ? `The code at ${where} gives an error here, so the plan would stop`
      : `tf-wizard cannot work out the code at ${where} exactly. The plan shows the value`,
  ];
}

export function isHiddenOnTheWay({ address, instance }: Link): boolean {
  return (
    namesSecret(address.slice(address.lastIndexOf(".") + 1)) || saysSensitive(instance.module.declared.get(address))
  );
}

function tracedAsOne(located: Located): TracedValue {
  const { address, place, expression, scope, keys } = located;
  const endings = endingsOf(expression, scope, keys);
  const whole = endings.filter(({ isWhole }) => isWhole);
  const [only] = whole.every((one) => isSameLine(one.place, whole[0]?.place ?? place)) ? whole : [];
  const links = only ? only.links.toReversed() : sharedLinks(whole);
  const places = [place, ...links.map((link) => link.place), ...(only ? [only.place] : [])].map((one) =>
    one.file.onDisk(one),
  );
  const chain = places.filter((one, at) => !isSameLine(one, places[at + 1] ?? one) || at === places.length - 1);
  const setAt = chain.at(-1) ?? place;
  const own = located.value();
  // A secret keeps its meaning under another name. A list or a map that has hidden it already shows its other parts.
  const isPlain =
    own.kind === "known" ? typeof own.value === "boolean" : membersOf(own).length === 0 || marksWithin(own) & SENSITIVE;
  const isSecret = ({ kind, links: way }: Ending): boolean => kind === "literal" && way.some(isHiddenOnTheWay);
  const value = withMarks(own, !isPlain && endings.some(isSecret) ? SENSITIVE : 0);
  const hasSecret = (marksWithin(value) & SENSITIVE) !== 0;
  return {
    ...{ address, value, hasSecret, setAt, chain },
    isKnown: isExact(value) && !hasSecret,
    parts: only?.kind === "literal" ? [] : endings.filter((one) => one !== only && one.kind !== "computed"),
    rootVariables: endings.flatMap((one) =>
      one.links.flatMap((link) => (!link.instance.caller && link.address.startsWith("var.") ? link.address : [])),
    ),
    reasons: reasonsFor(value, endings, setAt, scope.instance).map((reason) => reason.replace(/\.?$/, ".")),
  };
}

const MOST_JUDGED = 100;

/** Where a list or a map holds a secret, each of its parts is judged by the way that it came. */
export function traceOf(located: Located): TracedValue {
  const [traced, own] = [tracedAsOne(located), located.value()];
  if (!traced.hasSecret || isSensitive(own) || (own.kind !== "list" && own.kind !== "map")) return traced;
  const members = membersOfLocated(located);
  if (members.length > MOST_JUDGED || located.keys.length > 3) return { ...traced, value: withMarks(own, SENSITIVE) };
  const parts = members.map(([step, member]) => [pickedBy(step), traceOf(member).value] as const);
  const value = own.kind === "map" ? mapping(parts) : list(parts.map(([, part]) => part));
  // A secret that is in no part is in the keys, or chooses among them.
  return { ...traced, value: withMarks(value, (own.marks ?? 0) | (marksWithin(value) & SENSITIVE ? 0 : SENSITIVE)) };
}
