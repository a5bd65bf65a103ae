import { resolve as resolvePath } from "node:path";
import { type Files, isWithinFolder } from "../../../base/files/paths.ts";
import { error, type Problem } from "../../../base/problem.ts";
import { diffLines } from "../../../base/text/diff.ts";
import type { Change } from "../../../base/write/change-set.ts";
import type { Answers } from "../../../questions/answer.ts";
import { pinClashes } from "../../../questions/needs.ts";
import type { Question } from "../../../questions/question.ts";
import { resolve } from "../../../questions/resolve.ts";
import type { Rewritten } from "../../../sdk/in-place.ts";
import { changesOf, pathsChangedBy, reasonNotToEdit } from "../../patches.ts";
import { relativeTo } from "../../review/review.ts";
import { AnswerSession } from "../interview/session.ts";
import { loosePinNotes } from "../requirements.ts";
import { type BuiltAnswers, type SettledAnswers, withReferencesChecked } from "../run.ts";
import type { OpenBlock } from "./target.ts";

/** A change that can be made, unless a note is an error. */
export interface BlockChange extends Pick<Rewritten, "about" | "next" | "cost" | "roots"> {
  /** By absolute path. */
  readonly changes: readonly Change[];
}

export interface RewriteRun extends BuiltAnswers {
  /** Absent while an answer has an error, and when the wizard declines. */
  readonly change?: BlockChange;
}

/** A new file is previewed whole, and an edited one as its diff. */
function previewOf(changes: readonly Change[]): Files {
  const asText = (before: string, after: string): string =>
    diffLines(before, after)
      .map((line) => `${line.map(({ text }) => text).join("")}\n`)
      .join("");
  return Object.fromEntries(
    changes.map(({ path, before, after = "" }) =>
      before === undefined ? [path, after] : [`${path}.diff`, asText(before, after)],
    ),
  );
}

/** The answers to a wizard that changes a block. */
export class RewriteSession extends AnswerSession<RewriteRun> {
  readonly questions: readonly Question[];
  readonly isUpdate: boolean = false;

  constructor(
    readonly block: OpenBlock,
    given: Answers,
    breadcrumbs: readonly string[],
    /** The keys from flags that nobody will review. */
    private readonly unseen?: ReadonlySet<string>,
  ) {
    super(given, breadcrumbs);
    this.questions = block.rewrite.questions.all;
  }

  protected resolve(given: Answers): SettledAnswers {
    const { host, state } = this.block;
    const context = { host, state };
    return { ...withReferencesChecked(resolve(this, given, context, this.unseen), host), context };
  }

  protected build(given: Answers): RewriteRun {
    const { rewrite, host, folder, reach } = this.block;
    const settled = this.resolve(given);
    if (!settled.valid) return { ...settled, output: undefined };
    const declined = (reason: string): RewriteRun => ({ ...settled, output: { files: {}, notes: [error(reason)] } });
    const rewritten = rewrite.change(settled.answers, settled.context);
    if (typeof rewritten === "string") return declined(rewritten);

    const { edits, files = {}, needs = {}, notes = [], ...rest } = rewritten;
    const placed = Object.entries(files).map(([path, text]) => [resolvePath(folder, path), text]);
    const patch = { edits, files: Object.fromEntries(placed) };
    const outside = pathsChangedBy(patch).find((path) => !isWithinFolder(reach, path));
    const refusal =
      edits.map(({ file }) => reasonNotToEdit(file)).find(Boolean) ??
      (outside && `It would change ${outside}, which is outside this module. Make the change there by hand.`);
    if (refusal) return declined(refusal);

    const changes = changesOf(patch).filter(({ before, after }) => before !== after);
    const clashes = pinClashes(needs, host).map(error);
    const ofPins: Problem[] = clashes.length > 0 ? clashes : loosePinNotes(needs, host);
    const output = { files: previewOf(relativeTo(folder, changes)), notes: [...ofPins, ...notes] };
    return { ...settled, output, change: { ...rest, changes } };
  }
}
