// Where a deployment keeps its state. Only the settings that name the place are read, and never those that open it.

import { join, resolve } from "node:path";
import { type Body, blocksOf } from "../../hcl/syntax/tree.ts";
import type { Deployment } from "../deployments/deployment.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { backendBlockOf, blocksOfKind } from "../module.ts";
import { holdsSecretText } from "../tracing/secrets.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { isExact, isSensitive } from "../values/marks.ts";
import { attributeOf } from "../values/operators.ts";
import { isNull, known, mapping, NULL, textOf, type Value } from "../values/value.ts";

export interface StateLocation {
  /** The backend's type. The `cloud` block counts as "remote". */
  readonly type: string;
  /** From the outside in, such as a bucket and a key. Undefined for one that is not known. Empty for other backends. */
  readonly parts: readonly (string | undefined)[];
  /** Undefined when it is not known which one is used. */
  readonly workspace: string | undefined;
  /** The parts and the workspace as one path, if all are known. Two states with the same type and path are one. */
  readonly path: string | undefined;
}

/** Each backend's settings that name a state, with the default of one that may be left out. */
const NAMED_BY: ReadonlyMap<string, readonly (readonly [name: string, fallback?: string])[]> = new Map([
  ["s3", [["bucket"], ["key"]]],
  ["gcs", [["bucket"], ["prefix", ""]]],
  ["azurerm", [["storage_account_name"], ["container_name"], ["key"]]],
  ["remote", [["organization"], ["name"]]],
  ["local", [["path", "terraform.tfstate"]]],
  ["consul", [["path"]]],
  ["pg", [["schema_name", "terraform_remote_state"]]],
  ["kubernetes", [["namespace", "default"], ["secret_suffix"]]],
]);

export function shownText(value: Value): string | undefined {
  const text = isExact(value) && !isSensitive(value) ? textOf(value) : undefined;
  return text === undefined || holdsSecretText(text) ? undefined : text;
}

function settingIn(config: Value, name: string): Value {
  return isNull(config) || (config.kind === "map" && !config.entries.has(name)) ? NULL : attributeOf(config, name);
}

function pathInWorkspace(type: string, parts: readonly string[], workspace: string, prefix: string): string {
  const whole = parts.filter(Boolean).join("/");
  if (type === "gcs") return `${whole}/${workspace}.tfstate`;
  if (workspace === "default" || type === "remote") return whole;
  if (type === "s3") return `${parts[0]}/${prefix}/${workspace}/${parts[1]}`;
  if (type === "local") return join(prefix, workspace, "terraform.tfstate");
  return type === "azurerm" ? `${whole}env:${workspace}` : `${whole} (workspace ${workspace})`;
}

/** `config` holds a backend's settings, and `folder` is where a local path starts. */
export function locationFrom(
  backend: string,
  config: Value,
  workspace: string | undefined,
  folder: string,
): StateLocation {
  const type = backend === "cloud" ? "remote" : backend;
  const text = (from: Value, name: string, fallback?: string): string | undefined => {
    const value = settingIn(from, name);
    return isNull(value) && isExact(value) ? fallback : shownText(value);
  };
  const remoteName = (): string | undefined => {
    const named = settingIn(config, "workspaces");
    const prefix = text(named, "prefix", "");
    const chosen = prefix !== undefined && workspace !== undefined && workspace !== "default";
    return text(named, "name", chosen ? prefix + workspace : undefined);
  };
  const parts = (NAMED_BY.get(type) ?? []).map(([name, fallback]) => {
    const part = name === "name" ? remoteName() : text(config, name, fallback);
    if (name === "prefix") return part?.replace(/^\/+|\/+$/g, "");
    return type === "local" && part !== undefined ? resolve(folder, part) : part;
  });
  const within = type === "remote" ? "default" : workspace;
  const folderOfWorkspaces = (): string | undefined => {
    if (type !== "local") return text(config, "workspace_key_prefix", "env:");
    const name = text(config, "workspace_dir", "terraform.tfstate.d");
    return name && resolve(folder, name);
  };
  const prefix = within === "default" ? "" : folderOfWorkspaces();
  const isKnown = parts.length > 0 && !parts.includes(undefined) && within !== undefined && prefix !== undefined;
  const path = isKnown ? pathInWorkspace(type, parts as string[], within, prefix) : undefined;
  return { type, parts, workspace: within, path };
}

function settingsIn(body: Body, scope: Scope): [string, Value][] {
  return [
    ...body.arguments.map(({ name, value }): [string, Value] => [name, evaluate(value, scope)]),
    ...blocksOf(body, "workspaces").map((inner): [string, Value] => [inner.type, mapping(settingsIn(inner, scope))]),
  ];
}

/** From its backend block and what `init` is given, or from its Terragrunt unit. `root` is its root instance. */
export function stateLocationOf(deployment: Deployment, root: ModuleInstance): StateLocation {
  const { folder, module, unit, backendFiles, backendSettings } = deployment;
  const workspace = shownText(root.valueOf("terraform.workspace"));
  const block = module && backendBlockOf(module);
  const holder = module && blocksOfKind(module, "terraform").find((one) => block && one.block.blocks.includes(block));
  const ofUnit = unit?.backend;
  const type = ofUnit?.type ?? (block && (block.labels[0] ?? block.type));
  // A unit's code runs in a cache folder, and its backend may be in code that is not here.
  if (unit && (type === undefined || type === "local"))
    return { type: type ?? "unknown", parts: [], workspace, path: undefined };
  if (ofUnit && (ofUnit.config.kind !== "map" || ofUnit.config.marks))
    return locationFrom(ofUnit.type, ofUnit.config, workspace, folder);
  const settings = [
    ...(block && holder ? settingsIn(block, root.scope(holder.file)) : []),
    ...(ofUnit?.config.kind === "map" ? ofUnit.config.entries : []),
    ...backendFiles.flatMap((path) => {
      const file = root.sources.read(path);
      return file ? settingsIn(file.parse(), root.scope(file)) : [];
    }),
    ...backendSettings.map((setting): [string, Value] => {
      const [, name = "", text = ""] = /^([^=]*)=?(.*)/s.exec(setting) ?? [];
      return [name, /[$`<]/.test(text) ? { kind: "opaque" } : known(text)];
    }),
  ];
  return locationFrom(type ?? "local", mapping(settings), workspace, folder);
}
