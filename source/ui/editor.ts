import { basename } from "node:path";
import { CommandError } from "../base/errors.ts";
import { locatePrograms } from "../base/files/locate-program.ts";
import { bullet, paragraph, spaced } from "../base/text/blocks.ts";
import { commandWords } from "../base/text/command-words.ts";
import { quoted } from "../base/text/words.ts";
import { BACK, type Dialog } from "./dialog.ts";

/** Editors that show their own keys, easiest first. */
const EASY_EDITORS = ["nano", "micro", "pico"];

const HOW_TO_USE: readonly (readonly [RegExp, readonly string[]])[] = [
  [
    /^(nano|pico)$/,
    ["Move with the arrow keys, and type.", "To save, press Ctrl+O and then Enter.", "To leave, press Ctrl+X."],
  ],
  [/^micro$/, ["Move with the arrow keys, and type.", "To save, press Ctrl+S.", "To leave, press Ctrl+Q."]],
  [
    /^n?vim?$/,
    [
      "Press `i` before you type. Move with the arrow keys.",
      "To save and leave, press Esc, type `:wq` and press Enter.",
      "To leave without saving, press Esc, type `:q!` and press Enter.",
    ],
  ],
  [/^emacs$/, ["To save, press Ctrl+X and then Ctrl+S.", "To leave, press Ctrl+X and then Ctrl+C."]],
  [
    /^(notepad|code|codium|subl)$/,
    ["It opens in a window of its own.", "Save the file, and close it to come back here."],
  ],
];

const explained = new WeakSet<Dialog>();

/** The editor that the person has set, if any. */
export function chosenEditor(): string | undefined {
  return process.env.VISUAL?.trim() || process.env.EDITOR?.trim() || undefined;
}

function editorWords(): string[] {
  const usual = process.platform === "win32" ? "notepad" : "vi";
  // The variable may hold arguments ("code --wait") and a quoted path, but no shell is needed for those.
  return commandWords(chosenEditor() ?? EASY_EDITORS.find((name) => locatePrograms(name).length > 0) ?? usual);
}

/** Such as "nano". */
export function editorName(): string {
  return basename(editorWords()[0] ?? "").replace(/\.(exe|cmd)$/i, "");
}

/** Says once how to save and leave. Returns whether the person wants to go on. */
async function explainEditor(dialog: Dialog, path: string): Promise<boolean> {
  const name = editorName();
  const steps = HOW_TO_USE.find(([pattern]) => pattern.test(name))?.[1];
  if (!steps || explained.has(dialog)) return true;
  const answer = await dialog.choose({
    breadcrumbs: ["Edit"],
    title: `${basename(path)} will open in the editor ${name}`,
    body: spaced(
      steps.map(bullet),
      paragraph("To use another editor, set the environment variable `EDITOR` to its name.", "muted"),
    ),
    choices: [{ value: true, label: `Open ${name}` }],
  });
  // Someone who did not choose this editor may need to read its keys each time.
  if (answer !== BACK && chosenEditor()) explained.add(dialog);
  return answer !== BACK;
}

/** How each editor is told the line. One that is not known here opens the file at its start. */
function atLine(path: string, line: number | undefined): string[] {
  const name = line === undefined ? "" : editorName();
  if (/^(vi|n?vim|nano|pico|micro|emacs|emacsclient|kak|joe|gedit)$/.test(name)) return [`+${line}`, path];
  if (/^(code|codium|cursor)(-insiders)?$/.test(name)) return ["--goto", `${path}:${line}`];
  return [/^(subl|hx|zed)$/.test(name) ? `${path}:${line}` : path];
}

/** Opens an editor on `path` and waits for it to close. */
export async function editFile(dialog: Dialog, path: string, line?: number): Promise<void> {
  if (!(await explainEditor(dialog, path))) return;
  const { execa } = await import("execa");
  const [program = "", ...flags] = editorWords();
  const result = await dialog.handOver(() =>
    execa(program, [...flags, ...atLine(path, line)], { stdio: "inherit", reject: false }),
  );
  if (!result.failed) return;
  const what = result.exitCode === undefined ? "could not be started" : `ended with status ${result.exitCode}`;
  throw new CommandError(`The editor ${quoted(program)} ${what}. Set \`EDITOR\` to one that works, such as \`nano\`.`);
}
