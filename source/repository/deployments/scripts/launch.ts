// The programs that may lead to the engine.

import { posix } from "node:path";
import { isEngine, noteEngineCall } from "./engine-call.ts";
import { pathFrom } from "./files.ts";
import { loneHole, unmarked } from "./holes.ts";
import { readJust } from "./just.ts";
import { readMake } from "./make.ts";
import { assign, childShell, type Launcher, type Shell, subshell } from "./run.ts";
import { readShell, scriptIn } from "./shell.ts";
import { readTask } from "./task.ts";
import { readWindowsScript } from "./windows.ts";

const RUNS_THE_REST = /^(env|exec|time|sudo|command|nice|nohup|timeout|retry)$/;
/** These run what follows `--`, with credentials or tools added. */
const RUNS_AFTER_DASHES = /^(aws-vault|op|doppler|infisical|chamber|mise|direnv|dotenv|tfcmt|granted|assume)$/;
/** With one of these, as in `docker push`, a command does more than prepare a plan. */
const CHANGES = /^(push|publish|deploy|upload|sync|create|update|delete|put|apply)\b/;
const SHELL = /^(bash|sh|zsh|pwsh|powershell)$/;

export function isShellScript(name: string, text: string): boolean {
  return /\.(sh|bash|ps1|cmd|bat)$/i.test(name) || /^#!.*\b(ba|z|da)?sh\b/.test(text);
}

function readScriptFile(shell: Shell, [written = "", ...args]: readonly string[]): void {
  const path = pathFrom(shell.folder, written);
  const file = shell.run.files.read(path);
  if (!file || !isShellScript(path, file.text)) return;
  const child = childShell(shell, [path, ...args]);
  if (/\.(ps1|cmd|bat)$/i.test(path)) readWindowsScript(child, file, posix.dirname(path));
  else readShell(child, scriptIn(file));
}

export const launch: Launcher = (shell, words, place) => {
  const [first = "", ...rest] = words;
  const name = unmarked(first);
  shell.run.applies ||= name !== "echo" && !isEngine(first) && rest.slice(0, 4).some((word) => CHANGES.test(word));
  if (isEngine(first)) noteEngineCall(shell, words, place);
  else if (name === "make" || name === "gmake") readMake(shell, rest, place);
  else if (name === "just") readJust(shell, rest, place);
  else if (name === "task") readTask(shell, rest);
  else if (RUNS_AFTER_DASHES.test(name) && rest.includes("--"))
    launch(shell, rest.slice(rest.indexOf("--") + 1), place);
  else if (SHELL.test(name) && rest[0] === "-c")
    readShell(childShell(shell), { text: rest[1] ?? "", placeAt: () => place });
  else if (SHELL.test(name)) readScriptFile(shell, rest.slice(rest.findIndex((word) => !word.startsWith("-"))));
  else if (name.includes("/")) readScriptFile(shell, words);
  else if (RUNS_THE_REST.test(name) || loneHole(first) !== undefined || name === "") {
    // A variable before the command, such as `$(SUDO)`, is empty or runs the rest.
    const inner = subshell(shell);
    const start = rest.findIndex((word) => !/^(-|\w+=|\d+[smh]?$)/.test(word));
    for (const word of rest.slice(0, start)) {
      const [, key, text = ""] = /^(\w+)=(.*)$/s.exec(word) ?? [];
      if (key) assign(inner, key, text, place, true);
    }
    if (start >= 0 && rest[0] !== "-v") shell.run.step(() => launch(inner, rest.slice(start), place));
  }
};
