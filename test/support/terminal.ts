import { inject, onTestFinished, vi } from "vitest";
import { openTerminal } from "../../scripts/support/terminal.mjs";
import { tempFolder } from "./folders.ts";

export const KEYS = {
  enter: "\r",
  escape: "\x1b",
  tab: "\t",
  shiftTab: "\x1b[Z",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  end: "\x1b[F",
  pageDown: "\x1b[6~",
  delete: "\x1b[3~",
  backspace: "\x7f",
  ctrlC: "\x03",
  ctrlD: "\x04",
  ctrlR: "\x12",
  ctrlU: "\x15",
  ctrlX: "\x18",
};

/** The built program in a real pseudo-terminal, whose screen an emulator draws. It is ended with the test. */
export function inTerminal(args, { cwd = tempFolder(), env = {}, columns = 80, rows = 24 } = {}) {
  const session = openTerminal(inject("node") ?? process.execPath, [inject("cli"), ...args], {
    cwd,
    columns,
    rows,
    env: { XDG_STATE_HOME: tempFolder(), ...env },
  });
  const { child, emulator, exited, screen, output } = session;
  onTestFinished(session.end);

  const waitFor = (expected, timeout = 60_000) =>
    vi.waitFor(
      () => {
        const shown = screen();
        const found =
          typeof expected === "string" ? shown.replace(/\s+/g, " ").includes(expected) : expected.test(shown);
        if (!found) throw new Error(`Waited for ${expected}, but the screen shows:\n${shown}`);
        return shown;
      },
      { timeout, interval: 20 },
    );

  return {
    cwd,
    emulator,
    /** The exit code. */
    exited,
    screen,
    waitFor,
    output,
    press: (...keys) => child.write(keys.join("")),
    paste: (text) => child.write(`\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~`),
    signal: (name) => child.kill(name),
    resize(newColumns, newRows) {
      emulator.resize(newColumns, newRows);
      child.resize(newColumns, newRows);
    },
    /** Takes each page's default until `text` shows. */
    async enterUntil(text) {
      for (let before = screen(); !before.includes(text); before = screen()) {
        child.write(KEYS.enter);
        await session.until((shown) => shown !== before && shown.includes("esc"));
      }
    },
    /** Moves to the choice that starts with `label`, and presses Enter. */
    async choose(label) {
      const highlighted = () => /^ › (.*?)(│.*)?$/m.exec(screen().split("\n").slice(1).reverse().join("\n"))?.[1] ?? "";
      for (let moves = 0; !highlighted().startsWith(label); moves++) {
        if (moves > 40) throw new Error(`There is no choice ${label} on:\n${screen()}`);
        const before = highlighted();
        child.write(KEYS.down);
        await vi.waitUntil(() => highlighted() !== "" && highlighted() !== before, { timeout: 30_000, interval: 10 });
      }
      child.write(KEYS.enter);
    },
  };
}
