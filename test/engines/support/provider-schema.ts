import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readTree } from "../../support/folders.ts";

/** A gRPC message starts with a flag and its length. */
const FRAME = 5;
/** The fields of GetProviderSchema.Response that map a type's name to its schema: resources, data sources and lists. */
const BY_TYPE = [2, 3, 9];

/** The protobuf field at `start`. Every field that is read here has a one-byte tag, a length and a body. */
function fieldAt(bytes, start) {
  if ((bytes[start] & 0x87) !== 2) throw new Error(`The provider's schema has a field of unknown form at ${start}.`);
  let [at, length] = [start + 1, 0];
  for (let shift = 0, more = true; more; shift += 7, at++) {
    length += (bytes[at] & 0x7f) << shift;
    more = bytes[at] > 0x7f;
  }
  return { number: bytes[start] >> 3, body: bytes.subarray(at, at + length), end: at + length };
}

/** A provider's answer to GetSchema, byte for byte, less the types that are not in `words`. */
export function narrowedSchema(answer, words) {
  const kept = [];
  for (let start = FRAME; start < answer.length; ) {
    const { number, body, end } = fieldAt(answer, start);
    if (!BY_TYPE.includes(number) || words.has(fieldAt(body, 0).body.toString()))
      kept.push(answer.subarray(start, end));
    start = end;
  }
  const message = Buffer.concat([Buffer.alloc(FRAME), ...kept]);
  message.writeUInt32BE(message.length - FRAME, 1);
  return message;
}

/** Every word in the folder's code, tests and state, and in the modules that it calls. */
export function wordsIn(folder) {
  const manifest = join(folder, ".terraform/modules/modules.json");
  const called = existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")).Modules : [];
  const folders = [
    folder,
    ...called.filter(({ Dir }) => /^(\.\.|\/)/.test(Dir)).map(({ Dir }) => resolve(folder, Dir)),
  ];
  const texts = folders.filter(existsSync).flatMap((one) => Object.values(readTree(one)));
  return new Set(texts.join("\n").match(/\w+/g));
}
