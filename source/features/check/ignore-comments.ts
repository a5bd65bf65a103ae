import { type Body, contains, type Span } from "../../hcl/syntax/tree.ts";
import type { Place } from "../../repository/source-file.ts";

const COMMENT = /(?:#|\/\/|\/\*)\s*tf-wizard:ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)(.*)/;

const commented = new WeakMap<Place["file"], boolean>();

function enclosing(body: Body | undefined, place: Span): Span[] {
  const block = body?.blocks.find((each) => contains(each, place));
  return block ? [block, ...enclosing(block, place)] : (body?.arguments.filter((each) => contains(each, place)) ?? []);
}

/** Looks on the line of the place, and of each argument and block around it, and in the comments right above them. */
export function ignoreComment(place: Place, names: readonly string[]): "reasoned" | "bare" | undefined {
  const { file } = place;
  if (!commented.has(file)) commented.set(file, file.text.includes("tf-wizard:ignore"));
  if (!commented.get(file)) return undefined;
  let found: "bare" | undefined;
  for (const { start } of [place, ...enclosing(file.body, place)]) {
    const first = file.position(start).line;
    for (let line = first; line === first || (line > 0 && /^\s*(#|\/\/|\/\*)/.test(file.line(line))); line--) {
      const [, listed = "", reason = ""] = COMMENT.exec(file.line(line)) ?? [];
      if (!listed.split(/\s*,\s*/).some((name) => names.includes(name))) continue;
      if (/[^\s*/:-]/.test(reason)) return "reasoned";
      found = "bare";
    }
  }
  return found;
}
