// HashiCorp's parser has the last word on text that was edited or merged.

import { ConflictError } from "../../base/errors.ts";
import { shownPath } from "../../base/files/paths.ts";
import type { Change } from "../../base/write/change-set.ts";
import { askHashicorpParser, problemText, type SyntaxProblem } from "../../hcl/hashicorp-parser.ts";

async function problemAsTemplate(text: string): Promise<SyntaxProblem | undefined> {
  const { problem } = await askHashicorpParser(`text = <<END_OF_THE_WHOLE_FILE\n${text}\nEND_OF_THE_WHOLE_FILE\n`);
  return problem && { ...problem, line: problem.line - 1 };
}

/** Any other file may be a template, and may hold any text, so it only must not get worse. */
async function problemIn({ path, before, after }: Change): Promise<SyntaxProblem | undefined> {
  if (after === undefined) return undefined;
  if (/\.(tf|tofu|tfvars|hcl)$/.test(path)) return (await askHashicorpParser(after)).problem;
  if (before === undefined || /\.(md|json|ya?ml)$/.test(path)) return undefined;
  const problem = await problemAsTemplate(after);
  return problem && !(await problemAsTemplate(before)) ? problem : undefined;
}

/** Why a file would not parse after its change, if that is so. */
export async function whyInvalid(change: Change): Promise<string | undefined> {
  const problem = await problemIn(change);
  return (
    problem &&
    `${shownPath(change.path)} would not be valid HCL afterwards (line ${problem.line}: ${problemText(problem)})`
  );
}

export async function refuseInvalid(changes: readonly Change[], remedy: string): Promise<void> {
  for (const change of changes) {
    const why = await whyInvalid(change);
    if (why) throw new ConflictError(`Nothing was written, as ${why} ${remedy}`);
  }
}
