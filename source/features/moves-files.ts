import { join } from "node:path";
import type { Change } from "../base/write/change-set.ts";
import { MOVES_FILE, type MoveHome } from "../engine/plan/move-homes.ts";
import { movedBlocksText } from "../hcl/moved.ts";
import { SourceFile } from "../repository/source-file.ts";
import { changesOf } from "./patches.ts";

/** `earlier`, with the moves added to each module's file. */
export function withMovesFiles(earlier: readonly Change[], homes: readonly MoveHome[]): Change[] {
  const changes = new Map(earlier.map((change) => [change.path, change]));
  for (const { module, moves } of homes) {
    const onDisk = module.files.find(({ name }) => name === MOVES_FILE || name === "moved.tofu")?.source;
    const path = onDisk?.path ?? join(module.folder, MOVES_FILE);
    const file = new SourceFile(path, path, changes.get(path)?.after ?? onDisk?.text ?? "");
    const gap = !file.text.trim() ? "" : file.text.endsWith("\n") ? "\n" : "\n\n";
    const [change] = changesOf({ edits: [file.insert(file.text.length, gap + movedBlocksText(moves))] });
    changes.set(path, { path, before: onDisk?.text, after: change?.after });
  }
  return [...changes.values()];
}
