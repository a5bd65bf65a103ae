import type { FileEdit, Place } from "../repository/source-file.ts";

export interface Patch {
  readonly edits: readonly FileEdit[];
  /** Those of `edits` that only add an entry, so that other patches may add theirs at the same place. */
  readonly additions?: readonly FileEdit[];
  /** New files, by absolute path. */
  readonly files?: Readonly<Record<string, string>>;
  /** Code that the patch was worked out from. Another patch that changes it must wait for the next round. */
  readonly reads?: readonly Place[];
  /**
   * The blocks whose objects it sets out to change: by default those that it edits or adds. "readers" adds all that is
   * made from the value that it corrects. A predicted change to any other object declines it.
   */
  readonly about?: readonly Place[] | "readers";
  /** What the person must know or do afterwards. */
  readonly notes?: readonly string[];
}

/** Something that only the person knows. `--set key=…` answers it, or `--set key.subject=…` among several. */
export interface RepairQuestion {
  readonly key: string;
  readonly subject: string;
  readonly title: string;
  readonly why: string;
  readonly choices: readonly { readonly value: string; readonly label: string }[];
  /** An answer that is typed instead of chosen. */
  readonly typed?: {
    /** Without one it is not offered, and only `--set` takes it. */
    readonly label?: string;
    readonly title: string;
    readonly example: string;
    readonly pattern: RegExp;
    readonly initial?: string;
  };
}

export interface Repair {
  /** As an order: "Escape it for the shell". */
  readonly title: string;
  readonly questions?: readonly RepairQuestion[];
  /** Given an answer to each question. A string is the reason why nothing can be changed. */
  readonly patch: (answers: readonly string[]) => Patch | string;
}
