import { resolve } from "node:path";
import { realPath, shownPath } from "../../base/files/paths.ts";
import { paragraph } from "../../base/text/blocks.ts";
import { count, listed } from "../../base/text/words.ts";
import { isConfiguration } from "../../repository/file-names.ts";
import { findModuleFolders, gitRootOf, listFolder } from "../../repository/folders.ts";
import { moduleTree } from "../../repository/module.ts";
import { Repository } from "../../repository/repository.ts";
import type { InPlace } from "../../sdk/in-place.ts";
import type { Scenario } from "../../sdk/scenario.ts";
import { BACK, type Back, type Choice, type Dialog } from "../../ui/dialog.ts";
import { chooseModule } from "../choose-module.ts";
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
  /** The person set out to change the code that is here, even if that is outside a git repository. */
  readonly isTask?: boolean;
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

interface Places {
  /** What this folder is, in a sentence. */
  readonly fact: string;
  readonly forNewCode: readonly Choice<Way>[];
  /** The modules that can get new code. */
  readonly takers: readonly string[];
  /** The modules whose blocks can be changed. */
  readonly changeable: readonly string[];
  readonly repository: Repository;
}

function placesInModule(named: string | undefined): Places {
  const [folder, repository] = [realPath(resolve(named ?? ".")), new Repository()];
  const files = count(repository.list(folder).files.filter(isConfiguration).length, "file");
  const reached = repository.modulesAt(folder).flatMap((module) => moduleTree(module).map((one) => one.folder));
  return {
    fact: `${named ?? "This folder"} is a Terraform module, with ${files}.`,
    forNewCode: [
      { value: "module", label: "Add new code to this module", detail: [paragraph(ONLY_ADDS)] },
      ...(named ? [] : [NEW_FOLDER]),
    ],
    takers: [folder],
    changeable: [...new Set(reached)],
    repository,
  };
}

function placesBelow(id: string): Places {
  const [here, repository] = [realPath(resolve(".")), new Repository()];
  // A module's wizard has its path as its id, and a module cannot call itself.
  const all = findModuleFolders(here, repository.list).modules.filter(
    (folder) => !id.startsWith(".") || folder !== resolve(here, id),
  );
  return {
    fact: `This folder holds ${count(all.length, "Terraform module")}.`,
    forNewCode: [{ value: "module", label: "Add new code to one of them", detail: [paragraph(ONLY_ADDS)] }, NEW_FOLDER],
    takers: all,
    changeable: all,
    repository,
  };
}

/** Whether to write a new folder, add to a module or change one. Nothing is asked where there is no Terraform. */
export async function askWhere(dialog: Dialog, scenario: Scenario, options: WhereOptions): Promise<Where | Back> {
  const { out, onlyNewCode, isTask } = options;
  const isModule = listFolder(out ?? ".").files.some(isConfiguration);
  const searches = out === undefined && (isTask || gitRootOf(realPath(resolve("."))));
  const places = isModule ? placesInModule(out) : searches ? placesBelow(scenario.id) : undefined;
  if (!places || places.takers.length === 0) return { out, isInPlace: false };
  const { fact, forNewCode, takers, changeable, repository } = places;
  const breadcrumbs = [scenario.id];
  const inPlace = onlyNewCode ? undefined : await scenario.inPlace?.();
  const find = async (): Promise<ChangeableBlock[]> =>
    inPlace ? changeable.flatMap((folder) => candidatesAt(folder, inPlace, repository)) : [];
  const blocks = await (inPlace && changeable.length > MOST_READ_QUIETLY
    ? dialog.working({ breadcrumbs, title: "Reading your Terraform" }, find)
    : find());
  const choices = [...forNewCode, ...inPlaceChoices(inPlace, blocks)];
  if (choices.length === 1) return { out, isInPlace: false };
  for (;;) {
    const way = await dialog.choose({
      breadcrumbs,
      title: blocks.length > 0 ? "Add new code, or change what is here?" : "Where should the new code go?",
      body: [paragraph(fact, "muted")],
      why: "In one of your modules, the new code can refer to what is there. In a new folder it is independent, with its own state and its own test.",
      choices,
      initial: isTask ? "in-place" : undefined,
    });
    if (way === BACK) return BACK;
    if (way === "new-folder") return { out: undefined, isInPlace: false };
    const isInPlace = way === "in-place";
    if (isModule && !isInPlace) return { out: out ?? ".", isInPlace };
    const folders = isInPlace ? [...new Set(blocks.map(({ module }) => module.folder))] : takers;
    const title = isInPlace ? "Which module do you want to change?" : "Which module gets the new code?";
    const folder =
      isInPlace && folders.length === 1
        ? (folders[0] as string)
        : await chooseModule(dialog, { breadcrumbs, title, folders, repository });
    if (folder !== BACK) return { out: shownPath(folder), isInPlace };
  }
}
