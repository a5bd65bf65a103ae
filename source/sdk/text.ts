// Words for messages, and the text of scripts. See docs/sdk.md.

export { encodeExactly, firstStrayByte, withoutBom, withUnixLineEnds } from "../base/files/encoding.ts";
export { yaml } from "../base/libraries.ts";
export { LIMITS } from "../base/limits.ts";
export { remembering } from "../base/remembering.ts";
export { holdsSecret, namesSecretValue } from "../base/secret-text.ts";
export { visible } from "../base/text/control-characters.ts";
export { ownCommand } from "../base/text/own-command.ts";
export {
  count,
  lineAt,
  listed,
  listedAsCode,
  nearest,
  number,
  quoted,
  shellWord,
  suggestion,
} from "../base/text/words.ts";
