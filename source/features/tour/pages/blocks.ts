// Pieces that several details are made of.

import { type Block, hanging, heading } from "../../../base/text/blocks.ts";
import {
  type Line,
  lineWidth,
  pad,
  type StyledText,
  styled,
  type Tone,
  textWidth,
  truncate,
  wrap,
} from "../../../base/text/style.ts";
import { number } from "../../../base/text/words.ts";
import type { Place } from "../../../repository/source-file.ts";

export type Fact = readonly [label: string, text: string | undefined, tone?: Tone];

export function placeName(place: Place): string {
  return place.file.where(place);
}

/** As `hanging`, but a path or an address that is wider than a line breaks after a slash or a dot. */
export function pathsBlock(lead: Line, rest: Line): Block {
  return (width) => {
    const room = Math.max(10, width - lineWidth(lead) - 1);
    const pieces = new RegExp(`.{1,${room}}$|.{1,${room - 1}}[/:]|.{1,${room - 1}}[._=-]|.{1,${room}}`, "gu");
    const broken = (word: string): string =>
      word.length > room + 1 ? (word.match(pieces)?.join("\u2028") ?? word) : word;
    const lines: StyledText[][] = [[]];
    for (const { text, tone } of rest)
      for (const [at, piece] of text.replace(/\S+/g, broken).split("\u2028").entries())
        at > 0 ? lines.push([{ text: piece, tone }]) : lines.at(-1)?.push({ text: piece, tone });
    return lines.flatMap((line, at) => hanging(at > 0 ? pad([], lineWidth(lead)) : lead, line)(width));
  };
}

/** A name from the code is text, whatever marks it has. */
export function titleBlock(name: string, beside: string = ""): Block {
  return pathsBlock([], [styled(name, "strong"), styled(beside && `  ${beside}`, "muted")]);
}

export function commandBlock(text: string): Block {
  return pathsBlock([styled("  ")], [styled(text, "accent")]);
}

/** The name of a module stays as it is written. */
export function capitalised(text: string): string {
  return /^\S+ module$/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** Labels and their texts in two columns. One without a text is left out. */
export function factBlocks(facts: readonly Fact[]): Block[] {
  const present = facts.filter(([, text]) => text);
  const widest = Math.max(0, ...present.map(([label]) => textWidth(label)));
  return present.map(
    ([label, text = "", tone]): Block =>
      (width) => {
        const column = Math.min(widest, Math.floor(width / 2));
        const name: Line = [styled(label, "muted")];
        const fits = textWidth(label) <= column;
        const value = pathsBlock(pad(fits ? name : [], column + 2), [styled(text, tone)])(width);
        return fits ? value : [...wrap(name, width), ...value];
      },
  );
}

/** A heading over one line for each item. Nothing when there are no items. */
export function listBlocks(title: string, items: readonly (string | Line)[], most: number = 40): Block[] {
  if (items.length === 0) return [];
  const more = items.length > most ? [[styled(`and ${number(items.length - most)} more`, "muted")]] : [];
  const lines = [...items.slice(0, most), ...more];
  return [
    heading(title),
    ...lines.map((line) => pathsBlock([styled("  ")], typeof line === "string" ? [styled(line)] : line)),
  ];
}

export function cutText(text: string, width: number): string {
  return truncate([styled(text)], width).reduce((whole, piece) => whole + piece.text, "");
}
