import { InputError } from "../../../base/errors.ts";
import { type Json, requireKnownFormat } from "../../../base/json.ts";
import { PlanCode } from "../../../engine/plan/code.ts";
import { destroysObject, type EnginePlan } from "../../../engine/plan/model.ts";
import { PlanQuoter } from "../../../engine/plan/quoting.ts";
import { planFromEvents, splitEventRuns } from "../../../engine/plan/read-events.ts";
import { isPlanJson, planFromJson } from "../../../engine/plan/read-json.ts";
import { planFromText } from "../../../engine/plan/read-text.ts";
import { splitPlanTexts } from "../../../engine/plan/split-text.ts";
import { type Advice, adviceIn } from "../../../repository/deployments/advice.ts";
import { ROOM_IN_COMMENT, type WhyContext, type WhyReport } from "../explanation.ts";
import { readingsOf, withoutBoxes } from "../input/clean.ts";
import type { EngineOutput } from "../input/read.ts";
import { changeLines, listedChanges, namedChanges } from "./changes.ts";
import { type PlanOverview, planOverview } from "./overview.ts";
import { findPlanReasons } from "./reasons.ts";
import { planBlocks, planMarkdown } from "./report.ts";
import { ReasonTeller, type ToldReason } from "./wording.ts";

export interface PlansInOutput {
  readonly plans: readonly WhyReport[];
  /** Why a plan that is there cannot be read. */
  readonly refusals: readonly string[];
  /** The signs that there was to be another plan. */
  readonly gaps: readonly string[];
}

const PLAN_BEGAN = /: Refreshing state\.\.\.|Planning failed\.|used the selected providers|planned the following/;
/** Terragrunt's own errors, and an engine's crash. */
const RUN_FAILED = /^ERROR |^ERRO\[|^time=\S+ level=error|^\{.*"level":"error"|^panic: |^!+ \w+ CRASH !/m;

function withAdvice(reason: ToldReason, { told }: Advice): ToldReason {
  const { explanation, more } = reason;
  const words = { summary: told(explanation.summary), remedy: told(explanation.remedy) };
  return { ...reason, explanation: { ...explanation, ...words }, more: more && told(more) };
}

function planReport(plan: EnginePlan, context: WhyContext, besideGap: boolean): WhyReport {
  const code = new PlanCode(plan, context.repository, context.folder);
  const reasons = findPlanReasons(plan, code);
  const [onScreen, posted] = [new PlanQuoter(plan.secrets), new PlanQuoter(plan.secrets, "posted")];
  const adviceFor = (quote: PlanQuoter): Advice =>
    adviceIn(context.folder, context.repository, { isPosted: quote === posted });
  const tell = (quote: PlanQuoter): ToldReason[] => {
    const teller = new ReasonTeller(plan, code, context, quote);
    return reasons.map((reason) => withAdvice(teller.tell(reason), adviceFor(quote)));
  };
  const changes = listedChanges(plan);
  const told = tell(posted);
  const overview = planOverview(plan, code, posted, { hasReasons: reasons.length > 0, besideGap });
  const overviewFor = (quote: PlanQuoter): PlanOverview => {
    const advice = adviceFor(quote);
    const notes = advice.flagNotes([...told.map(({ explanation }) => explanation.remedy), ...overview.closing]);
    return {
      ...overview,
      lead: overview.lead.map(advice.told),
      closing: [...overview.closing.map(advice.told), ...notes],
    };
  };
  const explanations = [...told.flatMap(({ explanation, knockOn }) => [explanation, knockOn]), overview.gap];
  return {
    kind: "plan",
    explanations: explanations.flatMap((one) => one ?? []),
    changes: namedChanges(changes, posted),
    destroys: plan.statedDestroys > 0 || plan.changes.some(destroysObject),
    readWhole: plan.partial === undefined || plan.partial === "targeted",
    blocks: () => planBlocks(overviewFor(onScreen), tell(onScreen), changeLines(changes, onScreen)),
    markdown: (room = ROOM_IN_COMMENT) => planMarkdown(overviewFor(posted), told, changeLines(changes, posted), room),
  };
}

function planInDocument(document: Json): EnginePlan | undefined {
  if ("format_version" in document || "resource_changes" in document) requireKnownFormat(document, "The plan");
  return isPlanJson(document) ? planFromJson(document) : undefined;
}

/** Every plan in the output, in any mix of the three forms. */
export function explainPlans(
  { documents, events, text, hasDamagedJson }: EngineOutput,
  context: WhyContext,
): PlansInOutput {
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
  const besideGap = refusals.size + gaps.size > 0;
  return { plans: plans.map((plan) => planReport(plan, context, besideGap)), refusals: [...refusals], gaps: [...gaps] };
}
