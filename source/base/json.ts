import { InputError } from "./errors.ts";

export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export type Json = Readonly<Record<string, unknown>>;

/** The member at `path`, or an empty object. */
export function objectAt(value: unknown, ...path: readonly string[]): Json {
  const found = path.reduce((parent, key) => (isObject(parent) ? parent[key] : undefined), value);
  return isObject(found) ? found : {};
}

export function listAt(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The object that an engine printed, after any warnings about its CLI configuration. Undefined if it is not JSON. */
export function parseEngineJson(output: string): Json | undefined {
  try {
    return objectAt(JSON.parse(output.slice(Math.max(0, output.search(/^\{/m)))));
  } catch {
    // The parser's own message would quote the text, which may hold a secret.
    return undefined;
  }
}

/** `show -json` prints one line, so several may follow each other. Never empty. One that is not JSON is undefined. */
export function engineJsonDocuments(output: string): (Json | undefined)[] {
  return output
    .slice(Math.max(0, output.search(/^\{/m)))
    .split(/^(?=\{)/m)
    .map(parseEngineJson);
}

/** Refuses what `show -json` printed in a major format after 1, where any member may have another name or meaning. */
export function requireKnownFormat({ format_version: version }: Json, name: string): void {
  if (typeof version === "string" && /^[01]\.\d+$/.test(version)) return;
  if (version === undefined)
    throw new InputError(`${name} has no \`format_version\`. Give the whole output of \`show -json\`, unchanged.`);
  const found = /^\d{1,4}\.\d{1,4}$/.test(String(version)) ? `JSON format ${version}` : "an unknown JSON format";
  throw new InputError(`${name} has ${found}, and this tf-wizard reads only format 1. Use a newer tf-wizard.`);
}
