import { openSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import type { Dialog } from "./dialog.ts";

export interface TerminalOptions {
  readonly accessible?: boolean;
}

/** After `--state -` or `--plan -` has read a pipe to its end, the keys come from the terminal itself. */
export function takeKeysFromTerminal(): void {
  if (process.stdin.isTTY || !process.stdout.isTTY) return;
  try {
    const { ReadStream } = process.getBuiltinModule("node:tty");
    const keys = new ReadStream(openSync(process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty", "r+"));
    Object.defineProperty(process, "stdin", { value: keys, configurable: true });
  } catch {
    // There is no terminal, which `canAsk` then reports.
  }
}

export function canAsk({ accessible }: TerminalOptions): boolean {
  return Boolean(accessible || (process.stdin.isTTY && process.stdout.isTTY));
}

/** Runs `journey` on the screens, or on plain prompts. `remedy` says how to do the job with no terminal. */
export async function withDialog<T>(
  options: TerminalOptions,
  remedy: string,
  journey: (dialog: Dialog) => Promise<T>,
): Promise<T> {
  if (!canAsk(options)) throw new InputError(`There is no terminal to ask questions in. ${remedy}`);
  const dialog =
    options.accessible || process.env.TERM === "dumb"
      ? (await import("./plain/dialog.ts")).openPlainDialog(remedy)
      : await (await import("./screens/dialog.tsx")).openScreenDialog();
  try {
    return await journey(dialog);
  } finally {
    await dialog.close();
  }
}
