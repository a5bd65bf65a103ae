import type { Files } from "../../base/files/paths.ts";
import { error, note, type Problem, warning } from "../../base/problem.ts";
import { listedAsCode } from "../../base/text/words.ts";
import { addressesIn, addressOf } from "../../hcl/addresses.ts";
import { withoutKeys } from "../../hcl/instance-address.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { type BlockNode, expressionOf } from "../../hcl/syntax/tree.ts";
import { STATE_COMMAND, type StateInstance } from "../../repository/state.ts";
import { isRootHcl } from "./fitted-paths.ts";
import type { ResolvedRun, RunSetup } from "./run.ts";
import { folderName } from "./summary.ts";
import { isCalled } from "./where-applied.ts";

/** `module.app` for all that is in that module, and a root resource's own address. */
function topBlockOf({ address }: StateInstance): string {
  return withoutKeys(address).split(".").slice(0, 2).join(".");
}

/** The blocks that `moved` and `removed` blocks account for. */
function releasedIn(blocks: readonly BlockNode[]): string[] {
  return blocks.flatMap((block) => {
    const from = block.type === "moved" || block.type === "removed" ? expressionOf(block, "from") : undefined;
    return addressesIn(from);
  });
}

function named(addresses: readonly string[]): string {
  return listedAsCode(addresses, "and", 3);
}

/** Where the state shows that the next apply would do more than create what a new run writes. */
export function problemsWithState(
  { folder, state }: RunSetup,
  { context: { host }, own }: ResolvedRun,
  files: Files,
): Problem[] {
  if (!state) return [];
  if (state.instances.length === 0)
    return [
      warning(
        "The state that you gave is empty. Unless nothing was applied yet, it is another folder's or workspace's.",
      ),
    ];
  if (!host && !own)
    return [note("A new folder has a state of its own. The one that you gave was used only to look things up.")];
  // The state is a root module's, whose addresses are not those of a child.
  if (host && isCalled(host.surroundings)) return [];
  const existing = folder.files.flatMap(({ source }) => source.parse().blocks);
  const written = Object.entries(files).flatMap(([path, text]) => (isRootHcl(path) ? treeOf(text).blocks : []));
  const accounted = new Set([...existing.map(addressOf), ...releasedIn([...existing, ...written])]);
  const held = [...new Set(state.instances.map(topBlockOf))];
  const strays = held.filter((address) => !accounted.has(address));
  const ours = new Set(written.map(addressOf));
  const taken = strays.filter((address) => ours.has(address));
  const orphans = strays.filter((address) => !ours.has(address));
  if (orphans.length * 2 > held.length)
    return [
      error(
        `Most of the state that you gave is not in this code, such as ${named(orphans)}, so it seems to belong to another root module. Run \`${STATE_COMMAND}\` in ${folderName(folder.root)}.`,
      ),
    ];
  return [
    taken.length > 0 &&
      error(
        `The state already holds ${named(taken)}, so the next apply would change or replace what exists instead of creating it. Choose another name.`,
      ),
    orphans.length > 0 &&
      warning(
        `The state holds ${named(orphans)}, which the code no longer declares. The next apply destroys that too.`,
      ),
  ].filter((problem) => problem !== false);
}
