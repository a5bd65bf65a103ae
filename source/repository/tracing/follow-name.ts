// How the tracer passes through a name: a variable, a local, an iterator, a module's output or another block.

import {
  allArguments,
  argumentOf,
  dottedPath,
  type Expression,
  expressionOf,
  plainText,
} from "../../hcl/syntax/tree.ts";
import { isIgnored } from "../lifecycle.ts";
import type { Declaration } from "../module.ts";
import { evaluate } from "../values/evaluate.ts";
import { textOf, type Value } from "../values/value.ts";
import { definitionOf, repeaterBehind, type Written } from "./definitions.ts";
import { ANY, hasValue, isByValue, type Keys, keyedMembers, OWN_KEY, optionalDefault } from "./keys.ts";
import type { Search, Tracer } from "./tracer.ts";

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

export function followName(tracer: Tracer, node: Expression & { kind: "attribute" }, search: Search): void {
  const { scope, keys } = search;
  const { instance } = scope;
  const path = dottedPath(node) ?? [];
  const [root = "", name = ""] = path;
  if (path.length !== (root === "data" || root === "ephemeral" ? 3 : 2) || search.loops?.has(root)) {
    tracer.all([node.of], search, [node.name, ...keys]);
    return;
  }
  const address = path.join(".");
  const declaration = instance.module.declared.get(address);
  const isIterator = !declaration && root !== "var" && root !== "local" && (name === "value" || name === "key");
  const collection = isIterator ? repeaterBehind(root, node, scope) : undefined;
  if (collection) {
    followIterator(tracer, node, collection, search);
    return;
  }
  if (!tracer.isNew(instance, `${address} ${search.isWhole} ${keys.join(" ")}`)) return;
  const definition = definitionOf(instance, address);
  if (root === "var") followVariable(tracer, node, declaration, search);
  else if (definition) tracer.onward(definition, search, keys, definition.link);
  else if (declaration) followBlock(tracer, node, declaration, search);
  else if (!throughValue(tracer, node, search)) tracer.computed(node, [], search);
}

/** `each.value`, `each.key`, and the same of a `dynamic` block. */
function followIterator(
  tracer: Tracer,
  node: Expression & { kind: "attribute" },
  collection: Expression,
  search: Search,
): void {
  const { scope, keys } = search;
  if (node.name === "key" && !tracer.wantsLines) return;
  const all = evaluate(collection, scope);
  const own = evaluate({ ...node, name: all.kind === "list" && all.type !== "list" ? "value" : "key" }, scope);
  const key = keyedMembers(all).find(([one]) => one === textOf(own) || hasValue(one, own))?.[0] ?? textOf(own) ?? ANY;
  const link = {
    place: scope.file.place(collection),
    text: "`for_each` repeats over it",
    address: "",
    instance: scope.instance,
  };
  const links = tracer.wantsLines ? [link, ...search.links] : search.links;
  tracer.all([collection], { ...search, links }, [key, ...(node.name === "key" && !isByValue(key) ? [OWN_KEY] : keys)]);
}

/** For what only the evaluator knows, such as an included Terragrunt file. Returns whether it led anywhere. */
export function throughValue(tracer: Tracer, node: Expression, search: Search): boolean {
  const { scope, keys } = search;
  if (!tracer.wantsLines) return false;
  let value: Value | undefined = evaluate(node, scope);
  for (const [at, key] of keys.entries()) {
    const written: Written | undefined = value?.kind === "map" ? value.written?.get(key) : undefined;
    if (written) {
      const link = { place: scope.file.place(node), text: "it is read here", address: key, instance: scope.instance };
      tracer.onward(written, search, keys.slice(at + 1), link);
      return true;
    }
    if (value?.kind !== "unknown")
      value = value?.kind === "lazy" ? value.get(key) : value?.kind === "map" ? value.entries.get(key) : undefined;
  }
  // An unknown that passed through here is followed by its code. One that starts here has none.
  const origin = value?.kind === "unknown" && !value.origin.from ? value.origin : undefined;
  if (!origin || (node.kind === "call" && origin.place.start !== node.start)) return false;
  tracer.end("unknown", origin.place, search, origin.text);
  return true;
}

function followVariable(
  tracer: Tracer,
  node: Expression & { kind: "attribute" },
  declaration: Declaration | undefined,
  search: Search,
): void {
  const { scope, keys, links, isOnlyChoice } = search;
  const { instance } = scope;
  const address = `var.${node.name}`;
  if (declaration)
    tracer.sources.push({ node, scope, declaration, attribute: named(keys.at(-1)), links, isOnlyChoice });
  const [input, definition] = [instance.inputs?.(node.name), definitionOf(instance, address)];
  if (declaration && keys.length > 0 && tracer.wantsLines) {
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
      tracer.onward({ ...fallback, scope: instance.scope(declaration.file) }, search, fallback.keys, link);
      return;
    }
  }
  const doubt = input?.rival?.value();
  if (doubt?.kind === "unknown")
    tracer.end("unknown", doubt.origin.place, { ...search, isWhole: false }, doubt.origin.text);
  if (definition) tracer.onward(definition, search, keys, definition.link);
  else if (input?.within?.length) {
    const link = { place: input.place, text: `it is given as \`${address}\``, address, instance };
    const way = [node.name, ...keys];
    const holder = input.within.find((one) => holdsKeys(evaluate(one.expression, one.scope), way));
    for (const written of holder ? [holder] : input.within) tracer.onward(written, search, way, link);
  } else if (input) {
    const value = input.value();
    tracer.end(
      value.kind === "unknown" ? "unknown" : "literal",
      input.place,
      search,
      value.kind === "unknown" ? value.origin.text : undefined,
    );
  } else if (declaration) {
    const reason = `\`${address}\` has no value in the code. Whoever runs the plan gives it, with \`-var\`, \`TF_VAR_${node.name}\` or a file that is not here`;
    tracer.end("unknown", declaration.file.header(declaration.block), search, reason);
  } else tracer.end("unknown", scope.file.place(node), search, `No file of this module declares \`${address}\``);
}

function followBlock(tracer: Tracer, node: Expression, declaration: Declaration, search: Search): void {
  const { scope, links, isOnlyChoice } = search;
  const { instance } = scope;
  const { address, block, file, kind, type } = declaration;
  const { copies } = instance.repetition(declaration);
  const copy = copies.find(({ key }) => String(key) === search.keys[0]) ?? copies[0];
  if (!copy) return;
  const [picked, ...keys] = copy.key === undefined ? search.keys : search.keys.slice(1);
  if (picked === OWN_KEY) {
    const repeater = expressionOf(block, "for_each");
    if (repeater) tracer.onward({ expression: repeater, scope: instance.scope(file) }, search, search.keys);
    return;
  }
  const attribute = named(picked);
  const child = kind === "module" ? instance.child(declaration, copy) : undefined;
  if (child) {
    const outputs = attribute
      ? [`output.${attribute}`]
      : [...child.module.declared.keys()].filter((one) => one.startsWith("output."));
    for (const output of outputs.flatMap((one) => definitionOf(child, one) ?? []))
      tracer.onward(output, { ...search, isWhole: search.isWhole && attribute !== undefined }, keys, output.link);
    return;
  }
  tracer.sources.push({ node, scope, declaration, attribute, links, isOnlyChoice });
  const own =
    kind === "module"
      ? undefined
      : argumentOf(block, type === "terraform_data" && attribute === "output" ? "input" : (attribute ?? ""));
  if (!own) tracer.end("unknown", file.header(block), search, whyNotInCode(declaration, instance.prefix, attribute));
  // What a data source gives rests on all that it is asked.
  const behind = own ? [own] : kind === "data" ? allArguments(block) : [];
  for (const argument of behind) {
    if (/^(count|for_each|depends_on|provider)$/.test(argument.name)) continue;
    if (isIgnored(block, [argument.name])) {
      tracer.end(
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
    tracer.onward(
      { expression: argument.value, scope: copy.scope },
      { ...search, isWhole: search.isWhole && !!own },
      own ? keys : [],
      link,
    );
  }
}
