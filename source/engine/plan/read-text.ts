import {
  type EnginePlan,
  type PlannedAction,
  parseResourceAddress,
  RESOURCE_ADDRESS,
  type ResourceChange,
  reachesSummary,
} from "./model.ts";
import { PlanSecrets } from "./secrets.ts";
import { ResourceTextReader } from "./text-values.ts";

const HEADER = new RegExp(
  String.raw`^\s*# (${RESOURCE_ADDRESS})(?<deposed> \(deposed object \w+\))? (?<phrase>(?:will|must|is tainted,|has) .*)$`,
  "u",
);
const OPENING = /^\s*(?:\S{1,3} +)?(?:resource|data) "[^"]+" "[^"]+" \{/;
const SUMMARY = /^\s*Plan: .*?(\d+) to add, (\d+) to change, (\d+) to destroy/;
const INVOKED = /^\s*# (\S.*?) will be invoked/;
const ACTION_OPENING = /^\s*action "([^"]+)" "([^"]+)" \{/;

/** The first that matches decides. */
const PHRASES: readonly (readonly [RegExp, PlannedAction, string?])[] = [
  [/^is tainted/, "replace", "replace_because_tainted"],
  [/replace_triggered_by/, "replace", "replace_by_triggers"],
  [/as requested/, "replace", "replace_by_request"],
  [/^(must|will) be replaced/, "replace", "replace_because_cannot_update"],
  [/^will be created/, "create"],
  [/^will be updated|^has changed|^has been changed/, "update"],
  [/^will be destroyed|^has been deleted/, "delete"],
  [/^will be read/, "read"],
  [/^will no longer be managed|^will be removed from/, "forget"],
  [/^has moved to|^will be imported/, "none"],
];

const REMARKS: readonly (readonly [RegExp, string])[] = [
  [/was moved to .* not in configuration/, "delete_because_no_move_target"],
  [/because module\.[^.]*(\.module\.[^.]*)* is not in configuration/, "delete_because_no_module"],
  [/is not in configuration/, "delete_because_no_resource_config"],
  [/because resource (does not use|uses)/, "delete_because_wrong_repetition"],
  [/because enabled is false/, "delete_because_enabled_false"],
  [/out of range for count/, "delete_because_count_index"],
  [/not in for_each map/, "delete_because_each_key"],
  [/with changes pending/, "read_because_dependency_pending"],
  [/values not yet known/, "read_because_config_unknown"],
];

interface TextEntry {
  readonly change: ResourceChange;
  readonly isDrift: boolean;
  readonly isKnown: boolean;
  readonly whole: boolean;
  readonly next: number;
}

function entryAt(lines: readonly string[], start: number): TextEntry | undefined {
  const header = HEADER.exec(lines[start] ?? "");
  const parsed = header && parseResourceAddress(header[1] ?? "");
  if (!header || !parsed) return undefined;
  let at = start + 1;
  while (/^\s*(#|$)/.test(lines[at] ?? "end") && !HEADER.test(lines[at] ?? "")) at++;
  const phrase = header.groups?.phrase ?? "";
  const remarks = lines.slice(start + 1, at).join(" ");
  const [known, action = "none", reason] = PHRASES.find(([pattern]) => pattern.test(phrase)) ?? [];
  const opens = OPENING.test(lines[at] ?? "");
  const reader = new ResourceTextReader(lines, at + 1, (line) => HEADER.test(line) || SUMMARY.test(line));
  const { before, after } = opens ? reader.body() : { before: {}, after: {} };
  const movedTo = parseResourceAddress(/^has moved to (.*)/.exec(phrase)?.[1] ?? "");
  const change: ResourceChange = {
    ...(movedTo ?? parsed),
    action,
    reason: reason ?? REMARKS.find(([pattern]) => pattern.test(remarks))?.[1],
    before,
    after,
    forcedBy: reader.forcedBy.filter((path) => path.length > 0),
    deposed: header.groups?.deposed !== undefined,
    movedFrom: movedTo ? parsed.address : /\(moved from (\S+)\)/.exec(remarks)?.[1],
    imported: /imported/.test(phrase + remarks),
  };
  const isDrift = /^has (been|changed)/.test(phrase);
  return { change, isDrift, isKnown: known !== undefined, whole: opens && reader.closed, next: opens ? reader.at : at };
}

/** What one `plan`, `apply` or `show` prints, without colour. Undefined when the text holds no plan. */
export function planFromText(text: string): EnginePlan | undefined {
  const lines = text.split(/\r?\n/).map((line) => line.trimEnd());
  const entries: TextEntry[] = [];
  const others: string[] = [];
  const invocations: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const entry = entryAt(lines, at);
    if (entry) entries.push(entry);
    else others.push(lines[at] ?? "");
    // An action that a resource triggers stands under that resource, with no address of its own.
    const [, type, name] = ACTION_OPENING.exec(lines[at] ?? "") ?? [];
    if (type)
      invocations.push(
        INVOKED.exec(lines[at - 1] ?? "")?.[1] ?? `${entries.at(-1)?.change.prefix ?? ""}action.${type}.${name}`,
      );
    at = entry?.next ?? at + 1;
  }
  // Sentences are wrapped to the terminal, so they are searched without their line breaks.
  const sentences = others.join(" ").replace(/\s+/g, " ");
  const summaries = [
    ...sentences.matchAll(/Plan: (?:\d+ to import, )?(\d+) to add, (\d+) to change, (\d+) to destroy/g),
  ];
  const changesOutputs = sentences.includes("Changes to Outputs:");
  const endsWithoutSummary =
    /No changes\. (Your infra|No objects|Infrastructure is)|without changing any real infra|is a refresh-only plan/.test(
      sentences,
    );
  const beginnings = sentences.match(/will perform the following actions:/g)?.length ?? 0;
  if (entries.length === 0 && summaries.length === 0 && !endsWithoutSummary && beginnings === 0) return undefined;

  const changes = entries.filter(({ isDrift }) => !isDrift).map(({ change }) => change);
  const stated = (column: number): number => summaries.reduce((sum, match) => sum + Number(match[column]), 0);
  const isWhole =
    (summaries.length > 0 || endsWithoutSummary) &&
    summaries.length >= beginnings &&
    entries.every(({ whole }) => whole) &&
    reachesSummary(changes, stated(1), stated(2), stated(3)) &&
    invocations.length >= Number(/Actions: (\d+) to invoke/.exec(sentences)?.[1] ?? 0) &&
    // A resource whose heading was not read.
    !others.some((line) => OPENING.test(line));
  const errored = /planned the following actions, but then encountered a problem|Planning failed\./.test(sentences);
  const targeted = sentences.includes("Resource targeting is in effect");
  const isKnown = entries.every((entry) => entry.isKnown);
  const gap = !isKnown ? "unknown-change" : !isWhole ? "cut-off" : targeted ? "targeted" : undefined;
  // `show` never prints "Refreshing state", so only the output of a run can hint at an empty state.
  const isRun = /Saved the plan to|You didn't use the -out option|Do you want to perform these/.test(sentences);
  return {
    form: "text",
    changes,
    drift: entries.filter(({ isDrift }) => isDrift).map(({ change }) => change),
    invocations,
    startsEmpty: isRun && /used the selected providers/.test(sentences) && !sentences.includes("Refreshing state"),
    partial: errored ? "errored" : gap,
    statedDestroys: stated(3),
    changesOutputs,
    configuration: undefined,
    secrets: new PlanSecrets(),
  };
}
