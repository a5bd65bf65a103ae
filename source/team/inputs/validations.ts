// The module's own `validation` blocks, worked out for the answers so far.

import { error, note, type Problem } from "../../base/problem.ts";
import { blocksOf, expressionOf } from "../../hcl/syntax/tree.ts";
import { codeOf, type Data } from "../../questions/shape.ts";
import { ModuleInstance, type VariableInput } from "../../repository/evaluation/instance.ts";
import { errorMessageOf } from "../../repository/mistakes/conditions.ts";
import { assembleModule, type Module } from "../../repository/module.ts";
import { SourceFile } from "../../repository/source-file.ts";
import type { Sources } from "../../repository/sources.ts";
import { addressesBehind } from "../../repository/tracing/dependencies.ts";
import { evaluate } from "../../repository/values/evaluate.ts";
import { isGuessed } from "../../repository/values/marks.ts";
import { OPAQUE, truthOf } from "../../repository/values/value.ts";
import type { Input } from "./variables.ts";

export class Validations {
  constructor(
    private readonly module: Module,
    private readonly sources: Sources,
  ) {}

  /** The module with these answers as its inputs. */
  instanceWith(given: ReadonlyMap<string, Data>): ModuleInstance {
    const { sources } = this;
    const nowhere = new ModuleInstance(assembleModule(this.module.folder, []), {
      sources,
    });
    const inputs = (name: string): VariableInput | undefined => {
      const data = given.get(name);
      if (data === undefined) return undefined;
      const file = new SourceFile("answer.tf", "answer.tf", `value = ${codeOf(data)}\n`);
      const expression = expressionOf(file.parse(), "value");
      return {
        place: file.place({ start: 0, end: 0 }),
        value: () => (expression ? evaluate(expression, nowhere.scope(file)) : OPAQUE),
      };
    };
    return new ModuleInstance(this.module, { sources, inputs });
  }

  /** `joint` chooses those that also rest on other variables, which can be judged only once all are answered. */
  problems(
    { declaration: { block, file, address } }: Input,
    given: ReadonlyMap<string, Data>,
    joint: boolean,
  ): Problem[] {
    const validations = blocksOf(block, "validation");
    const isAlone = !/\b(local\.|var\.)/.test(
      validations
        .map((one) => file.slice(one))
        .join()
        .replaceAll(new RegExp(`${address}(?![\\w-])`, "g"), ""),
    );
    if (validations.length === 0 || (joint && isAlone)) return [];
    const instance = this.instanceWith(given);
    return validations.flatMap((validation) => {
      const [condition, written] = [expressionOf(validation, "condition"), expressionOf(validation, "error_message")];
      if (!condition || !written) return [];
      const variables = addressesBehind(condition, instance).filter((one) => one.startsWith("var."));
      if (
        variables.some((one) => one !== address) !== joint ||
        !variables.some((one) => given.has(one.slice("var.".length)))
      )
        return [];
      const result = evaluate(condition, instance.scope(file));
      const holds = isGuessed(result) ? undefined : truthOf(result);
      if (holds) return [];
      const message = errorMessageOf(validation, instance.scope(file));
      const lead = joint ? `${address}: ` : "";
      return holds === false
        ? error(lead + message)
        : note(`${lead}This rule could not be worked out here, and is left to \`verify\`: ${message}`);
    });
  }
}
