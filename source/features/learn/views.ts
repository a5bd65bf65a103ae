import { type Block, columns, hanging, paragraph, spaced, statusLine, verbatim } from "../../base/text/blocks.ts";
import { diffLines } from "../../base/text/diff.ts";
import { type Line, styled } from "../../base/text/style.ts";
import { count, shellWord } from "../../base/text/words.ts";
import type { Diagnostic } from "../../engine/diagnostics.ts";
import type { Demo, DemoSide, Drawing, Exercise } from "../../sdk/lesson/lesson.ts";
import { diagnosticBlocks } from "../../ui/diagnostic-blocks.ts";
import { type DemoRun, showsWhatIsExpected } from "./demo.ts";
import type { Grade } from "./grade.ts";

export function drawingBlock({ text, bad, good }: Drawing): Block {
  const toned = new RegExp(`(${bad.source})|(${good.source})|.`, "g");
  const lineOf = (line: string): Line =>
    Array.from(line.matchAll(toned), ([piece, isBad]) =>
      styled(piece, isBad ? "bad" : good.test(piece) ? "good" : undefined),
    );
  return verbatim(text.trimEnd().split("\n").map(lineOf));
}

/** A diff with no line numbers, whose long lines wrap. */
export function wrappedDiffBlocks(before: string, after: string, context?: number): Block[] {
  return diffLines(before, after, context)
    .flat()
    .flatMap(({ text, tone }, at) => {
      if (text.startsWith("@@")) return at === 0 ? [] : [paragraph("…", "muted")];
      return [hanging([styled(`${text[0]} `, tone)], [styled(text.slice(1), tone)])];
    });
}

/** The command and its output, with the lines that matter marked. `whole` leaves nothing out. */
export function demoRunBlocks(demo: Demo, side: DemoSide, demoRun: DemoRun, whole: boolean): Block[] {
  const { program, engine, output, recordedBecause } = demoRun;
  const expected = showsWhatIsExpected(side, demoRun);
  const lines = output.split("\n").filter((line) => whole || !expected || side.excerpt.test(line));
  const origin = recordedBecause ? `Recorded with ${engine}: ${recordedBecause}` : `Run just now by ${engine}.`;
  return spaced(
    [
      paragraph(origin, recordedBecause ? "warn" : "muted"),
      hanging([styled("$ ", "muted")], [styled([program, ...demo.command].map(shellWord).join(" "), "accent")]),
      ...lines.map((line) => {
        const tone = side.marked.test(line) ? (side === demo.fixed ? "good" : "bad") : undefined;
        return hanging([styled(tone ? "› " : "  ", tone)], [styled(line, tone)]);
      }),
    ],
    expected ? paragraph(side.remark) : statusLine("warning", `${engine} did not do what this lesson expects.`),
  );
}

/** The engine's message for a word with no quotes or no `var.` speaks of resource types, which misleads a newcomer. */
function bareWordAdvice({ summary, code = "" }: Diagnostic): Block[] {
  if (summary !== "Invalid reference") return [];
  // A name in capitals is a shell's variable, which needs an escape.
  const inText = /(?<!\$)\$\{([a-z]\w*)\}/.exec(code)?.[1];
  if (inText) return [paragraph(`If \`${inText}\` is a variable, write \`var.${inText}\`.`)];
  const alone = /\s=\s*([\w-]+)[\s}]*$/.exec(code)?.[1];
  return alone
    ? [paragraph(`If you meant text, write \`"${alone}"\`. If you meant a variable, write \`var.${alone}\`.`)]
    : [];
}

function failureBlocks({ unjudged, message, diagnostics = [], comparison = [] }: Grade): Block[] {
  const [first, ...others] = diagnostics;
  if (unjudged) return [statusLine("warning", `Not checked: ${message}`)];
  if (!first) return [paragraph(message ?? ""), ...columns(comparison)];
  // The engine's first sentence says what is wrong. The rest is advice, such as -target, that the hints do better.
  const detail = first.file ? first.detail.replace(/(?<=[a-z]\.)\s+[A-Z].*/s, "") : first.detail;
  const summary = others.length > 0 ? `${first.summary} (and ${count(others.length, "more error")})` : first.summary;
  return [
    ...(message ? [paragraph(message)] : []),
    ...diagnosticBlocks({ ...first, summary, detail }),
    ...bareWordAdvice(first),
  ];
}

/** Every goal once all are met, and until then the one that is not, with what is wrong. */
export function gradeBlocks({ checks }: Exercise, grade: Grade): Block[] {
  if (grade.solved) return checks.map(({ goal }) => statusLine("success", goal));
  const goal = `Goal ${grade.passed + 1} of ${checks.length} is not met yet: ${checks[grade.passed]?.goal}`;
  return [...(grade.unjudged ? [] : [statusLine("error", goal)]), ...failureBlocks(grade)];
}
