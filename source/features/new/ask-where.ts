import { resolve } from "node:path";
import { realPath, shownPath } from "../../base/files/paths.ts";
import { paragraph } from "../../base/text/blocks.ts";
import { count, listed } from "../../base/text/words.ts";
import { isConfiguration } from "../../repository/file-names.ts";
import { findModuleFolders, gitRootOf, listFolder } from "../../repository/folders.ts";
import { Repository } from "../../repository/repository.ts";
import type { InPlace } from "../../sdk/in-place.ts";
import type { Scenario } from "../../sdk/scenario.ts";
import { BACK, type Back, type Choice, type Dialog } from "../../ui/dialog.ts";
import { chooseModule } from "./choose-module.ts";
import { type ChangeableBlock, candidatesAt } from "./in-place/candidates.ts";

type Way = "module" | "new-folder" | "in-place";

export interface Where {
  /** Undefined for a new folder that is named after the run. */
  readonly out: string | undefined;
  readonly isInPlace: boolean;
}

export interface WhereOptions {
  /** The folder that was named, if any. */
  readonly out?: string;
  /** Answers were given, and those are for new code. */
  readonly onlyNewCode: boolean;
  /** Look for modules below this folder even outside a git repository. */
  readonly searches?: boolean;
}

/** Reading more modules than this takes long enough to say so. */
const MOST_READ_QUIETLY = 40;
const ONLY_ADDS = "Only new files are added. Your own files stay as they are.";
const NEW_FOLDER: Choice<Way> = {
  value: "new-folder",
  label: "Write a new folder",
  detail: [paragraph("The new code creates everything that it needs, and comes with a test.")],
};

function inPlaceChoices(inPlace: InPlace | undefined, blocks: readonly ChangeableBlock[]): Choice<Way>[] {
  if (!inPlace || blocks.length === 0) return [];
  const addresses = [...new Set(blocks.map(({ declaration }) => declaration.address))];
  const detail = `The wizard can change ${listed(addresses, "or", 3)}. You see the diff and the plan to expect first.`;
  return [{ value: "in-place", label: inPlace.action, detail: [paragraph(detail)] }];
}

function askWay(dialog: Dialog, id: string, fact: string, choices: readonly Choice<Way>[]): Promise<Way | Back> {
  const canChange = choices.some(({ value }) => value === "in-place");
  return dialog.choose({
    breadcrumbs: [id],
    title: canChange ? "Add new code, or change what is here?" : "Where should the new code go?",
    body: [paragraph(fact, "muted")],
    why: "In one of your modules, the new code can refer to what is there. In a new folder it is independent, with its own state and its own test.",
    choices,
  });
}

async function askInModule(
  dialog: Dialog,
  id: string,
  inPlace: InPlace | undefined,
  named: string | undefined,
): Promise<Where | Back> {
  const out = named ?? ".";
  const choices: Choice<Way>[] = [
    { value: "module", label: "Add new code to this module", detail: [paragraph(ONLY_ADDS)] },
    ...(named ? [] : [NEW_FOLDER]),
    ...inPlaceChoices(inPlace, inPlace ? candidatesAt(out, inPlace) : []),
  ];
  const files = count(listFolder(out).files.filter(isConfiguration).length, "file");
  const fact = `${named ?? "This folder"} is a Terraform module, with ${files}.`;
  const way = choices.length === 1 ? "module" : await askWay(dialog, id, fact, choices);
  return way === BACK ? BACK : { out: way === "new-folder" ? undefined : out, isInPlace: way === "in-place" };
}

async function askAmongModules(
  dialog: Dialog,
  id: string,
  inPlace: InPlace | undefined,
  { all, repository }: { readonly all: readonly string[]; readonly repository: Repository },
): Promise<Where | Back> {
  const breadcrumbs = [id];
  const find = async (): Promise<ChangeableBlock[]> =>
    inPlace ? all.flatMap((folder) => candidatesAt(folder, inPlace, repository)) : [];
  const blocks = await (inPlace && all.length > MOST_READ_QUIETLY
    ? dialog.working({ breadcrumbs, title: "Reading your Terraform" }, find)
    : find());
  const choices: Choice<Way>[] = [
    { value: "module", label: "Add new code to one of them", detail: [paragraph(ONLY_ADDS)] },
    NEW_FOLDER,
    ...inPlaceChoices(inPlace, blocks),
  ];
  for (;;) {
    const way = await askWay(dialog, id, `This folder holds ${count(all.length, "Terraform module")}.`, choices);
    if (way === BACK) return BACK;
    if (way === "new-folder") return { out: undefined, isInPlace: false };
    const isInPlace = way === "in-place";
    const folders = isInPlace ? [...new Set(blocks.map(({ module }) => module.folder))] : all;
    const title = isInPlace ? "Which module do you want to change?" : "Which module gets the new code?";
    const folder =
      isInPlace && folders.length === 1
        ? (folders[0] as string)
        : await chooseModule(dialog, { breadcrumbs, title, folders, repository });
    if (folder !== BACK) return { out: shownPath(folder), isInPlace };
  }
}

/** Whether to write a new folder, add to a module or change one. Nothing is asked where there is no Terraform. */
export async function askWhere(dialog: Dialog, scenario: Scenario, options: WhereOptions): Promise<Where | Back> {
  const { out, onlyNewCode, searches } = options;
  const loadInPlace = async (): Promise<InPlace | undefined> => (onlyNewCode ? undefined : scenario.inPlace?.());
  if (listFolder(out ?? ".").files.some(isConfiguration))
    return askInModule(dialog, scenario.id, await loadInPlace(), out);
  const here = realPath(resolve("."));
  const repository = new Repository();
  const found =
    out === undefined && (searches || gitRootOf(here)) ? findModuleFolders(here, repository.list).modules : [];
  // A module's wizard has its path as its id, and a module cannot call itself.
  const all = found.filter((folder) => !scenario.id.startsWith(".") || folder !== resolve(here, scenario.id));
  if (all.length === 0) return { out, isInPlace: false };
  return askAmongModules(dialog, scenario.id, await loadInPlace(), { all, repository });
}
