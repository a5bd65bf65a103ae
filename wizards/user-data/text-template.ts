import { escapeTemplate, Hcl } from "../../source/sdk/wizard.ts";

/** Text that must come out as it went in, and expressions whose values go between. */
export type TemplateParts = readonly (string | Hcl)[];

/**
 * A character that a template cannot hold as itself, or that an editor or git would drop. A sign right before our
 * own `${` would cancel it, so signs move inside too. The look-behind keeps a long run of them from taking minutes.
 */
const FRAGILE = /((?<![$%])[$%]+)?([^\P{Cc}\t\n]|\ufeff)/gu;
const LAST_DOLLARS = /(?<!\$)\$+$/;

function escapeLiteral(text: string): string {
  return escapeTemplate(text).replace(
    FRAGILE,
    (_, signs: string = "", character: string) =>
      `\${"${signs}\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}"}`,
  );
}

/** The contents of a file for `templatefile()`. */
export function templateText(parts: TemplateParts): string {
  let template = "";
  let pending = "";
  for (const part of parts) {
    if (typeof part === "string") pending += part;
    else {
      template += `${escapeLiteral(pending).replace(LAST_DOLLARS, (signs) => `\${"${signs}"}`)}\${${part.source}}`;
      pending = "";
    }
  }
  return template + escapeLiteral(pending);
}

function freeDelimiter(lines: readonly string[]): string {
  const taken = new Set(lines.map((line) => line.trim()));
  let delimiter = "EOT";
  for (let attempt = 2; taken.has(delimiter); attempt++) delimiter = `EOT${attempt}`;
  return delimiter;
}

/** A heredoc that gives exactly `parts`, for an argument that is nested `depth` blocks deep. */
export function heredoc(parts: TemplateParts, depth: number): Hcl {
  const template = templateText(parts);
  if (template === "") return new Hcl('""');
  const endsInNewline = template.endsWith("\n");
  const lines = (endsInNewline ? template.slice(0, -1) : template).split("\n");
  const delimiter = freeDelimiter(lines);
  const margin = "  ".repeat(depth + (endsInNewline ? 0 : 1));
  // `<<-` strips the smallest indent, so it is exact only when some line has none. It never strips a blank line.
  // It counts graphemes, so a line that starts with a combining mark would lose the mark with our margin.
  const indented = lines.some((line) => /^[!-~]/.test(line)) && !lines.some((line) => /^[^\t -~]/.test(line));
  const body = indented ? lines.map((line) => (line.trim() === "" ? line : `${margin}  ${line}`)) : lines;
  const source = `<<${indented ? "-" : ""}${delimiter}\n${body.join("\n")}\n${indented ? margin : ""}${delimiter}`;
  // A heredoc always ends in a newline. chomp() would take a CR with it.
  return new Hcl(endsInNewline ? source : `trimsuffix(\n${source}\n, "\\n"\n)`);
}
