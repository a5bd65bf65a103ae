import { quote } from "./escape.ts";
/** Undefined for a block that has neither `count` nor `for_each`. */
export type InstanceKey = string | number | undefined;

export function keySuffix(key: InstanceKey): string {
  return key === undefined ? "" : `[${typeof key === "string" ? quote(key) : key}]`;
}

/** A pattern for one key as an address has it: `[0]` or `["a"]`. */
export const KEY_PATTERN: string = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;
const EVERY_KEY = new RegExp(KEY_PATTERN, "g");

/** `module.app.aws_instance.web` for `module.app["a"].aws_instance.web[0]`. */
export function withoutKeys(address: string): string {
  return address.replace(EVERY_KEY, "");
}
