// New keys for a block that may be applied.

export type { ItemField } from "../../repository/keys/item-names.ts";
export { ItemNames, keyCode, keysOf, keyValues, SECRET_KEYS } from "../../repository/keys/item-names.ts";
export { ItemSecrets } from "../../repository/keys/item-secrets.ts";
export { canHoldNames } from "../../repository/keys/words.ts";
export { KEY_BY_NAME_CURE, keyByName, type ListKeys } from "./by-name.ts";
export { countedList, countToForEach } from "./counted.ts";
export { type ListPick, measured, picksIn } from "./indexing.ts";
export { type Entry, type KeyChange, type KeyPart, newKeyOf } from "./key-change.ts";
export { KEY_QUESTION } from "./key-question.ts";
export { fieldsInCode, keyChoice, repairByChoice } from "./keys.ts";
export { HIDDEN_KEYS } from "./known-moves.ts";
export { changeKeys, withoutMoves } from "./moves.ts";
export { partOfValue, pathOf } from "./read-back.ts";
export { collectionBehind, isCombination, nestedLoops, type Repeated, repeatedBy } from "./repeated.ts";
