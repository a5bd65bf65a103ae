// A git revision as an overlay on the working tree. Nothing here writes, or touches the index.

import { existsSync, lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../base/errors.ts";
import { decodeExactly } from "../base/files/encoding.ts";
import { isFolder, realPath } from "../base/files/paths.ts";
import { nodeCrypto } from "../base/libraries.ts";
import { LIMITS } from "../base/limits.ts";
import { once } from "../base/remembering.ts";
import { quoted } from "../base/text/words.ts";
import { runGit } from "./git.ts";
import type { Overlay } from "./overlay.ts";

export interface Revision {
  readonly commit: string;
  /** As a person would name it: what they typed, "HEAD", or "the point where this branch left origin/main". */
  readonly name: string;
}

function textFrom(top: string, args: readonly string[]): string | undefined {
  return runGit(top, args)?.toString().trim() || undefined;
}

function commitAt(top: string, name: string): string | undefined {
  return textFrom(top, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);
}

const DEFAULT_BRANCHES = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];
const DEEPEN = "Fetch more of its history with `git fetch --unshallow`, or in GitHub Actions with `fetch-depth: 0`.";

/** What `--base` names, or else the point where this branch left the default branch, or else `HEAD`. */
export function baseRevision(top: string, wanted: string | undefined): Revision {
  const named = wanted === undefined ? undefined : commitAt(top, wanted);
  if (wanted !== undefined && named) return { commit: named, name: wanted };
  const head = commitAt(top, "HEAD");
  const shallowness = once(() => textFrom(top, ["rev-parse", "--is-shallow-repository"]));
  const isShallow = (): boolean => shallowness() === "true";
  if (!head && !shallowness())
    throw new InputError(`git could not read the repository in ${top}. Check that \`git status\` works there.`);
  if (!head)
    throw new InputError(
      "This git repository has no commit yet, so there is nothing to compare with. Commit the code as it is applied, and then edit it.",
    );
  if (wanted !== undefined)
    throw new InputError(
      `git knows no revision called ${quoted(wanted)}. ${isShallow() ? `This is a shallow clone. ${DEEPEN}` : "Give a branch, a tag or a commit, as `git log --oneline` shows them."}`,
    );
  const refs =
    textFrom(top, [
      "for-each-ref",
      "--format=%(refname) %(objectname) %(symref:short)",
      ...DEFAULT_BRANCHES.map(fullName),
    ])?.split("\n") ?? [];
  const [ref, tip, target] =
    DEFAULT_BRANCHES.map((name) => refs.find((line) => line.split(" ")[0] === fullName(name)))
      .find(Boolean)
      ?.split(" ") ?? [];
  const branch = target || ref?.replace(/^refs\/\w+\//, "");
  const fork = tip === head ? head : ref && textFrom(top, ["merge-base", "HEAD", ref]);
  if (!fork && isShallow())
    throw new InputError(
      `This is a shallow clone, which does not show where this branch left ${branch ?? "the default branch"}. ${DEEPEN} Or use \`--base HEAD\` for only what is not committed.`,
    );
  return fork && fork !== head
    ? { commit: fork, name: `the point where this branch left ${branch}` }
    : { commit: head, name: "HEAD" };
}

function fullName(branch: string): string {
  return `refs/${branch.startsWith("origin/") ? "remotes" : "heads"}/${branch}`;
}

/** To compare a file, git would run the filters that the repository's config names. These settings turn each one off. */
function withoutFilters(top: string): Record<string, string> {
  const keys = runGit(top, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."])?.toString().split("\0") ?? [];
  return Object.fromEntries(keys.filter(Boolean).map((key) => [key, key.endsWith(".required") ? "false" : ""]));
}

const TERRAFORM_FILES = ["*.tf", "*.tofu", "*.tf.json", "*.tofu.json", "*.tfvars", "*.tfvars.json", "*.hcl"];

/** For the menu, so it gives up soon. It is false where there is no commit to compare with. */
export function hasUncommittedTerraform(top: string): boolean {
  const status = ["status", "--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all"];
  const args = [...status, "--ignore-submodules=all", "--", ...TERRAFORM_FILES, ":(exclude)*.terraform/*"];
  const text = runGit(top, args, { config: withoutFilters(top), timeout: 2_000 })?.toString() ?? "";
  return /^[12u?] /m.test(text) && !text.includes("# branch.oid (initial)");
}

/** Where git keeps `HEAD` and the index, which a commit changes. */
export function gitFolderOf(top: string): string | undefined {
  return textFrom(top, ["rev-parse", "--absolute-git-dir"]);
}

/** The text of each file at a commit. A link gives the text of its target. */
function blobsAt(top: string, commit: string, paths: readonly string[]): (string | undefined)[] {
  const input = paths.map((path) => `${commit}:${path}\n`).join("");
  const output = paths.length > 0 ? runGit(top, ["cat-file", "--batch", "--follow-symlinks"], { input }) : Buffer.of();
  if (!output)
    throw new InputError("git could not give the old text of the changed files. In a partial clone, fetch them first.");
  let at = 0;
  return paths.map((path) => {
    const end = output.indexOf("\n", at);
    const header = output.toString("utf8", at, end);
    // A partial clone may lack it. Most such files have nothing to do with Terraform, and it counts as binary.
    if (header.endsWith(" missing") && !/\.(tf|tofu|tfvars|hcl)(\.json)?$/.test(path)) {
      at = end + 1;
      return "\0";
    }
    if (header.endsWith(" missing"))
      throw new InputError(`git does not have the old text of ${path}. In a partial clone, fetch it first.`);
    const size = Number(header.split(" ").at(-1));
    at = end + size + 2;
    const bytes = output.subarray(end + 1, at - 1);
    // Only whether a binary file differs is of use.
    return header.includes(" blob ")
      ? bytes.includes(0)
        ? `${bytes.toString("latin1", 0, 40)}\0`
        : decodeExactly(bytes)
      : undefined;
  });
}

export interface ChangedFiles {
  /** Turns the working tree into the revision. */
  readonly overlay: Overlay;
  /** Links to folders that lead elsewhere now, and submodules whose old code is not here, from the top. What is behind them is not compared. */
  readonly unfollowed: readonly string[];
  /** The files that differ, but that a sparse checkout has left out, from the top. They are not compared. */
  readonly leftOut: readonly string[];
}

const SUBMODULE = "160000";

/** A path with its mode at the commit and now, and its hash at the commit. */
interface Entry {
  readonly from: string;
  readonly to: string;
  readonly hash: string;
  readonly path: string;
  readonly isLeftOut?: boolean;
}

/** The files that may differ from a commit, and every submodule that is checked out. */
function suspectsIn(top: string, commit: string, config: Readonly<Record<string, string>>): Entry[] {
  const listed = (...args: string[]): string => {
    const output = runGit(top, args, { config });
    if (output) return output.toString();
    throw new InputError(`git could not list the changed files in ${top}. Check that \`git status\` works there.`);
  };
  // Each is such as ":100644 100644 <hash> <hash> M\0main.tf\0".
  const differing = listed("diff-index", "-z", "--no-renames", "--ignore-submodules=dirty", commit, "--").matchAll(
    /:(\d+) (\d+) (\w+) \w+ \w\0([^\0]+)\0/g,
  );
  const entries = new Map<string, Entry>();
  for (const [, from = "", to = "", hash = "", path = ""] of differing) entries.set(path, { from, to, hash, path });
  // Each is such as "H 100644 <hash> 0\tmain.tf" or "? new.tf". git does not look at a file with another letter.
  for (const line of listed("ls-files", "-z", "-v", "--stage", "--others", "--exclude-standard").split("\0")) {
    const [, tag, mode = "", hash = "", path = line.slice(2)] = /^(\w) (\d+) (\w+) \d\t(.+)$/s.exec(line) ?? [];
    const isNew = line.startsWith("?") && !path.endsWith("/");
    const isOverlooked =
      tag !== undefined &&
      (mode === SUBMODULE ? existsSync(join(top, path, ".git")) : tag !== "H" && existsSync(join(top, path)));
    const differs = entries.get(path);
    if (differs && /s/i.test(tag ?? "") && !existsSync(join(top, path)))
      entries.set(path, { ...differs, isLeftOut: true });
    if (!differs && (isNew || isOverlooked)) entries.set(path, { from: isNew ? "000000" : mode, to: mode, hash, path });
  }
  return [...entries.values()];
}

/** Undefined for one that is not checked out, or that lacks its old commit. */
function changedInSubmodule(top: string, { from, hash, path }: Entry): Omit<ChangedFiles, "leftOut"> | undefined {
  const folder = join(top, path);
  if (from !== SUBMODULE || !existsSync(join(folder, ".git")) || !commitAt(folder, hash)) return undefined;
  const { overlay, unfollowed } = changedSince(folder, hash);
  return { overlay, unfollowed: unfollowed.map((inner) => `${path}/${inner}`) };
}

/** All in which the working tree differs from a commit, untracked files included. */
export function changedSince(top: string, commit: string): ChangedFiles {
  const config = withoutFilters(top);
  const suspects = suspectsIn(top, commit, config);
  const entries = suspects.filter(({ isLeftOut }) => !isLeftOut);
  const isUnfollowed = ({ from, to, path }: Entry): boolean =>
    [from, to].includes(SUBMODULE) || (to === "120000" && isFolder(join(top, path))) || path.includes("\n");
  const older = entries.filter(
    (entry) => !isUnfollowed(entry) && entry.from !== "000000" && !isSameOnDisk(join(top, entry.path), entry.hash),
  );
  const texts = blobsAt(
    top,
    commit,
    older.map(({ path }) => path),
  );
  const added = entries.filter(
    (one) => !isUnfollowed(one) && one.from === "000000" && !one.path.includes(".terraform/"),
  );
  const overlay = new Map<string, string | undefined>(added.map(({ path }) => [join(top, path), undefined]));
  for (const [at, { path }] of older.entries()) {
    const [old, now] = [texts[at], textOnDisk(join(top, path))];
    // git may have given the file other line ends when it checked it out.
    const isConverted = old !== undefined && now?.includes("\r\n") && !old.includes("\r");
    const text = isConverted
      ? decodeExactly(runGit(top, ["cat-file", "--filters", `${commit}:${path}`], { config }) ?? Buffer.from(old))
      : old;
    if (text !== undefined && text === now) overlay.delete(join(top, path));
    else overlay.set(join(top, path), text);
  }
  const unfollowed = entries.filter(isUnfollowed).flatMap((entry) => {
    const inner = changedInSubmodule(top, entry);
    for (const [path, text] of inner?.overlay ?? []) overlay.set(path, text);
    return inner?.unfollowed ?? (isSameOnDisk(join(top, entry.path), entry.hash) ? [] : entry.path);
  });
  return { overlay, unfollowed, leftOut: suspects.flatMap(({ isLeftOut, path }) => (isLeftOut ? path : [])) };
}

function bytesOnDisk(path: string): Buffer | undefined {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (found?.isSymbolicLink()) return readlinkSync(path, "buffer");
  return found?.isFile() && found.size <= LIMITS.engineOutputBytes ? readFileSync(path) : undefined;
}

/** git also lists a file that was only touched, as it may not refresh the index here. */
function isSameOnDisk(path: string, hash: string): boolean {
  const bytes = bytesOnDisk(path);
  return (
    bytes !== undefined &&
    nodeCrypto()
      .createHash(hash.length === 40 ? "sha1" : "sha256")
      .update(`blob ${bytes.length}\0`)
      .update(bytes)
      .digest("hex") === hash
  );
}

function textOnDisk(path: string): string | undefined {
  const bytes = bytesOnDisk(realPath(path));
  return bytes && !bytes.includes(0) ? decodeExactly(bytes) : undefined;
}
