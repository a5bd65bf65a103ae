// The code around a module that uses it in a way which the evaluator does not follow.

import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findHomeFolder } from "../base/files/home-folder.ts";
import { isWithinFolder, realPath, relativeWithSlashes } from "../base/files/paths.ts";
import { blocksOf, expressionOf, plainText } from "../hcl/syntax/tree.ts";
import { isConfiguration, isTerragruntFile } from "./file-names.ts";
import { foldersUpFrom, gitRootOf } from "./folders.ts";
import { localFolderOf } from "./module.ts";
import { Repository } from "./repository.ts";
import { SourceFile } from "./source-file.ts";
import { Sources } from "./sources.ts";
import { configPathIn } from "./terragrunt/config.ts";
import { localCodeOf } from "./terragrunt/source.ts";
import { bodyOf } from "./terragrunt/syntax.ts";
import { type Unit, unitAt } from "./terragrunt/unit.ts";

/** Outside git nothing says where a project ends, so the search goes this far up and stops at this many folders. */
const LEVELS_UP = 3;
const MOST_FOLDERS = 2000;

const TERRAGRUNT_CODE = /^[^.].*\.hcl(\.json)?$/;

/** A `module` block, or a Terragrunt `source`. `folder` is absent unless it is known to be a local path. */
interface Call {
  readonly file: SourceFile;
  readonly source: string;
  readonly folder?: string;
}

interface Surroundings {
  readonly calls: Call[];
  /** Each configuration file that is a link, with the file that it leads to. */
  readonly links: { readonly path: string; readonly target: string }[];
}

export class NearbyFiles {
  /** What is only searched does not count as read. */
  private readonly search: Repository;
  private readonly searched = new Map<string, Surroundings>();

  constructor(private readonly repository: Repository) {
    this.search = new Repository(new Sources(repository.sources.cwd, repository.sources.overlay));
  }

  /** Unlike the choice of what is checked, this pays no heed to `.gitignore`: an ignored caller still has a state. */
  private around(folder: string): Surroundings {
    const shared = [findHomeFolder() ?? "/", tmpdir()].map((path) => realPath(path));
    const isOwn = (above: string): boolean => !shared.some((one) => isWithinFolder(above, one));
    const gitRoot = gitRootOf(folder);
    const near = foldersUpFrom(folder).slice(0, LEVELS_UP + 1);
    const top = gitRoot ?? near.findLast(isOwn) ?? folder;
    const known = this.searched.get(top);
    if (known) return known;
    const found: Surroundings = { calls: [], links: [] };
    const units: Unit[] = [];
    const terragruntCalls: Call[] = [];
    const queue = [top];
    for (const at of queue) {
      const { files, folders } = this.repository.list(at);
      if (gitRoot || queue.length < MOST_FOLDERS) queue.push(...folders.map((name) => join(at, name)));
      for (const name of files.filter((one) => isConfiguration(one) || TERRAGRUNT_CODE.test(one))) {
        const path = join(at, name);
        const file = this.search.sources.open(path);
        if (typeof file === "string") continue;
        if (file.path !== path) found.links.push({ path, target: file.path });
        (isConfiguration(name) ? found.calls : terragruntCalls).push(...callsIn(file, at, !isConfiguration(name)));
      }
      const unit = files.some(isTerragruntFile) && unitAt(at, this.search);
      if (unit) units.push(unit);
    }
    found.calls.push(...units.flatMap((unit) => callsOfUnit(unit, this.search)), ...notOfUnits(terragruntCalls, units));
    this.searched.set(top, found);
    return found;
  }

  /** The files that may call a folder: by its local path, or by an address that may lead to it. */
  callsOf(folder: string): SourceFile[] {
    const place = relativeWithSlashes(gitRootOf(folder) ?? dirname(folder), folder);
    const mayBeThere = (source: string): boolean => {
      const path = source.replace(/\/*(\?.*)?$/, "").replaceAll("//", "/");
      // Terragrunt works a source out. Only what is written after its last `${…}` can rule a folder out.
      const [, ending] = /^.*\$\{.*\}[^/]*(.*)$/s.exec(path) ?? [];
      if (ending !== undefined) return `/${place}`.endsWith(ending.replace(/^.*\/\.\.?(?=\/|$)/, ""));
      return source.includes("//") && place !== "" && path.endsWith(`/${place}`);
    };
    const { calls } = this.around(folder);
    return calls
      .filter((call) => (call.folder ? call.folder === folder : mayBeThere(call.source)))
      .map(({ file }) => file);
  }

  /** Every place where a file stands as part of a module: its own, and each link to it. */
  placesOf({ path }: SourceFile, folder: string): string[] {
    return [path, ...this.around(folder).links.flatMap((link) => (link.target === path ? link.path : []))];
  }
}

function callsOfUnit({ folder, file: own, source, moduleFolder }: Unit, repository: Repository): Call[] {
  const texts = new Set([...(source?.possible ?? []), ...(moduleFolder && source?.text ? [source.text] : [])]);
  // Its folder is the caller, also where its file is a link.
  const path = configPathIn(folder, repository) ?? own.path;
  const file = path === own.path ? own : new SourceFile(path, repository.sources.nameOf(path), own.text);
  return [...texts]
    .map((text) => ({ file, source: text, folder: localCodeOf(text, folder, repository) }))
    .filter((call) => call.folder !== folder);
}

/** Those in files such as `--config` names. A unit whose include could not be followed may take any file's source. */
function notOfUnits(calls: readonly Call[], units: readonly Unit[]): Call[] {
  const isAllFollowed = units.every(({ source }) => source?.possible.length !== 0);
  const followed = new Set(
    units.map(({ file, source }) => source?.possible.length && (isAllFollowed ? source.place.file : file)),
  );
  return calls.filter(({ file }) => !followed.has(file));
}

/** A source that is not a quoted text, such as a function's result, is given as one `${…}`. */
function callsIn(file: SourceFile, at: string, isTerragrunt: boolean): Call[] {
  if (!file.text.includes("source") || !/module|terraform/.test(file.text)) return [];
  return blocksOf(isTerragrunt ? bodyOf(file) : file.parse(), isTerragrunt ? "terraform" : "module").flatMap(
    (block) => {
      const written = expressionOf(block, "source");
      if (!written) return [];
      const code = file.slice(written);
      const source = plainText(written) ?? (written.kind === "template" ? code.slice(1, -1) : `\${${code}}`);
      return { file, source, folder: localFolderOf(at, block) };
    },
  );
}
