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

export function gitignore(): typeof import("ignore") {
  return require("ignore");
}

export function stringWidth(): typeof import("string-width") {
  return require("string-width");
}
