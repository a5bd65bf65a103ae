// A Terragrunt unit whose code is not here can be compared only by its source and its inputs.

import { pickedBy } from "../../hcl/address.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { valueFilesOf } from "../../repository/deployments/root-instance.ts";
import { argumentsIn } from "../../repository/deployments/value-files.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Repository } from "../../repository/repository.ts";
import { isNull, known, type Mapping, mapping, type Value } from "../../repository/values/value.ts";
import { argumentChanges } from "./argument-changes.ts";
import type { VersionComparison } from "./comparison.ts";
import { EditedLines, type Lead } from "./edited-lines.ts";
import { withSecretsHidden } from "./hiding.ts";
import type { EditedLine, PredictedChange } from "./model.ts";

/** The address of the one change that stands for all that is in such a unit. */
const WHOLE_UNIT = "unit";

const ANY_OTHER_INPUT = "(other inputs)";

function inputsOf(deployment: Deployment, root: ModuleInstance, repository: Repository): Mapping {
  const { unit } = deployment;
  const inFiles = valueFilesOf(deployment, repository).flatMap((path) =>
    argumentsIn(root.sources.open(path)).map(({ name }) => name),
  );
  const names = new Set([...(unit?.inputNames() ?? []), ...inFiles, ...deployment.flags.keys(), ANY_OTHER_INPUT]);
  const inputs = [...names].flatMap((name): [string, Value][] => {
    const value = root.inputs?.(name)?.value();
    return value && !isNull(value) ? [[name, value]] : [];
  });
  const { text, place } = unit?.source ?? {};
  const source = text ?? place?.file.slice(place);
  return mapping([["source", known(source ?? null)], ...inputs]);
}

function leadsTo(name: string, root: ModuleInstance): Lead[] {
  const input = root.inputs?.(name);
  const written = input?.written ? [input.written] : (input?.within ?? []);
  return input ? written.map((one) => ({ ...one, place: input.place, keys: input.written ? [] : [name] })) : [];
}

export function unseenUnitChanges(
  comparison: VersionComparison,
  repositories: readonly [Repository, Repository],
): PredictedChange[] {
  const { before, after, deployments } = comparison;
  const [old, now] = deployments;
  const inputs = [inputsOf(old, before, repositories[0]), inputsOf(now, after, repositories[1])] as const;
  const changes = argumentChanges(...inputs, undefined).map((change) => withSecretsHidden(change, ""));
  const generated = deployments.map(({ unit }) =>
    unit
      ?.generated()
      .map(({ source }) => source.text)
      .join(),
  );
  const isRegenerated = generated[0] !== generated[1];
  if (changes.length === 0 && !isRegenerated) return [];
  const lines = new EditedLines(before.sources, after.sources);
  const cause = (): EditedLine | undefined => {
    const [name = ""] = changes[0]?.path.map(pickedBy) ?? [];
    const own =
      name === "source" ? undefined : lines.causeAmong({ before: leadsTo(name, before), after: leadsTo(name, after) });
    const anywhere = (now.unit?.files ?? []).flatMap((file) =>
      lines.within(file.place({ start: 0, end: file.text.length }), false),
    );
    return (
      own ??
      (name === "source" && now.unit?.source ? lines.within(now.unit.source.place, false)[0] : undefined) ??
      anywhere[0]
    );
  };
  const reasons = [
    "The code that this unit runs is not here, so what changes in it is not known.",
    ...(isRegenerated ? ["The edit changes a file that Terragrunt generates for it."] : []),
  ];
  const change = {
    address: WHOLE_UNIT,
    type: "module",
    action: "update",
    isCertain: false,
    isUnchecked: true,
    isEarlier: false,
  } as const;
  return [{ ...change, arguments: changes, reasons, cause }];
}
