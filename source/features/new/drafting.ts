import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { realFolder } from "../../base/files/paths.ts";
import { saveState } from "../../base/files/state-folder.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { shellWord } from "../../base/text/words.ts";
import { holdsPrivateKey } from "../../questions/validate.ts";
import { type Draft, draftsFolder, isModulePath, type SavedDraft } from "./drafts.ts";
import type { InterviewSession } from "./interview/session.ts";

function pathOf({ scenario, startedIn, out }: Draft): string {
  const place = JSON.stringify([out, out === undefined || isModulePath(scenario) ? startedIn : undefined]);
  const hash = createHash("sha256").update(place).digest("hex").slice(0, 16);
  return join(draftsFolder(), `${encodeURIComponent(scenario)}@${hash}.json`);
}

/** The draft of one session. It follows the session to another folder, and leaves the drafts of other folders alone. */
export class DraftKeeper {
  private readonly paths: Set<string> = new Set();

  constructor(private readonly session: InterviewSession) {}

  /** The session goes on with this draft, or takes its place. */
  adopt({ path }: SavedDraft): void {
    this.paths.add(path);
  }

  /** Saves the session without any answer that seems to hold a secret, and says how that went. */
  keep(out: string | undefined): string {
    const { session } = this;
    const secret = session
      .settled()
      .answered.filter((entry) => entry.problems.some((problem) => problem.secret))
      .map((entry) => entry.question);
    const answers = Object.entries(session.given).filter(
      ([key, value]) => !holdsPrivateKey(value) && !secret.some((question) => question.key === key),
    );
    const { id } = session.setup.scenario;
    const draft: Draft = {
      format: 1,
      scenario: id,
      startedIn: realFolder("."),
      out: out && realFolder(out),
      at: secret[0]?.key ?? session.at,
      answers: Object.fromEntries(answers),
    };
    if (!this.save(draft)) return "Nothing was written, and no draft could be saved.";
    const leftOut = secret
      .map((question) => ` ${question.label} was left out of it, because it seems to contain a secret.`)
      .join("");
    // The menu does not list every module.
    const again = isModulePath(id) ? ownCommand(`new ${shellWord(id)}`) : ownCommand();
    return `Nothing was written. Your answers are kept as a draft: run \`${again}\` in this folder to go on.${leftOut}`;
  }

  discard(): void {
    for (const path of this.paths) rmSync(path, { force: true });
    this.paths.clear();
  }

  /** Whether it was saved. A home that cannot be written must not stop the wizard. */
  private save(draft: Draft): boolean {
    try {
      const path = pathOf(draft);
      saveState(path, draft);
      this.paths.delete(path);
      this.discard();
      this.paths.add(path);
      return true;
    } catch {
      return false;
    }
  }
}
