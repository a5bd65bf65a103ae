// What lies around a module and shows that it gets values, callers or states that its own files do not.

import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findHomeFolder } from "../base/files/home-folder.ts";
import { isWithinFolder, realPath, relativeWithSlashes } from "../base/files/paths.ts";
import { type Argument, blocksOf, expressionOf, plainText } from "../hcl/syntax/tree.ts";
import { isConfiguration, isValueFile } from "./file-names.ts";
import { foldersUpFrom, gitRootOf } from "./folders.ts";
import { blocksOfKind, localFolderOf, type Module } from "./module.ts";
import type { Repository } from "./repository.ts";
import type { SourceFile } from "./source-file.ts";
import { Sources } from "./sources.ts";

/** Outside git nothing says where a project ends, so the search goes this far up and stops at this many folders. */
const LEVELS_UP = 3;
const MOST_FOLDERS = 2000;

const RUNS_COMMANDS = /^(GNUm|[Mm])akefile$|^([Jj]ust|Jenkins)file$|^\.env|\.(sh|bash|ps1|mk|ya?ml|toml|env)$/;
const SETS_VARIABLE = /TF_VAR_([\w-]+)|-var[= ]+\\?["']?([\w-]+)=/g;

interface Sighted {
  /** Each `module` block, and each Terragrunt file's `source`. `folder` is absent unless it is a plain local path. */
  readonly calls: { readonly file: SourceFile; readonly source: string; readonly folder?: string }[];
  readonly valueFiles: string[];
  readonly scripts: string[];
}

export class NearbyFiles {
  /** What is only searched does not count as read. */
  private readonly sources: Sources;
  private readonly sighted = new Map<string, Sighted>();
  private readonly setters = new Map<Sighted, Map<string, string>>();

  constructor(private readonly repository: Repository) {
    this.sources = new Sources(repository.sources.cwd, repository.sources.overlay);
  }

  private open(path: string): SourceFile[] {
    const file = this.sources.open(path);
    return typeof file === "string" ? [] : [file];
  }

  /** Unlike the choice of what is checked, this pays no heed to `.gitignore`: an ignored caller still has a state. */
  private around(folder: string): Sighted {
    const shared = [findHomeFolder() ?? "/", tmpdir()].map((path) => realPath(path));
    const isOwn = (above: string): boolean => !shared.some((one) => isWithinFolder(above, one));
    const gitRoot = gitRootOf(folder);
    const near = foldersUpFrom(folder).slice(0, LEVELS_UP + 1);
    const top = gitRoot ?? near.findLast(isOwn) ?? folder;
    const known = this.sighted.get(top);
    if (known) return known;
    const found: Sighted = { calls: [], valueFiles: [], scripts: [] };
    const queue = [top];
    for (const at of queue) {
      const { files, folders } = this.repository.list(at);
      if (gitRoot || queue.length < MOST_FOLDERS) queue.push(...folders.map((name) => join(at, name)));
      for (const name of files) {
        if (isValueFile(name)) found.valueFiles.push(join(at, name));
        else if (RUNS_COMMANDS.test(name)) found.scripts.push(join(at, name));
        else if (isConfiguration(name) || /^[^.].*\.hcl$/.test(name)) found.calls.push(...this.callsIn(at, name));
      }
    }
    this.sighted.set(top, found);
    return found;
  }

  private callsIn(at: string, name: string): Sighted["calls"] {
    const [file] = this.open(join(at, name));
    if (!file?.text.includes("source") || !/module|terraform/.test(file.text)) return [];
    const isTerragrunt = name.endsWith(".hcl");
    return blocksOf(file.parse(), isTerragrunt ? "terraform" : "module").flatMap((block) => {
      const written = expressionOf(block, "source");
      const source = written && (plainText(written) ?? file.slice(written).replace(/"$/, ""));
      return source ? { file, source, folder: localFolderOf(at, block) } : [];
    });
  }

  /** The files that call a folder: by its local path, or by an address that ends in its place in the repository. */
  callsOf(folder: string): SourceFile[] {
    const place = relativeWithSlashes(gitRootOf(folder) ?? dirname(folder), folder);
    const endsThere = (source: string): boolean =>
      place !== "" &&
      source
        .replace(/\/*(\?.*)?$/, "")
        .replaceAll("//", "/")
        .endsWith(`/${place}`);
    const mayBeThere = (source: string): boolean => /\/\/|\$\{/.test(source) && endsThere(source);
    const { calls } = this.around(folder);
    return calls
      .filter((call) => (call.folder ? call.folder === folder : mayBeThere(call.source)))
      .map(({ file }) => file);
  }

  /** Where value files that lie in no module set a variable. `-var-file` could name them for any root. */
  strayValues(folder: string, name: string): { file: SourceFile; argument: Argument }[] {
    const isModule = (at: string): boolean => this.repository.list(at).files.some(isConfiguration);
    const isStray = (path: string): boolean => {
      const owner = foldersUpFrom(dirname(path)).find(isModule);
      return !owner || (owner !== folder && owner !== dirname(path) && isWithinFolder(owner, folder));
    };
    return this.around(folder)
      .valueFiles.filter(isStray)
      .flatMap((path) => this.open(path))
      .flatMap((file) =>
        file.parse().arguments.flatMap((argument) => (argument.name === name ? { file, argument } : [])),
      );
  }

  /** A script or a pipeline that passes a variable with `-var` or `TF_VAR_`. */
  scriptSetting(folder: string, name: string): string | undefined {
    const sighted = this.around(folder);
    const setIn = (file: SourceFile): [string, string][] =>
      Array.from(file.text.matchAll(SETS_VARIABLE), (match) => [match[1] ?? match[2] ?? "", file.name]);
    const setters =
      this.setters.get(sighted) ?? new Map(sighted.scripts.flatMap((path) => this.open(path)).flatMap(setIn));
    this.setters.set(sighted, setters);
    return setters.get(name);
  }

  /** The workspaces that have left a trace on this machine. Only names are looked at, never a state. */
  workspacesOf(folder: string): string[] {
    const { list } = this.repository;
    const selected = this.open(join(folder, ".terraform", "environment")).map(({ text }) => text.trim());
    const local = list(folder).files.includes("terraform.tfstate") ? ["default"] : [];
    const all = [...local, ...list(join(folder, "terraform.tfstate.d")).folders, ...selected, process.env.TF_WORKSPACE];
    return [...new Set(all.filter((name): name is string => Boolean(name)))];
  }
}

/** The type of a module's backend, or "cloud". Undefined when it names none. */
export function backendOf(module: Module): string | undefined {
  const blocks = blocksOfKind(module, "terraform").flatMap(({ block }) => block.blocks);
  const block = blocks.findLast(({ type }) => type === "backend" || type === "cloud");
  return block && (block.labels[0] ?? block.type);
}
