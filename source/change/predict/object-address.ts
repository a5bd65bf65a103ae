// The address of one object in a plan, and of what a `moved`, `removed` or `import` block names.

import { parseAddress } from "../../hcl/address.ts";
import { parseExpression } from "../../hcl/syntax/file.ts";
import { type Expression, plainText } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { type Copy, suffixOf } from "../../repository/evaluation/repetition.ts";
import type { Declaration } from "../../repository/module.ts";
import { evaluate, type Scope } from "../../repository/values/evaluate.ts";

/** Such as `module.app["a"]` or `aws_instance.web[0]`. */
export interface Segment extends Pick<Copy, "key"> {
  readonly block: string;
}

/** The calls from the root module, then the resource if it names one. */
export type ObjectAddress = readonly Segment[];

export function printObjectAddress(address: ObjectAddress): string {
  return address.map((segment) => segment.block + suffixOf(segment)).join(".");
}

function addressOfModule({ caller }: ModuleInstance): ObjectAddress {
  return caller ? addressOfCopy(caller.call, caller.copy) : [];
}

export function addressOfCopy({ address }: Declaration, { scope, key }: Copy): ObjectAddress {
  return [...addressOfModule(scope.instance), { block: address, key }];
}

export function hasUnknownKey(address: ObjectAddress): boolean {
  return address.some(({ key }) => key === null);
}

type Step = string | Pick<Copy, "key">;

function segmentsOf(steps: readonly Step[]): ObjectAddress {
  const segments: Segment[] = [];
  let names: string[] = [];
  for (const step of steps) {
    const last = typeof step === "string" ? undefined : segments.pop();
    if (typeof step !== "string") segments.push({ block: last?.block ?? "", key: step.key });
    else if (names.push(step) === (names[0] === "data" ? 3 : 2)) {
      segments.push({ block: names.join(".") });
      names = [];
    }
  }
  return segments;
}

export function parseObjectAddress(text: string): ObjectAddress {
  return segmentsOf(parseAddress(text)?.map((step) => (step.kind === "name" ? step.name : step)) ?? []);
}

/** What an argument such as `from` or `to` names. JSON syntax has it in quotes. */
export function addressWritten(expression: Expression | undefined, scope: Scope): ObjectAddress {
  const stepsOf = (node: Expression | undefined): Step[] => {
    if (node?.kind === "name") return [node.name];
    if (node?.kind === "attribute") return [...stepsOf(node.of), node.name];
    if (node?.kind !== "index") return [];
    const key = evaluate(node.key, scope);
    return [...stepsOf(node.of), { key: key.kind === "known" && typeof key.value !== "boolean" ? key.value : null }];
  };
  const text = plainText(expression);
  return segmentsOf(stepsOf(text === undefined ? expression : parseExpression(text)));
}

/** Whether `address` is `outer` or lies within it. A key that `outer` leaves out, or does not know, stands for any. */
export function liesWithin(address: ObjectAddress, outer: ObjectAddress): boolean {
  return outer.every(
    ({ block, key }, at) => address[at]?.block === block && (key ?? address[at].key) === address[at].key,
  );
}
