import type { Patch } from "../../change/repair.ts";
import type { Place, SourceFile } from "../../repository/source-file.ts";

export function joinPatches(patches: readonly Patch[]): Required<Omit<Patch, "additions" | "about">> {
  return {
    edits: patches.flatMap(({ edits }) => edits),
    reads: patches.flatMap(({ reads = [] }) => reads),
    notes: [...new Set(patches.flatMap(({ notes = [] }) => notes))],
    files: Object.assign({}, ...patches.map(({ files }) => files)),
  };
}

const EDITED = 1;
const READ = 2;

/** What the patches of one round have edited or read, since two patches of the same text cannot both be made. */
export class Claims {
  private readonly marks = new Map<SourceFile, Uint8Array>();
  private readonly created = new Set<string>();

  private marksAt({ file, start, end }: Place): Uint8Array {
    const marks = this.marks.get(file) ?? new Uint8Array(file.text.length + 1);
    this.marks.set(file, marks);
    return marks.subarray(start, Math.max(end, start + 1));
  }

  /** Takes what a patch needs, unless another has some of it. */
  take({ edits: all, additions = [], reads = [], files = {} }: Patch): boolean {
    const edits = all.filter((edit) => !additions.includes(edit));
    const paths = Object.keys(files);
    if (paths.some((path) => this.created.has(path))) return false;
    if (edits.some((edit) => this.marksAt(edit).some(Boolean))) return false;
    if (reads.some((read) => this.marksAt(read).includes(EDITED))) return false;
    for (const read of reads) this.marksAt(read).fill(READ);
    for (const edit of edits) this.marksAt(edit).fill(EDITED);
    for (const path of paths) this.created.add(path);
    return true;
  }
}
