import type { EngineName } from "../file-names.ts";
import type { Module } from "../module.ts";
import type { Place } from "../source-file.ts";
import type { Unit } from "../terragrunt/unit.ts";

/** A variable that a flag or the environment sets. */
export interface PassedValue {
  /** Undefined when it is only known that something passes it. */
  readonly text: string | undefined;
  /** Where `text` is withheld or not known: what tells it from another value. It is only compared, never shown. */
  readonly digest?: string;
  /** The line of the script or of the settings that says so. */
  readonly place: Place;
}

/** One way in which a root module is planned. Paths are absolute. */
export interface Variant {
  /** What tells it from the folder's other variants, such as "staging". */
  readonly name?: string;
  readonly environment?: string;
  /** Only those that `-var-file` must name. A later one wins. */
  readonly varFiles?: readonly string[];
  /** The files for `-backend-config`. */
  readonly backendFiles?: readonly string[];
  /** Those of these files that are not in the repository, such as one that each person keeps for themselves. */
  readonly missingFiles?: readonly string[];
  /** The command that names a value file which is not in the repository. It may replace any default. */
  readonly unseenValues?: Place;
  /** The `key=value` settings for `-backend-config`. What is not known, or may be a secret, stands as `<name>`. */
  readonly backendSettings?: readonly string[];
  readonly workspace?: string;
  /** What `-state` names, from the folder. It is `<file>` where that is not known. */
  readonly stateFile?: string;
  /** Given with `-var`, which beats value files. */
  readonly flags?: ReadonlyMap<string, PassedValue>;
  /** Environment variables. A value file beats a `TF_VAR_`. */
  readonly env?: ReadonlyMap<string, PassedValue>;
  /** How the team's own script plans it, such as `make plan ENV=staging`, and the folder to run that in. */
  readonly script?: { readonly command: string; readonly folder: string };
  /** What was only guessed about it, in whole sentences. */
  readonly guesses?: readonly string[];
}

/** What Terragrunt's `get_env` finds. */
export function knownEnvironment({ env }: Variant): Record<string, string> {
  if (!env) return {};
  return Object.fromEntries([...env].flatMap(([key, { text }]) => (text === undefined ? [] : [[key, text]])));
}

/** What one plan covers: a root module with its value files and its workspace, or a Terragrunt unit. */
export interface Deployment
  extends Required<Omit<Variant, "name" | "workspace" | "stateFile" | "script" | "unseenValues">> {
  /** Its folder from the repository's top, and after a colon its name if the folder has several: `infra:staging`. */
  readonly id: string;
  /** Where its commands are run. */
  readonly folder: string;
  /** Undefined for a unit whose code is not in this repository. */
  readonly module: Module | undefined;
  readonly unit: Unit | undefined;
  /** Undefined when nothing in the repository says. */
  readonly engine: EngineName | undefined;
  readonly workspace: string | undefined;
  readonly stateFile?: string;
  readonly script: Variant["script"];
  readonly unseenValues?: Place;
  /** What is certain and may surprise, in whole sentences. */
  readonly notes: readonly string[];
}
