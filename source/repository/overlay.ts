// Files as they were, or will be, in place of those on disk.

import { basename, dirname } from "node:path";
import type { Listing } from "./folders.ts";

/** Text by absolute path. Undefined stands for a file that is not there. */
export type Overlay = ReadonlyMap<string, string | undefined>;

interface FolderOverlay {
  readonly files: Set<string>;
  readonly folders: Set<string>;
  readonly absent: Set<string>;
}

/** Corrects the listing of any folder. */
export function listingsWith(overlay: Overlay): (folder: string, onDisk: Listing) => Listing {
  const byFolder = new Map<string, FolderOverlay>();
  const at = (folder: string): FolderOverlay => {
    const own = byFolder.get(folder) ?? { files: new Set(), folders: new Set(), absent: new Set() };
    byFolder.set(folder, own);
    return own;
  };
  for (const [path, text] of overlay) {
    at(dirname(path))[text === undefined ? "absent" : "files"].add(basename(path));
    for (let inner = dirname(path); text !== undefined && inner !== dirname(inner); inner = dirname(inner))
      at(dirname(inner)).folders.add(basename(inner));
  }
  return (folder, onDisk) => {
    const own = byFolder.get(folder);
    if (!own) return onDisk;
    const isEntered = (name: string): boolean => !onDisk.linkedFolders.includes(name) && name !== ".terraform";
    return {
      files: [...new Set([...onDisk.files.filter((name) => !own.absent.has(name)), ...own.files])].sort(),
      folders: [...new Set([...onDisk.folders, ...[...own.folders].filter(isEntered)])].sort(),
      linkedFolders: onDisk.linkedFolders,
      // A folder that only such files are in is not on disk, which is no fault.
      fault: own.files.size + own.folders.size > 0 ? undefined : onDisk.fault,
    };
  };
}

/** The files in which two versions of one repository differ. */
export function changedPaths(left: Overlay, right: Overlay): string[] {
  const paths = new Set([...left.keys(), ...right.keys()]);
  return [...paths].filter((path) => left.has(path) !== right.has(path) || left.get(path) !== right.get(path));
}
