import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ExpectedError, Interrupted } from "../../../base/errors.ts";
import { encodeExactly, withUnixLineEnds } from "../../../base/files/encoding.ts";
import { error, hasError, type Problem } from "../../../base/problem.ts";
import { type Block, paragraph, problemBlocks, spaced } from "../../../base/text/blocks.ts";
import { count } from "../../../base/text/words.ts";
import type { Answer } from "../../../questions/answer.ts";
import { describeScript } from "../../../questions/describe.ts";
import { readScript } from "../../../questions/input/coerce.ts";
import type { ScriptQuestion } from "../../../questions/question.ts";
import { holdsPrivateKey, PRIVATE_KEY_REFUSAL } from "../../../questions/validate.ts";
import { code } from "../../../ui/code-block.ts";
import { BACK, type Back, type Choice } from "../../../ui/dialog.ts";
import { editFile, editorName } from "../../../ui/editor.ts";
import { type Asking, askPath } from "./asking.ts";

type Action = "use" | "paste" | "file" | "editor" | { readonly script: string };

const EXCERPT = { lines: 8, columns: 200 } as const;

/** The start of a script, which says so when there is more. */
function excerptBlocks(script: string): Block[] {
  const lines = script.trimEnd().split("\n");
  const start = lines
    .slice(0, EXCERPT.lines)
    .map((line) => (line.length > EXCERPT.columns ? `${line.slice(0, EXCERPT.columns)}…` : line))
    .join("\n");
  const notice = `This is only the start. The preview shows all ${count(lines.length, "line")}.`;
  return [...(start === lines.join("\n") ? [] : [paragraph(notice, "muted")]), code(start, "script", { firstLine: 1 })];
}

async function inEditor({ dialog }: Asking, question: ScriptQuestion, script: string): Promise<Answer> {
  const folder = mkdtempSync(join(tmpdir(), "tf-wizard-"));
  try {
    const path = join(folder, `script.${question.extension(script).replace(/^\./, "")}`);
    writeFileSync(path, encodeExactly(script));
    await editFile(dialog, path);
    return readScript(path);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function obtain(
  asking: Asking,
  question: ScriptQuestion,
  action: Exclude<Action, "use">,
  script: string,
): Promise<Answer | Back> | string {
  if (typeof action === "object") return action.script;
  if (action === "file")
    return askPath(asking, "Tab completes the path.", readScript).then((path) =>
      path === BACK ? BACK : readScript(path),
    );
  if (action === "editor") return inEditor(asking, question, script);
  const { breadcrumbs, progress, preview, onChange } = asking.page;
  // Warnings and their repairs wait for the page that follows.
  const judge = (text: string): Problem[] =>
    holdsPrivateKey(text)
      ? [error(PRIVATE_KEY_REFUSAL)]
      : text.trim() === ""
        ? [error("Paste or type a script first.")]
        : [];
  const keep = (text: string): void => onChange(judge(text).length > 0 ? script : text);
  return asking.dialog.lines({
    breadcrumbs,
    progress,
    title: "Paste or type the script",
    initial: "",
    preview,
    judge,
    onChange: keep,
  });
}

export async function askScript(asking: Asking, question: ScriptQuestion): Promise<Answer | Back> {
  const { dialog, page } = asking;
  let script = page.initial as string;
  let failure: Problem[] = [];
  let abandoned: Action | undefined;
  for (;;) {
    const problems = page.judge(script);
    const repairs = problems.flatMap(({ repair }): Choice<Action>[] =>
      repair ? [{ value: { script: repair.value as string }, label: repair.label, note: "repair" }] : [],
    );
    const label =
      asking.isDefault && script === page.initial
        ? "Use this example"
        : repairs.length > 0
          ? "Use it as it is"
          : "Use this script";
    const said = [...failure, ...problems];
    const action = await dialog.choose<Action>({
      ...page,
      // A script that could not be read must not give way to the example.
      canSkip: page.canSkip && failure.length === 0,
      body:
        said.length > 0
          ? [paragraph(describeScript(script), "muted"), ...problemBlocks(said)]
          : spaced(page.body, excerptBlocks(script)),
      choices: [
        ...repairs,
        ...(hasError(problems)
          ? []
          : [{ value: "use" as const, label, action: true, note: describeScript(script).split(",")[0] }]),
        { value: "file", label: "Read a file" },
        { value: "paste", label: "Paste or type one" },
        { value: "editor", label: "Open it in your editor", note: editorName() },
      ],
      initial: abandoned,
      preview: (highlighted) => page.preview(typeof highlighted === "object" ? highlighted.script : script),
      onPaste: (text) => ({ script: withUnixLineEnds(text) }),
    });
    if (action === BACK) return BACK;
    if (action === "use") return script;
    let typed = script;
    const onChange = (value: Answer): void => {
      typed = value as string;
      page.onChange(value);
    };
    try {
      const obtained = await obtain({ ...asking, page: { ...page, onChange } }, question, action, script);
      abandoned = obtained === BACK && typed === script ? action : undefined;
      failure = holdsPrivateKey(obtained) ? [error(PRIVATE_KEY_REFUSAL)] : [];
      if (failure.length === 0) script = obtained === BACK ? typed : (obtained as string);
    } catch (thrown) {
      if (!(thrown instanceof ExpectedError) || thrown instanceof Interrupted) throw thrown;
      failure = thrown.problems.map(error);
    }
    page.onChange(script);
  }
}
