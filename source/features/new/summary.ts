import { join, relative, resolve } from "node:path";
import { shownPath } from "../../base/files/paths.ts";
import { type Block, heading, paragraph, spaced, statusLine, verbatim } from "../../base/text/blocks.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { styled } from "../../base/text/style.ts";
import { count, listed, shellWord } from "../../base/text/words.ts";
import { type Change, type ChangeSet, verb } from "../../base/write/change-set.ts";
import type { NextCommand, Output } from "../../questions/wizard.ts";
import { RECORD_FOLDER, recordPath } from "../../repository/record.ts";

const SIGNS = {
  create: styled("  + ", "good"),
  change: styled("  ~ ", "warn"),
  remove: styled("  - ", "bad"),
} as const;

export function folderName(root: string): string {
  return resolve(root) === process.cwd() ? "this folder" : root;
}

/** The changes that a person would want to read. The record only repeats them. */
export function withoutRecords(changes: readonly Change[]): Change[] {
  return changes.filter(({ path }) => !path.startsWith(`${RECORD_FOLDER}/`));
}

/** Commands are never wrapped, so that they can be copied. */
function commands(steps: readonly NextCommand[]): Block {
  return verbatim(
    steps.map(({ command, why }) => [styled(`  ${command}`, "accent"), styled(why ? `  # ${why}` : "", "muted")]),
  );
}

/** The steps, with a `cd` wherever the folder changes. */
function withFolderChanges(root: string, next: readonly NextCommand[]): NextCommand[] {
  let current: string | null = process.cwd();
  return next.flatMap((step, index) => {
    const folder = step.folder === undefined ? resolve(root) : step.folder;
    const from = current;
    current = folder;
    if (folder === from) return [step];
    if (folder === null) return [{ command: "# In each root module that calls this one:" }, step];
    const path = index === 0 && step.folder === undefined ? root : relative(from ?? ".", folder);
    return [{ command: `cd ${shellWord(path)}` }, step];
  });
}

/** What there is to say once the files are written. */
export interface Afterwards extends Pick<Output, "next" | "cost"> {
  /** The plan to expect. */
  readonly expected?: readonly Block[];
}

export function costBlocks(cost: string | undefined): Block[] {
  return cost ? [paragraph(`Monthly cost: ${cost}`)] : [];
}

/** The root modules after the first whose steps are the same as its own. */
function repeatedIn(next: readonly NextCommand[]): string[] {
  const [first, ...others] = new Set(next.flatMap(({ folder }) => folder ?? []));
  const stepsIn = (at: string | undefined): string =>
    JSON.stringify(next.flatMap(({ command, why, folder }) => (folder === at ? [command, why] : [])));
  return others.filter((folder) => stepsIn(folder) === stepsIn(first));
}

/** What destroys stands apart, so that it is not copied and run with the rest. */
function nextBlocks(root: string, { next, cost, expected }: Afterwards): Block[] {
  const repeated = repeatedIn(next);
  const steps = next.filter(({ folder }) => !folder || !repeated.includes(folder));
  const [now, later] = [steps.filter(({ removes }) => !removes), steps.filter(({ removes }) => removes)];
  const others = listed(repeated.map(shownPath), "and", repeated.length);
  const isInOneFolder = new Set(steps.map(({ folder }) => folder)).size === 1;
  return spaced(
    expected,
    [
      heading("Next"),
      commands(withFolderChanges(root, now)),
      ...(others ? [paragraph(`Then do the same in ${others}.`)] : []),
    ],
    later.length > 0
      ? [heading("Later, to remove it again"), commands(isInOneFolder ? later : withFolderChanges(root, later))]
      : undefined,
    costBlocks(cost),
  );
}

export function writtenSummary({ root, changes }: ChangeSet, afterwards: Afterwards): Block[] {
  if (changes.length === 0) return [statusLine("success", `Nothing to change: ${folderName(root)} is up to date.`)];
  return spaced(
    [
      statusLine("success", `Wrote ${count(changes.length, "file")} in ${folderName(root)}`),
      verbatim(changes.map((change) => [SIGNS[verb(change)], styled(change.path)])),
    ],
    nextBlocks(root, afterwards),
  );
}

/** The same in fewer rows, so that the commands fit on the last page. */
export function shortSummary({ root, changes }: ChangeSet, afterwards: Afterwards): Block[] {
  const paths = changes.map((change) => `${change.path}${verb(change) === "remove" ? " (deleted)" : ""}`);
  return spaced(
    statusLine("success", `Wrote ${count(changes.length, "file")} in ${folderName(root)}: ${listed(paths, "and", 12)}`),
    nextBlocks(root, afterwards),
  );
}

export function repeatSummary(scenario: string, root: string, name: string): Block[] {
  const record = shellWord(join(root, recordPath(name)));
  return [
    paragraph(`Commit ${RECORD_FOLDER}/ too. It holds your answers, for \`${ownCommand("update")}\`.`),
    paragraph("To repeat this without questions", "strong"),
    commands([
      { command: ownCommand(`new ${shellWord(scenario)} --answers ${record} --out ${shellWord(root)} --yes`) },
    ]),
  ];
}
