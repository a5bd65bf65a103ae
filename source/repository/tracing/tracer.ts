// Where a value comes from: through locals, variables, outputs, loops, data files and the arguments of other blocks.

import {
  allArguments,
  argumentOf,
  dottedPath,
  type Expression,
  expressionOf,
  type For,
  type Part,
  plainText,
  type Template,
} from "../../hcl/syntax/tree.ts";
import { mentions } from "../../hcl/syntax/walk.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { isIgnored } from "../lifecycle.ts";
import type { Declaration } from "../module.ts";
import type { Place } from "../source-file.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { turnsOf } from "../values/loops.ts";
import { textOf, truthOf, type Value } from "../values/value.ts";
import { spanInTemplate } from "./data-position.ts";
import { definitionOf, type Link, repeaterBehind, type Written } from "./definitions.ts";
import { followCall } from "./follow-call.ts";
import { ANY, hasValue, isByValue, isPosition, type Keys, keyedMembers, OWN_KEY, optionalDefault } from "./keys.ts";

/** A call, a variable or a block that a value is made from. */
export interface ValueSource {
  /** The call, or the reference to the block. */
  readonly node: Expression;
  readonly scope: Scope;
  /** A resource, a data source, a variable or a call of a module that cannot be read. Undefined for a function. */
  readonly declaration?: Declaration;
  /** The attribute that is read. Undefined when the whole object is. */
  readonly attribute?: string;
  /** From the source to where the search began. */
  readonly links: readonly Link[];
  /** False when a condition or a fallback could choose another value. */
  readonly isOnlyChoice: boolean;
}

/** Where the value, or a part that it is computed from, is written. */
export interface Ending {
  readonly kind: "literal" | "computed" | "unknown";
  readonly place: Place;
  /** From there to where the search began. */
  readonly links: readonly Link[];
  /** What stands there arrives unchanged. */
  readonly isWhole: boolean;
  /** For an unknown: why, and where it will come from, in a sentence without its full stop. */
  readonly reason?: string;
}

export interface Search {
  readonly scope: Scope;
  /** What is picked from the value afterwards. */
  readonly keys: Keys;
  readonly links: readonly Link[];
  readonly isOnlyChoice: boolean;
  readonly isWhole: boolean;
  /** What each name of a `for` or a template stands for: a part of a collection. */
  readonly loops?: ReadonlyMap<string, { readonly collection: Expression; readonly search: Search }>;
}

export class Tracer {
  readonly sources: ValueSource[] = [];
  readonly endings: Ending[] = [];
  private readonly seen = new Map<ModuleInstance, Set<string>>();

  /** `wantsLines` also follows keys, and reads positions in data. Rules need neither. */
  constructor(readonly wantsLines: boolean) {}

  visit(node: Expression | Part, search: Search): void {
    const { scope, keys } = search;
    if (node.kind === "text" || keys.length > 12) return;
    if (node.kind === "literal") this.end("literal", scope.file.place(node), search);
    else if (scope.instance.budget.enter(scope.file)) {
      try {
        this.step(node, search);
      } finally {
        scope.instance.budget.leave();
      }
    }
  }

  end(kind: Ending["kind"], place: Place, { links, isWhole }: Search, reason?: string): void {
    if (this.wantsLines) this.endings.push({ kind, place, links, isWhole, reason });
  }

  all(nodes: readonly (Expression | Part)[], search: Search, keys: Keys = []): void {
    for (const node of nodes) this.visit(node, { ...search, keys });
  }

  /** The value is made at `node`, from these parts. */
  computed(node: Expression | Part, parts: readonly (Expression | Part)[], search: Search, keys: Keys = []): void {
    if (search.isWhole) this.end("computed", search.scope.file.place(node), search);
    this.all(parts, { ...search, isWhole: false }, keys);
  }

  /** A condition or a key is no part of the value, but an edit to it changes the value too. */
  decidedBy(nodes: readonly (Expression | undefined)[], search: Search): void {
    const written = nodes.filter((node): node is Expression => node !== undefined && node.kind !== "literal");
    if (this.wantsLines)
      this.all(
        written.filter((node) => plainText(node) === undefined),
        { ...search, isWhole: false },
      );
  }

  keyOf(key: Expression, scope: Scope): string {
    return textOf(evaluate(key, scope)) ?? ANY;
  }

  onward({ expression, scope }: Written, { links, isOnlyChoice, isWhole }: Search, keys: Keys, link?: Link): void {
    this.visit(expression, { scope, keys, links: link ? [link, ...links] : links, isOnlyChoice, isWhole });
  }

  private step(node: Expression | Part, search: Search): void {
    const { scope, keys } = search;
    const [key, ...rest] = keys;
    if (node.kind === "parentheses") this.visit(node.inner, search);
    else if (node.kind === "interpolation") this.visit(node.expression, search);
    else if (node.kind === "template") this.template(node, search);
    else if (node.kind === "if") {
      this.all([...node.yes, ...node.no], { ...search, isOnlyChoice: false });
      this.decidedBy([node.condition], search);
    } else if (node.kind === "repeat") this.all([node.collection, ...node.body], search);
    else if (node.kind === "binary") this.computed(node, [node.left, node.right], search);
    else if (node.kind === "unary") this.computed(node, [node.operand], search);
    else if (node.kind === "index") {
      this.all([node.of], search, [this.keyOf(node.key, scope), ...keys]);
      this.decidedBy([node.key], search);
    } else if (node.kind === "splat") {
      const picks = [key ?? ANY, ...picksOf(node.each), ...rest];
      if (key === undefined) this.computed(node, [node.of], search, picks);
      else this.all([node.of], search, picks);
    } else if (node.kind === "call") {
      this.sources.push({ node, scope, links: search.links, isOnlyChoice: search.isOnlyChoice });
      followCall(this, node, search);
    } else if (node.kind === "for") this.loop(node, search);
    else if (node.kind === "attribute") this.reference(node, search);
    else if (node.kind === "name") {
      const loop = search.loops?.get(node.name);
      const { scope: outer, loops, keys: way = [] } = loop?.search ?? {};
      if (loop && outer) this.visit(loop.collection, { ...search, scope: outer, loops, keys: [...way, ...keys] });
    } else if (node.kind === "tuple") {
      const matches = (item: Expression): boolean => hasValue(key ?? "", evaluate(item, scope));
      const item = isByValue(key) ? node.items.find(matches) : node.items[Number(key)];
      if (key === undefined) this.computed(node, node.items, search);
      else this.all(item ? [item] : node.items, search, isPosition(key) ? rest : keys);
    } else if (node.kind === "object") this.object(node, search);
    else if (node.kind === "conditional") {
      const truth = truthOf(evaluate(node.condition, scope));
      const branches = truth === undefined ? [node.yes, node.no] : [truth ? node.yes : node.no];
      this.all(branches, { ...search, isOnlyChoice: false }, keys);
      this.decidedBy([node.condition], search);
    }
  }

  private object(node: Expression & { kind: "object" }, search: Search): void {
    const [key, ...rest] = search.keys;
    const values = node.entries.map(({ value }) => value);
    if (key === undefined) {
      this.computed(node, values, search);
      return;
    }
    const keyed = node.entries.map((entry) => ({ entry, name: this.keyOf(entry.key, search.scope) }));
    // Of two entries with one key, the last counts.
    const last = key === ANY ? -1 : keyed.findLastIndex(({ name }) => name === key);
    const picked = keyed.flatMap(({ entry, name }, at) =>
      key === ANY || at === last || (name === ANY && at > last) ? entry : [],
    );
    for (const entry of picked)
      this.all([rest[0] === OWN_KEY ? entry.key : entry.value], search, rest[0] === OWN_KEY ? [] : rest);
  }

  /** Keys lead on into text that holds JSON or YAML. */
  template(node: Template, search: Search): void {
    const { scope, keys } = search;
    const [only, second] = node.parts;
    if (only?.kind === "interpolation" && !second) {
      this.visit(only, search);
      return;
    }
    const isData = this.wantsLines && keys.length > 0 && node.form !== "quoted";
    const span = (isData && spanInTemplate(node, scope.file, keys)) || node;
    const holes = node.parts.filter(
      (part) => part.kind !== "text" && (span === node || (part.start >= span.start && part.end <= span.end)),
    );
    const [hole] = holes;
    const isAlone = hole && span !== node && scope.file.slice(span).replace(/^"|"$/g, "") === scope.file.slice(hole);
    const place = scope.file.place(span);
    if (isAlone) {
      const link = { place, text: "the text has it", address: "", instance: scope.instance };
      this.all([hole], { ...search, links: [link, ...search.links] });
    } else if (hole) this.computed({ ...node, start: span.start, end: span.end }, holes, search);
    else this.end("literal", place, search);
  }

  /** The turn that makes the entry at `key`, with the key of its member in the collection. */
  private turnFor(node: For, key: string, scope: Scope): { turn: Scope; member: string } | undefined {
    const collection = evaluate(node.collection, scope);
    const members = keyedMembers(collection);
    let position = 0;
    for (const [at, turn] of members.length > 0 && !node.groups ? turnsOf(node, scope, collection).entries() : []) {
      const isKept = node.condition ? truthOf(evaluate(node.condition, turn)) : true;
      if (isKept === undefined && !node.key) return undefined;
      if (isKept === false) continue;
      const isIt = node.key
        ? this.keyOf(node.key, turn) === key
        : isByValue(key)
          ? hasValue(key, evaluate(node.value, turn))
          : String(position++) === key;
      if (isIt) return { turn, member: members[at]?.[0] ?? ANY };
    }
    return undefined;
  }

  private loop(node: For, search: Search): void {
    const [key, ...rest] = search.keys;
    const { turn = search.scope, member = ANY } =
      (key !== undefined && key !== ANY && this.turnFor(node, key, search.scope)) || {};
    const { collection } = node;
    const loops = new Map(search.loops).set(node.valueName, { collection, search: { ...search, keys: [member] } });
    if (node.keyName && this.wantsLines)
      loops.set(node.keyName, { collection, search: { ...search, keys: [member, OWN_KEY] } });
    const inner = { ...search, scope: turn, loops };
    this.decidedBy([node.condition], inner);
    if (member === ANY && !mentions(node.value, node.valueName)) this.decidedBy([collection], search);
    if (key === undefined)
      this.computed(node, this.wantsLines && node.key ? [node.key, node.value] : [node.value], inner);
    else if (node.key && rest[0] === OWN_KEY) this.all([node.key], inner);
    else this.all([node.value], inner, node.key || isPosition(key) ? rest.slice(node.groups ? 1 : 0) : search.keys);
  }

  private reference(node: Expression & { kind: "attribute" }, search: Search): void {
    const { scope, keys } = search;
    const { instance } = scope;
    const path = dottedPath(node) ?? [];
    const [root = "", name = ""] = path;
    if (path.length !== (root === "data" || root === "ephemeral" ? 3 : 2) || search.loops?.has(root)) {
      this.all([node.of], search, [node.name, ...keys]);
      return;
    }
    const address = path.join(".");
    const declaration = instance.module.declared.get(address);
    const isIterator = !declaration && root !== "var" && root !== "local" && (name === "value" || name === "key");
    const collection = isIterator ? repeaterBehind(root, node, scope) : undefined;
    if (collection) {
      this.iterated(node, collection, search);
      return;
    }
    const seen = this.seen.get(instance) ?? new Set();
    const visit = `${address} ${search.isWhole} ${keys.join(" ")}`;
    if (seen.has(visit)) return;
    this.seen.set(instance, seen.add(visit));
    const definition = definitionOf(instance, address);
    if (root === "var") this.variable(node, declaration, search);
    else if (definition) this.onward(definition, search, keys, definition.link);
    else if (declaration) this.block(node, declaration, search);
    else if (!this.throughValue(node, search)) this.computed(node, [], search);
  }

  /** `each.value`, `each.key`, and the same of a `dynamic` block. */
  private iterated(node: Expression & { kind: "attribute" }, collection: Expression, search: Search): void {
    const { scope, keys } = search;
    if (node.name === "key" && !this.wantsLines) return;
    const all = evaluate(collection, scope);
    const own = evaluate({ ...node, name: all.kind === "list" && all.type !== "list" ? "value" : "key" }, scope);
    const key = keyedMembers(all).find(([one]) => one === textOf(own) || hasValue(one, own))?.[0] ?? textOf(own) ?? ANY;
    const link = {
      place: scope.file.place(collection),
      text: "`for_each` repeats over it",
      address: "",
      instance: scope.instance,
    };
    const links = this.wantsLines ? [link, ...search.links] : search.links;
    this.all([collection], { ...search, links }, [key, ...(node.name === "key" && !isByValue(key) ? [OWN_KEY] : keys)]);
  }

  /** For what only the evaluator knows, such as an included Terragrunt file. Returns whether it led anywhere. */
  throughValue(node: Expression, search: Search): boolean {
    const { scope, keys } = search;
    if (!this.wantsLines) return false;
    let value: Value | undefined = evaluate(node, scope);
    for (const [at, key] of keys.entries()) {
      const written: Written | undefined = value?.kind === "map" ? value.written?.get(key) : undefined;
      if (written) {
        const link = { place: scope.file.place(node), text: "it is read here", address: key, instance: scope.instance };
        this.onward(written, search, keys.slice(at + 1), link);
        return true;
      }
      if (value?.kind !== "unknown")
        value = value?.kind === "lazy" ? value.get(key) : value?.kind === "map" ? value.entries.get(key) : undefined;
    }
    // An unknown that passed through here is followed by its code. One that starts here has none.
    const origin = value?.kind === "unknown" && !value.origin.from ? value.origin : undefined;
    if (!origin || (node.kind === "call" && origin.place.start !== node.start)) return false;
    this.end("unknown", origin.place, search, origin.text);
    return true;
  }

  private variable(
    node: Expression & { kind: "attribute" },
    declaration: Declaration | undefined,
    search: Search,
  ): void {
    const { scope, keys, links, isOnlyChoice } = search;
    const { instance } = scope;
    const address = `var.${node.name}`;
    if (declaration)
      this.sources.push({ node, scope, declaration, attribute: named(keys.at(-1)), links, isOnlyChoice });
    const [input, definition] = [instance.inputs?.(node.name), definitionOf(instance, address)];
    if (declaration && keys.length > 0 && this.wantsLines) {
      const given = input?.value() ?? (definition && evaluate(definition.expression, definition.scope));
      const fallback = optionalDefault(
        expressionOf(declaration.block, "type"),
        given,
        keys,
        (key) => plainText(key) ?? "",
      );
      if (fallback) {
        const place = declaration.file.place(fallback.expression);
        const link = { place, text: `it is a default in the type of \`${address}\``, address, instance };
        this.onward({ ...fallback, scope: instance.scope(declaration.file) }, search, fallback.keys, link);
        return;
      }
    }
    if (definition) this.onward(definition, search, keys, definition.link);
    else if (input?.within?.length) {
      const link = { place: input.place, text: `it is given as \`${address}\``, address, instance };
      const way = [node.name, ...keys];
      const holder = input.within.find((one) => holdsKeys(evaluate(one.expression, one.scope), way));
      for (const written of holder ? [holder] : input.within) this.onward(written, search, way, link);
    } else if (input) {
      const value = input.value();
      this.end(
        value.kind === "unknown" ? "unknown" : "literal",
        input.place,
        search,
        value.kind === "unknown" ? value.origin.text : undefined,
      );
    } else if (declaration) {
      const reason = `\`${address}\` has no value in the code. Whoever runs the plan gives it, with \`-var\`, \`TF_VAR_${node.name}\` or a file that is not here`;
      this.end("unknown", declaration.file.header(declaration.block), search, reason);
    }
  }

  private block(node: Expression, declaration: Declaration, search: Search): void {
    const { scope, links, isOnlyChoice } = search;
    const { instance } = scope;
    const { address, block, file, kind, type } = declaration;
    const { copies } = instance.repetition(declaration);
    const copy = copies.find(({ key }) => String(key) === search.keys[0]) ?? copies[0];
    if (!copy) return;
    const [picked, ...keys] = copy.key === undefined ? search.keys : search.keys.slice(1);
    if (picked === OWN_KEY) {
      const repeater = expressionOf(block, "for_each");
      if (repeater) this.onward({ expression: repeater, scope: instance.scope(file) }, search, search.keys);
      return;
    }
    const attribute = named(picked);
    const child = kind === "module" ? instance.child(declaration, copy) : undefined;
    if (child) {
      const outputs = attribute
        ? [`output.${attribute}`]
        : [...child.module.declared.keys()].filter((one) => one.startsWith("output."));
      for (const output of outputs.flatMap((one) => definitionOf(child, one) ?? []))
        this.onward(output, { ...search, isWhole: search.isWhole && attribute !== undefined }, keys, output.link);
      return;
    }
    this.sources.push({ node, scope, declaration, attribute, links, isOnlyChoice });
    const own =
      kind === "module"
        ? undefined
        : argumentOf(block, type === "terraform_data" && attribute === "output" ? "input" : (attribute ?? ""));
    if (!own) this.end("unknown", file.header(block), search, whyNotInCode(declaration, instance.prefix, attribute));
    // What a data source gives rests on all that it is asked.
    const behind = own ? [own] : kind === "data" ? allArguments(block) : [];
    for (const argument of behind) {
      if (/^(count|for_each|depends_on|provider)$/.test(argument.name)) continue;
      if (isIgnored(block, [argument.name])) {
        this.end(
          "unknown",
          file.place(argument),
          search,
          `\`${address}\` ignores changes to \`${argument.name}\`, so only the state has its value`,
        );
        continue;
      }
      const link = {
        place: file.place(argument),
        text: `\`${address}\` has it in \`${argument.name}\``,
        address,
        instance,
      };
      this.onward(
        { expression: argument.value, scope: copy.scope },
        { ...search, isWhole: search.isWhole && !!own },
        own ? keys : [],
        link,
      );
    }
  }
}

function named(key: string | undefined): string | undefined {
  return key?.startsWith("\0") ? undefined : key;
}

function holdsKeys(value: Value | undefined, [key, ...rest]: Keys): boolean {
  return key === undefined || value?.kind !== "map" ? value !== undefined : holdsKeys(value.entries.get(key), rest);
}

function whyNotInCode({ address, kind, type }: Declaration, prefix: string, attribute: string | undefined): string {
  const [name, what] = [`\`${prefix}${address}\``, attribute ? `\`${attribute}\`` : "its values"];
  if (kind === "module") return `${name} gives ${what}, and that module's code is not here. \`init\` downloads it`;
  if (type === "terraform_remote_state") return `${name} reads it from the state of another root module`;
  return kind === "resource"
    ? `${name} gets ${what} from the cloud, when it is created`
    : `${name} reads ${what} from the cloud, during the plan`;
}

/** `["a", "b"]` for the `.a.b` that follows a `[*]`. */
function picksOf(node: Expression): string[] {
  if (node.kind === "attribute") return [...picksOf(node.of), node.name];
  return node.kind === "index" ? [...picksOf(node.of), ANY] : [];
}

/** Both the sources and the endings, in one walk. */
export function traced(
  expression: Expression,
  scope: Scope,
  keys: Keys,
  wantsLines: boolean,
): Pick<Tracer, "sources" | "endings"> {
  const tracer = new Tracer(wantsLines);
  tracer.visit(expression, { scope, keys, links: [], isOnlyChoice: true, isWhole: true });
  return tracer;
}

/** Each call, variable and block that the value of an expression is made from. A branch that is not taken is left out. */
export function sourcesOf(expression: Expression, scope: Scope, keys: Keys = []): ValueSource[] {
  return traced(expression, scope, keys, false).sources;
}

/** Each place where the value of an expression, or a part of it, is written. */
export function endingsOf(expression: Expression, scope: Scope, keys: Keys = []): Ending[] {
  return traced(expression, scope, keys, true).endings;
}
