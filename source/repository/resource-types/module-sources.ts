// What the `source` of a module says about it, when its code is not here to read.

import { CREDENTIAL } from "../../hcl/safe-values.ts";
import { withoutDefaultHost } from "../installed.ts";
import { describeType, type ResourceType, typeMadeByModule } from "./index.ts";

export interface ModuleSource {
  /** Without a password, and without its query, which may hold a key. */
  readonly address: string;
  /** Such as "vpc". */
  readonly name: string;
  /** From `?ref=` or `?version=`. */
  readonly version: string | undefined;
  /** Such as "terraform-aws-modules/vpc/aws", for a module of the public registry. */
  readonly inRegistry: string | undefined;
  /** The name of the module within that one, if the source goes on after `//`. */
  readonly inner: string | undefined;
  /** The resource type that a well-known module mainly creates. */
  readonly type: string | undefined;
}

export function readModuleSource(source: string): ModuleSource {
  const [located = "", query = ""] = source.split("?");
  const address = located.replace(CREDENTIAL, "…");
  const path = withoutDefaultHost(address.replace(/^tfr:\/\/\/?/, "").replace(/^(\w+::)?\w+:\/\//, ""));
  const [whole = "", within = ""] = path.split("//");
  const inner = within.split("/").findLast((part) => part !== "" && part !== ".");
  const [inRegistry, published, provider] = /^[\w-]+\/([\w-]+)\/([a-z\d]+)$/.exec(whole) ?? [];
  const last = (whole.split("/").findLast(Boolean) ?? whole).replace(/\.git$/, "");
  const [, repositoryProvider, repositoryName] = /^terraform-(aws|azurerm|google)-(.+)$/.exec(last) ?? [];
  const inPrivateRegistry = /^[\w.-]+\.\w+\/[\w-]+\/([\w-]+)\/(?:aws|azurerm|google)$/.exec(whole)?.[1];
  const name = published ?? repositoryName ?? inPrivateRegistry ?? last;
  const type = typeMadeByModule(`${provider ?? repositoryProvider}/${name}${inner ? `//${inner}` : ""}`);
  const version = /(?:^|&)(?:ref|version)=([\w./+-]+)/.exec(query)?.[1];
  return { address, name: inner ?? name, version, inRegistry, inner, type };
}

/** A name is about its last word: "web_application" is an application, and "application_configuration" is not. */
const SUGGESTIONS = Object.entries({
  database: "postgres(ql)?|mysql|mariadb|mssql|sql|mongo(db)?|cosmos(db)?|aurora|rds|database|db",
  "web app": "application|^app|(web|container)[-_]?app|app[-_]service",
  "Kubernetes cluster": "kubernetes|aks|eks|gke",
  cache: "redis|valkey|memcached|elasticache|cache",
}).map(
  ([noun, words]) =>
    [noun, new RegExp(`(^|[-_])(${words})([-_](flexible|server|cluster|instance|v?\\d+))*$`, "i")] as const,
);

/** `snet_aks` is the subnet of a cluster, and no cluster. */
const SERVES =
  /(^|[-_])(peering|[sv]net|subnets?|nsg|sg|pip|dns|endpoints?|identity|roles?|alerts?|alarms?|secrets?)[-_]/i;

/** The kind of thing that a module's name plainly says, such as "database". It only decides what is told first. */
export function suggestedByName(name: string): string | undefined {
  if (SERVES.test(name)) return undefined;
  return SUGGESTIONS.find(([, pattern]) => pattern.test(name))?.[0];
}

/** A call of a well-known module counts as what it creates, such as a VPC. Any other counts as itself. */
export function describeModule(
  source: ModuleSource,
  input?: (name: string) => string | undefined,
  callName: string = "",
): ResourceType {
  if (source.type) return describeType(source.type, (name) => input?.(name) ?? source.inner);
  const name = !suggestedByName(source.name) && suggestedByName(callName) ? callName : source.name;
  return { noun: `${name} module`, about: undefined, isMain: true };
}
