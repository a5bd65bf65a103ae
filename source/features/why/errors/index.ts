import type { EngineOutput } from "../../../engine/output/read.ts";
import type { WhyContext, WhyReport } from "../explanation.ts";
import { collectErrors } from "./collect.ts";
import { groupErrors } from "./group.ts";
import { errorReport } from "./report.ts";
import { engineBehind } from "./scene.ts";
/** Undefined when the output holds no error. `input` is the output before it was cleaned, whose prefixes may name the engine. */
export function explainErrors(output: EngineOutput, input: string, context: WhyContext): WhyReport | undefined {
  const engine = engineBehind(input.slice(0, 100_000) + input.slice(-100_000), context);
  const errors = collectErrors(output, engine, context);
  return errors.length > 0 ? errorReport(groupErrors(errors), context) : undefined;
}
