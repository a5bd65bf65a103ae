import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { openTerminal } from "../support/terminal.mjs";
import { cli, emptyFolder, percentile } from "./measure.mjs";

export const [ENTER, DOWN, UP, DELETE] = ["\r", "\x1b[B", "\x1b[A", "\x1b[3~"];
const KEY_PRESSES = 100;
/** A fast typist's pause between keys. */
const BETWEEN_KEYS_MS = 60;

export function open(args, cwd = emptyFolder()) {
  return openTerminal(process.execPath, args, { cwd, env: { XDG_STATE_HOME: cwd }, columns: 140, rows: 40 });
}

/** `node -e 0` in a pseudo-terminal, as the menu is. */
export async function bareStart() {
  const start = performance.now();
  await open(["-e", "0"]).exited;
  return performance.now() - start;
}

/** Until the menu has answered its first key. */
export async function menuStart() {
  const start = performance.now();
  const terminal = open([cli]);
  await terminal.until((screen) => screen.includes("›"));
  const first = terminal.screen();
  terminal.child.write(DOWN);
  const end = await terminal.until((screen) => screen !== first);
  terminal.end();
  return end - start;
}

/** The 95th percentile of the time until a key has changed the screen. It ends the terminal. */
export async function pressTimes(terminal, keys) {
  const times = [];
  for (let press = 0; press < KEY_PRESSES; press++) {
    await pause(BETWEEN_KEYS_MS);
    const [before, start] = [terminal.screen(), performance.now()];
    terminal.child.write(keys[press % keys.length]);
    times.push((await terminal.until((screen) => screen !== before)) - start);
  }
  terminal.end();
  return percentile(times, 0.95);
}

async function keyTimes({ args, file, name = "input", reach, title, keys }) {
  const cwd = emptyFolder();
  mkdirSync(dirname(join(cwd, name)), { recursive: true });
  writeFileSync(join(cwd, name), file);
  const terminal = open([cli, "new", ...args], cwd);
  await terminal.until((screen) => screen.includes("›"));
  terminal.child.write(reach);
  await terminal.until((screen) => title.test(screen) && screen.includes("lines "));
  return pressTimes(terminal, keys);
}

const lines = (amount, line) => Array.from({ length: amount }, (_, index) => `${line(index)}\n`).join("");
const script = `#!/bin/bash\n${lines(400, (index) => `echo "step ${index} of \${HOME} is done" >>log`)}`;

const VALIDATION = `validation {\ncondition = can(regex("^[a-z]+$", var.NAME))\nerror_message = "Use letters."\n}\n`;

/** Every key here changes the answer or the selection, so the preview is made and drawn again. */
export const KEY_SCENES = {
  "editing 1,000 servers": () =>
    keyTimes({
      args: ["nested-iteration", "--set", "servers=@input"],
      file: lines(1000, (index) => `server-${index}`),
      reach: ENTER.repeat(7),
      title: /servers called/,
      keys: ["a", ENTER, UP, DELETE],
    }),
  "choosing an approach for 1,000 servers": () =>
    keyTimes({
      args: ["nested-iteration", "--set", "servers=@input"],
      file: lines(1000, (index) => `server-${index}`),
      reach: ENTER.repeat(4),
      title: /Which approach/,
      keys: [DOWN],
    }),
  "choosing an approach for a 16 KB script": () =>
    keyTimes({
      args: ["user-data", "--set", "script=@input"],
      file: script,
      reach: ENTER.repeat(4),
      title: /Which approach/,
      keys: [DOWN],
    }),
  "ticking the inputs of a module with 200 variables": () =>
    keyTimes({
      args: ["./big"],
      name: "big/main.tf",
      file: lines(
        200,
        (index) => `variable "input_${index}" {\n  default = "a"\n${VALIDATION.replace("NAME", `input_${index}`)}}`,
      ),
      reach: "",
      title: /optional inputs/,
      keys: [" ", DOWN],
    }),
  "typing into a 16 KB script": () =>
    keyTimes({
      args: ["user-data"],
      file: "",
      reach: `${ENTER}${DOWN}${DOWN}${ENTER}\x1b[200~${script}\x1b[201~`,
      title: /step 399/,
      keys: ["a", "b"],
    }),
};
