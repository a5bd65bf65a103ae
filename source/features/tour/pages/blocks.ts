// Pieces that several details are made of.

import { type Block, heading, pathsBlock } from "../../../base/text/blocks.ts";
import { type Line, pad, styled, type Tone, textWidth, truncate, wrap } from "../../../base/text/style.ts";
import { number } from "../../../base/text/words.ts";
import type { Place } from "../../../repository/source-file.ts";

export type Fact = readonly [label: string, text: string | undefined, tone?: Tone];

export function placeName(place: Place): string {
  return place.file.where(place);
}

/** A name from the code is text, whatever marks it has. */
export function titleBlock(name: string, beside: string = ""): Block {
  return pathsBlock([], [styled(name, "strong"), styled(beside && `  ${beside}`, "muted")]);
}

/** The later rows of a long command are indented, so that they do not look like commands of their own. */
export function commandBlock(text: string): Block {
  const block = pathsBlock([], [styled(text, "accent")]);
  return (width) => {
    const whole = block(width - 2);
    return (whole.length > 1 ? block(width - 6) : whole).map((line, at) => [pad([], at > 0 ? 6 : 2), line].flat());
  };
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
