// How "Next" is shown, for every command that writes. deployment-steps.ts works its steps out.

import { relative, resolve } from "node:path";
import { realPath, shownPath } from "../base/files/paths.ts";
import { groupedBy } from "../base/grouped-by.ts";
import { type Block, heading, paragraph, spaced, statusLine, verbatim } from "../base/text/blocks.ts";
import { ownCommand } from "../base/text/own-command.ts";
import { rowsOnScreen, styled } from "../base/text/style.ts";
import { count, listed, shellWord } from "../base/text/words.ts";
import type { NextCommand } from "../questions/wizard.ts";
import { OPEN_REQUEST } from "../repository/deployments/applies.ts";
import type { Deployment } from "../repository/deployments/deployment.ts";

const MOST_IN_FULL = 3;
const MOST_NAMED = 5;
/** The smallest screen, less a row for the prompt. */
const [ROWS, COLUMNS] = [23, 80];

/** These work in any folder. */
export const SIGNS_IN: RegExp = /^(aws sso|az login|gcloud auth|export|ssh-add)\b/;

export interface PlacedStep extends NextCommand {
  /** Where it is run. A comment has none. */
  readonly folder?: string;
}

/** The steps in one deployment, or in a folder that has none. */
export interface StepSequence {
  readonly steps: readonly PlacedStep[];
  readonly deployment?: Deployment;
  /** What a person must know before they run them, in whole sentences. */
  readonly cautions?: readonly string[];
}

/** Commands are never wrapped, so that they can be copied. */
export function commandLines(steps: readonly NextCommand[]): Block {
  return verbatim(
    steps.map(({ command, why }) => [
      styled(`  ${command}`, command.startsWith("#") ? "muted" : "accent"),
      styled(why ? `  # ${why}` : "", "muted"),
    ]),
  );
}

/** The steps, with a `cd` wherever the folder changes. The first keeps the path as the person gave it. */
function withFolderChanges(steps: readonly PlacedStep[], given: string, start: string): NextCommand[] {
  let current = start;
  return steps.flatMap((step) => {
    const [from, folder = current] = [current, step.folder];
    current = folder;
    if (folder === from) return [step];
    const isAsGiven = from === realPath(process.cwd()) && realPath(resolve(given)) === folder;
    const path = isAsGiven ? given : relative(from, folder);
    return [{ command: `cd ${shellWord(path.startsWith("-") ? `./${path}` : path)}` }, step];
  });
}

/** Each under its deployment's name, without what the one before has prepared in the same folder. */
function joined(sequences: readonly StepSequence[]): PlacedStep[] {
  return sequences.flatMap(({ steps, deployment }, at) => {
    const before = sequences[at - 1]?.steps ?? [];
    const isDone = (step: PlacedStep, index: number): boolean =>
      (SIGNS_IN.test(step.command) || /^cp |\b(terraform|tofu) (init|test)\b/.test(step.command)) &&
      before[index]?.command === step.command &&
      before[index]?.folder === step.folder;
    const title =
      sequences.length > 1 && deployment && steps.length > 0 ? [{ command: `# ${nameOf(deployment)}` }] : [];
    const told = steps.map((step, index) => (step.why === before[index]?.why ? { ...step, why: undefined } : step));
    return [...title, ...told.filter((step, index) => !isDone(step, index))];
  });
}

function nameOf({ id }: Deployment): string {
  return id.replace(/^\.:/, "");
}

/** Those to print, and a sentence on the rest. */
function inFull(
  sequences: readonly StepSequence[],
  most: number,
): [shown: readonly StepSequence[], rest: string | undefined] {
  const wordsOf = ({ steps, deployment, cautions }: StepSequence): string =>
    String(cautions) +
    JSON.stringify(steps.map(({ command, why, folder }) => [command, why, folder === deployment?.folder || folder]));
  const areAlike = new Set(sequences.map(wordsOf)).size === 1;
  const shown = sequences.slice(0, areAlike ? 1 : most);
  const rest = sequences.slice(shown.length).flatMap(({ deployment }) => deployment ?? []);
  const others = new Set(rest.flatMap(({ folder }) => (folder === shown[0]?.deployment?.folder ? [] : folder)));
  if (areAlike && others.size <= MOST_NAMED)
    return [shown, others.size > 0 ? `Then do the same in ${listed([...others].map(shownPath))}.` : undefined];
  const more = `The change also reaches ${count(rest.length, "more deployment")}: ${listed(rest.map(nameOf), "and", MOST_NAMED)}. \`${ownCommand("tour")}\` shows how to plan each.`;
  return [shown, rest.length > 0 ? more : undefined];
}

function partOf(
  sequences: readonly StepSequence[],
  pick: (steps: readonly PlacedStep[]) => readonly PlacedStep[],
): StepSequence[] {
  return sequences.map((one) => ({ ...one, steps: pick(one.steps) }));
}

/** One pull request serves every deployment, so it is named once, after all the plans. */
function nowSteps(sequences: readonly StepSequence[]): [steps: PlacedStep[], closing: string | undefined] {
  const requestIn = (steps: readonly PlacedStep[]): number =>
    steps.findIndex(({ command }) => command.startsWith(`# ${OPEN_REQUEST}`));
  const before = joined(
    partOf(sequences, (steps) => (requestIn(steps) < 0 ? steps : steps.slice(0, requestIn(steps)))),
  );
  const { steps = [] } = sequences.find((one) => requestIn(one.steps) >= 0) ?? {};
  const [request, ...after] = steps.slice(requestIn(steps));
  if (request && after.length > 0) return [[...before, request, ...after], undefined];
  return [before, request && `Then o${request.command.slice("# O".length)}.`];
}

function laterSteps(sequences: readonly StepSequence[], usual: readonly NextCommand[]): readonly PlacedStep[] {
  const [first, second] = sequences;
  const byDeleting = usual.find(({ command, removes }) => removes && command === "terraform apply");
  if (first?.steps.every(({ command }) => command.startsWith("#"))) return first.steps;
  return second && byDeleting ? [{ command: `# Take the steps above again: ${byDeleting.why}` }] : joined(sequences);
}

/** Deployments of which the same is to be said share a line. */
function cautionBlocks(sequences: readonly StepSequence[]): Block[] {
  const byText = groupedBy(sequences, ({ cautions = [] }) => cautions.join(" "));
  return [...byText].flatMap(([text, own]) => {
    const names = own.flatMap(({ deployment }) => (deployment ? nameOf(deployment) : []));
    return text
      ? statusLine("note", `About ${listed(names.map((name) => (name === "." ? "this folder" : name)))}: ${text}`)
      : [];
  });
}

/** What destroys stands apart, so that it is not copied and run with the rest. */
function blocksWith(
  sequences: readonly StepSequence[],
  steps: readonly NextCommand[],
  given: string,
  most: number,
): Block[] {
  const [shown, rest] = inFull(sequences, most);
  const [now, closing] = nowSteps(partOf(shown, (own) => own.filter(({ removes }) => !removes)));
  const later = laterSteps(
    partOf(shown, (own) => own.filter(({ removes }) => removes)),
    steps,
  );
  const here = realPath(process.cwd());
  const [only, second] = new Set([...now, ...later].flatMap(({ folder }) => folder ?? []));
  const said = [...cautionBlocks(shown), ...[rest, closing].flatMap((text) => (text ? paragraph(text) : []))];
  const removal = withFolderChanges(later, given, only && !second ? only : here);
  return spaced(
    [heading("Next"), commandLines(withFolderChanges(now, given, here)), ...said],
    later.length > 0 ? [heading("Later, to remove it again"), commandLines(removal)] : undefined,
  );
}

/** With as many deployments in full as fit one screen, and always with one. */
export function sequenceBlocks(
  sequences: readonly StepSequence[],
  steps: readonly NextCommand[],
  given: string,
): Block[] {
  for (let most = Math.min(MOST_IN_FULL, sequences.length); most > 1; most--) {
    const blocks = blocksWith(sequences, steps, given, most);
    if (
      rowsOnScreen(
        blocks.flatMap((block) => block(COLUMNS)),
        COLUMNS,
      ) <= ROWS
    )
      return blocks;
  }
  return blocksWith(sequences, steps, given, 1);
}
