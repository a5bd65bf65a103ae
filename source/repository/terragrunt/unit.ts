// A Terragrunt unit: the module that it runs, and all that it gives to it. Nothing in a unit is ever executed.

import { join } from "node:path";
import { blocksOf } from "../../hcl/syntax/tree.ts";
import type { VariableInput } from "../evaluation/instance.ts";
import { type EngineName, isConfiguration } from "../file-names.ts";
import { findModuleFolders, gitRootOf } from "../folders.ts";
import { Repository } from "../repository.ts";
import type { SourceFile } from "../source-file.ts";
import { Sources } from "../sources.ts";
import type { Value } from "../values/value.ts";
import { ExtraArguments } from "./arguments.ts";
import { Config, configPathIn, type Environment, Reading, Shared } from "./config.ts";
import { type Backend, type GeneratedFile, generatedFiles, generatedValueFiles } from "./generated.ts";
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

/** Each part is worked out when it is first asked for. */
export class Unit {
  readonly folder: string;
  readonly file: SourceFile;
  private code: { readonly source: UnitSource | undefined; readonly folder: string | undefined } | undefined;
  private state: { readonly backend: Backend | undefined } | undefined;
  private foundFiles: readonly SourceFile[] | undefined;
  private foundFolders: readonly string[] | undefined;
  private foundInputs: Inputs | undefined;
  private foundExtra: ExtraArguments | undefined;
  private foundDependencies: readonly Dependency[] | undefined;
  private foundValueDoubts: readonly string[] | undefined;
  private generatedCode: readonly GeneratedFile[] | undefined;
  private generatedValues: ReturnType<typeof generatedValueFiles> | undefined;

  constructor(private readonly config: Config) {
    this.folder = config.reading.folder;
    this.file = config.file;
  }

  private get repository(): Repository {
    return this.config.reading.shared.repository;
  }

  private findCode(): NonNullable<Unit["code"]> {
    if (!this.code) {
      const source = sourceOf(this.config);
      const { text } = source ?? { text: "." };
      this.code = { source, folder: text === undefined ? undefined : localCodeOf(text, this.folder, this.repository) };
    }
    return this.code;
  }

  private get inputs(): Inputs {
    this.foundInputs ??= new Inputs(this.config);
    return this.foundInputs;
  }

  private extra(): ExtraArguments {
    this.foundExtra ??= new ExtraArguments(this.config, this.moduleFolder);
    return this.foundExtra;
  }

  /** Working these out notes their doubts, and the files that they read. */
  private outline(): unknown {
    return [this.extra(), this.dependencies, this.backend, this.generated()];
  }

  /** Its own, and all that it includes or reads. Asking works out the whole unit. */
  get files(): readonly SourceFile[] {
    if (!this.foundFiles) {
      const { config } = this;
      this.outline();
      for (const one of [config, ...config.includes.flatMap((include) => include.config ?? [])]) configValue(one);
      this.foundFiles = [...config.reading.files];
    }
    return this.foundFiles;
  }

  /** Undefined when it names none. */
  get source(): UnitSource | undefined {
    return this.findCode().source;
  }

  /** The local code that it runs, which is its own folder when it has no source. Undefined for remote or unknown code. */
  get moduleFolder(): string | undefined {
    return this.findCode().folder;
  }

  /** The same, and the local code that it runs if a condition in its source goes the other way. */
  get possibleFolders(): readonly string[] {
    if (!this.foundFolders) {
      const others = this.source?.possible.map((text) => localCodeOf(text, this.folder, this.repository)) ?? [];
      this.foundFolders = [...new Set([this.moduleFolder, ...others])].filter((one) => one !== undefined);
    }
    return this.foundFolders;
  }

  inputNames(): readonly string[] {
    return this.inputs.names;
  }

  /** As Terragrunt has it, before it becomes the text of a `TF_VAR_`. Undefined only if it is certainly not given. */
  input(name: string): VariableInput | undefined {
    return this.inputs.get(name);
  }

  /** From `extra_arguments`, those that exist. A later one wins, and all beat the inputs. */
  get varFiles(): readonly string[] {
    return this.extra().varFiles;
  }

  /** What else sets a variable. `inputsFor` puts it all in order. */
  otherValues(name: string): OtherValues {
    const { flags, environment, unseen } = this.extra();
    this.generatedValues ??= generatedValueFiles(this.config);
    const inGenerated = this.generatedValues.find(({ names }) => names?.includes(name) ?? true);
    return { flag: flags.get(name), environment: environment.get(name), unseen: unseen ?? inGenerated?.input };
  }

  get dependencies(): readonly Dependency[] {
    this.foundDependencies ??= unitDependencies(this.config);
    return this.foundDependencies;
  }

  /** From `remote_state`, or from a generated file. */
  get backend(): Backend | undefined {
    this.state ??= { backend: unitBackend(this.config, () => this.generated()) };
    return this.state.backend;
  }

  /** The generated code. A part that is not known is a name such as `terragrunt_unknown_1`. */
  generated(): readonly GeneratedFile[] {
    this.generatedCode ??= generatedFiles(this.config, isConfiguration);
    return this.generatedCode;
  }

  get engine(): EngineName | undefined {
    return unitEngine(this.config);
  }

  /** Its `iam_role`, which chooses the AWS account. */
  get role(): Value | undefined {
    return this.config.setting("iam_role")?.value;
  }

  get isSkipped(): boolean {
    return isSkipped(this.config);
  }

  /** Whole sentences on what could not be worked out. The values of single inputs say that for themselves. */
  get doubts(): readonly string[] {
    this.outline();
    return [...new Set([...this.valueDoubts, ...this.config.reading.doubts.keys()])];
  }

  /** Those of them that bear on which code is run, or on its values. */
  get valueDoubts(): readonly string[] {
    if (!this.foundValueDoubts) {
      const { folder, file, source, moduleFolder } = this;
      this.extra();
      const isMixed = source && moduleFolder !== folder && this.repository.list(folder).files.some(isConfiguration);
      const mixed = `Terragrunt adds the Terraform files beside ${file.name} to the unit's module. They were read apart from it.`;
      const own = [...this.config.reading.doubts].flatMap(([text, bearsOnValues]) => (bearsOnValues ? text : []));
      this.foundValueDoubts = isMixed ? [...own, mixed] : own;
    }
    return this.foundValueDoubts;
  }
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
    this.shared = new Shared(repository, env);
  }

  at(folder: string): Unit | undefined {
    if (!this.units.has(folder)) {
      const config = configIn(folder, this.shared);
      this.units.set(folder, config && !this.isOnlyIncluded(config) ? new Unit(config) : undefined);
    }
    return this.units.get(folder);
  }

  private isOnlyIncluded({ body, file, reading: { folder } }: Config): boolean {
    const { list, sources } = this.shared.repository;
    if (blocksOf(body, "include").length > 0) return false;
    // What is only searched does not count as read.
    const repository = new Repository(new Sources(sources.cwd, sources.overlay));
    const search = new Shared(repository, this.shared.env);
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
  const key = Object.keys(env).length > 0 ? JSON.stringify(env) : "";
  let units = unitsByRepository.get(repository)?.get(key);
  if (!units) {
    units = new Units(repository, env);
    unitsByRepository.set(repository, (unitsByRepository.get(repository) ?? new Map<string, Units>()).set(key, units));
  }
  return units.at(folder);
}
