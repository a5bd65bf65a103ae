import type { Expression } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { ItemField } from "../../repository/keys/item-names.ts";
import type { FileEdit, Place } from "../../repository/source-file.ts";
import type { Scope } from "../../repository/values/evaluate.ts";
import { textOf, type Value } from "../../repository/values/value.ts";
import type { Repeated } from "./repeated.ts";

export type OldKey = number | string;

/** Each old instance key with the key that takes its place. */
export type Moves = readonly (readonly [OldKey, string])[];

/** One instance as the code describes it. */
export interface Entry {
  /** Undefined for one that only the new keys make. */
  readonly old: OldKey | undefined;
  /** With `each` or `count` bound as they are now. */
  readonly scope?: Scope;
  /** It shares its old key with another, which is the one that the code makes or may have made. */
  readonly isShadowed?: boolean;
  /** Joined by `/`, they are its new key. */
  readonly parts: readonly Value[];
}

/** A part of the new key, as the block's own arguments reach it: the ways a value is written, then fields within it. */
export interface KeyPart {
  readonly holders: readonly string[];
  readonly fields: readonly ItemField[];
}

/** New keys for a block, as a rule proposes them. */
export interface KeyChange {
  readonly repeated: Repeated;
  readonly edits: readonly FileEdit[];
  /** Code besides the block that the edits rest on. */
  readonly reads?: readonly Place[];
  /** The collections and conditions that the new keys are made from, in the block's own scope. */
  readonly collections: readonly Expression[];
  /** Undefined where the code does not tell them exactly. A string is why the new keys cannot work. */
  readonly entriesIn: (use: ModuleInstance) => readonly Entry[] | string | undefined;
  /** Undefined for a part that the arguments cannot reach. */
  readonly parts: readonly (KeyPart | undefined)[];
  /** The new code gives all values of a part one type. */
  readonly unifiesParts?: boolean;
  /** The old keys are names, which stay with their items when the list changes. */
  readonly hadNames?: boolean;
  /** Code that gives the instances in their old order and under their old keys, where there is such. */
  readonly asBefore?: string;
  /** For a block that had `count`: that code, and the code of the new key at a position. */
  readonly byPosition?: { readonly count: string; readonly keyAt: (index: string) => string };
}

export function newKeyOf({ parts }: Entry): string {
  return parts.map(textOf).join("/");
}
