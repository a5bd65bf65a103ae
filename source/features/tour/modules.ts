// The modules of a repository, and who uses each.

import { groupedBy } from "../../base/grouped-by.ts";
import { listed } from "../../base/text/words.ts";
import { expressionOf, plainText } from "../../hcl/syntax/tree.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { isInstalled } from "../../repository/installed.ts";
import { callsOf, type Module, moduleTree } from "../../repository/module.ts";
import { describeType, pluralOf } from "../../repository/resource-types/index.ts";
import { type ModuleSource, readModuleSource } from "../../repository/resource-types/module-sources.ts";
import type { Place } from "../../repository/source-file.ts";
import { ONE, tally } from "./amounts.ts";
import type { Tour } from "./tour.ts";

/** A `module` block, or the `source` of a Terragrunt unit. */
export interface ModuleUse {
  /** Such as `module.db`. Undefined for a unit. */
  readonly address: string | undefined;
  readonly place: Place;
  /** The folder of the code that holds it. */
  readonly from: string;
  readonly version: string | undefined;
  readonly deployments: readonly Deployment[];
}

export interface TourModule {
  /** Its folder from the top, or its address elsewhere. */
  readonly name: string;
  readonly code: Module | undefined;
  /** Undefined for a module of this repository. */
  readonly source: ModuleSource | undefined;
  readonly uses: readonly ModuleUse[];
  readonly usedBy: readonly Deployment[];
  /** Terragrunt units whose `source` leads to it only under a condition that cannot be worked out. */
  readonly mayBeUsedBy: readonly Deployment[];
}

interface Found extends ModuleUse {
  readonly target: string | ModuleSource;
}

function callsIn(module: Module, deployments: readonly Deployment[]): Found[] {
  return callsOf(module).flatMap(({ address, block, file }) => {
    const child = module.children.get(address);
    const [text, pin] = ["source", "version"].map((name) => plainText(expressionOf(block, name)));
    const source = text === undefined || (child && !isInstalled(child.folder)) ? undefined : readModuleSource(text);
    const target = source ?? child?.folder;
    const use = { address, place: file.header(block), from: module.folder, version: pin ?? source?.version };
    return target ? { ...use, deployments, target } : [];
  });
}

function sourcesOfUnits(deployments: readonly Deployment[]): Found[] {
  return deployments.flatMap((deployment) => {
    const { unit, module, folder } = deployment;
    const { text, place } = unit?.source ?? {};
    if (text === undefined || !place || module?.folder === folder) return [];
    const source = module ? undefined : readModuleSource(text);
    const use = { address: undefined, place, from: folder, version: source?.version, deployments: [deployment] };
    return { ...use, target: source ?? module?.folder ?? "" };
  });
}

/** Those of the repository come first. A tour of only some deployments leaves out the modules that they do not use. */
export function modulesOfTour({ layout, deployments, isNarrowed }: Tour): TourModule[] {
  const shown = new Set(deployments);
  const usersOf = (folder: string): Deployment[] => layout.reaching(folder).filter((one) => shown.has(one));
  const roots = new Set(deployments.flatMap(({ module }) => module ?? []));
  const unused = isNarrowed ? [] : layout.modules.flatMap((folder) => layout.repository.modulesAt(folder).slice(0, 1));
  const code = new Map(
    [...unused, ...[...roots].flatMap((root) => moduleTree(root))]
      .filter(({ folder }) => !isInstalled(folder))
      .map((module) => [module.folder, module]),
  );
  const found = [
    ...[...code.values()].flatMap((one) => callsIn(one, usersOf(one.folder))),
    ...sourcesOfUnits(deployments),
  ];
  const uses = groupedBy(found, ({ target }) => (typeof target === "string" ? target : target.address));
  const folders = new Set([...unused.map(({ folder }) => folder), ...[...uses.keys()].filter((key) => code.has(key))]);
  const possible = groupedBy(
    deployments.flatMap((one) =>
      one.module ? [] : (one.unit?.possibleFolders ?? []).map((folder) => ({ one, folder })),
    ),
    ({ folder }) => folder,
  );
  const local = [...folders].map((folder): TourModule => {
    const [name, own] = [layout.pathOf(folder), uses.get(folder) ?? []];
    return {
      name,
      code: code.get(folder),
      source: undefined,
      uses: own,
      usedBy: usersOf(folder),
      mayBeUsedBy: (possible.get(folder) ?? []).map(({ one }) => one),
    };
  });
  const remote = [...uses].flatMap(([name, own]): TourModule[] => {
    const source = own[0]?.target;
    const usedBy = [...new Set(own.flatMap((use) => use.deployments))];
    return typeof source === "object" ? [{ name, code: undefined, source, uses: own, usedBy, mayBeUsedBy: [] }] : [];
  });
  const byName = (left: TourModule, right: TourModule): number => (left.name < right.name ? -1 : 1);
  return [...local.sort(byName), ...remote.sort(byName)];
}

export function versionsCalled({ uses }: TourModule): string[] {
  return [...new Set(uses.flatMap(({ version }) => version ?? []))].sort();
}

/** The kinds of resource in a module's own files. How many of each it creates depends on its caller. */
export function declaredInWords({ repeatable }: Module): string {
  const kinds = repeatable.flatMap(({ kind, type }) =>
    kind === "resource" ? { ...describeType(type), amount: ONE } : [],
  );
  const nouns = [...new Set(tally(kinds).map(({ noun }) => pluralOf(noun)))];
  const shown = nouns.length > 6 ? [...nouns.slice(0, 5), `${nouns.length - 5} other kinds of resource`] : nouns;
  return nouns.length > 0 ? `It has code for ${listed(shown)}.` : "It has no resources of its own.";
}
