import { relative } from "node:path";
import { listedAsCode } from "../../base/text/words.ts";
import { argumentOf } from "../../hcl/syntax/tree.ts";
import { environmentThatSets } from "../../repository/deployments/value-files.ts";
import { type Declaration, type Module, variablesOf } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Judgement } from "./result.ts";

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
