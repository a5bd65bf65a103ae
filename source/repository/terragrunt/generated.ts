// The files that `generate` blocks write beside a unit's code.

import { resolve } from "node:path";
import { type Body, blocksOf, namesIn, type Part } from "../../hcl/syntax/tree.ts";
import { ModuleInstance, type VariableInput } from "../evaluation/instance.ts";
import { automaticValueFiles } from "../file-names.ts";
import { assembleModule, type ModuleFile } from "../module.ts";
import { SourceFile } from "../source-file.ts";
import { follow } from "../tracing/definitions.ts";
import { bind, evaluate } from "../values/evaluate.ts";
import { GUESSED, inherited, isSensitive, withMarks } from "../values/marks.ts";
import { known, mapping, NULL, truthOf, type Value } from "../values/value.ts";
import type { Config } from "./config.ts";
import type { ConfigArgument, ConfigBlock } from "./section.ts";
import { exactText, unknownAt } from "./values.ts";

export interface GeneratedFile extends ModuleFile {
  /** What each name that stands for an unknown part of the text would be. */
  readonly holes: ReadonlyMap<string, Value>;
  /** Those of the parts that are known, and GUESSED when whole lines are left out. */
  readonly marks: number;
}

/** The text in order. A template is taken apart, so that one part which is not known does not hide the others. */
function piecesOf({ value, written }: ConfigArgument): Value[] {
  const { expression, scope } = (written && follow(written.expression, written.scope)) ?? {};
  if (expression?.kind !== "template" || !scope) return [value];
  const toValue = (part: Part): Value =>
    part.kind === "text" ? known(part.value) : evaluate({ ...expression, parts: [part] }, scope);
  return expression.parts.map(toValue);
}

function isInHeredoc(text: string): boolean {
  const opening = [...text.matchAll(/<<-?(\w+)\r?\n/g)].at(-1);
  return (
    opening !== undefined &&
    !text
      .slice(opening.index)
      .split("\n")
      .some((line) => line.trim() === opening[1])
  );
}

function generate(name: string, contents: ConfigArgument, config: Config): GeneratedFile | undefined {
  const holes = new Map<string, Value>();
  let [text, marks] = ["", 0];
  for (const piece of piecesOf(contents)) {
    const exact = isSensitive(piece) ? undefined : exactText(piece);
    if (exact !== undefined) {
      text += exact;
      marks |= inherited(piece.marks);
      continue;
    }
    const line = text.slice(text.lastIndexOf("\n") + 1).replace(/\\./g, "");
    const hole = `terragrunt_unknown_${holes.size + 1}`;
    holes.set(hole, piece);
    if (line.split('"').length % 2 === 0 || isInHeredoc(text)) text += `\${${hole}}`;
    else if (line.includes("=")) text += hole;
    else marks |= GUESSED;
  }
  if (marks & GUESSED)
    config.doubt(contents.place, `Not all lines of the generated file ${name} could be worked out.`, false);
  if (text.trim() === "") return undefined;
  const { folder, shared } = config.reading;
  const path = resolve(folder, name);
  const source = new SourceFile(path, shared.repository.sources.nameOf(path), text);
  if (!source.isJson) source.body = shared.parsed(text);
  return { name, source, holes, marks };
}

/** Those whose name `isWanted`, and whose text can be worked out. */
export function generatedFiles(config: Config, isWanted: (name: string) => boolean): GeneratedFile[] {
  const fileOf = ({ get, place }: ConfigBlock): GeneratedFile | undefined => {
    const [path, disable] = [exactText(get("path")?.value), get("disable")];
    const isOff = disable ? truthOf(disable.value) : false;
    if (path === undefined)
      return config.doubt(place, "The name of this generated file could not be worked out.", false);
    const name = path.replace(/^\.\//, "");
    if (isOff || !isWanted(name)) return undefined;
    if (isOff === undefined) return config.doubt(place, `Whether ${name} is generated could not be worked out.`, false);
    const contents = get("contents");
    return contents && generate(name, contents, config);
  };
  return config.merged("generate").flatMap((section) => fileOf(section) ?? []);
}

/** The generated files of values that the engine loads by itself. `names` is undefined where any may be set. */
export function generatedValueFiles(config: Config): { names: string[] | undefined; input: VariableInput }[] {
  return config.merged("generate").flatMap(({ get, place }) => {
    const name = exactText(get("path")?.value)?.replace(/^\.\//, "") ?? "";
    const contents = automaticValueFiles([name]).length > 0 && get("contents");
    if (!contents || truthOf(get("disable")?.value ?? NULL)) return [];
    const file = generate(name, contents, config);
    const body = file && !(file.marks & GUESSED) ? file.source.parse() : undefined;
    const value = (): Value => unknownAt(place, `It may be set in ${name}, which Terragrunt generates.`);
    return { names: body?.valid ? namesIn(body) : undefined, input: { place, value } };
  });
}

export interface Backend {
  readonly type: string;
  readonly config: Value;
}

/** The `backend` or `cloud` block of a generated file. */
export function backendIn({ source, holes, marks }: GeneratedFile, { reading }: Config): Backend | undefined {
  if (!/backend|cloud/.test(source.text)) return undefined;
  const block = blocksOf(source.parse(), "terraform")
    .flatMap(({ blocks }) => blocks)
    .find(({ type }) => type === "backend" || type === "cloud");
  if (!block) return undefined;
  const instance = new ModuleInstance(assembleModule(reading.folder, []), {
    sources: reading.shared.repository.sources,
  });
  const scope = [...holes].reduce((outer, [name, value]) => bind(outer, name, value), instance.scope(source));
  const objectOf = (body: Body): Value =>
    mapping(
      [
        ...body.arguments.map(({ name, value }) => [name, evaluate(value, scope)] as const),
        ...body.blocks.map((inner) => [inner.type, objectOf(inner)] as const),
      ],
      "structural",
    );
  return { type: block.labels[0] ?? block.type, config: withMarks(objectOf(block), marks) };
}
