// Signs that a list names something in order to keep it out. Whatever is on our lists is let in.

import { quoted } from "../../base/text/words.ts";
import type { ListReading } from "./reading.ts";

const REFUSES =
  /\b(den(y|ied|ies)|den[yi]list|disallow(ed)?|block(ed|list)|blacklist(ed)?|reject(ed)?|forbid(den)?|banned|revoked?|disabled?|inactive|deactivated|suspended|locked|expired|terminated|removed?|deleted?|exclude[ds]?|except|do not|not allowed)\b/i;
/** These are common in names too, so they count only in a rule's own places. */
const RULE_WORD = /^(block|drop|no|not|never)\b|^[!;/<~*]|^--/i;
const NO = /^(no?|false|off|nein|non|falsch)$/i;
const YES =
  /^(y(es)?|true|on|1|x|ok|allow(ed)?|accept(ed)?|permit(ted)?|pass|active|enabled?|approved|granted|current)$/i;
const STATUS_HEADER = /\b(action|status|effect|decision|enabled?|active|allow(ed)?|approved|permit(ted)?)$/i;
const UNRELATED_HEADER = /\b(admin|sudo|mfa|2fa)\b/i;

function spacedOut(text: string): string {
  return text.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ");
}

/** For a label, a heading or the words beside an address. */
export function saysKeepOut(text: string): boolean {
  return REFUSES.test(spacedOut(text)) || RULE_WORD.test(text) || /\b(DROP|BLOCK)\b|\b(drop|block)\W*$/.test(text);
}

/** For a cell beside an item. */
export function cellKeepsOut(header: string, cell: string): boolean {
  const words = spacedOut(header);
  if (STATUS_HEADER.test(words)) return !YES.test(cell);
  if (REFUSES.test(words)) return cell !== "" && !NO.test(cell) && !/^(0|\[\])$/.test(cell);
  if (NO.test(cell)) return !UNRELATED_HEADER.test(words);
  return REFUSES.test(spacedOut(cell)) || /^(block|drop)$/i.test(cell);
}

/** A heading speaks for all that is under it, so no row can be singled out. */
export function checkHeadings(headings: readonly string[], reading: ListReading): void {
  const heading = headings.find((text) => REFUSES.test(spacedOut(text)));
  if (heading === undefined) return;
  const wide = reading.choosesWide({
    finding: `${quoted(heading)} may be a heading for things that must be kept out, but everything in the list gets access.`,
    narrow: "Do not read this list",
    wide: "Allow everything in it",
    remedy: "Delete that line, and anything under it that must be kept out.",
  });
  if (!wide) throw reading.refusal("Nothing was read.");
}
