/** What a shell is in the middle of, at one place in a script. */
export type Quoting =
  | { readonly kind: "bare" | "double" | "single" | "comment" }
  | {
      readonly kind: "heredoc";
      /** The shell expands what is in it, as its delimiter has no quotes. */
      readonly expands: boolean;
      /** The line that opens it, and its text. */
      readonly text: string;
    };

const HEREDOC = /<<-?[ \t]*(["'\\]?)([A-Za-z_][\w.-]*)["']?/y;

interface OpenHeredoc {
  readonly start: number;
  readonly delimiter: string;
  readonly expands: boolean;
}

function lineEnd(script: string, from: number): number {
  const end = script.indexOf("\n", from);
  return end === -1 ? script.length : end;
}

function heredocEnd(script: string, from: number, delimiter: string): number {
  let end = from;
  while (end < script.length) {
    const start = end + 1;
    end = lineEnd(script, start);
    if (script.slice(start, end).replaceAll("\0", "").trim() === delimiter) break;
  }
  return end;
}

/** The quoting at each `$` of a shell script, by its offset. One that a backslash escapes is left out. */
export function quotingOfDollars(script: string): Map<number, Quoting> {
  const found = new Map<number, Quoting>();
  const mark = (start: number, end: number, quoting: Quoting): number => {
    for (const { index } of script.slice(start, end).matchAll(/(?<!\\)\$/g)) found.set(start + index, quoting);
    return end;
  };
  // Quoting starts afresh within `$(…)`, even between double quotes.
  const open: ("double" | "bare")[] = [];
  const heredocs: OpenHeredoc[] = [];
  let lineStart = 0;
  for (let at = 0; at < script.length; at++) {
    const [character, kind = "bare"] = [script[at], open.at(-1)];
    if (character === "$") found.set(at, { kind });
    if (character === "\\") at++;
    else if (script.startsWith("$(", at)) {
      open.push("bare");
      at++;
    } else if (character === '"') {
      if (kind === "double") open.pop();
      else open.push("double");
    } else if (kind === "double") continue;
    else if (character === "(") open.push("bare");
    else if (character === ")") open.pop();
    else if (character === "'") {
      const end = script.indexOf("'", at + 1);
      at = mark(at, end === -1 ? script.length : end, { kind: "single" });
    } else if (character === "#" && /^[\s;]?$/.test(script.slice(Math.max(0, at - 1), at))) {
      at = mark(at, lineEnd(script, at), { kind: "comment" }) - 1;
    } else if (character === "<" && script[at - 1] !== "<") {
      HEREDOC.lastIndex = at;
      const [opening, quote, delimiter] = HEREDOC.exec(script) ?? [];
      if (opening && delimiter) heredocs.push({ start: lineStart, delimiter, expands: !quote });
      at += (opening?.length ?? 1) - 1;
    } else if (character === "\n") {
      for (const { start, delimiter, expands } of heredocs.splice(0)) {
        const end = heredocEnd(script, at, delimiter);
        at = mark(at, end, { kind: "heredoc", expands, text: script.slice(start, end) });
      }
      lineStart = at + 1;
    }
  }
  return found;
}
