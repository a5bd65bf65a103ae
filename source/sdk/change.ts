// Editing code that exists. See docs/sdk.md.

export * as blockEdit from "../change/edits/index.ts";
export * as rekey from "../change/rekey/index.ts";
