import { type Json, listAt, objectAt } from "../../base/json.ts";
import { LIMITS } from "../../base/limits.ts";
import type { AttributePath } from "./model.ts";
import { Concealed, UNCHANGED_ITEMS, UNTIL_APPLY } from "./values.ts";

interface Sides {
  readonly before: unknown;
  readonly after: unknown;
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const ITEM = new RegExp(
  String.raw`^(\s*(?:([-+~]|-/\+|\+/-|\.) +)?)(?:(${STRING}|[\w-]+) *= |([\w-]+)(?: ${STRING})* (?=\{))?(.*)$`,
);
const OLD_AND_NEW = new RegExp(String.raw`^(${STRING}|\([^)]*\)|[^\s,]+)(?: -> (${STRING}|\([^)]*\)|[^\s,]+))?`);
const FORCES = / # forces replacement$/;
const CLOSER = /^\s*[}\])](.*)$/;

function scalarFrom(text: string): unknown {
  if (text === "(known after apply)") return UNTIL_APPLY;
  if (text.startsWith("(")) return new Concealed();
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Reads the values of one resource from plan text: the lines after its `resource "…" "…" {`. */
export class ResourceTextReader {
  readonly forcedBy: AttributePath[] = [];
  /** False when the text ended, or the next resource began, before the closing brace. */
  closed = true;

  constructor(
    private readonly lines: readonly string[],
    public at: number,
    private readonly startsResource: (line: string) => boolean,
  ) {}

  body(): { before: Json; after: Json } {
    const { before, after } = this.collection("{", []);
    return { before: objectAt(before), after: objectAt(after) };
  }

  private collection(opener: string, path: AttributePath): Sides & { readonly tail: string } {
    const isList = opener !== "{";
    const lists: [unknown[], unknown[]] = [[], []];
    const objects: [Record<string, unknown>, Record<string, unknown>] = [Object.create(null), Object.create(null)];
    const result = (tail: string): Sides & { tail: string } => {
      const [before, after] = isList ? lists : objects;
      return { before, after, tail };
    };
    for (let line = this.lines[this.at]; line !== undefined; line = this.lines[this.at]) {
      if (this.startsResource(line) || path.length > LIMITS.nesting) break;
      this.at++;
      const closer = CLOSER.exec(line);
      if (closer) return result(closer[1] ?? "");
      const [, lead = "", sign, key, blockType, rest = ""] = ITEM.exec(line) ?? [];
      const name = key?.startsWith('"') ? String(scalarFrom(key)) : (key ?? blockType);
      if (rest.startsWith("#") || rest === "") {
        if (opener === "[" && /unchanged element/.test(rest)) for (const list of lists) list.push(UNCHANGED_ITEMS);
        continue;
      }
      const [, unknownBlock] = (name === undefined && /^([\w-]+) \(known after apply\)/.exec(rest)) || [];
      if (unknownBlock) objects[1][unknownBlock] = UNTIL_APPLY;
      const inner = name === undefined ? path : [...path, name];
      const sides = this.value(rest, sign, inner, lead.length);
      [sides.before, sides.after].forEach((value, side) => {
        const object = objects[side] ?? {};
        if (sign === (side === 0 ? "+" : "-") && (isList || blockType)) return;
        if (isList) lists[side]?.push(value);
        else if (name !== undefined) object[name] = blockType ? [...listAt(object[name]), value] : value;
      });
    }
    this.closed = false;
    return result("");
  }

  private value(written: string, sign: string | undefined, path: AttributePath, column: number): Sides {
    const text = written.replace(FORCES, "").replace(/ # whitespace changes$/, "");
    const opener = /^(?:([{[])|\w+(\())$/.exec(text);
    const [, first = "", second] = OLD_AND_NEW.exec(text) ?? [];
    let sides: Sides;
    let tail = "";
    if (opener) {
      const { before, after, tail: rest } = this.collection(opener[1] ?? "(", path);
      // `jsonencode(` wraps one value.
      sides = opener[2] ? { before: listAt(before)[0], after: listAt(after)[0] } : { before, after };
      tail = rest;
    } else if (text.startsWith("<<")) {
      sides = this.heredoc(column);
      tail = this.lines[this.at - 1] ?? "";
      if (/^\s*EOT -> null/.test(tail)) sides = { before: sides.before, after: null };
    } else if (second?.startsWith("<<")) {
      sides = { before: scalarFrom(first), after: this.heredoc(column).after };
      tail = this.lines[this.at - 1] ?? "";
    } else {
      sides = { before: scalarFrom(first), after: scalarFrom(second ?? first) };
      if (second === undefined && sign === "~" && sides.after instanceof Concealed)
        sides = { before: sides.before, after: new Concealed("changed") };
    }
    if (FORCES.test(written) || FORCES.test(tail)) this.forcedBy.push(path);
    const after = tail.includes("-> (known after apply)") ? UNTIL_APPLY : sides.after;
    return { before: sign === "+" ? undefined : sides.before, after: sign === "-" ? undefined : after };
  }

  /** Its lines stand four columns right of the name, with their signs just before. */
  private heredoc(column: number): Sides {
    let [before, after] = ["", ""];
    for (let line = this.lines[this.at++]; line !== undefined; line = this.lines[this.at++]) {
      if (/^\s*EOT\b/.test(line) && line.indexOf("EOT") < column + 4) break;
      const [margin, text] = [line.slice(0, column + 4), `${line.slice(column + 4)}\n`];
      if (!margin.includes("+")) before += text;
      if (!margin.includes("-")) after += text;
    }
    return { before, after };
  }
}
