import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { collecting, errorCode, InputError, systemCause } from "../base/errors.ts";
import { withoutBom } from "../base/files/encoding.ts";
import { type Files, readWithin, staysInside } from "../base/files/paths.ts";
import { isObject } from "../base/json.ts";
import { ownCommand } from "../base/text/own-command.ts";
import { lineAt, quoted } from "../base/text/words.ts";
import { WORK_FOLDER } from "../base/write/journal.ts";

export const RECORD_FOLDER = ".tf-wizard";
export const RECORD_FORMAT = 1;
export const RECORD_BYTES = 200 * 1024 * 1024;

/** Answers that records hold and no wizard asks for now. The recorded text shows what they chose. */
const FORMER_ANSWERS = ["one_kernel", "replaceable_balancer"];

/** How a run was fitted into an existing module, so that an update fits it in the same way. */
export interface Placement {
  /** The address in the module for each address of the stand-alone output. */
  readonly names: Readonly<Record<string, string>>;
}

export interface RunRecord {
  readonly format: typeof RECORD_FORMAT;
  readonly scenario: string;
  /** The pack that the wizard is from. */
  readonly pack?: { readonly name: string; readonly version: string };
  /** The team's tags when it was first written. */
  readonly tags?: Readonly<Record<string, string>>;
  readonly answers: Readonly<Record<string, unknown>>;
  /** Absent when the run was written stand-alone. */
  readonly placement?: Placement;
  /** The text that was generated, which is the base of later merges. */
  readonly files: Files;
}

export function recordPath(name: string): string {
  return `${RECORD_FOLDER}/${name}.json`;
}

export function movesPath(name: string): string {
  return `${name}-moved.tf`;
}

export function recordText(record: RunRecord): string {
  return `${JSON.stringify(record, null, 2)}\n`;
}

function damaged(name: string, cause: string): InputError {
  return new InputError(`The record ${name} is damaged: ${cause}. Restore it from version control.`);
}

function isTextMap(value: unknown): value is Files {
  return isObject(value) && Object.values(value).every((text) => typeof text === "string");
}

export function toRecord(value: unknown, name: string): RunRecord {
  if (!isObject(value)) throw damaged(name, "it is not a JSON object");
  const { format, scenario, answers, placement, files, tags, pack } = value;
  if (Number(format) > RECORD_FORMAT) {
    throw new InputError(
      `The record ${name} has format ${format}, newer than format ${RECORD_FORMAT} that this tf-wizard reads. Upgrade tf-wizard.`,
    );
  }
  if (Number(format) !== RECORD_FORMAT) throw damaged(name, "it has no format number");
  if (typeof scenario !== "string") throw damaged(name, "it names no scenario");
  if (!isObject(answers)) throw damaged(name, "it has no answers");
  if (!isTextMap(files)) throw damaged(name, "it lacks the generated text");
  const outside = Object.keys(files).find(
    (path) => !staysInside(path) || [RECORD_FOLDER, WORK_FOLDER].includes(path.split("/")[0] ?? ""),
  );
  if (outside !== undefined)
    throw damaged(name, `it names ${quoted(outside)}, which is outside the folder's own files`);
  if (tags !== undefined && !isTextMap(tags)) throw damaged(name, "its tags are not all text");
  const from = isTextMap(pack) ? { name: pack.name ?? "", version: pack.version ?? "" } : undefined;
  const head = {
    format: RECORD_FORMAT,
    scenario,
    ...(from && { pack: from }),
    ...(tags && { tags }),
    answers: Object.fromEntries(Object.entries(answers).filter(([key]) => !FORMER_ANSWERS.includes(key))),
  } as const;
  if (placement === undefined) return { ...head, files };
  const names = isObject(placement) ? placement.names : undefined;
  if (
    !isTextMap(names) ||
    !Object.entries(names)
      .flat()
      .every((address) => /^[\w.-]+$/.test(address))
  ) {
    throw damaged(name, "its placement is not a map of addresses");
  }
  return { ...head, placement: { names }, files };
}

export function readRecord(root: string, runName: string): RunRecord | undefined {
  const text = readWithin(root, recordPath(runName));
  if (text === undefined) return undefined;
  const name = join(root, recordPath(runName));
  const marker = text.search(/^(<{7}|={7}|>{7})/m);
  if (marker !== -1) {
    throw new InputError(
      `The record ${name} holds a merge marker at line ${lineAt(text, marker)}. Keep one side of the conflict, then give the other side's answers to \`${ownCommand("update")}\`.`,
    );
  }
  try {
    return toRecord(JSON.parse(withoutBom(text)), name);
  } catch (error) {
    throw error instanceof SyntaxError ? damaged(name, "it is not valid JSON") : error;
  }
}

/** The names of the runs that were written into `root`. */
export function runNames(root: string): string[] {
  try {
    const files = readdirSync(join(root, RECORD_FOLDER));
    return files.flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []).sort();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
    throw new InputError(`Cannot read ${join(root, RECORD_FOLDER)}: ${systemCause(error)}.`);
  }
}

/** Whether a run in its folder wrote this file. The limit on the size of input must not shut out our own output. */
export function isWrittenByRun(path: string): boolean {
  const [root, file] = [dirname(path), basename(path)];
  const wrote = (name: string): boolean =>
    file === movesPath(name) || Object.hasOwn(readRecord(root, name)?.files ?? {}, file);
  return collecting([], () => runNames(root).some(wrote)) ?? false;
}
