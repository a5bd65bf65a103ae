import { resolve } from "node:path";
import type { Sources } from "../sources.ts";

const MOST_FOLDERS = 500;

function patternOf(glob: string): RegExp | undefined {
  const special: Readonly<Record<string, string>> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
  // Classes, escapes and nested choices are rare, and are left as "cannot tell".
  if (/[[\\]|\{[^}]*\{|(^|\/)\.\.?\/|^\//.test(glob) || (glob.match(/\*+/g)?.length ?? 0) > 4) return undefined;
  const code = glob.replace(/(?<=^|\/)\*\*(?:\/|$)|[*?]|\{[\w,.-]*\}|\W/g, (part) =>
    part.length > 1 && part.startsWith("{")
      ? `(?:${part.slice(1, -1).replaceAll(".", "\\.").replaceAll(",", "|")})`
      : (special[part] ?? `\\${part}`),
  );
  return code.includes("\\{") ? undefined : new RegExp(`^${code}$`);
}

/** What `fileset` finds, or undefined if that cannot be told. */
export function filesMatching(folder: string, glob: string, sources: Sources): string[] | undefined {
  const pattern = patternOf(glob);
  if (!pattern) return undefined;
  const deepest = glob.includes("**") ? Number.POSITIVE_INFINITY : glob.split("/").length - 1;
  const found: string[] = [];
  const pending = [{ under: "", depth: 0 }];
  for (const { under, depth } of pending) {
    const { files, folders, linkedFolders, fault } = sources.list(resolve(folder, under));
    if (fault || pending.length > MOST_FOLDERS || (depth < deepest && linkedFolders.length > 0)) return undefined;
    found.push(...files.map((name) => under + name).filter((name) => pattern.test(name)));
    if (depth < deepest) pending.push(...folders.map((name) => ({ under: `${under}${name}/`, depth: depth + 1 })));
  }
  return found.sort();
}
