import type { NextCommand } from "../../../source/sdk/wizard.ts";
import { usualCommands } from "../../shared/readme.ts";
import type { Ordering } from "../questions/index.ts";
import { type StackInput, toFillIn } from "./stack.ts";

interface OwnSteps {
  readonly apply?: readonly NextCommand[];
  readonly destroy?: readonly NextCommand[];
}

export function nextCommands({ style }: Ordering, inputs: readonly StackInput[], steps: OwnSteps = {}): NextCommand[] {
  return usualCommands({ cloud: "aws", style, toFillIn: toFillIn(inputs), ...steps });
}
