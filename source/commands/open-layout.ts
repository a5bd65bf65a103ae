import { resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { isFolder, realPath } from "../base/files/paths.ts";
import { prepareForLongJob } from "../base/long-job.ts";
import { statusLine } from "../base/text/blocks.ts";
import { ownCommand } from "../base/text/own-command.ts";
import { printToStderr, whileSaying } from "../base/text/print.ts";
import { count, quoted } from "../base/text/words.ts";
import type { Deployment } from "../repository/deployments/deployment.ts";
import { type Layout, layoutOf } from "../repository/deployments/layout.ts";
import { unreadFiles } from "../repository/deployments/unread.ts";
import { Repository } from "../repository/repository.ts";

const MOST_UNREAD = 3;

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
  prepareForLongJob();
  const layout = layoutOf(new Repository(), folder);
  const all = await whileSaying("Reading your Terraform…", () => layout.deployments);
  const deployments = all.length > 0 ? layout.chosen(environments, realPath(resolve(folder))) : [];
  // A root module whose blocks were lost looks like a module that nothing uses.
  const unused = layout.modules.flatMap((one) =>
    layout.reaching(one).length > 0 ? [] : layout.repository.modulesAt(one),
  );
  const unread = unreadFiles(deployments, unused, layout.repository);
  if (all.length === 0 && unread.length > 0) throw new InputError(...unread.slice(0, MOST_UNREAD));
  const more =
    unread.length > MOST_UNREAD
      ? [`So were parts of ${count(unread.length - MOST_UNREAD, "more file")}. \`${ownCommand("check")}\` lists them.`]
      : [];
  printToStderr([...unread.slice(0, MOST_UNREAD), ...more].map((text) => statusLine("warning", text)));
  if (all.length > 0 || (modulesSuffice && layout.modules.length > 0)) return { layout, deployments };
  throw new InputError(
    layout.modules.length > 0
      ? "This repository has modules, but no root module that deploys them. Run this where they are called, or name a root module under `deployments` in tf-wizard.yaml."
      : "There is no Terraform here. Run this in a repository that has .tf files.",
  );
}
