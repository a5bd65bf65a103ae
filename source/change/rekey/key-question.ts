import { listed } from "../../base/text/words.ts";
import type { ItemField } from "../../repository/keys/item-names.ts";
import type { RepairQuestion } from "../repair.ts";

export const KEY_QUESTION = "key_field";

/** The answer that stands for these fields. */
export function keyAnswer(fields: readonly ItemField[]): string {
  return fields.join(",") || "item";
}

function labelOf(fields: readonly ItemField[]): string {
  if (fields.length === 0) return "The item itself is its name";
  const names = fields.map((field) => (typeof field === "number" ? `item[${field}]` : field));
  return `${listed(names)}${fields.length > 1 ? " together" : ""}`;
}

/** It shows the names of fields, and never a value. */
export function keyQuestion(address: string, offered: readonly (readonly ItemField[])[]): RepairQuestion {
  return {
    key: KEY_QUESTION,
    subject: address,
    title: "What names each item?",
    why: `Nothing plainly names the items of \`${address}\`. Every plan shows a key, and a changed key replaces its object. So choose something that is no secret and that never changes.`,
    choices: offered.map((fields) => ({ value: keyAnswer(fields), label: labelOf(fields) })),
  };
}
