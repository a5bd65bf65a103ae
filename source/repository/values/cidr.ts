// cidrhost, cidrnetmask, cidrsubnet and cidrsubnets. Undefined is a result that we do not work out.

import { FAILED, known, list, type Value } from "./value.ts";

interface AddressRange {
  readonly first: bigint;
  readonly prefix: number;
  readonly bits: 32 | 128;
}

/** The engines have their own ways with leading zeros, and with IPv4 inside IPv6. */
const READ_ODDLY = /(^|\.)0\d+(\.|\/)|\/0\d|:.*\.|[\da-f]{5}/i;

function ipv4Number(address: string): bigint | undefined {
  const parts = /^\d+(\.\d+){3}$/.test(address) ? address.split(".").map(BigInt) : [256n];
  return parts.some((part) => part > 255n) ? undefined : parts.reduce((sum, part) => sum * 256n + part, 0n);
}

function ipv6Number(address: string): bigint | undefined {
  if (!/^[\da-f:]+$/i.test(address) || !URL.canParse(`http://[${address}]`)) return undefined;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return groups.reduce((sum, group) => sum * 65536n + BigInt(`0x${group}`), 0n);
}

const sizeOf = (hostBits: number): bigint => 1n << BigInt(hostBits);
const isIpv4InIpv6 = (address: bigint): boolean => address >> 32n === 0xffffn;

function withRange(text: string, compute: (range: AddressRange) => Value | undefined): Value | undefined {
  if (text.length > 100 || READ_ODDLY.test(text)) return undefined;
  const [, written = "", length = ""] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const bits = written.includes(":") ? 128 : 32;
  const [address, prefix] = [bits === 32 ? ipv4Number(written) : ipv6Number(written), Number(length)];
  if (address === undefined || prefix > bits) return FAILED;
  return isIpv4InIpv6(address)
    ? undefined
    : compute({ first: address - (address % sizeOf(bits - prefix)), prefix, bits });
}

function printed(address: bigint, bits: number, suffix: string = ""): Value | undefined {
  if (bits === 32) return known([24n, 16n, 8n, 0n].map((shift) => (address >> shift) & 255n).join(".") + suffix);
  const digits = address.toString(16).padStart(32, "0");
  const short = new URL(`http://[${digits.replace(/.{4}(?!$)/g, "$&:")}]`).hostname.slice(1, -1);
  return isIpv4InIpv6(address) ? undefined : known(short + suffix);
}

/** A negative number counts from the end. */
export function cidrhost(text: string, host: number): Value | undefined {
  return withRange(text, ({ first, prefix, bits }) => {
    const size = sizeOf(bits - prefix);
    const offset = host < 0 ? size + BigInt(host) : BigInt(host);
    if (host < 0 && (size === 1n || offset < 0n)) return undefined;
    return offset >= size ? FAILED : printed(first + offset, bits);
  });
}

export function cidrnetmask(text: string): Value | undefined {
  return withRange(text, ({ prefix, bits }) => (bits === 32 ? printed(sizeOf(32) - sizeOf(32 - prefix), 32) : FAILED));
}

export function cidrsubnet(text: string, newBits: number, position: number): Value | undefined {
  if (newBits < 0 || newBits > 62 || position < 0) return undefined;
  return withRange(text, ({ first, prefix, bits }) => {
    const length = prefix + newBits;
    if (length > bits || BigInt(position) >= sizeOf(newBits)) return FAILED;
    return printed(first + BigInt(position) * sizeOf(bits - length), bits, `/${length}`);
  });
}

export function cidrsubnets(text: string, newBits: readonly number[]): Value | undefined {
  return withRange(text, ({ first, prefix, bits }) => {
    const end = first + sizeOf(bits - prefix);
    // The engines step outside the range as they count, which goes wrong at the ends of the address space.
    if (first < sizeOf(bits - 8) || end === sizeOf(bits)) return undefined;
    const subnets: Value[] = [];
    let next = first;
    for (const added of newBits) {
      if (added < 1 || added > 32 || prefix + added > bits) return FAILED;
      const size = sizeOf(bits - prefix - added);
      const start = ((next + size - 1n) / size) * size;
      next = start + size;
      const subnet = next > end ? FAILED : printed(start, bits, `/${prefix + added}`);
      if (subnet?.kind !== "known") return subnet;
      subnets.push(subnet);
    }
    return list(subnets, "list", "uniform");
  });
}
