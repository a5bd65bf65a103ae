import { objectAt } from "../../../base/json.ts";
import { codeSpan, shellWord } from "../../../base/text/words.ts";
import type { ErrorKind, Sentence } from "./kind.ts";
/** What is known about one error, by name. */
export type Facts = (name: string) => string | undefined;

/** `<name>` stands for a fact, and `<name|shell>` for the same as one word of a command. A pattern's `(?<name>` does not. */
const PLACEHOLDER = /(?<!\(\?)<([a-z]\w*)(\|shell)?>/g;

export function factsNamedIn(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), ([, name = ""]) => name);
}

function filled(template: string, facts: Facts): string | undefined {
  if (factsNamedIn(template).some((name) => facts(name) === undefined)) return undefined;
  return template.replace(PLACEHOLDER, (_, name: string, shell?: string) =>
    shell ? shellWord(facts(name) ?? "") : (facts(name) ?? ""),
  );
}

/** Undefined when a fact is not known. A backtick in a fact does not end the code that it stands in. */
export function fillSentence(sentence: Sentence, facts: Facts): string | undefined {
  const usable = [sentence].flat().find((one) => filled(one, facts) !== undefined);
  const pieces = usable?.split(/`([^`]+)`/).map((piece) => filled(piece, facts) ?? "");
  return pieces?.map((piece, index) => (index % 2 ? codeSpan(piece) : piece)).join("");
}

export function correctedLine(code: string, { correct = [] }: ErrorKind, facts: Facts): string | undefined {
  for (const { find, put, given } of correct) {
    const pattern = filled(find, (name) => facts(name)?.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    if (pattern === undefined || (given && !facts(given))) continue;
    const corrected = code.replace(new RegExp(pattern, "g"), (found: string, ...rest: unknown[]) => {
      const groups = objectAt(rest.at(-1));
      return filled(put, (name) => (name in groups ? String(groups[name] ?? "") : facts(name))) ?? found;
    });
    if (corrected !== code) return corrected;
  }
  return undefined;
}
