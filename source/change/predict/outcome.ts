// What the plan does to an object that both versions have.

import { nameStep, pickedBy, printAddress } from "../../hcl/address.ts";
import { expressionOf } from "../../hcl/syntax/tree.ts";
import type { VersionRange } from "../../hcl/versions.ts";
import { isIgnored } from "../../repository/lifecycle.ts";
import { argumentTableOf } from "../../repository/schemas/arguments.ts";
import { resourceSchemaOf } from "../../repository/schemas/index.ts";
import { callFunction } from "../../repository/values/functions.ts";
import { marksWithin, SENSITIVE } from "../../repository/values/marks.ts";
import { symbolic, withTerms } from "../../repository/values/terms.ts";
import { known, type Mapping, mapping, membersOf, NULL, type Value } from "../../repository/values/value.ts";
import { argumentChanges } from "./argument-changes.ts";
import { configurationValue } from "./configuration.ts";
import { type ExistingObject, type ManagedCopy, typeOfBlock } from "./existing.ts";
import { withIgnoredKept } from "./ignored.ts";
import type { ArgumentChange } from "./model.ts";
import { defaultTagsOf, providerUsedBy } from "./providers.ts";
import { settledByValue } from "./value-dependent.ts";

export interface Outcome {
  readonly action: "none" | "create" | "import" | "update" | "replace";
  readonly isCertain: boolean;
  readonly old?: ExistingObject;
  readonly arguments: readonly ArgumentChange[];
  /** What `replace_triggered_by` names, where that is why it is replaced. */
  readonly trigger?: string;
}

/** The default tags that reach it, which are those that it does not set itself. */
function defaultTagChanges(old: ManagedCopy, now: ManagedCopy): ArgumentChange[] {
  const name = resourceSchemaOf(now.declaration.type)?.tagsArgument;
  const defaults = [old, now].map(({ declaration, copy }) => defaultTagsOf(providerUsedBy(declaration, copy)));
  if (!name || defaults.every((one) => one === undefined)) return [];
  const own = configurationValue(now.declaration, now.copy).entries.get(name) ?? NULL;
  const all = name === "tags" ? "tags_all" : "effective_labels";
  const [before = mapping([]), after = before] = defaults.map((tags = mapping([])) => {
    const parts = [tags, own.kind === "map" ? own : NULL];
    const merged = withTerms(callFunction("merge", parts, now.copy.scope.instance.budget), () => ({
      operation: "merge",
      parts,
    }));
    return mapping([[all, merged]]);
  });
  return argumentChanges(before, after, undefined).map((change) => ({
    ...change,
    isCertain:
      own.kind !== "opaque" &&
      (change.isCertain ||
        (change.path.length > 1 && [change.before, change.after].some(({ kind }) => kind === "known"))),
    replaces: "never",
  }));
}

/** The `providers` of a call, and of the calls above it. */
function providersPassed({ declaration: { block, file }, copy }: Pick<ManagedCopy, "declaration" | "copy">): string {
  const [written, { caller }] = [expressionOf(block, "providers"), copy.scope.instance];
  const own = written ? file.slice(written).replace(/\s+/g, " ") : "";
  return (caller ? providersPassed({ declaration: caller.call, copy: caller.copy }) : "") + own;
}

/** An object does not follow its block to another provider configuration. */
function providerChanges(old: ManagedCopy, now: ManagedCopy): ArgumentChange[] {
  const [was = "", is = ""] = [old, now].map(providersPassed);
  // Which of them an unseen module uses is not known.
  if (was !== is && now.declaration.kind === "module")
    return [
      { path: [nameStep("providers")], before: known(was), after: known(is), isCertain: false, replaces: "maybe" },
    ];
  const [before, after] = [providerUsedBy(old.declaration, old.copy), providerUsedBy(now.declaration, now.copy)];
  if (before.name === after.name || now.declaration.kind === "module") return [];
  // Any setting may choose the account, as credentials do.
  return argumentChanges(before.settings, after.settings, undefined)
    .filter(({ path }) => !/^default_(tags|labels)\b/.test(printAddress(path)))
    .map((change) => ({ ...change, path: [nameStep("provider"), ...change.path], replaces: "maybe" }));
}

/** Whether two equal values may have other types: a list and a set, or an object with one more null in it. */
function isRetyped(before: Value, after: Value): boolean {
  if (before.kind === "known" || before.kind !== after.kind || (before.kind !== "list" && before.kind !== "map"))
    return false;
  const later = after as typeof before;
  const isSet = (side: typeof before): boolean => side.kind === "list" && side.type === "set";
  if ((before.form && later.form && before.form !== later.form) || isSet(before) !== isSet(later)) return true;
  if (before.kind === "list") return before.items.some((item, at) => isRetyped(item, membersOf(later)[at] ?? NULL));
  const { entries } = later as Mapping;
  return (
    before.entries.size !== entries.size ||
    [...before.entries].some(([key, one]) => isRetyped(one, entries.get(key) ?? NULL))
  );
}

/** The state also records which values are sensitive, and the type of an argument that takes any. */
function changesBesideValues(
  before: Mapping,
  after: Mapping,
  type: string,
  found: readonly ArgumentChange[],
): ArgumentChange[] {
  return [...after.entries].flatMap(([name, value]): ArgumentChange[] => {
    const [earlier, facts] = [before.entries.get(name), argumentTableOf("resource", type)?.at(name)];
    if (!earlier || !type || found.some(({ path: [first] }) => first && pickedBy(first) === name)) return [];
    const change = { path: [nameStep(name)], before: earlier, after: value, isCertain: false };
    if (facts?.shape === "any" && isRetyped(earlier, value)) return [{ ...change, replaces: facts.replaces }];
    const isMarkedAnew =
      (marksWithin(earlier) ^ marksWithin(value)) & SENSITIVE && !resourceSchemaOf(type)?.is(name, "sensitive");
    return isMarkedAnew ? [{ ...change, replaces: "never" }] : [];
  });
}

/** `before` holds the settings that the object has. */
function changedArguments(
  before: Mapping,
  old: ManagedCopy | undefined,
  now: ManagedCopy,
  providerVersions: () => VersionRange,
): ArgumentChange[] {
  const { declaration, copy } = now;
  const after = withIgnoredKept(before, configurationValue(declaration, copy), declaration.block);
  const own = argumentChanges(before, after, argumentTableOf("resource", declaration.type));
  const around = old ? [...defaultTagChanges(old, now), ...providerChanges(old, now)] : [];
  return [
    ...own.flatMap((change) =>
      settledByValue(change, { type: declaration.type, settings: [before, after], providerVersions }),
    ),
    ...around.filter(({ path }) => !isIgnored(declaration.block, path.map(pickedBy))),
    ...(old && before === configurationValue(old.declaration, old.copy)
      ? changesBesideValues(before, after, declaration.type, own)
      : []),
  ];
}

/** A provider converts an object that moves from another type, in ways that are known here only for `null_resource`. */
export function changesAcrossTypes(
  oldType: string,
  before: Mapping,
  old: ManagedCopy | undefined,
  now: ManagedCopy,
  providerVersions: () => VersionRange,
): ArgumentChange[] {
  if (oldType === typeOfBlock(now.declaration)) return changedArguments(before, old, now, providerVersions);
  const renamed = [...before.entries].map(
    ([name, value]) => [oldType === "null_resource" && name === "triggers" ? "triggers_replace" : name, value] as const,
  );
  return changedArguments(mapping(renamed), undefined, now, providerVersions).map((change) => ({
    ...change,
    isCertain: false,
  }));
}

export function outcomeOfChanges(old: ExistingObject, changes: readonly ArgumentChange[]): Outcome {
  const replacing = changes.filter(({ replaces }) => replaces === "always" || replaces === "maybe");
  if (replacing.length > 0) {
    const isCertain = replacing.some((change) => change.isCertain && change.replaces === "always");
    return { action: "replace", isCertain, old, arguments: changes };
  }
  if (changes.length === 0) return { action: "none", isCertain: true, old, arguments: [] };
  return {
    action: "update",
    isCertain: old.type !== "module" && changes.some((one) => one.isCertain),
    old,
    arguments: changes,
  };
}

/** Settings that the state does not show, and that no old code tells. */
export function unknownSettings({ entries }: Mapping): Mapping {
  return mapping([...entries.keys()].map((name): [string, Value] => [name, symbolic(`stored ${name}`)]));
}
