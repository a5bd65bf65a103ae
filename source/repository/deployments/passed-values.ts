// The values that scripts and settings pass to the engine. Only what is known to be no secret is kept.

import { nodeCrypto } from "../../base/libraries.ts";
import { isPlainText, isSafeToPost, isSecretName, suggestsSecret } from "../../hcl/safe-values.ts";
import { isOn } from "../../hcl/syntax/tree.ts";
import type { Module } from "../module.ts";
import { type Place, SourceFile } from "../source-file.ts";
import type { PassedValue } from "./deployment.ts";
import { isStage, isStageVariable } from "./environments.ts";

/** `names` are those of the deployment, which are shown anyway. */
export function mayKeep(name: string, text: string, names: readonly string[]): boolean {
  const own = name.replace(/^TF_VAR_/, "");
  const isName = isStage(text) || names.includes(text) || isStageVariable(own);
  const data = /^(true|false)$/.test(text) ? true : text;
  return isSafeToPost(own, data) || (isName && isPlainText(text) && !isSecretName(own));
}

/** `trace` shows the line that passes a value. In place of one that may hold a secret, it gets only the name. */
export function shownPlace(place: Place, name: string, isWithheld: boolean): Place {
  const { file } = place;
  const { line } = file.position(place.start);
  if (!isWithheld && !suggestsSecret(file.line(line))) return place;
  const standIn = new SourceFile(file.path, file.name, `${"\n".repeat(line - 1)}${name}=…`);
  return standIn.place({ start: line - 1, end: standIn.text.length });
}

export function digestOf(text: string = ""): string {
  return nodeCrypto().hash("sha256", text);
}

/** A variable that is marked as sensitive hides any value. */
export function withSensitiveHidden(
  values: ReadonlyMap<string, PassedValue>,
  module: Module | undefined,
): ReadonlyMap<string, PassedValue> {
  if (values.size === 0) return values;
  const hidden = ([name, { text, digest, place }]: [string, PassedValue]): [string, PassedValue][] => {
    const isSensitive = isOn(module?.declared.get(`var.${name.replace(/^TF_VAR_/, "")}`)?.block, "sensitive");
    return isSensitive
      ? [[name, { text: undefined, digest: digest ?? digestOf(text), place: shownPlace(place, name, true) }]]
      : [];
  };
  return new Map([...values, ...[...values].flatMap(hidden)]);
}

/** What is passed, by name. A `text` of undefined is not known. */
export function passedValues(
  all: Iterable<readonly [string, PassedValue & { readonly isLiteral: boolean }]>,
  names: readonly string[],
): Map<string, PassedValue> {
  const entries = [...all];
  const lineOf = ({ file, start }: Place): string => file.where({ start, end: start });
  const isKept = (name: string, text: string | undefined): boolean => text !== undefined && mayKeep(name, text, names);
  const withheld = new Set(
    entries.flatMap(([name, { text, place, isLiteral }]) => (isLiteral && !isKept(name, text) ? lineOf(place) : [])),
  );
  return new Map(
    entries.map(([name, { text, digest, place }]) => [
      name,
      {
        ...(isKept(name, text) ? { text } : { text: undefined, digest: digest ?? digestOf(text) }),
        place: shownPlace(place, name, withheld.has(lineOf(place))),
      },
    ]),
  );
}
