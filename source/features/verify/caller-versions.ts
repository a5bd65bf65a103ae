// A child module never chooses its providers' versions. So its copy is held to those of its callers.

import fs from "node:fs";
import { join } from "node:path";
import { groupedBy } from "../../base/grouped-by.ts";
import { listed } from "../../base/text/words.ts";
import { quote } from "../../hcl/escape.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { LOCK_FILE, pinsAround } from "../../repository/deployments/outside-pins.ts";
import { callsLeadingTo, deploymentsReaching, roleAt } from "../../repository/deployments/reach.ts";
import { type Module, type ModuleTree, moduleTree } from "../../repository/module.ts";
import { providerSourcesOf, providerUses } from "../../repository/providers.ts";
import type { Repository } from "../../repository/repository.ts";
import { aliasesFromCaller } from "./stacks.ts";

const ADDED = "tf-wizard-callers";

/** The deployments that run a child module as it is on disk. None for a root module. */
export function callersOfChild(folder: string, repository: Repository): Deployment[] {
  if (roleAt(folder, repository) !== "module") return [];
  return deploymentsReaching(folder, repository).filter(
    (one) => callsLeadingTo(folder, one) !== undefined && roleAt(one.folder, repository) !== "sample",
  );
}

/** Callers that allow the same versions of the module's providers. */
export interface CallerVersions {
  readonly callers: readonly Deployment[];
  /** By a source such as "hashicorp/aws". A locked version is among them, as each engine reads only its own entries. */
  readonly constraints: ReadonlyMap<string, string>;
  readonly lockFile: string | undefined;
}

export function versionsOfCallers(
  module: Module,
  callers: readonly Deployment[],
  repository: Repository,
): CallerVersions[] {
  const used = new Set(
    moduleTree(module).flatMap((one) =>
      providerUses(one).flatMap(({ configuration }) => providerSourcesOf(one, configuration.replace(/\..*/, ""))),
    ),
  );
  const each = callers.map((caller) => {
    // A part that Terragrunt works out only when it runs stands as a name.
    const pins = pinsAround(module, caller, repository).filter(
      ({ of, constraint }) => used.has(of) && !constraint.includes("_"),
    );
    const constraints = [...groupedBy(pins, ({ of }) => of)].map(([of, own]): [string, string] => [
      of,
      [...new Set(own.map(({ constraint }) => constraint))].join(", "),
    ]);
    return { caller, constraints: constraints.sort() };
  });
  return [...groupedBy(each, ({ constraints }) => JSON.stringify(constraints)).values()].map((alike) => ({
    callers: alike.map(({ caller }) => caller),
    constraints: new Map(alike[0]?.constraints),
    lockFile: alike.map(({ caller }) => join(caller.folder, LOCK_FILE)).find((path) => fs.existsSync(path)),
  }));
}

export function versionsNote({ callers, constraints, lockFile }: CallerVersions): string {
  const names = listed(
    callers.map(({ id }) => id),
    "and",
    3,
  );
  const pins = [...constraints].map(([source, version]) => `${source.replace(/.*\//, "")} \`${version}\``);
  if (pins.length === 0) return `As it is called by ${names}, where none of its providers is pinned.`;
  return `With the provider versions${lockFile ? " and the lock file" : ""} of ${names}: ${listed(pins)}.`;
}

/**
 * Runs `job` while the copy calls a module that holds nothing but the pins, and has the provider configurations that a
 * caller would pass. Both are gone afterwards, so that a test runs on the files that its guard has read.
 */
export async function withCallerVersions<T>(
  [copy]: ModuleTree,
  { constraints, lockFile }: CallerVersions,
  job: () => Promise<T>,
): Promise<T> {
  const configurations = aliasesFromCaller(copy).map((configuration) => {
    const [name = "", alias = ""] = configuration.split(".");
    return `provider ${quote(name)} {\n  alias = ${quote(alias)}\n}\n`;
  });
  const pins = [...constraints].map(
    ([source, version], at) => `    pinned${at} = { source = ${quote(source)}, version = ${quote(version)} }\n`,
  );
  const added = {
    [`${ADDED}.tf`]: `module "${ADDED}" {\n  source = "./${ADDED}"\n}\n${configurations.join("")}`,
    [`${ADDED}/main.tf`]: `terraform {\n  required_providers {\n${pins.join("")}  }\n}\n`,
  };
  // The engine reads only a root module's lock file.
  const lock = join(copy.folder, LOCK_FILE);
  fs.rmSync(lock, { force: true });
  if (lockFile) fs.writeFileSync(lock, fs.readFileSync(lockFile));
  // These fail rather than write through a link to the person's own files.
  fs.mkdirSync(join(copy.folder, ADDED));
  for (const [name, text] of Object.entries(added)) fs.writeFileSync(join(copy.folder, name), text, { flag: "wx" });
  try {
    return await job();
  } finally {
    for (const name of [...Object.keys(added), ADDED]) fs.rmSync(join(copy.folder, name), { recursive: true });
  }
}
