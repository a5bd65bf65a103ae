import { resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { isFolder, realPath } from "../base/files/paths.ts";
import { whileSaying } from "../base/text/print.ts";
import { quoted } from "../base/text/words.ts";
import type { Deployment } from "../repository/deployments/deployment.ts";
import { type Layout, layoutOf } from "../repository/deployments/layout.ts";
import { Repository } from "../repository/repository.ts";

export interface OpenLayout {
  readonly layout: Layout;
  /** Those that `--env` names, or else those of the folder, or else all. Empty only where modules suffice. */
  readonly deployments: readonly Deployment[];
}

export async function openLayout(
  folder: string,
  environments: readonly string[] = [],
  { modulesSuffice = false }: { readonly modulesSuffice?: boolean } = {},
): Promise<OpenLayout> {
  if (!isFolder(folder))
    throw new InputError(`There is no folder ${quoted(folder)}. Name a folder of your repository.`);
  const layout = layoutOf(new Repository(), folder);
  const all = await whileSaying("Reading your Terraform…", () => layout.deployments);
  if (all.length > 0 || (modulesSuffice && layout.modules.length > 0))
    return { layout, deployments: layout.chosen(environments, realPath(resolve(folder))) };
  throw new InputError(
    layout.modules.length > 0
      ? "This repository has modules, but no root module that deploys them. Run this where they are called, or name a root module under `deployments` in tf-wizard.yaml."
      : "There is no Terraform here. Run this in a repository that has .tf files.",
  );
}
