// A shift is mended as `fix --state` mends it, from the state that the plan started with.

import { isWithinFolder } from "../../../base/files/paths.ts";
import type { Change } from "../../../base/write/change-set.ts";
import { countToForEach, repeatedBy } from "../../../change/rekey/index.ts";
import type { Patch, RepairQuestion } from "../../../change/repair.ts";
import { keysInAddress } from "../../../engine/plan/model.ts";
import { type AddressMove, moveOfBlock } from "../../../hcl/moved.ts";
import { parseExpression, treeOf } from "../../../hcl/syntax/file.ts";
import { blocksOf, plainText } from "../../../hcl/syntax/tree.ts";
import { loadProject, type Project } from "../../../repository/evaluation/project.ts";
import { gitRootOf } from "../../../repository/folders.ts";
import { Repository } from "../../../repository/repository.ts";
import { Sources } from "../../../repository/sources.ts";
import { allowedPatch } from "../../check/findings.ts";
import { changesOf } from "../../patches.ts";
import { Claims, joinPatches } from "../round.ts";
import type { PlanFile } from "./plan-file.ts";

/** The answer to a question about keys. Undefined when there is none. */
export type KeyAnswers = (question: RepairQuestion) => string | undefined;

export interface MendedShifts {
  /** With absolute paths. */
  readonly changes: readonly Change[];
  readonly moves: readonly AddressMove[];
  readonly notes: readonly string[];
  /** Whether or not they have an answer. */
  readonly questions: readonly RepairQuestion[];
  /** Why a block keeps its `count`, in whole sentences. */
  readonly declined: ReadonlyMap<string, string>;
}

const NOT_OURS = "Its module is not part of this code, or not all of it could be read.";

function movesIn(text: string | undefined): AddressMove[] {
  return blocksOf(treeOf(text ?? ""), "moved").map(moveOfBlock);
}

function movesAddedBy({ before, after }: Change): AddressMove[] {
  const earlier = new Set(movesIn(before).map(({ from }) => from));
  return movesIn(after).filter(({ from }) => !earlier.has(from));
}

/** `address` has no keys, as in `module.app.aws_iam_user.team`. */
function patchFor(address: string, folder: string, project: Project, answer: KeyAnswers): Patch | string {
  const [root] = project.plannedRoots.values();
  if (!root || !project.uses(root.module).includes(root)) return "This root module is also called by other code.";
  const steps = address.match(/[^.]+\.[^.]+/g) ?? [];
  let module = root.module;
  for (const call of steps.slice(0, -1)) {
    const child = module.children.get(call);
    if (!child) return NOT_OURS;
    module = child;
  }
  const [use] = project.uses(module);
  const repeated = use && repeatedBy("count", use).find(({ declaration }) => declaration.address === steps.at(-1));
  if (!repeated) return use ? "It is not repeated by `count`." : NOT_OURS;
  const repair = countToForEach(repeated, project);
  if (typeof repair === "string") return repair;
  const given: string[] = [];
  for (const question of repair.questions ?? []) {
    const answered = answer(question);
    if (!answered) return question.why;
    given.push(answered);
  }
  const patch = repair.patch(given);
  const top = gitRootOf(folder) ?? folder;
  if (typeof patch === "object" && !isWithinFolder(top, module.folder))
    return "Its module lies outside this code, and may be used in other places too.";
  return allowedPatch(patch, [top]);
}

/** Gives these blocks `for_each`. One that picks from another by position can follow only in a later round. */
export function mendShifts(
  addresses: readonly string[],
  files: readonly PlanFile[],
  folder: string,
  answer: KeyAnswers,
): MendedShifts {
  const states = files.map(({ state, variables }) => ({ ...state, root: folder, planned: variables }));
  const changes = new Map<string, Change>();
  const questions = new Map<string, RepairQuestion>();
  const notes = new Set<string>();
  const declined = new Map(addresses.map((address) => [address, ""]));
  const asking: KeyAnswers = (question) => {
    questions.set(`${question.key}.${question.subject}`, question);
    return answer(question);
  };
  const holdsSecret = ({ edits, notes: told = [] }: Patch): boolean =>
    [...edits.map(({ text }) => text), ...told]
      .flatMap((text) => keysInAddress(text).filter((key) => key.includes('"')))
      .some((key) => files.some(({ plan }) => plan.secrets.areIn(plainText(parseExpression(key.slice(1, -1))) ?? key)));
  while (declined.size > 0) {
    const overlay = new Map([...changes].map(([path, { after = "" }]) => [path, after]));
    const project = loadProject([folder], new Repository(new Sources(undefined, overlay)), states, true);
    project.visit(() => {});
    const claims = new Claims();
    const made: Patch[] = [];
    for (const address of [...declined.keys()]) {
      const patch = patchFor(address, folder, project, asking);
      if (typeof patch === "string") declined.set(address, patch);
      else if (holdsSecret(patch)) declined.set(address, "A key would hold a value that the plan marks as sensitive.");
      else if (claims.take(patch)) {
        made.push(patch);
        declined.delete(address);
      }
    }
    if (made.length === 0) break;
    const all = joinPatches(made);
    for (const note of all.notes) notes.add(note);
    for (const change of changesOf(all))
      changes.set(change.path, { ...change, before: (changes.get(change.path) ?? change).before });
  }
  return {
    changes: [...changes.values()],
    moves: [...changes.values()].flatMap(movesAddedBy),
    notes: [...notes],
    questions: [...questions.values()],
    declined,
  };
}
