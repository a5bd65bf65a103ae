// Whether a change replaces its object, where that depends on the values and the tables cannot say.
// Each rule is in its provider's source, or is shown by real plans of test/support/replacement-cases.ts.

import { pickedBy, printAddress } from "../../hcl/address.ts";
import { allowedVersions, type VersionRange } from "../../hcl/versions.ts";
import { argumentTableOf } from "../../repository/schemas/arguments.ts";
import { awaitedBy } from "../../repository/values/awaited.ts";
import { fingerprintOf } from "../../repository/values/terms.ts";
import {
  isNull,
  type Mapping,
  membersOf,
  NULL,
  numberOf,
  textOf,
  truthOf,
  type Value,
} from "../../repository/values/value.ts";
import type { ArgumentChange } from "./model.ts";

export interface EditedObject {
  readonly type: string;
  /** All that it sets, before the edit and after it. */
  readonly settings: readonly [before: Mapping, after: Mapping];
  /** Those that its provider may have. */
  readonly providerVersions: () => VersionRange;
}

/** Whether the change replaces the object. Undefined leaves what the table says. */
type Rule = (change: ArgumentChange, object: EditedObject) => boolean | undefined;

const settingOf = ({ settings }: EditedObject, name: string): Value => settings[1].entries.get(name) ?? NULL;

function hasProvider({ providerVersions }: EditedObject, constraint: string): boolean {
  const [possible, wanted] = [providerVersions(), allowedVersions("provider", constraint)];
  return possible.least >= wanted.least && possible.below <= wanted.below;
}

/** A rule that compares what `read` makes of the old and the new value, if it can read both. */
function comparing<T>(read: (value: Value) => T | undefined, replaces: (from: T, to: T) => boolean | undefined): Rule {
  return ({ before, after }) => {
    const [from, to] = [read(before), read(after)];
    return from === undefined || to === undefined ? undefined : replaces(from, to);
  };
}

const whenLower = comparing(numberOf, (from, to) => to < from);

/** Between two of `kinds`, and not within one. */
function acrossKinds(...kinds: readonly RegExp[]): Rule {
  const kindOf = (value: Value): RegExp | undefined => kinds.find((kind) => kind.test(textOf(value) ?? ""));
  return comparing(kindOf, (from, to) => from !== to);
}

const ARM_MACHINE = /^(a1|[a-z]+\dg[a-z]*)\./;
const X86_MACHINE = /^(?!mac)[a-z]+\d([abdeinz][a-z]*)?(-flex)?\./;

const whenOlder = comparing(
  (value) => /^\d+(\.\d+){1,2}$/.exec(textOf(value) ?? "")?.[0],
  (from, to) => allowedVersions("provider", to).least < allowedVersions("provider", from).least,
);

const sizeOf = (value: Value): number | undefined =>
  value.kind === "list" || isNull(value) ? new Set(membersOf(value).map(fingerprintOf)).size : undefined;

/** An application load balancer takes any subnets and groups in place. */
function balancerRule(ofNetwork: Rule): Rule {
  return (change, object) => {
    const setting = settingOf(object, "load_balancer_type");
    const kind = isNull(setting) ? "application" : textOf(setting);
    if (kind === "application") return false;
    // The provider lets a list pass that has a member which is still to be made.
    return kind === "network" && !awaitedBy(change.after) ? ofNetwork(change, object) : undefined;
  };
}

const RULE_SOURCES = ["cidr_ipv4", "cidr_ipv6", "prefix_list_id", "referenced_security_group_id"];

/** A rule has exactly one source, so one that stands alone is not null, even if it is not known. */
const acrossSources: Rule = (_, { settings }) => {
  const [from = [], to = []] = settings.map(({ entries }) =>
    RULE_SOURCES.filter((name) => !isNull(entries.get(name) ?? NULL)),
  );
  return from.length === 1 && to.length === 1 ? from[0] !== to[0] : undefined;
};

const whenZeroed = comparing(
  (value) => (isNull(value) ? 0 : numberOf(value)),
  (from, to) => from !== 0 && to === 0,
);

/** By type and path. */
const RULES: Readonly<Record<string, Rule>> = {
  "aws_instance.instance_type": acrossKinds(ARM_MACHINE, X86_MACHINE),
  ...Object.fromEntries(
    ["aws_lb", "aws_alb"].flatMap((type) => [
      [`${type}.subnets`, balancerRule(comparing(sizeOf, (from, to) => (from > 0 ? to <= from : undefined)))],
      [`${type}.security_groups`, balancerRule(comparing(sizeOf, (from, to) => (from === 0) !== (to === 0)))],
    ]),
  ),
  ...Object.fromEntries(
    ["ingress", "egress"].flatMap((way) =>
      RULE_SOURCES.map((name) => [`aws_vpc_security_group_${way}_rule.${name}`, acrossSources]),
    ),
  ),
  // The provider may plan an update for a value that is still to be made, or one that moves to the write-only argument.
  "aws_secretsmanager_secret_version.secret_string": ({ before, after }) =>
    isNull(before) || isNull(after) || awaitedBy(after) ? undefined : true,
  "aws_elasticache_replication_group.engine_version": whenOlder,
  // Some releases between these replace every endpoint.
  "aws_vpc_endpoint.private_dns_enabled": (_, object) =>
    textOf(settingOf(object, "vpc_endpoint_type")) === "Interface" &&
    (hasProvider(object, "< 6") || hasProvider(object, ">= 6.46"))
      ? false
      : undefined,
  "azurerm_storage_account.account_replication_type": acrossKinds(/^(L|G|RAG)RS$/, /^(G|RAG)?ZRS$/),
  // Older releases replace the server for an upgrade too.
  "azurerm_postgresql_flexible_server.version": (change, object) =>
    whenLower(change, object) || (hasProvider(object, ">= 4.27") ? whenLower(change, object) : undefined),
  "azurerm_postgresql_flexible_server.storage_mb": whenLower,
  "azurerm_kubernetes_cluster.default_node_pool.upgrade_settings.drain_timeout_in_minutes": whenZeroed,
  "azurerm_kubernetes_cluster_node_pool.upgrade_settings.drain_timeout_in_minutes": whenZeroed,
  "google_compute_disk.size": whenLower,
  "google_compute_region_disk.size": whenLower,
  // Whether it is replaced when it shrinks also depends on its real size.
  "google_sql_database_instance.settings.disk_size": comparing(numberOf, (from, to) => (to < from ? undefined : false)),
};

function userDataChange(change: ArgumentChange, object: EditedObject): ArgumentChange {
  const setting = settingOf(object, "user_data_replace_on_change");
  const replaces = isNull(setting) ? false : truthOf(setting);
  return {
    ...change,
    replaces: change.replaces === "always" || replaces ? "always" : replaces === false ? "never" : "maybe",
  };
}

export function settledByValue(change: ArgumentChange, object: EditedObject): ArgumentChange[] {
  const [name = ""] = change.path.map(pickedBy);
  // The engine never keeps a write-only value, so it has none to compare.
  if (name.endsWith("_wo")) return [];
  if (name === "timeouts") return [{ ...change, isCertain: false, replaces: "never" }];
  if (/^user_data(_base64)?$/.test(name) && argumentTableOf("resource", object.type)?.at("user_data_replace_on_change"))
    return [userDataChange(change, object)];
  const replaces = RULES[`${object.type}.${printAddress(change.path)}`]?.(change, object);
  return [replaces === undefined ? change : { ...change, replaces: replaces ? "always" : "never" }];
}
