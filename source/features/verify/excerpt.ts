import type { Argument, BlockNode, Span } from "../../hcl/syntax/tree.ts";
import type { SourceFile } from "../../repository/source-file.ts";

/** A block with only some of its contents. */
export interface Excerpt {
  readonly file: SourceFile;
  readonly block: Pick<BlockNode, "type" | "labels" | "start" | "end">;
  readonly arguments: readonly Argument[];
  readonly blocks?: readonly Excerpt[];
  /** Replaces the value of its `source`. */
  readonly source?: string;
}

function keptText({ file, source }: Excerpt, argument: Argument): string {
  if (argument.name !== "source" || !source) return file.slice(argument);
  return file.slice({ start: argument.start, end: argument.value.start }) + JSON.stringify(source);
}

function asJson(excerpt: Excerpt): string {
  const { block, blocks = [] } = excerpt;
  const members = [...excerpt.arguments.map((argument) => keptText(excerpt, argument)), ...blocks.map(asJson)];
  return [block.type, ...block.labels].reduceRight(
    (inner, key) => `${JSON.stringify(key)}: {${inner}}`,
    members.join(", "),
  );
}

/** The excerpts of one file. In the native syntax each part keeps its line, so that the engine's errors name it. */
export function excerptsText(excerpts: readonly Excerpt[]): string {
  if (excerpts[0]?.file.isJson) return `{${excerpts.map(asJson).join(",\n")}}`;
  const lines: string[] = [];
  const put = (file: SourceFile, span: Span, text: string): void => {
    const { file: written, start } = file.onDisk(span);
    while (written.path === file.path && lines.length + 1 < written.position(start).line) lines.push("");
    lines.push(...(written.indentAt(start) + text).split("\n"));
  };
  const putBlock = (excerpt: Excerpt): void => {
    const { file, block, blocks = [] } = excerpt;
    const head = [block.type, ...block.labels.map((label) => JSON.stringify(label)), "{"].join(" ");
    const texts = excerpt.arguments.map((argument) => keptText(excerpt, argument));
    if (!file.slice(block).includes("\n") && texts.length < 2 && !texts[0]?.includes("\n") && blocks.length === 0) {
      put(file, block, [head, ...texts, "}"].join(" "));
      return;
    }
    put(file, block, head);
    const parts = [
      ...excerpt.arguments.map((one, at) => ({ start: one.start, put: () => put(file, one, texts[at] ?? "") })),
      ...blocks.map((one) => ({ start: one.block.start, put: () => putBlock(one) })),
    ];
    for (const part of parts.sort((left, right) => left.start - right.start)) part.put();
    lines.push("}");
  };
  for (const excerpt of excerpts.toSorted((left, right) => left.block.start - right.block.start)) putBlock(excerpt);
  return `${lines.join("\n")}\n`;
}
