// What nothing refers to. It stops no plan, but a reviewer asks about it.

import { dirname } from "node:path";
import { referencesInBody } from "../../hcl/addresses.ts";
import { blocksOf } from "../../hcl/syntax/tree.ts";
import type { Deployment } from "../deployments/deployment.ts";
import { assembleModule, type Declaration, type Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { Place } from "../source-file.ts";
import { placesInTests } from "../tracing/references.ts";

export interface Unused {
  readonly address: string;
  readonly place: Place;
  /** The same in two versions of one module. */
  readonly key: string;
}

/** Such a data source is there for what it checks or does. */
function hasEffect({ type, block }: Declaration): boolean {
  return (
    /^(archive_file|external|http|aws_lambda_invocation|assert_\w+)$/.test(type) ||
    blocksOf(block, "lifecycle").length > 0
  );
}

/**
 * The variables, locals and data sources that nothing in the module or in its tests refers to. `deployments` are
 * those that run it, as the code that a Terragrunt unit generates may use its names too.
 */
export function unusedIn(module: Module, repository: Repository, deployments: readonly Deployment[] = []): Unused[] {
  if (!module.complete) return [];
  const generated = deployments.flatMap(({ unit }) => (unit?.moduleFolder === module.folder ? unit.generated() : []));
  const used = new Set(
    [...module.blocks, ...assembleModule(module.folder, generated).blocks].flatMap(({ address: own, block }) =>
      referencesInBody(block).flatMap(({ address }) => (address === own ? [] : address)),
    ),
  );
  const blocks = [...module.declared.values()].filter(
    (one) => one.kind === "variable" || (one.kind === "data" && !hasEffect(one)),
  );
  return (
    [
      ...blocks.map(({ address, file, block }) => ({ address, place: file.onDisk(file.header(block)) })),
      ...[...module.locals].map(([name, { file, argument }]) => ({
        address: `local.${name}`,
        place: file.place(argument),
      })),
    ]
      .filter(({ address }) => !used.has(address))
      // A file behind a link serves other modules too.
      .filter(({ place }) => dirname(place.file.path) === module.folder)
      .filter(({ address }) => placesInTests(module, address, repository).length === 0)
      .map((one) => ({ ...one, key: one.address }))
  );
}
