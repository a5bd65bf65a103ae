import { holdsSecret, listed } from "../../../source/sdk/text.ts";
import type { Problem } from "../../../source/sdk/wizard.ts";

/** Names the lines and never their text. */
export function secretProblems(script: string): Problem[] {
  const lines = script.split("\n").flatMap((line, index) => (holdsSecret(line) ? [String(index + 1)] : []));
  if (lines.length === 0) return [];
  const where = lines.length === 1 ? `Line ${lines[0]} seems` : `Lines ${listed(lines, "and", 5)} seem`;
  const message = `${where} to hold a password or token. Anyone who can read these files, the state or the machine's settings could read it. Have the script fetch it from a secret store instead.`;
  return [{ severity: "warning", message, secret: true }];
}
