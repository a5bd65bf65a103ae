// Where a value comes from: through locals, variables, outputs, loops and the arguments of other blocks.

import {
  evaluate,
  isNull,
  type ModuleInstance,
  type Related,
  type Scope,
  textOf,
  truthOf,
} from "../../source/sdk/rules.ts";
import type { Call, Declaration, Expression, For, Part } from "../../source/sdk/syntax.ts";
import { allArguments, argumentOf, contains, dottedPath, expressionOf } from "../../source/sdk/syntax.ts";
import { isIgnored } from "./lifecycle.ts";

/** One name that a value passes through. */
export interface Link extends Related {
  readonly address: string;
  readonly instance: ModuleInstance;
}

export interface ValueSource {
  /** The call, or the reference to the block. */
  readonly node: Expression;
  readonly scope: Scope;
  /** A resource, a data source or a variable. Undefined for a call. */
  readonly declaration?: Declaration;
  /** The attribute that is read. Undefined when the whole object is. */
  readonly attribute?: string;
  /** From the source to where the search began. */
  readonly links: readonly Link[];
  /** False when a condition or a fallback could choose another value. */
  readonly isOnlyChoice: boolean;
}

/** A key or an index that cannot be told. */
const ANY = "*";

interface Search {
  readonly scope: Scope;
  /** What is picked from the value afterwards, such as `["web", "ami"]`. */
  readonly keys: readonly string[];
  readonly links: readonly Link[];
  readonly isOnlyChoice: boolean;
  /** The collection behind each name of a `for`. */
  readonly loops?: ReadonlyMap<string, { readonly collection: Expression; readonly search: Search }>;
}

const FIRST_THAT_IS_SET = /^(try|coalesce|coalescelist)$/;
const KEEPS_SHAPE = /^(to(list|map|set)|(non)?sensitive|one|compact|distinct|slice)$/;
const JOINS_LISTS = /^(concat|flatten|sort|reverse|values)$/;
const isPosition = (key: string | undefined): boolean => key === ANY || /^\d+$/.test(key ?? "");
const holds = ({ block }: Declaration, node: Expression): boolean =>
  block.arguments.some((one) => contains(one, node)) || block.blocks.some((one) => contains(one, node));

class Finder {
  readonly found: ValueSource[] = [];
  private readonly seen = new Map<ModuleInstance, Set<string>>();

  visit(node: Expression | Part, search: Search): void {
    const { scope, keys } = search;
    if (node.kind === "literal" || node.kind === "text" || keys.length > 12) return;
    if (!scope.instance.budget.enter(scope.file)) return;
    try {
      this.step(node, search);
    } finally {
      scope.instance.budget.leave();
    }
  }

  private all(nodes: readonly (Expression | Part)[], search: Search, keys: readonly string[] = []): void {
    for (const node of nodes) this.visit(node, { ...search, keys });
  }

  private step(node: Expression | Part, search: Search): void {
    const { scope, keys } = search;
    const [key, ...rest] = keys;
    if (node.kind === "parentheses") this.visit(node.inner, search);
    else if (node.kind === "interpolation") this.visit(node.expression, search);
    else if (node.kind === "template") this.all(node.parts, search, node.parts.length === 1 ? keys : []);
    else if (node.kind === "if") this.all([...node.yes, ...node.no], { ...search, isOnlyChoice: false });
    else if (node.kind === "repeat") this.all([node.collection, ...node.body], search);
    else if (node.kind === "binary") this.all([node.left, node.right], search);
    else if (node.kind === "unary") this.all([node.operand], search);
    else if (node.kind === "index") this.all([node.of], search, [this.keyOf(node.key, scope), ...keys]);
    else if (node.kind === "splat") this.all([node.of], search, [key ?? ANY, ...picksOf(node.each), ...rest]);
    else if (node.kind === "call") this.call(node, search);
    else if (node.kind === "for") this.loop(node, search);
    else if (node.kind === "attribute") this.reference(node, search);
    else if (node.kind === "name") {
      const loop = search.loops?.get(node.name);
      if (loop) this.visit(loop.collection, { ...search, loops: loop.search.loops, keys: [ANY, ...keys] });
    } else if (node.kind === "tuple") {
      const item = node.items[Number(key)];
      this.all(item ? [item] : node.items, search, isPosition(key) ? rest : keys);
    } else if (node.kind === "object") {
      const picked = node.entries.filter(
        (one) => !key || key === ANY || [key, ANY].includes(this.keyOf(one.key, scope)),
      );
      for (const { value } of picked) this.visit(value, { ...search, keys: rest });
    } else if (node.kind === "conditional") {
      const truth = truthOf(evaluate(node.condition, scope));
      const branches = truth === undefined ? [node.yes, node.no] : [truth ? node.yes : node.no];
      this.all(branches, { ...search, isOnlyChoice: false }, keys);
    }
  }

  private keyOf(key: Expression, scope: Scope): string {
    return textOf(evaluate(key, scope)) ?? ANY;
  }

  private loop(node: For, search: Search): void {
    const loops = new Map(search.loops).set(node.valueName, { collection: node.collection, search });
    const keys = node.key || isPosition(search.keys[0]) ? search.keys.slice(1) : search.keys;
    this.visit(node.value, { ...search, loops, keys });
  }

  private call(node: Call, search: Search): void {
    const { scope, keys, links, isOnlyChoice } = search;
    const { name, args } = node;
    const [first, second] = args;
    this.found.push({ node, scope, links, isOnlyChoice });
    const untilSettled = (options: readonly Expression[], settles: (option: Expression) => boolean): void => {
      const last = options.findIndex(settles);
      const left = last < 0 ? options : options.slice(0, last + 1);
      this.all(left, { ...search, isOnlyChoice: isOnlyChoice && options.length === 1 }, keys);
    };
    const hasKey = (map: Expression, key: string | undefined): boolean => {
      const value = evaluate(map, scope);
      return key !== undefined && value.kind === "map" && value.entries.has(key);
    };
    if (FIRST_THAT_IS_SET.test(name))
      untilSettled(args, (option) => {
        const value = evaluate(option, scope);
        return name === "try" ? value.kind === "known" || isNull(value) : Boolean(textOf(value));
      });
    else if (name === "merge" && !node.expands) untilSettled(args.toReversed(), (map) => hasKey(map, keys[0]));
    else if (name === "merge") this.all(args, search, [ANY, ...keys]);
    else if ((name === "lookup" || name === "element") && first && second) {
      const key = this.keyOf(second, scope);
      this.all([first], search, [key, ...keys]);
      if (!hasKey(first, key)) this.all(args.slice(2), { ...search, isOnlyChoice: false }, keys);
    } else if (KEEPS_SHAPE.test(name)) this.all(args, search, name === "one" ? [ANY, ...keys] : keys);
    else if (JOINS_LISTS.test(name)) this.all(args, search, keys.length > 0 ? [ANY, ...keys.slice(1)] : []);
    else this.all(args, search);
  }

  private reference(node: Expression & { kind: "attribute" }, search: Search): void {
    const { scope, keys } = search;
    const { instance, file } = scope;
    const path = dottedPath(node) ?? [];
    const [root = "", name = ""] = path;
    if (path.length !== (root === "data" || root === "ephemeral" ? 3 : 2) || search.loops?.has(root)) {
      this.all([node.of], search, [node.name, ...keys]);
      return;
    }
    const address = path.join(".");
    if (address === "each.value") {
      const owner = instance.module.repeatable.find((one) => one.file === file && holds(one, node));
      const collection = expressionOf(owner?.block, "for_each");
      const key = this.keyOf({ ...node, name: "key" }, scope);
      if (collection && !contains(collection, node)) this.all([collection], search, [key, ...keys]);
      return;
    }
    const seen = this.seen.get(instance) ?? new Set();
    const visit = `${address} ${keys.join(" ")}`;
    if (seen.has(visit)) return;
    this.seen.set(instance, seen.add(visit));
    const local = root === "local" ? instance.module.locals.get(name) : undefined;
    const declaration = instance.module.declared.get(address);
    if (local) {
      const link = { place: local.file.place(local.argument), text: `\`${address}\` is built from it` };
      this.onward(local.argument.value, instance.scope(local.file), search, keys, { ...link, address, instance });
    } else if (declaration?.kind === "variable") this.variable(node, declaration, search);
    else if (declaration) this.block(node, declaration, search);
  }

  private onward(node: Expression, scope: Scope, from: Search, keys: readonly string[], link: Link): void {
    this.visit(node, { scope, keys, links: [link, ...from.links], isOnlyChoice: from.isOnlyChoice });
  }

  private variable(node: Expression, declaration: Declaration, search: Search): void {
    const { scope, keys, links, isOnlyChoice } = search;
    const { address, name } = declaration;
    this.found.push({ node, scope, declaration, attribute: keys.at(-1), links, isOnlyChoice });
    const input = scope.instance.caller && scope.instance.inputs?.(name);
    if (!input?.written) return;
    const link = { place: input.place, text: `it is passed to the module as \`${address}\`` };
    this.onward(input.written.expression, input.written.scope, search, keys, {
      ...link,
      address,
      instance: scope.instance,
    });
  }

  private block(node: Expression, declaration: Declaration, search: Search): void {
    const { scope, links, isOnlyChoice } = search;
    const { instance } = scope;
    const { address, block, file, kind, type } = declaration;
    const { copies } = instance.repetition(declaration);
    const copy = copies.find(({ key }) => String(key) === search.keys[0]) ?? copies[0];
    if (!copy) return;
    const [picked, ...keys] = copy.key === undefined ? search.keys : search.keys.slice(1);
    const attribute = picked === ANY ? undefined : picked;
    if (kind === "module") {
      const child = instance.child(declaration, copy);
      const output = child?.module.declared.get(`output.${attribute}`);
      const value = output && argumentOf(output.block, "value");
      if (!child || !output || !value) return;
      const link = { place: output.file.place(value), text: `the output \`${output.name}\` returns it` };
      const through = { ...link, address: output.address, instance: child };
      this.onward(value.value, child.scope(output.file), search, keys, through);
      return;
    }
    this.found.push({ node, scope, declaration, attribute, links, isOnlyChoice });
    const own = argumentOf(block, type === "terraform_data" && attribute === "output" ? "input" : (attribute ?? ""));
    // What a data source gives rests on all that it is asked.
    const behind = own ? [own] : kind === "data" ? allArguments(block) : [];
    for (const argument of behind) {
      if (/^(count|for_each|depends_on|provider)$/.test(argument.name) || isIgnored(block, [argument.name])) continue;
      const link = { place: file.place(argument), text: `\`${address}\` has it in \`${argument.name}\`` };
      this.onward(argument.value, copy.scope, search, own ? keys : [], { ...link, address, instance });
    }
  }
}

/** `["a", "b"]` for the `.a.b` that follows a `[*]`. */
function picksOf(node: Expression): string[] {
  if (node.kind === "attribute") return [...picksOf(node.of), node.name];
  return node.kind === "index" ? [...picksOf(node.of), ANY] : [];
}

/** Each call, variable and block that the value of an expression is made from. A branch that is not taken is left out. */
export function sourcesOf(expression: Expression, scope: Scope, keys: readonly string[] = []): ValueSource[] {
  const finder = new Finder();
  finder.visit(expression, { scope, keys, links: [], isOnlyChoice: true });
  return finder.found;
}

/** Whether a caller or a condition can choose another value. `ignore_changes` would hide that choice too. */
export function canBeChosenOtherwise({ isOnlyChoice, links }: ValueSource): boolean {
  return !isOnlyChoice || links.some(({ address }) => address.startsWith("var."));
}
