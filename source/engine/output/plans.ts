import { InputError } from "../../base/errors.ts";
import { type Json, requireKnownFormat } from "../../base/json.ts";
import type { EnginePlan } from "../plan/model.ts";
import { planFromEvents, splitEventRuns } from "../plan/read-events.ts";
import { isPlanJson, planFromJson } from "../plan/read-json.ts";
import { planFromText } from "../plan/read-text.ts";
import { splitPlanTexts } from "../plan/split-text.ts";
import { readingsOf, withoutBoxes } from "./clean.ts";
import type { EngineOutput } from "./read.ts";

export interface PlansInOutput<P = EnginePlan> {
  readonly plans: readonly P[];
  /** Why a plan that is there cannot be read. */
  readonly refusals: readonly string[];
  /** The signs that there was to be another plan. */
  readonly gaps: readonly string[];
}

const PLAN_BEGAN = /: Refreshing state\.\.\.|Planning failed\.|used the selected providers|planned the following/;
/** Terragrunt's own errors, and an engine's crash. */
const RUN_FAILED = /^ERROR |^ERRO\[|^time=\S+ level=error|^\{.*"level":"error"|^panic: |^!+ \w+ CRASH !/m;

function planInDocument(document: Json): EnginePlan | undefined {
  if ("format_version" in document || "resource_changes" in document) requireKnownFormat(document, "The plan");
  return isPlanJson(document) ? planFromJson(document) : undefined;
}

/** Every plan in the output, in any mix of the three forms. */
export function plansInOutput({ documents, events, text, hasDamagedJson }: EngineOutput): PlansInOutput {
  const plans: EnginePlan[] = [];
  const [refusals, gaps] = [new Set<string>(), new Set<string>()];
  const add = (plan: EnginePlan | undefined, otherwise: string | false): void => {
    if (plan) plans.push(plan);
    else if (otherwise) gaps.add(otherwise);
  };
  const unfinished = "A plan begins in it, and then fails or is cut off.";
  // `validate -json` and `version -json` often run before a plan.
  for (const document of documents.filter((one) => !("valid" in one || "provider_selections" in one))) {
    try {
      add(planInDocument(document), "It holds JSON that is not a plan, such as a state.");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const problem of error.problems) refusals.add(problem);
    }
  }
  for (const run of splitEventRuns(events)) add(planFromEvents(run), unfinished);
  for (const one of splitPlanTexts(withoutBoxes(readingsOf(text)[0] ?? text)))
    add(planFromText(one), PLAN_BEGAN.test(one) && unfinished);
  if (hasDamagedJson) gaps.add("It holds JSON that is cut off or damaged.");
  if (RUN_FAILED.test(text)) gaps.add("It says that a command failed.");
  return { plans, refusals: [...refusals], gaps: [...gaps] };
}
