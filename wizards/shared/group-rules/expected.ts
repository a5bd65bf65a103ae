import type { ExpectedChange, InPlaceTarget } from "../../../source/sdk/in-place.ts";
import { dependsOnInputs, isExact, keySuffix, type ModuleInstance, textsOf } from "../../../source/sdk/rules.ts";
import { parseExpression, SourceFile } from "../../../source/sdk/syntax.ts";
import { valueOfCode } from "./inline-rules.ts";

function provenKeys(forEach: string, use: ModuleInstance): string[] | undefined {
  const code = `[for key, value in ${forEach} : key]`;
  const [expression, value] = [parseExpression(code), valueOfCode(code, use)];
  const scope = use.scope(new SourceFile("new.tf", "new.tf", code));
  return expression && value && isExact(value) && !dependsOnInputs(expression, scope) ? textsOf(value) : undefined;
}

/** One change for each instance of a new resource, by name where every use of the module has the same. */
export function expectedOf(
  action: ExpectedChange["action"],
  address: string,
  forEach: string | undefined,
  target: InPlaceTarget,
): ExpectedChange[] {
  if (!forEach) return [{ action, address }];
  const [keys, ...others] = target.uses.map((use) => provenKeys(forEach, use));
  if (!keys || others.some((other) => `${other}` !== `${keys}`)) return [{ action, address, forEach: "address" }];
  return keys.map((key) => ({ action, address: address + keySuffix(key) }));
}
