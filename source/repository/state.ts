import { dirname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { decodeText } from "../base/files/encoding.ts";
import { isFolder, realPath } from "../base/files/paths.ts";
import { inputName, readInput } from "../base/files/read-input.ts";
import { engineJsonDocuments, isObject, type Json, listAt, objectAt, requireKnownFormat } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { type InstanceKey, keySuffix } from "../hcl/instance-address.ts";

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

/** The managed resources of one root module in one workspace. It is only ever kept in memory. */
export interface State {
  readonly instances: readonly StateInstance[];
  /** Where its file lies, which tells two root modules with the same blocks apart. */
  readonly folder?: string;
  /** The folder of its root module, where the person named it or the engine was run there. */
  readonly root?: string;
  /** Set when the engine listed the workspaces of that root module, and the state of each was read. */
  readonly workspace?: string;
  /** Set for the state of a plan that was checked against the code in `root`: the `variables` of that plan. */
  readonly planned?: Json;
}

export const STATE_COMMAND: string = "terraform show -json";

/** `marks` mirrors the value, with `true` wherever the engine calls it sensitive. */
export function withoutSensitive(value: unknown, marks: unknown): unknown {
  if (marks === true) return undefined;
  if (Array.isArray(value)) return value.map((item, index) => withoutSensitive(item, listAt(marks)[index]));
  if (!isObject(value) || !isObject(marks)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutSensitive(inner, marks[key])]));
}

function instanceOf(module: unknown, { address, type, name }: Json, index: unknown, values: unknown): StateInstance {
  const [prefix, block] = [module ? `${module}.` : "", `${type}.${name}`];
  const key = typeof index === "string" || typeof index === "number" ? index : undefined;
  const whole = String(address ?? prefix + block + keySuffix(key));
  return { address: whole, prefix, block, type: String(type), key, values: objectAt(values) };
}

function instancesUnder(module: unknown): StateInstance[] {
  const { address, resources, child_modules } = objectAt(module);
  const own = listAt(resources)
    .map((resource) => objectAt(resource))
    .filter(({ mode, deposed_key }) => mode === "managed" && !deposed_key)
    .map((one) => instanceOf(address, one, one.index, withoutSensitive(one.values, one.sensitive_values)));
  return own.concat(listAt(child_modules).flatMap(instancesUnder));
}

/** What `show -json` printed for a state, or for a plan, which holds the state that it started from. */
export function shownState(shown: Json, folder: string | undefined): State {
  const isPlan = "planned_values" in shown;
  return { instances: instancesUnder(objectAt(isPlan ? shown.prior_state : shown, "values", "root_module")), folder };
}

/** A path is a list of steps such as `{ value: "password" }` or `{ value: { value: 0 } }`. */
function withoutPath(value: unknown, [step, ...rest]: readonly unknown[]): unknown {
  if (step === undefined) return undefined;
  const { value: written } = objectAt(step);
  const key = isObject(written) ? written.value : written;
  if (Array.isArray(value)) return value.map((item, index) => (index === key ? withoutPath(item, rest) : item));
  return isObject(value) && typeof key === "string" ? { ...value, [key]: withoutPath(value[key], rest) } : undefined;
}

/** The engine's own file, as it lies beside the code or as `state pull` prints it. */
function storedInstances({ resources }: Json): StateInstance[] {
  const managed = listAt(resources).map((one) => objectAt(one));
  return managed.flatMap((resource) =>
    listAt(resource.mode === "managed" ? resource.instances : []).flatMap((one) => {
      const { index_key, deposed, attributes, sensitive_attributes } = objectAt(one);
      // An argument of any type is stored with its type beside it.
      const plain = Object.entries(objectAt(attributes)).map(([name, value]) => [
        name,
        resource.type === "terraform_data" && isObject(value) ? value.value : value,
      ]);
      const values = listAt(sensitive_attributes).map(listAt).reduce<unknown>(withoutPath, Object.fromEntries(plain));
      return deposed ? [] : instanceOf(resource.module, resource, index_key, values);
    }),
  );
}

/** The states in what an engine printed or stored. */
export function parseStates(text: string, name: string): State[] {
  const refuse = (cause: string): never => {
    throw new InputError(`${name} ${cause}. Give what \`${STATE_COMMAND}\` prints in the root module.`);
  };
  if (text.trim() === "") refuse("is empty");
  return engineJsonDocuments(text).flatMap((parsed): State[] => {
    const json = parsed ?? refuse("is not JSON, or is cut off");
    if ("encrypted_data" in json) refuse("is encrypted");
    if ("lineage" in json)
      return json.version === 4 ? [{ instances: storedInstances(json) }] : refuse("is a state in an unknown format");
    if (typeof json.format_version !== "string") refuse("is not a state");
    requireKnownFormat(json, name);
    return [shownState(json, undefined)];
  });
}

/** The value of `--state`: a file or `-`, with `FOLDER=` before it to name the root module. */
export function readStates(given: string): State[] {
  const [, named, rest] = /^(.+?)=(.+)$/s.exec(given) ?? [];
  const [root, path] = named && rest && isFolder(named) ? [realPath(resolve(named)), rest] : [undefined, given];
  const states = parseStates(decodeText(readInput(path, LIMITS.engineOutputBytes)), inputName(path));
  return states.map((state) => ({ ...state, root, folder: realPath(resolve(path === "-" ? "." : dirname(path))) }));
}
