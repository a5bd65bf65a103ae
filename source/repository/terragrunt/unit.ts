// A Terragrunt unit: the module that it runs, and all that it gives to it. Nothing in a unit is ever executed.

import { join } from "node:path";
import { once } from "../../base/remembering.ts";
import { blocksOf } from "../../hcl/syntax/tree.ts";
import type { VariableInput } from "../evaluation/instance.ts";
import { type EngineName, isConfiguration } from "../file-names.ts";
import { findModuleFolders, gitRootOf } from "../folders.ts";
import type { ModuleFile } from "../module.ts";
import { Repository } from "../repository.ts";
import type { SourceFile } from "../source-file.ts";
import { Sources } from "../sources.ts";
import { ExtraArguments } from "./arguments.ts";
import { Config, configPathIn, type Environment, Reading, type Shared } from "./config.ts";
import { type Backend, generatedFiles, generatedValueFiles } from "./generated.ts";
import { Inputs } from "./inputs.ts";
import { configValue } from "./names.ts";
import { type Dependency, isSkipped, unitBackend, unitDependencies, unitEngine } from "./settings.ts";
import { localCodeOf, sourceOf, type UnitSource } from "./source.ts";

interface OtherValues {
  /** The text of a `-var`. */
  readonly flag?: VariableInput;
  /** The text of a `TF_VAR_` in `env_vars`. */
  readonly environment?: VariableInput;
  /** An unknown value, for arguments or a value file that cannot be seen and may set it. */
  readonly unseen?: VariableInput;
}

export interface Unit {
  readonly folder: string;
  readonly file: SourceFile;
  /** Its own, and all that it includes or reads. Asking works out the whole unit. */
  readonly files: readonly SourceFile[];
  /** Undefined when it names none. */
  readonly source: UnitSource | undefined;
  /** The local code that it runs, which is its own folder when it has no source. Undefined for remote or unknown code. */
  readonly moduleFolder: string | undefined;
  /** The same, and the local code that it runs if a condition in its source goes the other way. */
  readonly possibleFolders: readonly string[];
  inputNames(): readonly string[];
  /** As Terragrunt has it, before it becomes the text of a `TF_VAR_`. Undefined only if it is certainly not given. */
  input(name: string): VariableInput | undefined;
  /** From `extra_arguments`, those that exist. A later one wins, and all beat the inputs. */
  readonly varFiles: readonly string[];
  /** What else sets a variable. `inputsFor` puts it all in order. */
  otherValues(name: string): OtherValues;
  readonly dependencies: readonly Dependency[];
  /** From `remote_state`, or from a generated file. */
  readonly backend: Backend | undefined;
  /** The generated code. A part that is not known is a name such as `terragrunt_unknown_1`. */
  generated(): readonly ModuleFile[];
  readonly engine: EngineName | undefined;
  readonly isSkipped: boolean;
  /** Whole sentences on what could not be worked out. The values of single inputs say that for themselves. */
  readonly doubts: readonly string[];
  /** Those of them that bear on which code is run, or on its values. */
  readonly valueDoubts: readonly string[];
}

function unitOf(config: Config): Unit {
  const { file, reading } = config;
  const { folder } = reading;
  const { repository } = reading.shared;
  const source = once(() => sourceOf(config));
  const moduleFolder = once(() => {
    const { text } = source() ?? { text: "." };
    return text === undefined ? undefined : localCodeOf(text, folder, repository);
  });
  const possibleFolders = once(() => {
    const others = source()?.possible.map((text) => localCodeOf(text, folder, repository)) ?? [];
    return [...new Set([moduleFolder(), ...others])].filter((one) => one !== undefined);
  });
  const inputs = once(() => new Inputs(config));
  const extra = once(() => new ExtraArguments(config, moduleFolder()));
  const generatedValues = once(() => generatedValueFiles(config));
  const otherValues = (name: string): OtherValues => {
    const { flags, environment, unseen } = extra();
    const inGenerated = generatedValues().find(({ names }) => names?.includes(name) ?? true);
    return {
      flag: flags.get(name),
      environment: environment.get(name),
      unseen: unseen ?? inGenerated?.input,
    };
  };
  const dependencies = once(() => unitDependencies(config));
  const generated = once(() => generatedFiles(config, isConfiguration));
  const backend = once(() => unitBackend(config, generated));
  const outline = (): unknown => [source(), extra(), dependencies(), backend(), generated()];
  const valueDoubts = once(() => {
    extra();
    const isMixed = source() && moduleFolder() !== folder && repository.list(folder).files.some(isConfiguration);
    const mixed = `Terragrunt adds the Terraform files beside ${file.name} to the unit's module. They were read apart from it.`;
    const own = [...reading.doubts].flatMap(([text, bearsOnValues]) => (bearsOnValues ? text : []));
    return isMixed ? [...own, mixed] : own;
  });
  const files = once(() => {
    outline();
    for (const one of [config, ...config.includes.flatMap((include) => include.config ?? [])]) configValue(one);
    return [...reading.files];
  });
  return {
    folder,
    file,
    get files() {
      return files();
    },
    get source() {
      return source();
    },
    get moduleFolder() {
      return moduleFolder();
    },
    get possibleFolders() {
      return possibleFolders();
    },
    otherValues,
    inputNames: () => inputs().names,
    input: (name) => inputs().get(name),
    get varFiles() {
      return extra().varFiles;
    },
    get dependencies() {
      return dependencies();
    },
    get backend() {
      return backend();
    },
    generated,
    get engine() {
      return unitEngine(config);
    },
    get isSkipped() {
      return isSkipped(config);
    },
    get doubts() {
      outline();
      return [...new Set([...valueDoubts(), ...reading.doubts.keys()])];
    },
    get valueDoubts() {
      return valueDoubts();
    },
  };
}

function configIn(folder: string, shared: Shared): Config | undefined {
  const path = configPathIn(folder, shared.repository);
  const file = path && shared.repository.sources.open(path);
  return path && typeof file === "object" ? new Config(path, file, new Reading(shared, path)) : undefined;
}

/** The units of one repository, under one environment. */
class Units {
  private readonly shared: Shared;
  private readonly units = new Map<string, Unit | undefined>();
  private readonly included = new Map<string, ReadonlySet<string>>();

  constructor(repository: Repository, env: Environment) {
    this.shared = { repository, env, reads: new Map() };
  }

  at(folder: string): Unit | undefined {
    if (!this.units.has(folder)) {
      const config = configIn(folder, this.shared);
      this.units.set(folder, config && !this.isOnlyIncluded(config) ? unitOf(config) : undefined);
    }
    return this.units.get(folder);
  }

  private isOnlyIncluded({ body, file, reading: { folder } }: Config): boolean {
    const { list, sources } = this.shared.repository;
    if (blocksOf(body, "include").length > 0) return false;
    // What is only searched does not count as read.
    const repository = new Repository(new Sources(sources.cwd, sources.overlay));
    const search = { ...this.shared, repository, reads: new Map() };
    const includedAt = (at: string): string[] =>
      configIn(at, search)?.includes.flatMap(({ config }) => config?.file.path ?? []) ?? [];
    const isIncludedUnder = (at: string): boolean =>
      includedAt(at).includes(file.path) || list(at).folders.some((name) => isIncludedUnder(join(at, name)));
    // A parent may have a file of shared variables beside it, which deploys nothing.
    if (list(folder).files.some(isConfiguration))
      return isIncludedUnder(folder) && repository.modulesAt(folder).every(({ repeatable }) => repeatable.length === 0);
    if (isIncludedUnder(folder)) return true;
    const root = gitRootOf(folder);
    if (!root) return false;
    const all = this.included.get(root) ?? new Set(findModuleFolders(root, list).terragrunt.flatMap(includedAt));
    this.included.set(root, all);
    return all.has(file.path);
  }
}

const unitsByRepository = new WeakMap<Repository, Map<string, Units>>();

/**
 * Undefined for a folder with no Terragrunt file that can be read, or with one that is only included by others.
 * `env` is what `get_env` finds.
 */
export function unitAt(folder: string, repository: Repository, env: Environment = {}): Unit | undefined {
  const byEnvironment = unitsByRepository.get(repository) ?? new Map<string, Units>();
  const key = JSON.stringify(env);
  const units = byEnvironment.get(key) ?? new Units(repository, env);
  unitsByRepository.set(repository, byEnvironment.set(key, units));
  return units.at(folder);
}
