import type { Expression, Loop, Span } from "./tree.ts";

/** One line of text, or one `${…}` or `%{…}`, before directives are matched with their ends. */
export interface Piece extends Span {
  /** "text", "$", "broken" or the directive's keyword. */
  readonly word: string;
  readonly expression?: Expression;
  readonly loop?: Loop;
  readonly trimsBefore?: boolean;
  readonly trimsAfter?: boolean;
  value?: string;
}

const SHORT_ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

// The engine's white space is Unicode's, which is not quite what `trim` takes.
const LEADING_SPACE = /^\p{White_Space}*/u;
const TRAILING_SPACE = /(?<!\p{White_Space})\p{White_Space}+$/u;
/** The engine reads a `$` or `%` and the character after it apart from the line end, and a `~` then strips only that end. */
const SPLIT_LINE_END = /([$%][\t\v\f ]\r?|(?<![$%])[$%]\r)\n$/;
const BLANK_LINE = /^\p{White_Space}*\n$/u;

function unescaped(raw: string, quoted: boolean): string {
  const text = raw.includes("{") ? raw.replace(/\$\$\{|%%\{/g, (doubled) => doubled.slice(1)) : raw;
  if (!quoted || !text.includes("\\")) return text;
  return text.replace(/\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (SHORT_ESCAPES[code] ?? code),
  );
}

/** What `<<-` does: it strips the smallest indent, and leaves lines of only space alone. */
function stripIndent(pieces: readonly Piece[]): void {
  const leading = pieces.filter(
    (piece, index) => (index === 0 || pieces[index - 1]?.value?.endsWith("\n")) && !BLANK_LINE.test(piece.value ?? ""),
  );
  const indent = leading.reduce(
    (least, piece) => Math.min(least, LEADING_SPACE.exec(piece.value ?? "")?.[0].length ?? 0),
    Number.POSITIVE_INFINITY,
  );
  for (const piece of leading) piece.value = piece.value?.slice(indent);
}

/** Gives each piece of text the value that Terraform renders for it. */
export function finishText(source: string, pieces: readonly Piece[], quoted: boolean, indented: boolean): void {
  pieces.forEach((piece, index) => {
    if (piece.word !== "text") return;
    piece.value = unescaped(source.slice(piece.start, piece.end), quoted);
    if (pieces[index - 1]?.trimsAfter) piece.value = piece.value.replace(LEADING_SPACE, "");
    if (pieces[index + 1]?.trimsBefore) {
      const isSplit = !quoted && SPLIT_LINE_END.test(piece.value);
      piece.value = piece.value.replace(isSplit ? /(?<![$%])\r?\n$/ : TRAILING_SPACE, "");
    }
  });
  if (indented) stripIndent(pieces);
}
