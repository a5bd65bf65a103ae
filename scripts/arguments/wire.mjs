// As much of Protocol Buffers and MessagePack as it takes to ask a provider for a plan.

/** A value that is known only after apply. */
export const UNKNOWN = Symbol("unknown");

const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >>> 7)]);

/** A message whose fields, by number, are all strings or messages. */
export function message(fields) {
  const parts = Object.entries(fields).flatMap(([number, value]) => {
    const bytes = Buffer.from(value);
    return [Buffer.from([(number << 3) | 2, ...varint(bytes.length)]), bytes];
  });
  return Buffer.concat(parts);
}

/** For each field number, the numbers or bytes that the message has there. */
export function fieldsOf(bytes) {
  const fields = {};
  let at = 0;
  const number = () => {
    const byte = bytes[at++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  while (at < bytes.length) {
    const tag = number();
    const value = number();
    fields[tag >> 3] ??= [];
    fields[tag >> 3].push(tag & 7 ? bytes.subarray(at, at + value) : value);
    if (tag & 7) at += value;
  }
  return fields;
}

const scratch = Buffer.alloc(1 << 22);

export function pack(value) {
  let at = 0;
  const head = (mark, size) => scratch.writeUInt32BE(size, scratch.writeUInt8(mark, at));
  const write = (one) => {
    if (one === null) at = scratch.writeUInt8(0xc0, at);
    else if (one === UNKNOWN) at = scratch.writeUIntBE(0xd40000, at, 3);
    else if (typeof one === "boolean") at = scratch.writeUInt8(one ? 0xc3 : 0xc2, at);
    else if (typeof one === "number") at = scratch.writeDoubleBE(one, scratch.writeUInt8(0xcb, at));
    else if (typeof one === "string") {
      at = head(0xdb, Buffer.byteLength(one));
      at += scratch.write(one, at);
    } else if (Array.isArray(one)) {
      at = head(0xdd, one.length);
      one.forEach(write);
    } else {
      at = head(0xdf, Object.keys(one).length);
      for (const entry of Object.entries(one)) entry.forEach(write);
    }
  };
  write(value);
  return Buffer.from(scratch.subarray(0, at));
}

export function unpack(bytes) {
  let at = 0;
  const take = (size) => {
    at += size;
    return bytes.subarray(at - size, at);
  };
  const unsigned = (size) => (size === 8 ? Number(take(8).readBigUInt64BE()) : take(size).readUIntBE(0, size));
  const signed = (size) => (size === 8 ? Number(take(8).readBigInt64BE()) : take(size).readIntBE(0, size));
  const list = (length) => Array.from({ length }, read);
  const map = (length) => Object.fromEntries(Array.from({ length }, () => list(2)));
  const extension = (size) => take(size + 1) && UNKNOWN;
  function read() {
    const mark = bytes[at++];
    if (mark < 0x80) return mark;
    if (mark < 0x90) return map(mark - 0x80);
    if (mark < 0xa0) return list(mark - 0x90);
    if (mark < 0xc0) return take(mark - 0xa0).toString();
    if (mark === 0xc0) return null;
    if (mark < 0xc4) return mark === 0xc3;
    if (mark < 0xc7) return take(unsigned(1 << (mark - 0xc4))).toString();
    if (mark < 0xca) return extension(unsigned(1 << (mark - 0xc7)));
    if (mark < 0xcc) return mark === 0xca ? take(4).readFloatBE() : take(8).readDoubleBE();
    if (mark < 0xd0) return unsigned(1 << (mark - 0xcc));
    if (mark < 0xd4) return signed(1 << (mark - 0xd0));
    if (mark < 0xd9) return extension(1 << (mark - 0xd4));
    if (mark < 0xdc) return take(unsigned(1 << (mark - 0xd9))).toString();
    if (mark < 0xde) return list(unsigned(2 << (mark - 0xdc)));
    return mark < 0xe0 ? map(unsigned(2 << (mark - 0xde))) : mark - 256;
  }
  return read();
}
