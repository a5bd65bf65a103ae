// A Terragrunt file as blocks and arguments, in either syntax.

import type { ParsedFile } from "../../hcl/syntax/file.ts";
import { parseJsonFile } from "../../hcl/syntax/json.ts";
import { type Argument, type BlockNode, type Expression, entryOf, plainText } from "../../hcl/syntax/tree.ts";
import type { SourceFile } from "../source-file.ts";

/** JSON does not show what is a block. These are the ones that are read, with whether they have a label. */
const HAS_LABEL: ReadonlyMap<string, boolean> = new Map([
  ...["locals", "terraform", "remote_state", "dependencies", "exclude", "engine"].map((type) => [type, false] as const),
  ...["include", "dependency", "generate", "feature", "extra_arguments"].map((type) => [type, true] as const),
]);

function argumentsIn(object: Expression): Argument[] {
  if (object.kind === "tuple") return object.items.flatMap(argumentsIn);
  if (object.kind !== "object") return [];
  return object.entries
    .map(({ key, value }) => ({ name: plainText(key) ?? "", value, start: key.start, end: value.end }))
    .filter(({ name }) => name !== "//");
}

function blocksFrom({ name: type, value, start }: Argument, labels: readonly string[] = []): BlockNode[] {
  if (value.kind === "tuple")
    return value.items.flatMap((item) => blocksFrom({ ...item, name: type, value: item }, labels));
  const isBareInclude = type === "include" && entryOf(value, "path")?.kind === "template";
  const inner = argumentsIn(value);
  if (HAS_LABEL.get(type) && labels.length === 0 && !isBareInclude)
    return inner.flatMap((labelled) => blocksFrom({ ...labelled, name: type }, [labelled.name]));
  const nested = type === "terraform" ? inner.filter(({ name }) => name === "extra_arguments") : [];
  const body = {
    arguments: inner.filter((argument) => !nested.includes(argument)),
    blocks: nested.flatMap((argument) => blocksFrom(argument)),
  };
  return [{ type, labels, lastLabel: undefined, start, open: value.start, end: value.end, ...body }];
}

const jsonBodies = new WeakMap<SourceFile, ParsedFile>();

function parseJson(text: string): ParsedFile {
  const parsed = parseJsonFile(text, "templates");
  const isBlock = ({ name, value }: Argument): boolean => HAS_LABEL.has(name) && value.kind !== "template";
  return {
    ...parsed,
    arguments: parsed.arguments.filter((argument) => !isBlock(argument)),
    blocks: parsed.arguments.filter(isBlock).flatMap((argument) => blocksFrom(argument)),
  };
}

export function bodyOf(file: SourceFile): ParsedFile {
  if (!file.isJson) return file.parse();
  const body = jsonBodies.get(file) ?? parseJson(file.text);
  jsonBodies.set(file, body);
  return body;
}
