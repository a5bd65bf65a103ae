// The text of a file that renders to the same bytes as a string in the code.

import type { Part, SourceFile, Span, Template } from "../../../source/sdk/syntax.ts";
import { applyEdits, findAll, parseTemplate, plainText } from "../../../source/sdk/syntax.ts";
import { escapeTemplate } from "../../../source/sdk/wizard.ts";
import { valuesToPass } from "./template-values.ts";

export interface ScriptFile {
  readonly text: string;
  /** The code for each name. Undefined where nothing is filled in, and the file is read as it is. */
  readonly values: ReadonlyMap<string, string> | undefined;
  /** What the machine gets, with a word where Terraform fills something in. */
  readonly sample: string;
}

/** What to make of the parts that Terraform cannot read. */
export interface Mends {
  /** These are the shell's, and become text. */
  readonly text: ReadonlySet<Part>;
  /** The code for the names that these are. */
  readonly bound: ReadonlyMap<Part, readonly [name: string, code: string]>;
}

const ODD_SPACE = /[^\S \t\r\n]|\u0085/;

/** Every part, with the directives opened up. */
function leavesOf(parts: readonly Part[]): Part[] {
  return parts.flatMap((part) => {
    if (part.kind === "if") return leavesOf([...part.yes, ...part.no]);
    return part.kind === "repeat" ? leavesOf(part.body) : [part];
  });
}

/** Only the opener of a broken part is its own: what follows is text again. */
function spanOf(part: Part): Span {
  return part.kind === "broken" ? { start: part.start, end: part.start + 2 } : part;
}

/** The text and the structure, with `mark` for what is worked out. */
function outline(parts: readonly Part[], textOf: (part: Part) => string | undefined, mark: string): string {
  const inner = (list: readonly Part[]): string => outline(list, textOf, mark) + mark;
  const shown = parts.map((part) => {
    if (part.kind === "if") return mark + inner(part.yes) + inner(part.no);
    if (part.kind === "repeat") return mark + inner(part.body);
    return textOf(part) ?? (mark || "VALUE");
  });
  return shown.join("");
}

/** The space that a `~` strips has to stay, or it would strip the next line's in its place. */
function withStrippedSpace(file: SourceFile, part: Span, value: string): string {
  const raw = file.slice(part);
  const [before, after] = [file.text.endsWith("~}", part.start), file.text[part.end + 2] === "~"];
  const trimsAfter = after && /^[$%]\{/.test(file.text.slice(part.end, part.end + 2));
  if (raw.trim() === "") return before || trimsAfter ? raw : value;
  return (before ? /^\s*/.exec(raw)?.[0] : "") + value + (trimsAfter ? /\s*$/.exec(raw)?.[0] : "");
}

/** A string says why no file would give the same bytes. */
export function scriptFileOf(file: SourceFile, template: Template, mends: Mends): ScriptFile | string {
  const code = file.slice(template);
  const starts = code.split("\n").map((line) => line.trimEnd().match(/^[\s\u0085]*/)?.[0] ?? "");
  if (ODD_SPACE.test(/\{~|~\}/.test(code) ? code : starts.join("")))
    return "It is indented with unusual spaces, which Terraform may strip. Replace them with plain ones first.";

  const leaves = leavesOf(template.parts);
  const textOf = (part: Part): string | undefined => {
    if (mends.text.has(part)) return file.slice(spanOf(part));
    return part.kind === "text" ? part.value : undefined;
  };
  const constant = (part: Part): string | undefined =>
    textOf(part) ?? (part.kind === "interpolation" ? plainText(part.expression) : undefined);
  const sample = outline(template.parts, constant, "");
  if (template.parts.every((part) => constant(part) !== undefined)) return { text: sample, values: undefined, sample };

  const bound = [...mends.bound.values()];
  const all = valuesToPass(
    file,
    template.parts,
    bound.map(([name]) => name),
  );
  if (typeof all === "string") return all;
  const mended = [...mends.text, ...mends.bound.keys()];
  const passed = all.filter(({ node }) => !mended.some((part) => findAll(part, (one) => one === node).length > 0));

  const edits = [
    ...leaves.flatMap((part) => {
      const value = textOf(part);
      if (value === undefined) return [];
      const keepsSpace = part.kind === "text" && template.form === "heredoc";
      return { ...spanOf(part), text: escapeTemplate(keepsSpace ? withStrippedSpace(file, part, value) : value) };
    }),
    // The parentheses keep an object's key from being taken as a word.
    ...passed.map(({ node: { start, end }, name }) => {
      const isKey = findAll(
        template,
        (one) => one.kind === "object" && one.entries.some(({ key }) => key.start === start),
      );
      return { start, end, text: isKey.length > 0 ? `(${name})` : name };
    }),
  ];
  const [first = template, last = template] = [template.parts[0], template.parts.at(-1)];
  const text = applyEdits(file.text, edits, { start: first.start, end: last.end });

  const reread = parseTemplate(text);
  const ownText = (part: Part): string | undefined => (part.kind === "text" ? part.value : undefined);
  if (!("parts" in reread) || outline(reread.parts, ownText, "\0") !== outline(template.parts, textOf, "\0"))
    return "No template file was found that gives the same bytes. Move it by hand, and check that the plan is empty.";
  return { text, values: new Map([...passed.map(({ name, code }) => [name, code] as const), ...bound]), sample };
}
