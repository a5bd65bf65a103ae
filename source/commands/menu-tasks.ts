// The wizards by the job that they do, for someone who was asked for a change and has met no trap.

import { resolve } from "node:path";
import { realPath } from "../base/files/paths.ts";
import { paragraph } from "../base/text/blocks.ts";
import { count } from "../base/text/words.ts";
import type { App } from "../features/app.ts";
import { chooseModule, isCallable } from "../features/choose-module.ts";
import { newJourney } from "../features/new/journey.ts";
import { findWizard, type ScenarioWith, scenariosWith } from "../features/scenarios.ts";
import { findModuleFolders, gitRootOf } from "../repository/folders.ts";
import { Repository } from "../repository/repository.ts";
import { BACK, type Back, type Choice, type Dialog } from "../ui/dialog.ts";

type Task = ScenarioWith<"wizard"> | "call";

const BREADCRUMBS = ["Change"];

/** Returns the exit code of a wizard that was finished, or BACK. */
export async function tasksJourney(dialog: Dialog, app: App): Promise<number | Back> {
  const here = realPath(resolve("."));
  const repository = new Repository();
  const folders = await dialog.working({ breadcrumbs: BREADCRUMBS, title: "Reading your Terraform" }, async () =>
    findModuleFolders(gitRootOf(here) ?? here, repository.list).modules.filter(
      (folder) => folder !== here && isCallable(folder, repository),
    ),
  );
  const wizards = scenariosWith("wizard", app.scenarios).flatMap((scenario): Choice<Task>[] =>
    scenario.task ? [{ value: scenario, label: scenario.task, note: scenario.id }] : [],
  );
  const call: Choice<Task> = {
    value: "call",
    label: "Call one of your modules",
    note: count(folders.length, "module"),
  };
  const moduleWizard = async (): Promise<ScenarioWith<"wizard"> | Back> => {
    const title = "Which module do you want to call?";
    const folder = await chooseModule(dialog, { breadcrumbs: BREADCRUMBS, title, folders, repository });
    const tags = app.scenarios.find((one) => one.tags)?.tags;
    return folder === BACK ? BACK : findWizard(folder, app.scenarios, { from: ".", root: ".", tags });
  };
  for (let initial: Task | undefined; ; ) {
    const task: Task | Back = await dialog.choose<Task>({
      breadcrumbs: BREADCRUMBS,
      title: "What do you need to do?",
      body: [paragraph("You see the code before any file is changed.", "muted")],
      choices: [...wizards, ...(folders.length > 0 ? [call] : [])],
      initial,
    });
    if (task === BACK) return BACK;
    initial = task;
    const scenario = task === "call" ? await moduleWizard() : task;
    const outcome = scenario === BACK ? BACK : await newJourney(dialog, app, { scenario, isTask: true });
    if (outcome !== BACK) return outcome;
  }
}
