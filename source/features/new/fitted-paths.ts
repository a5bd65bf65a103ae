import { posix } from "node:path";
import type { Files } from "../../base/files/paths.ts";
import { applyEdits, type TextEdit } from "../../hcl/edits.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { blocksOf, expressionOf, isPath, plainText } from "../../hcl/syntax/tree.ts";
import { walkBody } from "../../hcl/syntax/walk.ts";

const EXAMPLE = "terraform.tfvars.example";
const LONGEST_PATH = 500;

export function isRootHcl(path: string): boolean {
  return /^[^/]+\.tf$/.test(path);
}

/** Where a file of the stand-alone output goes in a shared folder; undefined for one that is left out. */
export function placedPath(path: string, name: string): string | undefined {
  // The first would replace the team's own, and a test here would plan the team's whole module.
  if (path === ".gitignore" || path.startsWith("tests/")) return undefined;
  if (path === "main.tf") return `${name}.tf`;
  if (path === EXAMPLE) return `${name}.auto.tfvars.example`;
  return isRootHcl(path) || path === "README.md" ? `${name}-${path}` : `${name}/${path}`;
}

/** The files that go into the run's own folder, such as scripts and child modules, with their new paths. */
export function movedFiles(files: Files, name: string): Map<string, string> {
  const moved = Object.keys(files).filter((path) => placedPath(path, name) === `${name}/${path}`);
  return new Map(moved.map((path) => [path, `${name}/${path}`]));
}

function escapePattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** Mends the files and folders that a README, a comment or a command names. */
export function pathRewriter(files: Files, name: string): (text: string) => string {
  const places = new Map([["terraform.tfvars", `${name}.auto.tfvars`]]);
  for (const path of Object.keys(files)) {
    const placed = placedPath(path, name);
    if (!placed) continue;
    places.set(path, placed);
    for (const slash of path.matchAll(/\//g))
      places.set(path.slice(0, slash.index + 1), `${name}/${path.slice(0, slash.index + 1)}`);
  }
  const known = [...places.keys()].sort((left, right) => right.length - left.length).map(escapePattern);
  const pattern = new RegExp(`(?<![\\w.-]|[^.]/)(?:${known.join("|")})(?![\\w/-]|\\.\\w)`, "g");
  return (text) => text.replace(pattern, (path) => places.get(path) ?? path);
}

/**
 * Mends the paths by which root Terraform reaches the run's other files. `moved` has the new path of each by its old one.
 * Any other path names something of the person's, such as a module or a list of users, and stays.
 */
export function withMovedPaths(source: string, moved: ReadonlyMap<string, string>): string {
  const tree = treeOf(source);
  const edits: TextEdit[] = [];
  const folders = new Map(Array.from(moved, ([from, to]) => [posix.dirname(from), posix.dirname(to)]));
  const moveAt = (start: number, places: ReadonlyMap<string, string>): void => {
    const [, path = ""] = /^\/([^\s"']+)/.exec(source.slice(start, start + LONGEST_PATH)) ?? [];
    const place = places.get(path);
    if (place) edits.push({ start: start + 1, end: start + 1 + path.length, text: place });
  };
  walkBody(tree, (node) => {
    if (node.kind === "interpolation" && isPath(node.expression, "path", "module")) moveAt(node.end, moved);
  });
  for (const call of blocksOf(tree, "module")) {
    const path = expressionOf(call, "source");
    if (path && plainText(path)?.startsWith("./")) moveAt(path.start + '".'.length, folders);
  }
  return applyEdits(source, edits);
}

/** Whether the configuration works without this file, so that a file of the person's may stand in its place. */
export function isOptional(path: string): boolean {
  return /(README\.md|\.gitignore|\.gitattributes|\.example|\.tftest\.hcl)$/.test(path);
}
