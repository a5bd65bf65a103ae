import { isWithinFolder, relativeWithSlashes, staysInside } from "../../base/files/paths.ts";
import { blocksOf, entryOf, expressionOf, namesIn, plainText } from "../../hcl/syntax/tree.ts";
import { blocksOfKind, callsLeaving, type Declaration, type Module } from "../../repository/module.ts";
import { providerPinsOf } from "../../repository/pins.ts";
import { isInert, type ProviderUse, providerUses, resourcesOf } from "../../repository/providers.ts";
import type { SourceFile } from "../../repository/source-file.ts";

// Allow-lists: what a later release of the language adds is refused until it is known to be safe.
const BLOCKS = [
  "terraform",
  "language",
  "variable",
  "locals",
  "output",
  "resource",
  "data",
  "module",
  "moved",
  "removed",
  "import",
  "check",
];
const SETTINGS = ["required_version", "required_providers"];

type Objection = readonly [file: SourceFile, what: string];

/** The one data source that needs no provider, in the one form that reads only a file of the practice folder. */
function readsLocalState({ kind, type, block }: Declaration): boolean {
  const config = expressionOf(block, "config");
  return (
    kind === "data" &&
    type === "terraform_remote_state" &&
    namesIn(block).sort().join() === "backend,config" &&
    plainText(expressionOf(block, "backend")) === "local" &&
    config?.kind === "object" &&
    config.entries.length === 1 &&
    staysInside(plainText(entryOf(config, "path")) ?? "")
  );
}

/** Every use of a provider, but the lesson's made-up one and the built-in one that `readsLocalState` implies. */
function strangeProviders(module: Module, offered: string | undefined): ProviderUse[] {
  const pins = providerPinsOf(module);
  const others = { ...module, blocks: module.blocks.filter((block) => !readsLocalState(block)) };
  return providerUses(others).filter(({ configuration }) => {
    const own = pins.filter(({ name }) => name === configuration);
    return own.length === 0 || own.some(({ source }) => source !== offered);
  });
}

function* objections(module: Module, root: string, provisioners: boolean, offered?: string): Generator<Objection> {
  for (const { file, block } of blocksOfKind(module, "terraform")) {
    const setting = namesIn(block).find((name) => !SETTINGS.includes(name));
    if (setting) yield [file, `a \`${setting}\` setting`];
  }
  for (const { file, block } of resourcesOf(module).filter((one) => !isInert(one) && !readsLocalState(one))) {
    yield [file, `\`${block.labels.join(".")}\`, which needs a provider`];
  }
  for (const { file, configuration } of strangeProviders(module, offered))
    yield [file, `the provider \`${configuration}\``];
  for (const { file, name } of callsLeaving(module, (folder) => isWithinFolder(root, folder))) {
    yield [file, `the module "${name}", from outside the practice folder`];
  }
  for (const { file, block } of [...resourcesOf(module), ...blocksOfKind(module, "removed")]) {
    for (const { labels } of blocksOf(block, "provisioner")) {
      if (!provisioners || labels[0] !== "local-exec") yield [file, `a \`${labels[0]}\` provisioner`];
    }
  }
  for (const { source } of module.files) {
    const type = namesIn(source.parse()).find((name) => !BLOCKS.includes(name));
    if (type) yield [source, `a block of the type \`${type}\``];
  }
}

/** Why a practice configuration must not be planned or applied. Files that did not parse are the caller's to refuse. */
export function refusalOf(
  root: string,
  modules: readonly Module[],
  provisioners: boolean,
  offered?: string,
): string | undefined {
  for (const module of modules) {
    for (const [file, what] of objections(module, root, provisioners, offered)) {
      return `${relativeWithSlashes(root, file.path)} has ${what}. Practice runs only \`terraform_data\`, on this machine. Remove it, or reset the exercise.`;
    }
  }
  return undefined;
}
