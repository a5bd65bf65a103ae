import type { ParsedFile } from "../../hcl/syntax/file.ts";
import { type Argument, allArguments, type Body } from "../../hcl/syntax/tree.ts";
import { findAll } from "../../hcl/syntax/walk.ts";
import type { SourceFile } from "../source-file.ts";
import { type Mistake, mistake } from "./mistake.ts";

function repeatedIn(body: Body): Argument[] {
  const seen = new Set<string>();
  return [
    ...body.arguments.filter(({ name }) => seen.has(name) || !seen.add(name)),
    ...body.blocks.flatMap(repeatedIn),
  ];
}

/** Why the engine refuses a file. `name` is the file's own, which stays the same in every checkout. */
export function syntaxMistakesIn(file: SourceFile, name: string, parsed: ParsedFile = file.parse()): Mistake[] {
  // The limit of nesting is ours, and not the engine's.
  if (parsed.valid || parsed.tooDeep) return [];
  const at = (start: number, message: string): Mistake[] => [
    mistake("syntax", file.place({ start, end: start }), name, message),
  ];
  const [fault] = parsed.faults;
  if (fault)
    return at(
      fault.offset,
      `This file is not valid ${file.isJson ? "JSON" : "HCL"}: ${fault.message}. Look for a missing quote, comma or bracket here or just above.`,
    );
  const [broken] = allArguments(parsed).flatMap(({ value }) => findAll(value, ({ kind }) => kind === "broken"));
  if (broken)
    return at(
      broken.start,
      "What follows this `${` or `%{` is not valid HCL. Correct it, or write `$${` or `%%{` if it is meant as text.",
    );
  const repeated = repeatedIn(parsed).map((argument) =>
    mistake(
      "duplicate",
      file.place(argument),
      `${name} ${argument.name}`,
      `\`${argument.name}\` is set twice here. Keep one of the two lines.`,
    ),
  );
  return repeated.length > 0
    ? repeated
    : at(0, "This file is not valid HCL. Run `terraform fmt` on it, which shows the line.");
}
