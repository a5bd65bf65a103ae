// What an unknown value is made from, so that two versions of it can be compared: the same term is the same value.
// With `Sources.keepsTerms`, each part of every value is known, or has a term. None is a guess.

import { dottedPath, type Expression } from "../../hcl/syntax/tree.ts";
import { isExact, LASTING, marksWithin, withMarks, withoutMarks } from "./marks.ts";
import {
  type Known,
  known,
  list,
  membersOf,
  type Opaque,
  sortedEntries,
  textOf,
  type Value,
  type ValueTerm,
} from "./value.ts";

export function termOf(value: Value): ValueTerm | undefined {
  return "term" in value ? value.term : undefined;
}

function lastingMarksOf(parts: readonly Value[]): number {
  return parts.reduce((marks, part) => marks | marksWithin(part), 0) & LASTING;
}

export function symbolic(operation: string, parts: readonly Value[] = [], more?: Partial<ValueTerm>): Opaque {
  return withMarks<Opaque>({ kind: "opaque", term: { operation, parts, ...more } }, lastingMarksOf(parts));
}

/** Text with holes. However it was put together, it is one list of pieces. */
export function symbolicText(pieces: readonly Value[]): Opaque {
  const parts: Value[] = [];
  for (const piece of pieces.flatMap((one) => (termOf(one)?.operation === "text" ? termOf(one)?.parts : one) ?? [])) {
    const [last, text] = [textOf(parts.at(-1)), textOf(piece)];
    if (text === undefined) parts.push(piece);
    else if (last !== undefined) parts.push(known(textOf(parts.pop()) + text));
    else if (text !== "") parts.push(known(text));
  }
  return withMarks<Opaque>({ ...symbolic("text", parts), type: "scalar" }, lastingMarksOf(pieces));
}

const LONGEST_FINGERPRINT = 60;
const fingerprints = new WeakMap<object, string>();

/** Each long text gets a number, which unlike a hash no other can have. */
const numbered = new Map<string, string>();

function shortened(text: string): string {
  if (text.length <= LONGEST_FINGERPRINT) return text;
  const short = numbered.get(text) ?? `#${numbered.size}`;
  numbered.set(text, short);
  return short;
}

/** Text that two values share only if they are equal, whatever their unknown parts turn out to be. */
export function fingerprintOf(value: Value): string {
  if (value.kind === "known") return shortened(JSON.stringify(value.value));
  const term = termOf(value);
  const found = fingerprints.get(term ?? value);
  if (found !== undefined) return found;
  let text: string = value.kind;
  // Stands in while it is worked out, so that a cycle ends.
  fingerprints.set(term ?? value, text);
  if (term) text = `${term.operation}(${term.parts.map(fingerprintOf).join()})`;
  else if (value.kind === "map")
    text = `{${sortedEntries(value).map(([key, member]) => `${JSON.stringify(key)}${fingerprintOf(member)}`)}}`;
  else if (value.kind === "list") {
    const items = value.items.map(fingerprintOf);
    text = `[${value.type === "set" && !isExact(value) ? items.sort() : items}]`;
  }
  fingerprints.set(term ?? value, shortened(text));
  return fingerprintOf(value);
}

/** All that decides the keys of a collection or the size of a `count`, and nothing that only decides the members. */
export function keysTermOf(value: Value): Value {
  if (value.kind === "map") return list(sortedEntries(value).map(([key]) => known(key)));
  const { operation = "", parts = [], keysFrom } = termOf(value) ?? {};
  const [first] = parts;
  if (keysFrom) return symbolic("keys", keysFrom);
  if (first && /^(instances|tomap|defaults)$/.test(operation)) return keysTermOf(first);
  if (operation === "merge") return symbolic("keys merged", parts.map(keysTermOf));
  return first && operation === "conditional" ? symbolic(operation, [first, ...parts.slice(1).map(keysTermOf)]) : value;
}

/** The engine keeps digits that we drop. */
function isTooLong({ value }: Known): boolean {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

const finished = new WeakSet<object>();

/** The value with no guess in it, and with a term for each part that lacks one. */
export function withTerms(value: Value, whole: () => ValueTerm): Value {
  const plain = withoutMarks(value, ~LASTING);
  if (plain.kind === "known") return isTooLong(plain) ? { kind: "opaque", term: whole(), marks: plain.marks } : plain;
  if (plain.kind === "failed") return { ...plain, term: whole() };
  if (plain.kind === "lazy") return plain.term ? plain : { ...plain, term: whole() };
  if (plain.kind === "opaque" && plain.term) return plain;
  if (plain.kind === "opaque" || plain.kind === "unknown") {
    const term = plain.kind === "unknown" && plain.sure ? { ...whole(), awaits: { isSure: true } } : whole();
    const { type, most, element } = plain.kind === "opaque" ? plain : ({} as Opaque);
    const marks = (plain.marks ?? 0) | lastingMarksOf(term.parts);
    return {
      kind: "opaque",
      type,
      most,
      term,
      marks,
      element: element && termOf(element)?.isAnyCopy ? element : undefined,
    };
  }
  const members = plain.kind === "list" ? plain.items : plain.entries;
  const isFinished = (member: Value): boolean => member.kind === "known" && !member.marks && !isTooLong(member);
  if (finished.has(members)) return plain;
  const at = (key: string | number, member: Value): Value =>
    isFinished(member)
      ? member
      : withTerms(member, () => ({ operation: "index", parts: [{ kind: "opaque", term: whole() }, known(key)] }));
  const { marks, form } = plain;
  const result: Value =
    plain.kind === "list"
      ? { kind: "list", type: plain.type, marks, form, items: plain.items.map((item, index) => at(index, item)) }
      : {
          ...{ kind: "map", marks, form, written: plain.written },
          entries: new Map([...plain.entries].map(([key, member]) => [key, at(key, member)])),
        };
  finished.add(result.kind === "list" ? result.items : result.entries);
  return result;
}

function termAt(node: Expression, operands: readonly Value[]): ValueTerm {
  const made = (operation: string, parts: readonly Value[] = operands): ValueTerm => ({ operation, parts });
  if (node.kind === "attribute" || node.kind === "name") {
    const [owner] = operands;
    const path = dottedPath(node)?.join(".");
    const start = owner && termOf(owner)?.label;
    return owner
      ? { ...made("index", [owner, known(node.name)]), label: start && `${start}.${node.name}` }
      : { ...made(`name ${path}`), label: path };
  }
  if (node.kind === "call") return made(node.expands ? `${node.name}...` : node.name);
  if (node.kind === "binary" || node.kind === "unary") return made(node.operator);
  return made(node.kind);
}

/** Only the engine can put unknown values in order. */
function restsOnUnknownOrder(node: Expression, [first]: readonly Value[]): boolean {
  if (first?.kind !== "list" || first.items.length < 2 || isExact(first)) return false;
  const name = node.kind === "call" ? node.name : node.kind === "for" && !node.key ? "tolist" : "";
  return name === "sort" || (first.type === "set" && /^(tolist|flatten|concat|distinct|element)$/.test(name));
}

/** The value of a node, given the values that were worked out directly under it. */
export function withTermAt(node: Expression, value: Value, operands: readonly Value[]): Value {
  const whole = (): ValueTerm => termAt(node, operands);
  if (value.kind === "list" && restsOnUnknownOrder(node, operands))
    return withTerms({ kind: "opaque", type: "list", most: value.items.length }, whole);
  const isPicked = (node.kind === "index" || node.kind === "call" || node.kind === "attribute") && operands.length > 0;
  if (value.kind !== "lazy" || !value.term?.isAnyCopy || !isPicked) return withTerms(value, whole);
  // One instance among unknown keys is told from the others by the key that picked it.
  const picking = symbolic(whole().operation, whole().parts);
  const get = (name: string): Value => symbolic("instance", [value.get(name), picking]);
  return { kind: "lazy", get, term: { operation: "instance", parts: [value, picking] } };
}

/** The key and the value that stand for each member of a collection that is not known, or has no known order. */
export function symbolicPair(collection: Value, key: Value, item: Value, depth: number): [Value, Value] {
  const isListed = membersOf(collection).length > 0 && collection.kind !== "opaque";
  const member = withTerms(item, () => ({ operation: `item ${depth}`, parts: [collection] }));
  const position = (): ValueTerm => ({ operation: `key ${depth}`, parts: [collection, isListed ? member : list([])] });
  return [key === item ? member : withTerms(key, position), member];
}
