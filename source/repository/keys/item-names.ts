// A key is written into `moved` blocks and shown in every plan, and an instance whose key changes is replaced. So it is
// made of what names the item: never a secret, and never a setting.

import { isIdentifier } from "../../hcl/escape.ts";
import { type Expression, expressionOf, isPath } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import type { Declaration } from "../module.ts";
import type { Scope } from "../values/evaluate.ts";
import { attributeOf, indexOf } from "../values/operators.ts";
import { known, membersOf, textOf, type Value } from "../values/value.ts";
import { graverSecrecy, ItemSecrets } from "./item-secrets.ts";
import { stepOf, type ValueUse, valueUsesIn } from "./value-uses.ts";
import {
  isOwnNameWord,
  isSecretWord,
  isSettingWord,
  isThingWord,
  mayBeSecretWord,
  NAME_FIELDS,
  nameOfList,
} from "./words.ts";

/** An attribute's name or a position in a pair. None at all means the item itself. */
export type ItemField = string | number;

export interface KeyChoice {
  /** The fields that plainly name an item. */
  readonly plain?: readonly ItemField[];
  /** All that would tell the items apart. Without `plain`, only the person knows which is a name. */
  readonly offered: readonly (readonly ItemField[])[];
}

export const SECRET_KEYS: string =
  "Its keys would be made from a value that is sensitive or looks like a secret, and every plan shows the keys. Give each item a `name`.";
const MOST_OFFERED = 6;
const MOST_COMBINED = 8;
const HOLDS_ANYTHING = /^(terraform_data|null_resource)$/;

export function keyValues(item: Value, fields: readonly ItemField[]): Value[] {
  if (fields.length === 0) return [item];
  return fields.map((field) => (typeof field === "number" ? indexOf(item, known(field)) : attributeOf(item, field)));
}

/** The key of each item, if all are known and no two are alike. */
export function keysOf(items: readonly Value[], fields: readonly ItemField[]): string[] | undefined {
  const parts = items.map((item) => keyValues(item, fields).map(textOf));
  const keys = parts.map((each) => each.join("/"));
  return parts.flat().includes(undefined) || new Set(keys).size < keys.length ? undefined : keys;
}

/** The code of the key, given the code of one item. */
export function keyCode(item: string, fields: readonly ItemField[]): string {
  const parts = fields.map((field) => (typeof field === "number" ? `${item}[${field}]` : `${item}.${field}`));
  return parts.length > 1 ? `"${parts.map((part) => `\${${part}}`).join("/")}"` : (parts[0] ?? item);
}

/** Judges what can name the items of a list that a block is repeated over. An undefined field is the item itself. */
export class ItemNames {
  private readonly secrets: ItemSecrets;
  private readonly uses: readonly ValueUse[];
  private readonly items: readonly Value[];
  private readonly listName: string;

  /** `lists` are the values of `list` in the `uses` of its module. */
  constructor(
    private readonly declaration: Declaration,
    list: Expression,
    private readonly lists: readonly Value[],
    { instance, file }: Scope,
    uses: readonly ModuleInstance[],
  ) {
    const isItem = (node: Expression): boolean => {
      const of = stepOf(node)?.of;
      if (expressionOf(declaration.block, "for_each") && isPath(node, "each", "value")) return true;
      return of !== undefined && declaration.file.slice(of) === file.slice(list);
    };
    this.secrets = new ItemSecrets(
      list,
      [...new Set([instance, ...uses])].map((use) => use.scope(file)),
    );
    this.uses = valueUsesIn(declaration, instance.module).filter(({ holder }) => isItem(holder));
    this.items = lists.flatMap(membersOf);
    this.listName = nameOfList(list);
  }

  private usesOf(field: ItemField | undefined): ValueUse[] {
    return this.uses.filter((use) => use.field === field?.toString());
  }

  private goesOpenlyInto(field: ItemField | undefined, fits: (argument: string) => boolean): boolean {
    return this.usesOf(field).some(({ into, secrecy }) => !secrecy && fits(into));
  }

  private valuesOf(field: ItemField | undefined): Value[] {
    return this.items.flatMap((item) => keyValues(item, field === undefined ? [] : [field]));
  }

  isSecret(field?: ItemField): boolean {
    const secrecy = graverSecrecy([
      typeof field === "string" ? this.secrets.ofField(field) : undefined,
      field === undefined && isSecretWord(this.listName) ? "part" : undefined,
      field !== undefined && this.usesOf(undefined).some((use) => use.secrecy) ? "part" : undefined,
      ...this.usesOf(field).map((use) => use.secrecy),
      ...this.valuesOf(field).map((value) => this.secrets.ofValue(value)),
    ]);
    // A user name may stand beside its password in a secret, and still be the name of the object.
    const isName = (argument: string): boolean => NAME_FIELDS.includes(String(field)) || isThingWord(argument);
    return secrecy === "whole" || (secrecy === "part" && !this.goesOpenlyInto(field, isName));
  }

  private isSetting(field: ItemField | undefined): boolean {
    if (NAME_FIELDS.includes(String(field))) return false;
    const values = this.valuesOf(field);
    if (values.length > 0 && values.every((one) => one.kind === "known" && typeof one.value === "boolean")) return true;
    if (field !== undefined && isSettingWord(String(field))) return true;
    if (this.goesOpenlyInto(field, isOwnNameWord)) return false;
    const into = this.usesOf(field).flatMap((use) => use.into || []);
    const word = field === undefined ? this.listName : String(field);
    return isSettingWord(word) || (!isThingWord(word) && into.length > 0 && into.every(isSettingWord));
  }

  /** Why a key must not be made of these, in a sentence that shows no value. */
  objectionTo(fields: readonly ItemField[]): string | undefined {
    const parts = fields.length === 0 ? [undefined] : fields;
    if (parts.some((field) => this.isSecret(field))) return SECRET_KEYS;
    return parts.some((field) => this.isSetting(field))
      ? "Its keys would be made from a setting that can change, such as a size, and each such change would replace an instance. Give each item a `name`."
      : undefined;
  }

  /** For when there is nothing to choose from. */
  whyNoKey(): string {
    const own = this.items.every(({ kind }) => kind === "known") ? this.objectionTo([]) : undefined;
    return (
      own ??
      "No names in its items tell them all apart. A key is never made from a setting such as a size, or from a value that is sensitive or looks like a secret."
    );
  }

  canKey(fields: readonly ItemField[]): boolean {
    return this.lists.every((list) => keysOf(membersOf(list), fields)) && !this.objectionTo(fields);
  }

  /** For a list whose items are known. */
  choice(): KeyChoice {
    const [sample] = this.items;
    if (!sample || !this.lists.every((list) => list.kind === "list")) return { offered: [] };
    if (sample.kind !== "map" && sample.kind !== "list") {
      if (!this.canKey([])) return { offered: [] };
      const isNamed =
        HOLDS_ANYTHING.test(this.declaration.type) ||
        isThingWord(this.listName) ||
        this.goesOpenlyInto(undefined, (into) => isThingWord(into) || isOwnNameWord(into));
      return { plain: isNamed ? [] : undefined, offered: [[]] };
    }
    const all: ItemField[] =
      sample.kind === "map" ? [...sample.entries.keys()].filter(isIdentifier) : [...sample.items.keys()];
    const fields = all.filter(
      (field) =>
        !mayBeSecretWord(String(field)) &&
        this.valuesOf(field).every((value) => textOf(value) !== undefined) &&
        !this.objectionTo([field]),
    );
    const inOwnName = fields.filter((field) => this.goesOpenlyInto(field, isOwnNameWord));
    // Alone, `key` may be an access key. Beside `value` it is a name.
    const named = [...NAME_FIELDS, ...(all.includes("value") ? ["key"] : [])].filter((one) => fields.includes(one));
    const plain = [
      ...named.filter((one) => inOwnName.includes(one)).map((one) => [one]),
      inOwnName,
      ...named.map((one) => [one]),
    ].find((some) => some.length > 0 && this.canKey(some));
    const some = fields.slice(0, MOST_COMBINED);
    const pairs = some.flatMap((first, at) => some.slice(at + 1).map((second) => [first, second]));
    const offered = [...fields.map((one) => [one]), ...(some.length > 2 ? [some] : []), ...pairs];
    return { plain, offered: offered.filter((one) => this.canKey(one)).slice(0, MOST_OFFERED) };
  }
}
