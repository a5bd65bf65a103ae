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

/** A call of a well-known module counts as what it creates, such as a VPC. Any other counts as itself. */
export function describeModule(source: ModuleSource, input?: (name: string) => string | undefined): ResourceType {
  if (source.type) return describeType(source.type, (name) => input?.(name) ?? source.inner);
  return { noun: `${source.name} module`, about: undefined, isMain: true };
}
