// A child module is never applied by itself, and a Terragrunt unit only through Terragrunt.

import { dirname, join } from "node:path";
import { shownPath } from "../../base/files/paths.ts";
import { error, note, type Problem, warning } from "../../base/problem.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { listed } from "../../base/text/words.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { argumentOf } from "../../hcl/syntax/tree.ts";
import type { HostSurroundings } from "../../questions/host.ts";
import { isTerragruntFile } from "../../repository/file-names.ts";
import { listFolder } from "../../repository/folders.ts";

export function isCalled({ role }: HostSurroundings): boolean {
  return role === "child" || role === "library";
}

export function readmeWhereApplied(readme: string, surroundings: HostSurroundings): string {
  if (surroundings.role === "root") return readme;
  const advice = isCalled(surroundings)
    ? "This is a child module. Run these commands in each root module that calls it, not here."
    : "This is a Terragrunt unit. Write `terragrunt` for `terraform` in these commands.";
  return readme.replace(/^## Commands\n/m, (heading) => `${heading}\n${advice}\n`);
}

/** What only a root module can have or do. */
export function childModuleProblems(sources: readonly string[], { roots, role }: HostSurroundings): Problem[] {
  const blocks = sources.flatMap((source) => treeOf(source).blocks);
  const required = blocks.flatMap((block) =>
    block.type === "variable" && !argumentOf(block, "default") ? `\`${block.labels[0]}\`` : [],
  );
  const where =
    role === "library" ? "each root module that calls it" : listed(roots.map(({ folder }) => shownPath(folder)));
  return [
    note(`This is a child module, so it takes its providers and its region from its callers. Apply it in ${where}.`),
    roots.length > 1 && warning(`${where} share this module, so each of them gets what you add here.`),
    required.length > 0 &&
      warning(
        `Every call of this module must now pass ${listed(required, "and", required.length)}, or its plan fails.`,
      ),
    blocks.some(({ type }) => type === "import") &&
      error(
        `Only a root module can import, and this is a child module. Run \`${ownCommand("fix")}\` in a folder that holds its callers too, or write into the root module with \`--out\`.`,
      ),
  ].filter((problem) => problem !== false);
}

/** For an output that stands alone in a folder inside a unit. */
export function besideTerragrunt(root: string): Problem[] {
  const parent = root === "." ? root : dirname(root);
  const name = listFolder(parent).files.find(isTerragruntFile);
  if (!name) return [];
  return [
    warning(
      `The new folder is a root module with a provider and a state of its own, and ${join(parent, name)} does not apply to it. For Terragrunt to run the code, add it to the unit's module with \`--out\`.`,
    ),
  ];
}
