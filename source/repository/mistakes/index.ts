// The mistakes that would stop a deployment's plan, found with no engine. Only what is certain is reported.

import { relativeWithSlashes } from "../../base/files/paths.ts";
import { remembering } from "../../base/remembering.ts";
import { satisfiable } from "../../hcl/versions.ts";
import type { Deployment } from "../deployments/deployment.ts";
import { ModuleInstance } from "../evaluation/instance.ts";
import { isInstalled } from "../installed.ts";
import { backendOf, blocksOfKind, callsOf, type Module, moduleTree } from "../module.ts";
import { enginePinsOf } from "../pins.ts";
import type { Repository } from "../repository.ts";
import { OPAQUE } from "../values/value.ts";
import { argumentMistakesIn, type TrustIn } from "./arguments.ts";
import { blockMistakesIn } from "./blocks.ts";
import { aliasMistakesIn, callMistakesIn, missingModulesOf, providersGivenBy, wholeChildOf } from "./calls.ts";
import { cyclesIn } from "./cycles.ts";
import { InstanceSearch, type MistakeSink } from "./instances.ts";
import { keptFor, type Mistake } from "./mistake.ts";
import { targetMistakesIn } from "./moves.ts";
import { nameMistakesIn } from "./names.ts";
import { tableTrustOf, usualProviderOf } from "./provider-versions.ts";
import { syntaxMistakesIn } from "./syntax.ts";
import { hasWritingHook, moduleAsRun, unitMistakesOf } from "./units.ts";
import { missingValuesOf, takesOutsideValues, unsetVariablesOf, valueFileMistakesOf } from "./values.ts";

export type { Mistake } from "./mistake.ts";
export { type Unused, unusedIn } from "./unused.ts";

const syntaxOf = keptFor(({ files }: Module) => files.flatMap(({ name, source }) => syntaxMistakesIn(source, name)));

function trustFor(modules: readonly Module[], folder: string, repository: Repository): TrustIn {
  const ofProvider = remembering(Number.POSITIVE_INFINITY, (provider: string) =>
    tableTrustOf(provider, modules, repository.lockedVersionsOf(folder)),
  );
  return (declaration, module) => {
    const provider = declaration.type ? usualProviderOf(declaration, module) : undefined;
    return provider === undefined ? undefined : ofProvider(provider);
  };
}

/** What the code alone shows, whatever the values are. */
function inCode(module: Module, trustIn: TrustIn, repository: Repository): Mistake[] {
  return [
    ...blockMistakesIn(module),
    ...nameMistakesIn(module),
    ...missingModulesOf(module, repository),
    ...callMistakesIn(module),
    ...argumentMistakesIn(module, trustIn),
    ...targetMistakesIn(module),
    ...cyclesIn(module),
  ];
}

/** The modules that a root module certainly calls, each with the provider configurations that its callers pass. */
function calledBy(root: Module): Map<Module, string[][]> {
  const found = new Map<Module, string[][]>([[root, []]]);
  for (const module of found.keys())
    for (const call of callsOf(module)) {
      const child = module.children.get(call.address);
      if (child && (wholeChildOf(module, call) || !child.complete))
        found.set(child, [...(found.get(child) ?? []), providersGivenBy(call)]);
    }
  return found;
}

/** The same root module, where a variable that gets no value may have any. */
function withoutDefaults({ module, sources, inputs, names }: ModuleInstance): ModuleInstance {
  const unseen = (name: string): ReturnType<NonNullable<typeof inputs>> => {
    const variable = module.declared.get(`var.${name}`);
    return variable && { place: variable.file.header(variable.block), value: () => OPAQUE };
  };
  return new ModuleInstance(module, { sources, names, inputs: (name) => inputs?.(name) ?? unseen(name) });
}

/** `root` is the deployment's root instance, or an open instance of a module that has no deployment. */
export function mistakesIn(
  root: ModuleInstance,
  deployment: Deployment | undefined,
  repository: Repository,
): Mistake[] {
  const { unit } = deployment ?? {};
  const own = (unit && deployment?.module) || root.module;
  // Terraform 0.11 had another language.
  if (enginePinsOf(own).some(({ constraint }) => !satisfiable("engine", constraint, ">= 0.12"))) return [];
  const asRun = unit ? moduleAsRun(own, unit) : own;
  const trustIn = trustFor(
    [...moduleTree(own), ...(asRun ? [asRun] : [])],
    deployment?.folder ?? own.folder,
    repository,
  );
  const into =
    (found: Mistake[]): MistakeSink =>
    (module, mistakes) => {
      for (const one of mistakes)
        found.push({ ...one, key: `${relativeWithSlashes(own.folder, module.folder)} ${one.key}` });
    };
  const found: Mistake[] = [];
  const report = into(found);

  for (const [module, given] of calledBy(own)) {
    report(module, syntaxOf(module));
    if (isInstalled(module.folder)) continue;
    const mistakes = inCode(module, trustIn, repository);
    // What a unit generates may mend any of these.
    const left =
      module === own && asRun !== own && mistakes.length > 0
        ? new Set(asRun && inCode(asRun, trustIn, repository).map(({ key }) => key))
        : undefined;
    report(module, left ? mistakes.filter(({ key }) => left.has(key)) : mistakes);
    for (const passed of given) report(module, aliasMistakesIn(module, passed));
  }
  // A module with no sign of being run by itself may get its providers from a caller that is not in sight.
  if (asRun && (unit || backendOf(own) || (deployment && blocksOfKind(own, "provider").length > 0)))
    report(
      own,
      aliasMistakesIn(asRun, []).filter(({ place }) => own.files.some(({ source }) => source === place.file)),
    );

  const inValues = (instance: ModuleInstance): Mistake[] => {
    const all: Mistake[] = [];
    repository.sources.guarded(own.folder, () => new InstanceSearch(repository, trustIn, into(all)).planned(instance));
    return all;
  };
  let failures = inValues(root);
  if (deployment && failures.length > 0 && (takesOutsideValues(deployment, own) || unsetVariablesOf(root).length > 0)) {
    const left = new Set(inValues(withoutDefaults(root)).map(({ key }) => key));
    failures = failures.filter(({ key }) => left.has(key));
  }
  // A unit's code runs in a copy, beside the unit's own files and those that it generates.
  const mayAppear = ({ kind }: Mistake): boolean =>
    kind === "missing-file" && unit !== undefined && hasWritingHook(unit);
  found.push(...failures.filter((one) => !mayAppear(one)));

  if (deployment) {
    report(own, valueFileMistakesOf(root, deployment, repository, asRun !== undefined && own.files.length > 0));
    report(own, missingValuesOf(root, deployment, repository));
  }
  if (unit) report(own, unitMistakesOf(unit, root, asRun, repository));
  return withoutRepeats(found);
}

/** One cause can show in several instances, and in both the code and its values. The first says it best. */
function withoutRepeats(found: readonly Mistake[]): Mistake[] {
  const seen = new Set<string>();
  const spotOf = ({ place }: Mistake): string => `${place.file.path} ${place.start}`;
  return found.filter((one) => {
    const isEcho = one.kind === "failed-expression" && seen.has(spotOf(one));
    if (isEcho || seen.has(one.key) || isInstalled(one.place.file.path)) return false;
    seen.add(one.key);
    if (one.kind !== "failed-expression") seen.add(spotOf(one));
    return true;
  });
}
