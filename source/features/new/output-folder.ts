import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { realPath } from "../../base/files/paths.ts";
import type { StaleCheck } from "../../base/write/change-set.ts";
import { referencesInBody } from "../../hcl/addresses.ts";
import { problemText } from "../../hcl/hashicorp-parser.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { blocksOf } from "../../hcl/syntax/tree.ts";
import type { Host, HostSurroundings } from "../../questions/host.ts";
import { isTerragruntFile } from "../../repository/file-names.ts";
import { watchFolder } from "../../repository/folder-watch.ts";
import { blocksOfKind, callsOf, type Module, type ModuleFile } from "../../repository/module.ts";
import { type RunRecord, readRecord, runNames } from "../../repository/record.ts";
import { Repository } from "../../repository/repository.ts";
import { SourceFile } from "../../repository/source-file.ts";
import { syntaxProblemIn } from "../../repository/syntax-problems.ts";
import { isRootHcl } from "./fitted-paths.ts";
import { STANDS_ALONE, toHost } from "./host.ts";

/** A module that cannot be read still has the outputs that the code is seen to use. */
function moduleOutputs(repository: Repository, modules: readonly Module[]): Host["outputs"] {
  const outputs = new Map<string, readonly string[]>();
  for (const module of modules.filter((one) => callsOf(one).length > 0)) {
    const engine = repository.onlyEngineOf(module) ?? "terraform";
    const uses = module.blocks.flatMap(({ block }) => referencesInBody(block));
    for (const { address, name } of callsOf(module)) {
      const called = module.children.get(address) ?? repository.installedModule(module.folder, name, engine);
      const declared = called ? blocksOfKind(called, "output").map((output) => output.name) : [];
      const used = uses.flatMap((use) => {
        const outer = use.ancestors.at(-1);
        return use.address === address && outer?.kind === "attribute" ? outer.name : [];
      });
      outputs.set(address, [...new Set([...(outputs.get(address) ?? []), ...declared, ...used])]);
    }
  }
  return outputs;
}

function providersOf(record: RunRecord | undefined): string[] {
  return Object.entries(record?.files ?? {}).flatMap(([path, text]) =>
    isRootHcl(path) ? blocksOf(treeOf(text), "provider").flatMap(({ labels }) => labels) : [],
  );
}

/** An output folder as it was when the run began. */
export class OutputFolder {
  private readonly records: Map<string, RunRecord | undefined> = new Map();
  private readonly hosts: Map<RunRecord | undefined, Host> = new Map();

  /** It only stands in until the run's own new folder has a name. */
  readonly isUnplaced?: boolean;

  private constructor(
    readonly root: string,
    /** Those that either engine loads. */
    readonly files: readonly ModuleFile[],
    private readonly outputs: Host["outputs"],
    readonly runNames: readonly string[],
    /** Whether another run has written here since. */
    readonly findStale?: StaleCheck,
    readonly surroundings: HostSurroundings = STANDS_ALONE,
    private readonly refusal?: string,
    /** The one that read it. */
    readonly repository?: Repository,
  ) {}

  static empty(root: string): OutputFolder {
    return Object.assign(new OutputFolder(root, [], new Map(), []), { isUnplaced: true });
  }

  static async read(root: string): Promise<OutputFolder> {
    const findStale = watchFolder(root);
    if (!existsSync(root) || !statSync(root).isDirectory()) return new OutputFolder(root, [], new Map(), [], findStale);
    const repository = new Repository();
    const folder = realPath(root);
    const { fault } = repository.list(folder);
    if (fault) throw new InputError(`Cannot read ${root}: ${fault}.`);
    const modules = repository.modulesAt(folder);
    const unread = modules.flatMap((module) => module.unread);
    if (unread.length > 0)
      throw new InputError(
        ...new Set(unread.map(({ name, reason }) => `${join(root, name)}: ${reason} Nothing was written.`)),
      );
    const files = new Map(modules.flatMap((module) => module.files).map((file) => [file.name, file]));
    const hasCode = files.size > 0 || repository.list(folder).files.some(isTerragruntFile);
    const around = hasCode ? await import("./surroundings.ts") : undefined;
    const surroundings = files.size > 0 ? around?.surroundingsOf(repository, folder) : STANDS_ALONE;
    const refusal = around?.terragruntRefusal(repository, folder);
    return new OutputFolder(
      root,
      [...files.values()],
      moduleOutputs(repository, modules),
      runNames(root),
      findStale,
      surroundings,
      refusal,
      repository,
    );
  }

  /** The folder as it would be with another text in one of its files. */
  with(name: string, text: string): OutputFolder {
    const changed = ({ source }: ModuleFile): ModuleFile => ({
      name,
      source: new SourceFile(source.path, source.name, text),
    });
    const files = this.files.map((file) => (file.name === name ? changed(file) : file));
    return new OutputFolder(
      this.root,
      files,
      this.outputs,
      this.runNames,
      this.findStale,
      this.surroundings,
      this.refusal,
      this.repository,
    );
  }

  record(name: string): RunRecord | undefined {
    if (!this.runNames.includes(name)) return undefined;
    if (!this.records.has(name)) this.records.set(name, readRecord(this.root, name));
    return this.records.get(name);
  }

  /** The module's files that are not the run's own. */
  othersOf(own: RunRecord | undefined): readonly ModuleFile[] {
    return this.files.filter(({ name }) => !own || !Object.hasOwn(own.files, name));
  }

  hostOf(own: RunRecord | undefined): Host {
    const host = this.hosts.get(own) ?? toHost(this.othersOf(own), this.outputs, providersOf(own), this.surroundings);
    this.hosts.set(own, host);
    return host;
  }

  /** A run stays as it was first written: alone in its folder, or fitted in beside others. */
  isSharedFor(own: RunRecord | undefined): boolean {
    return own ? own.placement !== undefined : this.files.length > 0 || this.runNames.length > 0;
  }

  refuseTerragruntUnit(): void {
    if (this.refusal) throw new InputError(this.refusal);
  }

  async refuseUnparsable(files: readonly ModuleFile[]): Promise<void> {
    const problems: string[] = [];
    for (const { name, source } of files) {
      const problem = await syntaxProblemIn(source);
      if (problem)
        problems.push(
          `${join(this.root, name)}, line ${problem.line}: ${problemText(problem)} Correct it first: nothing was written.`,
        );
    }
    if (problems.length > 0) throw new InputError(...problems);
  }
}
