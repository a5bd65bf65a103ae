import { resolve } from "node:path";
import { InputError } from "../../base/errors.ts";
import { realPath } from "../../base/files/paths.ts";
import { spaced, statusLine } from "../../base/text/blocks.ts";
import { Markdown } from "../../base/text/markdown.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { Repository } from "../../repository/repository.ts";
import type { Scenario } from "../../sdk/scenario.ts";
import { explainErrors } from "./errors/index.ts";
import type { WhyContext, WhyReport } from "./explanation.ts";
import { readingsOf, withoutBoxes } from "./input/clean.ts";
import { type EngineOutput, splitEngineOutput } from "./input/read.ts";

const HOW_TO_GIVE = `Give the whole output of the command, as in \`terraform plan 2>&1 | ${ownCommand("why")}\`.`;

export function whyContext(folder: string, scenarios: readonly Scenario[]): WhyContext {
  return { folder: realPath(resolve(folder)), repository: new Repository(), scenarios };
}

async function explainPlan(
  { document, events, text }: EngineOutput,
  context: WhyContext,
): Promise<WhyReport | undefined> {
  // Most errors come with no plan, and need not wait for its code to load.
  if (
    !document &&
    events.length === 0 &&
    !/^\s*(# |Plan:)|No changes\.|following\s+actions|Changes to Outputs/m.test(text)
  )
    return undefined;
  const { explainPlanEvents, explainPlanJson, explainPlanText } = await import("./plan/index.ts");
  if (document)
    return "planned_values" in document || "resource_changes" in document
      ? explainPlanJson(document, context)
      : undefined;
  return explainPlanEvents(events, context) ?? explainPlanText(withoutBoxes(readingsOf(text)[0] ?? text), context);
}

function refusal({ document, events, text }: EngineOutput, name: string): string {
  if (document?.valid === true || /^Success! The configuration is valid/m.test(text))
    return `${name} says that the configuration is valid, so there is nothing to explain.`;
  if (document && ("values" in document || "lineage" in document || Object.keys(document).join() === "format_version"))
    return `${name} is a state, not a plan. Run \`terraform plan -out=tfplan\`, then \`terraform show -json tfplan | ${ownCommand("why")}\`.`;
  if (!document && events.length === 0 && text.trim() === "")
    return `${name} is empty. Errors go to standard error, which a pipe leaves out without \`2>&1\`. ${HOW_TO_GIVE}`;
  if (/^(?:│ )?Warning: /m.test(text))
    return `${name} holds warnings, but no error and no plan. A warning does not stop the engine.`;
  if (/^[│╵]|^ *on .+ line \d+|Planning failed|: Refreshing state/m.test(text) || events.length > 0)
    return `${name} looks cut off: it has no line that starts with "Error:", and no plan. ${HOW_TO_GIVE}`;
  return `${name} holds no error and no plan of Terraform or OpenTofu. ${HOW_TO_GIVE}`;
}

/** A plan that stopped half way is told after the errors that stopped it. */
function errorsThenPlan(errors: WhyReport, plan: WhyReport): WhyReport {
  const lead =
    "The same output also holds a plan, which destroys something. The error may be the cause of that, so correct it and plan again before you act on what follows.";
  return {
    ...errors,
    explanations: [...errors.explanations, ...plan.explanations.filter(({ destructive }) => destructive)],
    blocks: () => spaced(errors.blocks(), statusLine("warning", lead), plan.blocks()),
    markdown: () => new Markdown([errors.markdown().text, lead, plan.markdown().text].join("\n\n")),
  };
}

/** Explains whatever an engine printed. Input that holds neither errors nor a plan is refused. */
export async function explainOutput(input: string, name: string, context: WhyContext): Promise<WhyReport> {
  const output = splitEngineOutput(input, name);
  const errors = explainErrors(output, input, context);
  // A plan that is too broken to read must not hide the errors beside it.
  const problems: string[] = [];
  const plan = await explainPlan(output, context).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    problems.push(...error.problems);
  });
  if (errors && plan?.explanations.some(({ destructive }) => destructive)) return errorsThenPlan(errors, plan);
  if (errors) return { ...errors, incomplete: plan?.incomplete };
  if (plan) return plan;
  throw new InputError(...(problems.length > 0 ? problems : [refusal(output, name)]));
}
