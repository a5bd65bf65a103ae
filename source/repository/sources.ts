import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { systemCause } from "../base/errors.ts";
import { decodeExactly } from "../base/files/encoding.ts";
import { realFolder, realPath, relativeWithSlashes } from "../base/files/paths.ts";
import { LIMITS } from "../base/limits.ts";
import { remembering } from "../base/remembering.ts";
import { parseTemplate } from "../hcl/syntax/file.ts";
import { TooDeep } from "../hcl/syntax/scanner.ts";
import type { Template } from "../hcl/syntax/tree.ts";
import { Absences } from "./absent.ts";
import { isValueFile } from "./file-names.ts";
import { type Listing, listFolder } from "./folders.ts";
import { listingsWith, type Overlay } from "./overlay.ts";
import { isWrittenByRun, RECORD_BYTES } from "./record.ts";
import { SourceFile } from "./source-file.ts";

/**
 * A `failure` makes `check` exit with 2, and is what anything is unless it is known to be less. A `note` is a limit of
 * tf-wizard, or a file that need not be there. `remote` is a note for a module from elsewhere, which most code has.
 */
export type SkipKind = "failure" | "note" | "remote";

export interface Skipped {
  readonly path: string;
  /** The path as it is shown. */
  readonly file: string;
  readonly reason: string;
  readonly kind: SkipKind;
  /** The module or template that the file names, and that is not there. */
  readonly missing?: string;
}

/** How git-crypt, transcrypt, Ansible Vault, age, PGP and SOPS leave a file for those who have no key. */
const ENCRYPTED =
  /^(\0GITCRYPT|U2FsdGVk|\$ANSIBLE_VAULT;|age-encryption\.org|-----BEGIN (AGE|PGP) |\{\s*"data": "ENC\[)/;
const IS_ENCRYPTED = "It is encrypted, so its values were not followed.";

/** Only scripts, templates and data are of use. Keys, archives and what `init` downloaded are not. */
const NEVER_OPENED = /\.(pem|key|pub|crt|p12|pfx|zip|gz|jar|png)$|[/\\]\.(ssh|terraform)[/\\]|[\0\n]/;

export const NESTED_TOO_DEEP: string = `It is nested deeper than the limit of ${LIMITS.nesting} levels.`;

/** Reads each file once, and keeps the list of what could not be analysed. */
export class Sources {
  readonly cwd: string;
  readonly absences: Absences = new Absences();
  /** The modules that a `module` block or a Terragrunt unit names. */
  readonly calledFolders = new Set<string>();
  /** The modules that are read only for the values that they give to those that were asked for. */
  readonly callerFolders = new Set<string>();
  /** Set where speed counts for more than the text of a value: templates, hashes of files and large data are left out. */
  skims: boolean = false;
  /** Set where two versions are compared: a value that is not known then says how it is made. See values/terms.ts. */
  keepsTerms: boolean = false;
  private readonly realFolderAt = remembering(Number.POSITIVE_INFINITY, realFolder);
  private readonly listings = new Map<string, Listing>();
  private readonly withOverlay: ReturnType<typeof listingsWith>;
  /** Each file, or why it cannot be read. */
  private readonly files = new Map<string, SourceFile | string>();
  private readonly resolved = new Map<string, SourceFile | undefined>();
  private readonly templates = new Map<SourceFile, Template | undefined>();
  private readonly skips = new Map<string, Skipped>();

  constructor(
    cwd: string = process.cwd(),
    /** What stands in for the disk: changes that are not yet written, or a git revision. */
    readonly overlay: Overlay = new Map(),
    /** Another version, with which it shares the files that are the same, and so their parses. */
    private readonly other?: Sources,
  ) {
    this.cwd = realPath(cwd);
    this.withOverlay = listingsWith(overlay);
  }

  readonly list = (folder: string): Listing => {
    const { other } = this;
    const listing =
      this.listings.get(folder) ??
      this.withOverlay(
        this.overlay.size > 0 ? this.realFolderAt(folder) : folder,
        other?.overlay.size === 0 ? other.list(folder) : listFolder(folder),
      );
    this.listings.set(folder, listing);
    return listing;
  };

  /** With links resolved, also those that lead to a file which only the overlay has. */
  realPathOf(path: string): string {
    const real = this.overlay.has(path) ? path : realPath(path);
    return real === path && this.overlay.size > 0 ? join(this.realFolderAt(dirname(path)), basename(path)) : real;
  }

  exists(path: string): boolean {
    const real = this.overlay.size === 0 ? path : this.realPathOf(path);
    return this.overlay.has(real) ? this.overlay.get(real) !== undefined : existsSync(path);
  }

  nameOf(path: string): string {
    return relativeWithSlashes(this.cwd, path) || ".";
  }

  skip(path: string, reason: string, kind: SkipKind = "failure", missing?: string): undefined {
    const key = `${path}\0${reason}`;
    if (this.skips.get(key)?.kind !== "failure")
      this.skips.set(key, { path, file: this.nameOf(path), reason, kind, missing });
  }

  /** Lists a file that `open` refused. */
  skipUnread(path: string, reason: string): undefined {
    const excuse = existsSync(path) ? undefined : this.absences.excuseFor(path, dirname(path));
    if (excuse) return this.skip(path, `It is a link to a file that is not there: ${excuse}.`, "note");
    return this.skip(path, reason, reason === IS_ENCRYPTED ? "note" : "failure");
  }

  get skipped(): Skipped[] {
    return [...this.skips].sort(([left], [right]) => (left < right ? -1 : 1)).map(([, skipped]) => skipped);
  }

  get opened(): SourceFile[] {
    return [...new Set(this.files.values())].filter((file) => typeof file !== "string");
  }

  /** Every path that was opened, whether or not it could be read. */
  get triedPaths(): string[] {
    return [...this.files.keys()];
  }

  hasTried(path: string): boolean {
    return this.files.has(path);
  }

  /** The file, or why it cannot be read. */
  open(path: string): SourceFile | string {
    let file = this.files.get(path);
    if (file === undefined) {
      const real = this.realPathOf(path);
      file = real === path ? this.load(path) : this.open(real);
      this.files.set(path, file);
    }
    return file;
  }

  /** One that cannot be read is listed. */
  read(path: string): SourceFile | undefined {
    const file = this.open(path);
    return typeof file === "string" ? this.skipUnread(path, file) : file;
  }

  /** A file that the code names. It may hold anything, so one that cannot be read is a failure only if it is `required`. */
  named(folder: string, path: string, required: boolean): SourceFile | undefined {
    const key = `${required} ${folder}\0${path}`;
    if (!this.resolved.has(key)) {
      const full = resolve(folder, path);
      const file = !NEVER_OPENED.test(full) && this.exists(full) ? this.open(full) : undefined;
      this.resolved.set(key, typeof file === "string" ? this.skip(full, file, required ? "failure" : "note") : file);
    }
    return this.resolved.get(key);
  }

  private load(path: string): SourceFile | string {
    const { other, overlay } = this;
    if (other && other.overlay.has(path) === overlay.has(path) && other.overlay.get(path) === overlay.get(path))
      return other.open(path);
    try {
      let text = overlay.get(path);
      if (text === undefined) {
        if (overlay.has(path)) return "It cannot be read: it does not exist.";
        const found = statSync(path);
        if (!found.isFile()) return "It is not a regular file.";
        if (found.size > LIMITS.fileBytes && !(found.size <= RECORD_BYTES && isWrittenByRun(path)))
          return "It is larger than the limit of 5 MB.";
        const bytes = readFileSync(path);
        // Decoding a large binary file is slow, and its start says enough.
        text = bytes.includes(0) ? `${bytes.toString("latin1", 0, 40)}\0` : decodeExactly(bytes);
      }
      if (isValueFile(path) && ENCRYPTED.test(text)) return IS_ENCRYPTED;
      if (text.includes("\0")) return "It is binary or UTF-16, and Terraform reads only UTF-8 text.";
      return new SourceFile(path, this.nameOf(path), text);
    } catch (error) {
      return `It cannot be read: ${systemCause(error)}.`;
    }
  }

  /** Runs `job`. If it overflows the stack or a string, `path` is listed and the work goes on. */
  guarded<T>(path: string, job: () => T): T | undefined {
    try {
      return job();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return this.skip(path, "Some of its values are too large or too deeply nested to follow.");
    }
  }

  /** A file as `templatefile` reads it. */
  template(file: SourceFile): Template | undefined {
    if (!this.templates.has(file)) this.templates.set(file, this.parseTemplate(file));
    return this.templates.get(file);
  }

  private parseTemplate(file: SourceFile): Template | undefined {
    try {
      const parsed = parseTemplate(file.text);
      if ("kind" in parsed) return parsed;
      const { line } = file.position(parsed.offset);
      return this.skip(file.path, `Line ${line} is not valid HCL (${parsed.message}), so the template was left out.`);
    } catch (error) {
      if (!(error instanceof TooDeep || error instanceof RangeError)) throw error;
      return this.skip(file.path, NESTED_TOO_DEEP);
    }
  }
}
