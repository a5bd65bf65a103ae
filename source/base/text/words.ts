import { distance as editDistance } from "fastest-levenshtein";

/** Digits in groups of three. `toLocaleString` would load ICU and vary by machine. */
export function number(value: number): string {
  return String(value).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ",");
}

export function count(amount: number, singular: string, plural: string = `${singular}s`): string {
  return `${number(amount)} ${amount === 1 ? singular : plural}`;
}

/** "a, b and c"; past `most`, the rest are counted. */
export function listed(items: readonly string[], conjunction: string = "and", most: number = 8): string {
  // "1 more" is no shorter than its name.
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${number(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** Code in a sentence, as Markdown marks it: between two equal runs of backticks. Its groups are the run and the code. */
export const CODE_SPAN: RegExp = /(?<!`)(`+)(?!`)([\s\S]+?)(?<!`)\1(?!`)/g;

/** More backticks than the text has in a row. */
export function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

/** The text in `backticks`, so that none of its own can end it. */
export function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** The opposite of `codeSpan`, for the groups of `CODE_SPAN`. */
export function codeInSpan(fence: string, inner: string): string {
  return fence.length > 1 ? inner.replace(/^ (.+) $/s, "$1") : inner;
}

/** As `listed`, with each item in `backticks`. */
export function listedAsCode(items: Iterable<string>, conjunction?: string, most?: number): string {
  return listed(Array.from(items, codeSpan), conjunction, most);
}

/** A person's text inside a message: in quotes, on one line, and cut when long. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 70 ? `${text.slice(0, 67)}…` : text);
}

export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, 80).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, typed.length / 3) + 0.5;
  for (const candidate of known) {
    const lower = candidate.toLowerCase();
    const contained = typed.length > 2 && lower.includes(typed);
    const distance = Math.min(editDistance(typed, lower), contained ? 2 : Number.POSITIVE_INFINITY);
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** The remedy for a word that is not among `known`. */
export function suggestion(word: string, known: readonly string[]): string {
  if (known.length === 0) return "There is nothing to choose from.";
  const match = nearest(word, known);
  return match ? `Did you mean ${quoted(match)}?` : `Choose from ${listed(known, "or", 20)}.`;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** One argument of a command that a person will paste into their shell. */
export function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
