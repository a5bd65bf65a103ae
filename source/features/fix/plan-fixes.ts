import { dirname } from "node:path";
import type { Change } from "../../base/write/change-set.ts";
import type { Patch, Repair, RepairQuestion } from "../../change/repair.ts";
import { withoutApplies } from "../../repository/deployments/applies.ts";
import {
  type AnalysisOptions,
  allowedPatch,
  analyse,
  type Finding,
  foldersOf,
  type Report,
} from "../check/findings.ts";
import { changesOf, pathsChangedBy } from "../patches.ts";
import { TO_ALLOW } from "../review/consent.ts";
import { needsConsent, type Review } from "../review/review.ts";
import { whyDeclined } from "../review/scope.ts";
import { whyInvalid } from "../review/syntax.ts";
import { consentReason, type MadeRepair, reviewOfRepairs, scopesOf, troubledFolders } from "./judge.ts";
import { Claims, joinPatches } from "./round.ts";

/** The person, or the flags that stand in for them. */
export interface Decider {
  /** Undefined leaves the finding as it is. */
  answer(question: RepairQuestion, finding: Finding): Promise<string | undefined>;
  /** A person sees each repair with its plan. Without one, all are made that need no consent. */
  accept?(finding: Finding, repair: Repair, review: Review, notes: readonly string[]): Promise<boolean>;
}

export interface Unrepaired {
  readonly finding: Finding;
  readonly reason?: string;
  readonly unanswered?: RepairQuestion;
}

export function lacksConsent({ reason }: Unrepaired): boolean {
  return reason?.endsWith(TO_ALLOW) ?? false;
}

export interface FixPlan {
  /** By absolute path. */
  readonly changes: readonly Change[];
  /** Of all the changes together, if there are any. */
  readonly review?: Review;
  readonly repaired: readonly Finding[];
  readonly notes: readonly string[];
  readonly left: readonly Unrepaired[];
  /** Of the code as it would be afterwards. */
  readonly report: Report;
}

export interface FixPlanOptions extends Omit<AnalysisOptions, "overlay"> {
  /** Which findings to take on. */
  readonly only?: (finding: Finding) => boolean;
  readonly allowDestroy?: boolean;
}

const MOST_ROUNDS = 30;
const DECLINED = "You chose to leave it.";
const ONLY_TOGETHER =
  "Each repair here is safe alone, but not all of them together. Run `fix` in a terminal, and accept one at a time.";

export function findingKey({ place, fingerprint }: Finding): string {
  return `${place.file.path} ${fingerprint}`;
}

/** Works out repairs in memory. It writes nothing. */
export async function planFixes(
  paths: readonly string[],
  decider: Decider,
  { scenarios, readTeam, cwd, states, traps, allowDestroy, only = () => true }: FixPlanOptions,
): Promise<FixPlan> {
  const folders = foldersOf(paths, cwd);
  const answers = new Map<string, string | undefined>();
  /** Why a repair is left, or undefined for one that was judged and accepted. */
  const verdicts = new Map<string, string | undefined>();
  /** The module folders whose repairs are judged one by one. */
  const troubled = new Set<string>();
  /** Those in which a repair was accepted with its loss. */
  const consented = new Set<string>();
  /** Files and module folders that must stay as they are, with the reason. */
  const barred = new Map<string, string>();

  const patchFor = async (finding: Finding): Promise<Patch | Unrepaired> => {
    const { remedy, place } = finding;
    if (typeof remedy === "string") return { finding, reason: remedy };
    const given: string[] = [];
    for (const question of remedy.questions ?? []) {
      const key = [dirname(place.file.path), question.key, question.subject, question.why].join("\0");
      if (!answers.has(key)) answers.set(key, await decider.answer(question, finding));
      const answer = answers.get(key);
      if (answer === undefined) return { finding, unanswered: question };
      given.push(answer);
    }
    const patch = allowedPatch(remedy.patch(given), folders);
    const told = (text: string): string => withoutApplies(text, finding.place.file.path);
    if (typeof patch === "string") return { finding, reason: told(patch) };
    const reason = [finding.folder, ...pathsChangedBy(patch)].map((path) => barred.get(path)).find(Boolean);
    return reason ? { finding, reason } : { ...patch, notes: patch.notes?.map(told) };
  };

  const verdictOn = async (
    report: Report,
    repairs: readonly MadeRepair[],
    repair: Repair,
  ): Promise<string | undefined> => {
    const [{ finding }] = repairs as [MadeRepair];
    const patch = joinPatches(repairs.map((each) => each.patch));
    const review = reviewOfRepairs(report, repairs, changesOf(patch));
    const refusal =
      whyDeclined(review, scopesOf(repairs)) ?? (decider.accept || allowDestroy ? undefined : consentReason(review));
    if (refusal) return `${repair.title}. ${refusal}`;
    if (decider.accept && !(await decider.accept(finding, repair, review, patch.notes))) return DECLINED;
    if (needsConsent(review)) for (const folder of troubledFolders(review, repairs)) consented.add(folder);
    return undefined;
  };

  // A repair can change what another one reads, or uncover a finding, so they are made in rounds.
  const attempt = async (): Promise<[FixPlan, MadeRepair[]]> => {
    const changes = new Map<string, Change>();
    const repairs: MadeRepair[] = [];
    let original: Report | undefined;
    const notes = new Set<string>();
    for (let round = 0; ; round++) {
      const report = await analyse(paths, {
        scenarios,
        readTeam,
        cwd,
        states,
        traps,
        overlay: new Map([...changes].map(([path, { after = "" }]) => [path, after])),
      });
      original ??= report;
      const alike = new Map<string, Finding[]>();
      for (const finding of report.findings.filter(only)) {
        const group = alike.get(findingKey(finding)) ?? [];
        group.push(finding);
        alike.set(findingKey(finding), group);
      }
      const made: Patch[] = [];
      const claims = new Claims();
      let waiting = false;
      const left: Unrepaired[] = [];
      for (const [identity, findings] of alike) {
        const mine: MadeRepair[] = [];
        for (const finding of findings) {
          const outcome = round < MOST_ROUNDS ? await patchFor(finding) : { finding, reason: "Run `fix` again." };
          if ("finding" in outcome) left.push(outcome);
          else if (verdicts.get(identity)) left.push({ finding, reason: verdicts.get(identity) });
          else if (claims.take(outcome)) mine.push({ finding, patch: outcome });
          else waiting = true;
        }
        const first = mine[0]?.finding;
        if (!first || typeof first.remedy === "string") continue;
        if (!verdicts.has(identity) && (decider.accept || mine.some(({ finding }) => troubled.has(finding.folder))))
          verdicts.set(identity, await verdictOn(report, mine, first.remedy));
        const reason = verdicts.get(identity);
        if (reason) left.push(...mine.map(({ finding }) => ({ finding, reason })));
        else {
          made.push(...mine.map(({ patch }) => patch));
          repairs.push(...mine);
        }
      }
      if (made.length === 0 && !waiting) {
        const [all, repaired] = [[...changes.values()], repairs.map(({ finding }) => finding)];
        const review = all.length > 0 ? reviewOfRepairs(original, repairs, all) : undefined;
        return [{ changes: all, review, repaired, notes: [...notes], left, report }, repairs];
      }
      const all = joinPatches(made);
      for (const note of all.notes) notes.add(note);
      for (const change of changesOf(all))
        changes.set(change.path, { ...change, before: (changes.get(change.path) ?? change).before });
    }
  };

  // The whole batch is judged first, as one prediction for each repair would be slow.
  for (;;) {
    const [plan, repairs] = await attempt();
    const { review } = plan;
    const known = barred.size + troubled.size;
    for (const change of plan.changes) {
      const why = await whyInvalid(change);
      if (why) barred.set(change.path, `${why} Fix that first.`);
    }
    if (review && barred.size + troubled.size === known) {
      const isDeclined = whyDeclined(review, scopesOf(repairs)) !== undefined;
      const folders = isDeclined || !allowDestroy ? troubledFolders(review, repairs) : new Set<string>();
      const own = repairs.map(({ finding }) => finding.folder).filter((folder) => folders.has(folder));
      // Trouble that lies in no repair's own module may come from any of them.
      const suspects = own.length > 0 || folders.size === 0 ? own : repairs.map(({ finding }) => finding.folder);
      const unjudged = decider.accept ? [] : suspects.filter((folder) => !troubled.has(folder));
      for (const folder of unjudged) troubled.add(folder);
      for (const folder of unjudged.length > 0 ? [] : suspects)
        if (isDeclined || !consented.has(folder)) barred.set(folder, ONLY_TOGETHER);
    }
    if (barred.size + troubled.size === known) return plan;
  }
}
