import type { Files } from "../../base/files/paths.ts";
import { type Problem, warning } from "../../base/problem.ts";
import { listed } from "../../base/text/words.ts";
import type { Renames } from "../../hcl/rename.ts";
import { isOverride } from "../../repository/file-names.ts";
import type { Module } from "../../repository/module.ts";
import { dependenciesOf } from "../../repository/tracing/dependencies.ts";
import { isRootHcl } from "../new/fitted-paths.ts";
import type { UsedFolder } from "./folder-uses.ts";
import { generatedVariables } from "./generated-code.ts";
import { inventoryOf } from "./inventory.ts";
import { instancesInEffect, isCustomised, setterOf } from "./variables.ts";

/** What the loss of such a variable does shows in the instances. Any other may feed an argument that forces a replacement. */
function decidesKeys({ uses, path }: UsedFolder, variable: string): boolean {
  return uses
    .flatMap(({ root }) => [...inventoryOf(root).blocks.values()].flatMap(({ repeaters }) => repeaters))
    .flatMap(({ expression, scope }) => dependenciesOf(expression, scope).names)
    .some(({ instance, address }) => address === variable && instance.module.folder === path);
}

/** The variables that an update takes away or renames. */
export interface LeavingVariables {
  readonly any: boolean;
  /** One of them had a value of the person's, which the new code will not get. */
  readonly losesValue: boolean;
  readonly destroys: readonly string[];
  readonly notes: readonly Problem[];
}

export function leavingVariables(
  used: UsedFolder,
  before: Files,
  renames: Renames,
  later: Module | undefined,
): LeavingVariables {
  const instances = instancesInEffect(used);
  const leaving = generatedVariables(before).filter(
    ({ path, address }) =>
      isRootHcl(path) && !later?.blocks.some((one) => one.address === address && !isOverride(one.fileName)),
  );
  const [destroys, notes] = [[] as string[], [] as Problem[]];
  let losesValue = false;
  for (const variable of leaving) {
    const { address, text } = variable;
    const renamed = renames.get(address);
    const unfollowed = instances.filter((instance) => !renamed || !setterOf(instance, renamed));
    const setters = listed([...new Set(unfollowed.flatMap((instance) => setterOf(instance, address) ?? []))]);
    losesValue ||= renamed ? setters !== "" : instances.some((instance) => isCustomised(instance, variable));
    if (setters === "") continue;
    if (!renamed && !decidesKeys(used, address))
      destroys.push(`Whatever uses \`${address}\`. It is set in ${setters}, and the new code has no such variable.`);
    else if (!renamed)
      notes.push(
        warning(
          `\`${address}\` is set in ${setters}, but the new code has no such variable. Remove it there before you plan.`,
        ),
      );
    else if (text !== "")
      destroys.push(
        `Whatever uses \`${address}\`. It is set in ${setters}, and its new name \`${renamed}\` is not, so it goes back to its default.`,
      );
  }
  return { any: leaving.length > 0, losesValue, destroys, notes };
}
