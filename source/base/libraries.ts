// These are needed by few runs, from code that cannot await. `require` lets the bundle run them on first use.

export function yaml(): typeof import("yaml") {
  return require("yaml");
}

export function csv(): typeof import("csv-parse/sync") {
  return require("csv-parse/sync");
}

export function jsonParser(): typeof import("jsonc-parser") {
  return require("jsonc-parser");
}

export function encodings(): typeof import("@exodus/bytes/encoding-lite.js") {
  return require("@exodus/bytes/encoding-lite.js");
}

export function gitignore(patterns: string | readonly string[]): import("ignore").Ignore {
  const ignore: typeof import("ignore") = require("ignore");
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

export function stringWidth(): typeof import("string-width") {
  return require("string-width");
}

export function re2(): typeof import("re2js") {
  return require("re2js");
}

export function nodeCrypto(): typeof import("node:crypto") {
  return require("node:crypto");
}

export function shellParser(): typeof import("unbash") {
  return require("unbash");
}
