// Each resource that gives access, as the list that it writes to and whom it puts there.

import { evaluate, isNull, type ModuleInstance } from "../../source/sdk/rules.ts";
import { argumentOf, type Declaration, expressionOf } from "../../source/sdk/syntax.ts";
import { anywhereUnder } from "../shared/module-tree.ts";
import { type LiveBlock, liveBlocks, nestedArguments } from "../shared/settings.ts";
import { type Identity, identify, identifyItems, isSameIdentity } from "./identity.ts";

export interface GrantKind {
  /** Resources with the same one can write to the same list. */
  readonly family: string;
  /** Whether it removes all whom it does not name. */
  readonly isExclusive: boolean;
  /** The arguments that name the list. Without them, all that do not hold members. */
  readonly target?: Readonly<Record<string, string>>;
  readonly members: readonly string[];
}

export const GOOGLE_GRANT: RegExp = /^(google_\w+)_iam_(binding|member|policy)$/;

function kindsOf(type: string): GrantKind[] {
  const [, google, form] = GOOGLE_GRANT.exec(type) ?? [];
  if (google)
    return [{ family: google, isExclusive: form !== "member", members: ["member", "members", "policy_data"] }];
  const policy = { family: "policy", target: { policy: "policy_arn" } };
  if (type === "aws_iam_policy_attachment")
    return [{ ...policy, isExclusive: true, members: ["roles", "users", "groups"] }];
  if (type === "aws_iam_group_membership")
    return [{ family: "members", target: { group: "group" }, isExclusive: true, members: ["users"] }];
  const [, holder, many] = /^aws_iam_(role|user|group)_policy_attachment(s_exclusive)?$/.exec(type) ?? [];
  if (!holder) return [];
  if (many)
    return [{ family: holder, target: { holder: `${holder}_name` }, isExclusive: true, members: ["policy_arns"] }];
  return [
    { ...policy, isExclusive: false, members: [holder] },
    { family: holder, target: { holder }, isExclusive: false, members: ["policy_arn"] },
  ];
}

export interface Grant extends LiveBlock {
  readonly kind: GrantKind;
  readonly target: ReadonlyMap<string, Identity>;
  /** Undefined when they cannot be told. */
  readonly members: readonly Identity[] | undefined;
  /** The provider configuration, which decides the account and the default project. */
  readonly provider: string;
  /** False when a `count` or a `for_each` that is not known may switch it off. */
  readonly isCertain: boolean;
}

function targetOf({ declaration: { block }, scope }: LiveBlock, kind: GrantKind): Map<string, Identity> {
  const written = kind.target
    ? Object.entries(kind.target).map(([key, name]) => ({ key, argument: argumentOf(block, name) }))
    : nestedArguments(block, scope).map(({ path, argument }) => ({ key: path.join("."), argument }));
  return new Map(
    written.flatMap(({ key, argument }) =>
      !argument || (!kind.target && kind.members.includes(key)) || isNull(evaluate(argument.value, scope))
        ? []
        : [[key, identify(argument.value, scope)] as const],
    ),
  );
}

function membersOfGrant({ declaration: { block }, scope }: LiveBlock, kind: GrantKind): Identity[] | undefined {
  const lists = block.arguments
    .filter(({ name }) => kind.members.includes(name))
    .map(({ name, value }) => (name.endsWith("s") ? identifyItems(value, scope) : [identify(value, scope)]));
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

function providerOf({ block, file }: Declaration, { caller }: ModuleInstance): string {
  const written = expressionOf(block, "provider") ?? expressionOf(block, "providers");
  const aliases = written ? (file.slice(written).match(/\w+\.[\w-]+/g) ?? []) : [];
  return aliases.join() + (caller ? providerOf(caller.call, caller.instance) : "");
}

function isCertain(declaration: Declaration, instance: ModuleInstance): boolean {
  const { caller } = instance;
  return instance.repetition(declaration).exact && (!caller || isCertain(caller.call, caller.instance));
}

const mayGrant = anywhereUnder(({ repeatable }) => repeatable.some(({ type }) => kindsOf(type).length > 0));

export function isExclusive(type: string): boolean {
  return type.includes("_iam_") && kindsOf(type).some((kind) => kind.isExclusive);
}

export function ownGrants(instance: ModuleInstance): Grant[] {
  return liveBlocks(instance, "resource", (type) => kindsOf(type).length > 0).flatMap((live) =>
    kindsOf(live.declaration.type).map((kind) => ({
      ...live,
      kind,
      target: targetOf(live, kind),
      members: membersOfGrant(live, kind),
      provider: providerOf(live.declaration, instance),
      isCertain: isCertain(live.declaration, instance),
    })),
  );
}

/** As many copies of one module call as `check` follows. */
const MOST_CALLS = 64;

/** The grants of a module and of all that it calls. */
export function grantsUnder(instance: ModuleInstance): Grant[] {
  if (!mayGrant(instance.module)) return [];
  const called = instance.module.repeatable
    .filter(({ address }) => instance.module.children.has(address))
    .flatMap((call) =>
      instance
        .repetition(call)
        .copies.slice(0, MOST_CALLS)
        .flatMap((copy) => instance.child(call, copy) ?? []),
    );
  return [...instance.kept(ownGrants), ...called.flatMap(grantsUnder)];
}

/** What the provider fills in when it is left out. */
const HAS_DEFAULT = /^(project|region|zone|location)$/;

function sharesList(own: Grant, other: Grant): boolean {
  const coversAllRoles = own.declaration.type.endsWith("_iam_policy");
  const keys = [...new Set([...own.target.keys(), ...other.target.keys()])].filter(
    (key) => !coversAllRoles || !/^(role|condition\..*)$/.test(key),
  );
  const named = keys.filter((key) => !HAS_DEFAULT.test(key) || (own.target.has(key) && other.target.has(key)));
  if (!named.every((key) => isSameIdentity(own.target.get(key), other.target.get(key)))) return false;
  // Text can name another object in another account or project. A reference to an object cannot.
  const isObject = named.some((key) => own.target.get(key)?.some((entry) => typeof entry !== "string"));
  return isObject || (own.provider === other.provider && own.target.has("project") === other.target.has("project"));
}

/** Whether an exclusive grant removes what another one adds. */
export function undoes(own: Grant, other: Grant): boolean {
  if (own === other || own.kind.family !== other.kind.family || !(own.isCertain || other.isCertain)) return false;
  if (other.members?.length === 0 || !sharesList(own, other)) return false;
  // Such a resource is meant to stand beside the others, and to list them.
  if (own.declaration.type.endsWith("_exclusive") && !own.members) return false;
  return !other.members?.every((member) => own.members?.some((listed) => isSameIdentity(listed, member)));
}
