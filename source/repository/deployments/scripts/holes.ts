// Text with holes. `env/$(ENV).tfvars` becomes a text with a hole called ENV, which the files on disk can then fill.

const [OPEN, CLOSE] = ["\uE000", "\uE001"];
const HOLE = /\uE000([^\uE001]*)\uE001/g;

/** Marks a default, which whoever runs the script may replace. */
export const DEFAULT = "\uE002";
/** Marks what a script sets only under a condition that is not known. */
export const MAYBE = "\uE003";
/** Stands between the words of a list. */
export const SPLIT = "\uE004";

/** What fills each hole, by its name. */
export type Filling = ReadonlyMap<string, string>;

/** A name that ends in `~` is for a value that the script works out. Any other is a parameter, which its user gives. */
export function hole(name: string): string {
  return OPEN + name.replace(/[^\w.~-]/g, "_") + CLOSE;
}

/** A hole that nothing fills. */
export const UNKNOWN: string = hole("~");

export function isParameter(name: string): boolean {
  return !name.endsWith("~");
}

export function hasHole(text: string): boolean {
  return text.includes(OPEN);
}

export function holesIn(text: string): string[] {
  return hasHole(text) ? [...text.matchAll(HOLE)].map(([, name = ""]) => name) : [];
}

export function unmarked(text: string): string {
  return text.replace(/[\uE002\uE003]/g, "");
}

export function isCertain(text: string): boolean {
  return !/[\uE000-\uE003]/.test(text);
}

/** The mark goes on each word, as the text may be split into arguments later. */
export function marked(text: string, mark: string): string {
  return text.replace(/[^\s\uE004]+|^$/g, (word) => (word === "\\" ? word : word + mark));
}

/** The name of the hole that is all of this text. */
export function loneHole(text: string): string | undefined {
  return /^\uE000([^\uE001]*)\uE001$/.exec(unmarked(text))?.[1];
}

/** With each hole as `<NAME>`, to show to a person. */
export function withPlaceholders(text: string): string {
  return unmarked(text).replace(
    HOLE,
    (_, name: string) => `<${name.replace(/.*\.|~/g, "").replace(/^\d*$/, "value")}>`,
  );
}

/** More would make a match slow, and would say little. */
const MOST_HOLES = 4;

/** Finds what fills the holes of a path. With `spans`, a hole that is a whole part may stand for several folders. */
export function matcherOf(pattern: string, spans: boolean = false): (path: string) => Filling | undefined {
  const pieces = unmarked(pattern).split(HOLE);
  const names = pieces.filter((_, at) => at % 2 === 1);
  if (names.length > MOST_HOLES) return () => undefined;
  const source = pieces.map((piece, at) => {
    if (at % 2 === 0) return piece.replace(/[^\w/]/g, "\\$&");
    const first = names.indexOf(piece);
    if (piece !== "~" && first < (at - 1) / 2) return `(\\${first + 1})`;
    const isWholePart = /(^|\/)$/.test(pieces[at - 1] ?? "") && /^(\/|$)/.test(pieces[at + 1] ?? "");
    return spans && isWholePart ? "(.+?)" : "([^/]+?)";
  });
  const expression = new RegExp(`^${source.join("")}$`);
  return (path) => {
    const found = expression.exec(path);
    return found
      ? new Map(names.flatMap((name, at) => (name === "~" ? [] : [[name, found[at + 1] ?? ""]])))
      : undefined;
  };
}
