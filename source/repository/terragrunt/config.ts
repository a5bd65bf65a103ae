// One Terragrunt file as one unit sees it: the unit's own, one that it includes, or one that it reads.

import { basename, dirname, join, resolve } from "node:path";
import { oncePer } from "../../base/remembering.ts";
import { type ParsedFile, parseFile } from "../../hcl/syntax/file.ts";
import { argumentOf, type Body, blocksOf } from "../../hcl/syntax/tree.ts";
import { ModuleInstance } from "../evaluation/instance.ts";
import { isTerragruntFile } from "../file-names.ts";
import { gitRootOf } from "../folders.ts";
import { assembleModule, type LocalValue, type Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { Place, SourceFile } from "../source-file.ts";
import type { Scope } from "../values/evaluate.ts";
import { inherited } from "../values/marks.ts";
import { attributeOf } from "../values/operators.ts";
import { OPAQUE, type Value } from "../values/value.ts";
import { callTerragrunt, kindAt } from "./functions.ts";
import { valueOfName } from "./names.ts";
import {
  byLabel,
  type ConfigArgument,
  type ConfigBlock,
  overlaid,
  sectionFrom,
  sectionOf,
  settingOf,
} from "./section.ts";
import { bodyOf } from "./syntax.ts";
import { exactText } from "./values.ts";

export type Environment = Readonly<Record<string, string>>;

/** What the units of one repository share. */
export class Shared {
  /** What `read_terragrunt_config` gave for a path, where that is the same for every unit. */
  readonly reads = new Map<string, Read>();
  /** One tree for each generated text. Many units generate the same. */
  readonly parsed: (text: string) => ParsedFile = oncePer(parseFile);
  readonly gitRootOf: (folder: string) => string | undefined = oncePer(gitRootOf);
  /** The path of the nearest file or folder with a name, in a folder or above it. */
  readonly nearest: (name: string) => (folder: string) => string | undefined = oncePer((name) =>
    oncePer((folder) => {
      const path = name === "terragrunt.hcl" ? configPathIn(folder, this.repository) : join(folder, name);
      if (path && kindAt(path, this.repository)) return path;
      return dirname(folder) === folder ? undefined : this.nearest(name)(dirname(folder));
    }),
  );

  constructor(
    readonly repository: Repository,
    readonly env: Environment,
  ) {}
}

export interface Read {
  readonly value: Value;
  readonly reading: Reading;
}

/** One unit, or one call of `read_terragrunt_config`, with the files that it includes. */
export class Reading {
  readonly files = new Set<SourceFile>();
  /** Each, with whether it bears on which code is run or on its values. */
  readonly doubts = new Map<string, boolean>();
  /** What was read on the way, where it depends on the unit. */
  readonly reads: Map<string, Read>;
  /** Whether it used anything of the unit that asked for it. */
  dependsOnUnit: boolean = false;
  /** `get_terragrunt_dir()`. */
  readonly folder: string;

  constructor(
    readonly shared: Shared,
    readonly path: string,
    readonly reader?: Config,
  ) {
    this.folder = dirname(path);
    this.reads = reader?.reading.reads ?? new Map();
  }
}

export interface Include {
  readonly section: ConfigBlock;
  readonly strategy: "shallow" | "deep" | "no_merge";
  /** Undefined when the file cannot be told or read. */
  readonly config: Config | undefined;
  /** Those of its path, which pass to all that comes from it. */
  readonly marks: number;
}

/** A file whose settings count, and how those of the layers before it are laid over them. */
export type Layer = Pick<Include, "config" | "marks"> & { readonly isDeep: boolean; readonly place: Place };

/** `terragrunt stack generate` may write it, and it is laid over the unit. */
const AUTO_INCLUDE = "terragrunt.autoinclude.hcl";

const NO_CODE = assembleModule("", []);
const modules = new WeakMap<SourceFile, Module>();

function moduleOf(path: string, file: SourceFile): Module {
  let module = modules.get(file);
  const folder = dirname(path);
  if (module?.folder !== folder) {
    const locals = new Map<string, LocalValue>();
    for (const block of blocksOf(bodyOf(file), "locals"))
      for (const argument of block.arguments) locals.set(argument.name, { file, argument });
    module = { ...NO_CODE, folder, files: [{ name: basename(path), source: file }], locals };
    modules.set(file, module);
  }
  return module;
}

class ConfigInstance extends ModuleInstance {
  constructor(private readonly config: Config) {
    super(moduleOf(config.path, config.file), {
      sources: config.reading.shared.repository.sources,
      functions: (name, args, place) => callTerragrunt(name, args, place, config),
      names: (root, name) => valueOfName(root, name, config),
    });
  }

  override fileAt(path: Value, required?: boolean): SourceFile | undefined {
    const file = super.fileAt(path, required);
    if (file) this.config.reading.files.add(file);
    return file;
  }
}

export class Config {
  readonly body: Body;
  readonly scope: Scope;
  /** False when part of its text could not be parsed, so that a missing setting proves nothing. */
  readonly isWhole: boolean;
  private readonly hasAutoInclude: boolean;
  private laid: { readonly includes: readonly Include[]; readonly layers: readonly Layer[] } | undefined;
  private found: readonly Include[] | undefined;

  constructor(
    /** As it was named. `file` may be elsewhere, behind a link. */
    readonly path: string,
    readonly file: SourceFile,
    readonly reading: Reading,
    readonly includedBy?: Config,
  ) {
    const body = bodyOf(file);
    this.body = body;
    this.isWhole = body.faults.length === 0 && !body.tooDeep;
    this.scope = new ConfigInstance(this).scope(file);
    reading.files.add(file);
    this.hasAutoInclude =
      !includedBy &&
      isTerragruntFile(basename(path)) &&
      reading.shared.repository.list(reading.folder).files.includes(AUTO_INCLUDE);
    if (this.hasAutoInclude)
      reading.doubts.set(`The ${AUTO_INCLUDE} beside ${file.name} was not followed, and may change any setting.`, true);
    if (!this.isWhole) reading.doubts.set(`${file.name} is not valid HCL, so part of it was left out.`, true);
  }

  doubt(place: Place, text: string, bearsOnValues: boolean = true): undefined {
    this.reading.doubts.set(`${place.file.where(place)}: ${text}`, bearsOnValues);
  }

  get includes(): readonly Include[] {
    if (!this.found) {
      // A path is worked out as if there were no include.
      this.found = [];
      this.found = this.sections("include").map((section) => this.include(section));
    }
    return this.found;
  }

  private include(section: ConfigBlock): Include {
    const written = section.get("merge_strategy");
    const named = written ? exactText(written.value) : "shallow";
    const strategy = named === "deep" || named === "no_merge" ? named : "shallow";
    const path = section.get("path")?.value ?? OPAQUE;
    const text = exactText(path);
    const leftOut = (why: string): Include => {
      this.doubt(section.place, `${why}, so what the included file sets is not known.`);
      return { section, strategy, config: undefined, marks: 0 };
    };
    if (this.includedBy) return leftOut("Terragrunt allows no `include` in a file that is itself included");
    if (named !== strategy) return leftOut("The `merge_strategy` of this `include` is not one that tf-wizard knows");
    if (!text) return leftOut("The path of this `include` could not be worked out");
    const full = resolve(this.reading.folder, text);
    const { sources } = this.reading.shared.repository;
    const file = sources.open(full);
    if (typeof file === "string") return leftOut(`${sources.nameOf(full)} could not be read`);
    return { section, strategy, config: new Config(full, file, this.reading, this), marks: inherited(path.marks) };
  }

  /** Itself and the files that are merged into it, the winner first. */
  get layers(): readonly Layer[] {
    if (this.laid?.includes !== this.includes) this.laid = { includes: this.includes, layers: this.lay() };
    return this.laid.layers;
  }

  private lay(): Layer[] {
    const merged = this.includes.filter(({ strategy }) => strategy !== "no_merge").toReversed();
    const own = { config: this, marks: 0, isDeep: false, place: this.file.place({ start: 0, end: 0 }) };
    return [
      ...(this.hasAutoInclude ? [{ ...own, config: undefined }] : []),
      own,
      ...merged.map(({ config, strategy, marks, section }) => ({
        config,
        marks,
        isDeep: strategy === "deep",
        place: section.place,
      })),
    ];
  }

  /** The blocks of this file alone. */
  sections(type: string): ConfigBlock[] {
    const blocks = blocksOf(this.body, type).map((block) => sectionOf(block, this.scope));
    const object = argumentOf(this.body, type) && settingOf(this.body, type, this.scope);
    if (!object) return blocks;
    if (type !== "generate") return [...blocks, sectionFrom("", object)];
    if (object.value.kind !== "map")
      this.doubt(object.place, "The files that this generates could not be worked out.", false);
    const labels = object.value.kind === "map" ? [...object.value.entries.keys()] : [];
    const inner = (label: string): ConfigBlock =>
      sectionFrom(label, { ...object, value: attributeOf(object.value, label) });
    return [...blocks, ...labels.map(inner)];
  }

  /** The blocks of a type after the includes are merged in, those of the included files first. */
  merged(type: string): ConfigBlock[] {
    let result: ConfigBlock[] = [];
    for (const { config, isDeep } of this.layers) {
      const under = config?.sections(type) ?? [];
      if (under.length === 0) continue;
      const fills = type === "terraform" || (isDeep && type !== "remote_state" && type !== "generate");
      const over = result.map((own) => {
        const included = fills ? under.find(({ label }) => label === own.label) : undefined;
        return included ? overlaid(included, own) : own;
      });
      result = byLabel(under.concat(over));
    }
    return result;
  }

  /** The first file, of those that would beat the one at `place`, that could not be read. */
  unreadOver(place: Place | undefined): Layer | undefined {
    const first = this.layers.find(({ config }) => !config?.isWhole || config.file === place?.file);
    return place && first?.config?.file === place.file ? undefined : first;
  }

  /** A top-level argument, from the file that wins. */
  setting(name: string): ConfigArgument | undefined {
    return this.layers.map(({ config }) => config && settingOf(config.body, name, config.scope)).find(Boolean);
  }
}

/** Terragrunt prefers the JSON file where both are there. */
export function configPathIn(folder: string, { list }: Repository): string | undefined {
  const { files } = list(folder);
  const name = ["terragrunt.hcl.json", "terragrunt.hcl"].find((one) => files.includes(one));
  return name && join(folder, name);
}
