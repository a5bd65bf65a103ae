import type { Part, SourceFile, Template } from "../../../source/sdk/syntax.ts";
import { scriptInterpreter, scriptKind } from "../../shared/boot-script/kind.ts";
import { type Quoting, quotingOfDollars } from "./quoting.ts";
import { OWN_DOLLAR_ESCAPE } from "./shell.ts";

/** Who reads a `$` next: certainly a shell, perhaps one, or something else. */
export type DollarReader = "shell" | "perhaps" | "other";

const SHELL_SHEBANG = /^[ \t\0]*#! ?\S*(\/|env +)(ba|da|a|k|z)?sh\b/m;

/** The text as its reader gets it, at the offsets of the source. What Terraform fills in or takes out is NUL. */
export function maskedText(file: SourceFile, template: Template): string {
  const textsIn = (parts: readonly Part[]): Part[] =>
    parts.flatMap((part) => {
      if (part.kind === "if") return textsIn([...part.yes, ...part.no]);
      return part.kind === "repeat" ? textsIn(part.body) : part.kind === "text" ? part : [];
    });
  const decoded = (written: string): string =>
    template.form === "quoted"
      ? written.replace(/\\([n"\\])/g, (_, escaped) => `\0${escaped === "n" ? "\n" : escaped}`)
      : written;
  let text = "";
  for (const part of textsIn(template.parts))
    text += "\0".repeat(Math.max(0, part.start - template.start - text.length)) + decoded(file.slice(part));
  return text;
}

function readerFor(quoting: Quoting): DollarReader {
  if (quoting.kind !== "heredoc") return quoting.kind === "bare" || quoting.kind === "double" ? "shell" : "other";
  // The script writes a file here, and only its author knows what reads that.
  if (OWN_DOLLAR_ESCAPE.test(quoting.text)) return "other";
  return quoting.expands || SHELL_SHEBANG.test(quoting.text) || /\.sh\b|\b(ba)?sh\b.*<</.test(quoting.text)
    ? "perhaps"
    : "other";
}

function inShell(script: string, start: number = 0): [number, DollarReader][] {
  const quotings = quotingOfDollars(script);
  // All the dollar signs of a heredoc share one quoting, which is judged once.
  const readers = new Map(Array.from(new Set(quotings.values()), (quoting) => [quoting, readerFor(quoting)]));
  return Array.from(quotings, ([offset, quoting]) => [start + offset, readers.get(quoting) ?? "other"]);
}

function unsure(script: string, start: number): [number, DollarReader][] {
  return inShell(script, start).map(([offset, reader]) => [offset, reader === "shell" ? "perhaps" : reader]);
}

/** One item of a list in cloud-config, under the top-level key `section`. */
function inCloudConfigItem(section: string, item: string, start: number): [number, DollarReader][] {
  if (section === "write_files") {
    const shebang = SHELL_SHEBANG.exec(item);
    if (shebang) return inShell(item.slice(shebang.index), start + shebang.index);
    return /\.sh\b/.test(item) ? unsure(item, start) : [];
  }
  if (section !== "runcmd" && section !== "bootcmd") return [];
  // YAML's own quotes and lists hide where the shell's quotes are.
  if (!/^\s*- +(["'[]|- )/.test(item)) return inShell(item, start);
  return OWN_DOLLAR_ESCAPE.test(item) ? [] : unsure(item.replace(/^(\s*- +)["']/, "$1 "), start);
}

function inCloudConfig(text: string): [number, DollarReader][] {
  const keys = [...text.matchAll(/^([ \0]*)(\w+):/gm)].map(({ 1: indent = "", 2: name = "", index }) => ({
    depth: indent.replaceAll("\0", "").length,
    name,
    index,
  }));
  const sections = keys.filter(({ depth }) => depth === keys[0]?.depth);
  return sections.flatMap(({ name, index }, position) => {
    const body = text.slice(index, sections[position + 1]?.index);
    const dashes = [...body.matchAll(/^ *- /gm)];
    const items = dashes.filter(([dash]) => dash === dashes[0]?.[0]);
    return items.flatMap((item, n) =>
      inCloudConfigItem(name, body.slice(item.index, items[n + 1]?.index), index + item.index),
    );
  });
}

/** The next reader of each `$` in a text that a machine runs, by its offset. One that is left out is no shell's. */
export function dollarReaders(text: string): Map<number, DollarReader> {
  const opening = text.slice(0, 5000).replaceAll("\0", "");
  const kind = scriptKind(opening);
  if (kind === "cloud-config") return new Map(inCloudConfig(text));
  if (kind === "sh") return new Map(inShell(text));
  // An archive may hold a shell script.
  const start = scriptInterpreter(opening) === "cloud-init" ? text.search(SHELL_SHEBANG) : -1;
  return new Map(start === -1 ? [] : unsure(text.slice(start), start));
}
