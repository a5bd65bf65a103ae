// The code around a module that uses it in a way which the evaluator does not follow.

import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findHomeFolder } from "../base/files/home-folder.ts";
import { isWithinFolder, realPath, relativeWithSlashes } from "../base/files/paths.ts";
import { blocksOf, expressionOf, plainText } from "../hcl/syntax/tree.ts";
import { isConfiguration } from "./file-names.ts";
import { foldersUpFrom, gitRootOf } from "./folders.ts";
import { localFolderOf } from "./module.ts";
import type { Repository } from "./repository.ts";
import type { SourceFile } from "./source-file.ts";
import { Sources } from "./sources.ts";

/** Outside git nothing says where a project ends, so the search goes this far up and stops at this many folders. */
const LEVELS_UP = 3;
const MOST_FOLDERS = 2000;

const TERRAGRUNT_CODE = /^[^.].*\.hcl(\.json)?$/;

interface Surroundings {
  /** Each `module` block, and each Terragrunt file's `source`. `folder` is absent unless it is a plain local path. */
  readonly calls: { readonly file: SourceFile; readonly source: string; readonly folder?: string }[];
  /** Each configuration file that is a link, with the file that it leads to. */
  readonly links: { readonly path: string; readonly target: string }[];
}

export class NearbyFiles {
  /** What is only searched does not count as read. */
  private readonly sources: Sources;
  private readonly searched = new Map<string, Surroundings>();

  constructor(private readonly repository: Repository) {
    this.sources = new Sources(repository.sources.cwd, repository.sources.overlay);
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
    const queue = [top];
    for (const at of queue) {
      const { files, folders } = this.repository.list(at);
      if (gitRoot || queue.length < MOST_FOLDERS) queue.push(...folders.map((name) => join(at, name)));
      for (const name of files.filter((one) => isConfiguration(one) || TERRAGRUNT_CODE.test(one))) {
        const path = join(at, name);
        const file = this.sources.open(path);
        if (typeof file === "string") continue;
        if (file.path !== path) found.links.push({ path, target: file.path });
        found.calls.push(...callsIn(file, at, !isConfiguration(name)));
      }
    }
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

/** A source that is not a quoted text, such as a function's result, is given as one `${…}`. */
function callsIn(file: SourceFile, at: string, isTerragrunt: boolean): Surroundings["calls"] {
  if (!file.text.includes("source") || !/module|terraform/.test(file.text)) return [];
  return blocksOf(file.parse(), isTerragrunt ? "terraform" : "module").flatMap((block) => {
    const written = expressionOf(block, "source");
    if (!written) return [];
    const code = file.slice(written);
    const source = plainText(written) ?? (written.kind === "template" ? code.slice(1, -1) : `\${${code}}`);
    return { file, source, folder: localFolderOf(at, block) };
  });
}
