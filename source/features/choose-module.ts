import { shownPath } from "../base/files/paths.ts";
import { error, note, type Problem } from "../base/problem.ts";
import { type Block, paragraph } from "../base/text/blocks.ts";
import { count, listed } from "../base/text/words.ts";
import { outerCallersOf, roleAt } from "../repository/deployments/reach.ts";
import { blocksOfKind } from "../repository/module.ts";
import type { Repository } from "../repository/repository.ts";
import { BACK, type Back, type Choice, type Dialog } from "../ui/dialog.ts";

/** More than this do not fit a screen, so part of the path is asked for first. */
const MOST_LISTED = 15;

export interface ModuleQuestion {
  readonly breadcrumbs: readonly string[];
  readonly title: string;
  readonly folders: readonly string[];
  readonly repository: Repository;
}

/** Whether other modules call it, or are meant to. */
export function isCallable(folder: string, repository: Repository): boolean {
  return roleAt(folder, repository) === "module";
}

/** Someone who is new to a repository knows what they look for, and not which folder has it. */
function contentsOf(folder: string, repository: Repository): Block {
  const blocks = repository
    .modulesAt(folder)
    .flatMap((module) => [...blocksOfKind(module, "resource"), ...blocksOfKind(module, "module")]);
  const names = [...new Set(blocks.map(({ kind, type, address }) => (kind === "module" ? address : type)))];
  return paragraph(names.length > 0 ? `It has ${listed(names, "and", 10)}.` : "It has no resources.", "muted");
}

function choiceOf(folder: string, repository: Repository): Choice<string> {
  if (repository.modulesAt(folder).length === 0) return { value: folder, label: "Here, or somewhere else" };
  const callers = isCallable(folder, repository) ? outerCallersOf(folder, repository).map(shownPath) : [];
  const role = isCallable(folder, repository) ? "no caller in sight" : "root module";
  return {
    value: folder,
    label: shownPath(folder),
    note: callers.length > 0 ? `used by ${listed(callers, "and", 2)}` : role,
    detail: [contentsOf(folder, repository)],
  };
}

function matching(folders: readonly string[], typed: string): readonly string[] {
  const part = typed.replace(/^\.\/|\/$/g, "");
  const exact = folders.filter((folder) => shownPath(folder) === part);
  return exact.length > 0 ? exact : folders.filter((folder) => shownPath(folder).includes(part));
}

function judgeSearch(found: readonly string[]): Problem[] {
  if (found.length === 0) return [error("No module's path has this in it.")];
  const names = listed(found.map(shownPath), "or");
  return [found.length > MOST_LISTED ? error(`Type more, to choose from ${names}.`) : note(names)];
}

/** Returns the chosen one of `folders`. */
export async function chooseModule(dialog: Dialog, question: ModuleQuestion): Promise<string | Back> {
  const { breadcrumbs, title, folders, repository } = question;
  const choose = (among: readonly string[]): Promise<string | Back> =>
    dialog.choose({
      breadcrumbs,
      title,
      why: "A root module is a folder in which you run Terraform, often one for each environment. A change to a module that several of them use reaches them all.",
      choices: among.map((folder) => choiceOf(folder, repository)),
    });
  if (folders.length <= MOST_LISTED) return choose(folders);
  for (let typed: string | Back = ""; ; ) {
    typed = await dialog.line({
      breadcrumbs,
      title,
      body: [paragraph(`There are ${count(folders.length, "module")}. Type any part of the path.`, "muted")],
      initial: typed,
      judgesAtOnce: true,
      judge: (text) => judgeSearch(matching(folders, text)),
    });
    if (typed === BACK) return BACK;
    const found = matching(folders, typed);
    const chosen = found.length === 1 ? (found[0] as string) : await choose(found);
    if (chosen !== BACK) return chosen;
  }
}
