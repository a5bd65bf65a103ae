// In a module that holds other things, `terraform destroy` would destroy those too.

import type { Files } from "../../base/files/paths.ts";
import { listed } from "../../base/text/words.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { blocksOf } from "../../hcl/syntax/tree.ts";
import type { NextCommand } from "../../questions/wizard.ts";
import { isRootHcl } from "./fitted-paths.ts";

/** How to destroy only what these files make. Their paths are those of the stand-alone output. */
export function removalStep(files: Files): NextCommand {
  const holds = (text: string, ...types: string[]): boolean =>
    types.some((type) => blocksOf(treeOf(text), type).length > 0);
  const making = Object.entries(files).filter(
    ([path, text]) => isRootHcl(path) && holds(text, "resource", "module", "output", "data", "locals"),
  );
  // The provider has to stay until it has destroyed them.
  const except = making.some(([, text]) => holds(text, "provider")) ? "all but the provider block from " : "";
  const paths = making.map(([path]) => path);
  return {
    command: "terraform apply",
    why: `to destroy only this, first delete ${except}${listed(paths, "and", paths.length)}`,
    removes: true,
  };
}

export function withRemoval(next: readonly NextCommand[], removal: NextCommand): NextCommand[] {
  const kept = next.filter(({ removes }) => !removes);
  return kept.length < next.length ? [...kept, removal] : kept;
}

export function withRemovalInReadme(readme: string, next: readonly NextCommand[], removal: NextCommand): string {
  const line = ({ command, why }: NextCommand): string => `${why ? `${command}  # ${why}` : command}\n`;
  return readme.replace(next.map(line).join(""), () => withRemoval(next, removal).map(line).join(""));
}
