// The files that `generate` blocks write beside a unit's code.

import { resolve } from "node:path";
import { blocksOf, type Part } from "../../hcl/syntax/tree.ts";
import { ModuleInstance } from "../evaluation/instance.ts";
import { assembleModule, type ModuleFile } from "../module.ts";
import { SourceFile } from "../source-file.ts";
import { follow } from "../tracing/definitions.ts";
import { bind, evaluate } from "../values/evaluate.ts";
import { inherited, isSensitive, withMarks } from "../values/marks.ts";
import { known, mapping, truthOf, type Value } from "../values/value.ts";
import type { Config } from "./config.ts";
import type { ConfigBlock, Setting } from "./section.ts";
import { exactText } from "./values.ts";

export interface GeneratedFile extends ModuleFile {
  /** What each name that stands for an unknown part of the text would be. */
  readonly holes: ReadonlyMap<string, Value>;
  /** Those of the parts that are known. */
  readonly marks: number;
}

/** The text in order. A template is taken apart, so that one part which is not known does not hide the others. */
function piecesOf({ value, written }: Setting): Value[] {
  const { expression, scope } = (written && follow(written.expression, written.scope)) ?? {};
  if (expression?.kind !== "template" || !scope) return [value];
  const toValue = (part: Part): Value =>
    part.kind === "text" ? known(part.value) : evaluate({ ...expression, parts: [part] }, scope);
  return expression.parts.map(toValue);
}

function generate(name: string, contents: Setting, config: Config): GeneratedFile | undefined {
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
    if (line.split('"').length % 2 === 0) text += `\${${hole}}`;
    else if (line.includes("=")) text += hole;
    else config.doubt(contents.place, `Some lines of the generated file ${name} could not be worked out.`);
  }
  if (text.trim() === "") return undefined;
  const { folder, shared } = config.reading;
  const path = resolve(folder, name);
  return { name, source: new SourceFile(path, shared.repository.sources.nameOf(path), text), holes, marks };
}

/** Those whose name `isWanted`, and whose text can be worked out. */
export function generatedFiles(config: Config, isWanted: (name: string) => boolean): GeneratedFile[] {
  const fileOf = ({ get, place }: ConfigBlock): GeneratedFile | undefined => {
    const [path, disable] = [exactText(get("path")?.value), get("disable")];
    const isOff = disable ? truthOf(disable.value) : false;
    if (path === undefined) return config.doubt(place, "The name of this generated file could not be worked out.");
    const name = path.replace(/^\.\//, "");
    if (isOff || !isWanted(name)) return undefined;
    if (isOff === undefined) return config.doubt(place, `Whether ${name} is generated could not be worked out.`);
    const contents = get("contents");
    return contents && generate(name, contents, config);
  };
  return config.merged("generate").flatMap((section) => fileOf(section) ?? []);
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
  const entries = block.arguments.map(({ name, value }) => [name, evaluate(value, scope)] as const);
  return { type: block.labels[0] ?? block.type, config: withMarks(mapping(entries, "structural"), marks) };
}
