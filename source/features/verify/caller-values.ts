// The values that each calling deployment gives a child module, as far as they are known exactly.

import { groupedBy } from "../../base/grouped-by.ts";
import { listed, listedAsCode } from "../../base/text/words.ts";
import { argumentOf, expressionOf } from "../../hcl/syntax/tree.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { rootInstanceOf } from "../../repository/deployments/root-instance.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { keylessPrefix } from "../../repository/evaluation/repetition.ts";
import { type Declaration, variablesOf } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Place } from "../../repository/source-file.ts";
import { instancesBelow } from "../../repository/tracing/contents.ts";
import { callFunction } from "../../repository/values/functions.ts";
import { isExact, marksWithin, SENSITIVE } from "../../repository/values/marks.ts";
import { textOf } from "../../repository/values/value.ts";
import type { Judgement } from "./result.ts";

/** What a `module` block has besides the module's variables. */
const OF_CALL = ["source", "version", "count", "for_each", "providers", "depends_on"];

export interface GivenValue {
  readonly name: string;
  readonly json: string;
  readonly place: Place;
}

/** Calls that give the same values. */
export interface CallerValues {
  /** Such as "With the values of envs/dev (module.app)". */
  readonly subject: string;
  readonly given: readonly GivenValue[];
  /** The variables that get a value which is not known here, so that their defaults do not count either. */
  readonly unknown: readonly string[];
  /** Set where the call does not fit the module's variables. */
  readonly misfit?: Pick<Judgement, "status" | "note">;
}

/** A call that may have no instance may also hold values that were never meant to be valid. */
function isCertain({ caller }: ModuleInstance): boolean {
  return !caller || (caller.instance.repetition(caller.call).exact && isCertain(caller.instance));
}

function givenTo({ name, block, file }: Declaration, instance: ModuleInstance): GivenValue | undefined {
  const input = instance.inputs?.(name);
  const value = input?.value();
  if (!input || !value || !isExact(value) || !isCertain(instance)) return undefined;
  // The engine keeps a secret out of its errors only if the variable itself is sensitive.
  const setting = expressionOf(block, "sensitive");
  if (marksWithin(value) & SENSITIVE && !(setting && file.slice(setting) === "true")) return undefined;
  const json = textOf(callFunction("jsonencode", [value], instance.budget));
  return json === undefined ? undefined : { name, json, place: input.place };
}

function misfitOf({ module, inputs, caller }: ModuleInstance): CallerValues["misfit"] {
  const lacking = variablesOf(module).filter(({ name, block }) => !inputs?.(name) && !argumentOf(block, "default"));
  const lacks = listedAsCode(lacking.map(({ name }) => name));
  if (!caller) {
    const note = `there is no value for ${lacks}. A plan stops unless \`-var\`, \`TF_VAR_\` or a file gives one.`;
    return lacking.length > 0 ? { status: "left-out", note } : undefined;
  }
  const { block, file } = caller.call;
  const extra = block.arguments.filter(({ name }) => !OF_CALL.includes(name) && !module.declared.has(`var.${name}`));
  const faults = [
    ...(lacking.length > 0 ? [`does not pass ${lacks}, which the module requires`] : []),
    ...(extra.length > 0
      ? [`passes ${listedAsCode(extra.map(({ name }) => name))}, which the module does not declare`]
      : []),
  ];
  const isRead = module.complete && caller.instance.module.complete;
  return isRead && faults.length > 0
    ? { status: "failed", note: `the call at ${file.where(block)} ${faults.join(", and ")}.` }
    : undefined;
}

export function valuesOfCallers(
  folder: string,
  callers: readonly Deployment[],
  repository: Repository,
): CallerValues[] {
  const each = callers.flatMap((deployment) =>
    instancesBelow(rootInstanceOf(deployment, repository))
      .filter(({ module }) => module.folder === folder)
      .map((instance) => {
        const passed = variablesOf(instance.module).filter(({ name }) => instance.inputs?.(name));
        const given = passed.flatMap((variable) => givenTo(variable, instance) ?? []);
        const unknown = passed.map(({ name }) => name).filter((name) => !given.some((one) => one.name === name));
        // A key may be a secret, so a call is named without its keys.
        const call = keylessPrefix(instance.prefix).slice(0, -1);
        return {
          name: call ? `${deployment.id} (${call})` : deployment.id,
          given,
          unknown,
          misfit: misfitOf(instance),
        };
      }),
  );
  const alike = groupedBy(each, ({ given, unknown, misfit }) =>
    JSON.stringify([given.map(({ name, json }) => [name, json]), unknown, misfit]),
  );
  return [...alike.values()].flatMap(([first, ...rest]) => {
    const names = first ? [...new Set([first, ...rest].map(({ name }) => name))] : [];
    return first ? { ...first, subject: `With the values of ${listed(names, "and", 3)}` } : [];
  });
}
