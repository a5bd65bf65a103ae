// `validate` never looks at a value, and a test may give its own. So the validations are judged on a configuration
// that is built from variables, locals and local module calls alone: it holds nothing that could reach a provider.

import { join } from "node:path";
import { type Argument, argumentOf, blocksOf, type Expression } from "../../hcl/syntax/tree.ts";
import { isLoopName, walk } from "../../hcl/syntax/walk.ts";
import { isOverride } from "../../repository/file-names.ts";
import { callsOf, type Declaration, type Module, moduleTree, variablesOf } from "../../repository/module.ts";
import { type Excerpt, excerptsText } from "./excerpt.ts";

/** Their results come from a provider, from files, or only with an apply. */
const OUTSIDE_FUNCTION = /::|^(file\w*|templatefile|abspath|timestamp|uuid|bcrypt)$/;
const REPETITION = ["count", "for_each"];

export interface VariablesOnly {
  /** Texts by relative path. Each call has a folder of its own. */
  readonly files: Map<string, string>;
  /** The real folder behind each of those. */
  readonly origins: Map<string, string>;
  /** The variables, such as `module.app.var.size`, with a validation that is kept, and with one that is not. */
  readonly judged: Set<string>;
  readonly unjudged: Set<string>;
  /** The root's variables and locals that it holds. */
  readonly known: ReadonlySet<string>;
}

function restsOn(known: ReadonlySet<string>, expression: Expression): boolean {
  let rests = true;
  walk(expression, (node, ancestors) => {
    if (node.kind === "call" && OUTSIDE_FUNCTION.test(node.name)) rests = false;
    if (node.kind !== "name" || isLoopName(node.name, node, ancestors)) return;
    const parent = ancestors.at(-1);
    if (parent?.kind === "object" && parent.entries.some(({ key }) => key === node)) return;
    if (parent?.kind !== "attribute" || !known.has(`${node.name}.${parent.name}`)) rests = false;
  });
  return rests;
}

export function hasValidations(module: Module): boolean {
  const validates = ({ block }: Declaration): boolean => blocksOf(block, "validation").length > 0;
  return moduleTree(module).some((one) => variablesOf(one).some(validates));
}

/** An override in the other syntax cannot be written into one block with what it changes. */
function hasOneSyntax({ file, block }: Declaration): boolean {
  return block.arguments.every((argument) => file.onDisk(argument).file.isJson === file.isJson);
}

/** The variables that have a value, and the locals that follow from them. */
function knownIn(module: Module, hasValue: (variable: Declaration) => boolean): Set<string> {
  const given = variablesOf(module).filter((variable) => hasValue(variable) && hasOneSyntax(variable));
  const known = new Set(given.map(({ address }) => address));
  for (let size = -1; size !== known.size; ) {
    size = known.size;
    for (const [name, { argument }] of module.locals) {
      if (!known.has(`local.${name}`) && restsOn(known, argument.value)) known.add(`local.${name}`);
    }
  }
  return known;
}

interface ModuleInCall {
  readonly module: Module;
  readonly folder: string;
  /** Such as "module.app.". */
  readonly prefix: string;
  readonly hasValue: (variable: Declaration) => boolean;
}

function addModule(result: VariablesOnly, { module, folder, prefix, hasValue }: ModuleInCall): void {
  const known = knownIn(module, hasValue);
  const files = new Map<string, Excerpt[]>();
  const keep = (fileName: string, excerpt: Excerpt): void => {
    const name = isOverride(fileName) ? fileName.replace("override.", "override-values.") : fileName;
    files.set(name, [...(files.get(name) ?? []), excerpt]);
  };

  for (const { address, block, file, fileName } of variablesOf(module)) {
    const rules = blocksOf(block, "validation");
    const kept = rules.filter(
      (rule) => known.has(address) && rule.arguments.every(({ value }) => restsOn(known, value)),
    );
    if (kept.length > 0) result.judged.add(prefix + address);
    if (kept.length < rules.length) result.unjudged.add(prefix + address);
    const blocks = kept.map((rule) => ({ file, block: rule, arguments: rule.arguments }));
    if (known.has(address)) keep(fileName, { file, block, arguments: block.arguments, blocks });
  }

  for (const { block, file, fileName } of module.blocks.filter(({ kind }) => kind === "locals")) {
    const kept = block.arguments.filter(
      (one) => known.has(`local.${one.name}`) && module.locals.get(one.name)?.argument === one,
    );
    if (kept.length > 0) keep(fileName, { file, block, arguments: kept });
  }

  for (const call of callsOf(module)) {
    const { address, block, file, fileName } = call;
    const child = module.children.get(address);
    if (!child || !hasValidations(child)) continue;
    const repetition = block.arguments.filter(({ name }) => REPETITION.includes(name));
    if (!hasOneSyntax(call) || !repetition.every(({ value }) => restsOn(known, value))) {
      result.unjudged.add(prefix + address);
      continue;
    }
    const inCall = new Set([...known, "each.key", "each.value", "count.index"]);
    const isGiven = (variable: Declaration): boolean => {
      const given = argumentOf(block, variable.name);
      return hasOneSyntax(variable) && (given ? restsOn(inCall, given.value) : !!argumentOf(variable.block, "default"));
    };
    const names = ["source", ...REPETITION, ...variablesOf(child).flatMap((one) => (isGiven(one) ? one.name : []))];
    const kept = block.arguments.filter(({ name }: Argument) => names.includes(name));
    const inner = `called-${result.origins.size}`;
    result.origins.set(inner, child.folder);
    keep(fileName, { file, block, arguments: kept, source: `${folder ? ".." : "."}/${inner}` });
    addModule(result, { module: child, folder: inner, prefix: `${prefix}${address}.`, hasValue: isGiven });
  }

  // The engine wants a file in every module.
  if (files.size === 0) files.set("main.tf", []);
  for (const [name, excerpts] of files) result.files.set(join(folder, name), excerptsText(excerpts));
}

/**
 * `supplied` names the root's variables that get a value from outside, and `unknown` those whose value is not at hand.
 * The modules must not call each other.
 */
export function variablesOnly(root: Module, supplied: ReadonlySet<string>, unknown: readonly string[]): VariablesOnly {
  const hasValue = ({ name, block }: Declaration): boolean =>
    !unknown.includes(name) && (supplied.has(name) || !!argumentOf(block, "default"));
  const known = knownIn(root, hasValue);
  const result: VariablesOnly = { files: new Map(), origins: new Map(), judged: new Set(), unjudged: new Set(), known };
  addModule(result, { module: root, folder: "", prefix: "", hasValue });
  return result;
}
