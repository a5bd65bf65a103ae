// Equal settings do not make two objects one: every 20-character password has the same. This file lists what does.

import { objectAt } from "../../base/json.ts";
import { keysInAddress, type ResourceChange } from "./model.ts";
import { nameOrTag } from "./namesakes.ts";
import { holdsConcealed, holdsUnknown, textsInValue, UNTIL_APPLY, valueSignature } from "./values.ts";

/** Why an old and a new object with equal settings may still be two objects. */
export type IdentityGap = "changed-key" | "generated" | "unnamed";

/** What is known of the two apart from their own values. */
export interface PairContext {
  /** The arguments that are unknown only because they come from an object that is proven to stay the same. */
  readonly linked?: readonly string[];
  /** Such as from `["alice"]` to `["bob"]`. */
  readonly keyChanged?: boolean;
  /** Whether this is the id or the name of an object that is proven to make the same change of key. */
  readonly movesAlong?: (text: string) => boolean;
  /** Each key may stand for another account or region, where the same name is another object. */
  readonly providerPerKey?: boolean;
  /** A move would keep the new block's provisioner from running. */
  readonly hasProvisioner?: boolean;
  /** Other old objects of the block have the same name. */
  readonly sharesName?: boolean;
}

/** These exist only in the state, and are nothing but these arguments. */
const VALUE_HOLDERS = new Map([
  ["terraform_data", ["input", "triggers_replace"]],
  ["null_resource", ["triggers"]],
]);
const ONLY_GENERATES = /^(random|tls|time)_/;
const MAY_GENERATE = /_(key|key_pair|password|token|secret|secret_version|credentials?|certificate|login_profile)$/;
const NAME_ARGUMENT = /(^|_)(name|identifier)$|_id$|^(bucket|domain|email|family|key|repository|username)$/;
/** Types that only join, or set something on, the objects that they name. */
const PART_OF_ANOTHER =
  /^(aws|azurerm|google)_(\w+_)?(attachment|association|assignment|membership|member|binding|permission|policy|rule|route|record|subscription|listener|target)$|^aws_(s3_bucket_\w+|subnet|internet_gateway|nat_gateway)$/;
const OWNER_ARGUMENT = /_(ids?|arn|name|url|identifier)$|^(bucket|role|user|group|project|scope|rule|repository)$/;

export function mayGenerateValue(type: string): boolean {
  return ONLY_GENERATES.test(type) || MAY_GENERATE.test(type);
}

/** Whether a `for_each` key gave way to another. A key that is only added, dropped or moved to a module did not. */
export function changesKey(from: ResourceChange, to: ResourceChange): boolean {
  const names = ({ address }: ResourceChange): string[] => keysInAddress(address).filter((key) => key.includes('"'));
  const [fewer = [], more = []] = [names(from), names(to)].sort((left, right) => left.length - right.length);
  return more.reduce((found, key) => found + Number(key === fewer[found]), 0) < fewer.length;
}

/** The texts by which other objects refer to an existing one. */
export function idsOf({ before }: ResourceChange): string[] {
  return [before.id, before.arn, before.self_link, before.name].filter((id) => typeof id === "string");
}

/** As in `logs`, `arn:aws:iam::1:role/logs` and `projects/a/serviceAccounts/logs@a.iam.gserviceaccount.com`. */
function isKnownBy({ before }: ResourceChange, name: unknown): boolean {
  if (typeof name !== "string") return false;
  const endsInName = (id: string): boolean =>
    `/${id}`.endsWith(`/${name}`) || id.endsWith(`:${name}`) || id.includes(`/${name}@`);
  // Secrets Manager adds six random characters to the name.
  return [before.id, before.arn].some(
    (id) => typeof id === "string" && endsInName(id.replace(/(?<=:secret:.+)-\w{6}$/, "")),
  );
}

/** For an old and a new object whose settings are equal. Undefined when something shows that they are one object. */
export function identityGap(from: ResourceChange, to: ResourceChange, context: PairContext): IdentityGap | undefined {
  const { type, before } = from;
  const { linked = [], keyChanged, movesAlong, providerPerKey, hasProvisioner, sharesName } = context;
  const stays = (name: string): boolean =>
    linked.includes(name) ||
    (valueSignature(before[name]) !== "" &&
      !holdsUnknown(to.after[name]) &&
      valueSignature(before[name]) === valueSignature(to.after[name]));
  const staying = (pattern: RegExp): string[] => Object.keys(before).filter((one) => pattern.test(one) && stays(one));
  const belongsToMoved = (names: readonly string[]): boolean =>
    names.some((name) => textsInValue(before[name]).some((text) => movesAlong?.(text)));

  if (ONLY_GENERATES.test(type)) return keyChanged ? "changed-key" : "generated";
  const held = VALUE_HOLDERS.get(type)?.filter(stays);
  if (held) {
    if (keyChanged && !belongsToMoved(held)) return "changed-key";
    return held.length > 0 && !hasProvisioner ? undefined : "unnamed";
  }
  const hasCloudName = staying(NAME_ARGUMENT).some((name) => isKnownBy(from, before[name]));
  const owners = PART_OF_ANOTHER.test(type) ? staying(OWNER_ARGUMENT) : [];
  if (keyChanged) {
    const isSame = (hasCloudName || belongsToMoved(owners)) && !MAY_GENERATE.test(type) && !providerPerKey;
    return isSame ? undefined : "changed-key";
  }
  if (hasCloudName) return undefined;
  const getsNewSecret = (name: string): boolean =>
    holdsConcealed(before[name]) && to.after[name] === UNTIL_APPLY && !linked.includes(name);
  if (MAY_GENERATE.test(type) || Object.keys(before).some(getsNewSecret)) return "generated";
  const name = nameOrTag(before);
  // Some types take `bucket` or `function_name` from the object that they belong to.
  const isOwn = [before.name, before.filename, objectAt(before.tags).Name].includes(name);
  const keepsName = name !== "" && isOwn && (name === nameOrTag(to.after) || linked.includes("name"));
  return owners.length > 0 || (keepsName && !sharesName) ? undefined : "unnamed";
}
