// No id or address is written into these files. Each state works them out from the code, so it can only take over the
// rules of its own groups, however many workspaces or backends share the code.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { blockEdit } from "../../../source/sdk/change.ts";
import type { ModuleInstance, Patch } from "../../../source/sdk/rules.ts";
import {
  type Expression,
  expressionOf,
  type FileEdit,
  type Module,
  type SourceFile,
} from "../../../source/sdk/syntax.ts";
import { blocks, Hcl, hcl, hclFile, lines, quote } from "../../../source/sdk/wizard.ts";
import { output } from "../configuration.ts";
import { handOver, importBlock, removedBlocks, type Taker, takerEntry } from "./hand-over.ts";

/** What one use of a module hands over, with addresses and code as that module has them. */
export interface Giving {
  readonly use: ModuleInstance;
  readonly from: readonly string[];
  readonly takers: readonly Taker[];
}

/** A module's one file: where it is, and its map of entries if it exists. */
interface HandOverPlace {
  readonly name: string;
  readonly path: string;
  readonly entries?: { readonly file: SourceFile; readonly map: Expression };
}

function placeIn({ module, sources }: ModuleInstance, isRoot: boolean): HandOverPlace {
  for (let number = 1; ; number++) {
    const name = number === 1 ? "hand_over" : `hand_over_${number}`;
    const path = join(module.folder, `${name.replaceAll("_", "-")}.tf`);
    const [declared, local] = [module.declared.get(`output.${name}`), module.locals.get(name)];
    if (!declared && !local && !existsSync(path) && !sources.overlay.has(path)) return { name, path };
    const map = isRoot ? local?.argument.value : !local && expressionOf(declared?.block, "value");
    // One with the guards for typed rules belongs to a wizard's run.
    const isOurs = declared?.file.path === path && !module.locals.has(`${name}_beside`);
    if (isOurs && map && map.kind === "object" && (!local || local.file === declared.file))
      return { name, path, entries: { file: declared.file, map } };
  }
}

function addEntries({ file, map }: NonNullable<HandOverPlace["entries"]>, entries: readonly Hcl[]): FileEdit {
  const text = blockEdit.laidOut(lines(entries)).replace(/^(?=.)/gm, `${file.indentAt(map.start)}  `);
  return file.insert(map.start + 1, `\n${text}`);
}

function inChild(place: HandOverPlace, entries: readonly Hcl[]): Patch {
  if (place.entries) return { edits: [addEntries(place.entries, entries)] };
  const purpose = "The rules that the root module imports. Delete this file together with the root module's.";
  const value = hcl`
    {
      ${lines(entries)}
    }
  `;
  return { edits: [], files: { [place.path]: hclFile(output(place.name, purpose, value)) } };
}

function inRoot({ name, path, entries }: HandOverPlace, from: readonly string[], takers: readonly Taker[]): Patch {
  if (!entries) return { edits: [], files: { [path]: hclFile(handOver({ from, takers, name })) } };
  const { file, map } = entries;
  const { start = 0 } = file.parse().blocks.find((block) => block.start < map.start && map.end < block.end) ?? {};
  const added = blocks([removedBlocks(from), ...takers.map((taker) => importBlock(taker, name))]);
  return {
    edits: [file.insert(start, `${blockEdit.laidOut(added)}\n\n`), addEntries(entries, takers.map(takerEntry))],
  };
}

/** One file in each root module, which later rules join. A child module passes its rules up through an output. */
export function handOverPatch(givings: readonly Giving[]): Patch & { readonly paths: readonly string[] } {
  const children = new Map<Module, { place: HandOverPlace; entries: Map<string, Hcl> }>();
  const roots = new Map<Module, { place: HandOverPlace; from: string[]; takers: Taker[] }>();
  for (const { use, from, takers } of givings) {
    const root = roots.get(use.root.module) ?? { place: placeIn(use.root, true), from: [], takers: [] };
    roots.set(use.root.module, root);
    root.from.push(...from.map((address) => use.prefix + address));
    for (const taker of takers) {
      let { key, rules } = taker;
      for (let inner = use; inner.caller; inner = inner.caller.instance) {
        const child = children.get(inner.module) ?? { place: placeIn(inner, false), entries: new Map() };
        children.set(inner.module, child);
        child.entries.set(key, hcl`${key} = ${rules}`);
        rules = new Hcl(`${inner.caller.call.address}.${child.place.name}[${quote(key)}]`);
        key = `${inner.caller.call.name}/${key}`;
      }
      root.takers.push({ ...taker, key, rules, to: use.prefix + taker.to });
    }
  }
  const patches = [
    ...[...children.values()].map(({ place, entries }) => inChild(place, [...entries.values()])),
    ...[...roots.values()].map(({ place, from, takers }) => inRoot(place, from, takers)),
  ];
  const edits = patches.flatMap((patch) => patch.edits);
  const paths = [...children.values(), ...roots.values()].map(({ place }) => place.path);
  return { edits, additions: edits, files: Object.assign({}, ...patches.map(({ files }) => files)), paths };
}
