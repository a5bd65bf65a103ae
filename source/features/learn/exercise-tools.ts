import { InputError } from "../../base/errors.ts";
import { realPath } from "../../base/files/paths.ts";
import { commandWords } from "../../base/text/command-words.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { listed } from "../../base/text/words.ts";
import { shownState } from "../../repository/state.ts";
import type { Exercise, ExerciseTool } from "../../sdk/lesson/lesson.ts";
import type { Dialog } from "../../ui/dialog.ts";
import { findScenarioWith } from "../scenarios.ts";
import type { Workspace } from "./practice-run.ts";
import type { LessonSession } from "./session.ts";

const OWN_COMMAND = /^(?:(.*?)\s*(?:2>&1\s*)?\|\s*)?(?:npx\s+)?tf-wizard\b(.*)$/;

export interface ToolCall {
  readonly tool: ExerciseTool;
  /** The engine's command whose output is piped into `why`. */
  readonly piped?: string;
}

/** The words after this program's name that start a tool. */
function toolWords(tool: ExerciseTool, { wizard }: Exercise): string {
  return tool === "wizard" ? `new ${wizard?.id}` : tool;
}

/** Undefined for a line that is not one of this program's own commands. */
export function readToolCall(line: string, exercise: Exercise): ToolCall | undefined {
  const [, piped, rest] = OWN_COMMAND.exec(line.replace(ownCommand(), "tf-wizard")) ?? [];
  if (rest === undefined || exercise.tools.length === 0) return undefined;
  const tool = exercise.tools.find((one) => toolWords(one, exercise) === commandWords(rest).join(" "));
  if (tool && (piped === undefined || tool === "why")) return { tool, piped };
  const offered = exercise.tools.map((one) => `\`tf-wizard ${toolWords(one, exercise)}\``);
  throw new InputError(`At this prompt you can run ${listed(offered)}, with nothing after them.`);
}

async function runTool(
  { app, dialog: shown, lesson }: LessonSession,
  tool: ExerciseTool,
  output: string | undefined,
  applied: Workspace,
): Promise<void> {
  const { wizard, given, before } = lesson.exercise;
  // What a tool leaves for after the program has ended, such as its next steps, is not for a practice folder.
  const dialog: Dialog = { ...shown, keep: () => {} };
  const states = before === undefined ? [] : [shownState(applied.state, realPath("."))];
  if (tool === "check") return app.openFindings(dialog, ["."], states);
  if (tool === "why") {
    if (output === undefined) throw new InputError("`why` explains what the last command printed. Run a plan first.");
    await app.openWhy(dialog, { pasted: output });
  } else if (wizard) {
    const answers = Object.entries(wizard.answers).map(([key, value]) => [
      key,
      typeof value === "string" && value.startsWith("@") ? (given[value.slice(1)] ?? value) : value,
    ]);
    await app.openWizard(dialog, findScenarioWith("wizard", wizard.id, app.scenarios), {
      given: Object.fromEntries(answers),
      out: ".",
    });
  }
}

/**
 * Opens a part of this program in the learner's own folder, so that it names files as it would at their work. `output`
 * is what the engine printed last. `applied` holds the state that the exercise is graded on, so that a repair takes
 * its moves from there.
 */
export async function openTool(
  session: LessonSession,
  tool: ExerciseTool,
  folder: string,
  output: string | undefined,
  applied: Workspace,
): Promise<void> {
  const outside = process.cwd();
  process.chdir(folder);
  try {
    await runTool(session, tool, output, applied);
  } finally {
    process.chdir(outside);
  }
}
