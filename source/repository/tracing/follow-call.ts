// How the tracer passes through a function: which argument, and which part of it, becomes the result.

import type { Call, Expression } from "../../hcl/syntax/tree.ts";
import { bind, evaluate, type Scope } from "../values/evaluate.ts";
import { isNull, textOf, type Value } from "../values/value.ts";
import { spanInData, spanInTable } from "./data-position.ts";
import { throughValue } from "./follow-name.ts";
import { ANY, keyedMembers, memberAt, OWN_KEY, waysTo } from "./keys.ts";
import type { Search, Tracer } from "./tracer.ts";

const FIRST_THAT_IS_SET = /^(try|coalesce|coalescelist)$/;
/** The result is the argument, in another type or spelling. */
const SAME_VALUE = /^(to(map|string|number|bool)|(non)?sensitive|(json|yaml)(de|en)code|csvdecode)$/;
/** The result holds members of the arguments, in other places. */
const RESHAPES =
  /^(to(list|set)|compact|distinct|slice|concat|flatten|sort|reverse|values|zipmap|set(union|subtract|intersection))$/;

/** Whether a fallback passes over an option. Undefined where that cannot be told. */
function isPassedOver(name: string, value: Value): boolean | undefined {
  if (value.kind === "opaque" || value.kind === "unknown") return undefined;
  if (name === "try") return value.kind === "failed";
  return isNull(value) || textOf(value) === "" || (name === "coalescelist" && keyedMembers(value).length === 0);
}

function lacksKey(map: Value, key: string): boolean | undefined {
  if (isNull(map)) return true;
  return map.kind === "map" && key !== ANY ? !map.entries.has(key) : undefined;
}

/** The options that may be chosen, up to the first that is sure to be. */
function candidatesAmong(
  options: readonly Expression[],
  isSkipped: (option: Expression) => boolean | undefined,
): Expression[] {
  const candidates: Expression[] = [];
  for (const option of options) {
    const skipped = isSkipped(option);
    if (!skipped) candidates.push(option);
    if (skipped === false) break;
  }
  return candidates;
}

function reshaped(tracer: Tracer, node: Call, search: Search): void {
  const { scope, keys } = search;
  const [key, ...rest] = keys;
  const isConversion = /^to(list|set)$/.test(node.name);
  const member = key === undefined || key === ANY ? undefined : memberAt(evaluate(node, scope), key);
  const ways = node.args.flatMap((argument) =>
    member ? waysTo(member, evaluate(argument, scope)).map((way) => ({ argument, way })) : [],
  );
  // Equal members cannot be told apart, so each is a candidate. A set keeps one of them, and the first stands for all.
  const isMerged = /set|distinct/.test(node.name);
  for (const { argument, way } of isMerged ? ways.slice(0, 1) : ways) tracer.all([argument], search, [...way, ...rest]);
  if (ways.length > 0) return;
  if (key !== undefined) tracer.all(node.args, search, [ANY, ...rest]);
  else if (isConversion) tracer.all(node.args, search);
  else tracer.computed(node, node.args, search);
}

function merged(tracer: Tracer, node: Call, search: Search): void {
  const { scope, keys } = search;
  const [key] = keys;
  const inChoice = { ...search, isOnlyChoice: search.isOnlyChoice && node.args.length === 1 };
  const [maps] = node.args;
  if (key === undefined) tracer.computed(node, node.args, node.expands ? search : inChoice, node.expands ? [ANY] : []);
  else if (!node.expands) {
    const candidates = candidatesAmong(node.args.toReversed(), (map) => lacksKey(evaluate(map, scope), key));
    tracer.all(candidates, inChoice, keys);
  } else if (maps) {
    const last = keyedMembers(evaluate(maps, scope)).findLast(([, map]) => !lacksKey(map, key));
    const isSure = node.args.length === 1 && last && lacksKey(last[1], key) === false;
    tracer.all(node.args, search, [isSure ? last[0] : ANY, ...keys]);
  }
}

function fromFile(tracer: Tracer, node: Call, search: Search): void {
  const { scope, keys } = search;
  const { instance } = scope;
  const [path, names] = node.args;
  const file = path && instance.fileAt(evaluate(path, scope));
  const template = file && names && instance.sources.template(file);
  const link = { place: scope.file.place(node), text: "it is read from a file", address: "", instance };
  const inFile = { ...search, links: [link, ...search.links] };
  if (template && keys.length > 0) {
    const given = keyedMembers(evaluate(names, scope));
    const inner = given.reduce<Scope>((outer, [name, value]) => bind(outer, name, value), instance.scope(file));
    const loops = new Map(given.map(([name]) => [name, { collection: names, search: { ...search, keys: [name] } }]));
    tracer.template(template, { ...inFile, scope: inner, loops });
  } else if (file && !names) {
    const span =
      keys.length === 0 ? undefined : (file.path.endsWith(".csv") ? spanInTable : spanInData)(file.text, keys);
    tracer.end("literal", file.place(span ?? { start: 0, end: 0 }), inFile);
  } else tracer.computed(node, node.args, search);
}

export function followCall(tracer: Tracer, node: Call, search: Search): void {
  const { scope, keys } = search;
  const { name, args } = node;
  const [first, second] = args;
  if (FIRST_THAT_IS_SET.test(name)) {
    const candidates = candidatesAmong(args, (option) => isPassedOver(name, evaluate(option, scope)));
    tracer.all(candidates, { ...search, isOnlyChoice: search.isOnlyChoice && args.length === 1 }, keys);
  } else if (name === "merge") merged(tracer, node, search);
  else if (name === "lookup" && first && second) {
    const key = tracer.keyOf(second, scope);
    const lacks = lacksKey(evaluate(first, scope), key);
    if (!lacks) tracer.all([first], search, [key, ...keys]);
    tracer.decidedBy([second], search);
    if (lacks !== false) tracer.all(args.slice(2), { ...search, isOnlyChoice: false }, keys);
  } else if ((name === "element" || name === "one") && first) {
    const members = keyedMembers(evaluate(first, scope));
    const position = second ? Number(tracer.keyOf(second, scope)) : 0;
    tracer.all([first], search, [members[position % members.length]?.[0] ?? ANY, ...keys]);
    tracer.decidedBy([second], search);
  } else if (name === "keys" && first && keys.length > 0 && tracer.wantsLines) {
    const own = memberAt(evaluate(node, scope), keys[0]);
    tracer.all([first], search, [textOf(own) ?? ANY, OWN_KEY]);
  } else if (name === "setproduct" && keys.length > 1 && args[Number(keys[1])]) {
    const [row, column, ...rest] = keys;
    const list = args[Number(column)] as Expression;
    const pair = memberAt(evaluate(node, scope), row);
    const member = pair && memberAt(pair, column);
    tracer.all([list], search, [...((member && waysTo(member, evaluate(list, scope), 1)[0]) ?? [ANY]), ...rest]);
  } else if (name === "jsondecode" && first?.kind === "call" && first.name === "read_tfvars_file") {
    if (!throughValue(tracer, node, search)) tracer.all(args, search, keys);
  } else if (SAME_VALUE.test(name)) tracer.all(args, search, keys);
  else if (RESHAPES.test(name)) reshaped(tracer, node, search);
  else if ((name === "file" || name === "templatefile") && tracer.wantsLines) fromFile(tracer, node, search);
  else if (!throughValue(tracer, node, search)) tracer.computed(node, args, search);
}
