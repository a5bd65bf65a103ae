// The versions to which a deployment holds one of its modules.

import { join } from "node:path";
import { assembleModule, type Module, moduleTree } from "../module.ts";
import { enginePinsOf, providerPinsOf } from "../pins.ts";
import type { Repository } from "../repository.ts";
import type { Deployment } from "./deployment.ts";

export const LOCK_FILE = ".terraform.lock.hcl";

/** A version constraint from outside a module that binds it too. */
export interface OutsidePin {
  /** "engine", or a provider's source such as "hashicorp/aws". */
  readonly of: string;
  readonly constraint: string;
  readonly file: string;
  /** It is the one version that a lock file holds. */
  readonly isLock?: boolean;
}

function pinsIn(module: Module): OutsidePin[] {
  const providers = new Map(providerPinsOf(module).map((pin) => [pin.source, pin]));
  return [...enginePinsOf(module).map((pin) => ["engine", pin] as const), ...providers].flatMap(
    ([of, { constraint, declaration }]) => (constraint ? { of, constraint, file: declaration.file.name } : []),
  );
}

/** Those of every other module that the deployment loads, of what Terragrunt generates, and of its lock file. */
export function pinsAround(inner: Module, { folder, module, unit }: Deployment, repository: Repository): OutsidePin[] {
  // A caller that fetches the module by an address does not reach it on disk.
  const loaded = new Set([...(module ? moduleTree(module) : []), ...moduleTree(inner)]);
  const file = repository.sources.nameOf(join(folder, LOCK_FILE));
  return [
    ...[...loaded].flatMap((one) => (one.folder === inner.folder ? [] : pinsIn(one))),
    ...(unit ? pinsIn(assembleModule(folder, unit.generated())) : []),
    ...[...repository.lockedVersionsOf(folder)].map(([of, constraint]) => ({ of, constraint, file, isLock: true })),
  ];
}
