// The mistakes that would stop a deployment's plan, found with no engine. Only what is certain is reported.

import { relativeWithSlashes } from "../../base/files/paths.ts";
import type { Deployment } from "../deployments/deployment.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { moduleTree } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { Mistake } from "./mistake.ts";
import { nameMistakesIn } from "./names.ts";
import { syntaxMistakesIn } from "./syntax.ts";

export type { Mistake } from "./mistake.ts";
export { type Unused, unusedIn } from "./unused.ts";

/** `root` is the deployment's root instance, or an open instance of a module that has no deployment. */
export function mistakesIn(
  root: ModuleInstance,
  deployment: Deployment | undefined,
  _repository: Repository,
): Mistake[] {
  const found = moduleTree(root.module).flatMap((module) =>
    [
      ...module.files.flatMap(({ name, source }) => syntaxMistakesIn(source, name)),
      ...(deployment?.unit && module === root.module ? [] : nameMistakesIn(module)),
    ].map((one) => ({ ...one, key: `${relativeWithSlashes(root.module.folder, module.folder)} ${one.key}` })),
  );
  return [...new Map(found.map((one) => [one.key, one])).values()];
}
