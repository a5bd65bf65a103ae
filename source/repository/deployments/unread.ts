import { basename, join } from "node:path";
import { isConfiguration } from "../file-names.ts";
import { type Module, moduleTree } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { SourceFile } from "../source-file.ts";
import type { Deployment } from "./deployment.ts";
import { valueFilesOf } from "./root-instance.ts";
import { parsedValues } from "./value-files.ts";

/** A sentence for each file of these deployments and modules that could not be read whole. What it holds is missing. */
export function unreadFiles(
  deployments: readonly Deployment[],
  others: readonly Module[],
  repository: Repository,
): string[] {
  const { sources } = repository;
  const modules = new Set([...others, ...deployments.flatMap(({ module }) => (module ? moduleTree(module) : []))]);
  const paths = [
    ...[...modules].flatMap(({ folder, files, unread, complete }) =>
      complete ? [] : [...files, ...unread].map(({ name }) => join(folder, name)),
    ),
    ...deployments.flatMap((one) => [...valueFilesOf(one, repository), ...(one.unit ? [one.unit.file.path] : [])]),
  ];
  const sentenceFor = (path: string, file: SourceFile | string): string | undefined => {
    if (typeof file === "string") return `${sources.nameOf(path)} was left out. ${file}`;
    const [fault] = (isConfiguration(basename(path)) ? file.parse() : parsedValues(file)).faults;
    return (
      fault &&
      `${file.where({ start: fault.offset, end: fault.offset })} is not valid, so a part of that file was left out. ${fault.message}. Correct it first.`
    );
  };
  return [...new Set(paths)].flatMap((path) => sentenceFor(path, sources.open(path)) ?? []);
}
