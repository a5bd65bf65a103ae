import type { Diagnostic } from "../../engine/diagnostics.ts";
import type { Scenario } from "../../sdk/scenario.ts";

/** "left-out" was not run on purpose. "blocked" should have run and could not. "not-run" followed one that stopped. */
export type StepStatus = "passed" | "failed" | "blocked" | "left-out" | "not-run";

export interface Judgement {
  readonly status: StepStatus;
  /** What was judged, or why nothing was. */
  readonly note?: string;
  readonly diagnostics?: readonly (Diagnostic & { readonly trap?: Scenario })[];
}

export interface VerifyStepName {
  /** Relative to the folder, with forward slashes. Absent for a step that covers the whole folder. */
  readonly stack?: string;
  readonly name: "format" | "init" | "validate" | "values" | "test";
}

export interface VerifyStep extends VerifyStepName, Judgement {
  readonly seconds?: number;
}

export interface Verification {
  readonly engine?: string;
  readonly steps: readonly VerifyStep[];
  /** The step in hand. */
  readonly running?: VerifyStepName;
  /** Why it could not begin. */
  readonly obstacle?: string;
}

export type Verdict = "passed" | "failed" | "could-not-verify";

/** A fault that was found stands, whatever else could not be done. */
export function verdictOf({ steps, obstacle }: Verification): Verdict {
  const any = (status: StepStatus): boolean => steps.some((step) => step.status === status);
  if (any("failed")) return "failed";
  const validated = steps.some(({ name, status }) => name === "validate" && status === "passed");
  return obstacle || any("blocked") || !validated ? "could-not-verify" : "passed";
}
