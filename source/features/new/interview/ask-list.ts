import { InputError, Interrupted } from "../../../base/errors.ts";
import { decodeText } from "../../../base/files/encoding.ts";
import { completePath, readInput } from "../../../base/files/read-input.ts";
import { note, warning } from "../../../base/problem.ts";
import { problemBlocks } from "../../../base/text/blocks.ts";
import type { Answers, Groups } from "../../../questions/answer.ts";
import { filledFrom, impliedBy } from "../../../questions/input/fill.ts";
import type { Given } from "../../../questions/input/given.ts";
import { type ItemsQuestion, readList, readValue } from "../../../questions/input/lists.ts";
import { type Decisions, ListDoubt, ListReading } from "../../../questions/input/reading.ts";
import type { GroupQuestion, ListQuestion, Question } from "../../../questions/question.ts";
import { holdsPrivateKey, PRIVATE_KEY_REFUSAL } from "../../../questions/validate.ts";
import { BACK, type Back, type Dialog, type ListPage, type Page } from "../../../ui/dialog.ts";
import { orExplain } from "../../or-explain.ts";
import { type Asking, checkPath } from "./asking.ts";

/** Runs `read`, and asks about each doubt that stops it until none does. */
async function settlingDoubts<T>(
  dialog: Dialog,
  place: Pick<Page, "breadcrumbs" | "progress">,
  read: (decisions: Decisions) => T | Promise<T>,
): Promise<T | Back> {
  const decisions = new Map<string, boolean>();
  for (;;) {
    try {
      return await read(decisions);
    } catch (failure) {
      if (!(failure instanceof ListDoubt)) throw failure;
      const { finding, narrow, wide } = failure.text;
      const chosen = await dialog.choose({
        breadcrumbs: place.breadcrumbs,
        progress: place.progress,
        title: "How should this be read?",
        body: problemBlocks([warning(finding)]),
        choices: [
          { value: false, label: narrow },
          { value: true, label: wide },
        ],
      });
      if (chosen === BACK) return BACK;
      decisions.set(finding, chosen);
    }
  }
}

async function acceptsNotes(
  dialog: Dialog,
  place: Pick<Page, "breadcrumbs" | "progress">,
  notes: readonly string[],
): Promise<boolean> {
  if (notes.length === 0) return true;
  const { breadcrumbs, progress } = place;
  const choices = [{ value: true, label: "Go on" }];
  const title = "This is how your list was read";
  return (
    (await dialog.choose({ breadcrumbs, progress, title, body: problemBlocks(notes.map(note)), choices })) !== BACK
  );
}

/** The answers of `--set` and `--answers`, once the person has settled their doubts and seen what was left out. */
export async function confirmGiven(
  dialog: Dialog,
  breadcrumbs: readonly string[],
  read: (decisions: Decisions) => Promise<Given>,
): Promise<Answers> {
  const given = await settlingDoubts(dialog, { breadcrumbs }, async (decisions) => {
    const found = await read(decisions);
    if (found.doubt) throw found.doubt;
    if (found.problems.length > 0) throw new InputError(...found.problems);
    return found;
  });
  if (given !== BACK && (await acceptsNotes(dialog, { breadcrumbs }, given.notes))) return given.answers;
  throw new Interrupted("Nothing was written.");
}

interface Entered {
  readonly answers: Answers;
  readonly notes: string[];
}

/** Typed or pasted text, or the file of `@path`. */
export function readEntered(
  question: ItemsQuestion,
  text: string,
  questions: readonly Question[],
  decisions?: Decisions,
): Entered {
  if (holdsPrivateKey(text)) throw new InputError(PRIVATE_KEY_REFUSAL);
  const pasted = text.includes("\n");
  const path = !pasted && text.startsWith("@") ? checkPath(text.slice(1).trim()) : undefined;
  const reading = new ListReading(path ?? (pasted ? "The pasted text" : "The line"), decisions);
  const answers =
    path || pasted
      ? readList(question, path ? decodeText(readInput(path)) : text, reading, questions)
      : readValue(question, text, reading, questions);
  return { answers, notes: reading.notes };
}

/** Reads `text` on pages of its own. Answers to other questions go to the session. Undefined if nothing was taken. */
export async function takeEntered(
  asking: Asking,
  question: ItemsQuestion,
  text: string,
  standing: Answers,
): Promise<Answers | undefined> {
  const { dialog, page, questions } = asking;
  const read = await orExplain(dialog, page.breadcrumbs, "The list was not read", () =>
    settlingDoubts(dialog, page, (decisions) => readEntered(question, text, questions, decisions)),
  );
  if (!read || read === BACK) return undefined;
  const { answers, notes } = read;
  const group = questions.find(
    (one): one is GroupQuestion => one.kind === "group" && one.key in answers && (!!one.fills || one === question),
  );
  const filled = group && filledFrom(group, answers[group.key] as Groups, standing, questions, true);
  if (!(await acceptsNotes(dialog, page, [...notes, ...(filled?.notes ?? [])]))) return undefined;
  const all = { ...(group && impliedBy(group, answers[group.key] as Groups)), ...filled?.answers, ...answers };
  const { [question.key]: _, ...others } = all;
  asking.give(others);
  return all;
}

/** A list's page. It is opened again after any text that needed pages of its own. */
export async function askList(
  asking: Asking,
  question: ListQuestion,
  page: Omit<ListPage, "noun" | "read" | "completePath">,
): Promise<readonly string[] | Back> {
  const { dialog, questions } = asking;
  for (let { initial, examples } = page; ; ) {
    let latest = initial;
    let taken: string | undefined;
    const takesOver = (text: string): boolean => {
      try {
        const { answers, notes } = readEntered(question, text, questions);
        if (notes.length === 0 && Object.keys(answers).join() === question.key) return false;
      } catch (failure) {
        if (!(failure instanceof ListDoubt)) return false;
      }
      taken = text;
      return true;
    };
    const kept = await dialog.list({
      ...page,
      initial,
      examples,
      noun: question.noun,
      suggestions: question.suggestions,
      completePath,
      takesOver,
      read: (text) => (readEntered(question, text, questions).answers[question.key] ?? []) as readonly string[],
      onChange: (items) => {
        latest = items;
        page.onChange?.(items);
      },
    });
    if (kept === BACK || taken === undefined) return kept;
    const { [question.key]: _, ...others } = asking.given();
    const answers = await takeEntered(
      asking,
      question,
      taken,
      kept.length > 0 ? { ...others, [question.key]: kept } : others,
    );
    const items = [...kept, ...((answers?.[question.key] ?? []) as readonly string[])];
    // The items went to the question that takes a list for each member, which is still to come.
    if (answers && questions.some((one) => one.kind === "group" && one.fills && one.key in answers))
      return items.length > 0 || question.key in answers ? items : latest;
    examples &&= !answers && latest === initial;
    initial = answers ? items : latest;
    if (answers) page.onChange?.(initial);
  }
}
