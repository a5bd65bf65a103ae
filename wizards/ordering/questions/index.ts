import type { AnswersOf, Context } from "../../../source/sdk/wizard.ts";
import { awsRegionQuestion } from "../../shared/aws.ts";
import { usesTheirProvider } from "./host.ts";
import { trafficQuestions } from "./traffic.ts";

type Earlier = AnswersOf<typeof trafficQuestions>;

/** Packer and the two stacks do not share the provider of the module that they are added to. */
function needsRegion(answers: Earlier, context: Context): boolean {
  const { approach } = answers;
  return approach === "packer-image" || approach === "two-stacks" || !usesTheirProvider(answers, context);
}

export const questions = trafficQuestions
  .text("region", { ...awsRegionQuestion<Earlier>(), when: needsRegion })
  .name("boot-order");

export type Ordering = AnswersOf<typeof questions>;
