// From what a person typed to the values that it names: an address, FILE:LINE, or a word.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { distance } from "fastest-levenshtein";
import { InputError } from "../../base/errors.ts";
import { realPath } from "../../base/files/paths.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { listed, quoted } from "../../base/text/words.ts";
import { type Address, parseAddress, pickedBy } from "../../hcl/address.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { Layout } from "../../repository/deployments/layout.ts";
import { rootInstanceOf } from "../../repository/deployments/root-instance.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { withoutUnknownKeys } from "../../repository/evaluation/repetition.ts";
import { blocksBelow, instancesBelow } from "../../repository/tracing/contents.ts";
import { type Located, locate, membersOfLocated } from "../../repository/tracing/locate.ts";
import { everythingIn, type Fit, matchesIn, valuesAt } from "../../repository/tracing/search.ts";
import { type Row, rowOf } from "./rows.ts";

export interface TraceQuery {
  readonly query: string;
  readonly deployments: readonly Deployment[];
}

type Finder = (root: ModuleInstance, deployment: Deployment) => readonly Located[];

function rowsFrom(layout: Layout, deployments: readonly Deployment[], find: Finder): Row[] {
  const { repository } = layout;
  return deployments.flatMap((deployment) => {
    const rows = (): Row[] =>
      find(rootInstanceOf(deployment, repository), deployment).map((one) => rowOf(deployment, one));
    return repository.sources.guarded(deployment.folder, rows) ?? [];
  });
}

function inputsOf({ unit }: Deployment): readonly string[] {
  return unit?.inputNames() ?? [];
}

function byLine(layout: Layout, { deployments }: TraceQuery, name: string, line: number): Row[] {
  const { sources } = layout.repository;
  const found = [sources.cwd, layout.top].map((from) => resolve(from, name)).find((path) => existsSync(path));
  if (!found) throw new InputError(`There is no file ${name}. Give its path from this folder, as in \`main.tf:12\`.`);
  const at = { path: realPath(found), line };
  const rows = rowsFrom(layout, deployments, (root, deployment) => valuesAt(root, at, inputsOf(deployment)));
  if (rows.length > 0) return rows;
  throw new InputError(
    `No value that these deployments use starts at line ${line} of ${name}. Give the line of an argument, an entry or a block.`,
  );
}

/** In a module's own folder, its addresses need no `module.NAME.` before them. */
function byAddress(layout: Layout, { deployments }: TraceQuery, address: Address): Row[] {
  const { cwd } = layout.repository.sources;
  const isInModule = layout.modules.includes(cwd);
  return rowsFrom(layout, deployments, (root) => {
    const own = isInModule ? instancesBelow(root).filter(({ module }) => module.folder === cwd) : [];
    const found = own.flatMap((instance) => locate(instance, address));
    return found.length > 0 ? found : locate(root, address);
  });
}

/** A match that only hands its value on to another match adds nothing. */
function withoutStepsOnTheWay(rows: readonly Row[]): Row[] {
  const seen = new Set<string>();
  return rows.filter(({ isFinal, setAt, shown }) => {
    const value = `${setAt.file.where(setAt)} ${shown}`;
    const isNew = !seen.has(value);
    seen.add(value);
    return isFinal || isNew;
  });
}

async function byWord(layout: Layout, { query, deployments }: TraceQuery): Promise<Row[]> {
  const { argumentsOfThings, TOP_RANK } = await import("./things.ts");
  let best: Fit = 1;
  const found = deployments.flatMap((deployment) => {
    const [fits, ranks] = [new Map<string, Fit>(), new Map<string, number>()];
    const rows = rowsFrom(layout, [deployment], (root) => {
      const named = argumentsOfThings(root, query);
      for (const [{ address }, rank] of named) ranks.set(address, rank);
      const matches = [
        ...named.map(([one]): [Located, Fit] => [one, 2]),
        ...matchesIn(root, inputsOf(deployment), query),
      ];
      for (const [{ address }, fit] of matches) fits.set(address, Math.max(fit, fits.get(address) ?? 0) as Fit);
      best = Math.max(best, Math.min(2, Math.max(0, ...new Set(fits.values())))) as Fit;
      return [...new Map(matches.flatMap(([one, fit]) => (fit >= best ? [[one.address, one] as const] : []))).values()];
    });
    return withoutStepsOnTheWay(rows).map((row) => ({
      row,
      fit: fits.get(row.address) ?? 0,
      rank: ranks.get(row.address) ?? 0,
    }));
  });
  // The size of the database comes before an argument that is called `database`.
  const isTop = ({ rank }: { readonly rank: number }): number => Number(rank === TOP_RANK);
  // A part of a longer word counts only where nothing fits better.
  return found
    .flatMap((one) => (one.fit >= best ? one : []))
    .sort((left, right) => isTop(right) - isTop(left) || right.fit - left.fit || right.rank - left.rank)
    .map(({ row }) => row);
}

const MOST_SEARCHED = 40;

/** Of all addresses, those whose ending is most like the one that was typed. */
function nearestAddresses(layout: Layout, { deployments }: TraceQuery, typed: Address): string[] {
  const wanted = typed.map(pickedBy);
  const alike = [...new Map(deployments.map((one) => [one.module ?? one, one])).values()].slice(0, MOST_SEARCHED);
  const addresses = alike.flatMap((deployment) => {
    const root = rootInstanceOf(deployment, layout.repository);
    const holder = typed
      .map((_, at) => (at < 2 ? [] : locate(root, typed.slice(0, at))))
      .findLast((found) => found.length > 0);
    const members = (holder ?? []).flatMap((one) => membersOfLocated(one).map(([, member]) => member));
    return [...blocksBelow(root), ...everythingIn(root, inputsOf(deployment)), ...members].map(
      ({ address }) => address,
    );
  });
  const scored = [...new Set(addresses)].map((address) => {
    const steps = parseAddress(address) ?? [];
    const spellings = [steps, steps.filter(({ kind }) => kind === "name")].map((one) => one.map(pickedBy));
    const scores = spellings.flatMap((names) => [
      distance(wanted.join("."), names.join(".")),
      distance(wanted.join("."), names.slice(-wanted.length).join(".")) + 0.5,
    ]);
    return { address: withoutUnknownKeys(address), score: Math.min(...scores) };
  });
  return scored
    .sort((left, right) => left.score - right.score)
    .slice(0, 5)
    .filter(({ score }, _, [first]) => score <= (first?.score ?? 0) + 3)
    .map(({ address }) => address);
}

/** Never empty: what matches nothing is refused, with the nearest addresses. */
export async function findRows(layout: Layout, asked: TraceQuery): Promise<Row[]> {
  const query = asked.query.trim();
  if (query === "") throw new InputError("Give an address, a word or FILE:LINE to look for.");
  const [, file, line] = /^(.+\.(?:tf|tofu|tfvars|hcl|json|ya?ml|csv|tpl|tftpl)):(\d+)(?::\d+)?$/.exec(query) ?? [];
  if (file) return byLine(layout, asked, file, Number(line));
  const address = parseAddress(query);
  const exact = address && address.length > 1 ? byAddress(layout, asked, address) : [];
  if (exact.length > 0) return exact;
  const isAddress = /^(var|local|module|data|output|[a-z\d]+_\w+)\.[^.]/.test(query);
  const found = isAddress && address ? [] : await byWord(layout, { ...asked, query });
  if (found.length > 0) return found;
  const environments = [...new Set(asked.deployments.map(({ environment }) => environment))];
  const where = asked.deployments.length < layout.deployments.length ? ` in ${listed(environments, "or")}` : "";
  const near = address ? nearestAddresses(layout, asked, isAddress ? address : address.slice(-1)) : [];
  const cause = isAddress
    ? `There is nothing at ${query}${where}.`
    : `No name and no value${where} has ${quoted(query)} in it.`;
  const remedy =
    near.length > 0
      ? `The nearest addresses are:\n${near.join("\n")}`
      : `\`${ownCommand("tour")}\` shows what is here.`;
  throw new InputError(`${cause} ${remedy}`);
}
