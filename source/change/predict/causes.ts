// The code to search for the cause of each kind of change.

import { pickedBy } from "../../hcl/address.ts";
import { argumentOf, type Body, blocksOf } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Declaration } from "../../repository/module.ts";
import { settingsOf } from "../../repository/tracing/contents.ts";
import type { Scope } from "../../repository/values/evaluate.ts";
import { isNull, textOf } from "../../repository/values/value.ts";
import type { Absence } from "./absence.ts";
import type { EditedLines, Lead } from "./edited-lines.ts";
import type { ManagedCopy } from "./existing.ts";
import type { ArgumentChange, EditedLine } from "./model.ts";
import { providerUsedBy } from "./providers.ts";

function leadsOf(body: Body | undefined, names: readonly string[], scope: Scope): Lead[] {
  return names.flatMap((name) => {
    const argument = body && argumentOf(body, name);
    return argument ? { expression: argument.value, scope, place: scope.file.place(argument) } : [];
  });
}

function leadsInBlock(block: Body, scope: Scope, path: readonly string[]): Lead[] {
  const names = path.filter((step) => !/^\d+$/.test(step));
  const settings = settingsOf(block, scope).flatMap(({ path: own, argument, scope: inner }): Lead[] => {
    const steps = own.flatMap((step) => (step.kind === "name" ? step.name : []));
    if (!steps.every((step, at) => at >= names.length || step === names[at])) return [];
    const keys = path.includes(argument.name) ? path.slice(path.indexOf(argument.name) + 1) : [];
    return [{ expression: argument.value, scope: inner, place: scope.file.place(argument), keys }];
  });
  const repeaters = blocksOf(block, "dynamic").filter(({ labels }) => labels[0] === names[0]);
  return [...settings, ...repeaters.flatMap((one) => leadsOf(one, ["for_each"], scope))];
}

function leadsAt(managed: ManagedCopy | undefined, path: readonly string[]): Lead[] {
  if (!managed) return [];
  const { declaration, copy } = managed;
  const [name = "", ...rest] = path;
  if (name === "provider") return leadsOf(declaration.block, [name], copy.scope);
  if (name !== "tags_all" && name !== "effective_labels") return leadsInBlock(declaration.block, copy.scope, path);
  const provider = providerUsedBy(declaration, copy);
  const start = name === "tags_all" ? ["default_tags", "tags"] : ["default_labels"];
  const { block, file } = provider.declaration ?? {};
  return block && file ? leadsInBlock(block, provider.instance.scope(file), [...start, ...rest]) : [];
}

export function causeOfArgument(
  { path, before, after }: ArgumentChange,
  old: ManagedCopy | undefined,
  now: ManagedCopy,
  lines: EditedLines,
): EditedLine | undefined {
  const steps = path.map(pickedBy);
  // What is added or taken out is its own cause, whatever else was edited in what it uses.
  const own = isNull(before) ? leadsAt(now, steps) : isNull(after) ? leadsAt(old, steps) : [];
  const [line] = own.flatMap(({ place, keys = [] }) => (keys.length === 0 ? lines.within(place, !isNull(before)) : []));
  if (line) return line;
  const among = (way: readonly string[]): EditedLine | undefined =>
    lines.causeAmong({ before: leadsAt(old, way), after: leadsAt(now, way), hint: textOf(after) ?? textOf(before) });
  return among(steps) ?? (steps.length > 1 ? among(steps.slice(0, 1)) : undefined);
}

/** Where no line was found that sets the changed value itself. */
export function widerCauseOf(
  changes: readonly ArgumentChange[],
  old: ManagedCopy | undefined,
  now: ManagedCopy,
  lines: EditedLines,
): EditedLine | undefined {
  const leads = (managed: ManagedCopy | undefined): Lead[] =>
    changes.flatMap(({ path }) => leadsAt(managed, path.slice(0, 1).map(pickedBy)));
  const inBlock = (managed: ManagedCopy | undefined, isRemoved: boolean): EditedLine | undefined =>
    managed && lines.within(managed.declaration.file.place(managed.declaration.block), isRemoved)[0];
  return lines.anywhereBehind({ before: leads(old), after: leads(now) }) ?? inBlock(now, false) ?? inBlock(old, true);
}

function repeatersOf(declaration: Declaration | undefined, instance: ModuleInstance | undefined): Lead[] {
  if (!declaration || !instance) return [];
  const scope = instance.scope(declaration.file);
  return [
    ...leadsOf(declaration.block, ["count", "for_each"], scope),
    ...leadsOf(blocksOf(declaration.block, "lifecycle")[0], ["enabled"], scope),
  ];
}

/** For an object that only one version has. `absence` is from the other, and `isRemoved` says that this is the new one. */
export function causeOfAbsence(
  present: ManagedCopy | undefined,
  absence: Absence | undefined,
  isRemoved: boolean,
  lines: EditedLines,
): EditedLine | undefined {
  let [declaration, instance] = [present?.declaration, present?.copy.scope.instance];
  for (let depth = (present?.address.length ?? 0) - 1; absence && depth > absence.depth; depth--)
    [declaration, instance] = [instance?.caller?.call, instance?.caller?.instance];
  const header = declaration?.file.header(declaration.block);
  if (absence && !absence.declaration)
    return header && (lines.within(header, isRemoved)[0] ?? { place: header, isRemoved });
  const [own, other] = [repeatersOf(declaration, instance), repeatersOf(absence?.declaration, absence?.instance)];
  const { key } = absence?.segment ?? {};
  const [before, after] = isRemoved ? [own, other] : [other, own];
  return lines.causeAmong({ before, after, hint: typeof key === "string" ? key : undefined });
}
