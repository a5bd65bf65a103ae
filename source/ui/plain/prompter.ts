import { collecting } from "../../base/errors.ts";
import { error, hasError } from "../../base/problem.ts";
import {
  type Block,
  gap,
  heading,
  paragraph,
  problemBlocks,
  spaced,
  statusLine,
  verbatim,
} from "../../base/text/blocks.ts";
import { print } from "../../base/text/print.ts";
import { styled } from "../../base/text/style.ts";
import { quoted } from "../../base/text/words.ts";
import {
  BACK,
  type Back,
  type ChoosePage,
  type EntryPage,
  NOT_SKIPPED,
  type Page,
  type PreviewFile,
  RestSkipped,
} from "../dialog.ts";
import { allTerms, findTerm, searchTerms, termBlocks, termsIn } from "../glossary/glossary.ts";
import type { Interruption } from "../interruption.ts";
import { pageText } from "../page-text.ts";
import type { LineReader } from "./reader.ts";

export function announce(
  page: Pick<Page, "title" | "body" | "progress" | "tagline">,
  ...more: readonly (readonly Block[])[]
): void {
  const step = page.progress ? `Step ${page.progress.step} of ${page.progress.total}. ` : "";
  const tagline = page.tagline ? paragraph(`tf-wizard ${page.tagline}.`) : undefined;
  print([gap, ...spaced(tagline, [heading(step + page.title), ...(page.body ?? [])], ...more)]);
}

function previewBlocks(files: readonly PreviewFile[] | undefined, wanted: string): Block[] {
  if (!files) return [paragraph("The files appear once the answer is valid.")];
  const file = files[Number(wanted) - 1] ?? files.find((one) => one.marked?.size) ?? files[0];
  const lines = file?.lines().map((line, index) => [styled(file.marked?.has(index) ? "* " : "  "), ...line]) ?? [];
  const others = files.map((one, index) => `:p ${index + 1} ${one.path}`).join(", ");
  return [
    heading(`${file?.path}${file?.marked?.size ? " (* marks what this answer decides)" : ""}`),
    verbatim(lines),
    paragraph(`Files: ${others}`),
  ];
}

function helpBlocks(page: Omit<Page, "preview"> & Partial<Pick<ChoosePage<unknown>, "choices">>): Block[] {
  const details = page.choices?.flatMap((choice) => choice.detail ?? []);
  const here = termsIn(pageText(page, details));
  return spaced(
    page.why ? paragraph(page.why) : undefined,
    here.length > 0 ? [heading("Words in this question"), ...termBlocks(here)] : [],
    paragraph("To look up any word, type ? and a space before it, as in: ? state. Type ?? for all the words."),
  );
}

function lookedUp(word: string): Block[] {
  const exact = findTerm(word);
  const found = word === "?" ? allTerms() : exact ? [exact] : searchTerms(word);
  return found.length > 0
    ? termBlocks(found)
    : [paragraph(`No word matches ${quoted(word)}. Type ?? for all the words.`)];
}

export interface Prompt<V> {
  readonly page: Page<V> & Pick<EntryPage<V>, "judge"> & { readonly until?: Promise<V> };
  readonly instruction: string;
  readonly initial: V;
  /** Throws an InputError for a line that makes no sense. */
  readonly read: (line: string) => V;
}

export class Prompter {
  constructor(
    private readonly reader: LineReader,
    private readonly interruption: Interruption,
  ) {}

  async nextLine(): Promise<string> {
    await this.interruption.race([this.reader.ready()]);
    return this.reader.take();
  }

  /** Lets Ctrl+C through during long work. */
  async pause(): Promise<void> {
    await this.interruption.race([new Promise(setImmediate)]);
  }

  /** Whether `value` has no error. Its problems are printed either way. */
  accepts<V>(page: Pick<EntryPage<V>, "judge">, value: V): boolean {
    const problems = page.judge?.(value) ?? [];
    print(problemBlocks(problems));
    return !hasError(problems);
  }

  /** Asks until the answer is sound, and serves `<`, `>`, `?` and `:p` on the way. */
  async ask<V>({ page, instruction, initial, read }: Prompt<V>): Promise<V | Back> {
    const { canSkip } = page;
    const extras = [
      "< goes back",
      canSkip && "> takes the defaults for the rest",
      "? explains",
      page.preview && ":p previews",
    ]
      .filter(Boolean)
      .join(", ");
    const outside = page.until?.then((value) => ({ value }));
    // A line that was refused is not kept, so skipping now would put the default in its place.
    for (let wasRefused = false; ; ) {
      print([paragraph(`${instruction} (${extras})`)]);
      process.stdout.write("> ");
      const ended = await this.interruption.race([
        this.reader.ready().then(() => undefined),
        ...(outside ? [outside] : []),
      ]);
      if (ended || !process.stdin.isTTY) process.stdout.write("\n");
      if (ended) return ended.value;
      const line = this.reader.take().trim();
      if (line === "<") return BACK;
      if (line === ">" && canSkip) {
        if (!wasRefused) throw new RestSkipped();
        print([statusLine("note", NOT_SKIPPED)]);
      } else if (line === "?") print(helpBlocks(page));
      else if (/^\?(\?$| )/.test(line)) print(lookedUp(line.slice(1).trim()));
      else if (page.preview && /^:p( \d+)?$/.test(line)) print(previewBlocks(page.preview(initial), line.slice(2)));
      else {
        const failures: string[] = [];
        const outcome = collecting(failures, () => ({ value: line === "" ? initial : read(line) }));
        print(problemBlocks(failures.map(error)));
        if (outcome && this.accepts(page, outcome.value)) return outcome.value;
        wasRefused = true;
      }
    }
  }
}
