import { keySuffix } from "../../hcl/instance-address.ts";
import { movedBlocksText } from "../../hcl/moved.ts";
import { isNeverApplied, isStateKnown } from "../../repository/evaluation/evidence.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import type { ExpectedChange, Patch, Repair, RepairQuestion } from "../repair.ts";
import { instancesAfterMoves } from "./after-moves.ts";
import { type Entry, type KeyChange, type Moves, newKeyOf, type OldKey } from "./key-change.ts";
import { everyInstance, knownMoves } from "./known-moves.ts";
import { keepReferences } from "./references.ts";
import type { Repeated } from "./repeated.ts";

const TITLE = "Use names as keys, and move its instances";

function repeatsQuestion(address: string, loss: string): RepairQuestion {
  return {
    key: "repeats",
    subject: address,
    title: "May the repeated instances be destroyed?",
    why: loss,
    choices: [{ value: "destroy", label: "Yes, the next apply may destroy them" }],
  };
}

/** An instance whose item has left the list is destroyed, and an item that has no instance yet gets one. */
function expectedPlan(change: KeyChange, kept: Moves, spare: readonly OldKey[], project: Project): ExpectedChange[] {
  const { declaration, scope } = change.repeated;
  const at = (key: OldKey): string => declaration.address + keySuffix(key);
  const entries = project.uses(scope.instance.module).map(change.entriesIn);
  const wanted = entries.every(Array.isArray) ? new Set((entries as Entry[][]).flat().map(newKeyOf)) : undefined;
  const taken = new Set(kept.map(([, key]) => key));
  return [
    ...kept.flatMap(([old, key]): ExpectedChange[] => {
      if (wanted?.has(key) === false) return [{ action: "delete", address: at(key) }];
      return old === key ? [] : [{ action: "move", from: at(old), address: at(key) }];
    }),
    ...spare.map((old) => ({ action: "delete" as const, address: at(old) })),
    ...[...(wanted ?? [])].flatMap((key) => (taken.has(key) ? [] : { action: "create" as const, address: at(key) })),
  ];
}

/** New keys for a block that may be applied: its edits, a `moved` block for each instance, and edits to what refers to it. */
export function changeKeys(change: KeyChange, project: Project): Repair | string {
  const { declaration, scope } = change.repeated;
  const { address, block, file } = declaration;
  const known = knownMoves(change, project);
  if (typeof known === "string") return known;
  const references = keepReferences(change, known, project);
  if (typeof references === "string") return references;
  const { moves, gone } = known;
  const firsts = new Map(moves.toReversed().map(([old, key]) => [key, old]));
  const kept = moves.filter(([old, key]) => firsts.get(key) === old);
  const olds = new Set([...moves.map(([old]) => old), ...gone]);
  if (kept.some(([old, key]) => key !== old && olds.has(key)))
    return "A new key would equal another instance's old one.";
  const moved = (block.type === "data" ? [] : kept.filter(([old, key]) => old !== key)).map(([old, key]) => ({
    from: address + keySuffix(old),
    to: address + keySuffix(key),
  }));
  const spare = moves.flatMap(([old, key]) => (firsts.get(key) === old || block.type === "data" ? [] : old));
  const loss = `The plan will destroy what only repeats another instance: ${everyInstance(address, spare)}. If the two share one real object, that object goes too, so run \`terraform state rm\` on the repeat first.`;
  const rest = /^[ \t]*(?:(?:#|\/\/)[^\r\n]*)?/.exec(file.text.slice(block.end, block.end + 2000))?.[0] ?? "";
  const patch: Patch = {
    edits: [
      ...change.edits,
      ...references.edits,
      file.insert(block.end + rest.length, `\n\n${movedBlocksText(moved)}`.trimEnd()),
    ],
    notes: [...known.notes, ...(spare.length > 0 ? [loss] : []), ...references.notes],
    reads: [file.place(block), ...(change.reads ?? [])],
    plan: block.type === "data" ? [] : expectedPlan(change, kept, [...spare, ...gone], project),
  };
  const mayLose = spare.length > 0 && !project.uses(scope.instance.module).every((use) => isNeverApplied(use, project));
  return { title: TITLE, questions: mayLose ? [repeatsQuestion(address, loss)] : [], patch: () => patch };
}

/**
 * For a block whose plan fails as it stands, and whose repair moves nothing. An earlier form of it may have been
 * applied, so the repair is refused where the state shows instances that are not among `keysIn`.
 */
export function withoutMoves(
  { declaration, scope }: Repeated,
  repair: Repair,
  project: Project,
  keysIn: (use: ModuleInstance) => readonly string[] | undefined,
): Repair | string {
  const { problem } = project.states;
  if (problem) return problem;
  const uses = project.uses(scope.instance.module);
  for (const use of uses) {
    const keys = new Set<unknown>(keysIn(use));
    const lost = instancesAfterMoves(declaration, use, project)
      .filter(({ prefix }) => prefix === use.prefix || !uses.some((other) => other.prefix === prefix))
      .flatMap(({ copies }) => [...copies.keys()])
      .filter((key) => !keys.has(key));
    if (lost.length > 0)
      return `The state holds \`${declaration.address}${keySuffix(lost[0])}\` from an earlier form of this block, and new keys could destroy it. Choose the keys, and add a \`moved\` block for each instance.`;
  }
  if (uses.every((use) => isStateKnown(use, project))) return repair;
  const note = `\`${declaration.address}\` could not be planned, so no moves were written. If an earlier form of it was applied, the plan may destroy those instances: add a \`moved\` block for each before you apply.`;
  return {
    ...repair,
    patch: (answers) => {
      const patch = repair.patch(answers);
      return typeof patch === "string" ? patch : { ...patch, notes: [note] };
    },
  };
}
