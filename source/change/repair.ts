import type { FileEdit, Place } from "../repository/source-file.ts";

/** One line of the next plan. What is imported or moved and also updated has two. */
export interface ExpectedChange {
  /** As the engines name them. `remove` takes it out of the state and leaves it in the cloud. */
  readonly action: "create" | "update" | "replace" | "delete" | "move" | "import" | "remove";
  /** Within the module that is changed, and after any move. It has the instance's key, if that is known. */
  readonly address: string;
  /** For a move. */
  readonly from?: string;
  /** Set where the instances are not known: what there is one of them for, such as "address in var.office". */
  readonly forEach?: string;
}

export interface Patch {
  readonly edits: readonly FileEdit[];
  /** Those of `edits` that only add an entry, so that other patches may add theirs at the same place. */
  readonly additions?: readonly FileEdit[];
  /** New files, by absolute path. */
  readonly files?: Readonly<Record<string, string>>;
  /** Code that the patch was worked out from. Another patch that changes it must wait for the next round. */
  readonly reads?: readonly Place[];
  /** What it adds to the next plan, where the repair can tell. */
  readonly plan?: readonly ExpectedChange[];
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
