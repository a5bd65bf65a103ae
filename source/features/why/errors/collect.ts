import { listAt } from "../../../base/json.ts";
import { type Diagnostic, diagnosticFromJson, diagnosticsFromText } from "../../../engine/diagnostics.ts";
import { readingsOf, withoutBoxes } from "../../../engine/output/clean.ts";
import type { EngineOutput } from "../../../engine/output/read.ts";
import type { EngineName } from "../../../repository/file-names.ts";
import type { WhyContext } from "../explanation.ts";
import { type ErrorMatch, matchError } from "./match.ts";
import { type ErrorScene, sceneOf } from "./scene.ts";
/** One error, however often it was printed. */
export interface FoundError {
  readonly scene: ErrorScene;
  readonly match?: ErrorMatch;
  readonly times: number;
}

/** What a runner, a wrapper or another program says, which starts like an engine's error. */
const NOT_THE_ENGINE =
  /^(?:Process completed with exit|(?:Terraform|OpenTofu|Tofu) exited with code|The process '.*' failed with exit|exit status \d+$|Job failed|script returned exit)|\sat .*[(/].*:\d+:\d+\)?(?:\s|$)/;
/** Each different error is matched against every kind, so a log with no end to them is cut here. */
const MOST_ERRORS = 20_000;

function counted(diagnostics: readonly Diagnostic[]): [Diagnostic, number][] {
  const seen = new Map<string, [Diagnostic, number]>();
  for (const error of diagnostics) {
    if (error.severity !== "error") continue;
    if (!error.file && !error.address && NOT_THE_ENGINE.test(`${error.summary} ${error.detail.slice(0, 300)}`.trim()))
      continue;
    const key = [error.summary, error.detail, error.file, error.line, error.address].join("\0");
    seen.set(key, [error, (seen.get(key)?.[1] ?? 0) + 1]);
  }
  return [...seen.values()];
}

/** A few of the engines' messages have no "Error:" before them, and a paste may have lost it. */
function unmarkedErrors(text: string): Diagnostic[] {
  const tail = text.slice(-6000);
  return [...tail.matchAll(/^[A-Z]/gm)]
    .slice(-40)
    .flatMap(({ index }) => diagnosticsFromText(`Error: ${tail.slice(index)}`)[0] ?? []);
}

export function collectErrors(
  { documents, events, text }: EngineOutput,
  engine: EngineName,
  context: WhyContext,
): FoundError[] {
  const judge = (diagnostics: readonly Diagnostic[]): FoundError[] =>
    counted(diagnostics).map(([error, times], index) => {
      const scene = sceneOf(error, engine, context);
      return { scene, times, match: index < MOST_ERRORS ? matchError(scene) : undefined };
    });
  const structured = [
    ...documents.flatMap(({ diagnostics }) => listAt(diagnostics)),
    ...events.flatMap(({ diagnostic }) => diagnostic ?? []),
  ];
  const fromJson = judge(structured.map(diagnosticFromJson));
  const score = (errors: readonly FoundError[]): number =>
    errors.reduce(
      (sum, { match, scene }) =>
        sum + (match ? 2 : 0) + (scene.error.code === undefined ? 0 : 1) + (scene.source ? 1 : 0),
      0,
    );
  const readings = text.includes("Error") ? readingsOf(text).map((reading) => judge(diagnosticsFromText(reading))) : [];
  const fromText = readings.reduce((best, other) => (score(other) > score(best) ? other : best), readings[0] ?? []);
  if (fromJson.length + fromText.length > 0 || documents.length + events.length > 0) return [...fromJson, ...fromText];
  if (/^(?:│ )?Warning: |^Plan: \d/m.test(text.slice(-6000)) && !/^Error \w+ing /m.test(text)) return [];
  const isEngines = ({ match, scene }: FoundError): boolean =>
    !!match?.sign.title || /^Error (?:\w+ing (?:the )?(?:state|backend))/.test(scene.error.summary);
  for (const reading of readingsOf(text.slice(-6000))) {
    const found = judge(unmarkedErrors(withoutBoxes(reading))).find(isEngines);
    if (found) return [found];
  }
  return [];
}
