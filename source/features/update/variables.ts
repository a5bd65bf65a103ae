// An answer becomes the default of a variable, and a default counts only where nothing else sets the variable.

import { join, posix } from "node:path";
import type { Files } from "../../base/files/paths.ts";
import { type Problem, warning } from "../../base/problem.ts";
import { remembering } from "../../base/remembering.ts";
import { listed } from "../../base/text/words.ts";
import { applyEdits, textAt } from "../../hcl/edits.ts";
import type { Renames } from "../../hcl/rename.ts";
import { expressionOf } from "../../hcl/syntax/tree.ts";
import { type Answer, type Answers, sameAnswer } from "../../questions/answer.ts";
import { applicableAnswers } from "../../questions/resolve.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { isOverride } from "../../repository/file-names.ts";
import type { Declaration, Module } from "../../repository/module.ts";
import { isOptional, isRootHcl } from "../new/fitted-paths.ts";
import { buildRun, type Run, type RunSetup } from "../new/run.ts";
import { type FolderUse, readUses, type UsedFolder } from "./folder-uses.ts";
import { type GeneratedVariable, generatedVariables } from "./generated-code.ts";

/** A variable whose default changes, although something else sets it. */
export interface Overridden {
  /** The folder of its root module, and its address before and after the update. */
  readonly stack: string;
  readonly addresses: readonly [before: string, after: string];
  readonly setters: readonly string[];
  readonly everywhere: boolean;
}

/** The name of the value file, caller, environment variable or override file that gives a variable its value. */
function setterOf({ inputs, module }: ModuleInstance, address: string): string | undefined {
  const overrides = ({ fileName, block, address: own }: Declaration): boolean =>
    own === address && isOverride(fileName) && expressionOf(block, "default") !== undefined;
  return inputs?.(address.slice("var.".length))?.place.file.name ?? module.blocks.findLast(overrides)?.file.name;
}

/** A use that only lacks this environment's variables is not one that would be run from here. */
function instancesInEffect({ uses }: UsedFolder): ModuleInstance[] {
  const hasVariant = (use: FolderUse): boolean =>
    uses.some(({ root, plainRoot }) => plainRoot === use.root && root !== plainRoot);
  return uses.filter((use) => !hasVariant(use)).flatMap(({ instances }) => instances);
}

function changedDefaults(before: Files, after: Files, renames: Renames): Pick<Overridden, "stack" | "addresses">[] {
  const now = generatedVariables(after);
  return generatedVariables(before).flatMap(({ path, address, text }) => {
    const [stack, later] = [posix.dirname(path), renames.get(address) ?? address];
    const same = now.find((one) => one.address === later && posix.dirname(one.path) === stack);
    return same && same.text !== text ? [{ stack, addresses: [address, later] as const }] : [];
  });
}

export function findOverridden(used: UsedFolder, before: Files, after: Files, renames: Renames): Overridden[] {
  const instancesOf = remembering(4, (stack: string) =>
    instancesInEffect(stack === "." ? used : readUses(join(used.path, stack))),
  );
  return changedDefaults(before, after, renames).flatMap(({ stack, addresses }) => {
    const found = instancesOf(stack).map((instance) => setterOf(instance, addresses[1]));
    const setters = [...new Set(found.filter((name) => name !== undefined))];
    return setters.length > 0 ? { stack, addresses, setters, everywhere: !found.includes(undefined) } : [];
  });
}

export function overriddenWarning({ addresses, setters, everywhere }: Overridden): Problem {
  const outcome = everywhere
    ? "has no effect. Make the same change there"
    : "has no effect wherever that value is used";
  return warning(
    `\`${addresses[1]}\` is set in ${listed(setters)}, which overrides the default that this update changes. So your new answer ${outcome}.`,
  );
}

/** The new answers, with the old one in place of each that changes nothing but a default that is overridden. */
export function answersInEffect(
  setup: RunSetup,
  before: Answers,
  run: Run,
  overridden: readonly Overridden[],
): Answers {
  const idle = overridden.filter(({ everywhere }) => everywhere);
  if (idle.length === 0) return run.answers;
  const effectOf = ({ output }: Run): string | undefined => {
    const isOverridden = ({ path, address }: GeneratedVariable): boolean =>
      idle.some(({ stack, addresses }) => stack === posix.dirname(path) && addresses[1] === address);
    const defaults = generatedVariables(output?.files ?? {}).filter(isOverridden);
    const essence = Object.entries(output?.files ?? {}).map(([path, text]) => {
      const edits = defaults.flatMap((one) => (one.path === path && one.value ? { ...one.value, text: "" } : []));
      return isOptional(path) ? "" : applyEdits(text, edits).replace(/ +=/g, " =");
    });
    return output && essence.join("\0");
  };
  const [effect, given] = [effectOf(run), applicableAnswers(run)];
  const hasNoEffect = ([key, old]: [string, Answer]): boolean =>
    !sameAnswer(old, run.answers[key]) && effectOf(buildRun(setup, { ...given, [key]: old })) === effect;
  return { ...run.answers, ...Object.fromEntries(Object.entries(before).filter(hasNoEffect)) };
}

/** Whether the person has given a variable of the run another value than the recorded answer. */
function isCustomised(instance: ModuleInstance, { address, text }: GeneratedVariable): boolean {
  const declared = instance.module.declared.get(address);
  const own = declared ? textAt(declared.file.text, expressionOf(declared.block, "default")) : text;
  return setterOf(instance, address) !== undefined || own.replace(/\s/g, "") !== text.replace(/\s/g, "");
}

/** Whether a default changes to some effect, while the values in use are not all the recorded ones. */
export function mixesValues(
  used: UsedFolder,
  before: Files,
  after: Files,
  renames: Renames,
  overridden: readonly Overridden[],
): boolean {
  const idle = overridden.filter(({ everywhere }) => everywhere).length;
  const customised = (one: GeneratedVariable): boolean =>
    instancesInEffect(used).some((instance) => isCustomised(instance, one));
  return changedDefaults(before, after, renames).length > idle && generatedVariables(before).some(customised);
}

/** The run's variables that `later` no longer has. */
export function leavingVariables(before: Files, later: Module): string[] {
  const stays = (address: string): boolean =>
    later.blocks.some((one) => one.address === address && !isOverride(one.fileName));
  return generatedVariables(before).flatMap(({ path, address }) => (isRootHcl(path) && !stays(address) ? address : []));
}

/** The values of the person's that the new code will not get. */
export function lostValues(
  used: UsedFolder,
  leaving: readonly string[],
  renames: Renames,
): { readonly text: string; readonly isRenamed: boolean }[] {
  return leaving.flatMap((address) => {
    const renamed = renames.get(address);
    const unfollowed = instancesInEffect(used).filter((instance) => !renamed || !setterOf(instance, renamed));
    const setters = listed([...new Set(unfollowed.flatMap((instance) => setterOf(instance, address) ?? []))]);
    const outcome = renamed
      ? `and its new name \`${renamed}\` is not. Set that too, or it loses its value`
      : "but the new code has no such variable. Remove it there before you plan";
    return setters
      ? { text: `\`${address}\` is set in ${setters}, ${outcome}.`, isRenamed: renamed !== undefined }
      : [];
  });
}
