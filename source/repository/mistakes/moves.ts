// `moved`, `removed` and `import` blocks that the rest of the code contradicts.

import { nearest } from "../../base/text/words.ts";
import { type Address, parseAddress, printAddress } from "../../hcl/address.ts";
import { argumentOf } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { blocksOfKind, type Declaration, type Module } from "../module.ts";
import type { Place } from "../source-file.ts";
import { wholeChildOf } from "./calls.ts";
import { sureCopiesOf } from "./certainty.ts";
import { keptFor, type Mistake, meantOr, mistake } from "./mistake.ts";

/** Each block on the way to an object, with its key if it has one. */
type Route = readonly { readonly address: string; readonly key: string | number | undefined }[];

interface End {
  readonly text: string;
  readonly route: Route;
  readonly place: Place;
}

function routeOf(steps: Address): Route | undefined {
  const [first, second, third] = steps;
  if (!first) return [];
  if (first.kind !== "name" || second?.kind !== "name" || first.name === "data") return undefined;
  const key = third?.kind === "key" ? third.key : undefined;
  const rest = routeOf(steps.slice(key === undefined ? 2 : 3));
  return rest && [{ address: `${first.name}.${second.name}`, key }, ...rest];
}

function endOf({ block, file }: Declaration, name: string): End | undefined {
  const argument = argumentOf(block, name);
  const steps = argument && parseAddress(file.slice(argument.value));
  const route = steps && routeOf(steps);
  return route && { text: printAddress(steps), route, place: file.place(argument) };
}

/** The module that would hold the last block of a route, if every call on the way can be followed. */
function holderOf(module: Module | undefined, [step, ...rest]: Route): Module | undefined {
  if (!module || !step || rest.length === 0) return module;
  const call = module.declared.get(step.address);
  return call && holderOf(wholeChildOf(module, call), rest);
}

function isStillThere(instance: ModuleInstance | undefined, [step, ...rest]: Route, isWhole: boolean): boolean {
  const declaration = step && instance?.module.declared.get(step.address);
  if (!instance || !declaration) return false;
  if (rest.length === 0 && isWhole) return true;
  const copy = sureCopiesOf(declaration, instance).find(({ key }) => key === step.key);
  return !!copy && (rest.length === 0 || isStillThere(instance.child(declaration, copy), rest, isWhole));
}

const movesOf = keptFor((module: Module) =>
  blocksOfKind(module, "moved").flatMap((declaration) => {
    const [from, to] = [endOf(declaration, "from"), endOf(declaration, "to")];
    return from && to ? { from, to } : [];
  }),
);

/** Only for an instance that exists, as the engine checks no other. */
export function moveMistakesIn(instance: ModuleInstance): Mistake[] {
  const earlier = new Map<string, string>();
  return movesOf(instance.module).flatMap(({ from, to }) => {
    const isWhole = from.route.at(-1)?.key === undefined && to.route.at(-1)?.key === undefined;
    const said = (message: string): Mistake => mistake("bad-move", from.place, `moved ${from.text}`, message);
    if (from.text === to.text)
      return said("This `moved` block has the same `from` and `to`. Remove it, or correct one of them.");
    if (isStillThere(instance, from.route, isWhole))
      return said(
        `This block says that \`${from.text}\` has moved, but the code still has it. Rename it to \`${to.text}\`, or remove this \`moved\` block.`,
      );
    const other = earlier.get(`${isWhole} ${from.text}`) ?? to.text;
    earlier.set(`${isWhole} ${from.text}`, other);
    return other === to.text
      ? []
      : said(
          `Another \`moved\` block already moves \`${from.text}\` to \`${other}\`. Remove one, or move from \`${other}\` here.`,
        );
  });
}

export const targetMistakesIn: (module: Module) => readonly Mistake[] = keptFor((module) =>
  module.blocks.flatMap((declaration) => {
    const { kind, block } = declaration;
    const isImport = kind === "import" && !argumentOf(block, "for_each");
    const end =
      module.complete && (isImport || kind === "removed") ? endOf(declaration, isImport ? "to" : "from") : undefined;
    const [holder, last] = [end && holderOf(module, end.route), end?.route.at(-1)?.address];
    if (!end || !holder || !last || holder.declared.has(last) === isImport) return [];
    if (!isImport) {
      const message = `This block says that \`${end.text}\` was removed, but the code still has it. Delete its block, or this \`removed\` block.`;
      return mistake("bad-move", end.place, `removed ${end.text}`, message);
    }
    const near = nearest(
      last,
      holder.repeatable.map(({ address }) => address),
    );
    const message = `This block imports into \`${end.text}\`, which the code does not have. ${meantOr(near, "Write its `resource` block, or remove this `import` block.")}`;
    return mistake("undeclared", end.place, `import ${end.text}`, message);
  }),
);
