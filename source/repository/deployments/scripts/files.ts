// The files that scripts name. None is read from outside the repository. All paths here have forward slashes.

import { posix, resolve, sep } from "node:path";
import { isWithinFolder, realPath } from "../../../base/files/paths.ts";
import { yaml } from "../../../base/libraries.ts";
import { oncePer } from "../../../base/remembering.ts";
import { isConfiguration, isTerragruntFile } from "../../file-names.ts";
import type { Listing } from "../../folders.ts";
import type { Repository } from "../../repository.ts";
import type { SourceFile } from "../../source-file.ts";
import { Sources } from "../../sources.ts";
import { type Filling, hasHole, holesIn, matcherOf, unmarked } from "./holes.ts";

const LONGEST_SCRIPT = 1024 * 1024;
const NOTHING: Listing = { files: [], folders: [], linkedFolders: [] };

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

/** Where a path that a script names leads from a folder. Either may have holes. */
export function pathFrom(folder: string, written: string): string {
  const path = unmarked(written);
  return posix.join(/^(\/|[A-Z]:\/)/i.test(path) ? "" : folder, path).replace(/(?<=.)\/$/, "");
}

export class ScriptFiles {
  readonly top: string;
  /** A script is no part of the code, so it does not count as read there. */
  private readonly sources: Sources;
  private readonly documents = new Map<SourceFile, unknown>();
  readonly list: (folder: string) => Listing = oncePer((folder) =>
    this.holds(folder) ? this.repository.list(resolve(folder)) : NOTHING,
  );
  readonly read: (path: string) => SourceFile | undefined = oncePer((path) => {
    const file = this.isOwnFile(path) ? this.sources.open(resolve(path)) : undefined;
    return typeof file === "object" && file.text.length <= LONGEST_SCRIPT ? file : undefined;
  });
  private readonly matched = new Map<string, Filling[]>();

  constructor(
    private readonly repository: Repository,
    private readonly realTop: string,
  ) {
    this.top = withSlashes(realTop);
    this.sources = new Sources(repository.sources.cwd, repository.sources.overlay);
  }

  holds(path: string): boolean {
    return !hasHole(path) && !path.includes("\0") && isWithinFolder(this.realTop, resolve(path));
  }

  isFile(path: string): boolean {
    return this.list(posix.dirname(path)).files.includes(posix.basename(path));
  }

  isFolder(path: string): boolean {
    return this.holds(path) && !this.list(path).fault;
  }

  hasCode(folder: string): boolean {
    return this.list(folder).files.some((name) => isConfiguration(name) || isTerragruntFile(name));
  }

  /** Whether it is a file that is in the repository also when links are followed. */
  isOwnFile(path: string): boolean {
    return this.isFile(path) && this.holds(realPath(path));
  }

  /** The last document of a YAML file, with every scalar as text. Undefined if it is not valid. */
  data(file: SourceFile): unknown {
    if (!this.documents.has(file)) {
      const options = { schema: "failsafe", merge: true, uniqueKeys: false, logLevel: "silent" } as const;
      try {
        const document = yaml().parseAllDocuments(file.text, options).at(-1);
        // A round through JSON refuses an anchor that holds itself.
        const data = document?.errors.length === 0 ? JSON.stringify(document.toJS({ maxAliasCount: 10_000 })) : "null";
        this.documents.set(file, JSON.parse(data));
      } catch {
        this.documents.set(file, undefined);
      }
    }
    return this.documents.get(file);
  }

  /** Each way to fill the holes of a path so that it names a file. */
  fillings(pattern: string): Filling[] {
    let found = this.matched.get(pattern);
    if (found) return found;
    const parts = pattern.split("/");
    const first = parts.findIndex(hasHole);
    const below = (folder: string, [part = "", ...rest]: string[]): string[] => {
      const { files, folders, linkedFolders } = this.list(folder);
      const fits = matcherOf(part);
      const paths = (rest.length > 0 ? [...folders, ...linkedFolders] : files)
        .filter((name) => name === part || (holesIn(part).length > 0 && fits(name)))
        .map((name) => `${folder}/${name}`);
      return rest.length > 0 ? paths.flatMap((path) => below(path, rest)) : paths;
    };
    const whole = matcherOf(pattern);
    found = below(parts.slice(0, first).join("/"), parts.slice(first)).flatMap((path) => whole(path) ?? []);
    this.matched.set(pattern, found);
    return found;
  }
}
