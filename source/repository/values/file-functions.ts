// The functions that read a file or render a template.

import { resolve } from "node:path";
import { encodeExactly } from "../../base/files/encoding.ts";
import { isFolder, isWithinFolder, realPath } from "../../base/files/paths.ts";
import { remembering } from "../../base/remembering.ts";
import type { Call } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../evaluation/instance.ts";
import { gitRootOf } from "../folders.ts";
import { SourceFile } from "../source-file.ts";
import { BYTE_FUNCTIONS } from "./bytes.ts";
import type { Scope } from "./evaluate.ts";
import { firstUnknown } from "./inspect.ts";
import {
  computedFrom,
  DEFAULTED,
  exactIf,
  isExact,
  LASTING,
  marksWithin,
  RESPELLED,
  withMarks,
  withoutMarks,
} from "./marks.ts";
import { renderTemplate } from "./templates.ts";
import { termOf } from "./terms.ts";
import { derived, known, LONGEST_TEXT, mapping, OPAQUE, SCALAR, textOf, type Value } from "./value.ts";

const contentOf = remembering(500, (text: string): Value => exactIf(!/^\ufeff|\p{Surrogate}/u.test(text), known(text)));

function fileText([path = OPAQUE]: readonly Value[], { instance }: Scope): Value {
  const file = instance.fileAt(path);
  if (!file) return SCALAR;
  if (file.text.length < LONGEST_TEXT || !instance.sources.skims) return contentOf(file.text);
  if (/\.(ya?ml|json|csv)$/.test(file.path))
    instance.sources.skip(file.path, "It is larger than 100 KB, so its data was not followed.", "note");
  return SCALAR;
}

/** A file that is not here may still be put there before the plan, as one that git ignores often is. */
function fileExists([path]: readonly Value[], { instance: { root, sources } }: Scope): Value {
  const written = textOf(path);
  if (!written) return SCALAR;
  const full = resolve(root.module.folder, written);
  if (sources.exists(full)) return isFolder(full) ? SCALAR : known(true);
  return sources.keepsTerms ? withMarks(known(false), DEFAULTED) : SCALAR;
}

/**
 * What this version has in place of the files on disk at or under a path. It tells two versions of a file apart without
 * reading it, as for the hash of an archive. Of a path with holes, only the end is compared.
 */
export function editsAt(path: Value, { instance: { root, sources } }: Scope): Value {
  const text = textOf(path);
  const full = text ? sources.realPathOf(resolve(root.module.folder, text)) : undefined;
  const ending = termOf(path)?.operation === "text" ? textOf(termOf(path)?.parts.at(-1)) : undefined;
  const isMeant = (edited: string): boolean =>
    full ? isWithinFolder(full, edited) : ending !== undefined && edited.endsWith(ending);
  const edits = [...sources.overlay].filter(([edited]) => isMeant(edited));
  return mapping(edits.map(([edited, content]) => [edited, known(content ?? null)]));
}

function templateFile([path = OPAQUE, variables = OPAQUE]: readonly Value[], scope: Scope): Value {
  const file = scope.instance.sources.skims ? undefined : scope.instance.fileAt(path);
  return file && isExact(contentOf(file.text)) ? renderTemplate(file, variables, scope) : SCALAR;
}

function templateString([template, variables = OPAQUE]: readonly Value[], scope: Scope): Value {
  const text = template?.kind === "known" ? template.value : undefined;
  if (typeof text !== "string" || text.startsWith("\ufeff") || scope.instance.sources.skims) return SCALAR;
  return renderTemplate(new SourceFile(scope.file.path, scope.file.name, text), variables, scope);
}

type FileFunction = (args: readonly Value[], scope: Scope) => Value;

function ofBytes(compute: (bytes: Buffer) => string): FileFunction {
  const resultFor = remembering(500, (text: string): Value => known(compute(encodeExactly(text))));
  return ([path = OPAQUE], { instance }) => {
    const file = instance.sources.skims ? undefined : instance.fileAt(path);
    return file ? resultFor(file.text) : SCALAR;
  };
}

const FILE_FUNCTIONS: ReadonlyMap<string, FileFunction> = new Map([
  ["file", fileText],
  ["fileexists", fileExists],
  ["templatefile", templateFile],
  ["templatestring", templateString],
  ...Object.entries(BYTE_FUNCTIONS).map(
    ([name, compute]) => [`file${name.replace(/encode$/, "")}`, ofBytes(compute)] as const,
  ),
]);

export const FILE_FUNCTION_NAMES: readonly string[] = [...FILE_FUNCTIONS.keys()];

const topOf = ({ module }: ModuleInstance): string | undefined => gitRootOf(module.folder);

/** A file outside the repository belongs to this machine, and is another one wherever the plan is made. */
function isInRepository(path: Value, { instance: { root } }: Scope): boolean {
  const top = root.kept(topOf);
  return !top || isWithinFolder(top, realPath(resolve(root.module.folder, textOf(path) ?? "")));
}

/** Undefined for any other function. */
export function callFileFunction(
  { name, args: written }: Call,
  args: readonly Value[],
  scope: Scope,
): Value | undefined {
  const compute = FILE_FUNCTIONS.get(name);
  if (!compute) return undefined;
  const [first = OPAQUE, ...rest] = args;
  const lasting = args.reduce((marks, each) => marks | marksWithin(each), 0) & LASTING;
  const unknown = firstUnknown(args.filter((each) => each.kind === "unknown"));
  if (unknown) return withMarks(derived(unknown), lasting);
  // Whether an unknown value reaches the text depends on the template.
  const inner = firstUnknown(rest);
  if (inner) return withMarks({ ...derived(inner), sure: false, prefix: "\0" }, lasting);
  // Terraform takes the text of a template only from a reference.
  const isRefused = name === "templatestring" && !/^(name|attribute|index)$/.test(written[0]?.kind ?? "");
  const fits = !isRefused && args.length === (name.startsWith("template") ? 2 : 1);
  const source = name === "templatestring" ? first : withoutMarks(first, RESPELLED);
  const result = fits ? compute(args, scope) : SCALAR;
  const isShared = name === "templatestring" || result.kind !== "known" || isInRepository(first, scope);
  return withMarks(computedFrom(exactIf(isShared, result), [source, ...rest]), lasting);
}
