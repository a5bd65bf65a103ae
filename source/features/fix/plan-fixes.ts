import { dirname } from "node:path";
import type { Change } from "../../base/write/change-set.ts";
import type { Patch, Repair, RepairQuestion } from "../../change/repair.ts";
import { askHashicorpParser, problemText, type SyntaxProblem } from "../../hcl/hashicorp-parser.ts";
import { withoutApplies } from "../../repository/deployments/applies.ts";
import {
  type AnalysisOptions,
  allowedPatch,
  analyse,
  type Finding,
  foldersOf,
  type Report,
} from "../check/findings.ts";
import { changesOf, pathsChangedBy, relativeTo } from "../patches.ts";
import { Claims, joinPatches } from "./round.ts";

/** The person, or the flags that stand in for them. */
export interface Decider {
  /** Undefined leaves the finding as it is. */
  answer(question: RepairQuestion, finding: Finding): Promise<string | undefined>;
  /** The paths of `changes` are relative to the working folder. */
  accept(
    finding: Finding,
    repair: Repair,
    changes: () => readonly Change[],
    notes: readonly string[],
  ): Promise<boolean>;
}

export interface Unrepaired {
  readonly finding: Finding;
  readonly reason?: string;
  readonly unanswered?: RepairQuestion;
}

export interface FixPlan {
  /** By absolute path. */
  readonly changes: readonly Change[];
  readonly repaired: readonly Finding[];
  readonly notes: readonly string[];
  readonly left: readonly Unrepaired[];
  /** Of the code as it would be afterwards. */
  readonly report: Report;
}

export interface FixPlanOptions extends Omit<AnalysisOptions, "overlay"> {
  /** Which findings to take on. */
  readonly only?: (finding: Finding) => boolean;
}

const MOST_ROUNDS = 30;
const DECLINED = "You chose to leave it.";

export function findingKey({ place, fingerprint }: Finding): string {
  return `${place.file.path} ${fingerprint}`;
}

/** HashiCorp's parser has the last word. A script may hold any text, so it only must not get worse. */
async function problemIn({ path, before = "", after = "" }: Change): Promise<SyntaxProblem | undefined> {
  if (/\.(tf|tofu|tfvars)$/.test(path)) return (await askHashicorpParser(after)).problem;
  const asTemplate = async (text: string): Promise<SyntaxProblem | undefined> =>
    (await askHashicorpParser(`text = <<END_OF_THE_WHOLE_FILE\n${text}\nEND_OF_THE_WHOLE_FILE\n`)).problem;
  const problem = await asTemplate(after);
  return problem && !(await asTemplate(before)) ? { ...problem, line: problem.line - 1 } : undefined;
}

/** Works out repairs in memory. It writes nothing. */
export async function planFixes(
  paths: readonly string[],
  decider: Decider,
  { scenarios, readTeam, cwd, states, traps, only = () => true }: FixPlanOptions,
): Promise<FixPlan> {
  const folders = foldersOf(paths, cwd);
  const answers = new Map<string, string | undefined>();
  const accepted = new Map<string, boolean>();
  /** Files that would not parse afterwards, with the reason. */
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
    const reason = pathsChangedBy(patch)
      .map((path) => barred.get(path))
      .find(Boolean);
    return reason ? { finding, reason } : { ...patch, notes: patch.notes?.map(told) };
  };

  // A repair can change what another one reads, or uncover a finding, so they are made in rounds.
  const attempt = async (): Promise<FixPlan> => {
    const changes = new Map<string, Change>();
    const repaired: Finding[] = [];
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
        const mine: { finding: Finding; patch: Patch }[] = [];
        for (const finding of findings) {
          const outcome = round < MOST_ROUNDS ? await patchFor(finding) : { finding, reason: "Run `fix` again." };
          if ("finding" in outcome) left.push(outcome);
          else if (accepted.get(identity) === false) left.push({ finding, reason: DECLINED });
          else if (claims.take(outcome)) mine.push({ finding, patch: outcome });
          else waiting = true;
        }
        const first = mine[0]?.finding;
        if (!first || typeof first.remedy === "string") continue;
        const patch = joinPatches(mine.map((each) => each.patch));
        if (!accepted.has(identity))
          accepted.set(
            identity,
            await decider.accept(first, first.remedy, () => relativeTo(report.cwd, changesOf(patch)), patch.notes),
          );
        if (accepted.get(identity)) {
          made.push(patch);
          repaired.push(...mine.map(({ finding }) => finding));
        } else left.push(...mine.map(({ finding }) => ({ finding, reason: DECLINED })));
      }
      if (made.length === 0 && !waiting)
        return { changes: [...changes.values()], repaired, notes: [...notes], left, report };
      const all = joinPatches(made);
      for (const note of all.notes) notes.add(note);
      for (const change of changesOf(all))
        changes.set(change.path, { ...change, before: (changes.get(change.path) ?? change).before });
    }
  };

  for (;;) {
    const plan = await attempt();
    const before = barred.size;
    for (const change of plan.changes) {
      const problem = await problemIn(change);
      const [{ path } = change] = relativeTo(plan.report.cwd, [change]);
      if (problem)
        barred.set(
          change.path,
          `${path} would not be valid HCL afterwards (line ${problem.line}: ${problemText(problem)}) Fix that first.`,
        );
    }
    if (barred.size === before) return plan;
  }
}
