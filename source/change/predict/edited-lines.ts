// From a change to the edited line that causes it.

import { basename } from "node:path";
import { diffArrays } from "diff";
import { changedPaths } from "../../repository/overlay.ts";
import type { Place, SourceFile } from "../../repository/source-file.ts";
import type { Sources } from "../../repository/sources.ts";
import type { Written } from "../../repository/tracing/definitions.ts";
import { dependenciesOf } from "../../repository/tracing/dependencies.ts";
import type { Keys } from "../../repository/tracing/keys.ts";
import { endingsOf } from "../../repository/tracing/tracer.ts";
import type { EditedLine } from "./model.ts";

const MOST_EDITS = 2_000;

/** `fmt` aligns the lines around an edit, and those are not its cause. */
function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.replace(/\s+/g, " ").trim());
}

/** The numbers of the lines that the other version lacks. */
function linesOnlyIn(file: SourceFile, other: SourceFile | string): Set<number> {
  const own = linesOf(file.text);
  const parts = diffArrays(typeof other === "string" ? [] : linesOf(other.text), own, { maxEditLength: MOST_EDITS });
  const found = new Set<number>();
  let line = 1;
  for (const { added, removed, count } of parts ?? [{ added: true, removed: false, count: own.length }])
    for (let left = removed ? 0 : count; left > 0; left--, line++) if (added && own[line - 1]) found.add(line);
  return found;
}

/** Code that a changed value is made from. */
export interface Lead extends Written {
  /** The argument that holds the expression. */
  readonly place: Place;
  readonly keys?: Keys;
}

export interface Leads {
  readonly before: readonly Lead[];
  readonly after: readonly Lead[];
  /** Text that the right line is likely to hold, such as a new key. */
  readonly hint?: string;
}

export class EditedLines {
  private readonly lines = new Map<SourceFile, ReadonlySet<number>>();

  constructor(
    private readonly before: Sources,
    private readonly after: Sources,
  ) {}

  /** Each edited line within a place. */
  within(outer: Place, isRemoved: boolean): EditedLine[] {
    const { file, start, end } = outer.file.onDisk(outer);
    if (!this.lines.has(file)) {
      const [own, other] = isRemoved ? [this.before, this.after] : [this.after, this.before];
      // A file that Terragrunt generates is on no disk.
      const isEdited = own.open(file.path) === file && other.open(file.path) !== file;
      this.lines.set(file, isEdited ? linesOnlyIn(file, other.open(file.path)) : new Set());
    }
    const edited = this.lines.get(file) ?? new Set();
    if (edited.size === 0) return [];
    const [first, last] = [file.position(start).line, file.position(Math.max(start, end - 1)).line];
    return [...edited]
      .filter((line) => line >= first && line <= last)
      .map((line) => ({ place: file.placeOfLine(line), isRemoved }));
  }

  /** For a value that the tracer cannot follow: any edited line of the code behind it, or of a file which that names. */
  anywhereBehind({ before, after }: Leads): EditedLine | undefined {
    const inCode = (leads: readonly Lead[], isRemoved: boolean): EditedLine[] => {
      const code = leads.flatMap(({ expression, scope }) => dependenciesOf(expression, scope).code);
      const places = code.map(({ expression, scope }) => scope.file.place(expression));
      const named = changedPaths(this.before.overlay, this.after.overlay)
        .filter((path) => places.some((place) => place.file.slice(place).includes(basename(path))))
        .map((path) => (isRemoved ? this.before : this.after).open(path));
      const files = named.flatMap((file) =>
        typeof file === "string" ? [] : file.place({ start: 0, end: file.text.length }),
      );
      return [...places, ...files].flatMap((place) => this.within(place, isRemoved));
    };
    return inCode(after, false)[0] ?? inCode(before, true)[0];
  }

  /** Where a value is written counts for more than the names that it passes through, and a short place for more than a long one. */
  causeAmong({ before, after, hint }: Leads): EditedLine | undefined {
    const sides = [after, before].map((leads) => {
      const endings = leads.flatMap(({ expression, scope, keys }) => endingsOf(expression, scope, keys));
      const links = endings.flatMap((ending) => ending.links.map(({ place }) => place));
      const written = endings.filter(({ kind }) => kind === "literal").map(({ place }) => place);
      return [written, [...endings.map(({ place }) => place), ...links, ...leads.map(({ place }) => place)]];
    });
    const found = [0, 1].flatMap((rank) =>
      sides.flatMap((places, side) =>
        (places[rank] ?? [])
          .toSorted((left, right) => left.end - left.start - (right.end - right.start))
          .flatMap((place) => this.within(place, side === 1)),
      ),
    );
    const hinted = hint ? found.find(({ place }) => place.file.slice(place).includes(hint)) : undefined;
    // A line that was changed is both added and removed, and the new one is the one to show.
    const isReplaced = ({ place, isRemoved }: EditedLine): boolean =>
      !isRemoved &&
      place.file.path === hinted?.place.file.path &&
      place.file.position(place.start).line === hinted.place.file.position(hinted.place.start).line;
    return (hinted?.isRemoved && found.find(isReplaced)) || (hinted ?? found[0]);
  }
}
