// What the plan does to an object that both versions have.

import { nameStep, pickedBy, printAddress } from "../../hcl/address.ts";
import { expressionOf } from "../../hcl/syntax/tree.ts";
import type { VersionRange } from "../../hcl/versions.ts";
import { isIgnored } from "../../repository/lifecycle.ts";
import { argumentTableOf } from "../../repository/schemas/arguments.ts";
import { resourceSchemaOf } from "../../repository/schemas/index.ts";
import { callFunction } from "../../repository/values/functions.ts";
import { marksWithin, SENSITIVE } from "../../repository/values/marks.ts";
import { fingerprintOf, symbolic, withTerms } from "../../repository/values/terms.ts";
import { known, type Mapping, mapping, NULL, type Value } from "../../repository/values/value.ts";
import { argumentChanges } from "./argument-changes.ts";
import { configurationValue } from "./configuration.ts";
import type { ExistingObject, ManagedCopy } from "./existing.ts";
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
  // Which of them an unseen module uses is not known, nor what one with a key is.
  if (was !== is && (now.declaration.kind === "module" || `${was}${is}`.includes("[")))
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

/** The state records which values are sensitive, so the plan updates an object whose value becomes so, or stops being so. */
function sensitivityChanges(old: ManagedCopy, now: ManagedCopy): ArgumentChange[] {
  const earlier = configurationValue(old.declaration, old.copy).entries;
  return [...configurationValue(now.declaration, now.copy).entries].flatMap(([name, after]) => {
    const before = earlier.get(name) ?? NULL;
    const isMarkedAnew =
      (marksWithin(before) ^ marksWithin(after)) & SENSITIVE && fingerprintOf(before) === fingerprintOf(after);
    const isSeen =
      isMarkedAnew &&
      now.declaration.kind === "resource" &&
      !resourceSchemaOf(now.declaration.type)?.is(name, "sensitive");
    return isSeen ? { path: [nameStep(name)], before, after, isCertain: false, replaces: "never" as const } : [];
  });
}

/** `before` holds the settings that the object has. */
export function changedArguments(
  before: Mapping,
  old: ManagedCopy | undefined,
  now: ManagedCopy,
  providerVersions: () => VersionRange,
): ArgumentChange[] {
  const { declaration, copy } = now;
  const after = configurationValue(declaration, copy);
  const table = argumentTableOf("resource", declaration.type);
  const isHeeded = ({ path }: ArgumentChange): boolean =>
    !isIgnored(
      declaration.block,
      path.map(pickedBy).filter((step) => !/^\d+$/.test(step)),
    );
  const own = argumentChanges(before, after, table).flatMap((change) =>
    settledByValue(change, { type: declaration.type, settings: [before, after], providerVersions }),
  );
  return [
    ...own,
    ...(old ? [defaultTagChanges, providerChanges, sensitivityChanges].flatMap((find) => find(old, now)) : []),
  ].filter(isHeeded);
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
