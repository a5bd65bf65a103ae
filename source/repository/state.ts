import { dirname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { decodeText } from "../base/files/encoding.ts";
import { realPath } from "../base/files/paths.ts";
import { inputName, readInput } from "../base/files/read-input.ts";
import { isObject, type Json, listAt, objectAt, parseEngineJson } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import type { InstanceKey } from "../hcl/instance-address.ts";
/** One instance that exists. */
export interface StateInstance {
  /** Such as `module.app["a"].aws_instance.web[0]`. */
  readonly address: string;
  /** Such as `module.app["a"].`, as `ModuleInstance.prefix` has it. Empty in the root module. */
  readonly prefix: string;
  /** Such as `aws_instance.web`. */
  readonly block: string;
  readonly type: string;
  readonly key: InstanceKey;
  /** Its attributes. A sensitive one is undefined, so that it cannot be kept or printed. */
  readonly values: Json;
}

/** The managed resources of one root module in one workspace, as the person gave them. No backend is ever read. */
export interface State {
  readonly instances: readonly StateInstance[];
  /** Where its file lies, which tells two root modules with the same blocks apart. */
  readonly folder?: string;
}

export const STATE_COMMAND: string = "terraform show -json > state.json";

/** `marks` mirrors the value, with `true` wherever the engine calls it sensitive. */
export function withoutSensitive(value: unknown, marks: unknown): unknown {
  if (marks === true) return undefined;
  if (Array.isArray(value)) return value.map((item, index) => withoutSensitive(item, listAt(marks)[index]));
  if (!isObject(value) || !isObject(marks)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutSensitive(inner, marks[key])]));
}

function instancesUnder(module: unknown): StateInstance[] {
  const { address: moduleAddress, resources, child_modules } = objectAt(module);
  const own = listAt(resources)
    .map((resource) => objectAt(resource))
    .filter(({ mode, deposed_key }) => mode === "managed" && !deposed_key)
    .map(({ address, type, name, index, values, sensitive_values }) => ({
      address: String(address),
      prefix: moduleAddress ? `${moduleAddress}.` : "",
      block: `${type}.${name}`,
      type: String(type),
      key: typeof index === "string" || typeof index === "number" ? index : undefined,
      values: objectAt(withoutSensitive(values, sensitive_values)),
    }));
  return own.concat(listAt(child_modules).flatMap(instancesUnder));
}

/** What `show -json` printed for a state, or for a plan, which holds the state that it started from. */
export function shownState(shown: Json, folder: string | undefined): State {
  const isPlan = "planned_values" in shown;
  return { instances: instancesUnder(objectAt(isPlan ? shown.prior_state : shown, "values", "root_module")), folder };
}

/** A file that holds the output of `show -json`. */
export function readState(path: string): State {
  const refuse = (cause: string): never => {
    throw new InputError(`${inputName(path)} ${cause}. Make the file with \`${STATE_COMMAND}\`.`);
  };
  const text = decodeText(readInput(path, LIMITS.engineOutputBytes));
  const shown = parseEngineJson(text) ?? refuse(text.trim() === "" ? "is empty" : "is not JSON, or is cut off");
  if ("lineage" in shown) refuse("is the engine's own state file, whose format is private");
  if (typeof shown.format_version !== "string") refuse("is not the output of `show -json`");
  return shownState(shown, path === "-" ? undefined : dirname(realPath(resolve(path))));
}
