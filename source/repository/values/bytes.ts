// Functions of the bytes of a text: encodings and hashes.

import { isUtf8 } from "node:buffer";
import { nodeCrypto } from "../../base/libraries.ts";
import { FAILED, known, type Value } from "./value.ts";

const digest =
  (algorithm: string, encoding: "hex" | "base64") =>
  (bytes: Buffer): string =>
    nodeCrypto().createHash(algorithm).update(bytes).digest(encoding);

/** Each has a twin that reads a file, such as `filemd5`. That of `base64encode` is `filebase64`. */
export const BYTE_FUNCTIONS: Readonly<Record<string, (bytes: Buffer) => string>> = {
  base64encode: (bytes) => bytes.toString("base64"),
  md5: digest("md5", "hex"),
  sha1: digest("sha1", "hex"),
  sha256: digest("sha256", "hex"),
  sha512: digest("sha512", "hex"),
  base64sha256: digest("sha256", "base64"),
  base64sha512: digest("sha512", "base64"),
};

export function base64decode(text: string): Value {
  const bare = text.replace(/[\r\n]/g, "");
  const bytes = Buffer.from(bare, "base64");
  const isValid = bare.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(bare);
  return isValid && isUtf8(bytes) ? known(bytes.toString()) : FAILED;
}

export function urlencode(text: string): string {
  const escaped = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text)
    .replace(/[!'()*]/g, escaped)
    .replaceAll("%20", "+");
}

const NAMESPACES: ReadonlyMap<string, string> = new Map(
  Object.entries({ dns: 0, url: 1, oid: 2, x500: 4 }).map(([name, digit]) => [
    name,
    `6ba7b81${digit}-9dad-11d1-80b4-00c04fd430c8`,
  ]),
);

export function uuidv5(namespace: string, name: string): string | undefined {
  const space = NAMESPACES.get(namespace) ?? namespace;
  if (!/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(space)) return undefined;
  const hex = digest("sha1", "hex")(Buffer.concat([Buffer.from(space.replaceAll("-", ""), "hex"), Buffer.from(name)]));
  const variant = ((Number.parseInt(hex.charAt(16), 16) & 3) | 8).toString(16);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-5${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}
