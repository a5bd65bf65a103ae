import { type Scanner, TooDeep } from "./scanner.ts";
import { readHeredoc, readQuoted } from "./template.ts";
import type { Expression, For, Loop } from "./tree.ts";

const OPERATOR = /\|\||&&|[=!<>]=|[<>+*/%-]/y;
const OPERATOR_STARTS = new Set("|&=!<>+*/%-");
const LEVELS = [["||"], ["&&"], ["==", "!="], ["<", ">", "<=", ">="], ["+", "-"], ["*", "/", "%"]];
const PRECEDENCE = new Map(LEVELS.flatMap((operators, level) => operators.map((operator) => [operator, level])));
const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const DIGITS = /\d+/y;
const FULL_SPLAT = /\[\s*\*\s*\]/y;
const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);
/** A chain of operators or attributes is a tree as deep as it is long. */
const LONGEST_CHAIN = 1000;

export function readExpression(scanner: Scanner): Expression {
  const condition = readBinary(scanner, 0);
  if (!scanner.take("?")) return condition;
  return scanner.nested(scanner.multiline, () => {
    const yes = readExpression(scanner);
    scanner.expect(":");
    const no = readExpression(scanner);
    return { kind: "conditional", start: condition.start, end: no.end, condition, yes, no };
  });
}

function readBinary(scanner: Scanner, lowest: number): Expression {
  let left = readUnary(scanner);
  for (let length = 0; length < LONGEST_CHAIN; length++) {
    if (!OPERATOR_STARTS.has(scanner.peek())) return left;
    const from = scanner.at;
    const operator = scanner.match(OPERATOR);
    const level = PRECEDENCE.get(operator ?? "") ?? -1;
    if (!operator || level < lowest) {
      scanner.at = from;
      return left;
    }
    const right = readBinary(scanner, level + 1);
    left = { kind: "binary", start: left.start, end: right.end, operator, left, right };
  }
  throw new TooDeep();
}

function readUnary(scanner: Scanner): Expression {
  const operator = scanner.peek();
  if (operator !== "!" && operator !== "-") return readTraversal(scanner, readTerm(scanner), false);
  const start = scanner.at++;
  const operand = scanner.nested(scanner.multiline, () => readUnary(scanner));
  return { kind: "unary", start, end: operand.end, operator, operand };
}

/** The old `.*` splat takes only attributes with it. */
function readSplat(scanner: Scanner, of: Expression, old: boolean): Expression {
  const item: Expression = { kind: "item", start: scanner.at, end: scanner.at };
  const each = scanner.nested(scanner.multiline, () => readTraversal(scanner, item, old));
  return { kind: "splat", start: of.start, end: each.end, of, each };
}

/** Attributes, indexes and splats. */
function readTraversal(scanner: Scanner, term: Expression, attributesOnly: boolean): Expression {
  const { start } = term;
  let of = term;
  for (let length = 0; length < LONGEST_CHAIN; length++) {
    const next = scanner.peek();
    if (next === "." && !scanner.text.startsWith("...", scanner.at)) {
      const from = ++scanner.at;
      const digits = scanner.text.charAt(from) <= "9" ? scanner.match(DIGITS) : undefined;
      if (digits) {
        const key: Expression = { kind: "literal", start: from, end: scanner.at, value: Number(digits) };
        of = { kind: "index", start, end: scanner.at, of, key };
      } else if (scanner.take("*")) of = readSplat(scanner, of, true);
      else {
        const name = scanner.name();
        of = { kind: "attribute", start, end: scanner.at, of, name };
      }
    } else if (next !== "[" || attributesOnly) return of;
    else if (scanner.match(FULL_SPLAT)) of = readSplat(scanner, of, false);
    else {
      const key = readEnclosed(scanner, "]");
      of = { kind: "index", start, end: scanner.at, of, key };
    }
  }
  throw new TooDeep();
}

function readEnclosed(scanner: Scanner, closer: string): Expression {
  scanner.at++;
  return scanner.nested(true, () => {
    const inner = readExpression(scanner);
    scanner.expect(closer);
    return inner;
  });
}

function readTerm(scanner: Scanner): Expression {
  const next = scanner.peek();
  const start = scanner.at;
  if (next === '"') return readQuoted(scanner);
  if (next === "<") return readHeredoc(scanner);
  if (next === "(") {
    const inner = readEnclosed(scanner, ")");
    return { kind: "parentheses", start, end: scanner.at, inner };
  }
  if (next === "[" || next === "{") return scanner.nested(true, () => readCollection(scanner, next));
  const digits = next <= "9" ? scanner.match(NUMBER) : undefined;
  if (digits) return { kind: "literal", start, end: scanner.at, value: Number(digits) };
  let name = scanner.name();
  const end = scanner.at;
  while (scanner.take("::")) name += `::${scanner.name()}`;
  if (scanner.take("(")) {
    const { items, expands } = scanner.nested(true, () => readItems(scanner, ")"));
    return { kind: "call", start, end: scanner.at, name, args: items, expands };
  }
  if (name.includes("::")) scanner.fail("( was expected");
  const value = name.length < 6 ? CONSTANTS.get(name) : undefined;
  return value === undefined ? { kind: "name", start, end, name } : { kind: "literal", start, end, value };
}

function readItems(scanner: Scanner, closer: string): { items: Expression[]; expands: boolean } {
  const items: Expression[] = [];
  let expands = false;
  while (!scanner.take(closer)) {
    items.push(readExpression(scanner));
    expands = closer === ")" && scanner.take("...");
    if (scanner.peek() !== closer && (expands || !scanner.take(","))) scanner.fail("a comma was expected");
  }
  // A copy has no spare capacity, which is most of a small array's memory.
  return { items: items.slice(), expands };
}

function readCollection(scanner: Scanner, opener: string): Expression {
  const start = scanner.at++;
  if (scanner.keyword("for")) return readFor(scanner, start, opener === "{");
  if (opener === "[") {
    const { items } = readItems(scanner, "]");
    return { kind: "tuple", start, end: scanner.at, items };
  }
  const entries: { key: Expression; value: Expression }[] = [];
  scanner.multiline = false;
  while (scanner.peek(true) !== "}") {
    const key = readExpression(scanner);
    if (!scanner.take(":")) scanner.expect("=");
    entries.push({
      key: key.kind === "name" ? { kind: "literal", start: key.start, end: key.end, value: key.name } : key,
      value: readExpression(scanner),
    });
    if (!scanner.take(",") && scanner.peek() !== "}" && !scanner.take("\n")) scanner.fail("a comma was expected");
  }
  return { kind: "object", start, end: ++scanner.at, entries: entries.slice() };
}

/** What follows the word `for`. */
export function readLoop(scanner: Scanner): Loop {
  const first = scanner.name();
  const second = scanner.take(",") ? scanner.name() : undefined;
  if (!scanner.keyword("in")) scanner.fail("in was expected");
  return { keyName: second && first, valueName: second ?? first, collection: readExpression(scanner) };
}

function readFor(scanner: Scanner, start: number, keyed: boolean): For {
  const { keyName, valueName, collection } = readLoop(scanner);
  scanner.expect(":");
  const key = keyed ? readExpression(scanner) : undefined;
  if (keyed) scanner.expect("=>");
  const value = readExpression(scanner);
  const groups = keyed && scanner.take("...");
  const condition = scanner.keyword("if") ? readExpression(scanner) : undefined;
  scanner.expect(keyed ? "}" : "]");
  return { kind: "for", start, end: scanner.at, keyName, valueName, collection, key, value, groups, condition };
}
