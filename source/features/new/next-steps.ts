// A child module is never applied by itself, and a Terragrunt unit only through Terragrunt.

import { shownPath } from "../../base/files/paths.ts";
import { error, note, type Problem, warning } from "../../base/problem.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { listed, shellWord } from "../../base/text/words.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { argumentOf } from "../../hcl/syntax/tree.ts";
import type { HostSurroundings, RootModule } from "../../questions/host.ts";
import type { NextCommand } from "../../questions/wizard.ts";

function inRoot({ command, why, removes }: NextCommand, root: RootModule, name: string): NextCommand {
  const prefix = root.calls.map((call) => `module.${call}.`).join("");
  const back = root.pathToModule ? `${shellWord(root.pathToModule)}/` : "";
  const moved = command
    .replace(/-target=["']?/g, (flag) => flag + prefix)
    .replaceAll(` ${name}/`, () => ` ${back}${name}/`)
    .replace(/\bterraform(?= )/g, root.isTerragrunt ? "terragrunt" : "terraform");
  const needsOutput = prefix !== "" && /\bterraform output\b/.test(command);
  const reason = needsOutput ? "first add that output to the root module" : why;
  return { command: moved, why: reason, removes, folder: root.folder };
}

/** The commands of the run `name`, as they are run where the module is applied. */
export function whereApplied(
  next: readonly NextCommand[],
  { role, roots }: HostSurroundings,
  name: string,
): readonly NextCommand[] {
  if (role === "root") return next;
  // The engine loads value files only in a root module.
  const steps = role === "terragrunt" ? next : next.filter(({ command }) => !command.startsWith("cp "));
  if (role === "library") return steps.map((step) => ({ ...step, folder: null }));
  return roots.flatMap((root) => steps.map((step) => inRoot(step, root, name)));
}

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
