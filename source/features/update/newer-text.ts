// The same answers may give other text today: tf-wizard, a pack or the code around the run has changed.
// `update` leaves that out unless it is asked for. The record keeps the old text, so the offer stays open.

import { posix } from "node:path";
import type { Files } from "../../base/files/paths.ts";
import { listed, quoted } from "../../base/text/words.ts";
import { referencesInBody } from "../../hcl/addresses.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import type { Placement } from "../../repository/record.ts";
import { isOptional } from "../new/fitted-paths.ts";
import { buildRun, type Run } from "../new/run.ts";
import { generatedBlocks } from "./generated-code.ts";
import { mergeText } from "./merge.ts";
import { isHclFile, mergeFiles, renaming } from "./merge-files.ts";
import type { Update } from "./plan.ts";

export interface NewerText {
  /** The recorded answers, with what they give today. It has no output if they no longer pass. */
  readonly run: Run;
  /** What would be different and why, in whole sentences. */
  readonly why: string;
}

/** What a run is written as when the newer text is left out. */
export interface OlderText {
  readonly files: Files;
  readonly placement: Placement | undefined;
  /** READMEs and the like that take the newer text all the same. */
  readonly renewed: readonly string[];
}

function causeOf({ record, setup: { scenario } }: Update): string {
  const [old, now] = [record.pack, scenario.team?.pack];
  if (old && now && old.version !== now.version)
    return `The pack ${quoted(now.name)} has gone from version ${old.version} to ${now.version}`;
  const writer = now ? `The pack ${quoted(now.name)}` : scenario.team ? "The module" : "tf-wizard";
  return `${writer}, or the code around these files, has changed since they were written`;
}

/** Undefined when taking today's text would change no file of the person's. */
export function newerTextOf(update: Update): NewerText | undefined {
  const { team } = update.setup.scenario;
  // A call cannot keep an input that its module has lost, so there is no older text to keep.
  if (team && !team.pack && Object.keys(update.record.answers).some((key) => !(key in update.recorded)))
    return undefined;
  const run = buildRun(update.setup, update.recorded);
  if (!run.output) return { run, why: `${causeOf(update)}, and your saved answers no longer fit.` };
  const { merges, removals } = mergeFiles(update, run);
  const changed = merges.filter(
    ({ merge, before }) => merge.conflicts.length > 0 || merge.text(() => "yours") !== before,
  );
  const paths = [...changed, ...removals].map(({ path }) => path);
  const why = `${causeOf(update)}. The same answers now give other text in ${listed(paths, "and", 6)}.`;
  return paths.length > 0 ? { run, why } : undefined;
}

/** Undefined stands for no file, and null for a file that both sides change in the same place. */
function carried(path: string, [recorded, base, wanted]: readonly (string | undefined)[]): string | undefined | null {
  if (base === wanted) return recorded;
  if (recorded === base || recorded === wanted) return wanted;
  if (recorded === undefined && isOptional(path)) return undefined;
  const merge = recorded && base && wanted ? mergeText(base, recorded, wanted, isHclFile(path)) : undefined;
  return merge?.conflicts.length === 0 ? merge.text(() => "yours") : null;
}

/** The files that refer to something which only the older or only the newer text declares. */
function danglingIn(files: Files, others: readonly Files[]): string[] {
  const declared = (all: Files): string[] => generatedBlocks(all).map(({ folder, address }) => `${folder} ${address}`);
  const present = new Set(declared(files));
  const absent = new Set(others.flatMap(declared).filter((one) => !present.has(one)));
  const dangles = ([path, text]: [string, string]): boolean =>
    path.endsWith(".tf") &&
    treeOf(text)
      .blocks.filter(({ type }) => type !== "moved" && type !== "removed")
      .flatMap(referencesInBody)
      .some(({ address }) => absent.has(`${posix.dirname(path)} ${address}`));
  return Object.entries(files).flatMap((file) => (dangles(file) ? file[0] : []));
}

/** The new placement, but for what only one of the recorded text and today's declares. */
function placementOf(...placements: readonly (Placement | undefined)[]): Placement | undefined {
  const [recorded = {}, base = {}, wanted] = placements.map((one) => one?.names);
  const older = Object.entries(recorded).filter(([own]) => !Object.hasOwn(base, own));
  const kept = Object.entries(wanted ?? {}).filter(
    ([own]) => Object.hasOwn(recorded, own) || !Object.hasOwn(base, own),
  );
  return placements[0] && { names: Object.fromEntries([...older, ...kept]) };
}

/** The recorded text, changed only as the answers of `run` change today's. A string says why that cannot be done. */
export function withoutNewerText({ record }: Update, newer: NewerText, run: Run): OlderText | string {
  const [today, wanted] = [newer.run.output, run.output];
  if (!today || !wanted) return newer.why;
  const placement = today.placement && { names: { ...today.placement.names, ...record.placement?.names } };
  const { newPath, rename } = renaming({ ...record, placement, files: { ...today.files, ...record.files } }, run);
  const [recorded = {}, base = {}] = [record.files, today.files].map(
    (files): Files =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [newPath(path), rename(newPath(path), text)])),
  );
  const versions = [recorded, base, wanted.files];
  const texts = [...new Set(versions.flatMap(Object.keys))].map((path) => {
    const text = carried(
      path,
      versions.map((files) => files[path]),
    );
    return { path, text };
  });
  // No plan reads a README or an example, and it must describe the new answers.
  const renewed = texts.flatMap(({ path, text }) => (text === null && isOptional(path) ? path : []));
  const files = Object.fromEntries(
    texts.flatMap(({ path, text }) => {
      const kept = text === null ? wanted.files[path] : text;
      return kept === undefined ? [] : [[path, kept]];
    }),
  );
  const tangled = new Set([
    ...texts.flatMap(({ path, text }) => (text === null && !isOptional(path) ? path : [])),
    ...danglingIn(files, versions),
  ]);
  if (tangled.size > 0)
    return `${newer.why} Your new answers change the same code in ${listed([...tangled], "and", 6)}.`;
  return { files, renewed, placement: placementOf(record.placement, today.placement, wanted.placement) };
}
