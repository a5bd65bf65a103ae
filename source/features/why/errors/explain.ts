import { codeSpan } from "../../../base/text/words.ts";
import { adviceIn } from "../../../repository/deployments/advice.ts";
import type { FoundError } from "./collect.ts";
import { factsOf } from "./facts.ts";
import { type Audience, type Hider, hiderFor } from "./hiding.ts";
import type { Sentence } from "./kind.ts";
import { messageOf } from "./match.ts";
import type { ErrorScene } from "./scene.ts";
import { correctedLine, type Facts, fillSentence } from "./sentences.ts";
export interface ErrorPlace {
  readonly file: string;
  readonly line: number;
  readonly code?: string;
  readonly corrected?: string;
}

/** One mistake, with every error that it gave. */
export interface ExplainedError {
  readonly cause: string | null;
  readonly scenario: string | null;
  /** The engine's own title. */
  readonly title: string;
  readonly heading: string;
  readonly summary: string;
  readonly remedy: readonly string[];
  readonly avoid?: string;
  readonly addresses: readonly string[];
  readonly places: readonly ErrorPlace[];
  readonly times: number;
}

function addressesOf(facts: Facts): string[] {
  const listedOnes = facts("addresses")?.split(/,\s*/) ?? [facts("address") ?? []].flat();
  const plain = listedOnes.map((one) =>
    one.replace(/\s*\((?:expand|close|destroy|orphan|prepare|local)[^)]*\)/g, "").trim(),
  );
  return [...new Set(plain)].filter((one) => !/(^|\.)provider\[/.test(one));
}

/** Where the engine names no line, the configuration may show the block that it is about. */
function placeOf({ error, module }: ErrorScene, facts: Facts, addresses: readonly string[]): ErrorPlace | undefined {
  if (error.file && error.line)
    return error.file.startsWith("<") ? undefined : { file: error.file, line: error.line, code: error.code };
  const [file, line] = [facts("file"), Number(facts("line"))];
  const wanted = facts("call") ? `module.${facts("call")}` : addresses[0]?.replace(/\[[^\]]*\]$/, "");
  const found = wanted ? module()?.declared.get(wanted) : undefined;
  if (!found || (file && found.fileName !== file)) return file && line ? { file, line } : undefined;
  const place = found.file.onDisk(found.block);
  const at = place.file.position(place.start).line;
  return { file: found.fileName, line: at, code: place.file.line(at) };
}

function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

function unknownWords(
  { error }: ErrorScene,
  address: string | undefined,
  hider: Hider,
): Pick<ExplainedError, "heading" | "summary" | "remedy"> {
  const onlyTitle = error.detail === "" && error.summary.length < 60 && !error.address;
  return {
    heading: "The cause of this error is not known",
    summary: `No explanation here fits it for certain. The engine said: ${shortened(hider.message(messageOf(error)), 600)}`,
    remedy: [
      ...(onlyTitle
        ? ["The text has only a title, which is too little to go on. If more was printed, give all of it."]
        : []),
      ...(address ? [`It is about ${codeSpan(address)}, so start with that block and its documentation.`] : []),
      "Search for the message without your own names, or show all of it to a colleague.",
    ],
  };
}

export function explainError({ scene, match, times }: FoundError, audience: Audience): ExplainedError {
  const found = match?.facts ?? factsOf(scene, {});
  const addresses = addressesOf(found);
  const place = placeOf(scene, found, addresses);
  const hider = hiderFor(scene, place?.code ?? scene.error.code, audience);
  const facts = hider.facts(found);
  const fill = (sentence: Sentence | undefined): string | undefined => sentence && fillSentence(sentence, facts);
  const words = match
    ? {
        heading: match.kind.heading,
        summary: fill(match.kind.summary) ?? `${match.kind.heading}.`,
        remedy: match.kind.remedy.flatMap((sentence) => fill(sentence) ?? []),
      }
    : unknownWords(scene, addresses[0], hider);
  const { folder, repository } = scene.context;
  const advice = adviceIn(folder, repository, { engine: scene.engine, isPosted: audience === "posted" });
  const [remedy, avoid] = [words.remedy.map(advice.told), fill(match?.kind.avoid)];
  // The correction is made on the line as it is shown, so that it cannot bring a hidden value back.
  const corrected = match && hider.code && correctedLine(hider.code, match.kind, facts);
  const [code, correction] = [hider.code, corrected].map((line) => line && shortened(line, 300));
  return {
    cause: match?.kind.cause ?? null,
    scenario: match?.sign.scenario ?? null,
    title: shortened(hider.message(scene.error.summary), 200),
    ...words,
    remedy: [...remedy, ...advice.flagNotes(words.remedy)],
    avoid: avoid && advice.told(avoid),
    addresses,
    places: place ? [{ ...place, code, corrected: correction }] : [],
    times,
  };
}
