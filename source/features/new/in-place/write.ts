import { dirname } from "node:path";
import { ConflictError } from "../../../base/errors.ts";
import { isWithinFolder, shownPath } from "../../../base/files/paths.ts";
import type { Block } from "../../../base/text/blocks.ts";
import type { ChangeSet } from "../../../base/write/change-set.ts";
import { changeBlocks } from "../../../base/write/show-changes.ts";
import { askHashicorpParser, problemText } from "../../../hcl/hashicorp-parser.ts";
import type { NextCommand } from "../../../questions/wizard.ts";
import { nextBlocks } from "../../deployment-steps.ts";
import { commonFolder, relativeTo, writeEdited } from "../../patches.ts";
import type { Afterwards } from "../summary.ts";
import { isCalled } from "../where-applied.ts";
import { expectedPlanBlocks } from "./expected-plan.ts";
import type { BlockChange } from "./session.ts";
import type { OpenBlock } from "./target.ts";

const PLAN: NextCommand = { command: "terraform plan", why: "stop if it shows more than the plan to expect" };
const APPLY: NextCommand = { command: "terraform apply" };

export function planBlocksOf({ host }: OpenBlock, change: BlockChange): Block[] {
  return expectedPlanBlocks(change, isCalled(host.surroundings));
}

/** With the paths as they are from the working folder, so that `git apply` takes it. */
export function diffBlocksOf({ changes }: BlockChange): Block[] {
  return changeBlocks(relativeTo(process.cwd(), changes));
}

/** HashiCorp's parser has the last word on what was edited. */
export async function refuseInvalid({ address }: OpenBlock, { changes }: BlockChange): Promise<void> {
  for (const { path, after = "" } of changes.filter((change) => /\.(tf|tofu|tfvars)$/.test(change.path))) {
    const { problem } = await askHashicorpParser(after);
    if (problem)
      throw new ConflictError(
        `${address} was not changed, as ${shownPath(path)} would not be valid afterwards (line ${problem.line}: ${problemText(problem)}) Make the change by hand.`,
      );
  }
}

/** Returns what the summary needs. */
export async function writeBlockChange(block: OpenBlock, change: BlockChange): Promise<[ChangeSet, Afterwards]> {
  const { changes, plan, cost, next = plan.length > 0 ? [PLAN, APPLY] : [PLAN] } = change;
  const { folder, reach, address } = block;
  await writeEdited(changes.every(({ path }) => isWithinFolder(folder, path)) ? folder : reach, changes);
  const isHere = changes.some(({ path }) => isWithinFolder(folder, path));
  const shown = isHere ? folder : commonFolder(changes.map(({ path }) => dirname(path)));
  const written = { folders: [shownPath(folder)], name: address, roots: change.roots };
  return [
    { root: shownPath(shown), changes: relativeTo(shown, changes) },
    { next: nextBlocks(next, written), cost, expected: planBlocksOf(block, change) },
  ];
}
