import { withUnixLineEnds } from "../../base/files/encoding.ts";
import { parseObjectAddress } from "../../change/predict/object-address.ts";
import { argumentText, withoutItems } from "../../hcl/edits.ts";
import { formatHcl } from "../../hcl/format.ts";
import { movedBlocksText } from "../../hcl/moved.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { blocksOf } from "../../hcl/syntax/tree.ts";
import type { Move } from "../../questions/wizard.ts";

const HEADER =
  "# These keep what exists when its address changes. Delete this file once every state has been applied.\n\n";

/**
 * The moves file with `moves` added. Earlier moves stay, as a state may not have seen them yet. An address that is in
 * use again is cut out of its chain, since the engine refuses a circle, and two moves to one place.
 */
export function withMoves(
  existing: string | undefined,
  moves: readonly Move[],
  inUse: (address: string) => boolean,
): string | undefined {
  const text = withUnixLineEnds(existing ?? HEADER);
  const earlier = blocksOf(treeOf(text), "moved").map((block) => ({
    block,
    from: argumentText(text, block, "from"),
    to: argumentText(text, block, "to"),
  }));
  const cut = new Map(earlier.flatMap(({ from, to }) => (inUse(from) ? [[from, to] as const] : [])));
  if (moves.length === 0 && cut.size === 0) return existing;
  const sources = new Map(moves.map(({ from, to }) => [to, from]));

  const beyondCuts = (address: string): string => {
    let reached = address;
    for (let steps = cut.size; steps > 0; steps--) {
      const from = cut.has(reached) ? reached : (parseObjectAddress(reached)[0]?.block ?? "");
      if (!cut.has(from)) break;
      reached = cut.get(from) + reached.slice(from.length);
    }
    // An item that was removed and has come back since joins the new move, as only one may end there.
    return sources.get(reached) ?? reached;
  };
  const stale = earlier.filter(({ from, to }) => cut.has(from) || beyondCuts(to) !== to);
  const rerouted = stale.flatMap(({ from, to }) =>
    cut.has(from) || beyondCuts(to) === from ? [] : { from, to: beyondCuts(to) },
  );
  const result = formatHcl(
    `${withoutItems(
      text,
      stale.map(({ block }) => block),
    )}\n${movedBlocksText([...rerouted, ...moves])}`,
  );
  return treeOf(result).blocks.length > 0 ? result : undefined;
}
