import { relative } from "node:path";
import { listedAsCode } from "../../base/text/words.ts";
import { argumentOf } from "../../hcl/syntax/tree.ts";
import { argumentsIn } from "../../repository/deployments/value-files.ts";
import { type Declaration, type Module, variablesOf } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Judgement } from "./result.ts";

/** A file that is given together with an environment's own, or is never given to a plan. */
const NO_ENVIRONMENT =
  /(?<![a-z])(?:common|shared|globals?|defaults?|base|secrets?|backend|example|sample|template)(?![a-z])/i;

export function namesSetIn(path: string, { sources }: Repository): string[] {
  return argumentsIn(sources.open(path)).map(({ name }) => name);
}

/**
 * A required value may come from `-var`, `TF_VAR_` or a second file, so its absence alone is no fault. It is one when
 * another environment sets it in a file of the same kind: one that sets some of the same variables.
 */
function environmentThatSets(
  variable: Declaration,
  own: string,
  all: readonly string[],
  root: Module,
  repository: Repository,
): string | undefined {
  const isEnvironment = (path: string): boolean => !NO_ENVIRONMENT.test(relative(root.folder, path));
  const setters = all.filter((path) => namesSetIn(path, repository).includes(variable.name));
  const isSecret = ["sensitive", "ephemeral"].some((flag) => argumentOf(variable.block, flag));
  const isShared = setters.some(
    (path) => !isEnvironment(path) && !/example|sample|template/i.test(relative(root.folder, path)),
  );
  if (isSecret || isShared || !isEnvironment(own)) return undefined;
  const names = namesSetIn(own, repository);
  const isAlike = (path: string): boolean =>
    names.length === 0 || namesSetIn(path, repository).some((name) => names.includes(name));
  return setters.filter(isEnvironment).find(isAlike);
}

/** Undefined when every required variable is among `supplied`. `own` is the one of the `named` files that is in use. */
export function judgeMissingValues(
  root: Module,
  supplied: ReadonlySet<string>,
  { own, named }: { readonly own: string | undefined; readonly named: readonly string[] },
  repository: Repository,
): Required<Pick<Judgement, "status" | "note">> | undefined {
  const missing = variablesOf(root).filter(({ name, block }) => !supplied.has(name) && !argumentOf(block, "default"));
  if (missing.length === 0) return undefined;
  const forgotten = missing.filter((one) => own && environmentThatSets(one, own, named, root, repository));
  const names = (variables: readonly Declaration[]): string => listedAsCode(variables.map(({ name }) => name));
  if (own && forgotten.length > 0)
    return {
      status: "failed",
      note: `there is no value for ${names(forgotten)}, which another environment's file sets. Add this environment's own value to ${relative(root.folder, own)}. If your pipeline gives it, set \`TF_VAR_${forgotten[0]?.name}\` for this command too.`,
    };
  return {
    status: "left-out",
    note: `there is no value for ${names(missing)}. A plan stops unless \`-var\`, \`TF_VAR_\` or another file gives one.`,
  };
}
