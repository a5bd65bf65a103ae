import { isUtf8 } from "node:buffer";
import { encodings } from "../libraries.ts";

// A byte that is not UTF-8 travels as one lone surrogate, so any file survives a read and a write unchanged.
const STRAY_BASE = 0xdc00;
const STRAY_BYTE = /([\udc80-\udcff])/u;

export function decodeExactly(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString("utf8");
  let text = "";
  for (let at = 0; at < bytes.length; ) {
    const first = bytes[at] ?? 0;
    const sequence = bytes.subarray(at, at + (first < 0xc0 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4));
    const valid = first < 0x80 || isUtf8(sequence);
    text += valid ? sequence.toString("utf8") : String.fromCharCode(STRAY_BASE + first);
    at += valid ? sequence.length : 1;
  }
  return text;
}

export function encodeExactly(text: string): Buffer {
  if (!STRAY_BYTE.test(text)) return Buffer.from(text);
  const pieces = text.split(STRAY_BYTE);
  return Buffer.concat(
    pieces.map((piece, index) => (index % 2 ? Buffer.of(piece.charCodeAt(0) - STRAY_BASE) : Buffer.from(piece))),
  );
}

/** The offset of the first byte that was not UTF-8, or -1. */
export function firstStrayByte(text: string): number {
  return text.search(STRAY_BYTE);
}

/** What Windows editors call "Unicode". Undefined when the bytes are not UTF-16. */
export function decodeUtf16(bytes: Buffer): string | undefined {
  if (bytes.length < 2 || bytes.length % 2) return undefined;
  const littleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] !== 0 && bytes[1] === 0 && bytes[3] === 0);
  const bigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] !== 0 && bytes[2] === 0);
  if (!littleEndian && !bigEndian) return undefined;
  return withoutBom((littleEndian ? bytes : Buffer.from(bytes).swap16()).toString("utf16le"));
}

/** For lists and answer files, where the meaning matters and the bytes do not. A byte order mark decides first. */
export function decodeText(bytes: Buffer): string {
  const text = isUtf8(bytes)
    ? bytes.toString().replace(/^\ufeff/, "")
    : encodings().legacyHookDecode(bytes, "windows-1252");
  return withUnixLineEnds(text);
}

export function withoutBom(text: string): string {
  return text.replace(/^\ufeff+/, "");
}

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
