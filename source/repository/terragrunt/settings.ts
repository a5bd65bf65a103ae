// What a unit says of its order, its state and its engine.

import { basename, dirname, resolve } from "node:path";
import type { EngineName } from "../file-names.ts";
import type { Place } from "../source-file.ts";
import { mapping, NULL, textsOf, truthOf, type Value } from "../values/value.ts";
import type { Config } from "./config.ts";
import { kindAt } from "./functions.ts";
import { type Backend, backendIn, type GeneratedFile } from "./generated.ts";
import { exactItems, exactText, throughJson } from "./values.ts";

export interface Dependency {
  /** The label of a `dependency` block. A path in `dependencies` has none. */
  readonly name?: string;
  readonly folder: string;
  readonly place: Place;
}

export function unitDependencies(config: Config): Dependency[] {
  const { folder, shared } = config.reading;
  const at = (value: Value | undefined, place: Place, name?: string): Dependency[] => {
    const text = exactText(value);
    if (text === undefined)
      return config.doubt(place, "The path of this dependency could not be worked out.", false) ?? [];
    const path = resolve(folder, text);
    const isFile = /\.(hcl|json)$/.test(path) && kindAt(path, shared.repository) !== "folder";
    return [{ name, folder: shared.repository.realFolderOf(isFile ? dirname(path) : path), place }];
  };
  const named = config.merged("dependency").flatMap(({ get, place, label }) => {
    const enabled = get("enabled");
    return enabled && truthOf(enabled.value) === false ? [] : at(get("config_path")?.value, place, label);
  });
  const listed = config.layers
    .toReversed()
    .flatMap((layer) => layer.config?.sections("dependencies") ?? [])
    .flatMap(({ get }) => get("paths") ?? [])
    .flatMap(({ value, place }) => (exactItems(value) ?? [undefined]).flatMap((item) => at(item, place)));
  const all = [...named, ...listed];
  return all.filter((one) => one.name !== undefined || all.find((other) => other.folder === one.folder) === one);
}

export function unitBackend(config: Config, generated: () => readonly GeneratedFile[]): Backend | undefined {
  const [section] = config.merged("remote_state");
  if (config.unreadOver(section?.place)) return undefined;
  if (!section) return generated().flatMap((file) => backendIn(file, config) ?? [])[0];
  const type = exactText(section.get("backend")?.value);
  if (type === undefined)
    return config.doubt(section.place, "The type of this backend could not be worked out.", false);
  return { type, config: throughJson(section.get("config")?.value ?? mapping([])) };
}

export function unitEngine(config: Config): EngineName | undefined {
  const program = basename(exactText(config.setting("terraform_binary")?.value) ?? "");
  return /^(open)?tofu/.test(program) ? "tofu" : program.startsWith("terraform") ? "terraform" : undefined;
}

export function isSkipped(config: Config): boolean {
  const [exclude] = config.merged("exclude");
  const actions = textsOf(exclude?.get("actions")?.value) ?? [];
  const excludesPlan = actions.some((action) => /^(all|all_except_output|plan)$/.test(action));
  return [config.setting("skip"), excludesPlan ? exclude?.get("if") : undefined].some(
    (setting) => truthOf(setting?.value ?? NULL) === true,
  );
}
