import type { Answers } from "../../questions/answer.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import type { FileEdit, Place } from "../../repository/source-file.ts";
import type { ExpectedChange } from "../in-place.ts";

/** From the gravest: Terraform will fail; it will work and do harm; it may. */
export const SEVERITIES = ["error", "warning", "advice"] as const;
export type Severity = (typeof SEVERITIES)[number];

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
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

export interface Related {
  readonly place: Place;
  readonly text: string;
}

export interface Detection {
  readonly severity: Severity;
  readonly place: Place;
  /** What will happen. */
  readonly message: string;
  /** Other places that explain it, in the order to read them. */
  readonly related?: readonly Related[];
  /** A repair, or the cure in words where it is the person's choice. */
  readonly remedy: () => Repair | string;
  /** The block that the scenario's wizard would change in place, in the module that is being checked. */
  readonly from?: string;
  /** Answers for the scenario's wizard, taken from the code. */
  readonly answers?: () => Answers;
}

export interface Rule {
  readonly id: string;
  /** What it finds, in one sentence. */
  readonly summary: string;
  /** It also sees each module once with open variables, to judge the code whatever its inputs. */
  readonly opens?: boolean;
  /** Set from a team's settings. */
  readonly team?: {
    readonly severity?: Severity;
    readonly link?: string;
  };
  /** Called for every use of every module. Of several detections at one place, the gravest is kept. */
  readonly check: (instance: ModuleInstance, project: Project) => Iterable<Detection>;
}
