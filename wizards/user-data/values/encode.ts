import { Hcl, hcl, inString } from "../../../source/sdk/wizard.ts";
import type { TemplateParts } from "../text-template.ts";
import type { Piece, Slot } from "./usage.ts";

/** The expression that gives a name's value. */
export type Lookup = (name: string) => Hcl;

/** Between single quotes a shell reads nothing but the closing quote. */
export function encoded(encoding: Slot["encoding"], value: Hcl): Hcl {
  if (encoding === "shell") return hcl`replace(${value}, "'", "'\\''")`;
  return encoding === "base64" ? hcl`base64encode(${value})` : value;
}

function stringOf(pieces: readonly (string | Slot)[], lookup: Lookup): string {
  const filled = pieces.filter((piece) => piece !== "");
  const expression = ({ encoding, name }: Slot): string => encoded(encoding, lookup(name)).source;
  const [only] = filled;
  if (filled.length === 1 && typeof only === "object") return expression(only);
  return `"${filled.map((piece) => (typeof piece === "string" ? inString(piece).source : `\${${expression(piece)}}`)).join("")}"`;
}

function byLine(pieces: readonly (string | Slot)[]): (string | Slot)[][] {
  const lines: (string | Slot)[][] = [[]];
  for (const piece of pieces) {
    (typeof piece === "string" ? piece.split("\n") : [piece]).forEach((part, index) => {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push(part);
    });
  }
  return lines;
}

/** A JSON string is a YAML string. In a template file, a long one keeps its lines so that it can be edited. */
function yamlString(pieces: readonly (string | Slot)[], lookup: Lookup, margin: string | undefined): Hcl {
  const lines = byLine(pieces);
  if (margin === undefined || lines.length < 2) return new Hcl(`jsonencode(${stringOf(pieces, lookup)})`);
  const items = lines.map((line) => `${margin}  ${stringOf(line, lookup)},\n`);
  return new Hcl(`jsonencode(join("\\n", [\n${items.join("")}${margin}]))`);
}

export function templateParts(pieces: readonly Piece[], lookup: Lookup, place: "file" | "heredoc"): TemplateParts {
  let margin = "";
  return pieces.map((piece) => {
    if (typeof piece !== "string") {
      if ("inside" in piece) return yamlString(piece.inside, lookup, place === "file" ? margin : undefined);
      return encoded(piece.encoding, lookup(piece.name));
    }
    if (piece.includes("\n")) margin = /^ */.exec(piece.slice(piece.lastIndexOf("\n") + 1))?.[0] ?? "";
    return piece;
  });
}

/** The text that Terraform will make of `pieces` when every name holds `value`. */
export function filledText(pieces: readonly Piece[], value: string): string {
  const fill = (piece: Piece): string => {
    if (typeof piece === "string") return piece;
    if ("inside" in piece) return JSON.stringify(filledText(piece.inside, value));
    if (piece.encoding === "shell") return value.replaceAll("'", "'\\''");
    return piece.encoding === "base64" ? Buffer.from(value).toString("base64") : value;
  };
  return pieces.map(fill).join("");
}
