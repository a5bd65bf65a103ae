import { parseJsonFile } from "../../hcl/syntax/json.ts";
import type { Argument } from "../../hcl/syntax/tree.ts";
import { isValueFile } from "../file-names.ts";
import type { SourceFile } from "../source-file.ts";

/** What a value file sets. `-var-file` takes a file of any name, and reads every `.json` as values. */
export function argumentsIn(file: SourceFile | string | undefined): readonly Argument[] {
  if (typeof file !== "object") return [];
  return (file.isJson && !isValueFile(file.path) ? parseJsonFile(file.text, "values") : file.parse()).arguments;
}
