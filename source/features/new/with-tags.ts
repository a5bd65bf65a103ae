import type { Files } from "../../base/files/paths.ts";
import { quote } from "../../hcl/escape.ts";
import { formatHcl } from "../../hcl/format.ts";
import { type BlockNode, blocksOf, expressionOf, plainText } from "../../hcl/syntax/tree.ts";
import { codeOf } from "../../questions/shape.ts";
import { resourceSchemaOf } from "../../repository/schemas/index.ts";
import { type FileEdit, SourceFile } from "../../repository/source-file.ts";
import { labelsFrom, type Tags } from "../../team/tags.ts";

function editsFor(file: SourceFile, block: BlockNode, tags: Tags): FileEdit[] {
  const [type = ""] = block.labels;
  const end = block.blocks.find((one) => one.type === "lifecycle")?.start ?? block.end - 1;
  // A block on one line may hold only one argument.
  const opened = file.slice(block).includes("\n") ? [] : [file.insert(block.open + 1, "\n")];
  const closed = opened.map(() => file.insert(end, "\n"));
  if (type === "aws_autoscaling_group") {
    const own = blocksOf(block, "tag").map((tag) => plainText(expressionOf(tag, "key")));
    const missing = Object.entries(tags).filter(([key]) => !own.includes(key));
    const text = missing.map(
      ([key, value]) => `\ntag {\nkey = ${quote(key)}\nvalue = ${quote(value)}\npropagate_at_launch = true\n}\n`,
    );
    return [...opened, file.insert(end, `${text.join("")}\n`)];
  }
  const argument = resourceSchemaOf(type)?.tagsArgument;
  if (!argument) return [];
  const wanted = new Map(Object.entries(argument === "labels" ? labelsFrom(tags) : tags));
  const own = expressionOf(block, argument);
  if (!own) return [...opened, file.insert(end, `\n${argument} = ${codeOf(wanted, true)}\n\n`)];
  // The resource's own tags win, as the code may rely on them.
  if (own.kind !== "object") return [file.replace(own, `merge(${codeOf(wanted, true)}, ${file.slice(own)})`)];
  for (const { key } of own.entries) wanted.delete(plainText(key) ?? "");
  const added = wanted.size > 0 ? [codeOf(wanted).slice(2, -2)] : [];
  // Adding at the top leaves its comments where they are.
  const firstLine = /^\{[^\n=:]*\n/.exec(file.slice(own))?.[0];
  if (firstLine) return added.map((lines) => file.insert(own.start + firstLine.length, `${lines}\n`));
  const entries = [...added, ...own.entries.map(({ key, value }) => file.slice({ start: key.start, end: value.end }))];
  return [...opened, file.replace(own, `{\n${entries.join("\n")}\n}`), ...closed];
}

/** Gives the team's tags to every resource that takes tags. */
export function withTags(files: Files, tags: Tags | undefined): Files {
  if (!tags) return files;
  const tagged = Object.entries(files).map(([path, text]) => {
    if (!path.endsWith(".tf")) return [path, text];
    const file = new SourceFile(path, path, text);
    const edits = blocksOf(file.parse(), "resource").flatMap((block) => editsFor(file, block, tags));
    return [path, edits.length === 0 ? text : formatHcl(file.edited({ start: 0, end: text.length }, edits))];
  });
  return Object.fromEntries(tagged);
}
