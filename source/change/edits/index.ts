// Edits to the blocks of a file.

export { addAfter, addFirstItem, freeName, laidOut, removeAll } from "./blocks.ts";
export { addLines, ignoreChanges, setLifecycle } from "./lifecycle.ts";
